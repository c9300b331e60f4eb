"""A campaign's file, as one seat may see it."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.shortcuts import get_object_or_404

from characters.games import game_named
from characters.models import Character, LedgerLine, Portrait
from characters.plumbing.download import Download
from characters.sheets import notes
from characters.sheets.rows import as_rules_know
from rules import Input
from sessions.campaigns.sheets.lives import ELSEWHERE
from sessions.commands.table import Table
from sessions.files import records
from sessions.files.library import LibraryRecords, Record
from sessions.files.packing import has_many, pack
from sessions.files.unpacking import CAMPAIGN, VERSIONS
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.library import safety
from sessions.models import Campaign, Seat

_BATCH = 500


def campaign_file(seat: Seat) -> Download:
    # The sheets, the ledger and the log stop at one command. Nothing is written, so a full disk is no bar.
    with transaction.atomic():
        campaign = get_object_or_404(Campaign.objects.select_for_update(no_key=True), pk=seat.campaign_id)
        table = Table(campaign)
        seat = table.seat(seat.id)
        viewer, characters = Viewer.at(seat), table.character_rows
        # As on a sheet's page: a companion's notes and ledger are not its host table's.
        seated = [each.character for each in table.seats.values() if each.character]
        private = {row.id for row in characters.values() if row.owner_id == seat.person_id}
        private |= {row.id for row in seated if seat.is_gm}
        with_ledgers = list(characters if seat.is_gm else private)
        last_line = LedgerLine.objects.aggregate(last=Max("pk", default=0))["last"]
        seats = list(campaign.seats.order_by("created_at", "id"))
        library = LibraryRecords(campaign, viewer, (each.id for each in seats))
        boundaries = safety.boundaries(campaign.id) if seat.plays else []
        document = {
            "format": CAMPAIGN,
            "version": VERSIONS[CAMPAIGN],
            "for": {"seat": seat.id, "role": seat.role},
            "campaign": _campaign(table, viewer),
            "seats": partial(map, partial(_seat, viewer=viewer), seats),
            "characters": partial(
                iter, [_seated(row, table, viewer, private) for row in characters.values()]
            ),
            "ledger": partial(_ledger, with_ledgers, last_line, list(characters), viewer, private),
            "boundaries": partial(iter, [{"kind": each.kind, "text": each.text} for each in boundaries]),
            **library.sections(),
            "entries": partial(_entries, viewer, feed.end_of_log(campaign.id), library),
        }
    long = has_many(feed.visible(viewer)) or has_many(LedgerLine.objects.filter(character__in=with_ledgers))
    return pack(document, campaign.title, campaign.id, long=long or library.is_long)


def _columns(row: Campaign | Seat, record: type[Input]) -> Record:
    return {name: row.serializable_value(name) for name in record.model_fields}


def _campaign(table: Table, viewer: Viewer) -> Record:
    campaign, situations = table.campaign, {game: table.situation(game) for game in table.games}
    return _columns(campaign, records.CampaignRecord) | {
        "open_session": campaign.open_session or None,
        "scenes": {
            game.slug: now.scene if viewer.is_gm else game.scene_figures(now, gm=False)
            for game, now in situations.items()
        },
        "house_rules": {game.slug: now.house_rules for game, now in situations.items()},
        "tables": {game.slug: now.tables for game, now in situations.items()},
    }


def _seat(seat: Seat, viewer: Viewer) -> Record:
    record = _columns(seat, records.SeatRecord)
    if seat.id != viewer.seat_id:
        del record["saved_rolls"]
    return record


def character_record(row: Character, *, with_sheet: bool, with_notes: bool) -> Record:
    character = as_rules_know([row])[row.id]
    record: Record = {"id": row.id, "game": row.game, "name": row.name}
    record["figures"] = game_named(row.game).sheet_figures(character)
    if row.portrait_key and (portrait := Portrait.objects.filter(character=row).first()):
        record["portrait"] = b64encode(portrait.content).decode()
    if with_sheet:
        record["sheet"] = character.sheet
    if with_notes:
        record["notes"] = {field: note.text for field, note in notes.read_notes(row).items() if note.text}
    return record


def _seated(row: Character, table: Table, viewer: Viewer, private: set[str]) -> Record:
    record = character_record(row, with_sheet=viewer.is_gm or row.id in private, with_notes=row.id in private)
    welcome = (
        row.companion and row.game == table.game.slug and row.companion.game in table.campaign.guest_games
    )
    return record | {"companion": row.companion_id if welcome else None}


def _batches(rows: QuerySet[Any], *columns: str) -> Iterator[list[Record]]:
    """Each is a query of its own, so a slow download holds no cursor open."""
    after = 0
    while batch := list(rows.filter(pk__gt=after).order_by("pk").values("pk", *columns)[:_BATCH]):
        after = batch[-1]["pk"]
        yield batch


def ledger_record(character: str, line: Mapping[str, Any], entry: str | None = None) -> Record:
    return {
        "character": character,
        **{column: line[column] for column in ("currency", "amount", "reason", "at")},
        "entry": entry,
    }


def _ledger(
    with_ledgers: list[str], last_line: int, characters: list[str], viewer: Viewer, private: set[str]
) -> Iterator[Record]:
    """What was earned at other tables is one sum, so that no balance changes and none of their words travel."""
    lines = LedgerLine.objects.filter(character__in=with_ledgers, pk__lte=last_line)
    elsewhere: Counter[tuple[int, str]] = Counter()
    for batch in _batches(lines, "character", "currency", "amount", "reason", "at", "entry_id"):
        readable = feed.campaigns_of([viewer], [line["entry_id"] for line in batch])
        for line in batch:
            character, entry = line["character"], line["entry_id"]
            if entry in readable or (character in private and not entry and line["reason"] != ELSEWHERE):
                yield ledger_record(character, line, entry or None)
            else:
                elsewhere[characters.index(character), line["currency"]] += line["amount"]
    for (place, currency), amount in sorted(elsewhere.items()):
        if amount:
            total = {"currency": currency, "amount": amount, "reason": ELSEWHERE, "at": None}
            yield ledger_record(characters[place], total)


def _entries(viewer: Viewer, end: int, library: LibraryRecords) -> Iterator[Record]:
    plain = ("kind", "text", "at", "facts", "undone", "audience", "seat", "starred", "amends")
    entries = feed.visible(viewer).filter(position__lte=end)
    for batch in _batches(entries, "id", "command__key", "character_id", "readers", *plain):
        said = library.said_in([row["id"] for row in batch if "[[" in row["text"]])
        for row in batch:
            yield {
                "id": row["id"],
                "command": row["command__key"],
                **{column: row[column] for column in plain},
                "character": row["character_id"] or None,
                **({"links": said[row["id"]]} if row["id"] in said else {}),
                # Only an import needs them.
                **({"readers": row["readers"].strip("|").split("|")} if viewer.is_gm else {}),
            }
