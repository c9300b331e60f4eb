"""A dive that is run from a case: its Static prompts and its reality."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.contract import Input
from rules.fields import LINE_LENGTH, on_one_line, without_control_characters
from rules.library import Case
from rules.refusals import read
from rules.tva import cards
from rules.tva.cards import Role
from rules.tva.scene import Dive, Reality, Threshold, TvaPlay, current_dive, divers
from rules.tva.static import MOST_THRESHOLDS

_PROMPT = re.compile(rf"(-?[0-9]{{1,3}}) ?: ?(\S.{{0,{LINE_LENGTH - 1}}})")


def _prompt(written: object) -> str:
    if isinstance(written, dict) and len(written) == 1:  # As YAML reads one that has no quotes.
        written = "{}: {}".format(*next(iter(written.items())))
    if not (match := _PROMPT.fullmatch(on_one_line(without_control_characters(str(written))))):
        raise ValueError(f"must read like “4: The clocks disagree”, in {LINE_LENGTH} characters at most")
    return f"{int(match[1])}: {match[2]}"


class Mission(Input):
    static_prompts: list[Annotated[str, BeforeValidator(_prompt)]] = Field(
        default=[],
        max_length=MOST_THRESHOLDS,
        title="Static prompts",
        description="One a line, such as “4: The station clocks disagree.” Only you are reminded.",
    )


def _thresholds(case: Case) -> list[Threshold]:
    prompts = (prompt.partition(": ") for prompt in read(Mission, case.setup).static_prompts)
    return [Threshold(level=int(level), note=note) for level, _, note in prompts]


def set_out(play: TvaPlay, dive: Dive, reality_id: str | None) -> None:
    card = cards.named(play, reality_id, Role.REALITY, "reality") if reality_id else None
    if dive.case:
        play.scene.case_thresholds = _thresholds(play.library.case(dive.case))
        card = card or next(cards.playing(play, Role.REALITY, case=dive.case), None)
    if card:
        play.library.reveal(card.id)
        if not (details := cards.details(card)).purple:
            dive.reality = Reality(card=card.id, name=card.title, security=details.security)


def put_away(play: TvaPlay) -> None:
    dive = current_dive(play)
    play.scene.case_thresholds = []
    cards.put_away(play, (agent for agent, _ in divers(play)))
    if dive.reality:
        play.library.put_away(dive.reality.card)
    if dive.case:
        play.library.close_case(dive.case)
