"""Keys are made from labels, and whatever names a key follows it when it changes."""

import re
from itertools import count

from django.utils.text import slugify

from characters.builders.homebrew import shapes
from characters.builders.homebrew.rows import Node
from rules.custom.definition import TOTAL
from rules.dice.figures import NAME

_KEY = re.compile(r"[a-z][a-z0-9_]{0,39}")
_LONGEST_MADE = 24
_NUMBERS = ("stats", "tracks", "figures")
_OF_A_MOVE = ("ask", "let", "roll")


def typed_key(node: Node) -> str:
    return node.row.text("key").strip().removeprefix("@").lower()


def problem_with_key(node: Node) -> str | None:
    if (key := typed_key(node)) in ("", node.row.key):
        return None
    if _KEY.fullmatch(key):
        return f"The name {key} is taken. Choose another key."
    return "A key is up to 40 small letters, digits and _, and starts with a letter."


def settle_key(node: Node) -> None:
    """The typed key if it can be had, and with none typed, one from the label."""
    row, taken, key = node.row, _taken(node), typed_key(node)
    if not key:
        words = slugify(row.text("label")[:60]).replace("-", "_").lstrip("0123456789_")
        stem = words[:_LONGEST_MADE].rstrip("_") or node.shape.noun
        key = next(each for n in count(1) if (each := f"{stem}_{n}" if n > 1 else stem) not in taken)
    if key != row.key and key not in taken and _KEY.fullmatch(key):
        if row.key and node.shape not in (shapes.MOVE, shapes.FIELD):
            _follow(node, key)
        row.key = key


def _taken(node: Node) -> set[str]:
    game = node.game.row
    if node.shape is shapes.MOVE:
        return {row.key for row in game.rows("moves") if row is not node.row}
    rivals = [row for name in _NUMBERS for row in game.rows(name)]
    if node.part is node:
        rivals += game.rows("fields")
    moves = game.rows("moves") if node.part is node else [node.part.row]
    rivals += [row for move in moves for name in _OF_A_MOVE for row in move.rows(name)]
    return {TOTAL} | {row.key for row in rivals if row is not node.row}


def _follow(renamed: Node, new: str) -> None:
    old = renamed.row.key
    for node in (renamed.parent or renamed).walk():
        typed = node.row.typed
        for field in node.shape.inputs:
            held = typed.get(field.name)
            if field.kind in ("formula", "dice") and isinstance(held, str):
                typed[field.name] = NAME.sub(
                    lambda name: f"@{new}" if name[1].lower() == old else name[0], held
                )
            elif field.kind == "track" and held == old:
                typed[field.name] = new


def names_for(part: Node) -> dict[str, str]:
    """What the formulas of one part may read, and what each is called."""
    game = part.game.row
    rows = [row for name in _NUMBERS for row in game.rows(name) if row is not part.row]
    if part.shape is shapes.TRACK and part.row.text("shared"):
        rows = [row for row in rows if row.text("shared")]
    if not part.row.text("secret"):
        rows = [row for row in rows if not row.text("secret")]
    names = {row.key: row.text("label") for row in rows}
    if part.shape is not shapes.MOVE:
        return names
    own = {
        node.row.key: node.name
        for node in part.walk()
        if node.shape.keyed and node is not part and not node.is_the_only_roll
    }
    return own | ({TOTAL: "The roll's total"} if part.row.rows("roll") else {}) | names
