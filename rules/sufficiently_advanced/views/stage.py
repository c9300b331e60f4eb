"""The party, as the stage, the console and a sheet show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.sufficiently_advanced.import_and_tech import Figures
from rules.sufficiently_advanced.scene import Hero, Party, Plot, in_order
from rules.sufficiently_advanced.sheet import Sheet
from rules.sufficiently_advanced.twists import bad_luck_pay, willing_pay
from rules.sufficiently_advanced.views.cards import (
    AttemptCard,
    ConflictCard,
    ProjectCard,
    attempt_card,
    conflict_card,
    project_card,
)
from rules.sufficiently_advanced.views.radar import Radar, radar
from rules.sufficiently_advanced.words import MENUS, Level


@dataclass(frozen=True, slots=True)
class Portrait:
    id: str
    name: str
    sheet: Sheet
    figures: Figures
    radar: Radar
    attempt: AttemptCard | None
    project: ProjectCard | None

    @property
    def complications_pay(self) -> list[tuple[Level, int]]:
        return [(level, willing_pay(level, self.figures.tech.value).twists) for level in Level]

    @property
    def bad_luck_pays(self) -> list[tuple[Level, int]]:
        return [(level, bad_luck_pay(level, self.figures.tech.value).twists) for level in Level]


@dataclass(frozen=True, slots=True)
class Stage:
    title: str | None
    party: list[Portrait]
    conflicts: list[ConflictCard]
    plots: list[tuple[str, Plot]]
    time_ladder: list[str]
    words = MENUS

    @property
    def cast(self) -> list[tuple[str, str]]:
        return [(hero.id, hero.name) for hero in self.party]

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
        project=project_card(hero, sheet.project, ladder) if sheet.project else None,
    )


def stage(party: Party) -> Stage:
    scene = party.scene
    return Stage(
        title=None if scene.prop else scene.title,
        party=[portrait(hero, scene.time_ladder) for hero in party.characters.values()],
        conflicts=[conflict_card(party, key) for key, _ in in_order(scene.conflicts)],
        plots=in_order(scene.plots),
        time_ladder=scene.time_ladder,
    )
