"""What one character can do now."""

from dataclasses import dataclass

from rules.sufficiently_advanced.effects import PLOT_IMMUNITY, price_of
from rules.sufficiently_advanced.import_and_tech import MOST_TWISTS
from rules.sufficiently_advanced.plots import why_not_give
from rules.sufficiently_advanced.projects import why_not_hasten
from rules.sufficiently_advanced.scene import Hero, Party, Plot, Side, in_order, side_of
from rules.sufficiently_advanced.views.cards import ConflictCard, conflict_card
from rules.sufficiently_advanced.views.stage import Portrait, portrait
from rules.sufficiently_advanced.words import MENUS, Level


@dataclass(frozen=True, slots=True)
class Price:
    level: Level
    costs: int
    affordable: bool


@dataclass(frozen=True, slots=True)
class PlotChoice:
    id: str
    plot: Plot
    most: int
    obstacle: str | None


@dataclass(frozen=True, slots=True)
class Actions:
    me: Portrait
    others: dict[str, str]
    prices: list[Price]
    affords_immunity: bool
    offer_overflows_by: int
    conflicts: list[tuple[ConflictCard, Side]]
    plots: list[PlotChoice]
    why_not_hasten: str | None
    words = MENUS


def actions(party: Party, character_id: str) -> Actions:
    hero = party.character(character_id)
    sheet = hero.sheet
    return Actions(
        me=portrait(hero, party.scene.time_ladder),
        others={other.id: other.name for other in party.characters.values() if other is not hero},
        prices=[Price(level, costs := price_of(level, sheet), costs <= sheet.twists) for level in Level],
        affords_immunity=sheet.twists >= PLOT_IMMUNITY,
        offer_overflows_by=max(0, sheet.twists + sheet.offer.pay.twists - MOST_TWISTS) if sheet.offer else 0,
        conflicts=[
            (conflict_card(party, key), side)
            for key, conflict in in_order(party.scene.conflicts)
            if (side := side_of(conflict, hero))
        ],
        plots=[_plot_choice(hero, key, plot) for key, plot in in_order(party.scene.plots)],
        why_not_hasten=why_not_hasten(hero, sheet.project) if sheet.project else None,
    )


def _plot_choice(hero: Hero, key: str, plot: Plot) -> PlotChoice:
    most = sum(not why_not_give(plot, hero, twists) for twists in range(1, hero.sheet.twists + 1))
    obstacle = why_not_give(plot, hero, 1) or (None if most else "You have no Twists to give.")
    return PlotChoice(key, plot, most, obstacle)
