"""One note of a vault, as the prop that it describes."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules import Input, Refusal
from rules.contract import AnyGame
from rules.fields import TITLE_LENGTH, Title, Whole, on_one_line
from rules.refusals import read
from sessions.files.cases import front_matter
from sessions.files.cases.vaults import File, Vault, as_text
from sessions.journal.folding import fold
from sessions.library import fields, sides
from sessions.models import Prop

CASE = "case"
OUR_KEYS = (
    "kind",
    "title",
    "aliases",
    "order",
    "image",
    "segments",
    "filled",
    "grade",
    "done",
    "briefing",
    "extra",
)
_KINDS = {kind: kind for kind in (*Prop.Kind.values, CASE)} | {"person": "card", "npc": "card"}
_KEYS_OF_A_KIND = {"clock": ("segments", "filled"), "clue": ("grade",), "objective": ("done",)}
_INVISIBLE = re.compile(r"[\x01-\x08\x0b\x0c\x0e-\x1f\x7f\u202d\u202e\ufeff]")


def _as_words(value: object) -> object:
    """YAML takes `1984` for a number, and an unquoted `[[map.png]]` for a list in a list."""
    match value:
        case [[str(name)]]:
            return name
        case int() | float():
            return str(value)
    return value


def _as_names(value: object) -> object:
    names = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else [value]
    return [_as_words(name) for name in names if name not in (None, "")]


_Reference = Annotated[str, BeforeValidator(_as_words)]


class _Keys(Input):
    title: Annotated[Title, BeforeValidator(_as_words)] = ""
    aliases: Annotated[fields.Aliases, BeforeValidator(_as_names)] = []
    order: Whole = 0
    image: _Reference = ""
    briefing: _Reference = ""
    segments: fields.Segments = fields.USUAL_SEGMENTS
    filled: Annotated[Whole, Field(ge=0)] = 0
    grade: fields.Grade = ""
    done: bool = False
    extra: fields.Extra = {}


def as_title(name: str) -> str:
    return on_one_line(name)[:TITLE_LENGTH].strip() or "Untitled"


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def game_fields(game: AnyGame, kind: str) -> type[Input]:
    return (game.case_fields if kind == CASE else game.prop_fields.get(kind)) or Input


class Note:
    """Its `prop` is unsaved, and its links and pictures are still as they were written."""

    def __init__(self, file: File, vault: Vault, game: AnyGame) -> None:
        self.file = file
        self.remark: Callable[[str], None] = partial(vault.skip, file.path)
        source, body = front_matter.split(_text_of(file))
        text, gm_text = sides.parted(body)
        try:
            self._keys = front_matter.keys_in(source)
        except Refusal as fault:
            self._keys, gm_text = {}, f"{source.strip()}\n\n{gm_text}".strip()
            self.remark(f"Its front matter {fault}, so it is kept as text on the GM's side.")
        check_length(text, gm_text)
        self.kind = self._take("kind", self._kind) or Prop.Kind.NOTE.value
        self.prop = Prop(kind=self.kind, title=self._title(), text=text, gm_text=gm_text)
        self.prop.aliases = self._ours("aliases") or []
        self.order: int | None = self._ours("order")
        self.cover: str = self._ours("image") or ""
        self.briefing: str = (self._ours("briefing") or "") if self.kind == CASE else ""
        self._read_its_kinds_keys(game)
        self._keep_the_rest()

    def _take(self, name: str, reading: Callable[[Any], Any]) -> Any:
        """A key in any letter case. If its value does not fit, it stays among those that mean nothing to us."""
        key = (
            name if name in self._keys else next((each for each in self._keys if each.lower() == name), None)
        )
        if key is None:
            return None
        try:
            value = None if self._keys[key] is None else reading(self._keys[key])
        except Refusal as refusal:
            self.remark(f"Its “{key}” is kept for the GM, but not used. {refusal}")
            return None
        del self._keys[key]
        return value

    def _ours(self, name: str, model: type[Input] = _Keys) -> Any:
        return self._take(name, lambda value: read(model, {name: value}).model_dump(mode="json")[name])

    def _kind(self, value: object) -> str:
        if kind := _KINDS.get(str(value).strip().lower()):
            return kind
        raise Refusal(f"A kind is one of: {', '.join(Prop.Kind.values)}.")

    def _title(self) -> str:
        """The key only spells what a file's name can't, so renaming the file renames the prop."""
        if _letters(self.file.stem).startswith(_letters(str(self._keys.get("title")))[:20]):
            return self._ours("title") or as_title(self.file.stem)
        return as_title(self.file.stem)

    def _read_its_kinds_keys(self, game: AnyGame) -> None:
        prop, model = self.prop, game_fields(game, self.kind)
        for name in _KEYS_OF_A_KIND.get(self.kind, ()):
            setattr(prop, name, self._ours(name) or _Keys.model_fields[name].default)
        prop.filled = min(prop.filled, prop.segments)
        if prop.grade and game.clue_grades and prop.grade not in game.clue_grades:
            self._keys["grade"], prop.grade = prop.grade, ""
            self.remark(f"Its “grade” is kept for the GM, but is not one of: {', '.join(game.clue_grades)}.")
        details = {name: self._ours(name, model) for name in model.model_fields}
        prop.details = {name: value for name, value in details.items() if value is not None}

    def _keep_the_rest(self) -> None:
        if isinstance(self._keys.get("extra"), dict):  # Where an export puts those that have our keys' names.
            self._keys = self._keys.pop("extra") | self._keys
        self.keep(self._keys)

    def keep(self, keys: dict[str, Any]) -> None:
        with suppress(Refusal):
            self.prop.extra = read(_Keys, {"extra": self.prop.extra | keys}).extra
            return
        self.remark(
            f"Its other keys are left out: they are limited to {fields.EXTRA_LENGTH:,} plain characters."
        )


def check_length(*texts: str) -> None:
    if max(map(len, texts)) > fields.TEXT_LENGTH:
        raise Refusal(f"It is longer than {fields.TEXT_LENGTH:,} characters. Split it in two.")


def _text_of(file: File) -> str:
    text = as_text(file.read(), "cp1252")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", re.sub(r"\r\n?", "\n", text))).lstrip()
