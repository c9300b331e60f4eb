"""Who sits where, and with which character."""

from characters.models import Character
from rules import Action, Audience, Refusal
from rules.fields import Id
from sessions import changes
from sessions.actions.companions import LinkCompanion, see_guest_out
from sessions.models import Seat
from sessions.turn import Turn


class Archived(Refusal):
    def __init__(self) -> None:
        super().__init__("This campaign is archived. Its GM can reopen it in the settings.")


class Arrive(Action):
    """Sent by the server, when someone follows the invite."""

    action = "seat.arrive"

    def apply(self, turn: Turn) -> None:
        turn.tell(Audience.TABLE, self.action, "Took a seat.")


def _vacate(turn: Turn, seat: Seat) -> None:
    for game in turn.table.games:
        if turn.table.character_at(seat, game):
            turn.play(game, game.leave_table, seat)
    seat.character = None


def seat_named(turn: Turn, seat_id: str) -> Seat:
    if seat_id not in turn.table.seats:
        raise Refusal("That seat is not at this table.", field="seat")
    return turn.table.seats[seat_id]


class SeatCharacter(Action):
    """Bring your own `character` to your seat, in place of any that is there. With none, empty the seat."""

    action = "seat.character"

    def apply(self, turn: Turn) -> None:
        seat, leaving = turn.seat, turn.seat.character
        arriving = self._free_character(turn, turn.named_character) if turn.named_character else None
        if not (leaving or arriving):
            raise Refusal("Choose a character to bring.", field="character")
        _vacate(turn, seat)
        seat.character = arriving
        seat.save(update_fields=["character"])
        for character, doing in ((leaving, "leaves"), (arriving, "joins")):
            if character:
                turn.tell(
                    Audience.TABLE,
                    self.action,
                    f"{character.name} {doing} the party.",
                    character=character.id,
                )

    def _free_character(self, turn: Turn, character_id: str) -> Character:
        if turn.campaign.archived:
            raise Archived
        character = (
            Character.objects.select_for_update().filter(id=character_id, owner=turn.seat.person_id).first()
        )
        if character is None:
            raise Refusal("You have no such character.", field="character")
        if character.game != turn.campaign.game:
            raise Refusal(f"{character.name} was not made for {turn.table.game.title}.", field="character")
        if seat := Seat.objects.filter(character=character).select_related("campaign").first():
            raise Refusal(f"{character.name} already has a seat in {seat.campaign.title}.", field="character")
        return character


class RemoveSeat(Action):
    """Send someone away. Their character goes with them."""

    action = "seat.remove"
    gm_only = True

    seat: Id

    def apply(self, turn: Turn) -> None:
        seat = seat_named(turn, self.seat)
        if seat == turn.seat:
            raise Refusal("You can't remove your own seat.", field="seat")
        _vacate(turn, seat)
        seat.removed_at = turn.at
        seat.save(update_fields=["character", "removed_at"])
        turn.tell(Audience.TABLE, self.action, "Was removed from the table.", speaker=seat)


class HandOver(Action):
    """Give a seated `character` to another seat for good: for a player who lost their device."""

    action = "seat.hand_over"
    gm_only = True

    seat: Id

    def apply(self, turn: Turn) -> None:
        giver, taker = turn.acting_seat(), seat_named(turn, self.seat)
        character = giver.character
        if character is None:
            raise Refusal("Say which character to hand over.", field="character")
        if not taker.plays:
            raise Refusal(f"{taker.name} is a spectator. Make them a player first.", field="seat")
        if taker.character:
            raise Refusal(f"{taker.name} already plays {taker.character.name}.", field="seat")
        # Whatever it is linked to stays with the old owner, and may have a life at other tables.
        see_guest_out(turn, giver)
        changes.announce_to_tables_of([host.id for host in character.hosts.all()])
        character.hosts.update(companion=None)
        character.owner_id, character.companion = taker.person_id, None
        character.save(update_fields=["owner", "companion"])
        for seat, plays in ((giver, None), (taker, character)):
            seat.character = plays
            seat.save(update_fields=["character"])
        turn.tell(
            Audience.TABLE, self.action, f"Now plays {character.name}.", speaker=taker, character=character.id
        )


ACTIONS = (SeatCharacter, LinkCompanion, RemoveSeat, HandOver)
