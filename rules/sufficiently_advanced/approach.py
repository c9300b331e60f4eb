"""What a character brings to a Project or a Conflict. It names their traits, and the sheet alone rates them."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from rules.play import State
from rules.sufficiently_advanced.traits import CoreValue, Rated, Traits
from rules.sufficiently_advanced.words import Capability

NO_CORE_VALUE, UNTRAINED, OMNICOMPETENT = "No Core Value", "Untrained", "Omnicompetent"


class Ratings(State):
    core_value: Rated
    profession: Rated
    capability: Rated


class Approach(State):
    core_value: str | None
    profession: str | None
    capability: Capability

    def rated_by(self, traits: Traits) -> Ratings:
        value = traits.core_value(self.core_value)
        any_other = self.profession or (OMNICOMPETENT if traits.untrained else UNTRAINED)
        return Ratings(
            core_value=Rated(name=self.core_value or NO_CORE_VALUE, rating=value.rating if value else 0),
            profession=traits.profession(self.profession) or Rated(name=any_other, rating=traits.untrained),
            capability=Rated(name=self.capability.label, rating=traits.ratings.get(self.capability, 0)),
        )

    def follow_renames(self, before: Traits, after: Traits) -> None:
        self.core_value = _now_called(self.core_value, before.core_values, after.core_values)
        self.profession = _now_called(self.profession, before.rated_professions, after.rated_professions)


def _now_called(
    name: str | None, before: Sequence[CoreValue | Rated], after: Sequence[CoreValue | Rated]
) -> str | None:
    """An edit sends whole lists, so a name that went is paired with the likest that came: by rating, then place."""
    gone, come = (
        {place: each for place, each in enumerate(these) if all(each.name != other.name for other in those)}
        for these, those in ((before, after), (after, before))
    )
    pairs = sorted(
        product(gone, come), key=lambda at: (gone[at[0]].rating != come[at[1]].rating, abs(at[0] - at[1]))
    )
    for old, new in pairs:
        if old in gone and new in come:
            was, now = gone.pop(old), come.pop(new)
            if was.name == name:
                return now.name
    return name


def without_ratings(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 of a Project or a stand held a copy of each rating beside its name."""
    names = {key: held["name"] for key in Approach.model_fields if isinstance(held := stored[key], dict)}
    unnamed = (NO_CORE_VALUE, UNTRAINED, OMNICOMPETENT)
    return stored | {key: None if name in unnamed else name for key, name in names.items()}
