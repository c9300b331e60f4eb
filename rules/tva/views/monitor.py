"""The team's heart monitor."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.tva.agent import Sheet, Standing
from rules.tva.heart_rate import Zone, Zones
from rules.tva.scene import Agent, Reality, Team
from rules.tva.words import Attribute

_FEWEST_STEPS = 12
_MARGIN_BPM = 14
_STRETCH_BPM = 40


@dataclass(frozen=True, slots=True)
class Bands:
    maximum: float
    high: float
    low: float


@dataclass(frozen=True, slots=True)
class Chart:
    """A trace on its zone bands. Positions are percentages from the top left."""

    points: list[tuple[int, int]]
    """Whole numbers, since every roll sends them."""
    bands: Bands

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)

    @property
    def dots(self) -> str:
        return "".join(f"M{x} {y}h0" for x, y in self.points[1:-1])

    @property
    def newest_dot(self) -> str:
        return "M{} {}h0".format(*self.points[-1])


def chart(trace: Sequence[int], zones: Zones) -> Chart:
    # The scale stretches by a few rolls at a time, so that the bands seldom move.
    stretches = math.ceil((max(zones.maximum, *trace) - zones.maximum) / _STRETCH_BPM)
    top = zones.maximum + stretches * _STRETCH_BPM + _MARGIN_BPM
    bottom = min(zones.rest, *trace) - _MARGIN_BPM

    def y(bpm: int) -> float:
        return round(100 * (top - bpm) / (top - bottom), 1)

    step = 94 / max(_FEWEST_STEPS, len(trace) - 1)
    return Chart(
        points=[
            (0, round(y(trace[0]))),
            *((round(3 + n * step), round(y(bpm))) for n, bpm in enumerate(trace)),
        ],
        bands=Bands(y(zones.maximum), y(zones.target_high), y(zones.target_low)),
    )


@dataclass(frozen=True, slots=True)
class Rating:
    attribute: Attribute
    now: int
    full: int


def ratings(sheet: Sheet) -> list[Rating]:
    return [Rating(attribute, sheet.rating(attribute), sheet.ratings[attribute]) for attribute in Attribute]


@dataclass(frozen=True, slots=True)
class Pulse:
    """One agent's row of the monitor."""

    id: str
    name: str
    bpm: int
    zone: Zone
    zones: Zones
    trace: list[int]
    ratings: list[Rating]
    mission_cp: int | None
    lead: bool
    absence: str | None
    """Why they are not acting in this dive."""
    waiting: bool

    @property
    def chart(self) -> Chart:
        return chart(self.trace, self.zones)

    @property
    def remark(self) -> str | None:
        """What is shown in place of the zone."""
        return self.absence or ("At rest" if self.mission_cp is None else None)


def pulse(team: Team, agent: Agent) -> Pulse:
    sheet, diver, dive = agent.sheet, agent.sheet.dive, team.scene.dive
    return Pulse(
        id=agent.id,
        name=agent.name,
        bpm=sheet.heart_rate,
        zone=sheet.zone,
        zones=sheet.zones,
        trace=diver.trace if diver else [sheet.rest],
        ratings=ratings(sheet),
        mission_cp=diver.mission_cp if diver else None,
        lead=dive is not None and dive.lead == agent.id,
        absence=absence(team, sheet),
        waiting=diver is not None and diver.waiting is not None,
    )


def absence(team: Team, sheet: Sheet) -> str | None:
    if sheet.dive:
        return {Standing.EJECTED: "Ejected", Standing.DOWN: "Out"}.get(sheet.dive.standing)
    if not sheet.serving:
        return "Deceased" if sheet.dead else "Retired"
    if sheet.benched:
        return "Benched"
    return "Not diving" if team.scene.dive else None


@dataclass(frozen=True, slots=True)
class Monitor:
    title: str | None
    number: int
    safe: bool
    pulses: list[Pulse]
    reality: Reality | None


@dataclass(frozen=True, slots=True)
class OpenMonitor(Monitor):
    """For a campaign whose house rules show Static to everyone."""

    static: int


def monitor(team: Team) -> Monitor:
    scene, dive = team.scene, team.scene.dive
    pulses = [pulse(team, agent) for agent in team.characters.values()]
    if dive is None:
        return Monitor(None, scene.dives, True, pulses, None)
    if team.house_rules.open_static:
        return OpenMonitor(dive.title, scene.dives, dive.safe, pulses, dive.reality, scene.static)
    return Monitor(dive.title, scene.dives, dive.safe, pulses, dive.reality)
