from dataclasses import dataclass

from rules.tva.agent import Sheet
from rules.tva.scene import Agent
from rules.tva.views.monitor import Chart, Rating, chart, ratings
from rules.tva.words import CP, XP


@dataclass(frozen=True, slots=True)
class PersonnelFile:
    sheet: Sheet
    ratings: list[Rating]
    chart: Chart
    months: int
    """Since the last birthday."""
    cp: int
    xp: int


def personnel_file(agent: Agent) -> PersonnelFile:
    sheet = agent.sheet
    trace = sheet.dive.trace if sheet.dive else [sheet.rest]
    return PersonnelFile(
        sheet,
        ratings(sheet),
        chart(trace, sheet.zones),
        sheet.age_months % 12,
        agent.balance(CP),
        agent.balance(XP),
    )
