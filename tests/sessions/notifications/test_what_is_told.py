import json
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from sessions.journal import calls
from sessions.journal.audiences import Viewer
from sessions.live import presence
from sessions.models import Campaign, Command, Entry, Seat
from sessions.notifications import notices
from tests.sessions.notifications.rounds import MESSAGE, WAITING, let_pass, notify_all, whisper


def ask(party, **fields):
    party.gm.do("tva.ask", character=party.ren.character, **fields)


def test_a_first_notification_shows_that_they_arrive_and_nothing_older_is_told(party, push):
    whisper(party)
    phone = push.subscribe(party.ren)
    let_pass(600)
    table = party.ren.table.removeprefix("/")
    assert phone.received == [
        {"title": "The Trieste Files", "body": "Notifications are on.", "at": None, "table": table}
    ]


def test_a_whisper_a_mention_and_a_reply_look_alike_on_the_lock_screen_and_to_the_service(party, push, phone):
    mine = party.ren.do("say", text="Who is there?")[0]
    for fields in (
        {"text": "The porter lies.", "to": [party.ren.seat]},
        {"text": "@Ren look"},
        {"text": "Me", "reply_to": mine["id"]},
    ):
        party.mika.do("say", **fields)
        let_pass(60)
    assert phone.shown == [MESSAGE] * 3
    assert len({json.dumps(each) for each in phone.received[1:]}) == 1
    assert len({(len(body), headers["Topic"]) for _, headers, body in push.requests}) == 1


def test_nothing_is_sent_for_ordinary_play_ones_own_words_or_others_secrets(party, push, phone):
    party.mika.do("roll", expression="d20")
    party.mika.do("say", text="Do not tell @Ren", to=[party.gm.seat])
    party.gm.do("say", text="@Ren is next", audience="self")
    party.ren.do("say", text="@Ren, that is me")
    let_pass(600)
    assert len(push.requests) == 1


def test_an_ordinary_roll_leaves_the_sender_nothing_to_read(party, phone, django_assert_num_queries):
    party.mika.do("roll", expression="d20")
    with django_assert_num_queries(1):
        notify_all()


def test_all_that_happens_within_a_minute_of_one_notification_makes_one_more(party, phone):
    party.dive()
    whisper(party)
    notify_all()
    ask(party, attribute="force")
    for _ in range(5):
        whisper(party)
        let_pass(10)
    assert phone.shown == [MESSAGE]
    let_pass(10)
    let_pass(600)
    assert phone.shown == [MESSAGE, f"{WAITING} {MESSAGE}"]


def test_what_was_taken_back_in_time_is_not_told(party, phone):
    party.dive().gm.do("say.retract", entry=whisper(party)["id"])
    ask(party, attribute="force")
    ask(party)
    notify_all()
    assert phone.shown == []


def test_each_device_hears_only_of_what_was_ticked_on_it(party, push):
    phone = push.subscribe(party.ren, ["requests"])
    whisper(party.dive())
    party.gm.do("session.schedule", at=timezone.now() + timedelta(minutes=30))
    let_pass(60)
    ask(party, attribute="force")
    let_pass(60)
    assert phone.shown == [WAITING]


def test_every_reason_for_a_call_has_its_words():
    assert notices._SAID.keys() == set(calls.Reason)


@pytest.mark.parametrize(("seen", "shown"), [(True, []), (False, [MESSAGE])])
def test_it_is_silent_at_the_table_and_afterwards_tells_only_what_went_unseen(party, phone, seen, shown):
    presence.arrive(party.ren.campaign, party.ren.seat)
    entry = whisper(party)
    let_pass(60)
    assert phone.shown == []
    if seen:
        calls.mark_seen(Viewer.at(Seat.objects.get(pk=party.ren.seat)), [entry["id"]])
    presence.leave(party.ren.campaign, party.ren.seat)
    let_pass(15)
    assert phone.shown == shown


def test_a_page_that_was_left_open_silences_a_phone_for_only_a_quarter_of_an_hour(party, phone):
    presence.arrive(party.ren.campaign, party.ren.seat)
    whisper(party)
    party.ren.do("roll", expression="d6")
    Entry.objects.update(at=timezone.now() - timedelta(minutes=16))
    notify_all()
    assert phone.shown == []  # Ren is still playing.
    Command.objects.update(at=timezone.now() - timedelta(minutes=16))
    let_pass(15)
    assert phone.shown == [MESSAGE]


def test_the_next_session_is_told_when_it_is_set_an_hour_before_and_when_it_is_called_off(party, push, phone):
    gails = push.subscribe(party.gm)
    at = (timezone.now() + timedelta(days=7)).replace(second=0, microsecond=0)
    party.gm.do("session.schedule", at=at)
    let_pass(60)
    assert datetime.fromisoformat(phone.received[-1]["at"]) == at
    for minutes in (61, 59):
        assert len(phone.shown) == 1
        Campaign.objects.update(next_session=timezone.now() + timedelta(minutes=minutes))
        let_pass(60)
        let_pass(60)
    party.gm.do("session.schedule")
    let_pass(60)
    soon = "The next session is soon: {at}."
    assert phone.shown == ["The next session is on {at}.", soon, "The next session is off."]
    assert gails.shown == [soon]


def test_the_longest_title_is_sent_at_the_same_size(party, push, phone):
    Campaign.objects.update(title="🎲" * 100)
    whisper(party)
    notify_all()
    assert phone.received[-1]["title"] == "🎲" * 100
    assert len(push.requests[0][2]) == len(push.requests[1][2]) < 3000


def test_a_campaign_whose_game_has_been_removed_holds_up_no_other(party, push, phone, caplog):
    mikas = push.subscribe(party.mika)
    ask(party.dive(), attribute="force")
    party.gm.do("say", text="@Mika")
    Campaign.objects.update(game="removed")
    notify_all()
    assert (phone.shown, mikas.shown) == ([], [MESSAGE])
    assert "could not be told what is new" in caplog.text
