"""Reading a command, whichever door it came by."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, cast
from uuid import UUID

from pydantic import BaseModel, BeforeValidator, Field

from rules import Action, NotYourRole, RealDice, Refusal
from rules.contract import AnyGame, BaseAction
from rules.fields import Id, Title, Whole
from rules.refusals import read
from sessions.actions import TABLE_ACTIONS
from sessions.actions.rolling import Roll
from sessions.actions.seating import Archived, SeatCharacter
from sessions.actions.talk import Say
from sessions.models import Seat
from sessions.table import Table
from sessions.turn import TableAction, Turn

MOST_FACES = 200
MOST_PREMISES = 500


def _as_typed(faces: object) -> object:
    return re.findall(r"[^\s,;+]+", faces) if isinstance(faces, str) else faces


class Envelope(BaseModel):
    """What any command may carry beside its action's own fields."""

    id: UUID = Field(description="Made by the client. Sending it again never repeats the effect.")
    action: str = Field(max_length=80)
    character: Id | None = Field(default=None, description="Whom the GM acts for.")
    faces: Annotated[
        Annotated[list[Whole], Field(max_length=MOST_FACES)] | None, BeforeValidator(_as_typed)
    ] = Field(default=None, description="Real dice, in the order written.")
    meant_for: Annotated[dict[Title, Id], Field(max_length=MOST_PREMISES)] | None = Field(
        default=None,
        description="The campaign's `meant_for`, as you last read it. "
        "The command is refused if a part that its action rests on has changed.",
    )


@dataclass(frozen=True)
class Order:
    envelope: Envelope
    action: BaseAction
    game: AnyGame | None = None
    """None for an action of the table itself."""

    def apply(self, turn: Turn) -> None:
        if self.game:
            turn.play(self.game, cast(Action, self.action).apply)
        else:
            cast(TableAction, self.action).apply(turn)

    def preview(self, turn: Turn) -> object:
        if self.game:
            return cast(Action, self.action).preview(turn.begin(self.game))
        return cast(TableAction, self.action).preview(turn)

    @property
    def fingerprint(self) -> str:
        """Of the input in one spelling, to tell a repeat from a different command under the same id."""
        spelling = {
            **self.envelope.model_dump(
                mode="json", include={"id", "character", "faces"}, exclude_defaults=True
            ),
            **self.action.model_dump(mode="json", exclude_defaults=True),
        }
        return hashlib.sha256(json.dumps(spelling, sort_keys=True).encode()).hexdigest()


def read_order(table: Table, seat: Seat, fields: Mapping[str, Any]) -> Order:
    envelope = read(Envelope, fields)
    if not seat.plays and _is_new(table, envelope):
        raise NotYourRole("Spectators only watch. The GM can make you a player.")
    action_class, game = _look_up(table, envelope.action)
    if action_class.gm_only and not seat.is_gm and _is_new(table, envelope):
        raise NotYourRole("Only the GM can do that.")
    own_fields = {name: value for name, value in fields.items() if name not in Envelope.model_fields}
    order = Order(envelope, read(action_class, own_fields), game)
    # A character can still be taken out, to play elsewhere.
    if table.campaign.archived and action_class is not SeatCharacter and _is_new(table, envelope):
        raise Archived
    if table.campaign.paused and _is_new(table, envelope) and _waits_out_a_pause(table, seat, order):
        raise Refusal(
            "The table is paused by the X-card. You can talk, and play goes on when the GM resumes."
        )
    return order


def _is_new(table: Table, envelope: Envelope) -> bool:
    """A command that has happened is owed its answer, whatever has become of the table or its sender since."""
    return not table.campaign.commands.filter(key=envelope.id).exists()


def _waits_out_a_pause(table: Table, seat: Seat, order: Order) -> bool:
    """A game's actions and all dice do. Talk doesn't, nor what a GM needs to rewind or change the scene."""
    if isinstance(order.action, Say):
        return bool(order.action.preview(Turn(table, seat, RealDice([]), order.envelope.character)).rolls)
    return order.game is not None or isinstance(order.action, Roll)


def _look_up(table: Table, name: str) -> tuple[type[BaseAction], AnyGame | None]:
    for game in (None, *table.games):
        for action in game.actions if game else TABLE_ACTIONS:
            if action.action == name:
                return action, game
    raise Refusal(f"This table has no action called {name!r}.", field="action")
