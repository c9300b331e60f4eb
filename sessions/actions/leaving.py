"""Sent by the server, so they work for a spectator, and in an archived campaign."""

from rules import Audience
from sessions.actions.seating import vacate
from sessions.commands.context import CommandContext, TableAction


class Leave(TableAction):
    action = "seat.leave"

    def apply(self, context: CommandContext) -> None:
        vacate(context, context.seat, whatever_goes_on=True)
        context.seat.removed_at = context.at
        context.seat.save(update_fields=["removed_at"])
        if context.seat.plays:  # Spectators come and go unannounced.
            context.tell(Audience.TABLE, self.action, "Left the table.")


class Archive(TableAction):
    action = "campaign.archive"

    archived: bool

    def apply(self, context: CommandContext) -> None:
        context.campaign.archived = self.archived
        context.campaign.save(update_fields=["archived"])
        text = f"The campaign is {'archived' if self.archived else 'open again'}."
        context.tell(Audience.TABLE, self.action, text, {"archived": self.archived})


class Disband(TableAction):
    """Everyone goes at once, each with their character."""

    action = "campaign.delete"

    def apply(self, context: CommandContext) -> None:
        for seat in context.table.seats.values():
            if seat.character:
                vacate(context, seat, whatever_goes_on=True)
        context.campaign.seats.taken().update(removed_at=context.at)
