"""People's own notes, private or shared with the party. A GM has no special sight of them.

They never lie on the table, so they leave its layout alone. Their entries hold none of their words.
"""

from pydantic import Field

from rules import Audience, NotYourRole, Refusal
from rules.fields import Id, Title
from sessions.commands.context import CommandContext, TableAction
from sessions.journal import audiences
from sessions.journal.audiences import Viewer
from sessions.library import fields, saving, shown
from sessions.library.actions import Revising
from sessions.library.circles import Circle
from sessions.library.fields import NoteText
from sessions.models import Prop


def _note_named(context: CommandContext, note_id: str) -> Prop:
    note = shown.find(Viewer.at(context.seat), note_id)
    if note is None or not note.author_id:
        raise Refusal("That is not one of the party's notes. It may have been deleted.", field="prop")
    return note


def _share(context: CommandContext, note: Prop, shared: bool) -> None:
    if shared and not Circle.of(note).everyone:
        context.tell(Audience.TABLE, "note.share", "Shared a note with the party.", {"prop": note.id})
    note.readers = audiences.readers(Audience.TABLE if shared else Audience.SELF, context.seat)


class Create(TableAction):
    """Keep a note of your own, private unless `shared` with the table. Its entry's facts hold its id, `prop`."""

    action = "note.create"

    title: Title
    text: NoteText = ""
    shared: bool = False

    def apply(self, context: CommandContext) -> None:
        if context.seat.notes.count() >= fields.MOST_NOTES:
            raise Refusal(f"You can keep {fields.MOST_NOTES} notes. Delete one first.")
        note = Prop(
            campaign=context.campaign,
            author=context.seat,
            kind=Prop.Kind.NOTE,
            title=self.title,
            text=self.text,
        )
        _share(context, note, self.shared)
        saving.save(note)
        if not self.shared:
            context.tell(Audience.SELF, self.action, "Wrote a private note.", {"prop": note.id})


class Edit(Revising):
    """Change your own note, share it, or make it private again."""

    action = "note.edit"

    title: Title | None = None
    text: NoteText | None = None
    shared: bool | None = None
    based_on: dict[Id, Id] = Field(
        default={}, max_length=20, description="The note's `revisions`, to change its title or text."
    )

    def apply(self, context: CommandContext) -> None:
        note = _note_named(context, self.prop)
        if note.author_id != context.seat.id:
            raise NotYourRole("You can change only your own notes.")
        for field, value in self.changes_to(note).items():
            setattr(note, field, value)
        if self.shared is not None:
            _share(context, note, self.shared)
        saving.save(note)


class Delete(TableAction):
    """Delete your own note. A GM who deletes a shared one only makes it private again."""

    action = "note.delete"

    prop: Id

    def apply(self, context: CommandContext) -> None:
        note = _note_named(context, self.prop)
        if note.author_id == context.seat.id:
            note.delete()
        elif context.seat.is_gm and note.author:
            note.readers = audiences.readers(Audience.SELF, note.author)
            note.save(update_fields=["readers"])
        else:
            raise NotYourRole("You can delete only your own notes.")


ACTIONS: tuple[type[TableAction], ...] = (Create, Edit, Delete)
