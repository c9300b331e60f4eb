"""Whom an entry calls on: for a badge on their page, or a notification on their phone."""

import pytest

from sessions.journal import calls
from sessions.journal.audiences import Viewer
from sessions.models import Seat
from tests.support.cast import AGENT, Caller


def viewer_of(caller):
    return Viewer.at(Seat.objects.get(id=caller.seat))


def called(party, *others):
    """The reasons of each who has any."""
    everyone = (party.gm, party.ren, party.mika, *others)
    reasons = {each.name: [call.reason for call in calls.unseen(viewer_of(each))] for each in everyone}
    return {name: why for name, why in reasons.items() if why}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Hello, Mika", {}),
        ("/w Mika psst [[1d6]] and [[1d6]]", {"Mika": ["whisper"]}),
        ("/w gm psst", {"Gail": ["whisper"]}),
        ("/br 2d6; 1d8", {"Gail": ["whisper"]}),
        ("/sr 1d6", {}),
        ("@mika, look", {"Mika": ["mention"]}),
        ("Is that **@VOSS**'s hat, @gm?", {"Mika": ["mention"], "Gail": ["mention"]}),
        ("@everyone and @Ren", {"Mika": ["mention"], "Gail": ["mention"]}),
        ("/w gm @Mika must not know", {"Gail": ["whisper"]}),
        ("me@mika.example `@Mika` @Mikado https://example.com/@mika", {}),
    ],
)
def test_a_line_calls_once_on_those_whom_it_is_for_and_never_beyond_its_audience(party, line, expected):
    party.ren.do("say", text=line)
    assert called(party) == expected


def test_the_longest_name_is_meant_whatever_its_spaces_case_and_accents(party):
    zoe = Caller("Mika Zoë Straße", None).join(party.gm, **AGENT, name="Ada Quill")
    text = "Ça va, @MIKA zoe STRASSE? And @ada."
    (said,) = party.ren.do("say", text=text)
    assert called(party, zoe) == {zoe.name: ["mention"]}
    assert said["facts"]["mentions"] == [zoe.seat]
    assert [text[start:end] for start, end in said["facts"]["mentions_at"]] == ["@MIKA zoe STRASSE", "@ada"]


def test_a_request_calls_on_those_asked_but_their_own_pending_step_on_nobody(party):
    party.dive()
    party.ren.do("tva.attempt", attribute="force", area="athletics", faces=[3, 3, 3])
    assert called(party) == {}
    party.gm.do("tva.ask", character=party.mika.character, attribute="force")
    assert called(party) == {"Mika": ["turn"]}


def test_a_hand_calls_on_the_gm_and_the_spotlight_on_its_player(party):
    party.ren.do("hand.raise")
    party.gm.do("spotlight.give", character=party.ren.character)
    assert called(party) == {"Gail": ["hand"], "Ren": ["spotlight"]}


def test_a_handout_calls_on_those_who_are_handed_it(party):
    prop = party.gm.do("prop.create", kind="handout", title="The telegram")[0]["facts"]["prop"]
    party.gm.do("prop.reveal", prop=prop, to=[party.mika.seat])
    assert called(party) == {"Mika": ["handout"]}


def test_a_call_ends_for_each_who_has_seen_it_and_for_all_once_its_words_are_gone(party):
    (said,) = party.gm.do("say", text="@Ren @Mika")
    calls.mark_seen(viewer_of(party.ren), [said["id"]])
    assert called(party) == {"Mika": ["mention"]}
    party.gm.do("say.edit", entry=said["id"], text="Only @Ren")
    (whisper,) = party.gm.do("say", text="/w Ren psst")
    party.gm.do("say.retract", entry=whisper["id"])
    assert called(party) == {}


def test_a_gm_who_steps_down_is_no_longer_called_by_what_was_for_the_gm(party):
    party.ren.do("say", text="/w gm psst")
    Seat.objects.filter(id=party.gm.seat).update(role="player")
    assert called(party) == {}
