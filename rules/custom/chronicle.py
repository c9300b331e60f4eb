"""A home-made game as the chronicle tells it. Entries carry their own labels, so a change of rules rewrites none."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rules import Chronicler, Gain, Highlight, RollLine, Told, percent
from rules.custom.defining import Define
from rules.custom.moves import KeepMove, MakeMove
from rules.custom.standing import Band, Gauge
from rules.custom.views import Board, Card

_BEST_FIRST = ("good", "mixed", None, "bad")
_UNLIKELY = 0.25
_MOST_ZONES_TOLD = 4


@dataclass
class Record:
    name: str
    outcomes: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    """By label and tone."""
    tracks: dict[str, tuple[int, Gauge]] = field(default_factory=dict)
    """Where each began, and how it stands."""

    @property
    def tally(self) -> list[tuple[str, str | None, int]]:
        counted = [(label, tone, times) for (label, tone), times in self.outcomes.items()]
        return sorted(counted, key=lambda each: _BEST_FIRST.index(each[1]))


class CustomChronicler(Chronicler):
    roll_columns = ("Chance",)

    def highlights(self, entries: Sequence[Told]) -> Iterator[Highlight]:
        crossings = [
            (entry, change)
            for entry, change in _changes(entries)
            if change["entered"] and change["value"] > change["before"]
        ]
        for entry, change in crossings[-_MOST_ZONES_TOLD:]:
            whose = "" if change["shared"] else f"{entry.facts['name']}'s "
            tone = band.tone if (band := _gauge(change).band) else None
            text = f"{whose}{change['label']} reached {change['value']}."
            yield Highlight(
                entry.id, change["entered"], text, "activity", tone if tone in ("good", "bad") else "figure"
            )
        for tone, title in (
            ("good", "Unlikeliest success"),
            ("bad", "Worst luck"),
            (None, "Against the odds"),
        ):
            rolled = [each for each in _moves(entries) if each.facts["tone"] == tone and _chance(each)]
            if (rarest := min(rolled, key=_chance, default=None)) and _chance(rarest) <= _UNLIKELY:
                facts, chance = rarest.facts, percent(Fraction(_chance(rarest)))
                text = f"{facts['name']}, {facts['label']}: {facts['outcome']}, with a chance of {chance}."
                yield Highlight(rarest.id, title, text, "dices", "bad" if tone == "bad" else "figure")

    def drama(self, entry: Told) -> Highlight | None:
        """A move that takes a track up into a zone which the game calls good or bad."""
        zones = {change["entered"] for _, change in _changes([entry])}
        crossings = [
            each for each in self.highlights([entry]) if each.title in zones and each.tone != "figure"
        ]
        return crossings[-1] if crossings else None

    def gains(self, entries: Sequence[Told]) -> Iterator[Gain]:
        for entry in entries:
            if entry.kind == KeepMove.action and entry.facts["roll"]:
                yield Gain(entry.character, entry.facts["label"], name=entry.facts["name"])

    def chart(self, entries: Sequence[Told]) -> list[Record]:
        return list(_records(entries).values())

    def moment(self, entries: Sequence[Told]) -> Board | None:
        """The tracks that have moved since the rules last changed."""
        defined = [n for n, entry in enumerate(entries) if entry.kind == Define.action]
        title = entries[defined[-1]].facts["title"] if defined else ""
        cards = {
            key: Card(key, record.name, (), tuple(gauge for _, gauge in record.tracks.values()), ())
            for key, record in _records(entries[defined[-1] if defined else 0 :]).items()
            if record.tracks
        }
        if not cards:
            return None
        table = cards.pop("", None)
        return Board(title, table.gauges if table else (), tuple(cards.values()))

    def roll(self, entry: Told) -> RollLine | None:
        if entry.kind != MakeMove.action or not entry.facts["faces"]:
            return None
        chance = percent(Fraction(_chance(entry))) if entry.facts["chances"] else ""
        return RollLine(entry.facts["label"], entry.facts["outcome"], {"Chance": chance})


def _moves(entries: Sequence[Told]) -> list[Told]:
    return [entry for entry in entries if entry.kind == MakeMove.action]


def _chance(move: Told) -> float:
    return float((move.facts["chances"] or {}).get(move.facts["outcome"], 0))


def _changes(entries: Sequence[Told]) -> Iterator[tuple[Told, Mapping[str, Any]]]:
    for entry in entries:
        if entry.kind.startswith("custom.") or entry.kind == "adjust":
            yield from ((entry, change) for change in entry.facts.get("changes", ()))


def _gauge(change: Mapping[str, Any]) -> Gauge:
    shown = {name: change[name] for name in ("key", "label", "value", "low", "high", "boxes", "secret")}
    return Gauge(**shown, bands=tuple(Band(**band) for band in change["bands"]))


def _records(entries: Sequence[Told]) -> dict[str, Record]:
    """By character. The shared tracks are under no id."""
    records: dict[str, Record] = {}
    for entry in _moves(entries):
        record = records.setdefault(entry.character, Record(entry.facts["name"]))
        record.outcomes[entry.facts["outcome"], entry.facts["tone"]] += 1
    for entry, change in _changes(entries):
        key, name = ("", "The table") if change["shared"] else (entry.character, entry.facts["name"])
        tracks = records.setdefault(key, Record(name)).tracks
        began = tracks[change["key"]][0] if change["key"] in tracks else change["before"]
        tracks[change["key"]] = began, _gauge(change)
    return records
