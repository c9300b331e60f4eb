"""The party, as the stage, the console and a sheet show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.sufficiently_advanced.import_and_tech import Figures
from rules.sufficiently_advanced.projects import Schedule, schedule_of, shortfall
from rules.sufficiently_advanced.scene import Hero, Party, Plot, in_order
from rules.sufficiently_advanced.sheet import Sheet
from rules.sufficiently_advanced.twists import bad_luck_pay
from rules.sufficiently_advanced.views.cards import AttemptCard, ConflictCard, attempt_card, conflict_card
from rules.sufficiently_advanced.views.radar import Radar, radar
from rules.sufficiently_advanced.words import Level


@dataclass(frozen=True)
class Portrait:
    id: str
    name: str
    sheet: Sheet
    figures: Figures
    radar: Radar
    attempt: AttemptCard | None
    schedule: Schedule | None
    shortfall: str | None

    @property
    def bad_luck_pays(self) -> list[tuple[Level, int]]:
        return [(level, bad_luck_pay(level, self.sheet).twists) for level in Level]

    @property
    def trivial_effects(self) -> int:
        return sum(effect.level is Level.TRIVIAL for effect in self.sheet.effects.values())


@dataclass(frozen=True)
class Stage:
    title: str | None
    party: list[Portrait]
    conflicts: list[ConflictCard]
    plots: list[tuple[str, Plot]]
    time_ladder: list[str]

    @property
    def effects(self) -> int:
        return sum(len(hero.sheet.effects) for hero in self.party)


def portrait(hero: Hero, ladder: Sequence[str] = ()) -> Portrait:
    sheet = hero.sheet
    return Portrait(
        id=hero.id,
        name=hero.name,
        sheet=sheet,
        figures=sheet.figures,
        radar=radar(sheet.traits),
        attempt=attempt_card(sheet.basic_action) if sheet.basic_action else None,
        schedule=schedule_of(sheet.project, sheet.traits, ladder) if sheet.project else None,
        shortfall=shortfall(hero, sheet.project) if sheet.project else None,
    )


def stage(party: Party) -> Stage:
    scene = party.scene
    return Stage(
        title=scene.title,
        party=[portrait(hero, scene.time_ladder) for hero in party.characters.values()],
        conflicts=[conflict_card(party, key) for key, _ in in_order(scene.conflicts)],
        plots=in_order(scene.plots),
        time_ladder=scene.time_ladder,
    )
