"""A game as its forms hold it: a tree of rows, each with what was typed in it, right or wrong."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from secrets import token_hex
from typing import Annotated, Any

from pydantic import BaseModel, Field

from characters.builders.homebrew import shapes
from characters.builders.homebrew.shapes import Input, Listing, Shape, Typed

_SIMPLE_TEST = re.compile(r"@total ([<>=]=) (-?\d+|@\w+)")


class Row(BaseModel):
    id: Annotated[str, Field(pattern=r"^r[0-9a-f]{10}$")] = Field(default_factory=lambda: f"r{token_hex(5)}")
    """Names its inputs, wherever it is moved to."""
    key: str = ""
    """The one in use, which is always free and well formed. A typed one may be neither."""
    typed: dict[str, Typed] = {}
    lists: dict[str, list["Row"]] = {}

    def text(self, name: str) -> str:
        return str(self.typed.get(name, ""))

    def rows(self, name: str) -> list["Row"]:
        return self.lists.get(name, [])

    def take(self, field: Input, sent: str) -> bool:
        """Says whether it differs. What a browser only respells, such as the ends of lines, stays as it was."""

        def spelt(text: str) -> str:
            return re.sub(r"\r\n?|\n", "\n" if field.kind in ("prose", "lines") else "", text)

        if (sent := spelt(sent)) == spelt(self.text(field.name)):
            return False
        is_a_number = field.kind in ("number", "formula") and re.fullmatch(r"0|-?[1-9][0-9]{0,8}", sent)
        self.typed[field.name] = int(sent) if is_a_number else sent
        return True

    def duplicate(self) -> "Row":
        lists = {name: [row.duplicate() for row in rows] for name, rows in self.lists.items()}
        return Row(key=self.key, typed=dict(self.typed), lists=lists)


@dataclass(frozen=True, eq=False)
class Node:
    """A row, and where it stands."""

    row: Row
    shape: Shape = shapes.GAME
    parent: "Node | None" = None
    listing: Listing | None = None

    def children(self, listing: Listing) -> list["Node"]:
        return [Node(row, listing.shape, self, listing) for row in self.row.rows(listing.name)]

    def walk(self) -> Iterator["Node"]:
        yield self
        for listing in self.shape.lists:
            for child in self.children(listing):
                yield from child.walk()

    @property
    def siblings(self) -> list[Row]:
        """Itself among them."""
        return self.parent.row.rows(self.listing.name) if self.parent and self.listing else [self.row]

    @property
    def position(self) -> int:
        return [row.id for row in self.siblings].index(self.row.id)

    @property
    def is_last(self) -> bool:
        return self.siblings[-1] is self.row

    @property
    def game(self) -> "Node":
        return self.parent.game if self.parent else self

    @property
    def part(self) -> "Node":
        """The stat, track, figure, field or move that it belongs to."""
        return self.parent.part if self.parent and self.parent.parent else self

    @property
    def name(self) -> str:
        label = " ".join((self.row.text("label") or self.row.text("title")).split())[:60]
        return label or f"{self.shape.noun} {self.position + 1}"

    @property
    def inputs(self) -> list[Input]:
        """Those that apply as things stand. The others keep what was typed, in case they come back."""
        idle: tuple[str, ...] = ()
        if self.shape is shapes.OUTCOME and self.is_last:
            idle = ("test", "when")
        elif self.shape is shapes.ASK and self.row.rows("choices"):
            idle = ("min", "max")
        elif self.is_the_only_roll:
            idle = ("key",)
        return [each for each in self.shape.inputs if each.name not in idle]

    @property
    def is_the_only_roll(self) -> bool:
        """And so needs no name."""
        return self.shape is shapes.ROLL and len(self.siblings) == 1 and not self.row.text("key").strip()


def row_of(data: Mapping[str, Any], shape: Shape = shapes.GAME, key: str = "", *, pinned: bool = True) -> Row:
    """From a table of `Definition.data`. A key that is not `pinned` follows its label when that changes."""
    typed = {each.name: _as_typed(data[each.name]) for each in shape.inputs if each.name in data}
    if key and (pinned or "label" not in data):
        typed["key"] = key
    if shape is shapes.OUTCOME:
        if simple := _SIMPLE_TEST.fullmatch(str(data.get("when"))):
            typed |= {"test": simple[1], "when": simple[2]}
        elif "when" not in data:
            typed["test"] = ">="
    lists = {
        each.name: _rows_of(data[each.name], each.shape, pinned) for each in shape.lists if each.name in data
    }
    return Row(key=key, typed=typed, lists=lists)


def _as_typed(value: Any) -> Typed:
    return "yes" if value is True else "\n".join(value) if isinstance(value, list) else value


def _rows_of(held: Any, shape: Shape, pinned: bool) -> list[Row]:
    if isinstance(held, str):
        return [Row(key="roll", typed={"value": held})]
    if isinstance(held, list):
        return [row_of(each, shape, pinned=pinned) for each in held]
    if shape is shapes.CHANGE:
        return [Row(typed={"track": key, "value": amount}) for key, amount in held.items()]
    return [
        row_of(each if isinstance(each, dict) else {"value": each}, shape, key * shape.keyed, pinned=pinned)
        for key, each in held.items()
    ]
