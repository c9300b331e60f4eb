"""Free dice."""

from dataclasses import asdict

from pydantic import Field

from rules import Refusal, dice
from rules.dice.figures import Figures
from rules.dice.proof import chain_name
from rules.dice.typed import visible
from rules.fields import Name
from sessions.actions.addressing import Address, Addressed, names_at
from sessions.commands.context import CommandContext, TableAction
from sessions.commands.proofs import SeatDice

MOST_SAVED_ROLLS = 24
MOST_CHAINS = 100
_ROOM_TO_REFUSE = 4000  # The parser states the real limit, and says it better.


def figures_for(context: CommandContext, typed: str) -> Figures:
    """What `@nerve` stands for, in a game that has such names."""
    if "@" not in typed:
        return None
    table, game = context.table, context.table.game
    return game.dice_figures(table.situation(game), table.character_at(context.acting_seat(), game))


def choose_chain(context: CommandContext, address: Address) -> None:
    if isinstance(context.dice, SeatDice):
        context.dice.chain = chain_name(address.audience, list(address.to))
        if (
            context.dice.chain not in context.seat.dice_secrets
            and len(context.seat.dice_secrets) >= MOST_CHAINS
        ):
            raise Refusal("You have rolled to too many different circles of people. Roll to the GM instead.")


def roll_for(context: CommandContext, address: Address, expression: dice.Expression) -> int:
    """Rolls, logs the result, and returns its total."""
    choose_chain(context, address)
    roll = expression.roll(context.dice)
    address.tell(
        context,
        Roll.action,
        f"{expression.label}: {roll.working}" if expression.label else roll.working,
        expression=expression.text,
        label=expression.label,
        working=roll.working,
        total=roll.total,
        faces=roll.faces,
        sides=[die.sides for die in roll.dice],
        dice=[asdict(die) for die in roll.dice],
        **({} if roll.success is None else {"success": roll.success}),
    )
    return roll.total


def roll_separately(context: CommandContext, address: Address, expressions: list[dice.Expression]) -> None:
    """Each has a secret of its own, so that revealing one gives away no other."""
    for place, expression in enumerate(expressions):
        if place:
            context.use_next_secret()
        roll_for(context, address, expression)


class Roll(Addressed):
    """Roll any dice, such as `2d20kh + 5 spot the door`, `6x 4d6k3` or `/gr 3d6>=11`. Each roll is an entry."""

    action = "roll"

    expression: str = Field(max_length=_ROOM_TO_REFUSE)

    def rolls_dice(self, context: CommandContext) -> bool:
        return True

    def apply(self, context: CommandContext) -> None:
        line = dice.read_roll(self.expression, *names_at(context), figures_for(context, self.expression))
        address = self.address(context, line)
        roll_separately(context, address, line.rolls)
        address.call_on_its_readers(context)
        address.give_receipt(context, "Rolled")


class SaveRoll(TableAction):
    """Keep an `expression` as a button of your own, with any `/gr` before it. With none, remove the button of that `name`."""

    action = "roll.save"

    name: Name
    expression: str | None = Field(default=None, max_length=_ROOM_TO_REFUSE)

    def apply(self, context: CommandContext) -> None:
        saved = {roll["name"]: roll["expression"] for roll in context.seat.saved_rolls}
        if self.expression is None:
            saved.pop(self.name, None)
        else:
            dice.read_roll(self.expression, *names_at(context), figures_for(context, self.expression))
            saved[self.name] = visible(self.expression).strip()
        if len(saved) > MOST_SAVED_ROLLS:
            raise Refusal(f"You can keep {MOST_SAVED_ROLLS} rolls. Remove one first.")
        context.seat.saved_rolls = [
            {"name": name, "expression": expression} for name, expression in saved.items()
        ]
        context.seat.save(update_fields=["saved_rolls"])
