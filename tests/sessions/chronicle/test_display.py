"""The display for a TV: what it shows, what it never learns, and the code that it offers to join by."""

import json
import re
from datetime import timedelta
from uuid import uuid4

import pytest
import segno
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from sessions.journal import feed
from sessions.live.live_table import LiveTable
from sessions.live.readers import DisplayReader, PageReader
from sessions.models import Campaign, Share
from tests.sessions.journal.test_secrets import anonymous, keep_secrets
from tests.support import props
from tests.support.cast import Caller, Party
from tests.support.displays import OpenDisplay, direct
from tests.support.reading import share
from tests.support.sockets import Line, dial

pytestmark = pytest.mark.django_db


def picture_of(gm, colour="red"):
    return props.upload(gm, props.picture(colour=colour)).json()["id"]


def sources(html):
    return re.findall(r'src="([^"]+)"', html)


def safety(caller, what):
    assert caller.call("POST", f"/campaigns/{caller.campaign}/safety/{what}").status_code == 200


def test_it_follows_the_scene_the_clocks_and_the_rolls_and_takes_no_seat(party):
    gm, seats = party.dive().gm, f"/campaigns/{party.gm.campaign}"
    before, display = gm.get(seats)["seats"], OpenDisplay(gm)
    props.prepare(gm, "scene", "The dining car", image=picture_of(gm), revealed=True)
    props.prepare(gm, "card", "The porter", image=picture_of(gm, "blue"), revealed=True)
    gm.do("prop.tick", prop=props.prepare(gm, "clock", "The border", revealed=True), by=2)
    party.ren.do("say", text="Chatter")
    party.ren.do("tva.attempt", attribute="force", faces=[4, 4, 4], intent="Force the door")

    (roll,) = display.poll()["entries"]
    assert "Force the door" in roll["html"]
    assert "--bpm:72" in display.panels["stage"]
    assert "2/6" in display.panels["clocks"]
    pictures = [display.get(source) for source in sources(display.panels["scenery"])]
    assert [each["Content-Type"].startswith("image/") for each in pictures] == [True, True]
    assert display.poll() is None
    assert gm.get(seats)["seats"] == before
    assert "Force the door" in OpenDisplay(gm).page.select_one("#results").text


def evening(*, with_secrets):
    """All that a display receives, in the GM's own browser, and the status of each secret picture."""
    party = Party.gather().dive()
    gm, ren = party.gm, party.ren
    scene = props.prepare(gm, "scene", "The dining car", image=picture_of(gm), revealed=True)
    handout = props.prepare(gm, text="Ask [[The traitor|a friend]].", image=picture_of(gm, "green"))
    hidden = picture_of(gm, "blue")
    display = OpenDisplay(gm, gm.pages)
    for step in (
        lambda: ren.do("tva.attempt", attribute="force", faces=[1, 2, 3]),
        lambda: gm.do("prop.show", prop=handout),
    ):
        if with_secrets:
            keep_secrets(party)
            props.prepare(gm, "card", "The traitor", text="CANARY")
            gm.do("prop.tick", prop=props.prepare(gm, "clock", "CANARY"), by=1)
            for kind in ("scene", "card", "clock"):
                apart = props.prepare(gm, kind, "CANARY", image=None if kind == "clock" else hidden)
                gm.do("prop.reveal", prop=apart, to=[ren.seat])
            for prop in (scene, handout):
                props.edit(gm, prop, gm_text=f"CANARY {uuid4()}")
            gm.do("say", text="CANARY", audience="self")
        assert display.poll() is None
        step()
        display.poll()
    for source in sources("".join(display.panels.values())):
        assert display.get(source).status_code == 200
    assert display.get(f"{display.path}pictures/{hidden}/").status_code == 404
    display.get(display.path)
    return "\n".join(display.received)


