"""A campaign of each game in which every action has been used, played through the API."""

from tests.support.campaigns import at_any_table, custom, in_the_library, sufficiently_advanced, timeless, tva
from tests.support.campaigns.troupe import Troupe

SCRIPTS = {"tva": tva, "timeless": timeless, "sufficiently_advanced": sufficiently_advanced, "custom": custom}


def play_everything(game, url=None):
    """The `Troupe` that played it. It ends in mid-scene, with steps waiting on people."""
    script = SCRIPTS[game]
    troupe = Troupe.gather(game, script.CHARACTERS, url)
    at_any_table.play(troupe)
    in_the_library.play(troupe)
    script.play(troupe)
    return troupe
