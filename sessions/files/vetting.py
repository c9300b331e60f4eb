"""Holding a file's sheets, scenes and ledger to what play here could have made."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from annotated_types import MaxLen
from django.template.loader import render_to_string

import rules
from characters.games import builders
from characters.ids import new_id
from characters.models import Character, Note, Portrait
from characters.sheets.notes import NOTE_LENGTH
from characters.sheets.rows import server_dice
from rules import Document, Play, Refusal, Situation
from rules.contract import AnyGame, AnyPlay, AnySituation
from rules.fields import LARGEST_NUMBER, PROSE_LENGTH, without_control_characters
from rules.refusals import read
from sessions.files import props
from sessions.files.new_ids import NewIds
from sessions.files.records import CharacterRecord, LedgerRecord
from sessions.files.unpacking import Newer

_MOST_ITEMS = 1000
_LARGEST_FIGURE = 10 * LARGEST_NUMBER  # Play adds figures up, so they can pass what one command may give.

DocumentT = TypeVar("DocumentT", bound=Document)


def installed(slug: str) -> AnyGame:
    if slug not in builders():
        raise Refusal(f"The file needs the game “{slug}”, which this server does not have.")
    return builders()[slug].game


def document(model: type[DocumentT], fields: Mapping[str, Any], what: str) -> dict[str, Any]:
    """A sheet, a scene or house rules, ready to store."""
    version, known = fields.get("version"), model.model_fields["version"].default
    if type(version) is int and version > known:
        raise Newer(what, version, known)
    stored = read(model, fields).model_dump(mode="json")
    _check_bounds({name: value for name, value in stored.items() if not _is_bounded_text(model, name)}, what)
    return stored


def _is_bounded_text(model: type[Document], name: str) -> bool:
    """The game states its length, which may be more than a message's."""
    field = model.model_fields.get(name)
    return bool(
        field and field.annotation is str and any(isinstance(each, MaxLen) for each in field.metadata)
    )


def _check_bounds(value: object, name: str) -> None:
    if isinstance(value, dict | list):
        if len(value) > _MOST_ITEMS:
            raise Refusal(f"“{name}” is limited to {_MOST_ITEMS:,} items.")
        for key, item in value.items() if isinstance(value, dict) else ((name, item) for item in value):
            _check_bounds(key, name)
            _check_bounds(item, key)
    elif isinstance(value, int | float) and abs(value) > _LARGEST_FIGURE:
        raise Refusal(f"“{name}” is too large a number.")
    elif isinstance(value, str):
        if len(value) > PROSE_LENGTH:
            raise Refusal(f"“{name}” is limited to {PROSE_LENGTH:,} characters.")
        try:
            without_control_characters(value)
        except ValueError as fault:
            raise Refusal(f"“{name}” {fault}.") from None


def character_rows(record: CharacterRecord, ids: NewIds) -> tuple[Character, list[Note | Portrait]]:
    """It and the rows that hang on it, unsaved and with no owner yet."""
    game = installed(record.game)
    sheet = document(game.sheet, ids.throughout(record.sheet), "a sheet")
    row = Character(id=ids[record.id], game=game.slug, name=record.name, sheet=sheet)
    for field, text in record.notes.items():
        if field not in game.notes:
            raise Refusal(f"A sheet of {game.title} has no note called “{field}”.")
        if len(text) > NOTE_LENGTH:
            raise Refusal(f"A note is limited to {NOTE_LENGTH:,} characters.")
    parts: list[Note | Portrait] = [
        Note(character=row, field=field, text=text) for field, text in record.notes.items()
    ]
    if record.portrait:
        row.portrait_key = new_id()
        parts.append(Portrait(character=row, content=props.from_base64(record.portrait).content))
    return row, parts


def check_line(line: LedgerRecord, games: Mapping[str, AnyGame]) -> None:
    """`games` are those of the file's characters, by id."""
    if line.character not in games:
        raise Refusal("Its character is not in the file.")
    if line.currency not in games[line.character].currencies:
        raise Refusal(f"{games[line.character].title} has no currency called “{line.currency}”.")


@contextmanager
def on_trial() -> Iterator[None]:
    """Rules and templates trust what play has stored. What would trip them is refused now, not met later."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal("Its figures do not fit together.") from error


def try_out(game: AnyGame, situation: AnySituation, character_id: str) -> AnyPlay:
    """Shows the sheet as it stands, and as it would be away from the table. Returns that leaving."""
    play = Play(situation, server_dice(), actor=character_id, by_gm=True)
    with on_trial():
        game.leave_table(play)
        for moment in (situation, play):
            character = moment.characters[character_id]
            _check_figures(game, character)
            game.summary(character)
            context = {"game": game, "name": character.name, "view": game.sheet_view(character)}
            render_to_string(f"games/{game.slug}/sheet.html", context)
    return play


def alone(game: AnyGame, character: rules.Character[Any]) -> AnySituation:
    return Situation(game.scene(), {character.id: character}, game.house_rules())


def _check_figures(game: AnyGame, character: rules.Character[Any]) -> None:
    """Play can carry a figure a little past what the GM may set it to, but not twice as far."""
    figures = game.sheet_figures(character)
    for figure, label in game.adjustable.items():
        value = figures.get(figure)
        if type(value) is int and not any(
            _may_be_set(game, alone(game, character), character.id, figure, near)
            for near in (value, value // 2, value * 2)
        ):
            raise Refusal(f"{label} can't be {value:,}.")


def _may_be_set(game: AnyGame, situation: AnySituation, actor: str, figure: str, value: int) -> bool:
    try:
        game.adjust(Play(situation, server_dice(), actor=actor, by_gm=True), figure, value, "A trial")
    except Refusal as refusal:
        return refusal.field != "value"
    return True
