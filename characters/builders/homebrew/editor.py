"""One part of the game is open at a time, so even the largest game is a small form.

The page carries the whole draft in one hidden field. Whichever tab sends it, nothing is lost or mixed up.
"""

import re
from collections import defaultdict
from functools import cached_property
from typing import Any

from django.http import QueryDict
from pydantic import BaseModel, ValidationError

from characters.builders.homebrew import arranging, merging, shapes
from characters.builders.homebrew.arranging import Removed
from characters.builders.homebrew.consequences import Consequences, consequences
from characters.builders.homebrew.keys import names_for, problem_with_key, settle_key
from characters.builders.homebrew.preview import Preview, TestRoll
from characters.builders.homebrew.rows import Node, Row, row_of
from characters.builders.homebrew.writing import Mistake, Writing, comparison
from characters.builders.rules_editor import RulesEditor
from rules import Dice, Refusal
from rules.custom.defining import differences
from rules.custom.definition import Definition
from rules.custom.reading import MOST_CHARACTERS
from rules.custom.state import Table

LARGEST_DRAFT = 250_000
"""As JSON. The longest definition, made of the smallest rows, takes about half."""
_TOO_LONG = f"That is far past the limit of {MOST_CHARACTERS:,} characters for a game. Shorten it to go on."


class Outline(BaseModel):
    game: Row
    began_with: merging.Marks
    open: str = ""
    removed: Removed | None = None
    brought: list[str] = []
    clashes: list[str] = []


