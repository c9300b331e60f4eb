"""Where faces come from. Rules are handed their dice, and never make their own."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from rules.dice.typed import folded
from rules.refusals import Refusal
from rules.wording import counted

_FUDGE_SIGNS = "-0+"


class Dice(ABC):
    def __init__(self) -> None:
        self.rolled: list[tuple[int, int]] = []
        """Every die so far, as (sides, face)."""

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self.draw(count, sides)
        self.rolled += [(sides, face) for face in faces]
        return faces

    @abstractmethod
    def draw(self, count: int, sides: int) -> list[int]: ...


class RandomDice(Dice):
    """Dice from a source such as `secrets.randbelow`."""

    def __init__(self, below: Callable[[int], int]) -> None:
        super().__init__()
        self._below = below

    def draw(self, count: int, sides: int) -> list[int]:
        return [self._below(sides) + 1 for _ in range(count)]


class RealDice(Dice):
    """Faces that someone rolled on a real table, in the order written."""

    _fudge_hint = "A Fudge die counts as one: type 1 for minus, 2 for blank and 3 for plus."

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._faces = list(faces)

    def draw(self, count: int, sides: int) -> list[int]:
        needed = len(self.rolled) + count
        faces = self._faces[len(self.rolled) : needed]
        for face in faces:
            if not 1 <= face <= sides:
                hint = (
                    self._fudge_hint if sides == 3 else "Type one number for each die, with spaces between."
                )
                raise Refusal(f"A d{sides} has no face {face}. {hint}", field="faces")
        if len(faces) < count:
            raise self._miscount(needed)
        return faces

    def check_all_used(self) -> None:
        if len(self.rolled) != len(self._faces):
            raise self._miscount(len(self.rolled))

    def _miscount(self, needed: int) -> Refusal:
        takes = counted(needed, "die", "dice") if needed else "no dice"
        return Refusal(f"This takes {takes}, and you entered {len(self._faces)}.", field="faces")


class TypedDice(RealDice):
    """Real dice as a person types them: `6 2 4`, `6+2`, or `- 0 + +` for Fudge dice."""

    _fudge_hint = "For Fudge dice, type -, 0 or + for each."

    def __init__(self, text: str) -> None:
        super().__init__([])
        self._unread = folded(text)

    def draw(self, count: int, sides: int) -> list[int]:
        # Only the die that is asked for tells a plus from a separator, and a blank from a ten.
        if sides == 3 and (signs := re.match(rf"(?:[\s,;]*[-0+]){{{count}}}(?![1-9])", self._unread)):
            self._faces += [_FUDGE_SIGNS.index(sign) + 1 for sign in signs[0] if sign in _FUDGE_SIGNS]
            self._unread = self._unread[signs.end() :]
        else:
            self._read_numbers(count, self._fudge_hint if sides == 3 else "")
        return super().draw(count, sides)

    def check_all_used(self) -> None:
        if self.rolled and self.rolled[-1][0] == 3 and "+" in self._unread:
            raise Refusal("You entered more faces than this takes.", field="faces")
        self._read_numbers(len(self._unread))
        super().check_all_used()

    def _read_numbers(self, most: int, hint: str = "") -> None:
        while most and (word := re.match(r"[\s,;+]*([^\s,;+]+)", self._unread)):
            if not re.fullmatch(r"-?[0-9]{1,9}", word[1]):
                raise Refusal(f"Each face must be a whole number. {hint}".strip(), field="faces")
            self._faces.append(int(word[1]))
            self._unread, most = self._unread[word.end() :], most - 1
