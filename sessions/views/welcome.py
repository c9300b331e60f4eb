"""A newcomer's first minutes at a table: meeting their character, or being shown round a practice one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters.accounts.signing_in import visitor
from characters.games import game_named
from characters.models import Note
from characters.plumbing import rates
from rules import Refusal
from sessions.campaigns import practice
from sessions.campaigns.access import gm_seat_or_404
from sessions.commands.table import Table
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.models import Seat

_TO_INTRODUCE = "introduce_at"


def introduce_on_arrival(request: HttpRequest, seat: Seat) -> None:
    request.session[_TO_INTRODUCE] = seat.id


def introduction(request: HttpRequest, seat: Seat, table: Table) -> dict[str, object] | None:
    """When the seat has just taken its character, or asks."""
    arriving = request.session.get(_TO_INTRODUCE) == seat.id and request.session.pop(_TO_INTRODUCE)
    if not (seat.character_id and (arriving or "introduce" in request.GET)):
        return None
    situation = table.situation(table.game)
    notes = dict(Note.objects.filter(character=seat.character_id).values_list("field", "text"))
    words = table.game.introduce(situation, seat.character_id, notes)
    return {"character": situation.character(seat.character_id), "words": words}


def tour(seat: Seat) -> dict[str, object] | None:
    number = seat.campaign.tour_step
    if number is None or not seat.is_gm:
        return None
    steps = game_named(seat.campaign.game).practice.tour
    step = steps[number] if number < len(steps) else None
    stand_ins = dict(seat.campaign.seats.taken().values_list("name", "character"))
    return {
        "number": number,
        "count": len(steps),
        "step": step,
        "acts_for": stand_ins.get(step.acts_for) if step and step.acts_for else None,
        "prop": seat.campaign.props.filter(title=step.prop).first() if step and step.prop else None,
        "after": [entry.id for entry in feed.page(Viewer.at(seat)).entries[-1:]],
    }


@require_POST
def go_on(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, problem = gm_seat_or_404(visitor(request), campaign_id), None
    try:
        rates.COMMANDS.count(gm.id)
        if "leave" in request.POST:
            practice.leave_tour(gm)
        else:
            practice.finish_step(gm, _step_named(request), for_them="for_me" in request.POST)
    except Refusal as refusal:
        problem = str(refusal)
    gm.campaign.refresh_from_db()
    return render(
        request, "welcome/tour.html", {"campaign_id": campaign_id, "tour": tour(gm), "problem": problem}
    )


def _step_named(request: HttpRequest) -> int:
    try:
        return int(request.POST.get("step", ""))
    except ValueError:
        raise Refusal("That is not a step of the tour. Reload the page.") from None
