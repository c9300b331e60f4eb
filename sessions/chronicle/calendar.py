"""The next session, as a file for a calendar."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from icalendar import Calendar, Event

from sessions.actions.scheduling import Schedule
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.models import Campaign

USUAL_LENGTH = timedelta(hours=3)


def calendar_file(campaign: Campaign, at: datetime, table_url: str) -> bytes:
    """Until another session is opened, a new date moves the event and makes no second one."""
    event = Event()
    event.add("uid", f"{campaign.id}-{campaign.sessions_opened}@pulsetable")
    event.add("sequence", len(feed.of_kinds(Viewer.of_the_public(campaign.id), [Schedule.action])))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", at.astimezone(UTC))
    event.add("dtend", at.astimezone(UTC) + USUAL_LENGTH)
    event.add("summary", campaign.title)
    event.add("url", table_url)
    event.add("description", f"The table: {table_url}")
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Pulsetable//EN")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
