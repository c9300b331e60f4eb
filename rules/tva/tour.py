"""The night train in ten minutes, from the briefing to the debrief."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any

from rules.contract import Titled
from rules.tva.heart_rate import Zone
from rules.tva.scene import Agent, Team
from rules.tva.words import Area
from rules.welcome import Step

Look = Callable[[], Team]
Commands = Iterator[dict[str, Any]]

CASE = Titled("The Night Train to Trieste")
OKAFOR, VOSS, AMANO = range(3)
_FIND_HIM, _KEEP_THE_FILE = "Find who is making the train late", "Keep the file true"
# No throw here adds more than 24, and Okafor's target zone is 27 wide: they cannot leap over it.
_CHASE = {
    Area.ATHLETICS: "Leap to the next carriage",
    Area.INTUITION: "Duck the signal arm",
    Area.STRATEGY: "Cut him off",
}


def _agent(look: Look, who: int) -> Agent:
    return list(look().characters.values())[who]


def reveal(*titles: str) -> Commands:
    return ({"action": "prop.reveal", "prop": Titled(title)} for title in titles)


def attempt(look: Look, who: int, area: Area, intent: str, **more: Any) -> Commands:
    """To its verdict."""
    agent = _agent(look, who)
    fields = {"attribute": area.attribute, "area": area, "intent": intent, **more}
    yield {"action": "tva.attempt", "character": agent.id, **fields}
    yield from _settle(look, who)


def _settle(look: Look, who: int) -> Commands:
    agent = _agent(look, who)
    if (diver := agent.sheet.dive) and diver.waiting and diver.waiting.area in agent.sheet.talents:
        yield {"action": "tva.talent", "character": agent.id}
    if (diver := _agent(look, who).sheet.dive) and diver.waiting:
        yield {"action": "tva.accept", "character": agent.id}


def chase_into_the_zone(look: Look) -> Commands:
    for area, intent in islice(cycle(_CHASE.items()), 40):
        sheet = _agent(look, OKAFOR).sheet
        if not sheet.diving or sheet.heart_rate >= sheet.zones.target_low:
            return
        yield from attempt(look, OKAFOR, area, intent)


def _say(text: str, npc: str | None = None) -> dict[str, Any]:
    return {"action": "say", "text": text, "npc": npc}


def _start(look: Look) -> Commands:
    yield {"action": "session.open", "title": CASE.title}
    yield {"action": "tva.start_dive", "case": CASE, "lead": _agent(look, OKAFOR).id}


def _on_the_platform(look: Look) -> Commands:
    yield {"action": "case.start", "case": CASE}
    yield from reveal(_FIND_HIM, _KEEP_THE_FILE, "Miles to the viaduct")
    yield _say("The whistle goes, and you have no tickets. What do you do?")


def _ask(look: Look) -> Commands:
    yield {"action": "tva.ask", "everyone": True, "attribute": "force", "prompt": "Catch the last step"}


def _others_board(look: Look) -> Commands:
    for who in (VOSS, AMANO):
        yield from attempt(look, who, Area.ATHLETICS, "Catch the last step")


def _board(look: Look) -> Commands:
    yield from attempt(look, OKAFOR, Area.ATHLETICS, "Catch the last step")


def _along_the_train(look: Look) -> Commands:
    yield from _settle(look, OKAFOR)
    yield from reveal("The dining car", "Mira")
    yield _say("Papa chose this train. He says it has never once been late.", "Mira")
    yield from reveal("Compartment nine")
    yield from attempt(look, VOSS, Area.INVESTIGATION, "Search compartment nine")


def _credit(look: Look) -> Commands:
    yield {"action": "clue.reveal", "prop": Titled("The inquest report"), "finder": _agent(look, VOSS).id}


def _onto_the_roof(look: Look) -> Commands:
    yield {"action": "prop.tick", "prop": Titled("Miles to the viaduct"), "by": 3}
    yield from reveal("The roof", "Anton Brezigar")
    yield from chase_into_the_zone(look)


def _seize_him(look: Look) -> Commands:
    dice = 6 if _agent(look, OKAFOR).sheet.zone is Zone.TARGET else None
    yield from attempt(look, OKAFOR, Area.STRATEGY, "Seize him before the tunnel", dice=dice)


def _cornered(look: Look) -> Commands:
    yield from _settle(look, OKAFOR)
    yield from reveal("The halt with no name")
    yield _say("My daughter is aboard. Save her, and I will come quietly.", "Anton Brezigar")


def _process(look: Look) -> Commands:
    okafor = _agent(look, OKAFOR).id
    yield {"action": "tva.note_processed", "character": okafor, "card": Titled("Anton Brezigar")}


def _at_the_viaduct(look: Look) -> Commands:
    yield from reveal("The Sabla viaduct")
    yield from attempt(look, AMANO, Area.LOGISTICS, "Make sixty-one people vanish on paper")
    yield from ({"action": "prop.complete", "prop": Titled(title)} for title in (_FIND_HIM, _KEEP_THE_FILE))
    yield _say(
        "At 04:12 the train falls, empty. One carriage rolls to rest in the snow, with everyone in it."
    )


def _debrief(look: Look) -> Commands:
    yield {"action": "tva.debrief", "completed": True}


TOUR = (
    Step(
        "Start the dive",
        "You are the GM, and we play your three agents. Somebody is making a doomed train late. "
        "The case is prepared: start the dive.",
        "tva.start_dive",
        _start,
        _on_the_platform,
    ),
    Step(
        "Ask for a roll",
        "The briefing and the first scene are out, and the train is leaving. Ask everyone for Force. "
        "The request lands on each player's phone, one tap from rolling.",
        "tva.ask",
        _ask,
        _others_board,
    ),
    Step(
        "Roll as a player",
        "The others have had their turn. Now you have Okafor's controls: roll Force. 11 or more succeeds, "
        "and whatever the dice show is added to Okafor's heart rate.",
        "tva.attempt",
        _board,
        _along_the_train,
        acts_for="Ren",
    ),
    Step(
        "Give them a clue",
        "Voss has searched compartment nine, and even a failure never hides a clue. "
        "Open “The inquest report”, and tap Voss as its finder.",
        "clue.reveal",
        _credit,
        _onto_the_roof,
        prop="The inquest report",
    ),
    Step(
        "In the zone",
        "The chase has driven Okafor's heart into the target zone. Now you choose how many dice to roll, "
        "and each 6 earns a CP. But past the maximum, failing hurts. Roll Force: how many do you dare?",
        "tva.attempt",
        _seize_him,
        _cornered,
        acts_for="Ren",
    ),
    Step(
        "Process the Hostile",
        "Anton has stopped running. Open his card, read the side that only you can see, "
        "and mark him as processed by Okafor.",
        "tva.note_processed",
        _process,
        _at_the_viaduct,
        prop="Anton Brezigar",
    ),
    Step(
        "Debrief",
        "The file is true, and nobody died. End the dive. Every award is worked out for you, "
        "and you can change any of them before it is paid.",
        "tva.debrief",
        _debrief,
    ),
)
