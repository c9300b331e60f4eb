"""A campaign's settings and house rules."""

from contextlib import nullcontext

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.accounts.signing_in import visitor
from sessions.actions.settings import Configure, SetHouseRules
from sessions.campaigns.access import gm_seat_or_404
from sessions.commands.seat_lock import holding_seat
from sessions.commands.submit import submit_for
from sessions.commands.table import Table
from sessions.views.forms import SettingsForm, house_rules_form


def settings_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    posted = request.POST if request.method == "POST" else None
    with nullcontext(gm) if posted is None else holding_seat(gm, gm=True) as gm:
        campaign, table = gm.campaign, Table(gm.campaign)
        situation = table.situation(table.game)
        settings, house_rules = (
            SettingsForm(posted, campaign),
            house_rules_form(situation.house_rules, posted),
        )
        if settings.is_valid() and house_rules.is_valid():
            submit_for(gm, Configure(**settings.changes))
            submit_for(gm, SetHouseRules(rules=house_rules.changes))
            messages.success(request, "Saved.")
            return redirect("settings", campaign_id)
    context = {
        "campaign_id": campaign_id,
        "title": campaign.title,
        "game": table.game,
        "archived": campaign.archived,
        "settings": settings,
        "house_rules": house_rules,
        "tables": [(each, name in situation.tables) for name, each in table.game.tables.items()],
    }
    return render(request, "campaign/settings.html", context)
