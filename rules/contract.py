"""What a game gives the table: (situation, action, dice) → outcome, or a refusal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic

from pydantic import BaseModel, ConfigDict, field_validator

from rules.chronicle import Chronicler
from rules.dice.sources import Dice
from rules.fields import draws_nothing
from rules.glossary import Term
from rules.library import Case, Offer, Prop
from rules.play import Character, HouseRulesT, Play, SceneT, SheetT, Situation, Tables
from rules.refusals import Refusal
from rules.rulebooks import Rulebook
from rules.tables import RollTable
from rules.welcome import Introduction, Script, Step


class Input(BaseModel):
    """Fields that came from outside."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class BaseAction(Input):
    """Something that a seat can do. Its validation, API schema and form handling all come from this class."""

    action: ClassVar[str]
    gm_only: ClassVar[bool] = False
    rests_on: ClassVar[Sequence[str]] = ()
    """The names of the premises that it is meant for. It is refused if one has changed since it was sent.

    In a name, `{character}` stands for the actor's id, and any other `{field}` for that field's value.
    """

    @field_validator("*")
    @classmethod
    def _is_not_invisible(cls, value: object) -> object:
        """Here and not in `Name`, so that a sheet which holds such a name still opens."""
        if isinstance(value, str) and value.strip() and draws_nothing(value):
            raise ValueError("is needed")
        return value


class Action(BaseAction):
    """One of a game's actions."""

    milestone: ClassVar[bool] = False
    """It rests on all that came before, and all that follows rests on it, so undo never reaches past it."""

    @abstractmethod
    def apply(self, play: Play[Any, Any, Any], /) -> None:
        """Change `play`, or raise a `Refusal` before drawing any die. It may be run more than once."""

    def preview(self, play: Play[Any, Any, Any], /) -> object:
        """What a form shows about this action before it is sent."""
        raise Refusal("That action has no preview.")


@dataclass(frozen=True)
class Premise:
    """Something that a sender takes for granted: this dive, this request, these stakes."""

    value: object
    """Anything that JSON can hold and that the sender can see. Never a secret, and never a set."""
    if_changed: str
    """The sentence of the refusal."""


@dataclass(frozen=True)
class NewCharacter(Generic[SheetT]):
    name: str
    sheet: SheetT
    opening_balances: Sequence[tuple[str, int, str]] = ()
    """Each a currency, an amount and a reason."""
    notes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Titled:
    """In a practice command, the id of the shipped case's prop of this title or, as a `case`, of the case."""

    title: str


@dataclass(frozen=True)
class Practice:
    """A table to try a game at."""

    title: str
    cast: Mapping[str, Mapping[str, Any]]
    """The fields of each seat's character, by the seat's name."""
    script: Script
    """Plays it to the middle."""
    tour: Sequence[Step] = ()
    """In place of the script, guides a visitor from start to end."""


