"""A live table is kept in memory between rolls, and must never be taken for the database's when it isn't."""

from uuid import uuid4

import pytest
from django.db import OperationalError

from characters.models import Character, LedgerLine
from rules import Refusal
from rules.timeless import TIMELESS
from sessions.campaigns.access import SheetAccess
from sessions.campaigns.sheets.revising import revise
from sessions.commands import statements
from sessions.commands.table import NotSeated
from sessions.live.live_table import LiveTable
from sessions.models import Campaign, Seat
from tests.support.monkey import gather


@pytest.fixture
def attempt(party):
    """Okafor's, by a worker that has kept the table since the first, which took their heart from 60 to 72."""
    table = LiveTable(party.gm.campaign)

    def attempt(*faces):
        fields = {"id": uuid4(), "action": "tva.attempt", "attribute": "force", "faces": faces}
        table.submit(party.ren.campaign, party.ren.seat, fields)

    party.dive()
    attempt(4, 4, 4)
    return attempt


def test_what_another_worker_saved_meanwhile_is_built_on(party, attempt):
    party.ren.do("tva.attempt", attribute="force", faces=[5, 5, 5])
    attempt(4, 4, 5)
    assert party.ren.sheet()["heart_rate"] == 72 + 15 + 13


def test_a_write_that_takes_no_lock_is_built_on_too(party, attempt):
    row = Character.objects.get(pk=party.ren.character)
    row.sheet["dive"]["heart_rate"] = 100
    row.save()
    attempt(4, 4, 5)
    assert party.ren.sheet()["heart_rate"] == 100 + 13


WRITES = {
    "a seat": lambda ren: Seat.objects.filter(pk=ren.seat).update(name="Wren"),
    "a sheet": lambda ren: Character.objects.filter(pk=ren.character).update(sheet={}),
    "a ledger": lambda ren: LedgerLine.objects.create(character_id=ren.character, currency="CP", amount=1),
    "a companion's ledger": lambda ren: LedgerLine.objects.create(
        character=ren.soul, currency="Psyche", amount=1
    ),
    "a companion's sheet": lambda ren: Character.objects.filter(pk=ren.soul.pk).update(name="Ash"),
    "the campaign": lambda ren: Campaign.objects.filter(pk=ren.campaign).update(paused=True),
    "the campaign, from an old copy": lambda ren: Campaign.objects.filter(pk=ren.campaign).update(revision=0),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_nothing_at_a_table_can_change_without_raising_its_revision(party, write):
    party.ren.soul = Character.objects.create(owner_id=party.ren.id, game="timeless", sheet={})
    Character.objects.filter(pk=party.ren.character).update(companion=party.ren.soul)
    before = statements.revision_of(party.ren.campaign)
    write(party.ren)
    assert statements.revision_of(party.ren.campaign) > before


def test_a_seat_that_was_removed_meanwhile_cannot_roll(party, attempt):
    party.gm.do("seat.remove", seat=party.ren.seat)
    with pytest.raises(NotSeated):
        attempt(4, 4, 4)


def test_a_roll_that_is_refused_after_its_sheet_was_written_leaves_no_trace(party, attempt):
    with pytest.raises(Refusal):
        attempt(5, 5, 5, 5)
    attempt(4, 4, 5)
    assert party.ren.sheet()["heart_rate"] == 72 + 13


def test_a_roll_that_could_not_be_saved_leaves_no_trace(party, attempt, monkeypatch):
    def fail(row):
        raise OperationalError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(statements, "insert", fail)
        with pytest.raises(OperationalError):
            attempt(5, 5, 5)
    attempt(4, 4, 5)
    assert party.ren.sheet()["heart_rate"] == 72 + 13


def test_an_edit_that_finds_its_character_seated_after_all_goes_through_the_table(db):
    gm, (player, *_) = gather(TIMELESS)
    row = Character.objects.get(pk=player.character)
    as_it_was = SheetAccess(row, owned=True, seat=None, viewer=row.owner)
    revise(as_it_was, {**next(iter(TIMELESS.practice.cast.values())), "name": "Renamed"})
    assert gm.log()[-1]["kind"] == "timeless.revise"
