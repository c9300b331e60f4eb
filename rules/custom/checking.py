"""What a definition's shape can't show: unknown names, loops, secrets read aloud, and rolls that can't be rolled."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from graphlib import CycleError

from rules import Refusal
from rules.custom.definition import TOTAL, Definition, Move, Rolls, Track, by_name
from rules.custom.formulas import LARGEST, formula
from rules.custom.rolls import expressions
from rules.dice.figures import NAME

Place = tuple[str | int, ...]
_MOST_NOTATION = 3000  # Dice are the slowest thing in a definition to read.
_SAMPLES = (2, 1, 6, 20)


@dataclass(frozen=True)
class Fault:
    place: Place
    """Keys, and places in lists from 0."""
    problem: str

    def __str__(self) -> str:
        place = ".".join(str(part + 1) if isinstance(part, int) else part[:40] for part in self.place)
        return f"{place}: {self.problem}" if place else self.problem


@dataclass(frozen=True)
class _Names:
    """What a formula may read where it stands."""

    known: Collection[str]
    forbidden: dict[str, str]
    """With the reason."""
    rolled: bool = False

    def plus(self, keys: Collection[str], *, rolled: bool = False) -> "_Names":
        return _Names({*self.known, *keys}, self.forbidden, rolled)

    def check(self, place: Place, names: Collection[str]) -> Iterator[Fault]:
        for key in sorted(names):
            if key not in self.known:
                problem = "is known only after a roll" if key == TOTAL else "is an unknown name"
                yield Fault(place, f"@{key[:40]} {problem}.")
            elif key in self.forbidden:
                yield Fault(place, f"@{key} {self.forbidden[key]}.")

    def formula(self, place: Place, written: str | int) -> Iterator[Fault]:
        try:
            read = formula(written)
        except Refusal as refusal:
            yield Fault(place, str(refusal))
            return
        yield from self.check(place, read.names)
        if read.counts and not self.rolled:
            yield Fault(place, "count() is known only after a roll.")

    def new(self, place: Place, key: str) -> Iterator[Fault]:
        if key in self.known or key == TOTAL:
            yield Fault(place, f"The name {key} is taken. Choose another key.")


def faults_in(definition: Definition) -> list[Fault]:
    rolls = [move.roll for move in definition.moves.values()]
    rolls += [other.roll for move in definition.moves.values() for other in move.instead]
    if sum(len(notation) for each in rolls for notation in by_name(each).values()) > _MOST_NOTATION:
        return [Fault(("moves",), f"The rolls are limited to {_MOST_NOTATION:,} characters in all.")]
    faults = list(_in_numbers(definition))
    if not faults:
        faults += _loops(definition)
    for key, move in definition.moves.items():
        faults += faults_in_move(definition, move, ("moves", key))
    return faults


def _in_the_open(definition: Definition) -> _Names:
    reason = "is secret, and players would see what comes of this"
    return _Names(definition.numbers, dict.fromkeys(definition.secrets, reason))


def _in_numbers(definition: Definition) -> Iterator[Fault]:
    so_far = _Names((), {})
    for section in ("stats", "tracks", "figures", "fields"):
        for key in getattr(definition, section):
            yield from so_far.new((section, key), key)
        so_far = so_far.plus(getattr(definition, section))
    for key, stat in definition.stats.items():
        if stat.max < stat.min:
            yield Fault(("stats", key, "max"), f"Must be at least its min, {stat.min}.")
        elif not stat.min <= stat.usual <= stat.max:
            yield Fault(("stats", key, "start"), f"Must be from {stat.min} to {stat.max}.")
    starts = sum(stat.usual for stat in definition.stats.values())
    if definition.points is not None and definition.points < starts:
        yield Fault(("points",), f"Must be at least {starts}, which the stats start at.")
    for key, figure in definition.figures.items():
        yield from _in_the_open(definition).formula(("figures", key, "formula"), figure.formula)
    for key, track in definition.tracks.items():
        yield from _in_track(definition, track, ("tracks", key))


def _in_track(definition: Definition, track: Track, place: Place) -> Iterator[Fault]:
    forbidden = {} if track.secret else _in_the_open(definition).forbidden
    if track.shared:
        personal = definition.numbers.keys() - definition.shared
        forbidden |= dict.fromkeys(personal, "is a character's, and this track is the table's")
    names = _Names(definition.numbers, forbidden)
    yield from names.formula((*place, "max"), track.max)
    yield from names.formula((*place, "start"), track.start)
    for n, zone in enumerate(track.zones):
        yield from names.formula((*place, "zones", n, "from"), zone.start)
    if isinstance(track.max, int) and track.max < track.min:
        yield Fault((*place, "max"), f"Must be at least its min, {track.min}.")
    elif isinstance(track.start, int) and track.start:
        top = track.max if isinstance(track.max, int) else LARGEST
        if not track.min <= track.start <= top:
            yield Fault((*place, "start"), f"Must be from {track.min} to {track.max}.")


def _loops(definition: Definition) -> Iterator[Fault]:
    try:
        _ = definition.order
    except CycleError as error:
        loop = error.args[1][::-1]
        key, track = loop[0], definition.tracks.get(loop[0])
        place = (
            ("tracks", key, "max" if loop[1] in formula(track.max).names else "start")
            if track
            else ("figures", key, "formula")
        )
        yield Fault(place, f"This is a loop: {' reads '.join(f'@{each}' for each in loop)}.")


def faults_in_move(definition: Definition, move: Move, place: Place) -> Iterator[Fault]:
    sheet = names = _in_the_open(definition)
    for key, ask in move.ask.items():
        here = (*place, "ask", key)
        yield from names.new(here, key)
        if bool(ask.choices) == (ask.max is not None):
            yield Fault((*here, "max"), "Give it either a max or choices.")
        elif not ask.answers:
            yield Fault((*here, "max"), f"Must be at least its min, {ask.min}.")
        for n, choice in enumerate(ask.choices):
            yield from sheet.formula((*here, "choices", n, "value"), choice.value)
        names = names.plus([key])
    for key, written in move.let.items():
        yield from names.new((*place, "let", key), key)
        yield from names.formula((*place, "let", key), written)
        names = names.plus([key])
    if move.roll is not None:
        yield from _in_rolls(names, move.roll, (*place, "roll"))
    for n, other in enumerate(move.instead):
        yield from names.formula((*place, "instead", n, "when"), other.when)
        yield from _in_rolls(names, other.roll, (*place, "instead", n, "roll"))
        if list(by_name(other.roll)) != list(by_name(move.roll)):
            yield Fault((*place, "instead", n, "roll"), "Must have the same names as the move's own roll.")
    if move.roll is not None:
        names = names.plus([TOTAL, *by_name(move.roll)], rolled=True)
    yield from _in_outcomes(definition, names, move, (*place, "outcomes"))


def _in_rolls(names: _Names, rolls: Rolls, place: Place) -> Iterator[Fault]:
    for key, notation in by_name(rolls).items():
        here = place if isinstance(rolls, str) else (*place, key)
        if not isinstance(rolls, str):
            yield from names.new(here, key)
        read = {name.lower() for name in NAME.findall(notation)}
        yield from names.check(here, read)
        # Whether `(@a)d6kh2` can be rolled depends on the character, so it need only suit somebody.
        problems = (_problem_with(notation, dict.fromkeys(read, sample)) for sample in _SAMPLES)
        if (problem := next(problems)) and all(problems):
            yield Fault(here, problem)


def _problem_with(notation: str, figures: dict[str, int]) -> str | None:
    try:
        expressions(notation, figures)
    except Refusal as refusal:
        return str(refusal)
    return None


def _in_outcomes(definition: Definition, names: _Names, move: Move, place: Place) -> Iterator[Fault]:
    if not move.outcomes:
        yield Fault(place, "The last outcome is missing. Add one with no “when”.")
    for n, outcome in enumerate(move.outcomes):
        is_last = n == len(move.outcomes) - 1
        if outcome.when is None and not is_last:
            yield Fault((*place, n, "when"), "Is needed: only the last outcome has none.")
        elif outcome.when is not None and is_last:
            yield Fault(
                (*place, n, "when"), "The last outcome must have no “when”, so that one always holds."
            )
        elif outcome.when is not None:
            yield from names.formula((*place, n, "when"), outcome.when)
        for key, amount in outcome.change.items():
            if key not in definition.tracks:
                yield Fault((*place, n, "change", key), f"There is no track called {key}.")
            unseen = _Names(names.known, {}, names.rolled)
            yield from (unseen if key in definition.secrets else names).formula(
                (*place, n, "change", key), amount
            )
