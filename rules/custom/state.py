"""What is stored, and where each value lives."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules import Character, Document, Line, Name, Play, Prose, Refusal, Situation, State, Whole
from rules.custom.definition import TOTAL, Definition, Key, Move, Outcome, TextField
from rules.custom.presets import BLANK, PRESETS
from rules.custom.reading import MOST_CHARACTERS, read_definition
from rules.custom.standing import Standing

MOST_OWN_MOVES = 8
MOST_ITEMS = 30
MOST_VALUES = 500


def _playable(text: str) -> str:
    try:
        read_definition(text)
    except Refusal as refusal:
        raise ValueError(f"can't be played ({refusal})") from None
    return text


Writing = Prose | Annotated[list[Line], Field(max_length=MOST_ITEMS)]


class OwnMove(State):
    """A roll of one character's own, with the totals that it needs."""

    label: Name
    roll: Line
    success: Whole | None = None
    partial: Whole | None = None

    @property
    def key(self) -> str:
        return f"own:{self.label}"

    @property
    def move(self) -> Move:
        outcomes = []
        if self.success is not None:
            outcomes.append(Outcome(when=f"@{TOTAL} >= {self.success}", label="Success", tone="good"))
        if self.partial is not None:
            outcomes.append(Outcome(when=f"@{TOTAL} >= {self.partial}", label="Partial", tone="mixed"))
        last = Outcome(label="Miss", tone="bad") if outcomes else Outcome(label="Rolled")
        return Move(label=self.label, roll=self.roll, outcomes=[*outcomes, last])


class Defined(Document):
    text: Annotated[str, Field(max_length=MOST_CHARACTERS), AfterValidator(_playable)] = PRESETS[BLANK]
    """The definition. As tables it would lose its order in PostgreSQL."""
    values: dict[Key, Whole] = {}
    """Also those that the definition has dropped, so that putting one back loses nothing."""

    @property
    def definition(self) -> Definition:
        return read_definition(self.text)


class Sheet(Defined):
    """Its `text` is the players' copy from its latest table."""

    writings: dict[Key, Writing] = {}
    labels: dict[Key, Name] = {}
    """For the values and writings that its definition no longer names."""
    shared: dict[Key, Whole] = {}
    """The table's tracks that its own figures read, as they last stood."""
    own_moves: list[OwnMove] = Field(default=[], max_length=MOST_OWN_MOVES)

    @property
    def standing(self) -> Standing:
        """Away from any table."""
        definition = self.definition.public
        own = {key: value for key, value in self.values.items() if key not in definition.shared}
        return Standing.of(definition, own | self.shared)

    def written(self, key: str, field: TextField) -> str | list[str] | None:
        """In the field's kind, which may have changed since."""
        match self.writings.get(key), field.kind:
            case str(text), "list":
                return text.splitlines()
            case list(items), "text":
                return "\n".join(items)
        return self.writings.get(key)


class Scene(Defined):
    """Its `values` are the shared tracks."""

    secrets: dict[str, dict[Key, Whole]] = {}
    """By character, their secret tracks. On a sheet, these would leave in its owner's file."""


class HouseRules(Document):
    own_moves: bool = Field(
        default=False,
        title="Players may add moves of their own",
        description="A move of their own rolls dice and changes no track. You can always give one, or remove it.",
    )


Hero = Character[Sheet]
Table = Situation[Sheet, Scene, HouseRules]
CustomPlay = Play[Sheet, Scene, HouseRules]


def standing_at(table: Table, hero: Hero | None, *, secrets: bool = False) -> Standing:
    """With no character, only the shared tracks mean anything."""
    scene = table.scene
    definition = scene.definition if secrets else scene.definition.public
    own, hidden = (hero.sheet.values, scene.secrets.get(hero.id, {})) if hero else ({}, {})
    homes = (
        (key, scene.values if key in definition.shared else hidden if key in definition.secrets else own)
        for key in definition.numbers
    )
    return Standing.of(definition, {key: home[key] for key, home in homes if key in home})


def home_of(play: CustomPlay, hero: Hero | None, key: str) -> dict[str, int]:
    """Where a stat's or a track's value is written."""
    definition = play.scene.definition
    if hero is None or key in definition.shared:
        return play.scene.values
    return play.scene.secrets.setdefault(hero.id, {}) if key in definition.secrets else hero.sheet.values


def moves_of(definition: Definition, sheet: Sheet) -> dict[str, Move]:
    return definition.moves | {own.key: own.move for own in sheet.own_moves}
