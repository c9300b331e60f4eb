"""In every game, what a player tries is in the entry's text, in its facts, and in the recap's best moments."""

import pytest

from tests.rules.sufficiently_advanced.bench import ILSE
from tests.support.cast import Caller
from tests.support.reading import export

pytestmark = pytest.mark.django_db
SA = "sufficiently_advanced"


def table_of(game, **character):
    gm = Caller("Gail").found(game)
    gm.do("campaign.configure", players_enter_dice=True)
    gm.do("session.open")
    return gm, Caller("Ren").join(gm, game=game, name="Ash", **character)


def best_moments(caller):
    return export(caller, "markdown").partition("### Turning points")[2].partition("###")[0]


def bend(gm, ren, effect, **fields):
    ren.do("timeless.propose", ability="Wind", effect=effect)
    gm.do("timeless.offer", character=ren.character)
    return ren.do("timeless.roll", dc=12, faces=[20], **fields)[0]


@pytest.mark.parametrize(("fields", "told"), [({}, "Turn the ferry"), ({"intent": "Sink it"}, "Sink it")])
def test_a_timeless_roll_is_for_the_proposed_effect_unless_it_names_its_own(fields, told):
    gm, ren = table_of("timeless")
    roll = bend(gm, ren, "Turn the ferry", **fields)
    assert (roll["facts"]["intent"], f"“{told}”" in roll["text"]) == (told, True)
    assert told in best_moments(ren)


def test_an_effect_that_was_only_told_aloud_is_no_intent():
    gm, ren = table_of("timeless")
    blank = ren.page().select_one("#propose [type=hidden][name=effect]")["value"]
    roll = bend(gm, ren, blank)
    assert (roll["facts"]["intent"], blank in roll["text"]) == (None, False)


def test_a_basic_action_keeps_its_intent_until_it_is_settled():
    gm, ren = table_of(SA, **ILSE)
    answers = dict.fromkeys(["core_values", "expertise", "capabilities", "ingenuity"], "yes")
    (tried,) = ren.do(f"{SA}.attempt", intent="Talk the door open", answers=answers)
    (settled,) = gm.do(f"{SA}.settle_attempt", character=ren.character)
    for entry in (tried, settled):
        assert entry["facts"]["intent"] == "Talk the door open"
        assert "“Talk the door open”" in entry["text"]
    assert "Talk the door open" in best_moments(ren)
