"""An expression that has been understood, and what comes of rolling it."""

from dataclasses import dataclass, field, replace

from rules.dice.limits import MOST_CHARACTERS, MOST_DICE
from rules.dice.pools import Die, Pool, SpareDice, Target
from rules.dice.sources import Dice
from rules.dice.terms import (
    OPERATIONS,
    Bracketed,
    Group,
    Negated,
    Operation,
    RolledCount,
    Tagged,
    Term,
    explained,
    parts_of,
    spelled,
)


@dataclass(frozen=True)
class Roll:
    total: int
    dice: list[Die]
    """Every die, in the order drawn."""
    working: str
    """`2d20kh1 [17, 4 dropped] + 5 = 22`."""
    success: bool | None = None
    """None unless the total had a target."""

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


@dataclass(frozen=True)
class Expression:
    """Made by `parse`, which has refused whatever could not be rolled."""

    text: str = field(init=False)
    """The one spelling of this roll, without its label. It parses to itself."""
    label: str | None
    term: Term = field(compare=False, repr=False)
    target: Target | None = None
    """The totals that succeed."""

    def __post_init__(self) -> None:
        against = f" {self.target.comparison} {self.target.face}" if self.target else ""
        spaced = spelled(self.term) + against
        text = spaced if len(spaced) <= MOST_CHARACTERS else spelled(self.term, gap="") + against
        object.__setattr__(self, "text", text)

    @property
    def dice_count(self) -> int:
        """The most that it takes before any reroll or explosion."""
        return sum(part.count for part in parts_of(self.term) if isinstance(part, Pool))

    @property
    def explanation(self) -> str:
        words = explained(self.term) + ("" if self.dice_count else ", with no dice")
        return f"{words}, for a total of {self.target.in_words}" if self.target else words

    def roll(self, dice: Dice) -> Roll:
        spare = SpareDice(MOST_DICE - self.dice_count)
        roll = _rolled(self.term, dice, spare)
        working, success = f"{roll.working} = {roll.total}", None
        if self.target:
            success = roll.total in self.target
            working += f", needing {self.target.in_words}: {'success' if success else 'failure'}"
        if spare.ran_out:
            working += f" (stopped at {MOST_DICE} dice)"
        return replace(roll, working=working, success=success)


def _rolled(term: Term, dice: Dice, spare: SpareDice) -> Roll:
    """Dice are drawn in the order written."""
    match term:
        case int():
            return Roll(term, [], str(term))
        case Pool():
            thrown = term.roll(dice, spare)
            return Roll(term.total(thrown), thrown, f"{term} [{', '.join(map(str, thrown))}]")
        case Operation(left, sign, right):
            one, other = _rolled(left, dice, spare), _rolled(right, dice, spare)
            total = OPERATIONS[sign](one.total, other.total)
            return Roll(total, one.dice + other.dice, f"{one.working} {sign} {other.working}")
        case Negated(inner):
            roll = _rolled(inner, dice, spare)
            return Roll(-roll.total, roll.dice, f"-{roll.working}")
        case Bracketed(inner):
            roll = _rolled(inner, dice, spare)
            return replace(roll, working=f"({roll.working})")
        case Tagged(inner, tag):
            roll = _rolled(inner, dice, spare)
            return replace(roll, working=f"{roll.working} [{tag}]")
        case Group(members, selection):
            rolls = [_rolled(member, dice, spare) for member in members]
            for place in selection.dropped({place: roll.total for place, roll in enumerate(rolls)}):
                rolls[place] = _dropped(rolls[place])
            working = f"{{{', '.join(roll.working for roll in rolls)}}}{selection}"
            return Roll(
                sum(roll.total for roll in rolls), [die for roll in rolls for die in roll.dice], working
            )
        case RolledCount(count):
            first = _rolled(count, dice, spare)
            spare.left += term.largest_pool.count - first.total
            roll = _rolled(term.pool_of(first.total), dice, spare)
            working = first.working + roll.working.removeprefix(str(first.total))
            return Roll(roll.total, first.dice + roll.dice, working)


def _dropped(roll: Roll) -> Roll:
    dice = [replace(die, dropped=True) if die.stands else die for die in roll.dice]
    return Roll(0, dice, f"{roll.working} dropped")
