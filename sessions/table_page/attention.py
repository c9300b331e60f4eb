"""What waits on a seat. A duty lasts until it is done, and a call until its entry has been seen."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.db.models import Q

from rules.contract import AnyGame, AnySituation
from sessions.commands.table import Table
from sessions.journal import calls, feed
from sessions.journal.audiences import Viewer
from sessions.journal.calls import Reason
from sessions.journal.feed import EntryView
from sessions.models import Seat


class Duty(NamedTuple):
    words: str
    game: str
    as_gm: bool


def duties_of(table: Table, seat: Seat, situations: Mapping[AnyGame, AnySituation]) -> Iterator[Duty]:
    for game, situation in situations.items():
        character = table.character_at(seat, game)
        if character and (need := game.waiting_on(situation, character)):
            yield Duty(need, game.slug, as_gm=False)
        if seat.is_gm and (need := game.waiting_on(situation, None)):
            yield Duty(need, game.slug, as_gm=True)


def as_shown(entry: EntryView, reason: Reason) -> dict[str, str]:
    """It holds none of a message's words. With no words at all, the page shows the matter in another way."""
    name = entry.facts.get("voice") or entry.speaker
    words = {
        Reason.WHISPER: f"{name} {'rolled in secret' if entry.kind == 'roll' else 'whispered to you'}",
        Reason.MENTION: f"{name} mentioned you" if entry.kind == "say" else "",
        Reason.REPLY: f"{name} replied to you",
        Reason.HANDOUT: f"For you: {entry.facts.get('title')}",
        Reason.SPOTLIGHT: "You have the spotlight",
    }
    prop = {"prop": entry.facts["prop"]} if reason is Reason.HANDOUT else {}
    return {"reason": reason, "words": words.get(reason, "")} | prop


def unseen_by(viewer: Viewer) -> dict[str, dict[str, str]]:
    """By entry, oldest first."""
    reasons = dict(calls.unseen(viewer))
    calling = feed.select(viewer, Q(id__in=reasons)) if reasons else []
    return {entry.id: as_shown(entry, reasons[entry.id]) for _, entry in calling}
