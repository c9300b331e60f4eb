"""What play does with clues, items and objectives. The GM can undo each."""

from pydantic import Field

from rules import NotYourRole, Refusal
from rules.fields import Id
from sessions.commands.context import CommandContext, TableAction
from sessions.journal.calls import Reason, call_on
from sessions.library import laying, saving
from sessions.library.actions import OnAProp, circle_named
from sessions.library.circles import Circle
from sessions.library.fields import Grade, Seats
from sessions.library.laying import named
from sessions.models import Prop, Seat


def _seat_of(context: CommandContext, character: str, field: str) -> Seat:
    if character not in context.table.character_rows:
        raise Refusal("That character is not at this table.", field=field)
    return context.table.seat_of(character)


class RevealClue(OnAProp):
    """Reveal a clue, to the table or `to` some seats, and credit its `finder` with its grade."""

    action = "clue.reveal"

    finder: Id = Field(description="A character.")
    grade: Grade | None = Field(default=None, description="In place of the one that it has.")
    to: Seats | None = None

    def change(self, context: CommandContext, prop: Prop) -> None:
        if prop.kind != Prop.Kind.CLUE:
            raise Refusal("Only a clue has a finder.", field="prop")
        if prop.finder:
            raise Refusal("That clue has already been found.")
        seat, game = _seat_of(context, self.finder, "finder"), context.table.game
        circle = circle_named(context, prop, self.to and [*self.to, seat.id])
        laying.allowed(context, prop, Circle(seats=frozenset([seat.id])))
        laying.change(context, prop, finder=self.finder, grade=self.grade or prop.grade)
        saving.check(context.campaign, prop)
        laying.change(context, prop, laid_for="")  # So that all who have it hear who found it.
        name = context.table.character_rows[self.finder].name
        circle |= Circle.of(prop)
        for entry in laying.reveal(context, prop, circle, finder=self.finder, finder_name=name):
            entry.character_id = self.finder
        clue = laying.as_rules_know(prop)
        context.play(game, lambda play: game.credit_clue(play, clue), seat)


class Give(OnAProp):
    """Hand an item to a character, whose player then knows it, or to nobody. Its holder can pass it on."""

    action = "prop.give"
    gm_only = False

    holder: Id | None = Field(default=None, description="A character.")

    def change(self, context: CommandContext, prop: Prop) -> None:
        table = context.table
        if prop.kind != Prop.Kind.ITEM:
            raise Refusal("Only an item can be given.", field="prop")
        if not context.seat.is_gm and prop.holder not in [each.id for each in table.played_at(context.seat)]:
            raise NotYourRole("Only its holder or the GM can hand that on.")
        if (self.holder or "") == prop.holder:
            raise Refusal("They have it already." if self.holder else "Nobody has that.", field="holder")
        name = None
        if self.holder:
            taker = Circle(seats=frozenset([_seat_of(context, self.holder, "holder").id]))
            laying.let_know(context, prop, laying.allowed(context, prop, taker))
            name = table.character_rows[self.holder].name
        laying.change(context, prop, holder=self.holder or "")
        text = f"{name or 'Nobody'} now has {named(prop)}."
        for entry in Circle.of(prop).tell(
            context, self.action, text, prop, holder=self.holder, holder_name=name
        ):
            call_on(entry, [table.seat_of(self.holder)] if self.holder else [], Reason.HANDOUT)


class Complete(OnAProp):
    """Mark an objective as `done`, or as open again."""

    action = "prop.complete"

    done: bool = True

    def change(self, context: CommandContext, prop: Prop) -> None:
        if prop.kind != Prop.Kind.OBJECTIVE:
            raise Refusal("Only an objective can be done.", field="prop")
        if prop.done == self.done:
            raise Refusal(f"That objective is already {'done' if self.done else 'open'}.")
        laying.change(context, prop, done=self.done)
        text = f"{'Completed' if self.done else 'Reopened'} {named(prop)}."
        Circle.of(prop).tell(context, self.action, text, prop, done=self.done)


ACTIONS: tuple[type[TableAction], ...] = (RevealClue, Give, Complete)
