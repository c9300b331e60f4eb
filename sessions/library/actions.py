"""Preparing, revealing and changing props. Each change is told only to those who can see it."""

from abc import abstractmethod
from typing import Any

from pydantic import Field

from characters.sheets.notes import NoteConflict
from rules import Refusal
from rules.fields import Id, Title, Whole
from sessions.commands.context import CommandContext, TableAction
from sessions.library import cases, laying, saving, shown, wikilinks
from sessions.library.circles import EVERYONE, GMS, Circle
from sessions.library.fields import USUAL_SEGMENTS, Aliases, Extra, Grade, Kind, Seats, Segments, Text
from sessions.library.laying import named
from sessions.models import Prop


def circle_named(context: CommandContext, prop: Prop, seats: list[str] | None) -> Circle:
    """Some seats or, with none, the table."""
    if not set(seats or []) <= context.table.seats.keys():
        raise Refusal("Someone that you are showing it to is not at this table.", field="to")
    return laying.allowed(context, prop, Circle(seats=frozenset(seats)) if seats else EVERYONE)


class Create(TableAction):
    """Prepare a prop, in secret unless `revealed`. Its entry's facts hold its id, `prop`."""

    action = "prop.create"
    gm_only = True

    kind: Kind
    title: Title
    text: Text = Field(default="", description="Markdown, for whoever sees the prop. A table's rows.")
    gm_text: Text = Field(default="", description="Markdown, for GMs alone.")
    image: Id | None = None
    segments: Segments | None = None
    revealed: bool = False
    case: Id | None = None
    aliases: Aliases = Field(default=[], description="Other names that a GM can link by.")
    grade: Grade = Field(default="", description="Of a clue.")
    details: Extra = Field(default={}, description="The game's own fields for this kind.")

    def apply(self, context: CommandContext) -> None:
        as_given = {"kind", "title", "text", "gm_text", "aliases", "grade", "details"}
        prop = Prop(
            case=cases.named(context, self.case) if self.case else None,
            image_id=self.image,
            segments=self.segments or (USUAL_SEGMENTS if self.kind == Prop.Kind.CLOCK else 0),
            **self.model_dump(mode="json", include=as_given),
        )
        laying.add(context, prop)
        if self.revealed:
            laying.reveal(context, prop, circle_named(context, prop, None))
        else:
            GMS.tell(context, self.action, f"Prepared {named(prop)}.", prop)
        context.campaign.note_props_changed()


class OnAProp(TableAction):
    gm_only = True

    prop: Id

    def apply(self, context: CommandContext) -> None:
        self.change(context, laying.prop_named(context, self.prop))
        context.campaign.note_props_changed()

    @abstractmethod
    def change(self, context: CommandContext, prop: Prop) -> None: ...


class Revising(TableAction):
    """An edit that can't overwrite what its sender has not read."""

    prop: Id
    based_on: dict[Id, Id] = Field(max_length=20, description="The prop's `revisions`, as you read them.")

    def _changes(self, prop: Prop) -> dict[str, Any]:
        """A field that comes back as it was read is no change, so it can't undo someone else's."""
        given = self.model_dump(mode="json", include=set(shown.REVISED), exclude_unset=True)
        standing = shown.revisions(prop)
        return {
            field: value
            for field, value in given.items()
            if (value is not None or field in ("image", "case"))
            and shown.revision_of(value) not in (self.based_on.get(field), standing[field])
        }

    def clashes(self, prop: Prop) -> list[str]:
        standing = shown.revisions(prop)
        return [field for field in self._changes(prop) if self.based_on.get(field) != standing[field]]

    def changes_to(self, prop: Prop) -> dict[str, Any]:
        changes = self._changes(prop)
        if unread := sorted(changes.keys() - self.based_on.keys()):
            raise Refusal(f"Based on must hold the revision of {unread[0]} that you read.", field="based_on")
        if self.clashes(prop):
            raise NoteConflict
        return changes


