"""Where an imported campaign's own play begins: a command with no entry, until something is done there.

So a campaign that has only been imported still exports the file that it came from.
"""

from uuid import NAMESPACE_OID, UUID, uuid5

from django.utils import timezone

from rules import Audience, RealDice
from rules.dice.proof import NEW_SECRETS
from sessions.commands import statements
from sessions.commands.context import CommandContext
from sessions.commands.table import Table
from sessions.models import Command, Entry, Seat

_UNANNOUNCED = "campaign.import"


def key_in(campaign_id: str) -> UUID:
    return uuid5(NAMESPACE_OID, campaign_id)


def leave(gm: Seat) -> None:
    key = key_in(gm.campaign_id)
    Command.objects.create(
        campaign_id=gm.campaign_id, key=key, seat=gm, action=_UNANNOUNCED, at=timezone.now()
    )


def announce(table: Table) -> list[Entry]:
    """The file held no pending secrets, and unexplained, the break in every chain would look like cheating."""
    key = key_in(table.campaign.id)
    if statements.action_of(table.campaign.id, key) != _UNANNOUNCED:
        return []
    mark = table.campaign.commands.get(key=key)
    text = "The campaign was imported from a file, so the dice have new secrets."
    entry = CommandContext(table, mark.seat, RealDice([]), None).tell(Audience.TABLE, NEW_SECRETS, text)
    entry.command, mark.action, mark.at = mark, NEW_SECRETS, entry.at
    entry.save(force_insert=True)
    mark.save(update_fields=["action", "at"])
    return [entry]


def is_from_the_file(command: Command) -> bool:
    marks = Command.objects.filter(campaign_id=command.campaign_id, key=key_in(command.campaign_id))
    return marks.filter(action=NEW_SECRETS, pk__gt=command.pk).exists()
