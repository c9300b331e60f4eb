"""A sheet's free text, saved one box at a time."""

from dataclasses import dataclass

from django import forms
from django.db.models import F

from characters.games import game_named
from characters.models import Character, Note
from rules import Refusal

NOTE_LENGTH = 20_000


@dataclass(frozen=True)
class NoteView:
    field: str
    label: str
    text: str
    revision: int


class NoteConflict(Refusal):
    def __init__(self) -> None:
        super().__init__("This was changed somewhere else since you read it.")


def read_notes(character: Character) -> dict[str, NoteView]:
    saved = {note.field: (note.text, note.revision) for note in character.notes.all()}
    labels = game_named(character.game).notes
    return {field: NoteView(field, label, *saved.get(field, ("", 0))) for field, label in labels.items()}


def save_note(character: Character, field: str, text: str, based_on: int) -> None:
    note, _ = Note.objects.get_or_create(character=character, field=field)
    if note.text == text:
        return  # A repeat of a save whose answer was lost is no conflict.
    if not Note.objects.filter(pk=note.pk, revision=based_on).update(text=text, revision=F("revision") + 1):
        raise NoteConflict


class NoteForm(forms.Form):
    text = forms.CharField(max_length=NOTE_LENGTH, required=False, strip=False)
    revision = forms.IntegerField(min_value=0, max_value=2**31 - 1)
