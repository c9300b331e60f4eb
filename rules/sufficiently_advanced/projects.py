"""Projects, and the time ladder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.contract import Action
from rules.fields import Line, Name, Title, Whole
from rules.refusals import Refusal
from rules.sufficiently_advanced.scene import Hero, PartyPlay, approach_of, tell
from rules.sufficiently_advanced.sheet import Project, Sheet
from rules.sufficiently_advanced.tokens import spend_reserve
from rules.sufficiently_advanced.traits import Rating, Traits
from rules.sufficiently_advanced.words import Capability, Complexity, Scale
from rules.wording import counted, listed, signed

MOST_RUNGS = 60


@dataclass(frozen=True)
class Schedule:
    base_time: str
    steps: list[tuple[str, int]]
    """Each a reason, and how many steps faster it makes the work."""
    duration: str | None

    @property
    def net(self) -> int:
        return sum(by for _, by in self.steps)

    @property
    def pace(self) -> str:
        moved = f", {counted(abs(self.net), 'step')} {'faster' if self.net > 0 else 'slower'}"
        return f"Base time {self.base_time}{moved if self.net else ''}"

    @property
    def working(self) -> str:
        return ", ".join(f"{signed(by)} {reason}" for reason, by in self.steps)

    @property
    def sentence(self) -> str:
        working = f" ({self.working})" if self.steps else ""
        return f"{self.pace}{working}{f': {self.duration}' if self.duration else ''}."


def schedule_of(project: Project, traits: Traits, ladder: Sequence[str]) -> Schedule:
    ratings = project.rated_by(traits)
    steps = [
        (ratings.profession.name, max(0, ratings.profession.rating - 2)),
        (ratings.capability.name, max(0, ratings.capability.rating - project.minimum)),
        ("outside resources", int(project.outside_resources)),
        ("simple", int(project.complexity is Complexity.SIMPLE)),
        ("Reserve", project.steps_bought),
        ("complex", -int(project.complexity is Complexity.COMPLEX)),
        (f"Infrastructure {'I' * project.infrastructure}", -2 * project.infrastructure),
    ]
    duration = _climb(ladder, project.scale.base_time, sum(by for _, by in steps))
    return Schedule(project.scale.base_time, [step for step in steps if step[1]], duration)


def _rung_of(ladder: Sequence[str], time: str) -> int | None:
    squeezed = ["".join(each.casefold().split()) for each in (*ladder, time)]
    place = squeezed.index(squeezed[-1])
    return place if place < len(ladder) else None


def _climb(ladder: Sequence[str], base_time: str, faster: int) -> str | None:
    base = _rung_of(ladder, base_time)
    if base is None:
        return None
    if base - faster < 0:
        return f"less than {ladder[0]}"
    return ladder[base - faster] if base - faster < len(ladder) else f"more than {ladder[-1]}"


def devotion(sheet: Sheet) -> int:
    """The rating of the Core Value that matches the current Project."""
    held = sheet.traits.core_value(sheet.project.core_value) if sheet.project else None
    return held.rating if held else 0


def shortfall(hero: Hero, project: Project) -> str | None:
    capability = project.rated_by(hero.sheet.traits).capability
    if capability.rating < project.minimum:
        return (
            f"The Project takes {capability.name} {project.minimum}, and {hero.name} has {capability.rating}."
        )
    return None


def why_not_hasten(hero: Hero, project: Project) -> str | None:
    if not (rating := devotion(hero.sheet)):
        return "Buying steps takes a Core Value that matches the Project."
    if project.steps_bought >= rating:
        return f"{project.core_value} {rating} allows {counted(rating, 'step')}, and no more."
    return shortfall(hero, project)


def terms_of(project: Project, traits: Traits) -> dict[str, Any]:
    ratings = project.rated_by(traits).model_dump(include={"profession", "capability"})
    return project.model_dump(mode="json") | ratings | {"net_steps": schedule_of(project, traits, ()).net}


def _report(play: PartyPlay, deed: Action, project: Project, text: str, /, **facts: Any) -> None:
    schedule = _schedule(play, project)
    facts |= terms_of(project, play.actor.sheet.traits)
    tell(play, deed, text, play.actor, base_time=schedule.base_time, duration=schedule.duration, **facts)


def _schedule(play: PartyPlay, project: Project) -> Schedule:
    return schedule_of(project, play.actor.sheet.traits, play.scene.time_ladder)


def _current(hero: Hero) -> Project:
    if hero.sheet.project is None:
        raise Refusal(f"{hero.name} has no Project under way.")
    return hero.sheet.project


class PlanProject(Action):
    """Begin a Project, or restate the terms of the one under way. Steps already bought stay."""

    action = "sufficiently_advanced.plan_project"
    rests_on = ("project",)

    title: Title
    scale: Scale
    capability: Capability
    minimum: Rating = Field(default=1, description="The least Capability that could do it.")
    profession: Line | None = None
    core_value: Name | None = None
    outside_resources: bool = False
    complexity: Complexity = Complexity.ORDINARY
    infrastructure: Whole = Field(default=0, ge=0, le=3, description="The level that it affects.")

    def apply(self, play: PartyPlay) -> None:
        hero, earlier = play.actor, play.actor.sheet.project
        approach = approach_of(hero, self.core_value, self.profession, self.capability)
        bought = earlier.steps_bought if earlier else 0
        project = hero.sheet.project = Project(**dict(self) | dict(approach), steps_bought=bought)
        if obstacle := shortfall(hero, project):
            raise Refusal(obstacle, field="capability")
        if earlier and earlier.core_value != project.core_value and bought > devotion(hero.sheet):
            raise Refusal(f"The steps already bought need a Core Value of {bought}.", field="core_value")
        doing = "restates" if earlier else "begins"
        text = f"{hero.name} {doing} a Project: “{project.title}”. {_schedule(play, project).sentence}"
        _report(play, self, project, text)


class HastenProject(Action):
    """Spend 1 Reserve for a step on the time ladder, up to the matching Core Value's rating."""

    action = "sufficiently_advanced.hasten_project"
    rests_on = ("project",)

    def apply(self, play: PartyPlay) -> None:
        hero, project = play.actor, _current(play.actor)
        if obstacle := why_not_hasten(hero, project):
            raise Refusal(obstacle)
        cost = spend_reserve(hero)
        project.steps_bought += 1
        text = f"{hero.name} hastens “{project.title}”. {_schedule(play, project).sentence} {cost}"
        _report(play, self, project, text)


