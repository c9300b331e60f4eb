"""What a recap says of agents agrees with their sheets."""

from collections import Counter
from random import Random

import pytest

from rules.tva.words import Area
from tests.support.reading import sessions

CURRENCIES = ("CP", "XP")


def some_command(random, party):
    gm, player, area = party.gm, random.choice([party.ren, party.mika]), random.choice(list(Area))
    return random.choice(
        [
            (player, "tva.prepare", {"carry": random.randint(1, 8)}),
            (gm, "tva.start_dive", {"title": "Trieste"}),
            (player, "tva.attempt", {"attribute": area.attribute, "faces": [random.randint(2, 6)] * 3}),
            (player, "tva.borrow", {"technique": random.choice(["talent", "achievement", "thief"])}),
            (player, "tva.use", {"technique": "meditation", "faces": [3]}),
            (player, "tva.eject", {"faces": [4, 4, 4]}),
            (gm, "tva.debrief", {"completed": random.random() < 0.7, "months": 7}),
            (player, "tva.buy", {"item": random.choice(["access", "force", "promotion"])}),
        ]
    )


def balances(party):
    sheets = {"Okafor": party.ren.sheet(), "Voss": party.mika.sheet()}
    return {(name, each): sheet[each.lower()] for name, sheet in sheets.items() for each in CURRENCIES}


def recap_page(reader):
    return reader.page(f"{reader.table}chronicle/sessions/{sessions(reader)[-1]['id']}/")


def came_away_with(recap):
    gains = Counter()
    for earner in recap.select(".earners li"):
        for gain in earner.select(".gain"):
            amount, _, what = gain.text.replace("−", "-").partition(" ")
            if what in CURRENCIES:
                gains[earner.b.text, what] += int(amount)
    return gains


@pytest.mark.parametrize("seed", range(3))
def test_what_agents_came_away_with_is_what_their_balances_moved_by_all_through_a_career(party, seed):
    random, gm, ren = Random(seed), party.gm, party.ren
    gm.do("campaign.configure", players_enter_dice=True)
    for player in (ren, party.mika):
        for field in ("cp", "xp"):
            gm.do("adjust", character=player.character, field=field, value=40, reason="Back pay")
    ren.do("tva.buy", item="technique", technique="talent")
    ren.do("tva.prepare", carry=5)
    for _ in range(3):
        before = balances(party)
        gm.do("session.open")
        for _ in range(20):
            sender, action, fields = some_command(random, party)
            assert sender.send(action, **fields).status_code in (200, 422)
        gm.do("session.close")
        moved = Counter({key: balance - before[key] for key, balance in balances(party).items()})
        assert any(moved.values())
        assert came_away_with(recap_page(ren)) == moved


def test_the_chronicles_bands_follow_a_borrowed_endurance(party):
    gm, ren = party.gm, party.ren
    gm.do("adjust", character=ren.character, field="xp", value=5, reason="Back pay")
    gm.do("session.open")
    party.dive().ren.do("tva.borrow", technique="endurance", endurance=5)
    bands = [trace["aria-label"] for trace in recap_page(ren).select(".trace")]
    assert bands == ["Target zone 150 to 176, maximum 190", "Target zone 145 to 171, maximum 190"]
