"""A long file is read or written by a process of its own, which writes a little at a time."""

from datetime import timedelta
from itertools import pairwise
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from characters.models import Character, LedgerLine
from characters.plumbing import heavy
from sessions.campaigns import housekeeping
from tests.support.cast import Caller
from tests.support.moving import every_row, exported, imported, kept

LINES = 1500


def lengthened(name):
    file = kept(name)
    file["ledger"] += [file["ledger"][0] | {"amount": 0, "reason": f"Line {n}"} for n in range(LINES)]
    return file


@pytest.fixture
def jobs(transactional_db):
    with patch("characters.plumbing.heavy.Popen", wraps=heavy.Popen) as started:
        yield started


@pytest.mark.slow
def test_a_long_character_comes_and_goes_whole_by_heavy_jobs(jobs):
    ren = Caller("Ren")
    character = ren.call("POST", "/characters/import", lengthened("agent")).json()["id"]
    reasons = [line["reason"] for line in exported(ren, f"/characters/{character}")["ledger"]]
    assert [reason for reason in reasons if reason.startswith("Line ")] == [f"Line {n}" for n in range(LINES)]
    assert jobs.call_count == 2


@pytest.mark.slow
def test_a_long_campaign_comes_and_goes_whole_by_heavy_jobs(jobs):
    first = exported(imported(lengthened("campaign")))
    assert jobs.call_count == 2
    assert len(first["entries"]) == len(kept("campaign")["entries"])
    assert sum(line["reason"].startswith("Line ") for line in first["ledger"]) == LINES


@pytest.mark.parametrize(("name", "door"), [("agent", "characters"), ("campaign", "campaigns")])
def test_a_job_that_is_stopped_after_writing_leaves_nothing(db, name, door):
    def write_and_be_stopped(work, *arguments, **limits):
        work()
        raise heavy.TooHeavy("Stopped.")

    ren = Caller("Ren")
    before = every_row()
    with patch.object(heavy, "run", write_and_be_stopped):
        assert ren.call("POST", f"/{door}/import", lengthened(name)).json()["detail"] == "Stopped."
    assert every_row() == before


def test_no_transaction_of_an_import_writes_more_than_a_hundred_lines(db):
    ren, written = Caller("Ren"), [0]

    def count_at_each_end(execute, sql, *rest):
        if sql.startswith("RELEASE"):
            written.append(LedgerLine.objects.count())
        return execute(sql, *rest)

    with connection.execute_wrapper(count_at_each_end):
        ren.call("POST", "/characters/import", lengthened("agent"))
    assert max(after - before for before, after in pairwise(written)) == 100


def test_a_character_left_half_imported_by_a_crash_is_nobodys_and_is_cleared(db):
    ren = Caller("Ren")
    before = every_row()
    with patch("sessions.files.characters.give", side_effect=SystemExit), pytest.raises(SystemExit):
        ren.call("POST", "/characters/import", kept("agent"))
    assert ren.call("GET", f"/characters/{Character.objects.get().id}").status_code == 404
    housekeeping.tidy(timezone.now() + timedelta(days=8))
    assert every_row() == before


def test_a_strangers_refused_file_makes_no_guest(db):
    before, damaged = every_row(), b'{"format": "pulsetable-character", "version": 1}'
    assert (
        "Nothing was imported"
        in Client().post("/import/", {"file": SimpleUploadedFile("a.json", damaged)}).text
    )
    assert every_row() == before


def test_a_long_ledger_is_deleted_a_little_at_a_time(db):
    ren, sizes = Caller("Ren"), []
    before = every_row()
    character = ren.call("POST", "/characters/import", lengthened("agent")).json()["id"]

    def count(execute, sql, parameters, many, context):
        execute(sql, parameters, many, context)
        if sql.startswith(f'DELETE FROM "{LedgerLine._meta.db_table}"'):
            sizes.append(context["cursor"].rowcount)

    with connection.execute_wrapper(count):
        assert ren.call("DELETE", f"/characters/{character}").status_code == 204
    assert (max(sizes), every_row()) == (300, before)
