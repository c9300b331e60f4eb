"""What the team shares, and the names that the rest of the package plays with."""

from rules.contract import Input
from rules.fields import Id, Line, Whole
from rules.play import Character, Document, Play, Situation, State
from rules.refusals import Refusal
from rules.tva.agent import Diver, Sheet, Standing
from rules.tva.house_rules import HouseRules
from rules.tva.words import Grade, Security


class Finding(Input):
    """A piece of intelligence, and who found it."""

    character: Id
    grade: Grade
    note: Line | None = None


class Threshold(Input):
    level: Whole
    note: Line


class Hostile(State):
    """One whose card was processed, and by whom."""

    character: str
    name: str


class Reality(State):
    card: str
    name: str
    security: Security | None = None


class Dive(State):
    title: str
    lead: str | None = None
    safe: bool = True
    processed: list[str] = []
    intelligence: list[Finding] = []
    case: str | None = None
    reality: Reality | None = None
    hostiles: list[Hostile] = []
    confidential: list[Finding] = []
    """Clues that not everyone was shown. Only the GM reads this."""

    @property
    def findings(self) -> list[Finding]:
        return [*self.intelligence, *self.confidential]


class Scene(Document):
    dive: Dive | None = None
    dives: int = 0
    static: int = 0
    thresholds: list[Threshold] = []
    case_thresholds: list[Threshold] = []
    """They go when the dive ends."""

    @property
    def prompts(self) -> list[Threshold]:
        """The case's, and the campaign's at the levels that those leave free."""
        taken = {each.level for each in self.case_thresholds}
        standing = (each for each in self.thresholds if each.level not in taken)
        return sorted([*self.case_thresholds, *standing], key=lambda each: each.level)


Agent = Character[Sheet]
Team = Situation[Sheet, Scene, HouseRules]
TvaPlay = Play[Sheet, Scene, HouseRules]


def current_dive(team: Team) -> Dive:
    if team.scene.dive is None:
        raise Refusal("No dive is under way.")
    return team.scene.dive


def divers(team: Team) -> list[tuple[Agent, Diver]]:
    """Everyone who went on this dive, including those who have left it."""
    return [(agent, agent.sheet.dive) for agent in team.characters.values() if agent.sheet.dive]


def went_on_dive(team: Team, agent: Agent) -> Diver:
    current_dive(team)
    if agent.sheet.dive is None:
        raise Refusal(f"{agent.name} is not on this dive. The GM can add them.")
    return agent.sheet.dive


def still_diving(team: Team, agent: Agent) -> Diver:
    diver = went_on_dive(team, agent)
    if diver.standing is not Standing.DIVING:
        left = "has ejected from" if diver.standing is Standing.EJECTED else "is out of"
        raise Refusal(f"{agent.name} {left} this dive.")
    return diver


def in_service(agent: Agent) -> Sheet:
    if agent.sheet.dead:
        raise Refusal(f"{agent.name} has died.")
    if agent.sheet.retired:
        raise Refusal(f"{agent.name} has retired.")
    return agent.sheet


def between_dives(agent: Agent) -> Sheet:
    if agent.sheet.dive:
        raise Refusal("That has to wait until after the debrief.")
    return in_service(agent)
