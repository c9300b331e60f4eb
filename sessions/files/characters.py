"""One character's file: its sheet, notes and ledger, and nothing of any table."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from django.db import transaction

from characters.models import Character, LedgerLine, Person
from characters.plumbing.download import Download
from characters.sheets.rows import as_rules_know, check_room_for_a_character
from rules import NotYourRole, Refusal
from sessions.campaigns.access import SheetAccess, sheet_or_404
from sessions.campaigns.sheets import lives
from sessions.files import records, vetting
from sessions.files.exporting import character_record, ledger_record
from sessions.files.importing import ledger_rows, write_ledger
from sessions.files.library import Record
from sessions.files.new_ids import NewIds
from sessions.files.packing import has_many, pack
from sessions.files.records import numbered, refusals_about
from sessions.files.unpacking import CHARACTER, VERSIONS, Unpacked

MOST_LINES = 50_000


def character_file(person: Person, access: SheetAccess) -> Download:
    if not access.private:
        raise NotYourRole("That is for the character's owner and their GM.")
    row = access.character
    document = {
        "format": CHARACTER,
        "version": VERSIONS[CHARACTER],
        "character": character_record(row, with_sheet=True, with_notes=True),
        "ledger": partial(_ledger, person, access, row.ledger.count()),
    }
    # A download takes no lock, so it asks again once it has read: what a new owner has added stays theirs.
    if not sheet_or_404(person, row.id).private:
        raise NotYourRole(f"{row.name} has just been handed to someone else.")
    return pack(document, row.name, person.id, long=has_many(row.ledger.all()))


def _ledger(person: Person, access: SheetAccess, length: int) -> Iterator[Record]:
    for deed in lives.deeds(person, access)[::-1][:length]:
        yield ledger_record(access.character.id, vars(deed.line), deed.line.entry_id or None)


def write_character(file: Unpacked, owner_id: str) -> Character:
    """For a new placeholder of that id. It arrives as it would leave its table: an agent is pulled out of a dive."""
    file.expect(CHARACTER)
    record, ids = records.part(file, "character", records.CharacterRecord), NewIds()
    game = vetting.installed(record.game)
    ids.add(record.id)
    with refusals_about(record.name):
        row, parts = vetting.character_rows(record, ids)
    if file.counts["ledger"] > MOST_LINES:
        raise Refusal(f"A character's file is limited to {MOST_LINES:,} ledger lines.")
    character = as_rules_know([row])[row.id]
    for name, line in numbered(file, "ledger", records.LedgerRecord):
        with refusals_about(name):
            vetting.check_line(line, {record.id: game})
        character.balances[line.currency] = character.balance(line.currency) + line.amount
    with refusals_about(record.name):
        leaving = vetting.try_out(game, vetting.alone(game, character), row.id)
    row.owner, row.sheet = (
        Person.objects.placeholder(id=owner_id),
        leaving.actor.sheet.model_dump(mode="json"),
    )
    with transaction.atomic():
        for each in (row.owner, row, *parts):
            each.save(force_insert=True)
    on_leaving = (
        LedgerLine(character=row, currency=line.currency, amount=line.amount, reason=line.reason)
        for line in leaving.ledger
    )
    write_ledger(chain(ledger_rows(file, ids), on_leaving))
    return row


def give(row: Character, person: Person) -> Character:
    check_room_for_a_character(person)
    placeholder, row.owner = row.owner, person
    row.save(update_fields=["owner"])
    placeholder.delete()
    return row
