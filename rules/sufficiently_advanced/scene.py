"""What the party shares, and the names that the rest of the package plays with."""

from collections.abc import Mapping
from typing import Any, TypeVar

from rules.contract import Action
from rules.play import Audience, Character, Document, Play, Situation, State
from rules.refusals import Refusal
from rules.sufficiently_advanced.approach import Approach, Ratings, without_ratings
from rules.sufficiently_advanced.sheet import Sheet
from rules.sufficiently_advanced.traits import CoreValue
from rules.sufficiently_advanced.words import Capability, Corner
from rules.wording import listed

MOST_CARDS = 12
"""Of Conflicts, and of Plots, open at once."""

CardT = TypeVar("CardT")


class Side(State):
    name: str
    character: str | None = None
    stand: Approach | Ratings | None = None
    """A character's refers to their sheet. An opponent has none, so the GM gives ratings."""
    shift: int = 0
    advantage: bool = False
    teamwork: int = 0


class Conflict(State):
    title: str
    sides: dict[Corner, Side]
    stakes: str | None = None
    escalations: list[str] = []
    """And de-escalations, each as it was told."""
    awaits_stakes: bool = False


class Plot(State):
    title: str
    lead: str
    lead_name: str
    price: int | None = None
    given: dict[str, int] = {}
    given_this_session: dict[str, int] = {}

    @property
    def pooled(self) -> int:
        return sum(self.given.values())

    @property
    def paid_for(self) -> bool:
        return self.price is not None and self.pooled >= self.price


class Scene(Document):
    version: int = 2
    number: int = 0
    title: str | None = None
    prop: str | None = None
    """The scene prop that it was begun with, which shows its title."""
    cards_dealt: int = 0
    conflicts: dict[str, Conflict] = {}
    plots: dict[str, Plot] = {}
    time_ladder: list[str] = []
    left_in_scene: dict[str, int] = {}
    """The scene in which each character left the table, if that was in this session."""

    @classmethod
    def upgrade(cls, stored: dict[str, Any], version: int) -> dict[str, Any]:
        for conflict in stored.get("conflicts", {}).values():
            for side in conflict["sides"].values():
                if side["character"] and side["stand"]:
                    side["stand"] = without_ratings(side["stand"])
        return stored


class HouseRules(Document):
    """There are none: what the rules leave open, the GM settles in play."""


Hero = Character[Sheet]
Party = Situation[Sheet, Scene, HouseRules]
PartyPlay = Play[Sheet, Scene, HouseRules]


def standing(hero: Hero) -> dict[str, Any]:
    sheet = hero.sheet
    return {
        "character": hero.id,
        "name": hero.name,
        "twists": sheet.twists,
        "reserve": sheet.reserve,
        "max_reserve": sheet.max_reserve,
    }


def tell(play: PartyPlay, deed: Action | str, text: str, hero: Hero | None = None, /, **facts: Any) -> None:
    """Nothing in this game is secret. An entry about a character says where they now stand, and who moved them."""
    kind = deed if isinstance(deed, str) else deed.action
    if play.by_gm and isinstance(deed, Action) and not deed.gm_only:
        text, facts["by_gm"] = f"{text} The GM did this for them.", True
    play.tell(Audience.TABLE, kind, text, hero, **(standing(hero) if hero else {}), **facts)


def deal(scene: Scene, cards: dict[str, CardT], card: CardT, plural: str) -> str:
    if len(cards) >= MOST_CARDS:
        raise Refusal(f"A table holds {MOST_CARDS} {plural} at once. Close one first.")
    scene.cards_dealt += 1
    cards[key := str(scene.cards_dealt)] = card
    return key


def card_of(cards: Mapping[str, CardT], key: str, field: str) -> CardT:
    if key not in cards:
        raise Refusal(f"That {field.title()} is no longer on the table.", field=field)
    return cards[key]


def in_order(cards: Mapping[str, CardT]) -> list[tuple[str, CardT]]:
    return sorted(cards.items(), key=lambda pair: int(pair[0]))


def side_of(conflict: Conflict, hero: Hero) -> Side | None:
    return next((side for side in conflict.sides.values() if side.character == hero.id), None)


def core_value_of(hero: Hero, name: str) -> CoreValue:
    traits = hero.sheet.traits
    if held := traits.core_value(name):
        return held
    choices = listed((each.name for each in traits.core_values), "or")
    raise Refusal(f"{hero.name} has no Core Value called {name}. Choose {choices}.", field="core_value")


def approach_of(
    hero: Hero, core_value: str | None, profession: str | None, capability: Capability
) -> Approach:
    """As the sheet spells it. Only the omnicompetent may name a Profession that is not there."""
    traits = hero.sheet.traits
    if held := traits.profession(profession):
        profession = held.name
    elif profession and not traits.untrained:
        choices = listed((each.name for each in traits.rated_professions), "or")
        raise Refusal(
            f"{hero.name} has no Profession called {profession}. Choose {choices}.", field="profession"
        )
    core_value = core_value and core_value_of(hero, core_value).name
    return Approach(core_value=core_value, profession=profession, capability=capability)
