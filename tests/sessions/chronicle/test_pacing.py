"""A long session is told in a process of its own, and reads just as it would have."""

import re
from unittest.mock import Mock

import pytest
from django.test import Client

from characters.plumbing import heavy
from sessions.chronicle import chronicle
from tests.support.cast import Party
from tests.support.reading import moment, recap, sessions, share


@pytest.mark.slow
def test_only_a_long_session_is_a_heavy_job_and_it_is_told_the_same(transactional_db, monkeypatch):
    party = Party.gather()
    gm = party.gm
    gm.do("session.open")
    gm.do("star", entry=party.dive().ren.do("tva.attempt", attribute="force", faces=[6, 6, 6])[0]["id"])
    gm.do("say", text="CANARY", audience="self")
    session = sessions(gm)[0]["id"]
    link = share(gm, session=session)
    monkeypatch.setattr(heavy, "Popen", started := Mock(wraps=heavy.Popen))

    def every_telling():
        pages = [Client().get(link + path) for path in ("", f"replay/{session}/?moment=99", "preview.png")]
        assert {page.status_code for page in pages} == {200}
        return [*(page.content for page in pages), recap(gm), moment(gm, session, 99)]

    as_a_short_one = every_telling()
    assert started.call_count == 0
    monkeypatch.setattr(chronicle, "MOST_IN_A_SHORT_PART", 2)
    assert every_telling() == as_a_short_one
    assert started.call_count == len(as_a_short_one)
    assert not re.search(b"CANARY|/campaigns/", b"".join(as_a_short_one[:2]))
