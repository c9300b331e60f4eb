"""Writing an imported campaign, a little at a time. Nobody can reach it until the last step."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import chain
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from characters.ids import new_id, new_secret
from characters.models import Character, LedgerLine, Note, Person
from characters.plumbing.bulk import batches, brief_transaction
from characters.plumbing.rates import Rate
from rules.contract import AnyGame
from sessions.campaigns.leaving.campaigns import erase
from sessions.commands import import_mark
from sessions.commands.table import Table
from sessions.files import claims, props, records, vetting
from sessions.files.checked_campaign import CheckedCampaign
from sessions.files.records import numbered, refusals_about
from sessions.files.renaming import NewIds
from sessions.files.unpacking import Unpacked
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.models import Boundary, Campaign, Command, Entry, Prop, Seat
from sessions.table_page.panels import Panels

IMPORTS = Rate("imports", 10, 60)


def import_campaign(person: Person, file: Unpacked) -> Seat:
    """Returns the importer's seat, which is that of the GM who exported the file."""
    checked = CheckedCampaign(file)
    claims.check_room_for(person, checked.gm)
    _set_the_table(checked)
    try:
        for batch in batches(ledger_rows(file, checked.ids)):
            with brief_transaction():
                LedgerLine.objects.bulk_create(batch)
        _write_props(checked)
        _rehearse(Table(checked.campaign))
        _write_log(checked)
        with person.held():
            return _open(checked, person)
    except Exception:
        erase(checked.campaign)
        raise


def _in_order(rows: Sequence[Seat | Prop]) -> None:
    """They are listed by when they were made, and a clock may give two the same time."""
    start = timezone.now() - timedelta(microseconds=len(rows))
    for place, row in enumerate(rows):
        row.created_at = start + timedelta(microseconds=place)


@transaction.atomic
def _set_the_table(checked: CheckedCampaign) -> None:
    # Until it opens it is a practice table of placeholders: if the server dies first, housekeeping clears it.
    checked.campaign.practice = True
    checked.campaign.save(force_insert=True)
    for seat in checked.seats:
        seat.person = Person.objects.placeholder()
        character_id = seat.character_id
        while character_id:
            character = checked.characters[character_id]
            character.owner, character_id = seat.person, character.companion_id
    Person.objects.bulk_create(seat.person for seat in checked.seats)
    Character.objects.bulk_create(checked.characters.values())
    Note.objects.bulk_create(checked.notes)
    Seat.objects.bulk_create(checked.seats)
    _in_order(checked.seats)
    Seat.objects.bulk_update(checked.seats, ["created_at"], batch_size=200)
    Boundary.objects.bulk_create(checked.boundaries)


def ledger_rows(file: Unpacked, ids: NewIds) -> Iterator[LedgerLine]:
    """What was earned at other tables comes first, so that every running balance makes sense."""

    def lines(*, dated: bool) -> Iterator[records.LedgerRecord]:
        return (line for _, line in numbered(file, "ledger", records.LedgerRecord) if bool(line.at) == dated)

    for line in chain(lines(dated=False), lines(dated=True)):
        yield LedgerLine(
            character_id=ids[line.character],
            currency=line.currency,
            amount=line.amount,
            reason=line.reason,
            # Even with its entry left behind, a line from play is shown to no other table's GM.
            entry_id=ids.setdefault(line.entry, new_id()) if line.entry else "",
            at=line.at or timezone.now(),
        )


def _rehearse(table: Table) -> None:
    for game in table.games:
        _try_out_characters(table, game)
    with refusals_about("The scene"), vetting.on_trial():
        panels = Panels(table, frozenset())
        for game in table.games:
            game.scene_figures(table.situation(game), gm=True)
            for character_id in (None, *table.situation(game).characters):
                game.waiting_on(table.situation(game), character_id)
        for seat in table.seats.values():
            panels.seen_by(Viewer.at(seat))


def _try_out_characters(table: Table, game: AnyGame) -> None:
    situation = table.situation(game)
    for character in situation.characters.values():
        with refusals_about(character.name):
            vetting.try_out(game, situation, character.id)


def _write_props(checked: CheckedCampaign) -> None:
    for _, record in numbered(checked.file, "images", records.ImageRecord):
        image = props.image_row(record)
        image.id, image.campaign = checked.ids[record.id], checked.campaign
        with brief_transaction():
            image.save(force_insert=True)
    for prop in checked.props:
        prop.campaign = checked.campaign
    with brief_transaction():
        Prop.objects.bulk_create(checked.props)
        _in_order(checked.props)
        Prop.objects.bulk_update(checked.props, ["created_at"])


def _write_log(checked: CheckedCampaign) -> None:
    campaign, ids = checked.campaign, checked.ids
    commands: dict[UUID, int] = {}
    for batch in batches(record for _, record in numbered(checked.file, "entries", records.EntryRecord)):
        new: dict[UUID, Command] = {}
        for record in batch:
            # What an entry amends may be a secret that the file lacks. Its id stays taken all the same.
            for key in (record.amends, record.command):
                if key and key not in commands and key not in new:
                    new[key] = Command(
                        campaign_id=campaign.id,
                        key=key,
                        seat_id=ids[record.seat],
                        action=record.kind,
                        undone=record.undone,
                        at=record.at,
                    )
        entries = [_entry(record, campaign, ids) for record in batch]
        with brief_transaction():
            commands |= {command.key: command.pk for command in Command.objects.bulk_create(new.values())}
            for entry, record in zip(entries, batch, strict=True):
                entry.command_id = commands[record.command]
            Entry.objects.bulk_create(entries)


def _entry(record: records.EntryRecord, campaign: Campaign, ids: NewIds) -> Entry:
    voice = record.facts.get("voice")
    return Entry(
        id=ids[record.id],
        campaign_id=campaign.id,
        seat_id=ids[record.seat],
        character_id=ids[record.character] if record.character else "",
        kind=record.kind,
        audience=record.audience,
        readers=ids.as_readers(record.readers or []),
        text=record.text,
        folded_text=fold(f"{voice} {record.text}" if voice else record.text),
        facts=ids.throughout(record.facts),
        undone=record.undone,
        starred=record.starred,
        amends=record.amends,
        at=record.at,
    )


def _open(checked: CheckedCampaign, person: Person) -> Seat:
    claims.check_room_for(person, checked.gm)
    campaign = checked.campaign
    campaign.practice = False
    campaign.save(update_fields=["practice"])
    campaign.seats.update(read_position=feed.end_of_log(campaign.id))
    waiting = [seat for seat in checked.seats if not seat.removed_at]
    for seat in waiting:
        seat.claim_key = new_secret()
    Seat.objects.bulk_update(waiting, ["claim_key"], batch_size=200)
    import_mark.leave(checked.gm)
    claims.give(checked.gm, person)
    return checked.gm
