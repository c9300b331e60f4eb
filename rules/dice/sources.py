"""Where faces come from. Rules are handed their dice, and never make their own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from rules.refusals import Refusal
from rules.wording import counted

_FUDGE_HINT = "A Fudge die counts as one: type 1 for minus, 2 for blank and 3 for plus."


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

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._faces = list(faces)

    def draw(self, count: int, sides: int) -> list[int]:
        needed = len(self.rolled) + count
        faces = self._faces[len(self.rolled) : needed]
        for face in faces:
            if not 1 <= face <= sides:
                hint = _FUDGE_HINT if sides == 3 else "Type one number for each die, with spaces between."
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
