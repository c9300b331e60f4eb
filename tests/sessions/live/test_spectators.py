"""Spectators share one frame, unless there is something that only one of them may see."""

import pytest

from sessions.journal import feed
from sessions.live.live_table import LiveTable
from sessions.live.readers import PageReader
from tests.support.cast import Caller
from tests.support.props import edit, prepare


@pytest.fixture(params=[1, -1], ids=["first", "last"])
def gallery(request, party):
    """A spectator who used to play and left a secret, and a function for their frame and two others'."""
    insider = Caller("Ines").join(party.gm)
    (insider.secret,) = party.gm.do("say", text="CANARY", to=[insider.seat])
    party.gm.do("seat.role", seat=insider.seat, role="spectator")
    watchers = [insider, Caller("Wen").watch(party.gm), Caller("Wyn").watch(party.gm)]
    table, end = LiveTable(party.gm.campaign), feed.end_of_log(party.gm.campaign)
    readers = [PageReader(each.seat, end) for each in watchers]

    def frames():
        sent, _ = table.frames_for(readers[:: request.param])
        return [sent.get(reader, "") for reader in readers]

    frames()
    return insider, frames


def test_an_open_roll_is_one_frame_for_them_all(party, gallery):
    _, frames = gallery
    party.ren.do("roll", expression="d6 for all")
    one, two, three = frames()
    assert "for all" in one
    assert one is two is three


def test_a_change_to_an_old_whisper_reaches_only_the_spectator_who_heard_it(party, gallery):
    insider, frames = gallery
    party.gm.do("say.edit", entry=insider.secret["id"], text="CANARY again")
    theirs, *others = frames()
    assert "CANARY again" in theirs
    assert others == ["", ""]


def test_a_handout_for_one_spectator_reaches_no_other(party, gallery):
    insider, frames = gallery
    handout = prepare(party.gm, title="CANARY")
    party.gm.do("prop.reveal", prop=handout, to=[insider.seat])
    frames()
    edit(party.gm, handout, title="CANARY again")
    party.ren.do("roll", expression="d6")
    theirs, *others = frames()
    assert "CANARY again" in theirs
    assert [("d6" in frame, "CANARY" in frame) for frame in others] == [(True, False)] * 2
