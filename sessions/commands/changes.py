"""Saying that a campaign has changed, once the change is committed."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal

from sessions.commands import statements
from sessions.commands.effects import Effects, characters_in
from sessions.commands.table import Table
from sessions.models import Campaign, Seat

campaign_changed = Signal()
"""With `campaign_id`, and `by_its_owner` if this process's live table knows already."""


def announce(campaign_id: str, *, by_its_owner: bool = False) -> None:
    transaction.on_commit(
        lambda: campaign_changed.send(Campaign, campaign_id=campaign_id, by_its_owner=by_its_owner),
        robust=True,
    )


def travellers_in(table: Table, effects: Effects | None) -> list[str]:
    """Those at this table whose sheet or ledger a command changed, and who may be at another too."""
    visitors = {game.slug for game in table.games if game.visits_as}
    if not (visitors and effects):
        return []
    changed = {line[0] for line in effects["ledger"]} | characters_in(effects["changes"])
    return [key for key, row in table.character_rows.items() if key in changed and row.game in visitors]


def announce_to_tables_of(character_ids: Collection[str], besides: str | None = None) -> None:
    """A companion can be at many tables at once, and what happens to it at one shows at the rest."""

    def tell_them() -> None:
        there = Q(character__in=character_ids) | Q(character__companion__in=character_ids)
        for campaign_id in set(Seat.objects.filter(there).values_list("campaign_id", flat=True)) - {besides}:
            statements.lock(campaign_id)  # Its trigger will have passed over a table that was being written.
            announce(campaign_id)

    if character_ids:
        transaction.on_commit(tell_them, robust=True)
