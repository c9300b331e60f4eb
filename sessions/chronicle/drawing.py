"""Recaps and replays, drawn. Only the result need come back from a heavy job."""

from collections.abc import Callable
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from rules.wording import counted
from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.preview_picture import preview_picture
from sessions.chronicle.recap import recap_of
from sessions.chronicle.replay import Replay
from sessions.chronicle.story import Mention
from sessions.table_page.entry_html import render_entries


@dataclass(frozen=True)
class DrawnRecap:
    heading: SafeString
    body: SafeString
    teaser: str
    is_empty: bool


def draw_recap(
    chronicle: Chronicle,
    session_id: str,
    namespace: str = "",
    door: str = "",
    embedded: Callable[[str], str] | None = None,
) -> DrawnRecap:
    """Its links lead to the pages of that URL `namespace` and `door`, or stay in a file that has pictures `embedded`."""
    recap = recap_of(chronicle, chronicle.session(session_id))

    def addressed(each: Mention) -> tuple[Mention, str, str | None]:
        """With where its prop is read, and where its picture is."""
        if embedded:
            return each, f"#prop-{each.prop}", each.image and embedded(each.image)
        if namespace == "shared":
            picture = each.image and reverse("shared:picture", args=[door, each.prop, each.image])
            return each, reverse("shared:prop", args=[door, each.prop]), picture
        picture = each.image and reverse("prop-image", args=[door, each.image])
        return each, reverse("read-prop", args=[door, each.prop]), picture

    context = {
        "story": {heading: list(map(addressed, part)) for heading, part in recap.story.parts.items()},
        "recap": recap,
        "session": recap.session,
        "starred": render_entries(recap.starred),
        "namespace": namespace,
        "door": door,
    }
    return DrawnRecap(
        heading=render_to_string("log/parts/recap_heading.html", context),
        body=render_to_string("log/parts/recap.html", context),
        teaser=recap.teaser,
        is_empty=not (recap.figures or recap.charts or recap.story.parts),
    )


@dataclass(frozen=True)
class DrawnReplay:
    moment: SafeString
    number: int
    length: int
    turning_points: list[tuple[int, str]]
    cut_short: bool


def draw_replay(chronicle: Chronicle, part_id: str, number: int) -> DrawnReplay:
    replay = Replay(chronicle, part_id)
    moment = replay.moment(number)
    html = render_to_string(
        "log/parts/moment.html", {"moment": moment, "entries": render_entries(moment.entries)}
    )
    return DrawnReplay(html, moment.number, len(replay.entries), replay.turning_points(), replay.cut_short)


def draw_preview(chronicle: Chronicle, session_id: str, *, of_the_campaign: bool) -> bytes:
    """A campaign's picture has its own title, over the lines of this session, if it has any."""
    recap = recap_of(chronicle, chronicle.session(session_id)) if session_id else None
    title, caption = chronicle.campaign.title, counted(len(chronicle.evenings), "session")
    if recap and not of_the_campaign:
        title, caption = recap.session.title, recap.tally
    return preview_picture(title, chronicle.games[0].title, caption, recap.traces if recap else [])
