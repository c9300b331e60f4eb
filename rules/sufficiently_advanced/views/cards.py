"""The cards that the whole table sees."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.sufficiently_advanced.basic_actions import Verdict, verdict_on
from rules.sufficiently_advanced.outcomes import Outcome, Total, outcome_of, total_of
from rules.sufficiently_advanced.projects import Schedule, schedule_of, shortfall
from rules.sufficiently_advanced.scene import Conflict, Hero, Party, Side
from rules.sufficiently_advanced.sheet import BasicAction, Project
from rules.sufficiently_advanced.words import Answer, Corner, Level, Question


@dataclass(frozen=True, slots=True)
class AttemptCard:
    title: str | None
    answers: list[tuple[Question, Answer]]
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class SideCard:
    corner: Corner
    side: Side
    total: Total | None
    wins: bool
    takes: Level | None


@dataclass(frozen=True, slots=True)
class ConflictCard:
    id: str
    conflict: Conflict
    sides: list[SideCard]
    outcome: Outcome | None


@dataclass(frozen=True, slots=True)
class ProjectCard:
    maker: str
    title: str
    schedule: Schedule
    shortfall: str | None


def project_card(hero: Hero, project: Project, ladder: Sequence[str]) -> ProjectCard:
    schedule = schedule_of(project, hero.sheet.traits, ladder)
    return ProjectCard(hero.name, project.title, schedule, shortfall(hero, project))


def attempt_card(attempt: BasicAction) -> AttemptCard:
    answers = [(question, attempt.answers[question]) for question in Question]
    return AttemptCard(attempt.title, answers, verdict_on(attempt.answers.values()))


def conflict_card(party: Party, key: str) -> ConflictCard:
    conflict = party.scene.conflicts[key]
    outcome = outcome_of(party, conflict)
    sides = [
        SideCard(
            corner=corner,
            side=conflict.sides[corner],
            total=total_of(party, conflict.sides[corner]),
            wins=outcome is not None and outcome.winner is corner,
            takes=outcome.takes[corner] if outcome else None,
        )
        for corner in Corner
    ]
    return ConflictCard(key, conflict, sides, outcome)
