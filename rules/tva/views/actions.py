from dataclasses import dataclass

from rules.tva.pools import SUCCESS
from rules.tva.scene import Team
from rules.tva.technique_use import FOR_TEAMMATES
from rules.tva.views.field import InTheField, in_the_field
from rules.tva.views.monitor import Pulse, pulse
from rules.tva.views.office import AtTheOffice, at_the_office
from rules.tva.words import Retirement


@dataclass(frozen=True, slots=True)
class Actions:
    """An agent is in the field, at the office, or neither: out of this dive, retired or dead."""

    pulse: Pulse
    field: InTheField | None
    office: AtTheOffice | None
    may_go_home: bool
    success = SUCCESS


def depend_on(team: Team, character_id: str) -> object:
    """On a dive, teammates matter only to someone with a technique to use on them."""
    agent = team.character(character_id)
    if agent.sheet.dive is None or any(map(agent.sheet.has, FOR_TEAMMATES)):
        return team
    return agent, team.scene.dive, team.scene.dives, team.house_rules


def actions(team: Team, character_id: str) -> Actions:
    agent = team.character(character_id)
    sheet = agent.sheet
    return Actions(
        pulse=pulse(team, agent),
        field=in_the_field(team, agent, sheet.dive) if sheet.dive and sheet.diving else None,
        office=None if sheet.dive or not sheet.serving else at_the_office(team, agent),
        may_go_home=sheet.retired is Retirement.YELLOW,
    )
