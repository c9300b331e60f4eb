"""The figures that the API gives, and the one that the GM may overrule."""

from typing import Any

from rules.guests import who
from rules.refusals import Refusal
from rules.timeless.difficulty import Odds
from rules.timeless.scene import Circle, Proposal, Quest, TimelessPlay, acting_soul
from rules.timeless.soul import PSYCHE, Soul, called
from rules.wording import signed


def of_sheet(soul: Soul) -> dict[str, Any]:
    return {"psyche": soul.balance(PSYCHE), **soul.sheet.model_dump(mode="json", exclude={"version"})}


def of_scene(circle: Circle) -> dict[str, Any]:
    scene, souls = circle.scene, circle.characters
    return {
        "souls": {key: {**who(soul), "psyche": soul.balance(PSYCHE)} for key, soul in souls.items()},
        "proposals": {
            key: _of_proposal(souls[key], each) for key, each in scene.proposals.items() if key in souls
        },
        "backlashes": [key for key in scene.backlashes if key in souls],
        "backlashes_waiting": {
            key: [each.model_dump() for each in waiting]
            for key, waiting in scene.backlashes.items()
            if key in souls
        },
        "quest": _of_quest(circle, scene.quest) if scene.quest else None,
    }


def _of_proposal(soul: Soul, proposal: Proposal) -> dict[str, Any]:
    odds = Odds(proposal.terms.dc, soul.balance(PSYCHE))
    chances = {"full": odds.full, "lesser": odds.lesser, "none": odds.none, "backlash": odds.backlash}
    return {
        **proposal.model_dump(exclude={"terms"}),
        **proposal.terms.facts,
        "odds": {result: float(chance) for result, chance in chances.items()},
    }


def _of_quest(circle: Circle, quest: Quest) -> dict[str, Any]:
    shares = {key: quest.attendance_of(soul).participation for key, soul in circle.characters.items()}
    return {"title": quest.title, "participation": shares}


def adjust(play: TimelessPlay, figure: str, value: int, reason: str) -> None:
    if figure != "psyche":
        raise Refusal("The GM can adjust a soul's psyche, and nothing else.", field="field")
    soul = acting_soul(play)
    if value < 0:
        raise Refusal("Psyche is never below +0.", field="value")
    before = soul.balance(PSYCHE)
    play.award(soul, PSYCHE, value - before, f"Adjusted by the GM: {reason}")
    text = f"The GM sets the Psyche of {called(soul)} from {signed(before)} to {signed(value)}: {reason}"
    play.announce("adjust", text, soul, **who(soul), field=figure, before=before, value=value, reason=reason)
