"""One character's file: its sheet, notes and ledger, and nothing of any table."""

from characters.models import Character, LedgerLine, Note, Person
from characters.plumbing.download import Download
from characters.sheets.rows import as_rules_know, check_room_for_a_character
from rules import NotYourRole, Refusal
from sessions.campaigns.access import SheetAccess, sheet_or_404
from sessions.campaigns.sheets import lives
from sessions.files import records, vetting
from sessions.files.exporting import character_record, ledger_record
from sessions.files.importing import ledger_rows
from sessions.files.packing import pack
from sessions.files.records import numbered, refusals_about
from sessions.files.renaming import NewIds
from sessions.files.unpacking import CHARACTER, VERSION, Unpacked

MOST_LINES = 50_000
"""A character comes in as one transaction, which every table on the server may wait for."""


def character_file(person: Person, access: SheetAccess) -> Download:
    if not access.private:
        raise NotYourRole("That is for the character's owner and their GM.")
    row, lines = access.character, [deed.line for deed in lives.deeds(person, access)]
    record = character_record(row, with_sheet=True, with_notes=True)
    # A download takes no lock, so it asks again once it has read: what a new owner has added stays theirs.
    if not sheet_or_404(person, row.id).private:
        raise NotYourRole(f"{row.name} has just been handed to someone else.")
    document = {
        "format": CHARACTER,
        "version": VERSION,
        "character": record,
        "ledger": (ledger_record(row.id, vars(line), line.entry_id or None) for line in reversed(lines)),
    }
    return pack(document, row.name)


def import_character(person: Person, file: Unpacked) -> Character:
    """It arrives as it would leave its table: an agent on a dive is pulled out of it."""
    file.expect(CHARACTER)
    record, ids = records.part(file, "character", records.CharacterRecord), NewIds()
    game = vetting.installed(record.game)
    ids.add(record.id)
    with refusals_about(record.name):
        row, notes = vetting.character_rows(record, ids)
    if file.counts["ledger"] > MOST_LINES:
        raise Refusal(f"A character's file is limited to {MOST_LINES:,} ledger lines.")
    character = as_rules_know([row])[row.id]
    for name, line in numbered(file, "ledger", records.LedgerRecord):
        with refusals_about(name):
            vetting.check_line(line, {record.id: game})
        character.balances[line.currency] = character.balance(line.currency) + line.amount
    with refusals_about(record.name):
        leaving = vetting.try_out(game, vetting.alone(game, character), row.id)
    row.owner, row.sheet = person, leaving.actor.sheet.model_dump(mode="json")
    lines = list(ledger_rows(file, ids)) + [
        LedgerLine(character=row, currency=line.currency, amount=line.amount, reason=line.reason)
        for line in leaving.ledger
    ]
    with person.held():
        check_room_for_a_character(person)
        row.save(force_insert=True)
        Note.objects.bulk_create(notes)
        LedgerLine.objects.bulk_create(lines)
    return row
