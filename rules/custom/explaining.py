"""A definition in words, for its rules page."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules import listed, signed
from rules.custom.definition import TOTAL, Ask, Definition, Move, Outcome, Rolls, Tone, Track, by_name
from rules.dice.figures import NAME

_SIGNS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "*": "×", "/": "÷", "-": "−"}


@dataclass(frozen=True)
class Rule:
    label: str
    text: str
    key: str = ""
    """If a free roll can name it."""
    secret: bool = False
    when: str = ""
    tone: Tone | None = None


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    rules: list[Rule]
    note: str = ""


@dataclass(frozen=True)
class MoveInWords:
    label: str
    text: str | None
    steps: list[str]
    outcomes: list[Rule]


@dataclass(frozen=True)
class Explained:
    title: str
    text: str | None
    credit: str | None
    sections: list[Section]
    moves: list[MoveInWords]


def explained(definition: Definition) -> Explained:
    labels = {key: part.label for key, part in definition.numbers.items()}
    stats = [
        Rule(stat.label, _joined(f"From {stat.min} to {stat.max}.", stat.text), key)
        for key, stat in definition.stats.items()
    ]
    figures = [
        Rule(figure.label, _joined(f"It is {_spoken(figure.formula, labels)}.", figure.text), key)
        for key, figure in definition.figures.items()
    ]
    tracks = [
        Rule(track.label, _of_a_track(track, labels), "" if track.secret else key, track.secret)
        for key, track in definition.tracks.items()
    ]
    points = (
        "" if definition.points is None else f"A new character's stats add up to {definition.points} at most."
    )
    sections = [
        Section("stats", "Stats", stats, points),
        Section("figures", "Figures", figures),
        Section("tracks", "Tracks", tracks),
    ]
    moves = [_of_a_move(move, labels) for move in definition.moves.values()]
    filled = [section for section in sections if section.rules]
    return Explained(definition.title, definition.text, definition.credit, filled, moves)


def _joined(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def _named(written: int | str, labels: Mapping[str, str]) -> str:
    return NAME.sub(lambda found: labels.get(key := found[1].lower(), key.replace("_", " ")), str(written))


def _spoken(written: int | str, labels: Mapping[str, str]) -> str:
    text = re.sub(r"[<>=!]=|[-*/]", lambda sign: _SIGNS[sign[0]], str(written))
    return _named(re.sub(r"count ?\( ?(\d+) ?\)", r"the number of \1s", text), labels)


def _of_a_track(track: Track, labels: Mapping[str, str]) -> str:
    start = _spoken(track.start or max(track.min, 0), labels)
    zones = listed(f"{zone.label} from {_spoken(zone.start, labels)}" for zone in track.zones)
    return _joined(
        "The whole table shares it." if track.shared else None,
        f"From {track.min} to {_spoken(track.max, labels)}, starting at {start}.",
        zones and f"{zones}.",
        track.text,
    )


def _of_a_move(move: Move, sheet: Mapping[str, str]) -> MoveInWords:
    labels = {**sheet, **{key: f"“{ask.label}”" for key, ask in move.ask.items()}, TOTAL: "the total"}
    outcomes = [
        Rule(each.label, _of_an_outcome(each, labels), when=_condition(each, move, labels), tone=each.tone)
        for each in move.outcomes
    ]
    return MoveInWords(move.label, move.text, list(_steps(move, labels)), outcomes)


def _steps(move: Move, labels: Mapping[str, str]) -> Iterator[str]:
    for ask in move.ask.values():
        yield f"Choose “{ask.label}”: {_answers(ask, labels)}."
    for key, written in move.let.items():
        yield f"Let {key.replace('_', ' ')} be {_spoken(written, labels)}."
    if move.roll is not None:
        yield f"Roll {_of_rolls(move.roll, labels)}."
    for other in move.instead:
        yield f"If {_spoken(other.when, labels)}, roll {_of_rolls(other.roll, labels)} instead."


def _answers(ask: Ask, labels: Mapping[str, str]) -> str:
    if ask.is_a_switch:
        return "no (0) or yes (1)"
    choices = ((choice.label, _spoken(choice.value, labels)) for choice in ask.choices)
    named = (label if label == value else f"{label} ({value})" for label, value in choices)
    return listed(named, "or") or f"from {ask.min} to {ask.max}"


def _of_rolls(rolls: Rolls, labels: Mapping[str, str]) -> str:
    return listed(
        _named(notation, labels) + ("" if key == TOTAL else f" as {key.replace('_', ' ')}")
        for key, notation in by_name(rolls).items()
    )


def _condition(outcome: Outcome, move: Move, labels: Mapping[str, str]) -> str:
    if outcome.when is not None:
        return f"If {_spoken(outcome.when, labels)}."
    return "Otherwise." if len(move.outcomes) > 1 else ""


def _of_an_outcome(outcome: Outcome, labels: Mapping[str, str]) -> str:
    changes = (
        f"{labels[key]} {signed(by)}."
        if isinstance(by, int)
        else f"{labels[key]} changes by {_spoken(by, labels)}."
        for key, by in outcome.change.items()
    )
    return _joined(outcome.text, *changes)
