"""The contents, the log itself, and replays."""

from collections import defaultdict

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from characters.plumbing.rates import Rate
from rules import Refusal
from rules.refusals import read
from rules.wording import counted
from sessions.chronicle import browsing
from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.drawing import draw_preview, draw_replay
from sessions.chronicle.pacing import apart_from_play
from sessions.chronicle.recap import recap_of
from sessions.journal import survey
from sessions.journal.outline import Session
from sessions.library import finding
from sessions.table_page.entry_html import render_entries
from sessions.views.chronicle.recaps import show_recap
from sessions.views.chronicle.visits import Visit, from_a_seat_or_a_link

SESSIONS_A_PAGE = 20
PREVIEWS = Rate("preview pictures", 30, 60)


def _props_matching(visit: Visit, query: browsing.Query) -> list[finding.Found]:
    """What is written on a card is in no entry. A shared link has no such search."""
    if not (visit.seat and query.q) or query.past:
        return []
    return finding.search(visit.chronicle.viewer, query.q).props[: finding.MOST_COMPLETIONS]


@require_safe
@from_a_seat_or_a_link
def contents(visit: Visit) -> HttpResponse:
    chronicle = visit.chronicle
    if chronicle.only_session:
        return show_recap(visit, chronicle.session(chronicle.only_session))
    page = Paginator(chronicle.evenings[::-1], SESSIONS_A_PAGE).get_page(visit.request.GET.get("page"))
    latest = page[0] if page and page.number == 1 else None
    # The page is not kept waiting for a heavy job, for the sake of one sentence.
    is_teased = latest and not chronicle.is_long(latest.span)
    talk = _talk_by_evening(chronicle)
    context = {
        "page": page,
        "evenings": [(evening, talk[evening.id]) for evening in page],
        "extent": counted(page.paginator.count, "session"),
        "latest": latest,
        "teaser": apart_from_play(_teaser, chronicle, page[0].id) if is_teased else "",
        "is_shared": bool(visit.seat) and chronicle.campaign.shares.exists(),
    }
    return visit.render("log/contents.html", context)


def _teaser(chronicle: Chronicle, session_id: str) -> str:
    return recap_of(chronicle, chronicle.session(session_id)).teaser


def _talk_by_evening(chronicle: Chronicle) -> defaultdict[str, list[Session]]:
    """Talk goes with the evening before it or, if there is none, with the first."""
    talk, evening = defaultdict(list), next(iter(chronicle.evenings), None)
    for session in chronicle.sessions:
        if session.is_evening:
            evening = session
        elif evening:
            talk[evening.id].append(session)
    return talk


@require_safe
@from_a_seat_or_a_link
def log(visit: Visit) -> HttpResponse:
    request, chronicle = visit.request, visit.chronicle
    typed = {name: value for name, value in request.GET.dict().items() if value}
    context: dict[str, object] = {"typed": typed}
    try:
        query = read(browsing.Query, typed)
        found = browsing.find(chronicle, query)
    except Refusal as refusal:
        context["problem"] = str(refusal)
    else:
        context |= {
            "entries": render_entries(chronicle.with_quotes(found.entries)),
            "next": found.next,
            "in_the_library": _props_matching(visit, query),
            "are_hits": bool(query.q or query.seat or query.character or query.kind),
            "order": "oldest" if query.at else query.order,
            "chapter": chronicle.chapter(query.chapter) if query.chapter else None,
        }
    if request.headers.get("HX-Request"):
        return visit.render("log/parts/found.html", context)
    kinds = {name: label for name, (label, _) in browsing.kinds(chronicle).items()}
    listed = [each for each in chronicle.sessions[::-1] if each.is_evening or each.id == typed.get("session")]
    choices = {
        "people": survey.speakers(chronicle.viewer, chronicle.span),
        "cast": chronicle.cast,
        "kinds": kinds,
        "sessions": {each.id: each.menu_label for each in listed},
    }
    return visit.render("log/log.html", context | choices, status=422 if "problem" in context else 200)


@require_safe
@from_a_seat_or_a_link
def replay(visit: Visit, part_id: str) -> HttpResponse:
    asked = visit.request.GET.get("moment", "")
    number = int(asked) if asked.isdecimal() and len(asked) < 10 else 1
    drawn = apart_from_play(draw_replay, visit.chronicle, part_id, number)
    if visit.request.headers.get("HX-Request"):
        return HttpResponse(drawn.moment)
    return visit.render("log/replay.html", {"part": visit.chronicle.part(part_id), "replay": drawn})


@require_safe
@from_a_seat_or_a_link
def preview(visit: Visit) -> HttpResponse:
    PREVIEWS.count_address(visit.request)
    chronicle = visit.chronicle
    asked = visit.request.GET.get("session") or chronicle.only_session
    if asked or chronicle.evenings:
        shown = asked or chronicle.evenings[-1].id
        picture = apart_from_play(draw_preview, chronicle, shown, of_the_campaign=not asked)
    else:
        picture = draw_preview(chronicle, "", of_the_campaign=True)
    return HttpResponse(picture, content_type="image/png")
