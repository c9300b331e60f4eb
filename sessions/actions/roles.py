"""GMs, players and spectators."""

from rules import Audience, Refusal
from rules.fields import Id
from sessions.actions.naming import seat_named
from sessions.commands.context import CommandContext, TableAction
from sessions.models import Campaign, Role

MOST_SEATS = 50
MOST_SPECTATORS = 1000


def check_room(campaign: Campaign, role: str) -> None:
    seats = campaign.seats.taken()
    if role == Role.SPECTATOR:
        if seats.filter(role=role).count() >= MOST_SPECTATORS:
            raise Refusal(f"This table has room for {MOST_SPECTATORS:,} spectators, and they are all here.")
    elif seats.exclude(role=Role.SPECTATOR).count() >= MOST_SEATS:
        raise Refusal(f"This table is full: it has {MOST_SEATS} seats.")


class SetRole(TableAction):
    """Make a `seat` a co-GM, a player or a spectator."""

    action = "seat.role"
    gm_only = True

    seat: Id
    role: Role

    def apply(self, context: CommandContext) -> None:
        seat = seat_named(context, self.seat)
        if seat.role == self.role:
            return
        others = (other for other in context.table.players.values() if other != seat)
        # An imported seat may never be claimed.
        if seat.is_gm and not any(other.is_gm and not other.claim_key for other in others):
            raise Refusal("A table needs a GM. Make someone else one first.", field="role")
        if self.role == Role.SPECTATOR and seat.character:
            raise Refusal(
                f"{seat.name} plays {seat.character.name}. Hand the character over first.", field="role"
            )
        if Role.SPECTATOR in (seat.role, self.role):
            check_room(context.campaign, self.role)
        seat.role = self.role
        seat.save(update_fields=["role"])
        title = "a GM" if seat.is_gm else f"a {self.role.value}"
        context.tell(Audience.TABLE, self.action, f"Is now {title}.", {"role": self.role}, speaker=seat)
