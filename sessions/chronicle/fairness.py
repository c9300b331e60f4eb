"""The faces that a campaign has rolled, beside what fair dice would give."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import sqrt

from rules.dice.proof import FUDGE
from sessions.journal import survey
from sessions.journal.audiences import Viewer

MOST_BARS = 20
MOST_DICE_SHOWN = 12
_ENOUGH_FOR_EACH = 5


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    share: float
    """Of the rolls, from fair dice."""
    rolls: int

    @property
    def expected(self) -> float:
        return self.rolls * self.share

    @property
    def usual(self) -> tuple[int, int]:
        """Two standard deviations either way: where a fair count falls about 19 times in 20."""
        spread = 2 * sqrt(self.expected * (1 - self.share))
        return max(0, round(self.expected - spread)), round(self.expected + spread)


@dataclass(frozen=True)
class Tally:
    sides: int | str
    rolls: int
    bars: list[Bar]

    @property
    def telling(self) -> bool:
        return all(bar.expected >= _ENOUGH_FOR_EACH for bar in self.bars)

    @property
    def tallest(self) -> int:
        return max(max(bar.count, bar.usual[1]) for bar in self.bars)


def tallies(viewer: Viewer) -> list[Tally]:
    """Of the rolls that the viewer may see, most used die first."""
    counts: defaultdict[int | str, Counter[int]] = defaultdict(Counter)
    for all_sides, faces in survey.server_rolls(viewer):
        for sides, face in zip(all_sides, faces, strict=True):
            counts[sides][face] += 1
    most_used = sorted(counts, key=lambda sides: -counts[sides].total())[:MOST_DICE_SHOWN]
    return [_tally(sides, counts[sides]) for sides in most_used]


def _tally(sides: int | str, counts: Counter[int]) -> Tally:
    faces = range(-1, 2) if sides == FUDGE else range(1, int(sides) + 1)
    width, rolls = -(-len(faces) // MOST_BARS), counts.total()
    runs = [faces[start : start + width] for start in range(0, len(faces), width)]
    return Tally(
        sides,
        rolls,
        [
            Bar(
                str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}",
                sum(counts[face] for face in run),
                len(run) / len(faces),
                rolls,
            )
            for run in runs
        ],
    )
