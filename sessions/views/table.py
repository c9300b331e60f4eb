"""The live table's page, and the plain HTTP that stands in for its socket."""

from functools import partial
from http import HTTPStatus
from uuid import uuid4

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.signing_in import visitor
from rules import RealDice, Refusal
from sessions.campaigns.access import viewing_seat_or_404
from sessions.campaigns.sheets.notes import notes_for_the_gm
from sessions.commands import proofs
from sessions.commands.answers import LARGEST_COMMAND, answer, refused
from sessions.commands.context import CommandContext
from sessions.commands.form_fields import fields_of
from sessions.commands.parsing import parse_command
from sessions.commands.table import Table
from sessions.journal import calls, feed
from sessions.journal.audiences import Viewer
from sessions.journal.quotes import with_quotes
from sessions.live import presence
from sessions.live.live_table import LiveTable
from sessions.live.page_socket import page_reader
from sessions.models import Case, Seat
from sessions.table_page import attention, catching_up
from sessions.table_page.entry_html import render_entries
from sessions.table_page.panels import Panels
from sessions.views import welcome


def _log(viewer: Viewer, before: str = "") -> dict[str, object]:
    page = feed.page(viewer, before=before)
    return {
        "campaign_id": viewer.campaign_id,
        "entries": render_entries(with_quotes(page.entries, partial(feed.select, viewer))),
        "before": page.before,
        "cursor": page.entries[-1].id if page.entries else "",
    }


@require_safe
@never_cache
@ensure_csrf_cookie
def table_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = viewing_seat_or_404(request, campaign_id)
    table = Table(seat.campaign)
    players = [each for each in table.players.values() if each.character_id]
    here = presence.here([*table.players, *table.spectator_ids]) | {seat.id}
    pretending = seat.campaign.practice and seat.is_gm
    context = {
        "title": seat.campaign.title,
        "game": table.game,
        "games": table.games,
        "seat_id": seat.id,
        "own_seats": seat.ids_of_its_person(),
        "seat_name": seat.name,
        "role": seat.role,
        "is_gm": seat.is_gm,
        "case_is_running": seat.is_gm and seat.campaign.cases.filter(state=Case.State.RUNNING).exists(),
        "watching": not seat.plays,
        "unread": catching_up.unread(seat),
        "commitments": proofs.commitments(Viewer.at(seat), table.players.values()),
        "practice": seat.campaign.practice,
        "has_character": bool(seat.character_id),
        "introduction": welcome.introduction(request, seat, table),
        "tour": welcome.tour(seat),
        "largest_command": LARGEST_COMMAND,
        "player_views": {each.id: each.name for each in players} if pretending else {},
        "panels": Panels(table, here).seen_by(Viewer.at(seat), request.GET.get("for")),
    }
    context |= _log(Viewer.at(seat))
    # After the log, so that no call falls between this page and its first frame.
    return render(request, "table/page.html", context | {"calls": attention.unseen_by(Viewer.at(seat))})


@require_POST
def send_command(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = viewing_seat_or_404(request, campaign_id)
    try:
        reply = answer(
            campaign_id, seat.id, fields_of(request.POST), int(request.META.get("CONTENT_LENGTH") or 0)
        )
    except Refusal as refusal:
        reply = refused(refusal)
    # The verdict is in the body, as on the socket. Any other status means that the server was not reached.
    return JsonResponse(reply)


def _why_gone(request: HttpRequest, campaign_id: str) -> str:
    """For a page that had a seat. An outsider is told "deleted", whether or not the campaign exists."""
    person = visitor(request)
    if person is None or person.pk != request.GET.get("person"):
        return "signed-out"
    seats = Seat.objects.filter(campaign_id=campaign_id) if campaign_id.isalnum() else Seat.objects.none()
    # A deletion begins by emptying every seat.
    return "unseated" if seats.filter(person=person).exists() and seats.taken().exists() else "deleted"


@require_safe
@never_cache
def poll(request: HttpRequest, campaign_id: str) -> HttpResponse:
    try:
        reader = page_reader(visitor(request), campaign_id, request.GET)
    except feed.UnknownCursor:
        return HttpResponse(status=HTTPStatus.GONE)
    except Http404:
        return HttpResponseNotFound(headers={"Pulsetable-Gone": _why_gone(request, campaign_id)})
    presence.arrive(campaign_id, reader.seat_id)
    frame = LiveTable(campaign_id).frames_for([reader])[0].get(reader)
    if frame is None:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponse(frame, content_type="application/json")


@require_POST
def preview(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """What a form shows of an action before it is sent."""
    seat = viewing_seat_or_404(request, campaign_id)
    table = Table(seat.campaign)
    try:
        parsed = parse_command(table, seat, {**fields_of(request.POST), "id": uuid4()})
        context = CommandContext(table, table.seat(seat.id), RealDice([]), parsed.envelope.character)
        shown = parsed.preview(context)
    except Refusal as refusal:
        return JsonResponse(refused(refusal), headers={"HX-Reswap": "none"})
    folder = f"games/{parsed.game.slug}" if parsed.game else "table"
    template = f"{folder}/previews/{parsed.action.action.rpartition('.')[2]}.html"
    notes = SimpleLazyObject(lambda: notes_for_the_gm(seat))
    page = {"game": parsed.game, "campaign_id": campaign_id, "preview": shown, "notes": notes}
    return render(request, template, page)


@require_POST
def mark_read(request: HttpRequest, campaign_id: str) -> HttpResponse:
    try:
        catching_up.mark_read(viewing_seat_or_404(request, campaign_id), request.POST.get("cursor", ""))
    except feed.UnknownCursor:
        raise Http404 from None
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def mark_seen(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = Viewer.at(viewing_seat_or_404(request, campaign_id))
    calls.mark_seen(viewer, filter(str.isalnum, request.POST.getlist("entry")))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_safe
def earlier_entries(request: HttpRequest, campaign_id: str) -> HttpResponse:
    try:
        log = _log(Viewer.at(viewing_seat_or_404(request, campaign_id)), request.GET.get("before", ""))
    except feed.UnknownCursor:
        raise Http404 from None
    return render(request, "table/entries.html", log)


@require_safe
def entry_page(request: HttpRequest, campaign_id: str, entry_id: str) -> HttpResponse:
    seat = viewing_seat_or_404(request, campaign_id)
    try:
        entries = feed.around(Viewer.at(seat), entry_id)
    except feed.UnknownCursor:
        raise Http404 from None
    table = Table(seat.campaign)
    context = {
        "campaign_id": campaign_id,
        "title": seat.campaign.title,
        "game": table.game,
        "games": table.games,
        "entries": render_entries(with_quotes(entries, partial(feed.select, Viewer.at(seat)))),
    }
    return render(request, "campaign/entry.html", context)
