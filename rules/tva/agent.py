"""An agent's sheet, with the part that lasts only as long as a dive."""

from rules.fields import Line, Word
from rules.play import Document, State
from rules.tva.heart_rate import Zone, Zones
from rules.tva.tables import Mentor
from rules.tva.techniques import Group, Technique
from rules.tva.words import Area, Attribute, Clearance, Rank, Retirement

TRACE_LENGTH = 40


class Standing(Word):
    DIVING = "diving"
    EJECTED = "ejected"
    DOWN = "down"  # an attribute reached 0


class RecruitingRoll(State):
    purpose: str
    faces: list[int]
    result: str


class Preparation(State):
    carry: int = 0
    endurance: int = 0


class OpenAttempt(State):
    """An attempt between its first roll and its verdict."""

    attribute: Attribute
    area: Area | None
    zone: Zone
    risky: bool
    ejecting: bool
    faces: list[int] = []
    time_stick: int = 0
    talent_die: int | None = None
    influence: int = 0
    intent: str | None = None

    @property
    def total(self) -> int:
        return sum(self.faces) + self.time_stick + (self.talent_die or 0) + self.influence


class RollRequest(State):
    """A roll that the GM has asked for."""

    attribute: Attribute
    area: Area | None = None
    risky: bool = False
    prompt: Line | None = None


class Diver(State):
    standing: Standing = Standing.DIVING
    rest: int
    zone_shift: int = 0
    heart_rate: int
    trace: list[int] = []
    lost: dict[Attribute, int] = {}
    carried_cp: int = 0
    gained_cp: int = 0
    counted_sixes: int = 0
    spent: list[Technique] = []
    """Once-a-dive techniques already used."""
    borrowed: Technique | None = None
    doctored: bool = False
    waiting: OpenAttempt | None = None
    request: RollRequest | None = None
    next_is_risky: bool = False
    failures: int = 0
    decisions: int = 0
    """How many attempts have waited on the player."""
    calls_closed: dict[Attribute, int] = {}
    """How many rolls of each attribute were asked for and are over, or were made by the GM."""

    @property
    def mission_cp(self) -> int:
        return self.carried_cp + self.gained_cp

    def close_call(self, attribute: Attribute) -> None:
        self.calls_closed[attribute] = self.calls_closed.get(attribute, 0) + 1
        if self.was_asked_for(attribute):
            self.request = None

    def was_asked_for(self, attribute: Attribute) -> bool:
        return self.request is not None and self.request.attribute is attribute

    def beat_at(self, bpm: int) -> None:
        self.heart_rate = bpm
        self.trace = [*self.trace, bpm][-TRACE_LENGTH:]


class Sheet(Document):
    ratings: dict[Attribute, int]
    age_months: int
    rest: int
    gender: str | None = None
    former_life: str | None = None
    talents: list[Area]
    techniques: list[Technique]
    mentor: Mentor
    rank: Rank = Rank.EMPLOYEE
    clearance: Clearance = Clearance.BLUE
    variants: list[str] = []
    recruiting_rolls: list[RecruitingRoll] = []
    dives: int = 0
    talents_to_choose: int = 0
    techniques_to_choose: int = 0
    missed_mentor: bool = False
    introductions: list[str] = []
    """The mentors that a teammate has arranged a meeting with, by name."""
    retired: Retirement | None = None
    dead: bool = False
    benched: bool = False
    preparation: Preparation = Preparation()
    dive: Diver | None = None

    @property
    def age(self) -> int:
        return self.age_months // 12

    @property
    def zones(self) -> Zones:
        if self.dive:
            return Zones.karvonen(self.age, self.dive.rest, self.dive.zone_shift)
        return Zones.karvonen(self.age, self.rest)

    @property
    def heart_rate(self) -> int:
        return self.dive.heart_rate if self.dive else self.rest

    @property
    def zone(self) -> Zone:
        return self.zones.zone(self.heart_rate)

    @property
    def serving(self) -> bool:
        return not (self.retired or self.dead)

    @property
    def diving(self) -> bool:
        return self.dive is not None and self.dive.standing is Standing.DIVING

    @property
    def syllabus(self) -> list[Technique]:
        """What is left to learn from their own mentor. Black clearance has no Cover."""
        barred = Group.COVER.techniques if self.clearance is Clearance.BLACK else []
        return [each for each in self.mentor.syllabus if each not in (*self.techniques, *barred)]

    @property
    def awaited(self) -> str | None:
        """What the table needs from this agent's player."""
        if self.dive and self.dive.waiting:
            return "Your attempt fell short"
        if self.dive and self.dive.request:
            return f"The GM asks you to roll {self.dive.request.attribute.label}"
        if self.dive or not self.serving:
            return None
        if self.talents_to_choose:
            return "Choose your bonus Talent"
        return "Choose your new technique" if self.techniques_to_choose and self.syllabus else None

    def rating(self, attribute: Attribute) -> int:
        """As it stands, with this dive's losses."""
        return self.ratings[attribute] - (self.dive.lost.get(attribute, 0) if self.dive else 0)

    def has(self, technique: Technique) -> bool:
        return technique in self.techniques or (self.dive is not None and self.dive.borrowed is technique)
