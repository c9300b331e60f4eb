"""From rows to a definition, or to the input that each mistake belongs to."""

import re
from dataclasses import dataclass
from typing import Any

from characters.builders.homebrew import shapes
from characters.builders.homebrew.keys import problem_with_key
from characters.builders.homebrew.rows import Node
from characters.builders.homebrew.shapes import Input, Listing
from rules.custom.checking import Place
from rules.custom.definition import TOTAL, Definition
from rules.custom.reading import BadDefinition, definition_of

_NOT_IN_THE_FILE = ("key", "test")
_IN_THE_FORMS_WORDS = {
    "Give it either a max or choices.": "Is needed, unless it has choices.",
    "Is needed: only the last outcome has none.": "Is needed.",
    "The last outcome is missing. Add one with no “when”.": "A move needs at least one outcome.",
}


@dataclass(frozen=True)
class Mistake:
    node: Node
    name: str
    """Of an input or a list of that row. With none, it is the whole game's."""
    problem: str

    @property
    def input_id(self) -> str:
        return f"{self.node.row.id}-{self.name}"

    @property
    def where(self) -> str:
        labels = {each.name: each.label for each in self.node.shape.inputs}
        labels |= {each.name: each.title for each in self.node.shape.lists}
        steps = [self.node.part.name, self.node.name, labels.get(self.name)]
        return ", ".join(dict.fromkeys(filter(None, steps)))


class Writing:
    """The tables and lists that one row stands for."""

    def __init__(self, node: Node) -> None:
        self.mistakes: list[Mistake] = []
        self._inputs: dict[Place, tuple[Node, str]] = {(): (node, "")}
        self.data = self._table(node, ())

    def check(self) -> Definition | None:
        """For a whole game. Adds to `mistakes`."""
        try:
            definition = definition_of(self.data)
        except BadDefinition as bad:
            for fault in bad.faults:
                place = fault.place
                while place not in self._inputs:
                    place = place[:-1]
                problem = _IN_THE_FORMS_WORDS.get(fault.problem, fault.problem)
                self.mistakes.append(Mistake(*self._inputs[place], problem.replace("its min", "the lowest")))
            return None
        return None if self.mistakes else definition

    def _table(self, node: Node, place: Place) -> dict[str, Any]:
        data: dict[str, Any] = {}
        self._note_key(node, place)
        for field in node.inputs:
            self._inputs[*place, field.name] = node, field.name
            if field.name not in _NOT_IN_THE_FILE and (value := _read(node, field)) is not None:
                data[field.name] = value
        if "when" in data and (test := node.row.text("test")):
            data["when"] = comparison(test, str(data["when"]))
        if (
            node.shape is shapes.ASK
            and "choices" in node.row.lists
            and isinstance(node.row.typed.get("min"), int)
        ):
            data["min"] = node.row.typed["min"]  # It means nothing beside choices, but a file may have it.
        for listing in node.shape.lists:
            self._inputs[*place, listing.name] = node, listing.name
            held = self._list(node, listing, (*place, listing.name))
            if held or listing.shape is shapes.OUTCOME:
                data[listing.name] = held
        return data

    def _note_key(self, node: Node, place: Place) -> None:
        if node.shape.keyed:
            self._inputs[place] = node, "key"
            if problem := problem_with_key(node):
                self.mistakes.append(Mistake(node, "key", problem))

    def _list(self, parent: Node, listing: Listing, place: Place) -> Any:
        nodes = parent.children(listing)
        match listing.shape:
            case shapes.ROLL | shapes.OTHER_DICE:
                return self._rolls(parent, nodes, place)
            case shapes.LET:
                return self._values(nodes, [node.row.key for node in nodes], place)
            case shapes.CHANGE:
                return self._values(nodes, [node.row.text("track") for node in nodes], place)
            case shape if shape.keyed:
                return {node.row.key: self._table(node, (*place, node.row.key)) for node in nodes}
        return [self._table(node, (*place, n)) for n, node in enumerate(nodes)]

    def _rolls(self, parent: Node, nodes: list[Node], place: Place) -> Any:
        """An exception's rolls take the names of the move's own."""
        own = parent.part.row.rows("roll")
        if len(nodes) != len(own):
            self.mistakes.append(Mistake(parent, "roll", f"Needs as many rolls as the move has: {len(own)}."))
        if len(own) == 1 and nodes and not own[0].text("key").strip():
            self._inputs[place] = nodes[0], "value"
            return _read(nodes[0], nodes[0].shape.inputs[0])
        return self._values(nodes, [row.key for row in own], place)

    def _values(self, nodes: list[Node], keys: list[str], place: Place) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for node, key in zip(nodes, keys, strict=False):
            self._note_key(node, (*place, key))
            self._inputs[*place, key] = node, "value"
            if problem := _problem_with_track(node, values):
                self.mistakes.append(Mistake(node, "track", problem))
            elif not node.row.text("value").strip():
                self.mistakes.append(Mistake(node, "value", "Is needed."))
                values[key] = "0"  # So that what reads it is not blamed too.
            else:
                values[key] = node.row.typed["value"]
        return values


def comparison(test: str, against: str) -> str:
    against = against.strip()
    return f"@{TOTAL} {test} " + (against if re.fullmatch(r"[-@]?\w*", against) else f"({against})")


def _problem_with_track(node: Node, earlier: dict[str, Any]) -> str | None:
    if node.shape is not shapes.CHANGE:
        return None
    if (key := node.row.text("track")) in earlier:
        return "This outcome changes that track already."
    if all(row.key != key for row in node.game.row.rows("tracks")):
        return "That track is gone. Choose another, or remove this change."
    return None


def _read(node: Node, field: Input) -> Any:
    if not (text := node.row.text(field.name).strip()):
        return None
    match field.kind:
        case "flag":
            return True
        case "lines":
            return [line for line in text.split("\n") if line.strip()]
        case "number" if re.fullmatch(r"[-+]?[0-9]{1,12}", text):
            return int(text)
    return node.row.typed[field.name]
