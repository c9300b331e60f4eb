"""The GM's console."""

from dataclasses import dataclass

from rules.tva.mentors import Errand
from rules.tva.scene import Dive, Team, Threshold
from rules.tva.techniques import Group
from rules.tva.words import Attribute, Grade


@dataclass(frozen=True, slots=True)
class RosterLine:
    id: str
    name: str
    went: bool
    diving: bool
    benched: bool
    asked: Attribute | None
    risky: bool
    hostiles: int
    findings: int


@dataclass(frozen=True, slots=True)
class Console:
    dive: Dive | None
    number: int
    static: int
    secret: bool
    thresholds: list[Threshold]
    prompt: Threshold | None
    """The furthest threshold from 0 that Static has reached."""
    roster: list[RosterLine]
    attributes = list(Attribute)
    grades = list(Grade)
    errands = list(Errand)
    technique_groups = list(Group)

    @property
    def diving(self) -> dict[str, str]:
        return {line.id: line.name for line in self.roster if line.diving}

    @property
    def names(self) -> dict[str, str]:
        return {line.id: line.name for line in self.roster}

    @property
    def ready(self) -> list[RosterLine]:
        return [line for line in self.roster if not line.benched]


def console(team: Team) -> Console:
    scene, dive = team.scene, team.scene.dive
    roster = [
        RosterLine(
            id=agent.id,
            name=agent.name,
            went=(diver := agent.sheet.dive) is not None,
            diving=agent.sheet.diving,
            benched=agent.sheet.benched,
            asked=diver.request.attribute if diver and diver.request else None,
            risky=diver is not None and (diver.next_is_risky or bool(diver.waiting and diver.waiting.risky)),
            hostiles=dive.processed.count(agent.id) if dive else 0,
            findings=sum(finding.character == agent.id for finding in dive.findings) if dive else 0,
        )
        for agent in team.characters.values()
        if agent.sheet.serving
    ]
    reached = [each for each in scene.prompts if min(0, scene.static) <= each.level <= max(0, scene.static)]
    return Console(
        dive=dive,
        number=scene.dives + (dive is None),
        static=scene.static,
        secret=not team.house_rules.open_static,
        thresholds=scene.prompts,
        prompt=max(reached, key=lambda threshold: abs(threshold.level), default=None),
        roster=roster,
    )
