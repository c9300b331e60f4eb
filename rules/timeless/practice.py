"""The practice table: three souls on their second Quest, one of them about to roll."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.contract import Practice, Titled
from rules.timeless.inspiration import FETTERS, PAST_LIVES, PRESENT_LIVES
from rules.timeless.scene import Circle
from rules.timeless.tour import CASE, TOUR

_CAST = {
    player: {
        "name": name,
        "incarnation": PRESENT_LIVES[n],
        "fetters": [FETTERS[n]],
        "past_incarnations": [PAST_LIVES[n], PAST_LIVES[n + 3]],
    }
    for n, (player, name) in enumerate({"Ren": "Ash", "Mika": "Vesper", "Sol": "Tern"}.items())
}


def _script(look: Callable[[], Circle]) -> Iterator[dict[str, Any]]:
    by_name = {soul.name: soul.id for soul in look().characters.values()}
    ash, vesper, tern = by_name["Ash"], by_name["Vesper"], by_name["Tern"]

    def negotiate(soul: str, ability: str, effect: str, **sides: dict[str, int]) -> Iterator[dict[str, Any]]:
        yield {"action": "timeless.propose", "character": soul, "ability": ability, "effect": effect}
        terms = {
            side: [{"label": label, "count": count} for label, count in weights.items()]
            for side, weights in sides.items()
        }
        yield {"action": "timeless.set_terms", "character": soul, **terms}

    yield {"action": "timeless.open_quest", "title": "The Orchard of Masks", "absent": [tern]}
    yield {"action": "timeless.attend", "character": tern, "present": True}
    yield {"action": "timeless.close_quest"}
    yield {"action": "timeless.open_quest", "case": CASE}
    for title in ("The water rises", "The Ferryman"):
        yield {"action": "prop.reveal", "prop": Titled(title)}
    yield {"action": "say", "text": "The last ferry is leaving, and the child that you came for is aboard."}
    yield from negotiate(
        vesper, "Hear a lie", "Learn where the ferryman is really bound.", boons={"Karma": 1}
    )
    yield {"action": "timeless.roll", "character": vesper, "dc": look().scene.proposals[vesper].terms.dc}
    if vesper in look().scene.backlashes:
        yield {
            "action": "timeless.backlash",
            "character": vesper,
            "text": "The whole quay hears Vesper's thoughts.",
        }
    yield from negotiate(
        ash,
        "Call the wind",
        "Blow the ferry back against the quay.",
        boons={"Power Spot": 1},
        banes={"Consensus Reality": 2},
    )


PRACTICE = Practice("Practice table", _CAST, _script, TOUR)
