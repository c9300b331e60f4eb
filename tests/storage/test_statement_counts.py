"""What a roll and a page cost, however large the table and however long the log."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from sessions import feed
from sessions.live.moment import Watch
from sessions.live.readers import PageReader, read_for
from sessions.submit import submit
from tests.support.cast import AGENT, Caller


@pytest.fixture(params=[0, 3], ids=["small", "larger"])
def everyone(request, party):
    more = [Caller(f"Player {n}").join(party.gm, **AGENT, name=f"Agent {n}") for n in range(request.param)]
    watchers = [Caller(f"Watcher {n}").watch(party.gm) for n in range(request.param + 1)]
    party.dive()
    for _ in range(request.param * 5):
        party.mika.do("roll", expression="d6")
    return [party.gm, party.ren, party.mika, *more, *watchers]


def succeed(player, kept=None):
    submit(
        player.campaign,
        player.seat,
        {"id": uuid4(), "action": "tva.attempt", "attribute": "force", "faces": [4, 4, 4]},
        kept,
    )


def caught_up(everyone):
    watch, end = Watch(everyone[0].campaign), feed.end_of_log(everyone[0].campaign)
    readers = [PageReader(each.seat, end, {}, None) for each in everyone]
    read_for(watch, readers)
    return watch, readers


def test_a_roll_takes_eight_statements(party, everyone, django_assert_num_queries):
    # The lock, the campaign, its seats, the command's id, the ledger; then the sheet, the command and its entry.
    with django_assert_num_queries(8 + 2):  # and the test's savepoint
        succeed(party.ren)


def test_telling_everyone_takes_five_statements(party, everyone, django_assert_num_queries):
    watch, readers = caught_up(everyone)
    succeed(party.ren)
    with django_assert_num_queries(5):  # the campaign, its seats, its spectators, the ledger and the news
        assert len(read_for(watch, readers)) == len(everyone)


def test_at_a_live_table_a_roll_takes_six_and_telling_everyone_two(
    party, everyone, django_assert_num_queries
):
    watch, readers = caught_up(everyone)
    for player in (party.ren, party.mika):
        with django_assert_num_queries(6 + 2):  # no seats and no ledger
            succeed(player, watch.kept)
        with django_assert_num_queries(2):  # the campaign and the news
            assert len(read_for(watch, readers)) == len(everyone)


def test_a_heartbeat_at_a_quiet_table_takes_one_statement(everyone, django_assert_num_queries):
    watch, readers = caught_up(everyone)
    watch.look_round()
    with django_assert_num_queries(1):
        assert read_for(watch, readers) == {}


def test_a_roll_redraws_only_what_it_changed(party, everyone):
    watch, readers = caught_up(everyone)
    succeed(party.ren)
    drawn = []

    def note(template, **signal):
        drawn.append(template.name)

    template_rendered.connect(note)
    read_for(watch, readers)
    assert sorted(name for name in drawn if name.startswith("table/panels/") and "parts" not in name) == [
        "table/panels/actions.html",
        "table/panels/stage.html",
    ]
    assert drawn.count("games/tva/parts/pulse.html") == drawn.count("games/tva/entries/attempt.html") == 1
    assert "games/tva/parts/roll_buttons.html" not in drawn


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has this index.")
def test_a_search_reads_the_index_of_words(party):
    """A migration that rebuilds the table would drop it without a word, since the model does not name it."""
    viewer = feed.Viewer(party.ren.campaign, party.ren.seat, is_gm=False)
    with CaptureQueriesContext(connection) as queries:
        feed.page(viewer, search="zeppelin")
    with connection.cursor() as cursor:
        assert "journal_words" in str(cursor.execute(f"EXPLAIN QUERY PLAN {queries[-1]['sql']}").fetchall())


@pytest.mark.parametrize(("path", "statements"), [("", 10), ("earlier/", 4), ("frames/", 8)])
def test_the_tables_pages_take_a_fixed_number_of_statements(
    party, everyone, django_assert_num_queries, path, statements
):
    party.ren.page()
    with django_assert_num_queries(statements):
        assert party.ren.pages.get(party.ren.table + path).status_code == 200