class HomebrewEditor(RulesEditor):
    def __init__(self, situation: Table, draft: dict[str, Any], dice: Dice) -> None:
        self.table, self.dice = situation, dice
        self._draft = draft
        self.tried: dict[str, int] = draft.get("tried", {})
        self.focus = ""
        """The id of the control that the keyboard goes on from."""
        self._to_roll: tuple[str, int | None] | None = None

    @cached_property
    def outline(self) -> Outline:
        if "outline" in self._draft:
            return Outline.model_validate_json(self._draft["outline"])
        saved = self._rows_of(self.table)
        return Outline(game=saved, began_with=merging.marks_of(saved))

    def _rows_of(self, table: Table) -> Row:
        # Values are stored by key, so once there are any, a key stays when its label changes.
        return row_of(table.scene.definition.data, pinned=bool(table.characters or table.scene.values))

    @property
    def packed(self) -> str:
        return self.outline.model_dump_json(exclude_defaults=True)

    @property
    def draft(self) -> dict[str, Any]:
        return {"outline": self.packed, "tried": self.tried, "last_good": self._last_good.data}

    @property
    def game(self) -> Node:
        return Node(self.outline.game)

    def _node(self, row_id: str) -> Node | None:
        return next((node for node in self.game.walk() if node.row.id == row_id), None)

    def take(self, posted: QueryDict) -> None:
        self.outline = _unpacked(posted.get("outline", ""))
        self._take_inputs(posted)
        self.tried = {
            name.removeprefix("try-"): int(text)
            for name in posted
            if re.fullmatch(r"try-\w{1,40}", name)
            and re.fullmatch(r"-?[0-9]{1,7}", text := str(posted[name]))
        }
        verb, target, detail = [*posted.get("do", "").split(" "), "", ""][:3]
        if verb == "roll":
            self._to_roll = target, int(detail) if re.fullmatch(r"[0-9]{1,2}", detail) else None
        elif node := self._node(target):
            self._do(verb, node, detail)
        if len(self.packed) > LARGEST_DRAFT:
            raise Refusal(_TOO_LONG)

    def _take_inputs(self, posted: QueryDict) -> None:
        part = self._node(self.outline.open)
        unsettled = []
        for node in (self.game, *(part.walk() if part and part.parent else ())):
            sent = [(each, posted.get(f"{node.row.id}-{each.name}")) for each in node.shape.inputs]
            test = node.row.text("test")
            edited = {each.name for each, text in sent if text is not None and node.row.take(each, text)}
            if (
                test and not node.row.text("test") and "when" not in edited
            ):  # The formula starts as what it was.
                node.row.typed["when"] = comparison(test, node.row.text("when"))
            if node.shape.keyed and (edited & {"label", "key"} or problem_with_key(node)):
                unsettled.append(node)
        for node in unsettled:  # Only now, or a formula as it was sent would undo the renaming.
            settle_key(node)

    def _do(self, verb: str, node: Node, detail: str) -> None:
        outline = self.outline
        match verb:
            case "show":
                self._show(node, detail)
            case "open":
                outline.open = "" if outline.open == node.row.id else node.row.id
                self.focus = f"{node.row.id}-open"
            case "add":
                self._show(arranging.add(node, arranging.listing_of(node, detail)))
            case "stats":
                arranging.offer_every_stat(node)
            case "copy":
                self._show(arranging.duplicate(node))
            case "up" | "down":
                arranging.move(node, -1 if verb == "up" else 1)
                self.focus = f"{node.row.id}-{verb}"
            case "remove":
                outline.removed, self.focus = arranging.remove(node), "put-back"
            case "restore" if removed := outline.removed:
                listing, outline.removed = arranging.listing_of(node, removed.listing), None
                self._show(arranging.insert(node, listing, removed.row, removed.position))

    def _show(self, node: Node, name: str | None = None) -> None:
        if node.parent:
            self.outline.open = node.part.row.id
        self.focus = f"{node.row.id}-{node.inputs[0].name if name is None else name}"

    @cached_property
    def _checked(self) -> tuple[Definition | None, list[Mistake]]:
        writing = Writing(self.game)
        return writing.check(), writing.mistakes

    @property
    def mistakes(self) -> list[Mistake]:
        return self._checked[1]

    @cached_property
    def problems(self) -> dict[str, list[str]]:
        """By the id of an input or a list, and again by that of its part."""
        problems = defaultdict(list)
        for mistake in self.mistakes:
            problems[mistake.input_id].append(mistake.problem)
            problems[mistake.node.part.row.id].append(mistake.problem)
        return dict(problems)

    @cached_property
    def _last_good(self) -> Definition:
        if definition := self._checked[0]:
            return definition
        earlier = self._draft.get("last_good")
        return Definition.model_validate(earlier) if earlier else self.table.scene.definition

    @cached_property
    def open_part(self) -> Node | None:
        return self._node(self.outline.open)

    @property
    def names(self) -> dict[str, str]:
        return names_for(self.open_part) if self.open_part else {}

    @cached_property
    def preview(self) -> Preview:
        """While there is a mistake, of the game as it last had none."""
        part = self.open_part
        return Preview(
            self._last_good, self.tried, part.row.key if part and part.shape is shapes.MOVE else None
        )

    @cached_property
    def test_roll(self) -> TestRoll | None:
        return self.preview.roll(*self._to_roll, self.dice) if self._to_roll else None

    @cached_property
    def _saved(self) -> Row:
        return self._rows_of(self.table)

    @property
    def changed(self) -> list[str]:
        return merging.changes(self.outline.game, self._saved, self.outline.began_with)

    def catch_up(self) -> bool:
        outline, marks = self.outline, merging.marks_of(self._saved)
        if list(marks.items()) == list(outline.began_with.items()):
            return False
        brought, clashes = merging.merge(outline.game, self._saved, outline.began_with)
        outline.brought = list(dict.fromkeys(outline.brought + brought))
        outline.clashes = list(dict.fromkeys(outline.clashes + clashes))
        outline.began_with = marks
        return True

    def finish(self) -> str | None:
        if definition := self._checked[0]:
            return definition.toml
        self._show(self.mistakes[0].node, self.mistakes[0].name)
        return None

    def start_from(self, other: Table) -> None:
        self.outline.game = self._rows_of(other)

    @property
    def news(self) -> str | None:
        """What the log will tell the players."""
        old, new = self.table.scene.definition.public, self._last_good.public
        return None if old.toml == new.toml else differences(old, new)

    @property
    def drops_comments(self) -> bool:
        scene = self.table.scene
        return scene.text.count("#") > scene.definition.toml.count("#")

    @cached_property
    def consequences(self) -> Consequences:
        return consequences(self.table, self._last_good)


def _unpacked(packed: str) -> Outline:
    if len(packed) > LARGEST_DRAFT:
        raise Refusal(_TOO_LONG)
    try:
        outline = Outline.model_validate_json(packed)
    except ValidationError:
        raise Refusal("This page can't be read. Reload it to go on from your draft.") from None
    for node in Node(outline.game).walk():
        for listing in node.shape.lists:
            # Two GMs' additions together may pass a limit, and must then be there to remove.
            if len(node.row.rows(listing.name)) > listing.most * (1 if node.parent else 2):
                raise Refusal(f"There can be {listing.most} {listing.shape.noun}s at most.")
    return outline