class Edit(Revising, OnAProp):
    """Change the fields given. If someone else has changed one of those since you read it, the answer is 409."""

    action = "prop.edit"

    title: Title | None = None
    text: Text | None = None
    gm_text: Text | None = None
    image: Id | None = Field(default=None, description="Null takes it off.")
    segments: Segments | None = None
    kind: Kind | None = None
    case: Id | None = Field(default=None, description="Null gives it to the whole campaign.")
    aliases: Aliases | None = None
    grade: Grade | None = None
    details: Extra | None = None
    extra: Extra | None = None

    def change(self, context: CommandContext, prop: Prop) -> None:
        campaign, changes = context.campaign, self.changes_to(prop)
        borne, before = saving.images_of(campaign.props.filter(id=prop.id)), _public_side(context, prop)
        if "kind" in changes:
            saving.become(campaign, prop, changes["kind"])
        if "case" in changes:
            prop.case = cases.named(context, self.case) if self.case else None
            campaign.cases.filter(briefing=prop).update(briefing=None)
        for field in changes.keys() - {"case"}:
            setattr(prop, "image_id" if field == "image" else field, changes[field])
        if changes.keys() & {"kind", "case"}:
            laying.watch_if_a_clock(prop)
        prop.filled = min(prop.filled, prop.segments)
        saving.move_secrets(prop)
        saving.check(campaign, prop)
        saving.save(prop)
        campaign.images.filter(id__in=borne).unused().delete()
        if (circle := Circle.of(prop)) != GMS and _public_side(context, prop) != before:
            circle.tell(context, self.action, f"Changed {named(prop)}.", prop)


def _public_side(context: CommandContext, prop: Prop) -> list[object]:
    details = [prop.details.get(name) for name in context.table.game.public_details]
    return [prop.kind, prop.title, wikilinks.as_labels(prop.text), prop.image_id, prop.segments, details]


class Reveal(OnAProp):
    """Put a prop out for the whole table, or `to` some more seats. A scene for the whole table replaces the others."""

    action = "prop.reveal"

    to: Seats | None = None

    def change(self, context: CommandContext, prop: Prop) -> None:
        if Circle.read(prop.laid_for).everyone:
            raise Refusal("The whole table can already see that.")
        laying.reveal(context, prop, circle_named(context, prop, self.to))


class PutAway(OnAProp):
    """Take a prop off the table. Those who were shown it keep it in their library."""

    action = "prop.put_away"

    def change(self, context: CommandContext, prop: Prop) -> None:
        if prop.laid_for:
            Circle.read(prop.laid_for).tell(context, self.action, f"Put away {named(prop)}.", prop)
            laying.change(context, prop, laid_for="")


class Hide(OnAProp):
    """Make a prop secret again, or take it back from only some of the `seats` that it was revealed to."""

    action = "prop.hide"

    seats: Seats | None = None

    def change(self, context: CommandContext, prop: Prop) -> None:
        circle = Circle.of(prop)
        if self.seats and circle.everyone:
            raise Refusal("The whole table sees that. Hide it, and then reveal it to some.", field="seats")
        losers = Circle(seats=circle.seats & set(self.seats)) if self.seats else circle
        if losers != GMS:
            keepers = Circle(seats=circle.seats - losers.seats)
            laid = Circle.read(prop.laid_for) & keepers
            prop.readers, prop.laid_for = keepers.readers, "" if laid == GMS else laid.readers
            laying.watch_if_a_clock(prop)
            prop.save(update_fields=["readers", "laid_for"])
            losers.tell(context, self.action, f"Took back {named(prop)}.", prop)


class Tick(OnAProp):
    """Fill a clock `by` some segments, or empty them with a negative number. It stops at either end."""

    action = "prop.tick"

    by: Whole = 1

    def change(self, context: CommandContext, prop: Prop) -> None:
        if prop.kind != Prop.Kind.CLOCK:
            raise Refusal("Only a clock can be ticked.", field="prop")
        filled = max(0, min(prop.filled + self.by, prop.segments))
        if filled == prop.filled:
            raise Refusal(f"That clock is already at {filled} of {prop.segments}.", field="by")
        prop.filled = filled
        prop.save(update_fields=["filled"])
        Circle.of(prop).tell(context, self.action, f"{prop.title}: {filled} of {prop.segments}.", prop)


class Delete(OnAProp):
    """Delete a prop for good, with its images."""

    action = "prop.delete"

    def change(self, context: CommandContext, prop: Prop) -> None:
        if (circle := Circle.of(prop)) != GMS:
            circle.tell(context, Hide.action, f"Took back {named(prop)}.", prop)
        GMS.tell(context, self.action, f"Deleted {named(prop)}.", prop)
        saving.delete(context.campaign, context.campaign.props.filter(id=prop.id))


ACTIONS: tuple[type[TableAction], ...] = (Create, Edit, Reveal, PutAway, Hide, Tick, Delete)