def test_secrets_change_no_byte_of_its_page_frames_or_pictures():
    plain, secretive = evening(with_secrets=False), evening(with_secrets=True)
    assert "Ask a friend." in plain
    assert not re.search("canary|traitor", secretive, re.IGNORECASE)
    assert anonymous(secretive).splitlines() == anonymous(plain).splitlines()


@pytest.mark.parametrize(
    "ending",
    [
        lambda gm, prop: gm.do("prop.put_away", prop=prop),
        lambda gm, prop: gm.do("prop.hide", prop=prop),
        lambda gm, prop: (gm.do("prop.put_away", prop=prop), gm.do("prop.reveal", prop=prop)),
        lambda gm, prop: props.prepare(gm, "scene", "The roof", revealed=True),
        lambda gm, prop: gm.do("session.close"),
        lambda gm, prop: (safety(gm, "pause"), safety(gm, "resume")),
        lambda gm, prop: direct(gm, "put-down"),
    ],
    ids=["put away", "hidden", "out again", "new scene", "session closed", "X-card", "taken down"],
)
def test_what_is_held_up_stays_until_play_moves_on(party, ending):
    gm = party.gm
    gm.do("session.open")
    display, telegram = OpenDisplay(gm), props.prepare(gm, text="**STOP** <script>")
    gm.do("prop.show", prop=telegram)
    props.prepare(gm, "card", "The porter", revealed=True)
    party.ren.do("roll", expression="d6")
    assert "<strong>STOP</strong> &lt;script&gt;" in display.shows("held_up")
    ending(gm, telegram)
    assert display.shows("held_up") == ""


def test_a_long_handout_is_cut_short_and_a_picture_in_its_text_stands_in_for_a_cover(party):
    gm, display = party.gm, OpenDisplay(party.gm)
    text = f"![A map](image:{picture_of(gm)})\n\n" + "See [[The traitor|him]]. " * 2000
    gm.do("prop.show", prop=props.prepare(gm, text=text))
    held = display.shows("held_up")
    assert len(held) < 1500
    assert "…" in held
    assert "traitor" not in held
    assert [display.get(source).status_code for source in sources(held)] == [200]


def test_the_x_card_clears_its_pictures(party):
    gm = party.gm
    props.prepare(gm, "scene", "The cellar", image=picture_of(gm), revealed=True)
    gm.do("prop.show", prop=props.prepare(gm, image=picture_of(gm, "blue")))
    display = OpenDisplay(gm)
    assert len(sources("".join(display.panels.values()))) == 2
    safety(party.ren, "pause")
    assert "paused" in display.shows("pause")
    assert sources("".join(display.panels.values())) == []
    assert "cellar" not in OpenDisplay(gm).page.text


def test_a_roll_costs_no_query_more_with_a_display(party):
    gm, end = party.dive().gm, feed.end_of_log(party.gm.campaign)
    gm.do("prop.show", prop=props.prepare(gm))
    share(gm, kind="display")

    def queries(*readers):
        table = LiveTable(gm.campaign)
        table.frames_for(readers)
        attempt = {"id": str(uuid4()), "action": "tva.attempt", "attribute": "force", "faces": [4, 4, 4]}
        with CaptureQueriesContext(connection) as made:
            table.submit(gm.campaign, party.ren.seat, attempt)
            assert len(table.frames_for(readers)[0]) == len(readers)
        return len(made)

    alone = queries(PageReader(gm.seat, end))
    assert queries(PageReader(gm.seat, end), DisplayReader(Share.objects.get().id, end)) == alone


