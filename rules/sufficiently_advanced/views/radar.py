"""A character's Capabilities, as the geometry of a radar chart centred on 0, 0."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import cos, sin, tau

from rules.sufficiently_advanced.traits import HIGHEST_RATING, Traits
from rules.sufficiently_advanced.words import Capability

_UNITS_PER_POINT = 10
_Ratings = tuple[tuple[Capability, int], ...]


@dataclass(frozen=True, slots=True)
class Spoke:
    name: str
    rating: int
    end: str
    label_at: str

    @property
    def short_name(self) -> str:
        return self.name.removesuffix("tech")


@dataclass(frozen=True, slots=True)
class Radar:
    spokes: list[Spoke]
    rings: list[str]
    own: str
    with_starship: str | None

    @property
    def spoken(self) -> str:
        return ", ".join(f"{spoke.name} {spoke.rating or 'unrated'}" for spoke in self.spokes)


def radar(traits: Traits) -> Radar:
    return _radar(tuple(traits.capabilities.items()), tuple(traits.ratings.items()))


@lru_cache(1024)
def _radar(own_ratings: _Ratings, best_ratings: _Ratings) -> Radar:
    ratings = dict(best_ratings)
    fields = [each for each in Capability if each is not Capability.CHRONOTECH or each in ratings]

    def point(place: int, rating: float, stretch: float = 1) -> str:
        angle, reach = tau * place / len(fields), rating * _UNITS_PER_POINT
        return f"{reach * sin(angle) * stretch:.1f},{-reach * cos(angle):.1f}"

    def polygon(reaches: Iterable[int]) -> str:
        return " ".join(point(place, rating) for place, rating in enumerate(reaches))

    own, best = (polygon(rated.get(each, 0) for each in fields) for rated in (dict(own_ratings), ratings))
    return Radar(
        spokes=[
            Spoke(
                each.label,
                ratings.get(each, 0),
                point(place, HIGHEST_RATING),
                point(place, 6.1, stretch=1.32),
            )
            for place, each in enumerate(fields)
        ],
        rings=[polygon([ring] * len(fields)) for ring in range(1, HIGHEST_RATING + 1)],
        own=own,
        with_starship=best if best != own else None,
    )
