"""The shape of a definition. Each class is a table of its TOML, and each field a key."""

import re
from functools import cached_property
from graphlib import TopologicalSorter
from hashlib import sha256
from typing import Annotated, Any, Literal

import tomli_w
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, StringConstraints

from rules import Line, Name, Prose, Whole, without_control_characters
from rules.custom.formulas import formula

TOTAL = "total"
MOST_ROLLS = 4


def _key(key: object) -> str:
    if not (isinstance(key, str) and re.fullmatch(r"[a-z][a-z0-9_]{0,39}", key)):
        raise ValueError("A key is up to 40 small letters, digits and _, and starts with a letter")
    return key


def _amount(written: object) -> int | str:
    if isinstance(written, bool) or not isinstance(written, int | str):
        raise ValueError("Must be a whole number, or a formula in quotes")
    return " ".join(without_control_characters(written).split()) if isinstance(written, str) else written


def _rolls(written: object) -> str | dict[str, str]:
    if isinstance(written, str):
        return without_control_characters(written)
    if not (isinstance(written, dict) and all(isinstance(each, str) for each in written.values())):
        raise ValueError('Must be dice in quotes, or named ones, as in { mine = "1d6", theirs = "1d10" }')
    if not 1 <= len(written) <= MOST_ROLLS:
        raise ValueError(f"A move has from 1 to {MOST_ROLLS} rolls")
    return {_key(key): without_control_characters(each) for key, each in written.items()}


Key = Annotated[str, AfterValidator(_key)]
Amount = Annotated[Any, PlainValidator(_amount)]
"""A whole number, or a formula's text."""
Rolls = Annotated[Any, PlainValidator(_rolls)]
"""One roll's notation, or several by name."""
Text = Annotated[Prose, StringConstraints(max_length=1000)]
Tone = Literal["good", "mixed", "bad"]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Labelled(Part):
    label: Name
    text: Text | None = None


class Stat(Labelled):
    """A number that a player chooses."""

    min: Whole = 0
    max: Whole
    start: Whole | None = None

    @property
    def usual(self) -> int:
        return self.start if self.start is not None else 0 if self.min <= 0 <= self.max else self.min


class Zone(Part):
    start: Amount = Field(alias="from")
    label: Name
    tone: Tone | None = None


class Track(Labelled):
    """A number that play moves."""

    min: Whole = 0
    max: Amount
    start: Amount = 0
    style: Literal["boxes", "meter"] | None = None
    zones: list[Zone] = Field(default=[], max_length=8)
    shared: bool = False
    secret: bool = False


class Figure(Labelled):
    """A number that is worked out from others."""

    formula: Amount


class TextField(Labelled):
    kind: Literal["text", "list"] = "text"
    suggestions: list[Line] = Field(default=[], max_length=20)


class Choice(Part):
    label: Name
    value: Amount


class Ask(Part):
    """A number from `min` to `max`, or one of `choices`, which is answered by its place, from 0."""

    label: Name
    min: Whole = 0
    max: Whole | None = None
    choices: list[Choice] = Field(default=[], max_length=12)

    @property
    def answers(self) -> range:
        return range(len(self.choices)) if self.choices else range(self.min, (self.max or 0) + 1)

    @property
    def is_a_switch(self) -> bool:
        return (self.min, self.max) == (0, 1)

    @property
    def usual(self) -> int:
        return 0 if 0 in self.answers else self.min


class OtherRoll(Part):
    when: Amount
    roll: Rolls


class Outcome(Labelled):
    when: Amount | None = None
    tone: Tone | None = None
    change: dict[Key, Amount] = Field(default={}, max_length=8)


class Move(Labelled):
    ask: dict[Key, Ask] = Field(default={}, max_length=4)
    let: dict[Key, Amount] = Field(default={}, max_length=4)
    """Names for numbers that are worked out before the roll, each from those before it."""
    roll: Rolls | None = None
    instead: list[OtherRoll] = Field(default=[], max_length=4)
    """The first whose `when` holds is rolled in place of `roll`."""
    outcomes: list[Outcome] = Field(max_length=12)


def by_name(rolls: Rolls | None) -> dict[str, str]:
    return {TOTAL: rolls} if isinstance(rolls, str) else rolls or {}


class Definition(Part):
    version: Literal[1] = 1
    title: Name
    text: Prose | None = None
    credit: Text | None = None
    points: Whole | None = None
    """The most that a new character's stats add up to."""
    stats: dict[Key, Stat] = Field(default={}, max_length=24)
    tracks: dict[Key, Track] = Field(default={}, max_length=16)
    figures: dict[Key, Figure] = Field(default={}, max_length=16)
    fields: dict[Key, TextField] = Field(default={}, max_length=12)
    moves: dict[Key, Move] = Field(default={}, max_length=40)

    @property
    def data(self) -> dict[str, Any]:
        """As `tomllib` would give it, less whatever goes without saying."""
        return {"version": self.version} | self.model_dump(by_alias=True, exclude_defaults=True)

    @property
    def example_roll(self) -> str:
        return "2d6" + "".join(f" + @{key}" for key in list(self.stats)[:1])

    @cached_property
    def toml(self) -> str:
        """In one spelling, and with none of its author's comments."""
        return tomli_w.dumps(self.data, indent=2)

    @cached_property
    def digest(self) -> str:
        return sha256(self.toml.encode()).hexdigest()

    @cached_property
    def secrets(self) -> frozenset[str]:
        return frozenset(key for key, track in self.tracks.items() if track.secret)

    @cached_property
    def shared(self) -> frozenset[str]:
        return frozenset(key for key, track in self.tracks.items() if track.shared)

    @property
    def public(self) -> "Definition":
        """The players' copy. All that they see is worked out from this, and so can't hold a secret."""
        return self._without_secrets if self.secrets else self

    @cached_property
    def _without_secrets(self) -> "Definition":
        data = self.data
        outcomes = [outcome for move in data.get("moves", {}).values() for outcome in move["outcomes"]]
        for key in self.secrets:
            del data["tracks"][key]
            for outcome in outcomes:
                outcome.get("change", {}).pop(key, None)
        return Definition.model_validate(data)

    @cached_property
    def numbers(self) -> dict[str, Stat | Track | Figure]:
        """All that a formula can name."""
        return {**self.stats, **self.figures, **self.tracks}

    @cached_property
    def reads(self) -> dict[str, frozenset[str]]:
        """For each number, those that it is worked out from."""
        return {
            **dict.fromkeys(self.stats, frozenset()),
            **{key: formula(figure.formula).names for key, figure in self.figures.items()},
            **{key: formula(each.max).names | formula(each.start).names for key, each in self.tracks.items()},
        }

    @cached_property
    def order(self) -> tuple[str, ...]:
        """Each number after those that it reads."""
        return tuple(
            TopologicalSorter({key: sorted(names) for key, names in self.reads.items()}).static_order()
        )
