"""A form against what is stored, field by field, so that two people's changes meet only where they overlap."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal
from uuid import uuid4

from django.http import HttpRequest

from characters.plumbing import rates
from characters.sheets.notes import NoteConflict
from rules import Input, Refusal
from sessions.commands.submit import CommandConflict, submit
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.library import shown
from sessions.models import Seat

DELETED = Refusal("This was deleted while you were editing it. Save to keep your version as a new one.")
_YES_OR_NO = (("", "No"), ("yes", "Yes"))


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str = ""
    control: Literal["line", "lines", "number", "choice", "text", "image"] = "line"
    choices: Sequence[tuple[str, str]] = ()
    hint: str = ""
    based_on: str = ""
    """The revision of the value that the typing began from."""
    theirs: str | None = None
    """What someone else has made of it meanwhile."""

    @property
    def theirs_in_words(self) -> str | None:
        return dict(self.choices).get(self.theirs or "", self.theirs)


def _tidied(typed: str) -> str:
    return typed.replace("\r\n", "\n").strip()


class Edits:
    def __init__(self, request: HttpRequest, stored: Iterable[Field]) -> None:
        self._posted = request.POST
        self._stored = {field.name: field for field in stored}
        self.fields = {name: self._as_typed(field) for name, field in self._stored.items()}
        self.refusal: Refusal | None = None

    def _as_typed(self, stored: Field) -> Field:
        if stored.name not in self._posted:
            return replace(stored, based_on=shown.revision_of(stored.value))
        based_on = self._posted.get(f"based_on.{stored.name}", "")
        return replace(stored, value=self._posted.get(stored.name, ""), based_on=based_on)

    @property
    def shape(self) -> str:
        """A page that holds a form of another shape must replace it whole."""
        return " ".join(self.fields)

    @property
    def typed(self) -> dict[str, str]:
        return {name: _tidied(field.value) for name, field in self.fields.items()}

    @property
    def changed(self) -> dict[str, str]:
        """A field that comes back as it was read is no change, so it can't undo someone else's."""
        return {
            name: value
            for name, value in self.typed.items()
            if value != self._stored[name].value and shown.revision_of(value) != self.fields[name].based_on
        }

    @property
    def merged(self) -> dict[str, str]:
        return {name: field.value for name, field in self._stored.items()} | self.changed

    def create(self, seat: Seat, action: str, fields: Callable[[], Mapping[str, Any]]) -> Mapping[str, Any]:
        """Its entry's facts, or none if it was refused. Sent twice, it happens once."""
        return self._submit(seat, lambda: {"id": self._posted.get("command"), "action": action, **fields()})

    def save(self, seat: Seat, action: str, fields: Callable[[], Mapping[str, Any]]) -> bool:
        for name in self.changed:
            theirs = self._stored[name].value
            if self.fields[name].based_on != shown.revision_of(theirs):
                # Their version is on show now, so the next save may replace it.
                self.fields[name] = replace(
                    self.fields[name], theirs=theirs, based_on=shown.revision_of(theirs)
                )
        if any(field.theirs is not None for field in self.fields.values()):
            return False
        self._submit(seat, lambda: {"id": uuid4(), "action": action, **fields()})
        return self.refusal is None

    def _submit(self, seat: Seat, command: Callable[[], Mapping[str, Any]]) -> Mapping[str, Any]:
        try:
            rates.COMMANDS.count(seat.id)
            entries = feed.of_command(Viewer.at(seat), submit(seat.campaign_id, seat.id, command()))
        except CommandConflict:
            self.refusal = Refusal("An earlier version of this was saved after all. Save again to keep both.")
        except NoteConflict:
            self.refusal = Refusal("Someone else saved this at the same moment. Save again.")
        except Refusal as refusal:
            self.refusal = refusal
        else:
            return entries[0].facts if entries else {}
        return {}


class GamesFields:
    """What a game adds to a case or to a kind of prop, as fields whose names begin with `group`."""

    def __init__(self, group: str, model: type[Input] | None) -> None:
        self._group, self._defaults = group, model().model_dump(mode="json") if model else {}
        whole = model.model_json_schema() if model else {}
        self._schemas = {name: _plain(schema, whole) for name, schema in whole.get("properties", {}).items()}

    def fields(self, stored: Mapping[str, Any]) -> list[Field]:
        values = self._defaults | dict(stored)
        return [self._field(name, schema, values[name]) for name, schema in self._schemas.items()]

    def _field(self, name: str, schema: Mapping[str, Any], value: Any) -> Field:
        label, hint = schema.get("title", name.capitalize()), schema.get("description", "")
        field = Field(f"{self._group}.{name}", label, "" if value is None else str(value), hint=hint)
        match schema:
            case {"enum": words}:
                none = [("", "None")] if self._defaults[name] is None else []
                choices = none + [(str(word), str(word).capitalize() or "None") for word in words]
                return replace(field, control="choice", choices=choices)
            case {"type": "boolean"}:
                return replace(field, control="choice", choices=_YES_OR_NO, value="yes" if value else "")
            case {"type": "array"}:
                return replace(
                    field, control="lines", value="\n".join(value or ()), hint=hint or "One a line."
                )
            case {"type": "integer"}:
                return replace(field, control="number")
        return replace(field, control="lines") if "\n" in field.value else field

    def read(self, typed: Mapping[str, str]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, schema in self._schemas.items():
            text = typed[f"{self._group}.{name}"]
            if schema.get("type") == "array":
                values[name] = [line for line in text.splitlines() if line.strip()]
            elif schema.get("type") == "boolean":
                values[name] = bool(text)
            elif text:
                values[name] = text
        return values


def _plain(schema: Mapping[str, Any], whole: Mapping[str, Any]) -> dict[str, Any]:
    """With its reference followed, and without its choice of being null."""
    plain = dict(schema.get("anyOf", [{}])[0]) | dict(schema)
    return dict(whole.get("$defs", {}).get(plain.get("$ref", "").rpartition("/")[2], {})) | plain
