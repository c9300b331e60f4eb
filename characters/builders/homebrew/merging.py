"""Two GMs may edit at once. Changes to different parts both stay, and a clash on one is shown before it is saved."""

import json
from hashlib import sha256

from characters.builders.homebrew import shapes
from characters.builders.homebrew.rows import Node, Row
from characters.builders.homebrew.writing import Writing

Marks = dict[str, str]
"""A digest of each part, in order, by its place in the definition."""


def _digest(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()[:10]


def _parts(game: Row) -> dict[str, Node]:
    root = Node(game)
    return {f"{each.name}.{node.row.key}": node for each in shapes.GAME.lists for node in root.children(each)}


def marks_of(game: Row) -> Marks:
    own = {field.name: _digest(game.text(field.name)) for field in shapes.GAME.inputs}
    return own | {place: _digest(Writing(node).data) for place, node in _parts(game).items()}


def _names(*games: Row) -> dict[str, str]:
    names = {field.name: field.label for field in shapes.GAME.inputs}
    return names | {place: node.name for game in games for place, node in _parts(game).items()}


def _reordered(marks: Marks, began_with: Marks, section: str) -> bool:
    def order(of: Marks, among: Marks) -> list[str]:
        return [place for place in of if place in among and place.startswith(f"{section}.")]

    return order(marks, began_with) != order(began_with, marks)


def changes(game: Row, saved: Row, began_with: Marks) -> list[str]:
    marks, names = marks_of(game), _names(saved, game)
    changed = [place for place in began_with | marks if marks.get(place) != began_with.get(place)]
    return [names.get(place, place.partition(".")[2]) for place in changed] + [
        f"The order of the {each.name}"
        for each in shapes.GAME.lists
        if _reordered(marks, began_with, each.name)
    ]


def merge(mine: Row, theirs: Row, began_with: Marks) -> tuple[list[str], list[str]]:
    """Changes `mine`. Returns the names of what came in, and of what both changed, where mine stands."""
    my_marks, their_marks, names = marks_of(mine), marks_of(theirs), _names(theirs, mine)
    parts, their_parts = _parts(mine), _parts(theirs)
    brought, clashes = [], []
    for place in began_with | their_marks:
        if their_marks.get(place) in (began_with.get(place), my_marks.get(place)):
            continue
        if my_marks.get(place) != began_with.get(place):
            clashes.append(names[place])
            continue
        brought.append(names[place])
        if place in their_parts:
            parts[place] = their_parts[place]
        elif place in parts:
            del parts[place]
        else:
            mine.typed[place] = theirs.typed.get(place, "")
    their_order = {place: n for n, place in enumerate(their_parts)}
    for section in (each.name for each in shapes.GAME.lists):
        places = [place for place in parts if place.startswith(f"{section}.")]
        if _reordered(their_marks, began_with, section):
            if _reordered(my_marks, began_with, section):
                clashes.append(f"The order of the {section}")
            else:
                brought.append(f"The order of the {section}")
                places.sort(key=lambda place: their_order.get(place, len(their_order)))
        mine.lists[section] = [parts[place].row for place in places]
    return brought, clashes
