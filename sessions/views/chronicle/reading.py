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
from sessions.chronicle.preview_picture import preview_picture
from sessions.chronicle.recap import recap_of
from sessions.chronicle.replay import Replay
from sessions.journal import feed
from sessions.journal.outline import Session
from sessions.table_page.entry_html import render_entries
from sessions.views.chronicle.recaps import show_recap
from sessions.views.chronicle.visits import Visit, from_a_seat_or_a_link

SESSIONS_A_PAGE = 20
PREVIEWS = Rate("preview pictures", 30, 60)


@require_safe
@from_a_seat_or_a_link
def contents(visit: Visit) -> HttpResponse:
    chronicle = visit.chronicle
    if chronicle.only_session:
        return show_recap(visit, chronicle.session(chronicle.only_session))
    page = Paginator(chronicle.evenings[::-1], SESSIONS_A_PAGE).get_page(visit.request.GET.get("page"))
    latest = recap_of(chronicle, page[0]) if page and page.number == 1 else None
    shared = bool(visit.seat) and chronicle.campaign.shares.exists()
    talk = _talk_by_evening(chronicle)
    evenings = [(evening, talk[evening.id]) for evening in page]
    extent = counted(page.paginator.count, "session")
    context = {"page": page, "evenings": evenings, "extent": extent, "latest": latest, "is_shared": shared}
    return visit.render("log/contents.html", context)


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
            "entries": render_entries(found.entries),
            "next": found.next,
            "are_hits": bool(query.q or query.seat or query.character or query.kind),
            "order": "oldest" if query.at else query.order,
            "chapter": chronicle.chapter(query.chapter) if query.chapter else None,
        }
    if request.headers.get("HX-Request"):
        return visit.render("log/parts/found.html", context)
    kinds = {name: label for name, (label, _) in browsing.kinds(chronicle).items()}
    listed = [each for each in chronicle.sessions[::-1] if each.is_evening or each.id == typed.get("session")]
    choices = {
        "people": feed.speakers(chronicle.viewer, chronicle.span),
        "cast": chronicle.cast,
        "kinds": kinds,
        "sessions": {each.id: each.menu_label for each in listed},
    }
    return visit.render("log/log.html", context | choices, status=422 if "problem" in context else 200)


@require_safe
@from_a_seat_or_a_link
def replay(visit: Visit, part_id: str) -> HttpResponse:
    replayed, asked = Replay(visit.chronicle, part_id), visit.request.GET.get("moment", "")
    moment = replayed.moment(int(asked) if asked.isdecimal() and len(asked) < 10 else 1)
    context = {"moment": moment, "entries": render_entries(moment.entries)}
    if visit.request.headers.get("HX-Request"):
        return visit.render("log/parts/moment.html", context)
    whole = {
        "part": replayed.part,
        "length": len(replayed.entries),
        "turning_points": replayed.turning_points(),
    }
    return visit.render("log/replay.html", context | whole | {"cut_short": replayed.cut_short})


@require_safe
@from_a_seat_or_a_link
def preview(visit: Visit) -> HttpResponse:
    PREVIEWS.count_address(visit.request)
    chronicle = visit.chronicle
    asked = visit.request.GET.get("session") or chronicle.only_session
    sessions = [chronicle.session(asked)] if asked else chronicle.evenings
    recap = recap_of(chronicle, sessions[-1]) if sessions else None
    title, caption = chronicle.campaign.title, counted(len(sessions), "session")
    if asked and recap:
        title, caption = recap.session.title, recap.tally
    picture = preview_picture(title, chronicle.games[0].title, caption, recap.traces if recap else [])
    return HttpResponse(picture, content_type="image/png")