def test_its_socket_is_live_takes_no_commands_and_is_cut_off_as_its_link_is_revoked(live_party):
    gm = live_party.gm
    path, (link,) = share(gm, kind="display"), gm.get(f"/campaigns/{gm.campaign}/shares")["shares"]
    live_party.ren.do("roll", expression="d6 earlier")
    with dial(gm.url, f"{path}socket/after%3D") as socket:
        line = Line(socket)
        assert line.until("earlier")["missed"]
        line.send(form=f"id={uuid4()}&action=say&text=Boo")
        assert line.until("pong") == {"pong": True}
        live_party.ren.do("roll", expression="d6 just now")
        assert "missed" not in line.until("just now")
        gm.call("DELETE", f"/campaigns/{gm.campaign}/shares/{link['id']}")
        live_party.ren.do("roll", expression="d6 too late")
        assert line.close_code() == 4404
    assert "too late" not in json.dumps(line.entries)
    assert "Boo" not in json.dumps(gm.log())
    with dial(gm.url, f"{path}socket/after%3D") as socket:
        assert Line(socket).close_code() == 4404
    assert {gm.pages.get(path + part).status_code for part in ("", "frames/", "join.svg")} == {404}


def test_no_other_link_opens_a_display(party):
    for kind in ("log", "overlay"):
        key = share(party.gm, kind=kind).split("/")[2]
        assert Client().get(f"/display/{key}/").status_code == 404


def code():
    return Share.objects.get().join_code


def minutes_pass(minutes):
    Share.objects.update(join_code_made_at=F("join_code_made_at") - timedelta(minutes=minutes))
    Campaign.objects.update(invite_made_at=F("invite_made_at") - timedelta(minutes=minutes))


def test_its_code_seats_a_newcomer_who_never_learns_the_invite(party):
    gm, display = party.gm, OpenDisplay(party.gm)
    assert display.shows("joining") == ""
    direct(gm, "show-code")
    (source,) = sources(display.shows("joining"))
    drawn = segno.make(f"http://testserver/join/{code()}/", error="m").svg_inline(border=3)
    assert re.search(r' d="[^"]+"', drawn)[0] in display.get(source).text

    minutes_pass(9.9)
    phone = Client()
    pages = [phone.get(f"/join/{code()}/"), phone.post(f"/join/{code()}/", {"name": "Sol"}, follow=True)]
    assert "Sol" in [seat["name"] for seat in gm.get(f"/campaigns/{gm.campaign}")["seats"]]
    seen = [*display.received, *(page.text for page in pages), str(pages[1].redirect_chain)]
    assert gm.invite not in "".join(seen)


@pytest.mark.parametrize(
    "ending",
    [
        lambda gm: minutes_pass(10),
        lambda gm: direct(gm, "end-code"),
        lambda gm: gm.post(f"/campaigns/{gm.campaign}/invite"),
    ],
    ids=["ten minutes", "taken down", "invite replaced"],
)
def test_a_code_that_has_ended_leaves_the_screen_and_never_works_again(party, ending):
    gm, display = party.gm, OpenDisplay(party.gm)
    direct(gm, "show-code")
    old, (source,) = code(), sources(display.shows("joining"))
    direct(gm, "show-code")
    assert code() == old
    ending(gm)
    assert display.shows("joining") == ""
    assert display.get(source).status_code == 404
    direct(gm, "show-code")
    assert Client().get(f"/join/{old}/").status_code == 404
    assert Caller("Sol").call("POST", f"/invites/{old}").status_code == 404
    assert Client().get(f"/join/{code()}/").status_code == 200


def test_revoking_a_display_ends_its_code(party):
    gm = party.gm
    share(gm, kind="display")
    direct(gm, "show-code")
    old = code()
    gm.call("DELETE", f"/campaigns/{gm.campaign}/shares/{Share.objects.get().id}")
    assert Client().get(f"/join/{old}/").status_code == 404


def test_a_gm_is_told_why_there_can_be_no_code(party):
    gm = party.gm

    def answer(do="show-code"):
        return gm.page(direct(gm, do).url).text

    assert "no display to show it on" in answer()
    share(gm, kind="display")
    gm.do("campaign.configure", locked=True)
    assert "closed to newcomers" in answer()
    assert "can't do that" in answer("dance")
    assert code() is None
