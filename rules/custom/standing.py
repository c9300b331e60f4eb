"""Stored values as a definition reads them. Reading keeps them within its ends, and changes none."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from rules.custom.definition import Definition, Stat, Tone, Track
from rules.custom.formulas import LARGEST, formula

MOST_BOXES = 24
_USUALLY_BOXES = 12


def between(low: int, number: int, high: int) -> int:
    return max(low, min(number, high))


def within_reason(number: int) -> int:
    return between(-LARGEST, number, LARGEST)


@dataclass(frozen=True, slots=True)
class Band:
    start: int
    label: str
    tone: Tone | None


@dataclass(frozen=True, slots=True)
class Gauge:
    """A track, as it is shown."""

    key: str
    label: str
    value: int
    low: int
    high: int
    bands: tuple[Band, ...]
    boxes: bool
    secret: bool

    def band_at(self, value: int) -> Band | None:
        return next((band for band in reversed(self.bands) if band.start <= value), None)

    @property
    def band(self) -> Band | None:
        return self.band_at(self.value)

    def along(self, value: int) -> int:
        """In hundredths of its length."""
        return between(0, 100 * (value - self.low) // max(self.high - self.low, 1), 100)


@dataclass(frozen=True)
class Standing:
    definition: Definition
    values: dict[str, int]
    """Of every stat, figure and track."""
    tops: dict[str, int]
    """Each track's `max`."""

    @classmethod
    def of(cls, definition: Definition, stored: Mapping[str, int]) -> Self:
        values: dict[str, int] = {}
        tops = {}
        for key in definition.order:
            number = definition.numbers[key]
            if isinstance(number, Stat):
                values[key] = between(number.min, stored.get(key, number.usual), number.max)
            elif isinstance(number, Track):
                tops[key] = between(number.min, formula(number.max).of(values), LARGEST)
                value = stored[key] if key in stored else formula(number.start).of(values)
                values[key] = between(number.min, value, tops[key])
            else:
                values[key] = within_reason(formula(number.formula).of(values))
        return cls(definition, {key: values[key] for key in definition.numbers}, tops)

    def ends(self, key: str) -> tuple[int, int]:
        """Of a stat or a track."""
        if stat := self.definition.stats.get(key):
            return stat.min, stat.max
        return self.definition.tracks[key].min, self.tops[key]

    def gauge(self, key: str) -> Gauge:
        track, (low, high) = self.definition.tracks[key], self.ends(key)
        bands = [Band(within_reason(formula(z.start).of(self.values)), z.label, z.tone) for z in track.zones]
        most_boxes = {"boxes": MOST_BOXES, "meter": 0, None: _USUALLY_BOXES}[track.style]
        in_order = tuple(sorted(bands, key=lambda band: band.start))
        boxes = low == 0 and 0 < high <= most_boxes
        return Gauge(key, track.label, self.values[key], low, high, in_order, boxes, track.secret)

    def gauges(self, *, shared: bool) -> tuple[Gauge, ...]:
        return tuple(
            self.gauge(key) for key, track in self.definition.tracks.items() if track.shared == shared
        )
