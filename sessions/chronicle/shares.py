"""Links for people without a seat. Whoever holds one reads what the whole table saw."""

from django.http import Http404

from rules import Refusal
from sessions.chronicle.chronicle import Chronicle, NotInChronicle
from sessions.commands.seat_lock import holding_seat
from sessions.models import Seat, Share


def share(gm: Seat, kind: str, session_id: str = "", *, library: bool = False) -> Share:
    """There is one link to each thing, however often it is asked for, and it never grows wider."""
    session = Chronicle.at(gm).session(session_id).id if session_id and kind == Share.Kind.LOG else ""
    library = library and kind == Share.Kind.LOG
    with holding_seat(gm, gm=True):
        made, _ = gm.campaign.shares.get_or_create(kind=kind, session=session, defaults={"library": library})
    if made.library != library:
        has = "with" if made.library else "without"
        raise Refusal(f"That already has a link, {has} the library. Revoke it first.", field="library")
    return made


def revoke(gm: Seat, share_id: str) -> None:
    with holding_seat(gm, gm=True):
        if not (share_id.isalnum() and gm.campaign.shares.filter(id=share_id).delete()[0]):
            raise Http404


def share_or_404(key: str, kind: Share.Kind) -> Share:
    """Looked up for every request, so that revoking it takes effect at once."""
    found = Share.objects.filter(key=key, kind=kind).select_related("campaign").first()
    if found is None:
        raise Http404
    return found


def chronicle_or_404(key: str) -> Chronicle:
    """If a session's opening is undone, its link shows nothing, and never the wider stretch that took its place."""
    found = share_or_404(key, Share.Kind.LOG)
    chronicle = Chronicle.of_the_public(found.campaign, found.session, with_library=found.library)
    if found.session:
        try:
            chronicle.session(found.session)
        except NotInChronicle:
            raise Http404 from None
    return chronicle
