"""The practice table: a crew of three, halfway through a job."""

from collections.abc import Callable, Iterator
from typing import Any

from rules import Practice
from rules.custom.state import Table

_PRESET = "d6_pool"
_CREW = {
    "Ren": ("Wick", {"prowl": 2, "tinker": 2, "study": 1, "fight": 1}, "Picks locks, and quarrels"),
    "Mika": ("Marlowe", {"sway": 2, "study": 2, "command": 1, "prowl": 1}, "A forger with good manners"),
    "Sol": ("Bruna", {"fight": 2, "command": 2, "tinker": 1, "prowl": 1}, "Once a harbour guard"),
}
_CAST = {
    player: {"name": name, "preset": _PRESET, "values": values, "fields": {"look": look}}
    for player, (name, values, look) in _CREW.items()
}


def _script(look: Callable[[], Table]) -> Iterator[dict[str, Any]]:
    crew = {hero.name: hero.id for hero in look().characters.values()}
    yield {"action": "custom.define", "preset": _PRESET}
    yield {"action": "say", "text": "The tide-ledger is in the customs house, and the night clerk is awake."}
    yield {"action": "custom.move", "character": crew["Wick"], "move": "action", "answers": {"action": 1}}
    yield {"action": "custom.track", "track": "job", "by": 3}
    yield {"action": "custom.track", "track": "alarm", "by": 1}
    yield {"action": "custom.track", "character": crew["Bruna"], "track": "stress", "by": 7}
    yield {
        "action": "custom.move",
        "character": crew["Marlowe"],
        "move": "action",
        "answers": {"action": 4, "push": 1},
    }


PRACTICE = Practice("Practice table", _CAST, _script)
