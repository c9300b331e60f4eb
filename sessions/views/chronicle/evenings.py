"""From one evening to the next: "Previously", the way to a recap, and the next date."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.signing_in import visitor
from characters.plumbing import rates
from characters.plumbing.addresses import shared_link
from rules import Refusal
from sessions.actions.scheduling import Schedule
from sessions.campaigns.access import gm_seat_or_404, seat_or_404, viewing_seat_or_404
from sessions.chronicle.calendar import calendar_file
from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.previously import last_evening, previously
from sessions.commands.submit import submit
from sessions.journal import feed


@require_safe
@never_cache
def at_the_table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Fetched once the table is up, so that opening it waits for none of this."""
    seat = viewing_seat_or_404(request, campaign_id)
    chronicle = Chronicle.at(seat)
    last = last_evening(chronicle)
    context = {
        "campaign_id": campaign_id,
        "previously": last and last.id != request.GET.get("dismissed") and previously(chronicle, last),
        "upcoming": seat.campaign.upcoming,
        "may_schedule": seat.is_gm and seat.campaign.sessions_opened,
    }
    return render(request, "log/parts/at_the_table.html", context)


@require_safe
@never_cache
def recap_at(request: HttpRequest, campaign_id: str, entry_id: str) -> HttpResponse:
    """Leads from an entry to the recap of the session that it is in."""
    chronicle = Chronicle.at(seat_or_404(visitor(request), campaign_id))
    try:
        position = feed.position_of(chronicle.viewer, entry_id)
    except feed.UnknownCursor:
        raise Http404 from None
    for session in chronicle.sessions:
        if position in session.span:
            return redirect("chronicle:recap", campaign_id, session.id)
    return redirect("chronicle:contents", campaign_id)


@require_POST
def schedule(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    try:
        rates.COMMANDS.count(gm.id)
        # The page's script gives the offset that the GM's zone has on that day.
        at = request.POST.get("at") and request.POST["at"] + request.POST.get("offset", "Z")
        submit(
            campaign_id, gm.id, {"id": request.POST.get("id"), "action": Schedule.action, "at": at or None}
        )
    except Refusal as refusal:
        messages.error(request, str(refusal))
    recap = request.POST.get("recap", "")
    if recap and recap == slugify(recap):
        return redirect("chronicle:recap", campaign_id, recap)
    return redirect("chronicle:contents", campaign_id)


@require_safe
@never_cache
def calendar(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = seat_or_404(visitor(request), campaign_id).campaign
    if campaign.upcoming is None:
        messages.info(request, "No date is set for the next session.")
        return redirect("chronicle:contents", campaign_id)
    file = calendar_file(campaign, campaign.upcoming, shared_link(request, campaign.get_absolute_url()).url)
    name = f"{slugify(campaign.title, allow_unicode=True) or 'untitled'}.ics"
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(file, "text/calendar; charset=utf-8", headers=headers)
