"""The parts of a file. `docs/api.md` describes them.

To carry another of a campaign's or a seat's columns, which all its readers may know, give its record a field of
that name, with a default for older files. Nothing else need change.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, TypeVar
from uuid import UUID

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    StrictInt,
    StringConstraints,
)

from rules import Audience, Input, Refusal
from rules.dice.limits import MOST_CHARACTERS, MOST_SIDES
from rules.fields import LARGEST_NUMBER, Id, Line, Name, Pitch, Title
from rules.refusals import read
from sessions.files.unpacking import SECTIONS, Damaged, Newer, Unpacked

LONGEST_TEXT = 50_000
_MOST_FACES = 2000

RecordT = TypeVar("RecordT", bound=BaseModel)


def _in_our_era(at: datetime) -> datetime:
    if not 2000 <= at.year < 3000:
        raise ValueError("must be between the years 2000 and 2999")
    return at.astimezone(UTC)


Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{16}$")]
Time = Annotated[AwareDatetime, AfterValidator(_in_our_era)]
Count = Annotated[StrictInt, Field(ge=0, le=LARGEST_NUMBER)]
Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]
_Keys = Annotated[list[Key | Literal["table", "gm"]], Field(max_length=1100)]
Readers = Annotated[_Keys, Field(min_length=1)]
_Order = Annotated[StrictInt, Field(ge=0, lt=2**30)]
_Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
_Sides = Annotated[StrictInt, Field(ge=1, le=MOST_SIDES)] | Literal["F"]


class Reader(Input):
    seat: Key
    role: Literal["gm", "player", "spectator"]


class CampaignRecord(Input):
    id: Key
    title: Title
    pitch: Pitch = ""
    game: Id
    guest_games: list[Id] = Field(max_length=10)
    locked: bool
    archived: bool
    players_enter_dice: bool
    sessions_opened: Count
    open_session: Title | None
    next_session: Time | None = None
    scenes: dict[Id, dict[str, Any]]
    house_rules: dict[Id, dict[str, Any]]
    tables: dict[Id, dict[Id, list[dict[str, Any]]]]


class SavedRoll(Input):
    name: Name
    expression: str = Field(max_length=20 * MOST_CHARACTERS)


class SeatRecord(Input):
    id: Key
    name: Name
    role: Literal["gm", "player", "spectator"]
    character: Key | None
    removed_at: Time | None
    saved_rolls: list[SavedRoll] = []


class CharacterRecord(Input):
    id: Key
    game: Id
    name: Name
    companion: Key | None = None
    figures: dict[str, Any] = {}
    """For programs that read the file. An import works them out again."""
    sheet: dict[str, Any]
    notes: dict[Id, str] = {}
    portrait: str = Field(default="", max_length=200_000)
    """A square WebP, in base64."""


class LedgerRecord(Input):
    character: Key
    currency: Id
    amount: Annotated[StrictInt, Field(gt=-(2**31), lt=2**31)]
    reason: Text
    entry: Key | None
    at: Time | None
    """None for the sum of what was earned at other tables."""


class BoundaryRecord(Input):
    kind: Literal["line", "veil"]
    text: Line


class ImageRecord(Input):
    id: Key
    content_type: Literal["image/webp"]
    base64: str


class PropRecord(Input):
    id: Key
    kind: Id
    readers: Readers
    title: Title
    text: str
    gm_text: str
    segments: Count
    filled: Count
    image: Key | None
    # Since version 2.
    laid_for: _Keys | None = None
    case: Key | None = None
    author: Key | None = None
    order: _Order = 0
    aliases: list[str] = []
    grade: str = ""
    finder: Key | None = None
    holder: Key | None = None
    done: bool = False
    details: dict[str, Any] = {}
    extra: dict[str, Any] = {}
    links: dict[Text, Key] = {}
    """The prop or character that each name in its texts stands for."""


class CaseRecord(Input):
    id: Key
    title: Title
    state: Literal["preparing", "running", "closed"]
    readers: Readers
    order: _Order
    briefing: Key | None
    setup: dict[str, Any]
    extra: dict[str, Any]


class _Proof(Input):
    secret: _Digest
    commitment: _Digest
    next: _Digest | None = None
    first: Count


class _Host(Input):
    id: Key
    name: Name


class _SharedFacts(BaseModel):
    """The facts that the table itself reads, whatever the entry's kind. The rest only templates do."""

    model_config = ConfigDict(strict=True)

    to: list[Key] = Field(default=[], max_length=50)
    voice: Name = ""
    reply_to: Key = ""
    mentions: list[Key] = []
    mentions_at: list[Annotated[list[int], Field(min_length=2, max_length=2)]] = Field(
        default=[], max_length=2000
    )
    faces: list[Annotated[int, Field(ge=-1, le=MOST_SIDES)]] = Field(default=[], max_length=_MOST_FACES)
    host: _Host | None = None


class _ProvenFacts(BaseModel):
    """Only beside a proof are `sides` those of dice: a conflict has sides too."""

    model_config = ConfigDict(strict=True)

    sides: list[_Sides] = Field(min_length=1, max_length=_MOST_FACES)
    proof: _Proof


class _SessionFacts(BaseModel):
    title: Title
    number: Count


class EntryRecord(Input):
    id: Key
    command: UUID
    kind: str = Field(max_length=80, pattern=r"^[a-z0-9_]+(\.[a-z0-9_]+)*$")
    text: Text
    at: Time
    facts: dict[str, Any]
    undone: bool
    audience: Audience
    seat: Key
    character: Key | None
    starred: bool
    amends: UUID | None
    readers: Readers | None = None
    links: dict[Text, Key] = Field(default={}, max_length=1000)

    def model_post_init(self, context: object) -> None:
        shared = read(_SharedFacts, self.facts)
        if self.kind in ("session.open", "session.close"):
            read(_SessionFacts, self.facts)
        if self.audience is Audience.WHISPER and not shared.to:
            raise Refusal("A whisper must say whom it is to.")
        if "proof" in self.facts:
            proven = read(_ProvenFacts, self.facts)
            if len(proven.sides) != len(shared.faces):
                raise Refusal("A proof needs its faces, and the sides of each.")
            if not (self.amends or proven.proof.next):
                raise Refusal("Its proof has no commitment to the next roll.")


@contextmanager
def refusals_about(part: str) -> Iterator[None]:
    """Says where in the file a refusal arose."""
    try:
        yield
    except (Damaged, Newer):
        raise
    except Refusal as refusal:
        raise Damaged(f"{part}: {refusal}") from None


def part(file: Unpacked, name: str, model: type[RecordT]) -> RecordT:
    if not isinstance(file.head.get(name), dict):
        raise Damaged(f"It has no “{name}”.")
    with refusals_about(f"In “{name}”"):
        return read(model, file.head[name])


def numbered(file: Unpacked, section: str, model: type[RecordT]) -> Iterator[tuple[str, RecordT]]:
    """Each item of a section, after the name that a refusal gives it."""
    for number, item in enumerate(file.items(section), 1):
        name = f"{SECTIONS[section].noun.capitalize()} {number:,}"
        with refusals_about(name):
            record = read(model, item)
        yield name, record
