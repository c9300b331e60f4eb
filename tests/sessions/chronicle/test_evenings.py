"""From one evening to the next."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
from django.db.models import F
from icalendar import Calendar

from sessions.models import Campaign, Entry
from tests.support.props import prepare
from tests.support.reading import sessions

SOON = (datetime.now(UTC) + timedelta(days=7)).replace(hour=18, minute=0, second=0, microsecond=0)


def previously(reader, query=""):
    lines = reader.page(f"{reader.table}chronicle/evening/{query}").select("#previously dd")
    return [line.text for line in lines]


def next_date(reader):
    return reader.get(f"/campaigns/{reader.campaign}/sessions")["next"]


def test_previously_opens_the_next_evening_with_what_each_reader_knows(party):
    gm, ren = party.gm, party.ren
    gm.do("session.open")
    prepare(gm, "card", "Brandt", revealed=True)
    gm.do("prop.reveal", prop=prepare(gm, "handout", "A letter"), to=[ren.seat])
    gm.do("session.close")
    assert previously(ren) == []
    gm.do("session.open")
    assert previously(ren) == ["Brandt", "A letter (not known to all)"]
    assert previously(party.mika) == ["Brandt"]
    assert previously(ren, f"?dismissed={sessions(ren)[0]['id']}") == []


def test_a_table_with_no_sessions_or_props_is_reminded_of_its_dice_after_a_long_silence(party):
    party.dive()
    party.ren.do("tva.attempt", attribute="force", faces=[6, 6, 5])
    assert previously(party.ren) == []
    Entry.objects.update(at=F("at") - timedelta(days=7))
    assert "Okafor succeeded" in previously(party.ren)[-1]


def test_a_calendar_file_has_the_next_date_and_keeps_the_title_as_text(party):
    gm, title = party.gm, r"Zoë; BEGIN:VALARM, a\b"
    gm.do("campaign.configure", title=title)
    events = []
    for at in (SOON + timedelta(days=1), SOON):
        gm.do("session.schedule", at=at.astimezone(timezone(timedelta(hours=-5))).isoformat())
        file = party.ren.pages.get(f"{gm.table}chronicle/next.ics").content
        events += Calendar.from_ical(file).subcomponents
    first, moved = events
    assert f"DTSTART:{SOON:%Y%m%d}T180000Z\r\n".encode() in file
    assert (moved["summary"], moved["uid"], moved["sequence"]) == (title, first["uid"], first["sequence"] + 1)
    assert party.ren.page("/").select_one("time.upcoming")["datetime"] == SOON.isoformat()


def test_a_date_goes_when_it_is_called_off_or_has_passed(party):
    party.gm.do("session.schedule", at=SOON.isoformat())
    assert datetime.fromisoformat(next_date(party.ren)) == SOON
    party.gm.do("session.schedule")
    assert next_date(party.ren) is None
    Campaign.objects.update(next_session=SOON - timedelta(days=9))
    assert next_date(party.ren) is None


@pytest.mark.parametrize("at", ["2001-01-01T19:00", "9999-12-31T23:59", "0001-01-01T00:00", "Friday"])
def test_a_date_that_cannot_be_meant_is_refused_with_a_reason(party, at):
    gm = party.gm
    form = {"id": "00000000-0000-4000-8000-000000000001", "at": at, "offset": "-05:00"}
    answer = gm.pages.post(f"{gm.table}chronicle/next/", form, follow=True)
    assert [message.level_tag for message in answer.context["messages"]] == ["error"]
    assert next_date(gm) is None
