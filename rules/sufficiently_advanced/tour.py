"""The Lantern in five minutes: a Twist spent, a Twist earned, and a door forced."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.contract import Titled
from rules.sufficiently_advanced.scene import Party
from rules.welcome import Step

Look = Callable[[], Party]
Commands = Iterator[dict[str, Any]]

CASE = Titled("The Lantern That Went Out")
_FIND_THEM = Titled("Find the people of Lantern")


def does(character: str | None, action: str, **fields: Any) -> dict[str, Any]:
    return {"action": f"sufficiently_advanced.{action}", "character": character, **fields}


def _open(look: Look) -> Commands:
    yield {"action": "session.open", "case": CASE}


def _in_the_gardens(look: Look) -> Commands:
    yield {"action": "case.start", "case": CASE}
    yield from ({"action": "prop.reveal", "prop": prop} for prop in (_FIND_THEM, Titled("Tallow")))
    yield does(None, "new_scene", prop=Titled("The empty gardens"))
    yield {"action": "say", "npc": "Tallow", "text": "Welcome. Please keep off the grass. I do mean that."}


def _twist(look: Look) -> Commands:
    _, ninefold, _ = look().characters
    yield does(ninefold, "use_theme", theme="comprehension", text="the sprinklers keep time in a code")


def _at_the_vault(look: Look) -> Commands:
    _, ninefold, tam = look().characters
    yield {"action": "clue.reveal", "prop": Titled("The rhythm of the sprinklers"), "finder": ninefold}
    yield does(None, "new_scene", prop=Titled("The vault under the lake"))
    answers = {"core_values": "yes", "expertise": "yes", "capabilities": "maybe", "ingenuity": "no"}
    yield does(tam, "attempt", title="Force the vault door", answers=answers)


def _push(look: Look) -> Commands:
    _, _, tam = look().characters
    yield does(tam, "push", question="capabilities")


def _inside(look: Look) -> Commands:
    _, _, tam = look().characters
    yield does(tam, "settle_attempt", succeeds=True)
    yield {"action": "clue.reveal", "prop": Titled("Four million cold beds"), "finder": tam}


def _bad_luck(look: Look) -> Commands:
    ilse, _, _ = look().characters
    yield does(ilse, "offer_bad_luck", level="minor", core_value="Kinship", text="her brother sleeps here")


def _at_dawn(look: Look) -> Commands:
    for hero in look().characters.values():
        if hero.sheet.offer:
            yield does(hero.id, "answer_bad_luck", accept=True)
    yield does(None, "new_scene", prop=Titled("The hearing at dawn"))
    yield {"action": "prop.complete", "prop": _FIND_THEM}
    yield {"action": "say", "text": "“Is anybody home?” asks the magistrate, and every sprinkler answers."}


def _close(look: Look) -> Commands:
    yield {"action": "session.close"}


TOUR = (
    Step(
        "Start the evening",
        "You are the GM, and we play your three characters. Four million people have vanished from a habitat. "
        "The case is prepared: start the evening, which deals everyone their Twists.",
        "session.open",
        _open,
        _in_the_gardens,
    ),
    Step(
        "Twist the story",
        "Now you have Ninefold's controls. Use the Comprehension Theme, and say what they notice in the gardens. "
        "The first trivial Effect of a scene is free.",
        "sufficiently_advanced.use_theme",
        _twist,
        _at_the_vault,
        acts_for="Mika",
    ),
    Step(
        "Push a Basic Action",
        "Tam is forcing the vault door, with two yeses of the three that it takes. "
        "Spend 1 Reserve to turn the maybe into a yes.",
        "sufficiently_advanced.push",
        _push,
        _inside,
        acts_for="Sol",
    ),
    Step(
        "Offer Bad Luck",
        "Trouble pays in Twists, and pays the least powerful best. Offer Ilse some: who does she know in these beds?",
        "sufficiently_advanced.offer_bad_luck",
        _bad_luck,
        _at_dawn,
    ),
    Step(
        "Close the session",
        "Lantern is saved. Close the session from the menu, and the table writes the recap.",
        "session.close",
        _close,
    ),
)
