"""What the two totals of a Conflict come to."""

from dataclasses import dataclass
from fractions import Fraction

from rules.fields import Word
from rules.sufficiently_advanced.approach import Approach
from rules.sufficiently_advanced.scene import Conflict, Party, Side
from rules.sufficiently_advanced.words import Corner, Level


class Result(Word):
    STALEMATE = "stalemate"
    NARROW = "narrow"
    DECISIVE = "decisive"
    CRUSHING = "crushing"
    NO_CONTEST = "no_contest"


@dataclass(frozen=True)
class Band:
    under: Fraction | None
    result: Result
    winner_takes: Level | None
    loser_takes: Level


BANDS = (
    Band(Fraction(11, 10), Result.STALEMATE, Level.MINOR, Level.MINOR),
    Band(Fraction(3, 2), Result.NARROW, Level.MINOR, Level.MODERATE),
    Band(Fraction(2), Result.DECISIVE, Level.MINOR, Level.MAJOR),
    Band(Fraction(3), Result.CRUSHING, Level.TRIVIAL, Level.CRITICAL),
    Band(None, Result.NO_CONTEST, None, Level.CRITICAL),
)


@dataclass(frozen=True)
class Total:
    value: int
    working: str


@dataclass(frozen=True)
class Outcome:
    result: Result
    winner: Corner | None
    takes: dict[Corner, Level | None]


def band_for(higher: int, lower: int) -> Band:
    if higher == 0:
        return BANDS[0]
    return next(band for band in BANDS if band.under is None or higher < band.under * lower)


def total_of(party: Party, side: Side) -> Total | None:
    stand = side.stand
    if stand is None:
        return None
    if isinstance(stand, Approach):
        stand = stand.rated_by(party.character(side.character or "").sheet.traits)
    value, profession, capability = stand.core_value, stand.profession, stand.capability
    shift = max(side.shift, -profession.rating)
    extras = ((shift, "from the GM"), (int(side.advantage), "advantage"), (side.teamwork, "teamwork"))
    added = "".join(f" {'+' if by > 0 else '−'} {abs(by)} {reason}" for by, reason in extras if by)
    return Total(
        (value.rating + profession.rating + sum(by for by, _ in extras)) * capability.rating,
        f"({value.name} {value.rating} + {profession.name} {profession.rating}{added})"
        f" × {capability.name} {capability.rating}",
    )


def outcome_of(party: Party, conflict: Conflict) -> Outcome | None:
    """None until both sides have taken a stand."""
    totals = {corner: total.value for corner in Corner if (total := total_of(party, conflict.sides[corner]))}
    if len(totals) < 2:
        return None
    lower, higher = sorted(totals, key=totals.__getitem__)
    band = band_for(totals[higher], totals[lower])
    winner = None if band.result is Result.STALEMATE else higher
    return Outcome(band.result, winner, {higher: band.winner_takes, lower: band.loser_takes})
