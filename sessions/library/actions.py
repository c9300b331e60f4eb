"""Preparing, revealing and changing props. Each change is told only to those who can see it."""

from abc import abstractmethod
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints

from characters.sheets.notes import NoteConflict
from rules import Refusal
from rules.fields import Id, Title, Whole, without_control_characters
from sessions.commands.context import CommandContext, TableAction
from sessions.journal.audiences import Viewer
from sessions.library import shown
from sessions.library.circles import EVERYONE, GMS, Circle
from sessions.models import Prop

MOST_PROPS = 300
TEXT_LENGTH = 20_000
MOST_SEGMENTS = 24
USUAL_SEGMENTS = 6


def _cleaned(text: object) -> object:
    return without_control_characters(text) if isinstance(text, str) else text


def lowered(word: object) -> object:
    return word.strip().lower() if isinstance(word, str) else word


# Cleaned before it is measured, because a browser sends each line break as two characters.
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=TEXT_LENGTH), BeforeValidator(_cleaned)
]
Segments = Annotated[Whole, Field(ge=2, le=MOST_SEGMENTS)]
Seats = Annotated[list[Id], Field(min_length=1, max_length=50)]


def _named(prop: Prop) -> str:
    return f"the {prop.kind} “{prop.title}”"


def _check(context: CommandContext, prop: Prop) -> None:
    if prop.segments and prop.kind != Prop.Kind.CLOCK:
        raise Refusal("Only a clock has segments.", field="segments")
    if prop.image_id and not context.campaign.images.filter(id=prop.image_id).exists():
        raise Refusal("This campaign has no such image. Upload it again.", field="image")


def _drop_if_unused(context: CommandContext, image_id: str | None) -> None:
    if image_id:
        context.campaign.images.filter(id=image_id, props=None).only("id").delete()


def _reveal(context: CommandContext, prop: Prop, newcomers: Circle) -> None:
    if prop.kind == Prop.Kind.NOTE:
        raise Refusal("A note is for GMs alone. To show its text, copy it into a handout.")
    if prop.kind == Prop.Kind.SCENE and newcomers.everyone:
        context.campaign.props.filter(kind=Prop.Kind.SCENE).update(readers=GMS.readers)
    prop.readers = Circle(newcomers.everyone, Circle.of(prop).seats | newcomers.seats).readers
    prop.save()
    newcomers.tell(context, Reveal.action, f"Revealed {_named(prop)}.", prop)


class Create(TableAction):
    """Prepare a scene, card, handout, clock or note, in secret unless `revealed`. Its entry's facts hold its id, `prop`."""

    action = "prop.create"
    gm_only = True

    kind: Annotated[Prop.Kind, BeforeValidator(lowered)]
    title: Title
    text: Text = Field(default="", description="Markdown, for whoever sees the prop.")
    gm_text: Text = Field(default="", description="Markdown, for GMs alone.")
    image: Id | None = None
    segments: Segments | None = None
    revealed: bool = False

    def apply(self, context: CommandContext) -> None:
        if context.campaign.props.count() >= MOST_PROPS:
            raise Refusal(f"A campaign holds {MOST_PROPS} props. Delete one first.")
        prop = Prop(
            campaign=context.campaign,
            readers=GMS.readers,
            image_id=self.image,
            segments=self.segments or (USUAL_SEGMENTS if self.kind == Prop.Kind.CLOCK else 0),
            **self.model_dump(mode="json", include={"kind", "title", "text", "gm_text"}),
        )
        _check(context, prop)
        if self.revealed:
            _reveal(context, prop, EVERYONE)
        else:
            prop.save()
            GMS.tell(context, self.action, f"Prepared {_named(prop)}.", prop)
        context.campaign.note_props_changed()


class _OnAProp(TableAction):
    gm_only = True

    prop: Id

    def apply(self, context: CommandContext) -> None:
        prop = shown.find(Viewer.at(context.seat), self.prop)
        if prop is None:
            raise Refusal("That prop is not in this campaign. It may have been deleted.", field="prop")
        self.change(context, prop)
        context.campaign.note_props_changed()

    @abstractmethod
    def change(self, context: CommandContext, prop: Prop) -> None: ...


