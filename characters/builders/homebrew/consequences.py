"""What new rules would do to a table, found by applying them to a copy of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules import Play, RealDice, Refusal
from rules.custom.attempts import Attempt
from rules.custom.defining import Define
from rules.custom.definition import Definition
from rules.custom.standing import Standing
from rules.custom.state import Hero, Table, standing_at


@dataclass(frozen=True)
class Effect:
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Consequences:
    effects: list[tuple[str, list[Effect]]]
    """For the table, and for each character."""
    revealed: list[str]
    """Tracks that are secret no longer."""
    refusal: str = ""


def consequences(table: Table, new: Definition) -> Consequences:
    old, play = table.scene.definition, Play(table, RealDice([]), actor=None, by_gm=True)
    try:
        Define(text=new.toml).apply(play)
    except Refusal as refusal:
        return Consequences([], [], str(refusal))
    before, after = (standing_at(each, None, secrets=True) for each in (table, play))
    shared = _differences(_shown(before, None), _shown(after, None))
    effects = [("The table", shared)] if shared else []
    for key, hero in table.characters.items():
        changed = play.characters[key]
        before, after = standing_at(table, hero, secrets=True), standing_at(play, changed, secrets=True)
        own = _differences(_shown(before, hero), _shown(after, changed))
        effects.append((hero.name, [*own, *_broken_moves(changed, standing_at(play, changed))]))
    revealed = [track.label for key, track in new.tracks.items() if key in old.secrets - new.secrets]
    return Consequences(effects, revealed)


def _shown(standing: Standing, hero: Hero | None) -> dict[str, tuple[str, str]]:
    """Each label and value of a character's, or with none, of the table's."""
    definition, shown = standing.definition, {}
    for key, part in definition.numbers.items():
        if (key in definition.shared) == (hero is None):
            top = f" of {standing.tops[key]}" if key in standing.tops else ""
            shown[key] = part.label, f"{standing.values[key]}{top}"
    for key, field in definition.fields.items() if hero else ():
        shown[key] = field.label, "Filled in" if hero and hero.sheet.writings.get(key) else "Empty"
    return shown


def _differences(before: dict[str, tuple[str, str]], after: dict[str, tuple[str, str]]) -> list[Effect]:
    effects = []
    for key, (label, _) in (before | after).items():
        was, becomes = before.get(key, ("", "None"))[1], after.get(key, ("", "Gone"))[1]
        if was != becomes:
            effects.append(Effect(label, was, becomes))
    return effects


def _broken_moves(hero: Hero, standing: Standing) -> Iterator[Effect]:
    for own in hero.sheet.own_moves:
        try:
            Attempt.of(own.move, standing.values, {})
        except Refusal:
            yield Effect(f"{own.label}, their own move", own.roll, "Can't be rolled")
