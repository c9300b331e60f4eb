"""New dice secrets, for when the old ones may have been seen: after a restore, or an import."""

from rules import Audience
from rules.dice.proof import NEW_SECRETS
from sessions.commands.context import CommandContext, TableAction
from sessions.commands.submit import submit_for
from sessions.models import Campaign, Role, Seat
from sessions.models.campaigns import new_dice_secrets


class Reseed(TableAction):
    """Sent by the server. It is logged, or the break in every chain would look like cheating."""

    action = NEW_SECRETS

    reason: str

    def apply(self, context: CommandContext) -> None:
        seats = list(context.campaign.seats.all())
        for seat in seats:
            seat.dice_secrets = new_dice_secrets()
        Seat.objects.bulk_update(seats, ["dice_secrets"], batch_size=200)
        context.tell(Audience.TABLE, self.action, f"{self.reason}, so the dice have new secrets.")


def reseed(campaign: Campaign, reason: str) -> None:
    if gm := campaign.seats.taken().filter(role=Role.GM).order_by("created_at").first():
        submit_for(gm, Reseed(reason=reason))


def replace_pending_secrets() -> None:
    for campaign in Campaign.objects.only("id"):
        reseed(campaign, "The server was restored from a backup")
