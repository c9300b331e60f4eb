"""Sharing the table's attention: raised hands, the spotlight, a question to all, and a prop held up."""

from rules import Audience, Refusal
from rules.fields import Line
from sessions.commands.context import CommandContext, TableAction
from sessions.journal.calls import Reason, call_on
from sessions.library import laying
from sessions.library.actions import OnAProp
from sessions.library.circles import EVERYONE
from sessions.models import Prop, Seat


def _set_hand(seat: Seat, *, raised: bool) -> None:
    if seat.hand_raised != raised:
        seat.hand_raised = raised
        seat.save(update_fields=["hand_raised"])


def _set_spotlight(context: CommandContext, character_id: str) -> None:
    context.campaign.spotlight = character_id
    context.campaign.save(update_fields=["spotlight"])


def clear(context: CommandContext) -> None:
    """No hand, spotlight or prop held up is kept for next week."""
    _set_spotlight(context, "")
    context.campaign.hold_up("")
    for seat in context.table.players.values():
        _set_hand(seat, raised=False)


class RaiseHand(TableAction):
    """Ask for a turn or, if not `raised`, stop asking."""

    action = "hand.raise"

    raised: bool = True

    def apply(self, context: CommandContext) -> None:
        seat = context.acting_seat()
        if self.raised and not seat.hand_raised:
            entry = context.tell(Audience.TABLE, self.action, "Raised a hand.", speaker=seat)
            gms = [each for each in context.table.players.values() if each.is_gm and each is not context.seat]
            call_on(entry, gms, Reason.HAND)
        _set_hand(seat, raised=self.raised)


class GiveSpotlight(TableAction):
    """Turn the table to a `character`, whose hand goes down. With none, nobody has the spotlight."""

    action = "spotlight.give"
    gm_only = True

    def apply(self, context: CommandContext) -> None:
        if not context.named_character:
            _set_spotlight(context, "")
            return
        seat = context.acting_seat()
        assert seat.character
        _set_hand(seat, raised=False)
        _set_spotlight(context, seat.character.id)
        sentence = f"{seat.character.name} has the spotlight."
        entry = context.tell(Audience.TABLE, self.action, sentence, character=seat.character.id)
        call_on(entry, [seat], Reason.SPOTLIGHT)


class AskEveryone(TableAction):
    """Put one question to every player."""

    action = "question.ask"
    gm_only = True

    text: Line = "What do you do?"

    def apply(self, context: CommandContext) -> None:
        question = context.tell(Audience.TABLE, self.action, self.text)
        call_on(question, [seat for seat in context.table.players.values() if not seat.is_gm], Reason.MENTION)


class Answer(TableAction):
    """Say that the GM's question was answered aloud. Any talk or play answers it as well."""

    action = "question.answer"

    def apply(self, context: CommandContext) -> None:
        context.tell(Audience.TABLE, self.action, "Answered aloud.", speaker=context.acting_seat())


class Show(OnAProp):
    """Reveal a prop to the whole table, and open it on every page."""

    action = "prop.show"

    def change(self, context: CommandContext, prop: Prop) -> None:
        if not laying.allowed(context, prop, EVERYONE).everyone:
            raise Refusal(f"Not everyone is cleared to see “{prop.title}”. Reveal it to those who are.")
        laying.reveal(context, prop, EVERYONE)
        context.campaign.hold_up(prop.id)
        EVERYONE.tell(context, self.action, f"Showed everyone {laying.named(prop)}.", prop)


ACTIONS = (RaiseHand, GiveSpotlight, AskEveryone, Answer, Show)
