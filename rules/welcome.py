"""What a game says to someone who has never played it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Script = Callable[[Callable[[], Any]], Iterable[dict[str, Any]]]
"""Yields commands. It is handed a function that returns the situation as it stands."""


@dataclass(frozen=True)
class Introduction:
    """A character, as its new player meets it."""

    who: str
    """A sentence or two, to "you"."""
    facts: Mapping[str, str]
    """By label. One that is empty is left out."""
    how_to_play: Sequence[str]
    """Three lines."""


@dataclass(frozen=True)
class Step:
    """One thing for a practice table's visitor to do. A command that is refused is passed over."""

    title: str
    text: str
    action: str
    """What they are asked for. Its controls are pointed out, and using one ends the step."""
    done_for_them: Script
    then: Script = lambda look: ()
    """How the rest of the table answers."""
    acts_for: str | None = None
    """The seat in the cast whose controls they need."""
    prop: str | None = None
    """The title of the prop whose page has the control."""
