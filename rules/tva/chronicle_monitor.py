"""The heart monitor, drawn again from a dive's entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.chronicle import Told
from rules.tva.agent import Standing
from rules.tva.heart_rate import Zone, Zones
from rules.tva.views.monitor import Chart, chart

_LEFT = {Standing.EJECTED: "Ejected", Standing.DOWN: "Out"}


@dataclass
class RecordedPulse:
    id: str
    name: str
    zones: Zones
    trace: list[int]
    zone: Zone = Zone.BELOW
    absence: str | None = None

    @property
    def bpm(self) -> int:
        return self.trace[-1]

    @property
    def peak(self) -> int:
        return max(self.trace)

    @property
    def chart(self) -> Chart:
        return chart(self.trace, self.zones)


@dataclass
class RecordedDive:
    title: str
    number: int
    pulses: dict[str, RecordedPulse] = field(default_factory=dict)
    static: int | None = None
    """If an entry has told the reader."""
    completed: bool | None = None
    """None until the debrief."""


def last_dive(entries: Sequence[Told]) -> RecordedDive | None:
    dive = None
    for entry in entries:
        if entry.kind == "tva.start_dive":
            dive = RecordedDive(entry.facts["title"], entry.facts["number"])
        if dive and dive.completed is None and (entry.kind.startswith("tva.") or entry.kind == "adjust"):
            _record(dive, entry)
    return dive


def _record(dive: RecordedDive, entry: Told) -> None:
    facts = entry.facts
    for vitals in facts.get("team", ()):
        _wire_up(dive, vitals)
    if entry.kind == "tva.static":
        dive.static = facts["after"]
    elif entry.kind == "tva.debrief":
        dive.static, dive.completed = facts["static"], facts["completed"]
    elif pulse := dive.pulses.get(entry.character):
        _beat(pulse, entry)


def _wire_up(dive: RecordedDive, vitals: Mapping[str, Any]) -> None:
    key, rest = vitals["character"], vitals["heart_rate"]
    zones = Zones(rest, vitals["thr_min"], vitals["thr_max"], vitals["hr_max"])
    dive.pulses.setdefault(key, RecordedPulse(key, vitals["name"], zones, [rest])).zones = zones


def _beat(pulse: RecordedPulse, entry: Told) -> None:
    facts = entry.facts
    if facts.get("faces") and "heart_rate" in facts:
        if len(pulse.trace) == 1:  # A reader of one session may meet the dive halfway.
            pulse.trace = [facts["heart_rate_before"]]
        pulse.trace.append(facts["heart_rate"])
        pulse.zone = Zone(facts["zone_after"])
    elif entry.kind == "adjust" and facts["field"] == "heart_rate":
        pulse.trace.append(facts["value"])
        pulse.zone = pulse.zones.zone(pulse.bpm)
    if "standing" in facts:
        pulse.absence = _LEFT.get(facts["standing"])
    elif entry.kind == "tva.withdrawn":
        pulse.absence = _LEFT[Standing.EJECTED]
