"""Between a character's row and the character that the rules know."""

import secrets
from collections.abc import Iterable
from typing import Any

import rules
from characters.games import game_named
from characters.ids import new_id
from characters.models import Character, LedgerLine, Note, Person
from characters.sheets import ledger
from rules.contract import AnyGame

MOST_CHARACTERS = 500


def server_dice() -> rules.Dice:
    return rules.RandomDice(secrets.randbelow)


def check_room_for_a_character(owner: Person) -> None:
    if owner.characters.count() >= MOST_CHARACTERS:
        raise rules.Refusal(f"One person can keep {MOST_CHARACTERS} characters at most.")


def enrol(owner: Person, game: AnyGame, new: rules.NewCharacter[Any], character_id: str = "") -> Character:
    with owner.held():
        check_room_for_a_character(owner)
        character = Character.objects.create(
            id=character_id or new_id(),
            owner=owner,
            game=game.slug,
            name=new.name,
            sheet=new.sheet.model_dump(mode="json"),
        )
        LedgerLine.objects.bulk_create(
            LedgerLine(character=character, currency=currency, amount=amount, reason=reason)
            for currency, amount, reason in new.opening_balances
        )
        Note.objects.bulk_create(
            Note(character=character, field=field, text=text) for field, text in new.notes.items()
        )
    return character


def as_rules_know(characters: Iterable[Character]) -> dict[str, rules.Character[Any]]:
    rows = {row.id: row for row in characters}
    balances = ledger.balances(rows)
    return {
        row.id: rules.Character(
            row.id, row.name, game_named(row.game).sheet.model_validate(row.sheet), balances[row.id]
        )
        for row in rows.values()
    }
