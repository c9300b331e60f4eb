"""A rival request commits after a write has been allowed, and before that write's transaction begins.

Run these on both databases: `--ds tests.postgres_settings`.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import connection
from django.db.transaction import Atomic

from tests.support import props
from tests.support.campaigns.sufficiently_advanced import CHARACTERS
from tests.support.cast import AGENT, Caller, soup
from tests.support.moving import every_row

pytestmark = pytest.mark.django_db(transaction=True)

PASSWORD = {"password1": "night train 1931", "password2": "night train 1931"}
NOTE = {"text": "Mine", "revision": 0}


@contextmanager
def overtaken_by(rival):
    """Runs `rival` to its end, on a connection of its own, just before the next transaction begins."""
    begin, left = Atomic.__enter__, []

    def apart():
        try:
            assert rival().status_code < 400
            return every_row()
        finally:
            connection.close()

    def let_the_rival_go_first(atomic):
        patcher.stop()
        with ThreadPoolExecutor(1) as pool:
            left.append(pool.submit(apart).result())
        begin(atomic)

    patcher = patch.object(Atomic, "__enter__", let_the_rival_go_first)
    patcher.start()
    try:
        yield left
    finally:
        patcher.stop()
    assert left, "The write began no transaction."


def check_is_refused(write, rival, *statuses):
    with overtaken_by(rival) as left:
        assert write().status_code in statuses
    assert _without_sessions(every_row()) == _without_sessions(left[0])


def _without_sessions(rows):
    return rows | {"Session": None}


@pytest.fixture
def table():
    """Of a game whose characters can be edited. Ren has one, and a soul, and Sol has an empty seat."""
    gm = Caller("Gail").found("sufficiently_advanced")
    ren = Caller("Ren").join(gm, game="sufficiently_advanced", **CHARACTERS[0])
    ren.soul = ren.post("/characters", game="timeless", name="Ash")["id"]
    assert all([ren.pages, gm.pages])  # Signing in is a write too, so it comes first.
    return gm, ren, Caller("Sol").join(gm)


def _note(ren):
    return next(iter(ren.get(f"/characters/{ren.character}")["notes"]))


TO_A_CHARACTER = {
    "delete": lambda ren, at, note: ren.call("DELETE", at),
    "retire": lambda ren, at, note: ren.call("POST", f"{at}/retire"),
    "edit": lambda ren, at, note: ren.call("PUT", at, CHARACTERS[0] | {"name": "Ilse"}),
    "link": lambda ren, at, note: ren.call("PUT", f"{at}/companion", {"companion": ren.soul}),
    "note": lambda ren, at, note: ren.call("PUT", f"{at}/notes/{note}", NOTE),
    "note, by its page": lambda ren, at, note: ren.pages.post(f"{at}/notes/{note}/", NOTE),
}


@pytest.mark.parametrize("write", TO_A_CHARACTER)
@pytest.mark.parametrize(("rival", "status"), [("hand over", 403), ("delete", 404)])
def test_a_character_that_has_just_gone_is_not_written_to(table, write, rival, status):
    gm, ren, sol = table
    at, note = f"/characters/{ren.character}", _note(ren)
    rivals = {
        "hand over": lambda: gm.send("seat.hand_over", character=ren.character, seat=sol.seat),
        "delete": lambda: ren.call("DELETE", at),
    }
    check_is_refused(lambda: TO_A_CHARACTER[write](ren, at, note), rivals[rival], status)


def test_a_character_that_has_just_been_deleted_is_not_handed_over(table):
    gm, ren, sol = table
    check_is_refused(
        lambda: gm.send("seat.hand_over", character=ren.character, seat=sol.seat),
        lambda: ren.call("DELETE", f"/characters/{ren.character}"),
        422,
    )


def test_a_character_that_has_just_taken_a_seat_leaves_it_openly_when_deleted(table):
    gm, ren, _ = table
    ren.do("seat.character")
    with overtaken_by(lambda: ren.send("seat.character", character=ren.character)):
        assert ren.call("DELETE", f"/characters/{ren.character}").status_code == 204
    assert gm.log()[-1]["text"].endswith("leaves the party.")


def test_a_download_holds_nothing_that_a_new_owner_has_written(table):
    gm, ren, sol = table

    def hand_over_while_it_reads(row, **parts):
        gm.do("seat.hand_over", character=ren.character, seat=sol.seat)

    with patch("sessions.files.characters.character_record", hand_over_while_it_reads):
        assert ren.call("GET", f"/characters/{ren.character}/export").status_code == 403


AS_A_GM = {
    "share": lambda gm, at: gm.call("POST", f"{at}/shares", {"kind": "log"}),
    "new invite": lambda gm, at: gm.call("POST", f"{at}/invite"),
    "archive": lambda gm, at: gm.call("POST", f"{at}/archive"),
    "delete": lambda gm, at: gm.call("DELETE", at),
    "image": lambda gm, at: props.upload(gm, props.picture()),
    "resume": lambda gm, at: gm.call("POST", f"{at}/safety/resume"),
    "disconnect": lambda gm, at: gm.call("DELETE", f"{at}/webhook"),
    "settings": lambda gm, at: gm.pages.post(f"{at}/settings/", {"title": "Mine"}),
}


@pytest.mark.parametrize("write", AS_A_GM)
@pytest.mark.parametrize(("rival", "status"), [("demote", 403), ("delete", 404)])
def test_one_who_has_just_stopped_being_a_gm_writes_nothing(table, write, rival, status):
    gm, ren, _ = table
    at = f"/campaigns/{gm.campaign}"
    gm.do("seat.role", seat=ren.seat, role="gm")
    rivals = {
        "demote": lambda: ren.send("seat.role", seat=gm.seat, role="player"),
        "delete": lambda: ren.call("DELETE", at),
    }
    check_is_refused(lambda: AS_A_GM[write](gm, at), rivals[rival], status)


@pytest.mark.parametrize(("method", "path"), [("DELETE", ""), ("POST", "/invite")])
def test_an_invite_that_has_just_ended_seats_nobody(table, method, path):
    gm, newcomer = table[0], Caller("Noor")
    check_is_refused(
        lambda: newcomer.call("POST", f"/invites/{gm.invite}"),
        lambda: gm.call(method, f"/campaigns/{gm.campaign}{path}"),
        404,
    )


def test_nobody_joins_a_campaign_that_is_being_erased(table):
    gm = table[0]
    with patch("sessions.campaigns.leaving.campaigns.erase"):
        newcomer = Caller("Noor")
        check_is_refused(
            lambda: newcomer.call("POST", f"/invites/{gm.invite}"),
            lambda: gm.call("DELETE", f"/campaigns/{gm.campaign}"),
            404,
        )


AS_A_PERSON = {
    "character": lambda me, gm: me.call("POST", "/characters", AGENT | {"name": "Voss"}),
    "campaign": lambda me, gm: me.call("POST", "/campaigns", {"title": "Mine", "game": "tva"}),
    "token": lambda me, gm: me.call("POST", "/tokens", {"name": "Bot"}),
    "join": lambda me, gm: me.call("POST", f"/invites/{gm.invite}"),
    "password": lambda me, gm: me.pages.post("/account/", {"username": "noor", **PASSWORD}),
    "new link": lambda me, gm: me.pages.post("/account/new-link/"),
    "delete": lambda me, gm: me.call("DELETE", "/me"),
}


@pytest.mark.parametrize("write", AS_A_PERSON)
def test_an_account_that_has_just_been_deleted_gains_nothing(write):
    gm, me = Caller("Gail").found(), Caller("Noor")
    assert me.pages
    check_is_refused(lambda: AS_A_PERSON[write](me, gm), lambda: me.call("DELETE", "/me"), 403)


def test_a_seat_taken_while_an_account_is_being_deleted_is_left_too(table):
    ren = table[1]
    elsewhere, made = Caller("Hal").found(), []

    def join_once(seat):
        made.append(made or ren.post(f"/invites/{elsewhere.invite}"))

    with patch("sessions.campaigns.leaving.words.scrub", join_once):
        assert ren.call("DELETE", "/me").status_code == 204
    assert [entry["text"] for entry in elsewhere.log()] == ["Took a seat.", "Left the table."]


def test_a_username_that_has_just_been_taken_is_refused_in_words():
    ren, mika, form = Caller("Ren").pages, Caller("Mika").pages, {"username": "sam", **PASSWORD}
    with overtaken_by(lambda: mika.post("/account/", form)):
        page = soup(ren.post("/account/", form))
    assert "already has that username" in page.select_one(".errorlist").text


def test_replacing_the_private_link_never_wipes_a_password_that_has_just_been_added(client):
    ren = Caller("Ren")
    client.post(ren.link)
    assert ren.pages
    check_is_refused(
        lambda: ren.pages.post("/account/new-link/"),
        lambda: client.post("/account/", {"username": "ren", **PASSWORD}),
        404,
    )
