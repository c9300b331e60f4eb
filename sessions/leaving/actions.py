"""Sent by the server, so they work for a spectator, and in an archived campaign."""

from rules import Audience
from sessions.actions.seating import vacate
from sessions.turn import TableAction, Turn


class Leave(TableAction):
    action = "seat.leave"

    def apply(self, turn: Turn) -> None:
        vacate(turn, turn.seat, whatever_goes_on=True)
        turn.seat.removed_at = turn.at
        turn.seat.save(update_fields=["removed_at"])
        if turn.seat.plays:  # Spectators come and go unannounced.
            turn.tell(Audience.TABLE, self.action, "Left the table.")


class Archive(TableAction):
    action = "campaign.archive"

    archived: bool

    def apply(self, turn: Turn) -> None:
        turn.campaign.archived = self.archived
        turn.campaign.save(update_fields=["archived"])
        text = f"The campaign is {'archived' if self.archived else 'open again'}."
        turn.tell(Audience.TABLE, self.action, text, {"archived": self.archived})


class Disband(TableAction):
    """Everyone goes at once, each with their character."""

    action = "campaign.delete"

    def apply(self, turn: Turn) -> None:
        for seat in turn.table.seats.values():
            if seat.character:
                vacate(turn, seat, whatever_goes_on=True)
        turn.campaign.seats.taken().update(removed_at=turn.at)
