"""Dice of one kind, thrown together: `4d6ro1kh3`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rules.dice.limits import MOST_DICE
from rules.dice.sources import Dice
from rules.wording import counted

Sides = int | Literal["F"]

_MARKS = ("rerolled", "exploded", "dropped", "counted", "subtracted")
_SIDES_IN_WORDS = {
    2: "two",
    3: "three",
    4: "four",
    6: "six",
    8: "eight",
    10: "ten",
    12: "twelve",
    20: "twenty",
}


@dataclass(frozen=True)
class Die:
    sides: Sides
    face: int
    dropped: bool = False
    """Left out by a keep or a drop."""
    rerolled: bool = False
    """Left out because a later die replaced it."""
    exploded: bool = False
    """Earned another die."""
    counted: bool = False
    """A success in a roll such as `5d10>=8`. Dice that are added up are never marked so."""
    subtracted: bool = False
    """A failure in a roll such as `5d10>=8f1`, which costs a success."""
    raised_to: int | None = None
    """What it is worth in a roll such as `8d6min2`, if its face is less."""

    @property
    def worth(self) -> int:
        return self.face if self.raised_to is None else self.raised_to

    @property
    def stands(self) -> bool:
        return not (self.dropped or self.rerolled)

    def __str__(self) -> str:
        marks = [] if self.raised_to is None else [f"raised to {self.raised_to}"]
        marks += [mark for mark in _MARKS if getattr(self, mark)]
        return f"{self.face} {' and '.join(marks)}".strip()


@dataclass(frozen=True)
class Target:
    """The faces that a reroll, an explosion or a count looks for, or the totals that succeed."""

    comparison: str
    face: int

    def __contains__(self, face: int) -> bool:
        return {"=": face == self.face, ">=": face >= self.face, "<=": face <= self.face}[self.comparison]

    def __str__(self) -> str:
        return f"{self.comparison}{self.face}"

    @property
    def brief(self) -> str:
        # A negative face keeps its `=`, or it would read as a subtraction.
        return str(self) if self.face < 0 else str(self).removeprefix("=")

    @property
    def in_words(self) -> str:
        return f"{self.face}" + {"=": "", ">=": " or more", "<=": " or less"}[self.comparison]


@dataclass(frozen=True)
class Reroll:
    target: Target
    repeats: bool

    def __str__(self) -> str:
        return f"{'rr' if self.repeats else 'ro'}{self.target.brief}"

    @property
    def in_words(self) -> str:
        return f"reroll {self.target.in_words} {'every time' if self.repeats else 'once'}"


@dataclass(frozen=True)
class Selection:
    """A keep or a drop."""

    keeps: bool
    highest: bool
    count: int

    def __str__(self) -> str:
        return f"{'k' if self.keeps else 'd'}{'h' if self.highest else 'l'}{self.count}"

    @property
    def in_words(self) -> str:
        words = f"{'keep' if self.keeps else 'drop'} the {'highest' if self.highest else 'lowest'}"
        return words if self.count == 1 else f"{words} {self.count}"

    def dropped(self, worths: Mapping[int, int]) -> set[int]:
        """The places of those left out. Of two that are equal, the later is."""
        best_first = sorted(worths, key=worths.__getitem__, reverse=self.keeps == self.highest)
        return set(best_first[self.count if self.keeps else -self.count :])


@dataclass
class SpareDice:
    """What one roll has left for its rerolls and explosions."""

    left: int
    ran_out: bool = False

    def take(self) -> bool:
        if self.left:
            self.left -= 1
        else:
            self.ran_out = True
        return not self.ran_out


@dataclass(frozen=True, eq=False)  # The two pools of `1d6 + 1d6` are not one pool.
class Pool:
    count: int
    sides: Sides
    reroll: Reroll | None = None
    explosion: Target | None = None
    selection: Selection | None = None
    success: Target | None = None
    failure: Target | None = None
    least: int | None = None
    says_cs: bool = False
    """Without `cs`, its count could be read as a target for the total."""

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.sides == "F" else range(1, self.sides + 1)

    @property
    def bounds(self) -> tuple[int, int]:
        """No total falls outside these."""
        most = MOST_DICE if self.explosion else self.count
        if self.success:
            return -most if self.failure else 0, most
        return -most if self.sides == "F" else 1, most * self.faces[-1]

    def __str__(self) -> str:
        modifiers = str(self.reroll or "")
        if self.explosion:
            modifiers += "!" if self.explosion == Target("=", self.faces[-1]) else f"!{self.explosion.brief}"
        if self.least is not None:
            modifiers += f"min{self.least}"
        modifiers += str(self.selection or "")
        if self.success:
            modifiers += f"{'cs' if modifiers or self.says_cs else ''}{self.success}"
        if self.failure:
            modifiers += "f1" if self.failure == Target("<=", 1) else f"f{self.failure}"
        return f"{self.count}d{self.sides}{modifiers}"

    @property
    def in_words(self) -> str:
        kind = "Fudge" if self.sides == "F" else f"{_SIDES_IN_WORDS.get(self.sides, self.sides)}-sided"
        steps = [
            counted(self.count, f"{kind} die", f"{kind} dice"),
            self.reroll and self.reroll.in_words,
            self.explosion and f"roll another for each {self.explosion.in_words}",
            self.least is not None and f"raise any below {self.least} to {self.least}",
            self.selection and self.selection.in_words,
            self.success and f"count those that show {self.success.in_words}",
            self.failure and f"less those that show {self.failure.in_words}",
        ]
        return ", ".join(step for step in steps if step)

    def roll(self, dice: Dice, spare: SpareDice) -> list[Die]:
        thrown = list(self._throw(dice, spare))
        if (least := self.least) is not None:
            thrown = [
                replace(die, raised_to=least) if die.stands and die.face < least else die for die in thrown
            ]
        if self.selection:
            dropped = self.selection.dropped(
                {place: die.worth for place, die in enumerate(thrown) if die.stands}
            )
            thrown = [replace(die, dropped=place in dropped) for place, die in enumerate(thrown)]
        if self.success:
            thrown = [replace(die, counted=die.stands and die.worth in self.success) for die in thrown]
        if self.failure:
            thrown = [replace(die, subtracted=die.stands and die.worth in self.failure) for die in thrown]
        return thrown

    def total(self, thrown: list[Die]) -> int:
        return sum(
            die.counted - die.subtracted if self.success else die.worth for die in thrown if die.stands
        )

    def _throw(self, dice: Dice, spare: SpareDice) -> Iterator[Die]:
        """A handful at a time, as at a real table: the pool, then the dice that it earned, and so on."""
        handful = [self.reroll] * self.count  # For each die, the reroll that it may still have.
        while handful:
            drawn = dice.roll(len(handful), len(self.faces))
            earned: list[Reroll | None] = []
            for reroll, number in zip(handful, drawn, strict=True):
                die = Die(self.sides, self.faces[number - 1])
                if reroll and die.face in reroll.target and spare.take():
                    earned.append(reroll if reroll.repeats else None)
                    die = replace(die, rerolled=True)
                elif self.explosion and die.face in self.explosion and spare.take():
                    earned.append(self.reroll)
                    die = replace(die, exploded=True)
                yield die
            handful = earned


class Digits(Pool):
    """`d66`: each die is one digit of the total."""

    @property
    def bounds(self) -> tuple[int, int]:
        return int("1" * self.count), int("6" * self.count)

    def __str__(self) -> str:
        return "d" + "6" * self.count

    @property
    def in_words(self) -> str:
        return f"{super().in_words}, read as digits"

    def total(self, thrown: list[Die]) -> int:
        return int("".join(str(die.face) for die in thrown))
