"""Adding, copying, moving and removing rows."""

from pydantic import BaseModel

from characters.builders.homebrew import shapes
from characters.builders.homebrew.keys import settle_key
from characters.builders.homebrew.rows import Node, Row, row_of
from characters.builders.homebrew.shapes import Listing
from rules import Refusal
from rules.fields import NAME_LENGTH

_A_NEW_MOVE = {
    "roll": "2d6",
    "outcomes": [
        {"when": "@total >= 7", "label": "Success", "tone": "good"},
        {"label": "Failure", "tone": "bad"},
    ],
}


class Removed(BaseModel):
    """Kept until the next one, so that it can be put back."""

    name: str
    parent: str
    listing: str
    position: int
    row: Row


def listing_of(parent: Node, name: str) -> Listing:
    for listing in parent.shape.lists:
        if listing.name == name:
            return listing
    raise Refusal(f"A {parent.shape.noun} has no such list.")


def insert(parent: Node, listing: Listing, row: Row, position: int) -> Node:
    rows = parent.row.lists.setdefault(listing.name, [])
    if len(rows) >= listing.most:
        raise Refusal(f"There can be {listing.most} {listing.shape.noun}s at most.")
    if any(each.key == row.key for each in rows) and listing.shape.keyed:
        row.key = row.typed["key"] = ""
    rows.insert(position, row)
    node = Node(row, listing.shape, parent, listing)
    if listing.shape.keyed and not row.key:
        settle_key(node)
    return node


def add(parent: Node, listing: Listing) -> Node:
    shape, position = listing.shape, len(parent.row.rows(listing.name))
    row = Row(typed=dict(shape.new))
    match shape:
        case shapes.MOVE:
            row.lists = row_of(_A_NEW_MOVE, shape).lists
        case shapes.OUTCOME:  # The last is what happens otherwise, and stays so.
            position = max(position - 1, 0)
        case shapes.INSTEAD:
            row.lists["roll"] = [Row(typed={"value": each.text("value")}) for each in parent.row.rows("roll")]
        case shapes.CHANGE:
            changed = {each.text("track") for each in parent.row.rows("change")}
            tracks = (each.key for each in parent.game.row.rows("tracks"))
            row.typed["track"] = next((key for key in tracks if key not in changed), "")
    return insert(parent, listing, row, position)


def offer_every_stat(question: Node) -> None:
    listing, choices = listing_of(question, "choices"), question.row.rows("choices")
    offered = {row.text("value") for row in choices}
    missing = [row for row in question.game.row.rows("stats") if f"@{row.key}" not in offered]
    for stat in missing[: listing.most - len(choices)]:
        choice = Row(typed={"label": stat.text("label"), "value": f"@{stat.key}"})
        insert(question, listing, choice, listing.most)


def duplicate(node: Node) -> Node:
    parent, listing = _home_of(node)
    row = node.row.duplicate()
    if "label" in row.typed:
        row.typed["label"] = f"{node.name[: NAME_LENGTH - len(' copy')]} copy"
    return insert(parent, listing, row, node.position + 1)


def move(node: Node, by: int) -> None:
    position = node.position
    node.siblings.insert(max(position + by, 0), node.siblings.pop(position))


def remove(node: Node) -> Removed:
    parent, listing = _home_of(node)
    removed = Removed(
        name=node.name, parent=parent.row.id, listing=listing.name, position=node.position, row=node.row
    )
    del node.siblings[node.position]
    return removed


def _home_of(node: Node) -> tuple[Node, Listing]:
    if node.parent is None or node.listing is None:
        raise Refusal("That can be done only to a part of the game.")
    return node.parent, node.listing
