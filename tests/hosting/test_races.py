"""Twenty clients at one instant have one effect, on both databases."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from threading import Barrier
from uuid import uuid4

import pytest

from tests.support.cast import AGENT, Caller, Party
from tests.support.sockets import at, page_socket

RACERS = 20


@pytest.fixture(params=["one server", "two machines on PostgreSQL"])
def servers(request):
    if request.param == "one server":
        yield [request.getfixturevalue("server")]
    else:
        machines = request.getfixturevalue("two_machines")
        before = [each.errors for each in machines]
        yield machines
        assert [each.errors for each in machines] == before


def race(servers, caller, action, **fields):
    start, twins = Barrier(RACERS), [at(server, caller) for server in servers]

    def run(number):
        start.wait()
        return twins[number % len(twins)].send(action, **fields)

    with ThreadPoolExecutor(RACERS) as pool:
        return list(pool.map(run, range(RACERS)))


def statuses(responses):
    return Counter(response.status_code for response in responses)


def test_the_same_cp_is_spent_once(servers):
    party = Party.gather(servers[0].url)
    party.gm.do("adjust", character=party.ren.character, field="cp", value=100, reason="Back pay")
    # Access 3 to 4 costs 60 CP, and the next step 80.
    assert statuses(race(servers, party.ren, "tva.buy", item="access")) == {200: 1, 422: RACERS - 1}
    assert (party.ren.sheet()["cp"], party.ren.sheet()["access"]) == (40, 4)


def test_the_same_command_happens_once_and_everyone_gets_its_result(servers):
    party = Party.gather(servers[0].url).dive()
    responses = race(servers, party.ren, "tva.attempt", id=str(uuid4()), attribute="force", faces=[1, 1, 1])
    assert statuses(responses) == {200: RACERS}
    assert all(response.json() == responses[0].json() for response in responses)
    assert [entry["kind"] for entry in party.gm.log()].count("tva.attempt") == 1
    assert party.ren.sheet()["heart_rate"] == 63


def test_the_same_debrief_pays_once(servers):
    raced, calm = Party.gather(servers[0].url).dive(), Party.gather(servers[0].url).dive()
    calm.gm.do("tva.debrief", completed=True, processed=[calm.ren.character])
    responses = race(servers, raced.gm, "tva.debrief", completed=True, processed=[raced.ren.character])
    assert statuses(responses) == {200: 1, 422: RACERS - 1}
    assert raced.ren.sheet()["cp"] > 0
    for figure in ("cp", "xp", "age_months"):
        assert raced.ren.sheet()[figure] == calm.ren.sheet()[figure]


def a_soul_at_two_tables(servers):
    """Its id, and at each table the GM and its player. With two machines, each table is on its own."""
    ren = Caller("Ren", servers[0].url)
    soul, tables = ren.post("/characters", game="timeless", name="Ash")["id"], []
    for server in (servers[0], servers[-1]):
        gm = Caller("Gail", server.url).found()
        gm.do("campaign.configure", guest_games=["timeless"])
        player = copy(ren).join(gm, **AGENT, name="Okafor")
        player.do("seat.companion", companion=soul)
        tables.append((gm, player))
    return soul, tables


def test_awards_from_two_campaigns_at_once_both_count(servers):
    soul, [(gail, ren), (hal, _)] = a_soul_at_two_tables(servers)
    rounds, together = 6, Barrier(2, timeout=30)

    def run_quests(gm, participation):
        for _ in range(rounds):
            gm.do("timeless.open_quest", title="The Glass Tower")
            together.wait()
            gm.do("timeless.close_quest", participation={soul: participation})

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run_quests, (gail, hal), ("whole", "end")))
    assert ren.get(f"/characters/{soul}")["sheet"]["psyche"] == rounds * (3 + 2)
    assert len(ren.get(f"/characters/{soul}/ledger")["lines"]) == 2 * rounds


def test_an_open_page_shows_what_happens_to_its_soul_elsewhere(servers):
    soul, [(_, ren), (hal, _)] = a_soul_at_two_tables(servers)
    with page_socket(ren) as page:
        page.until("Psyche +0")
        hal.do("timeless.open_quest", title="CANARY")
        closing = hal.do("timeless.close_quest")[0]["command"]
        assert "CANARY" not in str(page.until("Psyche +3"))
        hal.do("undo", command=closing)
        page.until("Psyche +0")
        ren.call("PUT", f"/characters/{soul}", {"game": "timeless", "name": "Cinder"})
        page.until("Bend reality as Cinder")
