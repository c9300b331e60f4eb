"""A session's recap, and the form for one's own account of it."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from characters.plumbing import rates
from characters.plumbing.addresses import shared_link
from rules import Refusal
from rules.fields import PROSE_LENGTH
from sessions.chronicle.drawing import draw_recap
from sessions.chronicle.pacing import apart_from_play
from sessions.chronicle.recap import accounts_of
from sessions.commands.form_fields import fields_of
from sessions.commands.submit import submit
from sessions.journal.outline import ACCOUNT, Session
from sessions.models import Share
from sessions.views.chronicle.visits import Visit, from_a_seat_or_a_link


@require_http_methods(["GET", "HEAD", "POST"])
@from_a_seat_or_a_link
def recap(visit: Visit, session_id: str) -> HttpResponse:
    request, seat, session = visit.request, visit.seat, visit.chronicle.session(session_id)
    if not (seat and request.method == "POST"):
        return show_recap(visit, session)
    try:
        rates.COMMANDS.count(seat.id)
        fields = fields_of(request.POST) | {"action": ACCOUNT, "session": session.id}
        submit(seat.campaign_id, seat.id, fields)
    except Refusal as refusal:
        return show_recap(visit, session, problem=str(refusal))
    return redirect(f"{request.path}#accounts")


def show_recap(visit: Visit, session: Session, problem: str = "") -> HttpResponse:
    chronicle, seat = visit.chronicle, visit.seat
    start = session.span.first
    context: dict[str, object] = {
        "session": session,
        "recap": apart_from_play(draw_recap, chronicle, session.id, visit.namespace, visit.door),
        "earlier": next((each for each in chronicle.evenings[::-1] if each.span.first < start), None),
        "later": next((each for each in chronicle.evenings if each.span.first > start), None),
    }
    if seat:
        own_seats = seat.ids_of_its_person()
        mine = next(
            (account.text for account in accounts_of(chronicle, session) if account.seat in own_seats), ""
        )
        share = seat.campaign.shares.filter(kind=Share.Kind.LOG, session=session.id).first()
        context |= {
            "may_write": seat.plays,
            "has_written": bool(mine),
            "draft": visit.request.POST.get("text", mine),
            "longest": PROSE_LENGTH,
            "problem": problem,
            "share": share,
            "link": share and shared_link(visit.request, share.get_absolute_url()),
        }
    return visit.render(
        "log/recap.html", context, HTTPStatus.UNPROCESSABLE_ENTITY if problem else HTTPStatus.OK
    )
