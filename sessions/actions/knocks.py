"""A GM's answer to a knock.

A GM could knock too, so letting someone in gives only what a GM may already take or read. All else stays with the
old seat's person, until `campaigns.reunion` finds that the two are one.
"""

from django.db.models import Q

from characters.models import Character, Person
from characters.sheets.rows import check_room_for_a_character
from rules import Audience, Refusal
from rules.fields import Id
from sessions.actions.seating import pass_character, pass_library
from sessions.actions.successions import restore
from sessions.commands.context import CommandContext, TableAction
from sessions.journal import audiences
from sessions.models import Knock, Seat, Succession

_LEFT_BEHIND = (
    "Your earlier whispers, secret rolls and private notes are kept for you. "
    "To have them back, give your old private link or password on the “Me” page."
)


class _Answer(TableAction):
    gm_only = True
    works_in_an_archive = True  # Its players can still read it, and take their characters out.

    knock: Id

    def waiting(self, context: CommandContext) -> Knock:
        knock = Knock.objects.waiting_at(context.campaign).filter(id=self.knock).first()
        if knock is None:
            raise Refusal("That knock has run out, or been answered or taken back.", field="knock")
        return knock


class LetIn(_Answer):
    """Answer a `knock` with a new seat that has the old one's name, character, library and saved rolls."""

    action = "knock.let_in"

    def apply(self, context: CommandContext) -> None:
        knock = self.waiting(context)
        old, person = context.table.seat(knock.seat_id), knock.person
        if own := context.campaign.seats.taken().filter(person=person).first():
            raise Refusal(f"Whoever knocked has since taken a seat, as {own.name}.", field="knock")
        new = context.campaign.seats.create(
            person=person,
            name=old.name,
            role=old.role,
            saved_rolls=old.saved_rolls,
            hand_raised=old.hand_raised,
            read_position=old.read_position,
        )
        Succession.objects.create(old=old, new=new, cut_links=_links_of(old.character))
        if old.character:
            _check_room(person, old.name)
            pass_character(context, old.character, old, new)
        pass_library(context, old, new)
        old.removed_at = context.at
        old.save(update_fields=["removed_at"])
        Knock.objects.filter(Q(seat=old) | Q(person=person, seat__campaign=context.campaign)).delete()
        restore(new)
        _tell_of_it(context, self.action, new)


class TurnAway(_Answer):
    """Refuse a `knock`. Only whoever knocked is told."""

    action = "knock.turn_away"

    def apply(self, context: CommandContext) -> None:
        Knock.objects.filter(pk=self.waiting(context).pk).update(turned_away=True)
        context.campaign.save(
            update_fields=["knocked_until"]
        )  # A table in memory then reads its knocks again.


def _links_of(character: Character | None) -> list[tuple[str, str]]:
    if character is None:
        return []
    linked = Character.objects.filter(Q(pk=character.pk, companion__isnull=False) | Q(companion=character))
    return list(linked.values_list("id", "companion"))


def _check_room(person: Person, name: str) -> None:
    try:
        check_room_for_a_character(person)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {name} has that many on the new device.", field="knock") from None


def _tell_of_it(context: CommandContext, kind: str, new: Seat) -> None:
    news = "Knocked from another device, and the GM let them in."
    context.tell(Audience.TABLE, kind, news, speaker=new, character=new.character_id)
    reminder = context.tell(Audience.SELF, "knock.left_behind", _LEFT_BEHIND, speaker=new)
    reminder.readers = audiences.readers(Audience.SELF, new)


ACTIONS: tuple[type[TableAction], ...] = (LetIn, TurnAway)
