"""What a roll and a page cost, however large the table and however long the log."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sessions.commands.submit import submit
from sessions.journal import feed
from sessions.live.live_table import LiveTable
from sessions.live.readers import PageReader
from tests.support.cast import AGENT, Caller


@pytest.fixture(params=[0, 3], ids=["small", "larger"])
def everyone(request, party):
    more = [Caller(f"Player {n}").join(party.gm, **AGENT, name=f"Agent {n}") for n in range(request.param)]
    watchers = [Caller(f"Watcher {n}").watch(party.gm) for n in range(request.param + 1)]
    party.dive()
    for _ in range(request.param * 5):
        party.mika.do("roll", expression="d6")
    return [party.gm, party.ren, party.mika, *more, *watchers]


def succeed(player, submit=submit):
    fields = {"id": uuid4(), "action": "tva.attempt", "attribute": "force", "faces": [4, 4, 4]}
    submit(player.campaign, player.seat, fields)


def caught_up(everyone):
    table, end = LiveTable(everyone[0].campaign), feed.end_of_log(everyone[0].campaign)
    readers = [PageReader(each.seat, end) for each in everyone]
    table.frames_for(readers)
    return table, readers


def test_a_roll_takes_ten_statements(party, everyone, django_assert_num_queries):
    # The lock, the campaign, its seats, the command's id, an import's mark and the ledger.
    # Then the sheet, the command, its entry and the revision.
    with django_assert_num_queries(10 + 2):  # and the test's savepoint
        succeed(party.ren)


def test_telling_everyone_of_another_workers_roll_takes_six(party, everyone, django_assert_num_queries):
    table, readers = caught_up(everyone)
    succeed(party.ren)
    with django_assert_num_queries(
        6
    ):  # the head, the campaign, its seats, its spectators, the ledger, the news
        assert len(table.frames_for(readers)[0]) == len(everyone)


def test_at_a_live_table_a_roll_takes_seven_and_telling_everyone_none(
    party, everyone, django_assert_num_queries
):
    table, readers = caught_up(everyone)
    for player in (party.ren, party.mika):
        with django_assert_num_queries(7 + 2):  # no campaign, seats or ledger
            succeed(player, table.submit)
        with django_assert_num_queries(0):
            assert len(table.frames_for(readers)[0]) == len(everyone)


def test_a_roll_call_at_a_quiet_table_takes_one_statement(everyone, django_assert_num_queries):
    table, readers = caught_up(everyone)
    table.recount_who_is_here()
    with django_assert_num_queries(1):
        assert table.frames_for(readers) == ({}, [])


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has this index.")
def test_a_search_reads_the_index_of_words(party):
    """A migration that rebuilds the table would drop it without a word, since the model does not name it."""
    viewer = feed.Viewer(party.ren.campaign, party.ren.seat, is_gm=False)
    with CaptureQueriesContext(connection) as queries:
        feed.page(viewer, search="zeppelin")
    with connection.cursor() as cursor:
        assert "journal_words" in str(cursor.execute(f"EXPLAIN QUERY PLAN {queries[-1]['sql']}").fetchall())


@pytest.mark.parametrize(("path", "statements"), [("", 10), ("earlier/", 4), ("frames/", 9)])
def test_the_tables_pages_take_a_fixed_number_of_statements(
    party, everyone, django_assert_num_queries, path, statements
):
    party.ren.page()
    with django_assert_num_queries(statements):
        assert party.ren.pages.get(party.ren.table + path).status_code == 200
