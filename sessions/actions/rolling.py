"""Free dice."""

from dataclasses import asdict

from pydantic import Field

from rules import Action, Refusal, dice
from rules.dice.proof import chain_name
from rules.dice.typed import visible
from rules.fields import Name
from sessions.actions.addressing import Address, Addressed, names_at
from sessions.proofs import SeatDice
from sessions.turn import Turn

MOST_SAVED_ROLLS = 24
MOST_CHAINS = 100
_ROOM_TO_REFUSE = 4000  # The parser states the real limit, and says it better.


def roll_for(turn: Turn, address: Address, expression: dice.Expression) -> int:
    """Rolls, logs the result, and returns its total."""
    if isinstance(turn.dice, SeatDice):
        turn.dice.chain = chain_name(address.audience, list(address.to))
        if turn.dice.chain not in turn.seat.dice_secrets and len(turn.seat.dice_secrets) >= MOST_CHAINS:
            raise Refusal("You have rolled to too many different circles of people. Roll to the GM instead.")
    roll = expression.roll(turn.dice)
    address.tell(
        turn,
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


def roll_separately(turn: Turn, address: Address, expressions: list[dice.Expression]) -> None:
    """Each has a secret of its own, so that revealing one gives away no other."""
    for place, expression in enumerate(expressions):
        if place:
            turn.use_next_secret()
        roll_for(turn, address, expression)


class Roll(Addressed):
    """Roll any dice, such as `2d20kh + 5 spot the door`, `6x 4d6k3` or `/gr 3d6>=11`. Each roll is an entry."""

    action = "roll"

    expression: str = Field(max_length=_ROOM_TO_REFUSE)

    def apply(self, turn: Turn) -> None:
        line = dice.read_roll(self.expression, *names_at(turn))
        address = self.address(turn, line)
        roll_separately(turn, address, line.rolls)
        address.give_receipt(turn, "Rolled")


class SaveRoll(Action):
    """Keep an `expression` as a button of your own, with any `/gr` before it. With none, remove the button of that `name`."""

    action = "roll.save"

    name: Name
    expression: str | None = Field(default=None, max_length=_ROOM_TO_REFUSE)

    def apply(self, turn: Turn) -> None:
        saved = {roll["name"]: roll["expression"] for roll in turn.seat.saved_rolls}
        if self.expression is None:
            saved.pop(self.name, None)
        else:
            dice.read_roll(self.expression, *names_at(turn))
            saved[self.name] = visible(self.expression).strip()
        if len(saved) > MOST_SAVED_ROLLS:
            raise Refusal(f"You can keep {MOST_SAVED_ROLLS} rolls. Remove one first.")
        turn.seat.saved_rolls = [
            {"name": name, "expression": expression} for name, expression in saved.items()
        ]
        turn.seat.save(update_fields=["saved_rolls"])
