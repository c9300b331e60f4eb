from characters.sheets import notes
from sessions.campaigns.access import SheetAccess
from sessions.campaigns.holding import holding_sheet


def save_note(access: SheetAccess, field: str, text: str, based_on: int) -> None:
    with holding_sheet(access) as held:
        notes.save_note(held.character, field, text, based_on)
