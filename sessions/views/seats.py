"""The GM's page for the invite and the seats."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.accounts.signing_in import visitor
from characters.plumbing.addresses import shared_link
from sessions.campaigns import membership
from sessions.campaigns.access import gm_seat_or_404
from sessions.commands.table import Table
from sessions.files import claims
from sessions.live import presence
from sessions.table_page.party import members
from sessions.views.address import note_invite_seen
from sessions.views.posted import submit_posted


def seats_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    if request.method == "POST":
        submit_posted(request, gm)
        return redirect("seats", campaign_id)
    campaign, table = gm.campaign, Table(gm.campaign)
    party = members(table, table.seats.values(), presence.here(table.seats))
    unclaimed = dict(claims.unclaimed(campaign).values_list("id", "claim_key"))
    link = None if campaign.practice else shared_link(request, reverse("invitation", args=[campaign.invite]))
    if link:
        note_invite_seen(request, campaign_id, link)
    context = {
        "campaign_id": campaign_id,
        "title": campaign.title,
        "game": table.game,
        "link": link,
        "pitch": campaign.pitch,
        "locked": campaign.locked,
        "invite_is_known": membership.invite_outlived_a_removal(campaign),
        "unclaimed": unclaimed.keys(),
        "my_seat": gm.id,
        "members": party,
        "claims": [
            (member, shared_link(request, reverse("claim", args=[unclaimed[member.id]])))
            for member in party
            if member.id in unclaimed
        ],
        "empty_handed": [member for member in party if not (member.character_id or member.watching)],
    }
    return render(request, "campaign/seats.html", context)


@require_POST
def replace_invite(request: HttpRequest, campaign_id: str) -> HttpResponse:
    membership.replace_invite(gm_seat_or_404(visitor(request), campaign_id))
    messages.success(request, "The old invite no longer works. Everyone seated keeps their seat.")
    return redirect("seats", campaign_id)
