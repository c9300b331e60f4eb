"""Who sits where, and with which character."""

from functools import partial

from pydantic import Field

from characters.models import Character
from rules import Audience, Refusal
from rules.contract import AnyGame, AnyPlay
from rules.fields import Id
from sessions.actions.companions import LinkCompanion, see_companion_out, welcome
from sessions.actions.naming import RenameSeat, rename, seat_named
from sessions.actions.rolling import MOST_SAVED_ROLLS
from sessions.commands import changes
from sessions.commands.context import CommandContext, TableAction
from sessions.commands.table import Archived
from sessions.library import laying
from sessions.library.circles import EVERYONE, Circle
from sessions.models import Seat


class Arrive(TableAction):
    """Sent by the server, when someone follows the invite."""

    action = "seat.arrive"

    def apply(self, context: CommandContext) -> None:
        context.tell(Audience.TABLE, self.action, "Took a seat.")


def vacate(context: CommandContext, seat: Seat, *, whatever_goes_on: bool = False) -> None:
    """With `whatever_goes_on`, each game treats the character as it would if the GM had removed the seat."""

    def leave(game: AnyGame, play: AnyPlay) -> None:
        play.by_gm |= whatever_goes_on
        game.leave_table(play)

    for game in context.table.games:
        if context.table.character_at(seat, game):
            context.play(game, partial(leave, game), seat)
    seat.character = None
    seat.save(update_fields=["character"])


def _remove(context: CommandContext, seat: Seat) -> None:
    if seat == context.seat:
        raise Refusal("You can't remove your own seat.", field="seat")
    vacate(context, seat)
    seat.removed_at = context.at
    seat.save(update_fields=["removed_at"])
    context.tell(Audience.TABLE, RemoveSeat.action, "Was removed from the table.", speaker=seat)


class SeatCharacter(TableAction):
    """Bring your own `character` to your seat, in place of any that is there. With none, empty the seat."""

    action = "seat.character"
    works_in_an_archive = True  # A character can still be taken out, to play elsewhere.

    def apply(self, context: CommandContext) -> None:
        seat, leaving = context.seat, context.seat.character
        arriving = self._free_character(context, context.named_character) if context.named_character else None
        if not (leaving or arriving):
            raise Refusal("Choose a character to bring.", field="character")
        # In an archived campaign, whatever the character is in the middle of will never end.
        vacate(context, seat, whatever_goes_on=context.campaign.archived)
        seat.character = arriving
        seat.save(update_fields=["character"])
        for character, doing in ((leaving, "leaves"), (arriving, "joins")):
            if character:
                context.tell(
                    Audience.TABLE,
                    self.action,
                    f"{character.name} {doing} the party.",
                    character=character.id,
                )
        welcome(context, context.table.games)

    def _free_character(self, context: CommandContext, character_id: str) -> Character:
        if context.campaign.archived:
            raise Archived
        character = (
            Character.objects.select_for_update()
            .filter(id=character_id, owner=context.seat.person_id)
            .first()
        )
        if character is None:
            raise Refusal("You have no such character.", field="character")
        if character.game != context.campaign.game:
            raise Refusal(f"{character.name} was not made for {context.table.game.title}.", field="character")
        if seat := Seat.objects.filter(character=character).select_related("campaign").first():
            raise Refusal(f"{character.name} already has a seat in {seat.campaign.title}.", field="character")
        return character


class RemoveSeat(TableAction):
    """Send someone away. Their character goes with them."""

    action = "seat.remove"
    gm_only = True

    seat: Id

    def apply(self, context: CommandContext) -> None:
        _remove(context, seat_named(context, self.seat))


class HandOver(TableAction):
    """Give a seated `character` to another seat for good."""

    action = "seat.hand_over"
    gm_only = True

    seat: Id
    replacing: Id | None = Field(
        default=None,
        description="The character's present seat, if the same player now sits in `seat`. "
        "It is removed, and its name, saved rolls and revealed props move too. Its secrets do not.",
    )

    def apply(self, context: CommandContext) -> None:
        giver, taker = context.acting_seat(), seat_named(context, self.seat)
        character = giver.character
        if character is None:
            raise Refusal("Say which character to hand over.", field="character")
        if self.replacing not in (None, giver.id):
            raise Refusal(f"{character.name} has moved to {giver.name} meanwhile.", field="replacing")
        if not taker.plays:
            raise Refusal(f"{taker.name} is a spectator. Make them a player first.", field="seat")
        if taker.character:
            raise Refusal(f"{taker.name} already plays {taker.character.name}.", field="seat")
        pass_character(context, character, giver, taker)
        context.tell(
            Audience.TABLE, self.action, f"Now plays {character.name}.", speaker=taker, character=character.id
        )
        if self.replacing:
            _take_the_place_of(context, giver, taker)
        else:
            _show_what_it_holds(context, character, giver, taker)


def pass_character(context: CommandContext, character: Character, giver: Seat, taker: Seat) -> None:
    # Whatever it is linked to stays with the old owner, and may have a life at other tables.
    see_companion_out(context, giver)
    changes.announce_to_tables_of([host.id for host in character.hosts.all()])
    character.owner_id, character.companion = taker.person_id, None
    character.save(update_fields=["owner", "companion"])
    character.hosts.update(companion=None)  # Only now that its row is locked can no new link slip in.
    for seat, plays in ((giver, None), (taker, character)):
        seat.character = plays
        seat.save(update_fields=["character"])


def _show_what_it_holds(context: CommandContext, character: Character, giver: Seat, taker: Seat) -> None:
    """Of the rest that was revealed to its old player, the GM chooses what the new one learns."""
    for prop in context.campaign.props.filter(holder=character.id, readers__contains=f"|{giver.id}|"):
        laying.let_know(context, prop, Circle(seats=frozenset([taker.id])))
        context.campaign.note_props_changed()


def _take_the_place_of(context: CommandContext, old: Seat, new: Seat) -> None:
    if new == context.seat:
        raise Refusal(f"That is your own seat, and not a new one of {old.name}'s.", field="seat")
    _remove(context, old)
    rename(context, new, old.name)
    new.saved_rolls = list({roll["name"]: roll for roll in (*old.saved_rolls, *new.saved_rolls)}.values())
    if len(new.saved_rolls) > MOST_SAVED_ROLLS:
        raise Refusal(
            f"The two seats have over {MOST_SAVED_ROLLS} saved rolls. The new one must remove some."
        )
    new.save(update_fields=["saved_rolls"])
    pass_library(context, old, new)


def pass_library(context: CommandContext, old: Seat, new: Seat) -> None:
    """What the GM revealed to the old seat, and the notes that it shared. Private notes stay behind."""
    for prop in context.campaign.props.filter(readers__contains=f"|{old.id}|", author=None).only(
        "readers", "laid_for", "campaign"
    ):
        prop.readers = Circle(seats=Circle.of(prop).seats - {old.id} | {new.id}).readers
        if old.id in (laid := Circle.read(prop.laid_for).seats):
            prop.laid_for = Circle(seats=laid - {old.id} | {new.id}).readers
        prop.save(update_fields=["readers", "laid_for"])
    old.notes.filter(readers=EVERYONE.readers).update(author=new)
    context.campaign.links.filter(player=old.id).update(player=new.id)
    context.campaign.note_props_changed()


ACTIONS = (SeatCharacter, LinkCompanion, RenameSeat, RemoveSeat, HandOver)