class EndProject(Action):
    """Finish the current Project, or abandon it."""

    action = "sufficiently_advanced.end_project"
    rests_on = ("project",)

    finished: bool = True

    def apply(self, play: PartyPlay) -> None:
        hero, project = play.actor, _current(play.actor)
        hero.sheet.project = None
        text = f"{hero.name} {'finishes' if self.finished else 'abandons'} “{project.title}”."
        _report(play, self, project, text, finished=self.finished)


def _as_typed(rungs: object) -> object:
    """The comma in `1,000 years` parts nothing."""
    if not isinstance(rungs, str):
        return rungs
    return [rung for rung in re.split(r"[\n;]|(?<!\d),|,(?!\d{3})", rungs) if rung.strip()]


class SetTimeLadder(Action):
    """Type in the time ladder from your book, shortest rung first. With no rungs, remove it."""

    action = "sufficiently_advanced.set_time_ladder"
    gm_only = True

    rungs: Annotated[Annotated[list[Name], Field(max_length=MOST_RUNGS)], BeforeValidator(_as_typed)] = []

    def apply(self, play: PartyPlay) -> None:
        bases = [place for scale in Scale if (place := _rung_of(self.rungs, scale.base_time)) is not None]
        if self.rungs and not bases:
            times = listed((scale.base_time for scale in Scale), "or")
            raise Refusal(f"At least one rung must be a base time: {times}.", field="rungs")
        if bases != sorted(bases):
            raise Refusal("Put the shortest rung first.", field="rungs")
        play.scene.time_ladder = list(self.rungs)
        text = (
            f"The time ladder runs: {', '.join(self.rungs)}." if self.rungs else "The time ladder is removed."
        )
        tell(play, self, text, rungs=self.rungs)
