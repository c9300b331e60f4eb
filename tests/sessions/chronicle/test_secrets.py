"""Two campaigns that differ only in their secrets have the same chronicle, by every way of reading it."""

import hashlib
import json
import re

from django.test import Client

from tests.sessions.journal.test_secrets import anonymous, keep_secrets
from tests.support import props
from tests.support.cast import Caller, Party
from tests.support.reading import browse, connect, export, moment, post_all, recap, sessions, share

EXPORTS = ("markdown", "html", "rolls")
_CLOCK = re.compile(r'\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?|data-digest="\w+"')
# How long the evening took, which depends on the machine.
_LENGTH = re.compile(r'\d+ min · |"minutes": \d+|<div>\s*<dt class="label">Played.*?</div>', re.DOTALL)


def play(discord, *, with_secrets):
    party = Party.gather()
    gm, ren = party.gm, party.ren
    connect(gm, discord)
    if with_secrets:
        gm.do("say", text="CANARY, before anyone has played", audience="self")
    gm.do("session.open")
    party.dive()
    ren.do("tva.attempt", attribute="force", faces=[1, 2, 3])
    if with_secrets:
        keep_secrets(party)
        ren.do("star", entry=ren.do("roll", expression="d6 CANARY", audience="gm")[0]["id"])
        ren.do("star", entry=ren.do("roll", expression="d6 CANARY PRIVATE", audience="self")[0]["id"])
        ren.do("roll", expression="d6 CANARY UNSEEN", audience="blind")
        gm.do("prop.reveal", prop=props.prepare(gm, title="CANARY", text="CANARY"), to=[ren.seat])
    party.mika.do("tva.attempt", attribute="force", faces=[6, 6, 5])
    gm.do("session.close")
    if with_secrets:
        ren.do("say", text="CANARY, afterwards", to=[gm.seat])
    post_all()
    return party


def pages(client, root, session):
    dive = session["chapters"][0]["id"]
    paths = (
        "",
        "log/",
        "log/?q=anar",
        "log/?kind=starred",
        f"sessions/{session['id']}/",
        f"replay/{dive}/?moment=99",
    )
    read = {f"page {number}": client.get(root + path) for number, path in enumerate(paths)}
    assert {response.status_code for response in read.values()} == {200}
    return {name: response.text.replace(root, "/") for name, response in read.items()}


def from_a_seat(reader):
    session = sessions(reader)[0]
    answers = {
        "sessions": sessions(reader),
        "search": browse(reader, q="anar"),
        "recap": recap(reader),
        "replay": moment(reader, session["id"], 99),
    }
    return {
        **{name: json.dumps(answer, ensure_ascii=False) for name, answer in answers.items()},
        **{name: export(reader, name) for name in EXPORTS},
        **pages(reader.pages, f"{reader.table}chronicle/", session),
    }


def from_outside(party, discord):
    """The GM's own browser, which must get no more from a link than a stranger's does."""
    gm, session = party.gm, sessions(party.gm)[0]
    posts, discord.posts = discord.posts, []
    assert len(posts) == 4
    return {
        **{f"whole, {name}": text for name, text in pages(gm.pages, share(gm), session).items()},
        **{
            f"one, {name}": text
            for name, text in pages(Client(), share(gm, session=session["id"]), session).items()
        },
        "picture": hashlib.sha1(gm.pages.get(f"{share(gm)}preview.png").content).hexdigest(),
        "overlay": gm.pages.get(share(gm, kind="overlay")).text,
        "discord": json.dumps(posts, ensure_ascii=False),
    }


def comparable(text):
    return anonymous(_LENGTH.sub("", _CLOCK.sub("", re.sub("(?s)<style>.*</style>", "", text))))


def test_no_secret_leaves_a_trace_in_search_recap_replay_links_overlay_webhook_or_exports(db, discord):
    readings = []
    for with_secrets in (False, True):
        party = play(discord, with_secrets=with_secrets)
        readings.append(from_a_seat(party.mika) | from_outside(party, discord))
    plain, secretive = readings
    for name, text in secretive.items():
        assert "CANARY" not in text, name
        assert comparable(text) == comparable(plain[name]), name
    assert "CANARY" not in export(party.mika, "")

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
