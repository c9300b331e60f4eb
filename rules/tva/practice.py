"""The practice table: three agents, played to the middle of a dive."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.contract import Practice, Titled
from rules.tva.scene import Team
from rules.tva.words import Area

_CAST = {
    "Ren": {
        "name": "Okafor", "designation": "04417", "former_life": "lighthouse keeper", "age": 30,
        "force": 4, "instinct": 3, "access": 2, "talent": "athletics", "mentor": 6,
        "personal_agenda": "Find the reality where the light never went out.",
    },
    "Mika": {
        "name": "Voss", "designation": "71208", "former_life": "insurance investigator", "age": 47,
        "force": 2, "instinct": 4, "access": 3, "talent": "investigation", "mentor": 5, "technique": "time_stick",
    },
    "Sol": {
        "name": "Amano", "designation": "00863", "former_life": "subway announcer", "age": 24, "rest": 66,
        "force": 3, "instinct": 2, "access": 4, "talent": "logistics", "mentor": 4,
    },
}  # fmt: skip

# No throw here adds more than 24, and Okafor's target zone is 27 wide: they cannot leap over it.
_LEAD_AREAS = (Area.ATHLETICS, Area.INTUITION, Area.STRATEGY)


def _script(look: Callable[[], Team]) -> Iterator[dict[str, Any]]:
    okafor, voss, amano = look().characters

    def attempt(agent: str, area: Area) -> Iterator[dict[str, Any]]:
        yield {"action": "tva.attempt", "character": agent, "attribute": area.attribute, "area": area}
        sheet = look().characters[agent].sheet
        if sheet.dive and sheet.dive.waiting:
            yield {"action": "tva.talent" if area in sheet.talents else "tva.accept", "character": agent}
        if (diver := look().characters[agent].sheet.dive) and diver.waiting:
            yield {"action": "tva.accept", "character": agent}

    def reveal(*titles: str) -> Iterator[dict[str, Any]]:
        return ({"action": "prop.reveal", "prop": Titled(title)} for title in titles)

    yield {"action": "tva.start_dive", "case": Titled("The Night Train to Trieste"), "lead": okafor}
    yield from reveal("Keep the file true", "Miles to the viaduct")
    for area in (Area.LOGISTICS, Area.INTELLIGENCE, Area.ATHLETICS):
        yield from attempt(amano, area)
    yield from reveal("Compartment nine")
    for area in (Area.INVESTIGATION, Area.COMMUNICATION, Area.INVESTIGATION, Area.INTUITION):
        yield from attempt(voss, area)
    yield {"action": "clue.reveal", "prop": Titled("A timetable for 1932"), "finder": voss}
    yield {"action": "prop.tick", "prop": Titled("Miles to the viaduct"), "by": 3}
    yield from reveal("Anton Brezigar", "The roof")
    turn = 0
    while (sheet := look().characters[okafor].sheet).heart_rate < sheet.zones.target_low:
        yield from attempt(okafor, _LEAD_AREAS[turn % len(_LEAD_AREAS)])
        turn += 1
    yield {
        "action": "say",
        "text": "He is out on the roof, and the tunnel is coming. Okafor, you're in the zone. How many dice?",
    }


PRACTICE = Practice("Practice table", _CAST, _script)
