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
from sessions.commands.context import CommandContext, TableAction
from sessions.commands.table import Archived, Table
from sessions.models import Seat

TABLE_ACTIONS: list[type[TableAction]] = []
"""Those that a seat may send. The packages above this one add theirs when the app is ready."""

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
class ParsedCommand:
    envelope: Envelope
    action: BaseAction
    game: AnyGame | None = None
    """None for an action of the table itself."""

    def apply(self, context: CommandContext) -> None:
        if self.game:
            context.play(self.game, cast(Action, self.action).apply)
        else:
            cast(TableAction, self.action).apply(context)

    def preview(self, context: CommandContext) -> object:
        if self.game:
            return cast(Action, self.action).preview(context.begin(self.game))
        return cast(TableAction, self.action).preview(context)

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


def parse_command(table: Table, seat: Seat, fields: Mapping[str, Any]) -> ParsedCommand:
    envelope = read(Envelope, fields)
    if not seat.plays and _is_new(table, envelope):
        raise NotYourRole("Spectators only watch. The GM can make you a player.")
    action_class, game = _look_up(table, envelope.action)
    if action_class.gm_only and not seat.is_gm and _is_new(table, envelope):
        raise NotYourRole("Only the GM can do that.")
    own_fields = {name: value for name, value in fields.items() if name not in Envelope.model_fields}
    parsed = ParsedCommand(envelope, read(action_class, own_fields), game)
    in_an_archive = issubclass(action_class, TableAction) and action_class.works_in_an_archive
    if table.campaign.archived and not in_an_archive and _is_new(table, envelope):
        raise Archived
    if table.campaign.paused and _is_new(table, envelope) and _waits_out_a_pause(table, seat, parsed):
        raise Refusal(
            "The table is paused by the X-card. You can talk, and play goes on when the GM resumes."
        )
    return parsed


def _is_new(table: Table, envelope: Envelope) -> bool:
    """A command that has happened is owed its answer, whatever has become of the table or its sender since."""
    return not table.campaign.commands.filter(key=envelope.id).exists()


def _waits_out_a_pause(table: Table, seat: Seat, parsed: ParsedCommand) -> bool:
    """A game's actions and all dice do. Talk doesn't, nor what a GM needs to rewind or change the scene."""
    context = CommandContext(table, seat, RealDice([]), parsed.envelope.character)
    return not isinstance(parsed.action, TableAction) or parsed.action.rolls_dice(context)


def _look_up(table: Table, name: str) -> tuple[type[BaseAction], AnyGame | None]:
    for game in (None, *table.games):
        for action in game.actions if game else TABLE_ACTIONS:
            if action.action == name:
                return action, game
    raise Refusal(f"This table has no action called {name!r}.", field="action")
