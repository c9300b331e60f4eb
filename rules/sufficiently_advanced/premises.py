"""What a command takes for granted. Each premise is narrow, so that one player's move refuses nobody else's."""

from collections.abc import Iterator

from rules.contract import Premise
from rules.sufficiently_advanced.basic_actions import verdict_on
from rules.sufficiently_advanced.effects import price_of
from rules.sufficiently_advanced.outcomes import outcome_of
from rules.sufficiently_advanced.scene import Hero, Party, side_of
from rules.sufficiently_advanced.words import Level

Changes = Iterator[tuple[str, object, str]]
"""Each a premise's name, its value, and what has happened if that differs."""


def premises(party: Party, character_id: str | None) -> dict[str, Premise]:
    heroes = [party.character(character_id)] if character_id else list(party.characters.values())
    found = [*_of_the_scene(party, character_id), *(each for hero in heroes for each in _of_a_hero(hero))]
    found += _of_my_moves(heroes[0]) if character_id else _of_the_gms_moves(party)
    return {
        name: Premise(value, f"{change} since you sent that, so nothing was done.")
        for name, value, change in found
    }


def _of_the_scene(party: Party, character_id: str | None) -> Changes:
    yield "scene", party.scene.number, "A new scene has begun"
    # An undo hands a card's id to the next card.
    for key, plot in party.scene.plots.items():
        yield f"plot:{key}", plot.title, "That Plot has given way to another"
    for key, conflict in party.scene.conflicts.items():
        if not character_id or side_of(conflict, party.character(character_id)):
            yield f"conflict:{key}", conflict.title, "That Conflict has given way to another"
            yield f"round:{key}", len(conflict.escalations), "The Conflict has been escalated or de-escalated"


def _of_a_hero(hero: Hero) -> Changes:
    sheet, name = hero.sheet, hero.name
    paying = [each.name for each in sheet.traits.core_values if each.earns_twists]
    yield f"pay:{hero.id}", (sheet.tech, paying), f"What a Complication pays {name} has changed"
    if sheet.offer:
        yield f"offer:{hero.id}", sheet.offer, f"The Bad Luck on offer to {name} has changed"
    if sheet.basic_action:
        yield f"attempt:{hero.id}", sheet.attempts_made, f"{name} has begun another Basic Action"


def _of_my_moves(hero: Hero) -> Changes:
    sheet, name = hero.sheet, hero.name
    yield (
        f"price:{Level.TRIVIAL}",
        price_of(Level.TRIVIAL, sheet),
        "The price of a trivial Effect has changed",
    )
    yield "reserve", sheet.reserve, f"{name}'s Reserve has changed"
    terms = sheet.project and sheet.project.model_dump(exclude={"steps_bought"})
    yield "project", terms, f"{name}'s Project has changed"
    for question, answer in sheet.basic_action.answers.items() if sheet.basic_action else ():
        yield f"answer:{question}", answer, f"The answer for {question.label} has changed"


def _of_the_gms_moves(party: Party) -> Changes:
    for key, conflict in party.scene.conflicts.items():
        yield f"outcome:{key}", outcome_of(party, conflict), "The Conflict's result has changed"
    for hero in party.characters.values():
        if attempt := hero.sheet.basic_action:
            yield (
                f"verdict:{hero.id}",
                verdict_on(attempt.answers.values()),
                f"The result for {hero.name} has changed",
            )
        if (
            hero.sheet.effects
        ):  # Clearing with no Effect named must not sweep up one that the GM has yet to see.
            yield f"effect:{hero.id}:None", hero.sheet.effects_made, f"{hero.name} has gained an Effect"
