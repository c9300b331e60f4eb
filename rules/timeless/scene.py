"""What one table knows of its souls. Each soul's part is kept under its id, apart from the others'."""

from typing import Annotated

from pydantic import BeforeValidator

from rules.fields import Word
from rules.guests import host_of
from rules.play import Document, Play, Situation, State
from rules.refusals import Refusal
from rules.timeless.difficulty import Outcome
from rules.timeless.soul import Sheet, Soul
from rules.timeless.terms import Terms


class Proposal(State):
    ability: str
    effect: str
    terms: Terms = Terms()
    offered: bool = False
    """The GM has finished weighing it, so it may be rolled."""


class Bending(State):
    """A proposal that has been rolled."""

    proposal: Proposal
    face: int
    psyche: int
    order: int
    """The highest at the table is the latest."""

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.face, self.psyche, self.proposal.terms.dc)


class Backlash(State):
    """One that the GM has yet to describe."""

    ability: str
    number: int = 0
    """The `order` of the roll that provoked it."""


def _several(stored: object) -> object:
    """The first release kept one ability for each soul, and undo can still put such a value back."""
    return [{"ability": stored}] if isinstance(stored, str) else stored


class Participation(Word):
    WHOLE = "whole"
    END = "end"
    PART = "part"
    NONE = "none"

    @property
    def psyche(self) -> int:
        return _PARTICIPATION[self][0]

    @property
    def label(self) -> str:
        return _PARTICIPATION[self][1]


_PARTICIPATION = {
    Participation.WHOLE: (3, "there from start to end"),
    Participation.END: (2, "there at the end"),
    Participation.PART: (1, "there for part of it"),
    Participation.NONE: (0, "not there"),
}


class Attendance(State):
    """As it starts, this describes a soul that arrived after the Quest began."""

    here: bool = True
    took_part: bool = True
    missed_some: bool = True
    awarded: int = 0
    """The Psyche that it took with it, when it left the table before the end."""

    @property
    def participation(self) -> Participation:
        if self.here:
            return Participation.END if self.missed_some else Participation.WHOLE
        return Participation.PART if self.took_part else Participation.NONE


class Quest(State):
    title: str
    case: str | None = None
    attendance: dict[str, Attendance] = {}

    def attendance_of(self, soul: Soul) -> Attendance:
        return self.attendance.get(soul.id, Attendance())


class Scene(Document):
    proposals: dict[str, Proposal] = {}
    last_rolls: dict[str, Bending] = {}
    backlashes: dict[str, Annotated[list[Backlash], BeforeValidator(_several)]] = {}
    """Oldest first."""
    quest: Quest | None = None
    quests_begun: int = 0
    """It tells two Quests of one name apart."""


class HouseRules(Document):
    """There are none: every weight is the GM's already."""


Circle = Situation[Sheet, Scene, HouseRules]
TimelessPlay = Play[Sheet, Scene, HouseRules]


def acting_soul(play: TimelessPlay) -> Soul:
    if play.actor_id is None:
        raise Refusal(
            "Name a soul, or a character that is linked to one."
            if play.by_gm
            else "You have no soul at this table. Seat one, or link one on your character's sheet.",
            field="character",
        )
    return play.actor


def soul_named(circle: Circle, character_id: str, field: str) -> Soul:
    """By its own id, or its incarnation's."""
    for soul in circle.characters.values():
        host = host_of(soul)
        if character_id == soul.id or (host and character_id == host.id):
            return soul
    raise Refusal(f"{character_id} is neither a soul at this table nor linked to one.", field=field)