class Game(ABC, Generic[SheetT, SceneT, HouseRulesT]):
    slug: str
    title: str
    pitch: str
    credit: str
    character_noun: str
    """In the singular, with its article: `an agent`."""
    visits_as: str | None = None
    """What its characters are called as guests at other games' tables, if they can be: `Timeless souls`."""

    sheet: type[SheetT]
    scene: type[SceneT]
    house_rules: type[HouseRulesT]
    character_fields: type[Input]
    actions: Sequence[type[Action]]
    practice: Practice
    chronicler: Chronicler = Chronicler()
    """Its chapters, recaps and replays."""
    revisable: bool = False
    """Whether a character can go back through its builder."""
    currencies: Sequence[str] = ()
    counters: Sequence[str] = ()
    """The scene's figures that everyone's play adds to. Undo takes an amount back from these, in any order."""
    glossary: Mapping[str, Term] = {}
    tables: Mapping[str, RollTable[Any]] = {}
    adjustable: Mapping[str, str] = {}
    """The labels of the sheet's figures that `adjust` takes."""
    notes: Mapping[str, str] = {"notes": "Notes"}
    """The labels of a sheet's free text, which only its owner and their GM read."""
    case_fields: type[Input] | None = None
    """What a case holds for this game to load when it starts. Every field has a default."""
    prop_fields: Mapping[str, type[Input]] = {}
    """By kind of prop, its `details` in this game. Every field has a default."""
    public_details: Sequence[str] = ()
    """Those that players see. The rest are the GM's."""
    clue_grades: Sequence[str] = ()
    shipped_case: str | None = None
    """The name of a folder beside the game's module, which holds a ready-made case's files."""
    draft_case: Callable[[Dice], Mapping[str, str]] | None = None
    """A static method that rolls up a case's files: each note's Markdown, by its title."""
    rulebook: Rulebook | None = None

    @property
    def drafts_cases(self) -> bool:
        return self.draft_case is not None

    @abstractmethod
    def create(self, fields: Any, dice: Dice, tables: Tables) -> NewCharacter[SheetT]:
        """A character from an instance of `character_fields`."""

    def creation_tables(self, situation: Situation[SheetT, SceneT, HouseRulesT]) -> Tables:
        """What `create` and the builder are given for a campaign. Any player may read them."""
        return situation.tables

    def scene_between_tables(self, sheet: SheetT) -> SceneT:
        """Where a character with no seat is edited."""
        return self.scene()

    # What the table tells a game. Each may change `play` or refuse, as an action does.

    def join_table(self, play: Play[SheetT, SceneT, HouseRulesT]) -> None:
        """The actor has just taken a seat."""

    def leave_table(self, play: Play[SheetT, SceneT, HouseRulesT]) -> None:
        """The actor is about to leave its seat."""

    def open_session(self, play: Play[SheetT, SceneT, HouseRulesT]) -> None:
        """The GM has opened an evening's session."""

    def revise(self, play: Play[SheetT, SceneT, HouseRulesT], fields: Any) -> None:
        """The actor is edited, to match an instance of `character_fields`. What play has given it stays."""
        raise Refusal(f"In {self.title}, only play changes a character.")

    def adjust(self, play: Play[SheetT, SceneT, HouseRulesT], figure: str, value: int, reason: str) -> None:
        """The GM overrules a figure on the actor's sheet or, with no actor, in the scene."""
        raise Refusal(f"There is no figure called {figure} to adjust.", field="field")

    def credit_clue(self, play: Play[SheetT, SceneT, HouseRulesT], clue: Prop) -> None:
        """The actor has found it."""

    # What the library asks a game.

    def cleared_for(
        self, situation: Situation[SheetT, SceneT, HouseRulesT], prop: Prop
    ) -> Collection[str] | None:
        """The characters to whom it may be revealed, unless that is anyone."""
        return None

    def thing_on_card(self, details: Mapping[str, Any]) -> str | None:
        """What a card shows, if that is no person: `Reality`. Whoever knows the card is told."""
        return None

    def prop_offers(self, situation: Situation[SheetT, SceneT, HouseRulesT], prop: Prop) -> Sequence[Offer]:
        """What the GM can do with it now, from its page."""
        return ()

    def case_offers(self, situation: Situation[SheetT, SceneT, HouseRulesT], case: Case) -> Sequence[Offer]:
        return ()

    # What a game shows. Only `scene_figures` for the GM and `console_view` may hold a secret.

    @abstractmethod
    def sheet_figures(self, character: Character[SheetT]) -> dict[str, Any]:
        """The API's `sheet`."""

    @abstractmethod
    def scene_figures(self, situation: Situation[SheetT, SceneT, HouseRulesT], *, gm: bool) -> dict[str, Any]:
        """The API's `scene`."""

    def premises(
        self, situation: Situation[SheetT, SceneT, HouseRulesT], character_id: str | None
    ) -> Mapping[str, Premise]:
        """What this character's commands or, with none named, the console's may rest on, by name.

        A premise that is given for the console has that same value for every character.
        """
        return {}

    def dice_figures(
        self, situation: Situation[SheetT, SceneT, HouseRulesT], character_id: str | None
    ) -> Mapping[str, int] | None:
        """What a free roll may name, as in `2d6+@nerve`. With None, `@` means nothing in this game."""
        return None

    def waiting_on(
        self, situation: Situation[SheetT, SceneT, HouseRulesT], character_id: str | None
    ) -> str | None:
        """In a few words, what play needs from this character's player or, with none named, from the GM.

        The words are for them alone. That they are awaited is no secret: Discord may be told their name.
        """
        return None

    @abstractmethod
    def summary(self, character: Character[SheetT]) -> str:
        """One line under a character's name in a list."""

    def introduce(
        self, situation: Situation[SheetT, SceneT, HouseRulesT], character_id: str, notes: Mapping[str, str]
    ) -> Introduction:
        """For its own player alone, on taking their seat."""
        return Introduction(self.pitch, {"In short": self.summary(situation.character(character_id))}, ())

    @abstractmethod
    def sheet_view(self, character: Character[SheetT]) -> object:
        """For `sheet.html`."""

    @abstractmethod
    def stage_view(self, situation: Situation[SheetT, SceneT, HouseRulesT]) -> object:
        """For `stage.html`, the centrepiece that the whole table sees."""

    @abstractmethod
    def actions_view(self, situation: Situation[SheetT, SceneT, HouseRulesT], character_id: str) -> object:
        """For `actions.html`: what one character can do now."""

    def actions_depend_on(
        self, situation: Situation[SheetT, SceneT, HouseRulesT], character_id: str
    ) -> object:
        """All that `actions_view` and `premises` read for it. While this stays equal, neither is asked again."""
        return situation

    @abstractmethod
    def console_view(self, situation: Situation[SheetT, SceneT, HouseRulesT]) -> object:
        """For `console.html`, which only the GM sees."""


AnyGame = Game[Any, Any, Any]
AnySituation = Situation[Any, Any, Any]
AnyPlay = Play[Any, Any, Any]
