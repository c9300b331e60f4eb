"""What a rule reads and writes: the situation before, and the play in progress."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, model_validator

from rules.dice.sources import Dice
from rules.fields import Word
from rules.library import Library
from rules.refusals import NotYourRole, Refusal


class State(BaseModel):
    """Anything stored between commands. A new field needs a default, so that older data still opens."""

    model_config = ConfigDict(extra="forbid")


class Document(State):
    """A sheet, a scene or a set of house rules: the root of one stored JSON value."""

    version: int = 1
    """Raise its default when a new field's default is not enough, and write the step in `upgrade`."""

    @classmethod
    def upgrade(cls, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """JSON that was stored at `version`, in the shape of the next version. It is yours to change."""
        return stored

    @classmethod
    def is_outdated(cls, stored: object) -> bool:
        version = stored.get("version") if isinstance(stored, dict) else None
        return isinstance(version, int) and 1 <= version < cls.model_fields["version"].default

    @model_validator(mode="before")
    @classmethod
    def _brought_up_to_date(cls, stored: Any) -> Any:
        while cls.is_outdated(stored):
            version = stored["version"]
            try:
                stored = cls.upgrade(deepcopy(stored), version) | {"version": version + 1}
            except (LookupError, TypeError, AttributeError) as error:  # A file may hold anything.
                raise ValueError(f"is not in the shape of version {version}") from error
        return stored

    def deep_copy(self) -> Self:
        """Quicker than `deepcopy`."""
        return self.model_validate(self.model_dump())

    def twin(self) -> Self:
        return self.deep_copy()  # its name in the first release


SheetT = TypeVar("SheetT", bound=Document)
SceneT = TypeVar("SceneT", bound=Document)
HouseRulesT = TypeVar("HouseRulesT", bound=Document)

Tables = Mapping[str, Sequence[Mapping[str, Any]]]
"""The rows of the tables that a campaign has replaced, by table name."""


class Audience(Word):
    TABLE = "table"
    GM = "gm"  # the sender and the GM
    BLIND = "blind"  # the GM alone
    SELF = "self"
    WHISPER = "whisper"  # the sender and the seats named


@dataclass
class Character(Generic[SheetT]):
    id: str
    name: str
    sheet: SheetT
    balances: dict[str, int] = field(default_factory=dict)
    """Ledger sums by currency. Change them with `Play.award` and `Play.charge`."""

    def balance(self, currency: str) -> int:
        return self.balances.get(currency, 0)


@dataclass(frozen=True)
class Entry:
    kind: str
    text: str
    audience: Audience
    character: str | None
    facts: dict[str, Any]


@dataclass(frozen=True)
class LedgerLine:
    character: str
    currency: str
    amount: int
    reason: str
    entry_index: int
    """The entry told next, which explains the line."""


@dataclass
class Situation(Generic[SheetT, SceneT, HouseRulesT]):
    scene: SceneT
    characters: dict[str, Character[SheetT]]
    house_rules: HouseRulesT
    tables: Tables = field(default_factory=dict)

    def character(self, character_id: str) -> Character[SheetT]:
        if character_id not in self.characters:
            raise Refusal("That character is not at this table.")
        return self.characters[character_id]


class Play(Situation[SheetT, SceneT, HouseRulesT]):
    """A private copy of the situation for a rule to change. When the rule returns, it is the outcome."""

    def __init__(
        self,
        situation: Situation[SheetT, SceneT, HouseRulesT],
        dice: Dice,
        *,
        actor: str | None,
        by_gm: bool,
        library: Library | None = None,
    ) -> None:
        characters = {
            key: replace(character, sheet=character.sheet.deep_copy(), balances=dict(character.balances))
            for key, character in situation.characters.items()
        }
        super().__init__(situation.scene.deep_copy(), characters, situation.house_rules, situation.tables)
        self.dice = dice
        self.actor_id = actor
        self.by_gm = by_gm
        self.library = library or Library()
        self.entries: list[Entry] = []
        self.ledger: list[LedgerLine] = []

    @property
    def actor(self) -> Character[SheetT]:
        """The sender's character, or the one that the GM acts for."""
        if self.actor_id is None:
            raise Refusal("Say which character does this." if self.by_gm else "Seat a character first.")
        return self.character(self.actor_id)

    def require_gm(self, to_do: str) -> None:
        if not self.by_gm:
            raise NotYourRole(f"Only the GM can {to_do}.")

    def tell(
        self,
        audience: Audience,
        kind: str,
        text: str,
        about: Character[SheetT] | None = None,
        /,
        **facts: Any,
    ) -> None:
        self.entries.append(Entry(kind, text, audience, about.id if about else None, facts))

    def announce(self, kind: str, text: str, about: Character[SheetT] | None = None, /, **facts: Any) -> None:
        """Tell the table first, ahead of what has been told so far. Every ledger line so far points here."""
        self.entries.insert(0, Entry(kind, text, Audience.TABLE, about.id if about else None, facts))
        self.ledger = [replace(line, entry_index=0) for line in self.ledger]

    def award(self, character: Character[SheetT], currency: str, amount: int, reason: str) -> None:
        if amount:
            character.balances[currency] = character.balance(currency) + amount
            self.ledger.append(LedgerLine(character.id, currency, amount, reason, len(self.entries)))

    def charge(self, character: Character[SheetT], currency: str, price: int, reason: str) -> None:
        if (held := character.balance(currency)) < price:
            raise Refusal(f"That costs {price} {currency}, and {character.name} has {held}.")
        self.award(character, currency, -price, reason)
