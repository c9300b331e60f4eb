"""Writing an imported campaign, a little at a time. Nobody can reach it until the last step."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain
from typing import Any
from uuid import UUID

from django.utils import timezone

from characters.ids import new_id, new_secret
from characters.models import Character, LedgerLine, Person
from characters.plumbing.bulk import batches, brief_transaction
from rules.contract import AnyGame
from sessions.commands import import_mark
from sessions.commands.table import Table
from sessions.files import claims, props, records, vetting
from sessions.files.checked_campaign import CheckedCampaign
from sessions.files.new_ids import NewIds
from sessions.files.records import numbered, refusals_about
from sessions.files.unpacking import Unpacked
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.library import saving
from sessions.models import Boundary, Campaign, Case, Command, Entry, Link, Prop, Seat
from sessions.table_page.panels import Panels


def write_campaign(file: Unpacked, campaign_id: str) -> Seat:
    """Returns the seat of the GM who exported the file."""
    checked = CheckedCampaign(file, campaign_id)
    _set_the_table(checked)
    write_ledger(ledger_rows(file, checked.ids))
    _write_props(checked)
    _write_links(checked)
    _rehearse(Table(checked.campaign))
    _write_log(checked)
    return checked.gm


def write_ledger(lines: Iterable[LedgerLine]) -> None:
    for batch in batches(lines):
        with brief_transaction():
            LedgerLine.objects.bulk_create(batch)


def _keep_in_order(rows: Sequence[Seat] | Sequence[Prop], start: datetime) -> datetime:
    """They are listed by when they were made, and a clock may give two the same time. Returns the next start."""
    manager: Any = type(rows[0])._default_manager
    for row in rows:
        row.created_at = start = start + timedelta(microseconds=1)
    manager.bulk_update(rows, ["created_at"])
    return start


def _set_the_table(checked: CheckedCampaign) -> None:
    # Until it opens it is a practice table of placeholders: if the server dies first, housekeeping clears it.
    checked.campaign.practice = True
    checked.campaign.save(force_insert=True)
    start = timezone.now()
    for seats in batches(checked.seats):
        characters = [character for seat in seats for character in _hold_for_its_player(seat, checked)]
        with brief_transaction():
            Person.objects.bulk_create(seat.person for seat in seats)
            Character.objects.bulk_create(characters)
            Seat.objects.bulk_create(seats)
            start = _keep_in_order(seats, start)
    with brief_transaction():
        for part in checked.characters_parts:
            part.save(force_insert=True)
        Boundary.objects.bulk_create(checked.boundaries)


def _hold_for_its_player(seat: Seat, checked: CheckedCampaign) -> Iterator[Character]:
    """Gives the seat and its characters to a placeholder."""
    seat.person, seat.claim_key = Person.objects.placeholder(), None if seat.removed_at else new_secret()
    character_id = seat.character_id
    while character_id:
        character = checked.characters[character_id]
        character.owner, character_id = seat.person, character.companion_id
        yield character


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
    with brief_transaction():
        Case.objects.bulk_create(case for case, _ in checked.cases)
    start = timezone.now()
    in_file = (record for _, record in numbered(checked.file, "props", records.PropRecord))
    rows = (props.prop_row(record, checked.ids, checked.campaign) for record in in_file)
    for batch in props.in_small_batches(rows):
        with brief_transaction():
            saving.add_many(checked.campaign, batch)
            start = _keep_in_order(batch, start)
    for case, briefing in checked.cases:
        case.briefing_id = briefing
    with brief_transaction():
        Case.objects.bulk_update([case for case, _ in checked.cases], ["briefing"])


def _write_links(checked: CheckedCampaign) -> None:
    """Each name means what it did, though its target has since been renamed, or has a namesake."""
    ids, in_file = checked.ids, numbered(checked.file, "props", records.PropRecord)
    for batch in batches((ids[record.id], record.links) for _, record in in_file if record.links):
        meant, changed = dict(batch), []
        for link in Link.objects.filter(source__in=meant):
            target = meant[link.source_id or ""].get(link.name, "")
            if target in checked.prop_ids and link.target_id != ids[target]:
                link.target_id = ids[target]
                changed.append(link)
            elif ids.get(target) in checked.characters:
                link.target_id, link.character_id = None, ids[target]
                changed.append(link)
        for some in batches(changed):
            with brief_transaction():
                Link.objects.bulk_update(some, ["target", "character_id"])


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
        said = [
            Link(campaign=campaign, said_in=ids[record.id], words=words, name=words, target_id=ids[target])
            for record in batch
            for words, target in record.links.items()
            if target in checked.prop_ids
        ]
        with brief_transaction():
            commands |= {command.key: command.pk for command in Command.objects.bulk_create(new.values())}
            for entry, record in zip(entries, batch, strict=True):
                entry.command_id = commands[record.command]
            Entry.objects.bulk_create(entries)
            Link.objects.bulk_create(said)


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


def open_campaign(gm: Seat, person: Person) -> Seat:
    claims.check_room_for(person, gm)
    campaign = gm.campaign
    campaign.practice = False
    campaign.save(update_fields=["practice"])
    campaign.seats.update(read_position=feed.end_of_log(campaign.id))
    import_mark.leave(gm)
    claims.give(gm, person)
    return gm