class Edit(_OnAProp):
    """Change the fields given. If someone else has changed one of those since you read it, the answer is 409."""

    action = "prop.edit"

    title: Title | None = None
    text: Text | None = None
    gm_text: Text | None = None
    image: Id | None = Field(default=None, description="Null takes it off.")
    segments: Segments | None = None
    based_on: dict[Id, Id] = Field(max_length=10, description="The prop's `revisions`, as you read them.")

    def _changes(self, prop: Prop) -> dict[str, Any]:
        """A field that comes back as it was read is no change, so it can't undo someone else's."""
        given = self.model_dump(include=set(shown.EDITABLE), exclude_unset=True)
        standing = shown.revisions(prop)
        return {
            field: value
            for field, value in given.items()
            if (value is not None or field == "image")
            and shown.revision_of(value) not in (self.based_on.get(field), standing[field])
        }

    def clashes(self, prop: Prop) -> list[str]:
        standing = shown.revisions(prop)
        return [field for field in self._changes(prop) if self.based_on.get(field) != standing[field]]

    def change(self, context: CommandContext, prop: Prop) -> None:
        changes, old_image = self._changes(prop), prop.image_id
        if unread := sorted(changes.keys() - self.based_on.keys()):
            raise Refusal(f"Based on must hold the revision of {unread[0]} that you read.", field="based_on")
        if self.clashes(prop):
            raise NoteConflict
        for field, value in changes.items():
            setattr(prop, "image_id" if field == "image" else field, value)
        prop.filled = min(prop.filled, prop.segments)
        _check(context, prop)
        prop.save()
        _drop_if_unused(context, old_image)
        if (circle := Circle.of(prop)) != GMS and changes.keys() - {"gm_text"}:
            circle.tell(context, self.action, f"Changed {_named(prop)}.", prop)


class Reveal(_OnAProp):
    """Show a prop to the whole table, or `to` some more seats. A scene for the whole table replaces the others."""

    action = "prop.reveal"

    to: Seats | None = None

    def change(self, context: CommandContext, prop: Prop) -> None:
        circle, named = Circle.of(prop), frozenset(self.to or [])
        if circle.everyone:
            raise Refusal("The whole table can already see that.")
        if not named <= context.table.seats.keys():
            raise Refusal("Someone that you are showing it to is not at this table.", field="to")
        if not named:
            _reveal(context, prop, EVERYONE)
        elif newcomers := named - circle.seats:
            _reveal(context, prop, Circle(seats=newcomers))


class Hide(_OnAProp):
    """Make a prop secret again, or take it back from only some of the `seats` that it was revealed to."""

    action = "prop.hide"

    seats: Seats | None = None

    def change(self, context: CommandContext, prop: Prop) -> None:
        circle = Circle.of(prop)
        if self.seats and circle.everyone:
            raise Refusal("The whole table sees that. Hide it, and then reveal it to some.", field="seats")
        losers = Circle(seats=circle.seats & set(self.seats)) if self.seats else circle
        if losers != GMS:
            prop.readers = Circle(seats=circle.seats - losers.seats).readers
            prop.save(update_fields=["readers"])
            losers.tell(context, self.action, f"Put away {_named(prop)}.", prop)


class Tick(_OnAProp):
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


class Delete(_OnAProp):
    """Delete a prop for good, with its image."""

    action = "prop.delete"

    def change(self, context: CommandContext, prop: Prop) -> None:
        if (circle := Circle.of(prop)) != GMS:
            circle.tell(context, Hide.action, f"Put away {_named(prop)}.", prop)
        GMS.tell(context, self.action, f"Deleted {_named(prop)}.", prop)
        prop.delete()
        _drop_if_unused(context, prop.image_id)


ACTIONS: tuple[type[TableAction], ...] = (Create, Edit, Reveal, Hide, Tick, Delete)
