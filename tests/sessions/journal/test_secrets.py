"""Two campaigns that differ only in their secrets look the same to an outsider to those secrets."""

import re
from itertools import count

import pytest

from tests.support.cast import Caller, Party
from tests.support.views import OpenPage

_RANDOM = re.compile(
    r"\b(?:[0-9a-f]{64}|[0-9a-f]{8}-[0-9a-f-]{27}|(?=[a-z]*[2-9])[a-km-np-z2-9]{16}|[a-km-np-z]{16}|[0-9a-f]{12})\b"
)
_NOISE = re.compile(
    r'\d{4}-\d\d-\d\dT[\d:.]+(?:Z|\+00:00)|\d+ \w+ \d{4}, \d\d:\d\d|\d+ \w+ \d{4}|value="\w{64}"'
)


def anonymous(text):
    """With ids, hashes and digests numbered as they first appear, so that any pattern in them still shows."""
    numbers, counter = {}, count()
    return _RANDOM.sub(lambda found: numbers.setdefault(found[0], f"<{next(counter)}>"), _NOISE.sub("", text))


def keep_secrets(party):
    gm, ren = party.gm, party.ren
    for audience in ("gm", "blind", "self"):
        ren.do("roll", expression="2d20 CANARY", audience=audience)
        gm.do("roll", expression="3d6 CANARY", audience=audience)
        ren.do("say", text="CANARY [[d6]]", audience=audience)
    whisper = ren.do("say", text="CANARY", to=[gm.seat])[0]
    ren.do("say", text="/w Gail /r d8 CANARY")
    gm.do("say", text="CANARY @Mika @everyone", reply_to=whisper["id"])
    ren.do("say.edit", entry=whisper["id"], text="CANARY again")
    gm.do("star", entry=whisper["id"])
    gm.do("undo", command=whisper["command"])
    ren.do("say.retract", entry=whisper["id"])
    ren.do("roll.save", name="CANARY", expression="d4")
    gm.do("tva.set_threshold", level=2, note="CANARY")
    gm.do("tva.change_static", by=7)
    gm.do("undo", command=gm.do("adjust", field="static", value=40, reason="CANARY")[0]["command"])
    notes = f"/characters/{ren.character}"
    revision = ren.get(notes)["notes"]["notes"]["revision"]
    ren.call("PUT", f"{notes}/notes/notes", {"text": "CANARY", "revision": revision})


def play(*, with_secrets):
    """All that Mika, and a spectator, receive of one evening."""
    party = Party.gather()
    watcher = Caller("Wen").watch(party.gm)
    party.gm.do("session.open")
    party.dive()
    pages, frames = [OpenPage(party.mika), OpenPage(watcher)], []
    for page in pages:
        page.poll()
    for player, faces in ((party.ren, [1, 2, 3]), (party.mika, [6, 6, 5]), (party.ren, [2, 2, 2])):
        if with_secrets:
            keep_secrets(party)
        frames += [page.poll() for page in pages]
        frames.append(player.do("tva.attempt", attribute="force", faces=faces))
        party.gm.do("roll", expression="2d6 open", faces=[3, 4])
        frames += [page.poll() for page in pages]
    return {"frames": str(frames)} | {
        f"{caller.name}, {name}": text
        for caller in (party.mika, watcher)
        for name, text in readable(caller, party)
    }


def readable(caller, party):
    table, api, okafor = caller.table, f"/campaigns/{caller.campaign}", f"/characters/{party.ren.character}"
    for name, path in {"home": "/", "table": table, "dice": f"{table}dice/", "sheet": f"{okafor}/"}.items():
        yield name, str(caller.page(path))
    calls = {"campaign": api, "log": f"{api}/log", "search": f"{api}/log?q=canary", "character": okafor}
    for name, path in calls.items():
        yield f"API {name}", str(caller.get(path))


@pytest.mark.django_db
def test_an_outsider_gets_the_same_pages_frames_and_answers():
    plain, secretive = play(with_secrets=False), play(with_secrets=True)
    assert "Heart rate 66 → 72" in plain["frames"]
    for name, text in secretive.items():
        assert "canary" not in text.lower(), name
        assert anonymous(text).splitlines() == anonymous(plain[name]).splitlines(), name


def test_static_is_in_nothing_that_a_player_receives_until_the_debrief(party):
    page = OpenPage(party.dive().ren)
    party.gm.do("tva.change_static", by=976)
    answer = party.ren.do("tva.attempt", attribute="force", faces=[1, 1, 1])
    assert party.gm.scene()["static"] == 977
    received = anonymous(str([answer, page.poll(), *readable(party.ren, party)]))
    assert not re.search(r"\b97[67]\b", received)
    assert "static" not in party.ren.scene()
    party.gm.do("tva.debrief", completed=True)
    assert "977" in anonymous(str(page.poll()))
