"""What the nine steps settle about a character."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.contract import Input
from rules.fields import Line, Name, Whole
from rules.sufficiently_advanced.words import Baseline, Capability, Neuroform, Theme, spelling

SELF_PRESERVATION = "Self-Preservation"
FIRST_SELF_PRESERVATION = 4
ADEPT, OMNICOMPETENT = "adept", "omnicompetent"
HIGHEST_RATING = 5
HIGHEST_TECH_COST = 5
MOST_CORE_VALUES = 5
MOST_THEMES = 3
MOST_TYPED_OPTIONS = 3
STRONG_CORE_VALUE = 3
_ORDINALS = ("First", "Second", "Third", "Fourth")

Rating = Annotated[Whole, Field(ge=1, le=HIGHEST_RATING)]
RatingOrZero = Annotated[Whole, Field(ge=0, le=HIGHEST_RATING)]


def _without_unrated(ratings: Any) -> Any:
    if isinstance(ratings, dict):
        return {name: rating for name, rating in ratings.items() if rating is not None}
    return ratings


def _named(option: Any) -> Any:
    return {"name": option} if isinstance(option, str) else option


Capabilities = Annotated[dict[Capability, Rating], BeforeValidator(_without_unrated)]


class Rated(Input):
    name: str
    rating: int


class Civilization(Input):
    name: Name | None = None
    core_values: list[Name] = Field(default=[], max_length=2)
    benefit: Line | None = None


class Society(Input):
    name: Name | None = None
    core_value: Name | None = None
    benefit: Line | None = None


class CoreValue(Input):
    name: Name
    rating: RatingOrZero
    self_preservation: bool = Field(default=False, description="Marks it, if it goes by another name.")

    @property
    def earns_twists(self) -> bool:
        return self.rating >= STRONG_CORE_VALUE and not self.self_preservation


class ChosenTheme(Input):
    name: Theme
    descriptor: Name | None = None


class Profession(Input):
    name: Name
    rating: Rating = 3


class Enhancement(Input):
    """An enhanced Expertise option: `adept`, `omnicompetent`, or another with its Tech cost."""

    name: Name
    tech: Whole | None = Field(default=None, ge=0, le=HIGHEST_TECH_COST)
    technology: Capability | None = Field(default=None, description="An adept's field.")
    professions: list[Profession] = Field(default=[], max_length=10)

    @property
    def typed(self) -> bool:
        return spelling(self.name) not in (ADEPT, OMNICOMPETENT)

    @property
    def cost(self) -> int:
        return 1 if self.tech is None else self.tech


class Starship(Input):
    name: Name | None = None
    capabilities: Capabilities = {}


class Traits(Input):
    civilization: Civilization = Civilization()
    society: Society = Society()
    neuroform: list[Neuroform] = Field(
        default=[], max_length=10, description="The usual one of each pair may be left out."
    )
    core_values: list[CoreValue] = Field(default=[], max_length=MOST_CORE_VALUES)
    themes: list[Annotated[ChosenTheme, BeforeValidator(_named)]] = Field(default=[], max_length=MOST_THEMES)
    capabilities: Capabilities
    expertise: Baseline = Baseline.PROFESSIONAL
    locality: Name | None = None
    professions: list[Name | None] = Field(default=[], max_length=4, description="Names, best first.")
    enhanced: list[
        Annotated[Enhancement, BeforeValidator(_named, json_schema_input_type=Enhancement | str)]
    ] = Field(default=[], max_length=2 + MOST_TYPED_OPTIONS)
    age: Whole | None = Field(default=None, ge=0)
    enhanced_biotech: bool = False
    bodiless: bool = False
    group_mind: bool = False
    starship: Starship = Starship()
    infrastructure: bool = False

    def option(self, name: str) -> Enhancement | None:
        return next((option for option in self.enhanced if spelling(option.name) == name), None)

    def core_value(self, name: str | None) -> CoreValue | None:
        return next((each for each in self.core_values if spelling(each.name) == spelling(name or "")), None)

    def profession(self, name: str | None) -> Rated | None:
        return next(
            (each for each in self.rated_professions if spelling(each.name) == spelling(name or "")), None
        )

    @property
    def ratings(self) -> dict[Capability, int]:
        """Each rated Capability: the starship's, where that is the higher."""
        own, ship = self.capabilities, self.starship.capabilities
        return {each: best for each in Capability if (best := max(own.get(each, 0), ship.get(each, 0)))}

    @property
    def strongest_first(self) -> list[Capability]:
        ratings = self.ratings
        return sorted(Capability, key=lambda each: -ratings.get(each, 0))

    @property
    def untrained(self) -> int:
        """The rating of a Profession that is not on the sheet."""
        return 2 if self.option(OMNICOMPETENT) else 0

    @property
    def rated_professions(self) -> list[Rated]:
        names = dict(enumerate(self.professions))
        held = [
            (names.get(place) or f"{_ORDINALS[place]} Profession", rating)
            for place, rating in enumerate(self.expertise.ratings)
        ]
        held.append((f"Locality ({self.locality})" if self.locality else "Locality", 2))
        if adept := self.option(ADEPT):
            field = adept.technology.label if adept.technology else "Adept"
            held += [(f"{field} Engineer", 3), (f"{field} Researcher", 3)]
        held += [(each.name, each.rating) for option in self.enhanced for each in option.professions]
        best: dict[str, Rated] = {}
        for name, rating in sorted(held, key=lambda pair: -pair[1]):
            best.setdefault(spelling(name), Rated(name=name, rating=max(rating, self.untrained)))
        return list(best.values())


class CharacterFields(Traits):
    """Only a name and two Capabilities are needed. The other steps can be filled in later."""

    name: Name
