"""The Ferryman's Price in five minutes: one Quest, and one bending of reality."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.contract import Titled
from rules.timeless.scene import Circle
from rules.welcome import Step

Look = Callable[[], Circle]
Commands = Iterator[dict[str, Any]]

CASE = Titled("The Ferryman's Price")


def _reveal(*titles: str) -> Commands:
    return ({"action": "prop.reveal", "prop": Titled(title)} for title in titles)


def _open(look: Look) -> Commands:
    yield {"action": "session.open", "title": CASE.title}
    yield {"action": "timeless.open_quest", "case": CASE}


def _on_the_quay(look: Look) -> Commands:
    ash, _, _ = look().characters
    yield {"action": "case.start", "case": CASE}
    yield from _reveal("Bring the child home", "The water rises")
    wish = {"ability": "Call the wind", "effect": "Blow the ferry back against the quay."}
    yield {"action": "timeless.propose", "character": ash, **wish}


def _offer(look: Look) -> Commands:
    ash, _, _ = look().characters
    yield {"action": "timeless.set_terms", "character": ash, "boons": [{"label": "Power Spot", "count": 1}]}


def _roll(look: Look) -> Commands:
    ash, _, _ = look().characters
    if proposal := look().scene.proposals.get(ash):
        yield {"action": "timeless.roll", "character": ash, "dc": proposal.terms.dc}


def _under_the_river(look: Look) -> Commands:
    for soul in look().scene.backlashes:
        yield {
            "action": "timeless.backlash",
            "character": soul,
            "text": "The gale takes every roof on the quay.",
        }
    yield from _reveal("The Ferryman", "The drowned town")
    yield {"action": "say", "npc": "The Ferryman", "text": "Come aboard, then, and see what I owe."}


def _credit(look: Look) -> Commands:
    _, vesper, _ = look().characters
    yield {"action": "clue.reveal", "prop": Titled("The bell has no tongue"), "finder": vesper}


def _in_the_belfry(look: Look) -> Commands:
    yield from _reveal("The belfry")
    yield {"action": "say", "text": "He rings the bell at last. The drowned wake, and the river falls."}
    yield {"action": "prop.complete", "prop": Titled("Bring the child home")}


def _close(look: Look) -> Commands:
    yield {"action": "timeless.close_quest"}


TOUR = (
    Step(
        "Begin the Quest",
        "You are the GM, and we play your three souls. A child has boarded the last ferry on the night of the flood. "
        "The case is prepared: begin the Quest.",
        "timeless.open_quest",
        _open,
        _on_the_quay,
    ),
    Step(
        "Weigh it",
        "Ash wants to call the wind, as a past life could. Add a Boon or a Bane, "
        "watch the balance move the DC, and offer it.",
        "timeless.offer",
        _offer,
    ),
    Step(
        "Roll as a player",
        "Now you have Ash's controls. The twenty cells show what each face of the d20 would mean. Roll.",
        "timeless.roll",
        _roll,
        _under_the_river,
        acts_for="Ren",
    ),
    Step(
        "Give them a clue",
        "Under the river, Vesper looks up at the steeple. "
        "Open “The bell has no tongue”, and tap Vesper as its finder.",
        "clue.reveal",
        _credit,
        _in_the_belfry,
        prop="The bell has no tongue",
    ),
    Step(
        "End the Quest",
        "The child is home. End the Quest, and each soul gains Psyche that it takes to every other table.",
        "timeless.close_quest",
        _close,
    ),
)
