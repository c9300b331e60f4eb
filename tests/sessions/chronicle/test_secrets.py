"""Two campaigns that differ only in their secrets have the same chronicle and library, however they are read."""

import hashlib
import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from tests.sessions.journal.test_secrets import anonymous, keep_secrets
from tests.sessions.notifications.rounds import let_pass
from tests.support import props
from tests.support.cast import Caller, Party
from tests.support.knocks import Stranger
from tests.support.reading import browse, connect, export, moment, post_all, recap, sessions, share

EXPORTS = ("markdown", "html", "rolls")
_CLOCK = re.compile(r'\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?|data-digest="\w+"|DTSTAMP:\w+')
_NEXT_WEEK = datetime.now(UTC) + timedelta(days=7)
# How long the evening took, which depends on the machine.
_LENGTH = re.compile(r'\d+ min · |"minutes": \d+|<div>\s*<dt class="label">Played.*?</div>', re.DOTALL)


def picture_of(gm, colour):
    return props.upload(gm, props.picture(colour=colour)).json()["id"]


def keep_secrets_in_the_library(party, case, porter):
    """Each is in the open case, links to the open card, or is what that card's link would lead to."""
    gm, ren = party.gm, party.ren
    fields = {"text": "CANARY [[The porter]]", "case": case}
    props.prepare(gm, "card", "The Baron", aliases=["CANARY"], image=picture_of(gm, "blue"), **fields)
    props.edit(gm, porter, gm_text="CANARY [[The Baron]]", aliases=["CANARY porter"])
    for kind in ("scene", "handout", "clue", "item", "objective", "clock"):
        gm.do("prop.reveal", prop=props.prepare(gm, kind, "CANARY", **fields), to=[ren.seat])
    props.new_case(gm, "CANARY", briefing="CANARY [[The porter]]")
    props.new_note(ren, "PRIVATE CANARY", text="[[The porter]]")


def play(discord, push, *, with_secrets):
    """The party, Mika's phone, and the paths in the library that everyone may open."""
    party = Party.gather()
    gm, ren = party.gm, party.ren
    connect(gm, discord)
    phone = push.subscribe(party.mika)
    let_pass(60)
    if with_secrets:
        gm.do("say", text="CANARY, before anyone has played", audience="self")
    gm.do("session.open")
    gm.do("case.start", case=(case := props.new_case(gm, briefing="Find [[The Baron|him]].")))
    fields = {"text": "He serves [[The Baron|someone]].", "image": picture_of(gm, "red"), "case": case}
    porter = props.prepare(gm, "card", "The porter", revealed=True, **fields)
    party.dive()
    ren.do("tva.attempt", attribute="force", faces=[1, 2, 3], intent="Force the door")
    asked = party.mika.do("say", text="Where is [[The porter]]?")[0]["id"]
    if with_secrets:
        keep_secrets(party)
        keep_secrets_in_the_library(party, case, porter)
        ren.do("star", entry=ren.do("roll", expression="d6 CANARY", audience="gm")[0]["id"])
        ren.do("star", entry=ren.do("roll", expression="d6 CANARY PRIVATE", audience="self")[0]["id"])
        ren.do("roll", expression="d6 CANARY UNSEEN", audience="blind")
        ren.do("say", text="CANARY", reply_to=asked, audience="gm")
        gm.do("knock.turn_away", knock=Stranger(gm).knock(ren).knock_id)
        Stranger(gm).knock(ren)
    let_pass(60)
    ren.do("say", text="@Mika, behind you", reply_to=asked)
    party.mika.do("tva.attempt", attribute="force", faces=[6, 6, 5])
    gm.do("session.close")
    gm.do("session.schedule", at=_NEXT_WEEK.isoformat())
    if with_secrets:
        ren.do("say", text="CANARY, afterwards", to=[gm.seat])
    post_all()
    let_pass(60)
    return party, phone, [f"library/{porter}/", f"library/cases/{case}/", f"props/{porter}/"]


def pages(client, root, session, *more):
    dive = session["chapters"][0]["id"]
    paths = (
        "",
        "log/",
        "log/?q=anar",
        "log/?kind=starred",
        f"sessions/{session['id']}/",
        f"replay/{dive}/?moment=99",
        *more,
    )
    read = {f"page {number}": client.get(root + path) for number, path in enumerate(paths)}
    assert {response.status_code for response in read.values()} == {200}
    return {name: response.text.replace(root, "/") for name, response in read.items()}


def from_a_seat(reader):
    session = sessions(reader)[0]
    answers = {
        "sessions": sessions(reader),
        "search": browse(reader, q="anar"),
        "recap": recap(reader, 0),
        "replay": moment(reader, session["id"], 99),
    }
    return {
        **{name: json.dumps(answer, ensure_ascii=False) for name, answer in answers.items()},
        **{name: export(reader, name) for name in EXPORTS},
        **pages(reader.pages, f"{reader.table}chronicle/", session),
    }


