"""Making a character, and editing one."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rules import Id, Input, Name, Refusal, Tables, Whole, listed
from rules.custom.definition import Definition
from rules.custom.presets import BLANK, PRESETS
from rules.custom.reading import read_definition
from rules.custom.standing import Standing
from rules.custom.state import CustomPlay, Sheet, Writing, standing_at
from rules.custom.tracks import check_within, shift, tell_of

_DEFINITION = "definition"


class NewHero(Input):
    name: Name
    values: Annotated[dict[Id, Whole], Field(max_length=100)] = Field(
        default={}, description="Stats, by key."
    )
    fields: Annotated[dict[Id, Writing], Field(max_length=100)] = Field(
        default={}, description="Texts and lists."
    )
    preset: Id | None = Field(
        default=None, description="What it is made by, if not by a campaign's definition."
    )


def as_tables(definition: Definition) -> Tables:
    return {_DEFINITION: [{"text": definition.public.toml}]}


def definition_in(tables: Tables, preset: str | None) -> Definition:
    if _DEFINITION in tables:
        return read_definition(tables[_DEFINITION][0]["text"])
    if (preset or BLANK) not in PRESETS:
        raise Refusal(f"Preset must be {listed(PRESETS, 'or')}.", field="preset")
    return read_definition(PRESETS[preset or BLANK]).public


def new_sheet(definition: Definition, hero: NewHero) -> Sheet:
    own = [*definition.stats, *(key for key in definition.tracks if key not in definition.shared)]
    _check_keys(hero.values, own, "stat or track", "values")
    standing = Standing.of(definition, hero.values)
    for key, value in hero.values.items():
        check_within(standing, key, value, "values")
    _check_points(definition, standing.values)
    values = {key: standing.values[key] for key in own}
    return Sheet(text=definition.toml, values=values, writings=_writings(definition, hero))


def _check_keys(given: Mapping[str, object], known: list[str], what: str, field: str) -> None:
    for key in given:
        if key not in known:
            advice = f" There is {listed(known)}." if known else ""
            raise Refusal(f"A character has no {what} called {key}.{advice}", field=field)


def spent(definition: Definition, values: Mapping[str, int]) -> int:
    return sum(values[key] for key in definition.stats)


def _check_points(definition: Definition, values: Mapping[str, int]) -> None:
    if definition.points is not None and (total := spent(definition, values)) > definition.points:
        raise Refusal(f"The stats add up to {total}, and the most is {definition.points}.", field="values")


def _writings(definition: Definition, hero: NewHero) -> dict[str, Writing]:
    _check_keys(hero.fields, list(definition.fields), "field", "fields")
    for key, written in hero.fields.items():
        if isinstance(written, list) != ((field := definition.fields[key]).kind == "list"):
            raise Refusal(
                f"{field.label} must be {'a list' if field.kind == 'list' else 'text'}.", field="fields"
            )
    return {key: written for key, written in hero.fields.items() if written}


def revise(play: CustomPlay, edit: NewHero) -> None:
    """Stats that are left out stay as they are, and only play moves a track."""
    hero, sheet = play.actor, play.actor.sheet
    before = standing_at(play, hero)
    definition = before.definition
    _check_keys(edit.values, [*definition.stats, *definition.tracks], "stat or track", "values")
    stats = {key: value for key, value in edit.values.items() if key in definition.stats}
    for key, value in stats.items():
        check_within(before, key, value, "values")
    if not play.by_gm and spent(definition, before.values | stats) > spent(definition, before.values):
        _check_points(definition, before.values | stats)
    writings = _writings(definition, edit)
    amounts = {key: value - before.values[key] for key, value in stats.items() if value != before.values[key]}
    changed = [
        *(["name"] if edit.name != hero.name else []),
        *(f"{definition.stats[key].label} {before.values[key]} → {stats[key]}" for key in amounts),
        *(
            field.label
            for key, field in definition.fields.items()
            if writings.get(key) != sheet.written(key, field)
        ),
    ]
    if changed:
        text = f"{hero.name} is edited: {listed(changed)}."
        hero.name = edit.name
        sheet.writings = {
            key: each for key, each in sheet.writings.items() if key not in definition.fields
        } | writings
        changes = shift(play, hero, amounts)
        play.announce("custom.revise", text, hero, name=hero.name, changed=changed)
        for secret in (False, True):
            tell_of(play, hero, changes, secret=secret)
