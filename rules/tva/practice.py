"""The practice table: three agents, played to the middle of a dive."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.contract import Practice, Titled
from rules.tva.scene import Team
from rules.tva.tour import AMANO, CASE, TOUR, VOSS, attempt, chase_into_the_zone, reveal
from rules.tva.words import Area

_CAST = {
    "Ren": {
        "name": "Okafor", "designation": "04417", "former_life": "lighthouse keeper", "age": 30,
        "force": 4, "instinct": 3, "access": 2, "talent": "athletics", "mentor": 6,
        "personal_agenda": "Find the reality where the light never went out.",
        "mentor_agenda": "Bring back the Hostile's watch.",
    },
    "Mika": {
        "name": "Voss", "designation": "71208", "former_life": "insurance investigator", "age": 47,
        "force": 2, "instinct": 4, "access": 3, "talent": "investigation", "mentor": 5, "technique": "time_stick",
        "personal_agenda": "Prove that one accident was no accident.",
    },
    "Sol": {
        "name": "Amano", "designation": "00863", "former_life": "subway announcer", "age": 24, "rest": 66,
        "force": 3, "instinct": 2, "access": 4, "talent": "logistics", "mentor": 4,
        "personal_agenda": "Make one announcement that people listen to.",
    },
}  # fmt: skip


def _script(look: Callable[[], Team]) -> Iterator[dict[str, Any]]:
    okafor, voss, _ = look().characters
    yield {"action": "tva.start_dive", "case": CASE, "lead": okafor}
    yield from reveal("Keep the file true", "Miles to the viaduct")
    yield from attempt(look, AMANO, Area.LOGISTICS, "Have the office print three tickets")
    yield from attempt(look, AMANO, Area.INTELLIGENCE, "Pull the passenger list")
    yield from attempt(look, AMANO, Area.ATHLETICS, "Catch the last step")
    yield from attempt(look, VOSS, Area.INVESTIGATION, "Question the porter")
    yield from attempt(look, VOSS, Area.COMMUNICATION, "Win over Madame Orsolya")
    yield from attempt(look, VOSS, Area.INTUITION, "Feel where the minute went")
    yield from reveal("Compartment nine")
    yield from attempt(look, VOSS, Area.INVESTIGATION, "Search the compartment")
    yield {"action": "clue.reveal", "prop": Titled("A timetable for 1932"), "finder": voss}
    yield {"action": "prop.tick", "prop": Titled("Miles to the viaduct"), "by": 3}
    yield from reveal("Anton Brezigar", "The roof")
    yield from chase_into_the_zone(look)
    yield {
        "action": "say",
        "text": "He is out on the roof, and the tunnel is coming. Okafor, you're in the zone. How many dice?",
    }


PRACTICE = Practice("Practice table", _CAST, _script, TOUR)
