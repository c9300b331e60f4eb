from characters.models import Note
from characters.sheets import notes
from sessions.campaigns.access import SheetAccess
from sessions.campaigns.holding import holding_sheet
from sessions.models import Seat


def save_note(access: SheetAccess, field: str, text: str, based_on: int) -> None:
    with holding_sheet(access) as held:
        notes.save_note(held.character, field, text, based_on)


def notes_for_the_gm(seat: Seat) -> dict[tuple[str, str], str]:
    """Those of the characters seated at their table, by character and field."""
    seated = Seat.objects.filter(campaign=seat.campaign_id).values("character")
    rows = Note.objects.filter(character__in=seated) if seat.is_gm else Note.objects.none()
    return {(note.character_id, note.field): note.text for note in rows}
