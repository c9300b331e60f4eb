"""What the API takes and gives, in every call."""

from typing import Any

from pydantic import BaseModel, Field, RootModel

from characters.sheets.ledger import StatementLine
from characters.sheets.notes import NOTE_LENGTH
from rules import Input
from rules.fields import Id, Name, Title
from sessions.journal.feed import EntryView


class Command(RootModel[dict[str, Any]]):
    """Read by its action's model, once the table is known."""


class NewCharacter(RootModel[dict[str, Any]]):
    """Read by its game's model."""


class NewGuest(Input):
    name: Name


class NewCampaign(Input):
    title: Title
    game: Id


class Joining(Input):
    character: Id | None = None
    watching: bool = Field(default=False, description="Join as a spectator.")


class Linking(Input):
    companion: Id | None = Field(description="Your character from a game that visits others. Null unlinks.")


class CharacterEnvelope(BaseModel):
    game: Id
    campaign: Id | None = Field(default=None, description="One of your campaigns, whose tables to use.")


class NoteEdit(Input):
    text: str = Field(max_length=NOTE_LENGTH, pattern=r"^[^\x00]*$")
    revision: int = Field(
        ge=0, lt=2**31, description="The one that you read. If it has moved on, the answer is 409."
    )


class Problem(BaseModel):
    detail: str


class Guest(BaseModel):
    id: str
    token: str
    link: str = Field(description="The private path that opens this guest's campaigns in a browser.")


class NoteOut(BaseModel):
    text: str
    revision: int


class CharacterOut(BaseModel):
    id: str
    game: str
    name: str
    sheet: dict[str, Any]
    companion: str | None = Field(description="The character of another game that comes along with this one.")
    notes: dict[str, NoteOut] | None = Field(default=None, description="For its owner and their GM.")


class LedgerOut(BaseModel):
    lines: list[StatementLine]


class LifeOut(BaseModel):
    name: str | None = Field(description="The host's. Null for tables of the character's own game.")
    character: str | None = Field(description="The host, if you may open it.")
    campaign: str | None = Field(description="Where it sits, if you have a seat there.")
    ended: bool
    earned: dict[str, int]


class LivesOut(BaseModel):
    lives: list[LifeOut]


class SeatOut(BaseModel):
    id: str
    name: str
    role: str
    character: str | None


class CampaignOut(BaseModel):
    id: str
    title: str
    pitch: str = ""
    game: str
    scene: dict[str, Any]
    guest_scenes: dict[str, dict[str, Any]]
    seats: list[SeatOut]
    session: str | None
    players_enter_dice: bool
    locked: bool
    commitments: dict[str, str] = Field(description="The hash of each next dice secret, by `seat:audience`.")
    meant_for: dict[str, str] = Field(
        description="Send it with a command that is meant for things as they are."
    )
    guest_meant_for: dict[str, dict[str, str]] = Field(
        description="The same, for each guest game's commands."
    )
    invite: str | None = Field(default=None, description="For the GM.")


class CampaignLine(BaseModel):
    id: str
    title: str
    game: str
    role: str


class Campaigns(BaseModel):
    campaigns: list[CampaignLine]


class RulesOut(BaseModel):
    house_rules: dict[str, Any]
    tables: dict[str, list[dict[str, Any]]]


class Seated(BaseModel):
    campaign: str
    seat: str


class Entries(BaseModel):
    entries: list[EntryView]


class LogPage(Entries):
    before: str | None
