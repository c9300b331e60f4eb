"""The practice table: three characters, in the middle of a scene."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.contract import Practice, Titled
from rules.sufficiently_advanced.scene import Party
from rules.sufficiently_advanced.tour import CASE, TOUR, does

_CAST: dict[str, dict[str, Any]] = {
    "Ren": {
        "name": "Ilse Marrow",
        "capabilities": {"biotech": 2, "cognitech": 2, "metatech": 3, "nanotech": 1, "stringtech": 1},
        "civilization": {"name": "The Long Orchard", "core_values": ["Patience", "Kinship"], "benefit": "Cousins everywhere."},
        "core_values": [{"name": "Patience", "rating": 2}, {"name": "Kinship", "rating": 4}, {"name": "Justice", "rating": 3}],
        "themes": [
            {"name": "empathy", "descriptor": "A good listener"}, {"name": "intrigue", "descriptor": "Overheard"},
            {"name": "magnetism", "descriptor": "Old friends"},
        ],
        "locality": "the Orchard", "professions": ["Advocate", "Farmer", "Pilot"],
    },
    "Mika": {
        "name": "Ninefold", "capabilities": {"cognitech": 5, "metatech": 2, "nanotech": 4, "stringtech": 3},
        "civilization": {"name": "The Concordance", "core_values": ["Truth", "Harmony"], "benefit": "Never forgets."},
        "neuroform": ["dataform", "multiple", "parasitic"], "bodiless": True, "group_mind": True,
        "core_values": [{"name": "Truth", "rating": 5}, {"name": "Harmony", "rating": 2}, {"name": "Curiosity", "rating": 3}],
        "themes": [
            {"name": "comprehension", "descriptor": "Hidden patterns"}, {"name": "terror", "descriptor": "Many voices"},
            {"name": "wonder", "descriptor": "Deep time"},
        ],
        "expertise": "master", "professions": ["Archivist", "Codebreaker", "Linguist", "Teacher"],
        "enhanced": [{"name": "adept", "technology": "nanotech"}],
    },
    "Sol": {
        "name": "Tam Okoro", "capabilities": {"biotech": 4, "cognitech": 2, "metatech": 1, "nanotech": 3, "stringtech": 4},
        "civilization": {"name": "The Wake Fleets", "core_values": ["Freedom", "Hospitality"], "benefit": "At home in vacuum."},
        "core_values": [{"name": "Freedom", "rating": 4}, {"name": "Hospitality", "rating": 3}, {"name": "Glory", "rating": 2}],
        "themes": [
            {"name": "action", "descriptor": "Narrow escapes"}, {"name": "romance", "descriptor": "Old flames"},
            {"name": "wonder", "descriptor": "First sight"},
        ],
        "professions": ["Salvager", "Duellist", "Cook"],
    },
}  # fmt: skip


def _script(look: Callable[[], Party]) -> Iterator[dict[str, Any]]:
    ilse, ninefold, tam = look().characters

    yield {"action": "session.open", "case": CASE}
    for title in ("Hours until the claim", "Tallow"):
        yield {"action": "prop.reveal", "prop": Titled(title)}
    yield does(None, "new_scene", prop=Titled("The empty gardens"))
    yield {
        "action": "say",
        "text": "Four million people lived here last week. The gardens are still being watered.",
    }
    yield does(ilse, "start_plot", title="Bring the sleepers home")
    (plot,) = look().scene.plots
    yield does(None, "price_plot", plot=plot, price=15)
    yield does(ilse, "fund_plot", plot=plot, twists=4)
    yield does(ninefold, "fund_plot", plot=plot)
    yield does(ninefold, "use_theme", theme="comprehension", text="the sprinklers keep time in a code")
    yield {"action": "clue.reveal", "prop": Titled("The rhythm of the sprinklers"), "finder": ninefold}
    yield does(None, "new_scene", prop=Titled("The vault under the lake"))
    yield does(tam, "use_theme", theme="action", level="minor", text="a salvaged master key")
    yield does(
        ninefold, "plan_project", title="Decode the gardens", scale="minor", capability="cognitech", minimum=4,
        profession="Codebreaker", core_value="Truth", complexity="complex",
    )  # fmt: skip
    yield does(ninefold, "hasten_project")
    answers = {"core_values": "yes", "expertise": "yes", "capabilities": "maybe", "ingenuity": "no"}
    yield does(tam, "attempt", title="Force the vault door", answers=answers)
    yield does(
        ilse, "offer_bad_luck", level="minor", core_value="Kinship", text="her brother is on the manifest"
    )
    yield {
        "action": "say",
        "text": "Ilse, do you take it? And Tam: one point of Reserve would open that door.",
    }


PRACTICE = Practice("Practice table", _CAST, _script, TOUR)
