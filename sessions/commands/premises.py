"""A command may say what it was meant for, and is refused if that has changed since its sender saw it."""

import hashlib
import json
from collections.abc import Mapping

from pydantic_core import to_jsonable_python

from rules import Premise, Refusal
from rules.contract import AnyGame, AnySituation
from sessions.commands.context import CommandContext
from sessions.commands.parsing import ParsedCommand
from sessions.commands.table import Table

_spelling = json.JSONEncoder(sort_keys=True).encode
_GONE = "What that was meant for is over, so nothing was done."


def of_the_table(table: Table) -> dict[str, Premise]:
    evening = (table.campaign.sessions_opened, table.campaign.open_session)
    return {
        "session": Premise(evening, "A session has begun or ended since you sent that, so nothing was done.")
    }


def meant_for(
    table: Table, game: AnyGame, situation: AnySituation, character_id: str | None
) -> dict[str, str]:
    """What to send with a command that is meant for things as they stand."""
    return digests({**of_the_table(table), **game.premises(situation, character_id)})


def digests(premises: Mapping[str, Premise]) -> dict[str, str]:
    return {name: _digest(premise) for name, premise in premises.items()}


def check(context: CommandContext, parsed: ParsedCommand) -> None:
    if not (parsed.action.rests_on and (sent := parsed.envelope.meant_for)):
        return
    table, standing, actor = context.table, of_the_table(context.table), None
    if game := parsed.game:
        situation, actor = table.situation(game), table.character_at(context.acting_seat(), game)
        if context.seat.is_gm and actor:  # It may have come from the console.
            standing |= game.premises(situation, None)
        standing |= game.premises(situation, actor)
    for pattern in parsed.action.rests_on:
        if (name := pattern.format(**vars(parsed.action), character=actor)) not in sent:
            continue
        if name not in standing:
            raise Refusal(_GONE)
        if sent[name] != _digest(standing[name]):
            raise Refusal(standing[name].if_changed)


def _digest(premise: Premise) -> str:
    return hashlib.sha256(_spelling(to_jsonable_python(premise.value)).encode()).hexdigest()[:12]
