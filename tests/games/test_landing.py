"""Which entries land on the stage, and which of those are rare enough to be called out."""

from sessions.models import Entry
from tests.support.campaigns import SCRIPTS
from tests.support.cast import Caller


def last(caller, kind):
    """How the newest entry of a kind lands: not at all, plainly, or with a tone and a cry."""
    entry = caller.page().select(f'[data-kind="{kind}"]')[-1]
    return entry.has_attr("data-result") and (entry["data-result"], entry.get("data-drama"))


PLAINLY = ("", None)


def test_a_roll_lands_and_talk_does_not(party):
    party.ren.do("roll", expression="d20")
    party.ren.do("say", text="I have [[d6]] coins")
    assert (last(party.ren, "roll"), last(party.ren, "say")) == (PLAINLY, False)


def test_tva_calls_out_entering_the_zone_passing_the_maximum_and_going_down(party):
    gm, ren = party.dive().gm, party.ren

    def attempt(faces, **fields):
        ren.do("tva.attempt", attribute="force", faces=faces, **fields)
        return last(ren, "tva.attempt")

    gm.do("adjust", character=ren.character, field="heart_rate", value=120, reason="A sprint")
    assert attempt([4, 4, 4]) == PLAINLY
    assert attempt([5, 5, 5]) == ("good", "In the zone")
    assert attempt([4, 4, 4]) == PLAINLY
    assert attempt([6, 6, 6]) == PLAINLY
    assert attempt([6, 6, 6]) == ("bad", "Over maximum")
    landings = []
    for dice in (3, 2, 1):
        landings.append(attempt([1] * dice))
        if ren.send("tva.accept").status_code == 200:
            landings[-1] = last(ren, "tva.accept")
    assert landings == [PLAINLY, PLAINLY, ("bad", "Agent down")]


def test_a_crossing_is_called_out_once_however_many_steps_the_attempt_has(party):
    gm, ren = party.dive().gm, party.ren
    gm.do("adjust", character=ren.character, field="heart_rate", value=140, reason="A sprint")
    ren.do("tva.attempt", attribute="force", area="athletics", faces=[3, 3, 3])
    ren.do("tva.talent", faces=[4])
    assert (last(ren, "tva.attempt"), last(ren, "tva.talent")) == (("good", "In the zone"), PLAINLY)


def test_timeless_calls_out_a_backlash(db):
    gm = Caller("Gail").found("timeless")
    soul = Caller("Ren").join(gm, **SCRIPTS["timeless"].CHARACTERS[0] | {"game": "timeless"})
    gm.do("campaign.configure", players_enter_dice=True)
    gm.do("timeless.open_quest", title="The Ferryman's Price")
    landings = []
    for face in (20, 1):
        soul.do("timeless.propose", ability="Sail", effect="Turn the train aside.")
        (terms,) = gm.do("timeless.set_terms", character=soul.character)
        soul.do("timeless.roll", dc=terms["facts"]["dc"], faces=[face])
        landings.append(last(soul, "timeless.roll"))
    assert landings == [PLAINLY, ("bad", "Backlash")]


def test_a_game_without_dice_lands_its_effects_and_calls_out_a_critical_one(db):
    game = "sufficiently_advanced"
    gm = Caller("Gail").found(game)
    hero = Caller("Ren").join(gm, **SCRIPTS[game].CHARACTERS[0] | {"game": game})
    landings = []
    for level in ("minor", "critical"):
        gm.do(f"{game}.impose", character=hero.character, level=level, text="The hull is breached")
        landings.append(last(hero, f"{game}.impose"))
    assert landings == [PLAINLY, ("bad", "Critical Complication")]


def test_a_home_made_game_calls_out_a_track_that_enters_a_zone(db):
    gm = Caller("Gail").found("custom")
    gm.do("custom.define", preset="heart_rate")
    gm.do("campaign.configure", players_enter_dice=True)
    runner = Caller("Ren").join(gm, game="custom", name="Wick", preset="heart_rate")
    landings = []
    for _ in range(5):  # From 70, and the zone begins at 126.
        runner.do("custom.move", move="push", answers={"stat": 2}, faces=[6, 6])
        landings.append(last(runner, "custom.move"))
    assert landings == [*[PLAINLY] * 4, ("good", "In the zone")]


def test_a_roll_whose_facts_its_game_cannot_read_still_lands(party):
    party.dive().ren.do("tva.attempt", attribute="force", faces=[4, 4, 4])
    Entry.objects.filter(kind="tva.attempt").update(facts={"faces": [4, 4, 4]})
    assert last(party.ren, "tva.attempt") == PLAINLY