def at_the_table(browser, table, in_the_library):
    paths = ["", "?introduce", "library/", "library/search/?q=porter", "library/search/?q=canary"]
    paths += ["library/completions/?q=", "props/", *in_the_library]
    read = {f"table {number}": browser.get(table + path) for number, path in enumerate(paths)}
    assert {response.status_code for response in read.values()} == {200}
    return {name: response.text for name, response in read.items()}


def a_week_later(party, in_the_library):
    """Mika comes back to her own browser, and then knocks from another."""
    gm, mika = party.gm, party.mika
    read = {"calendar": mika.pages.get(f"{mika.table}chronicle/next.ics").text.replace("\r\n ", "")}
    read |= {"home": mika.pages.get("/").text, "file": re.sub(r'"exported_at".*?,', "", export(mika, ""))}
    read |= {
        call: str(mika.get(f"/campaigns/{gm.campaign}/{call}")) for call in ("library", "cases", "props")
    }
    gm.do("session.open")
    read["previously"] = mika.pages.get(f"{mika.table}chronicle/evening/").text
    read |= at_the_table(mika.pages, mika.table, in_the_library)
    phone = Stranger(gm)
    read["the way back"] = phone.pages.get(phone.way_back).text
    read["knocked in"] = phone.knock(mika).let_in().pages.get(mika.table).text
    return read


def from_outside(party, discord):
    """The GM's own browser, which must get no more from a link than a stranger's does."""
    gm, session = party.gm, sessions(party.gm)[0]
    whole, one = share(gm, library=True), share(gm, session=session["id"], library=True)
    posts, discord.posts = discord.posts, []
    assert len(posts) == 4
    return {
        **{f"whole, {name}": text for name, text in pages(gm.pages, whole, session, "library/").items()},
        **{f"one, {name}": text for name, text in pages(Client(), one, session, "library/").items()},
        "picture": hashlib.sha1(gm.pages.get(f"{whole}preview.png").content).hexdigest(),
        "overlay": gm.pages.get(share(gm, kind="overlay")).text,
        "discord": json.dumps(posts, ensure_ascii=False),
    }


def comparable(text):
    return anonymous(_LENGTH.sub("", _CLOCK.sub("", re.sub("(?s)<style>.*</style>", "", text))))


@pytest.mark.slow
def test_no_secret_leaves_a_trace_in_anything_that_is_read_shared_posted_pushed_or_exported(
    db, discord, push, subtests
):
    readings = []
    for with_secrets in (False, True):
        party, phone, in_the_library = play(discord, push, with_secrets=with_secrets)
        read = {"pushed": str(phone.shown)} | from_a_seat(party.mika) | from_outside(party, discord)
        readings.append(read | a_week_later(party, in_the_library))
        post_all()
        discord.posts = []
    plain, secretive = readings
    assert "message for you" in plain["pushed"]
    assert "The porter" in plain["previously"]
    for name, text in secretive.items():
        with subtests.test(name):
            assert "CANARY" not in text
            assert comparable(text).splitlines() == comparable(plain[name]).splitlines()

    # The same readings do show them to those who may know.
    gms = from_a_seat(party.gm)
    told = {name for name, text in gms.items() if "CANARY" in text}
    assert told >= {"search", "recap", "replay", *EXPORTS, "page 1", "page 2", "page 3", "page 4", "page 5"}

    # The GM has no special sight, and a blind roll is hidden from its own roller.
    assert "PRIVATE" not in "".join([*gms.values(), export(party.gm, "")])
    rens = "".join([*from_a_seat(party.ren).values(), export(party.ren, "")])
    assert "PRIVATE" in rens
    assert "UNSEEN" not in rens


def test_a_secrets_id_is_no_cursor_for_anyone_else(db):
    gm = Caller("Gail").found()
    ren, secret = Caller("Ren").join(gm), gm.do("say", text="CANARY", audience="self")[0]["id"]
    answers = [ren.call("GET", f"{ren.table}chronicle?at={entry}") for entry in (secret, "a" * 16)]
    assert {(each.status_code, each.text) for each in answers} == {(422, answers[1].text)}


def test_a_revealed_roll_is_posted_counted_and_exported_once(db, discord):
    gm = Caller("Gail").found()
    connect(gm, discord)
    gm.do("session.open")
    gm.do("reveal", entry=gm.do("roll", expression="d6 ambush", audience="self")[0]["id"])
    post_all()
    assert [line.partition(":")[0] for line in discord.lines] == ["Gail (revealed)"]
    assert "1 roll\n" in recap(gm)["markdown"]
    assert len(export(gm, "rolls").splitlines()) == 2
