"""Links for people without a seat. Whoever holds one reads what the whole table saw."""

from django.http import Http404
from django.utils import timezone

from characters.ids import new_id, new_secret
from rules import Refusal
from sessions.chronicle.chronicle import Chronicle, NotInChronicle
from sessions.commands.seat_lock import holding_seat
from sessions.models import Seat, Share


def share(gm: Seat, kind: str, session_id: str = "", *, library: bool = False) -> Share:
    """There is one link to each thing, however often it is asked for, and it never grows wider."""
    session = Chronicle.at(gm).session(session_id).id if session_id and kind == Share.Kind.LOG else ""
    library = library and kind == Share.Kind.LOG
    # A display's address may have to be typed with a TV's remote.
    new = {"library": library, "key": new_id() if kind == Share.Kind.DISPLAY else new_secret()}
    with holding_seat(gm, gm=True):
        made, _ = gm.campaign.shares.get_or_create(kind=kind, session=session, defaults=new)
    if made.library != library:
        has = "with" if made.library else "without"
        raise Refusal(f"That already has a link, {has} the library. Revoke it first.", field="library")
    return made


def revoke(gm: Seat, share_id: str) -> None:
    with holding_seat(gm, gm=True):
        if not (share_id.isalnum() and gm.campaign.shares.filter(id=share_id).delete()[0]):
            raise Http404


def show_join_code(gm: Seat) -> None:
    """Asking again gives a code that is still good its full time, since someone may be using it."""
    with holding_seat(gm, gm=True) as held:
        campaign = held.campaign
        display = campaign.shares.filter(kind=Share.Kind.DISPLAY).first()
        if display is None:
            raise Refusal("There is no display to show it on. Make its link first.")
        if campaign.practice:
            raise Refusal("Nobody can join a practice table.")
        if campaign.locked or campaign.archived:
            raise Refusal("This table is closed to newcomers. Open it in the settings first.")
        if not display.invites_until:
            display.join_code = new_id()
        display.join_code_made_at = timezone.now()
        display.save(update_fields=["join_code", "join_code_made_at"])


def end_join_code(gm: Seat) -> None:
    with holding_seat(gm, gm=True) as held:
        held.campaign.shares.update(join_code=None, join_code_made_at=None)


def put_down(gm: Seat) -> None:
    """Take the prop that was held up off the display. It stays on the table."""
    with holding_seat(gm, gm=True) as held:
        held.campaign.hold_up("")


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
