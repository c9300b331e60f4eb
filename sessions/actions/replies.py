"""A reply keeps only its original's id. Each reader's page quotes from that, as far as they may read it."""

from dataclasses import replace

from rules import Audience, Refusal
from sessions.actions.addressing import Address
from sessions.commands.context import CommandContext
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.models import Entry


def may_be_answered(kind: str, audience: str) -> bool:
    """Any other secret may be known to several who don't know of each other."""
    return audience == Audience.TABLE or kind in ("say", "roll")


def original_of(context: CommandContext, entry_id: str) -> Entry:
    original = feed.visible(Viewer.at(context.seat)).filter(id=entry_id).first()
    if original is None:
        raise Refusal("What you are replying to is not in this log.", field="reply_to")
    if not may_be_answered(original.kind, original.audience):
        raise Refusal("Of secrets, only a message or a free roll can be replied to.", field="reply_to")
    return original


def as_secret_as(context: CommandContext, original: Entry, address: Address) -> Address:
    """For a reply that names no audience of its own."""
    me, seats = context.seat.id, context.table.seats
    if original.audience in (Audience.TABLE, Audience.SELF):
        return replace(address, audience=Audience(original.audience))
    if original.audience == Audience.BLIND or (original.audience == Audience.GM and original.seat_id == me):
        return replace(address, audience=Audience.GM)
    circle = [original.seat_id, *original.facts.get("to", [])]
    others = {seat: seats[seat].name for seat in circle if seat != me and seat in seats}
    if not others:
        raise Refusal("Nobody else who read that is at this table. Choose an audience.", field="reply_to")
    return replace(address, audience=Audience.WHISPER, to=others)


def may_quote(context: CommandContext, original: Entry, readers: str) -> bool:
    """Even an id would tell an outsider that there is a secret."""
    if original.audience == Audience.TABLE:
        return True
    viewers = [Viewer.of_the_public(context.campaign.id), *map(Viewer.at, context.table.seats.values())]
    return all(viewer.may_read(original.readers) for viewer in viewers if viewer.may_read(readers))
