"""Making an agent. Each `roll_` function returns what it rolled, for the sheet to keep."""

from dataclasses import dataclass
from itertools import product
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rules.contract import Input, NewCharacter
from rules.dice.sources import Dice
from rules.fields import NAME_LENGTH, Name, Prose, Whole
from rules.play import Tables
from rules.refusals import Refusal
from rules.tva.agent import RecruitingRoll, Sheet
from rules.tva.tables import AGE, EXPERIENCE, IDENTITY, MENTORS, IdentityRow
from rules.tva.techniques import Technique
from rules.tva.words import CP, Area, Attribute
from rules.wording import listed, signed

POINTS = 9
LOWEST_RATING, HIGHEST_RATING = 2, 4
YOUNGEST, OLDEST = 21, 55
USUAL_REST, FASTEST_REST = 60, 70

BUILDS = [
    build for build in product(range(LOWEST_RATING, HIGHEST_RATING + 1), repeat=3) if sum(build) == POINTS
]


def _five_digits(designation: str) -> str:
    if not (len(designation) == 5 and designation.isascii() and designation.isdigit()):
        raise ValueError("must be five digits, such as 04417")
    return designation


Rating = Annotated[Whole, Field(ge=LOWEST_RATING, le=HIGHEST_RATING)]


class Particulars(Input):
    """What every recruit says, however their attributes are settled."""

    name: Name
    designation: Annotated[str, AfterValidator(_five_digits)] | None = Field(
        default=None, description="Five digits, hyphenated to the name."
    )
    gender: Name | None = None
    former_life: Name | None = None
    talent: Area
    rest: Whole = Field(default=USUAL_REST, ge=USUAL_REST, le=FASTEST_REST)
    mentor: Whole | None = Field(
        default=None, ge=MENTORS.lowest, le=MENTORS.highest, description="Their row. Left out, it is rolled."
    )
    technique: Technique | None = Field(default=None, description="By default, the mentor's standard one.")
    mentor_agenda: Prose | None = None
    personal_agenda: Prose | None = None


class Recruit(Particulars):
    """An agent built by points."""

    age: Whole = Field(ge=YOUNGEST, le=OLDEST)
    force: Rating
    instinct: Rating
    access: Rating

    @model_validator(mode="after")
    def _spends_every_point(self) -> Self:
        if (spent := self.force + self.instinct + self.access) != POINTS:
            raise ValueError(f"Force, Instinct and Access must add up to {POINTS}, and these make {spent}")
        return self

    @property
    def record(self) -> "Record":
        return Record(dict(zip(Attribute, (self.force, self.instinct, self.access), strict=True)), self.age)


@dataclass(frozen=True)
class Record:
    """Attributes and age, by points or by service."""

    ratings: dict[Attribute, int]
    age: int
    training_mod: int = 0
    cp: int = 0


def roll_identity(dice: Dice, tables: Tables) -> tuple[IdentityRow, RecruitingRoll]:
    faces = dice.roll(1, 100)
    row = IDENTITY.look_up(tables, faces[0])
    return row, RecruitingRoll(purpose="Identity", faces=faces, result=row.name)


def roll_designation(dice: Dice) -> tuple[str, RecruitingRoll]:
    faces = dice.roll(5, 10)
    digits = "".join(str(face % 10) for face in faces)
    return digits, RecruitingRoll(purpose="Earth designation", faces=faces, result=digits)


def roll_rest(dice: Dice) -> tuple[int, RecruitingRoll]:
    faces = dice.roll(2, 6)
    rest = 58 + sum(faces)
    return rest, RecruitingRoll(purpose="Resting rate", faces=faces, result=f"{rest} bpm")


def roll_mentor(dice: Dice, tables: Tables, training_mod: int) -> tuple[int, RecruitingRoll]:
    return read_mentor(dice.roll(2, 6), tables, training_mod)


def read_mentor(faces: list[int], tables: Tables, training_mod: int) -> tuple[int, RecruitingRoll]:
    mentor = MENTORS.look_up(tables, sum(faces) + training_mod)
    purpose = f"Mentor ({signed(training_mod)})" if training_mod else "Mentor"
    return mentor.low, RecruitingRoll(purpose=purpose, faces=faces, result=mentor.name)


def roll_service(dice: Dice, tables: Tables) -> tuple[Record, list[RecruitingRoll]]:
    age_faces, experience_faces = dice.roll(2, 10), dice.roll(2, 10)
    start, years = AGE.look_up(tables, sum(age_faces)), sum(experience_faces)
    raised = EXPERIENCE.look_up(tables, years).attributes
    gains = [start.attribute, *raised]
    # A GM's own tables may overshoot what the rulebook allows a recruit.
    record = Record(
        ratings={each: min(HIGHEST_RATING, LOWEST_RATING + gains.count(each)) for each in Attribute},
        age=max(YOUNGEST, min(OLDEST, start.base_age + years)),
        training_mod=start.training_mod,
        cp=start.cp,
    )
    began = f"base age {start.base_age}, +1 {start.attribute.label}, training {signed(start.training_mod)}, {start.cp} CP"
    served = listed([f"{years} years", *(f"+1 {attribute.label}" for attribute in raised)])
    return record, [
        RecruitingRoll(purpose="Age", faces=age_faces, result=began),
        RecruitingRoll(purpose="Experience", faces=experience_faces, result=served),
    ]


def full_name(name: str, designation: str | None) -> str:
    if designation and not name.endswith(f"-{designation}"):
        name = f"{name}-{designation}"
    if len(name) > NAME_LENGTH:
        raise Refusal(f"A name with its designation is limited to {NAME_LENGTH} characters.", field="name")
    return name


def recruit(
    particulars: Particulars, record: Record, dice: Dice, tables: Tables, rolls: list[RecruitingRoll]
) -> NewCharacter[Sheet]:
    name, row = full_name(particulars.name, particulars.designation), particulars.mentor
    if row is None:
        row, roll = roll_mentor(dice, tables, record.training_mod)
        rolls = [*rolls, roll]
    mentor = MENTORS.look_up(tables, row)
    technique = particulars.technique or mentor.technique
    if technique not in mentor.syllabus:
        groups = listed((group.label for group in mentor.groups), "or")
        raise Refusal(
            f"{mentor.name} doesn't teach {technique.label}: choose a standard technique, or one from {groups}.",
            field="technique",
        )
    sheet = Sheet(
        ratings=record.ratings,
        age_months=12 * record.age,
        rest=particulars.rest,
        gender=particulars.gender,
        former_life=particulars.former_life,
        talents=[particulars.talent],
        techniques=[technique],
        mentor=mentor,
        recruiting_rolls=rolls,
    )
    agendas = particulars.model_dump(include={"mentor_agenda", "personal_agenda"}, exclude_none=True)
    return NewCharacter(name, sheet, [(CP, record.cp, "Service record")] if record.cp else [], agendas)
