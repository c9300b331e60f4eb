"""A figure in `docs/limits.md` can be reached, and one more is refused in a sentence that names it."""

import re
from unittest import mock

import pytest

from characters.plumbing import rates
from tests.support.cast import Caller
from tests.support.props import Editor, picture, upload
from tests.support.server import ROOT

ROWS = dict(re.findall(r"^\| ([^|]+) \| ([\d,]+)", (ROOT / "docs/limits.md").read_text(), re.MULTILINE))


def stated(row):
    return int(ROWS[row].replace(",", ""))


def assert_names_the_limit(response, row, status=422):
    assert response.status_code == status
    assert str(stated(row)) in response.json()["detail"].replace(",", "")


def boundary(gm, text):
    return gm.call("POST", f"/campaigns/{gm.campaign}/safety/boundaries", {"kind": "line", "text": text})


OF_A_SIZE = {
    "A name": lambda gm, size: gm.send("say", text="Halt", npc="x" * size),
    "A title": lambda gm, size: gm.send("prop.create", kind="note", title="x" * size),
    "A reason, a line or a veil": lambda gm, size: boundary(gm, "x" * size),
    "A pitch": lambda gm, size: gm.send("campaign.configure", pitch="x" * size),
    "A message, or an account of a session": lambda gm, size: gm.send("say", text="x" * size),
    "Real dice": lambda gm, size: gm.send("roll", expression="200d6", faces=[1] * size),
    "Segments": lambda gm, size: gm.send("prop.create", kind="clock", title="A", segments=size),
}
ONE_MORE = {
    "Lines and veils": lambda gm, number: boundary(gm, f"Subject {number}"),
    "Saved rolls": lambda gm, number: gm.send("roll.save", name=f"Roll {number}", expression="d6"),
}
ONCE_AGAIN = {
    "Commands": lambda gm: gm.send("say", text="Again"),
    "New guests": lambda gm: gm.call("POST", "/guests", {"name": "Sol"}),
    "New campaigns, seats and characters": lambda gm: gm.call(
        "POST", "/campaigns", {"title": "A", "game": "tva"}
    ),
    "Images": lambda gm: upload(gm, picture()),
    "New lines and veils": lambda gm: boundary(gm, "Spiders"),
}


@pytest.fixture
def gm(db):
    return Caller("Gail").found()


@pytest.mark.parametrize("row", OF_A_SIZE)
def test_a_field_may_be_as_large_as_stated_and_no_larger(gm, row):
    assert OF_A_SIZE[row](gm, stated(row)).status_code < 300
    assert_names_the_limit(OF_A_SIZE[row](gm, stated(row) + 1), row)


def test_the_form_takes_a_props_text_as_long_as_stated_and_no_longer(gm):
    most, editor = stated("A prop's text, and its GM's side"), Editor(gm, "new/card")
    assert not editor.save(title="A", gm_text="x" * (most + 1))
    assert str(most) in editor.form.select_one(".errorlist").text.replace(",", "")
    assert editor.save(gm_text="x" * most)


@pytest.mark.parametrize("row", ONE_MORE)
def test_as_many_are_kept_as_stated_and_no_more(gm, row):
    assert all(ONE_MORE[row](gm, number).status_code < 300 for number in range(stated(row)))
    assert_names_the_limit(ONE_MORE[row](gm, stated(row)), row)


@pytest.mark.parametrize("row", ONCE_AGAIN)
def test_a_thing_may_be_done_as_often_as_stated_and_no_more(gm, settings, row):
    settings.RATE_LIMITS = True
    with mock.patch.object(rates, "time", **{"time.return_value": 0}):
        assert all(ONCE_AGAIN[row](gm).status_code < 300 for _ in range(stated(row)))
        assert_names_the_limit(ONCE_AGAIN[row](gm), row, 429)
