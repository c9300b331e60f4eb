import os
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice

import pytest

from characters.models import Person
from characters.plumbing import heavy
from characters.plumbing.rates import TooFast
from rules.dice import parse
from rules.dice.limits import BadExpression
from tests.support.cast import Caller


def run(work, *arguments, owner="a table", **limits):
    return heavy.run(partial(work, *arguments), owner, **{"with_django": False} | limits)


def people():
    return Person.objects.count()


def test_a_job_has_a_process_of_its_own_at_low_priority():
    assert run(os.getpid) != os.getpid()
    assert run(os.nice, 0) == 10


def test_a_job_reads_the_database(transactional_db):
    Caller("Gail").found()
    assert run(people, with_django=True) == 1


def test_a_jobs_refusal_reaches_whoever_asked():
    with pytest.raises(BadExpression, match="200 dice") as refusal:
        run(parse, "201d6")
    assert refusal.value.field == "expression"


def test_a_job_is_stopped_at_its_memory_or_its_time():
    with pytest.raises(heavy.TooHeavy, match="50 MB"):
        run(os.urandom, 200 * 2**20, megabytes=50)
    with pytest.raises(heavy.TooHeavy, match="1 seconds"):
        run(time.sleep, 30, seconds=1)


def test_one_table_fills_only_its_own_share_of_the_queue(tmp_path, monkeypatch):
    monkeypatch.setattr(heavy, "MOST_JOBS_FOR_ONE", 2)
    gate = tmp_path / "gate"
    os.mkfifo(gate)
    with ThreadPoolExecutor() as threads:
        held = threads.submit(run, gate.read_text, seconds=30)
        with gate.open("w") as opened:  # Once the job is reading it.
            one, other = (threads.submit(run, abs, -1) for _ in range(2))
            done, _ = wait([one, other], return_when=FIRST_COMPLETED)
            assert [type(each.exception()) for each in done] == [TooFast]
            assert run(abs, -2, owner="another table") == 2
            assert not (one.done() and other.done())
            opened.write("Done")
    assert held.result() == "Done"
    assert [each.result() for each in (one, other) if each not in done] == [1]


def test_a_stream_comes_in_pieces_and_gives_up_its_turn_when_its_reader_leaves():
    pieces = heavy.stream(partial(range, 10**12), "a table", with_django=False)
    assert list(islice(pieces, 3)) == [0, 1, 2]
    pieces.close()
    assert run(abs, -1) == 1
