"""Putting modifiers on a pool, and refusing those that are unclear, idle or endless."""

from dataclasses import dataclass, replace

from rules.dice.limits import BadExpression
from rules.dice.pools import Pool, Reroll, Selection, Target

_ORDER = ["reroll", "explosion", "least", "selection", "success", "failure"]
# Dice Maiden's words take a bare number as the end of a range, and come in any order.
_DICE_MAIDENS = {"ir": "<=", "ie": ">=", "t": ">=", "f": "<="}
_COMPARISONS = {"": "=", "≥": ">=", "≤": "<=", "=>": ">=", "=<": "<=", "==": "="}


@dataclass(frozen=True)
class Modifier:
    """As typed: `ro<=2` is the word `ro`, the comparison `<=` and the number 2."""

    kind: str
    word: str
    comparison: str
    number: int | None
    stands_apart: bool

    def __str__(self) -> str:
        return f"{self.word}{self.comparison}{'' if self.number is None else self.number}"


def modified(pool: Pool, modifiers: list[Modifier]) -> Pool:
    for modifier in _in_order(pool, modifiers):
        match modifier.kind:
            case "reroll":
                pool = replace(pool, reroll=_reroll(pool, modifier))
            case "explosion":
                pool = replace(pool, explosion=_explosion(pool, modifier))
            case "least":
                pool = replace(pool, least=_least(pool, modifier))
            case "selection":
                pool = replace(pool, selection=_selection(pool, modifier))
            case "success":
                says_cs = bool(modifier.word) and (pool.count == 1 or modifier.number not in pool.faces)
                pool = replace(pool, success=_target(pool, modifier), says_cs=says_cs)
            case "failure":
                after_t = any(each.word == "t" for each in modifiers)
                pool = replace(pool, failure=_failure(pool, modifier, after_t=after_t))
    _check_it_ends(pool)
    return pool


def _in_order(pool: Pool, modifiers: list[Modifier]) -> list[Modifier]:
    if len({modifier.kind for modifier in modifiers}) < len(modifiers):
        raise BadExpression(
            "Dice take at most one reroll, one explosion, one keep or drop and one count, as in 4d6ro1!kh3."
        )
    in_order = sorted(modifiers, key=lambda modifier: _ORDER.index(modifier.kind))
    if in_order != modifiers and not any(each.word in _DICE_MAIDENS for each in modifiers):
        words = (f"cs{each}" if not each.word else str(each) for each in in_order)
        raise BadExpression(
            f"Dice are rerolled, then explode, then are kept or dropped, then counted. Type {pool}{''.join(words)}."
        )
    return in_order


def _reroll(pool: Pool, modifier: Modifier) -> Reroll:
    if modifier.word == "r":
        faces = str(modifier).removeprefix("r") or "1"
        raise BadExpression(
            "Dice tools disagree on how often r rerolls. "
            f"Type {pool}ro{faces} to reroll once, or {pool}rr{faces} to reroll every time."
        )
    return Reroll(_target(pool, modifier), repeats=modifier.word != "ro")


def _explosion(pool: Pool, modifier: Modifier) -> Target:
    if modifier.number is None:
        if modifier.word == "e" and modifier.stands_apart:
            raise BadExpression(
                f"The lone “e” could be notation or a word. Type {pool}! to explode, or put # before a label."
            )
        return Target("=", pool.faces[-1])
    if modifier.word == "x" and not modifier.comparison:
        number = modifier.number
        or_explode = f", or {pool}!{number} to explode on {number}" if number in pool.faces else ""
        raise BadExpression(
            f"x{number} could multiply or explode. Type {pool}*{number} to multiply{or_explode}."
        )
    target = _target(pool, modifier)
    if (
        modifier.word == "e"
        and modifier.stands_apart
        and not modifier.comparison
        and target.face < pool.faces[-1]
    ):
        raise BadExpression(
            f"Dice tools disagree on whether {modifier} explodes on higher faces too. "
            f"Type {pool}!>={target.face} if it does, or {pool}!{target.face} if not."
        )
    return target


def _least(pool: Pool, modifier: Modifier) -> int:
    if modifier.number is None or modifier.number not in pool.faces:
        raise BadExpression(
            f"A d{pool.sides} has no face {modifier.number}. Name its least face, as in 8d6min2."
        )
    return modifier.number


def _failure(pool: Pool, modifier: Modifier, *, after_t: bool) -> Target:
    if pool.success is None:
        raise BadExpression(f"“{modifier}” takes failures from successes, so name both, as in 6d10 t8 f1.")
    target = _target(pool, modifier)
    if not (after_t or modifier.comparison or target.face == pool.faces[0]):
        raise BadExpression(
            f"Dice tools disagree on whether {modifier} includes lower faces. "
            f"Type {pool}f<={target.face} if it does, or {pool}f={target.face} if not."
        )
    if any(
        face in target and face in pool.success
        for face in (target.face, pool.success.face, *pool.faces[:1], pool.faces[-1])
    ):
        raise BadExpression("No face can be both a success and a failure. Keep them apart, as in 6d10 t8 f1.")
    return target


def selection_of(modifier: Modifier) -> Selection:
    count = 1 if modifier.number is None else modifier.number
    return Selection(
        modifier.word.startswith("k"), modifier.word == "k" or modifier.word.endswith("h"), count
    )


def _selection(pool: Pool, modifier: Modifier) -> Selection:
    selection = selection_of(modifier)
    count, keeps = selection.count, selection.keeps
    if modifier.word == "d" and (modifier.number is None or (modifier.stands_apart and count > 1)):
        raise BadExpression(
            f"“{modifier}” could be another die or a drop. Type {pool} + {modifier} to add it, or {pool}dl{count} to drop."
        )
    most = pool.count if keeps else pool.count - 1
    if not 1 <= count <= most:
        verb = "keep" if keeps else "drop"
        instead = f"{replace(pool, count=max(count, 1) + 1)}{modifier.word}{max(count, 1)}"
        raise BadExpression(
            f"You can't {verb} {count} of {pool.count}. The number of dice comes first, as in {instead}."
        )
    return selection


def target_after(start: str, comparison: str, number: int) -> Target:
    """`start` is what was typed before the comparison."""
    comparison = _COMPARISONS.get(comparison, comparison)
    if comparison in ("<", ">"):
        beyond = number + 1 if comparison == ">" else number - 1
        raise BadExpression(
            f"Dice tools disagree on whether {comparison}{number} includes {number}. "
            f"Type {start}{comparison}={number} if it does, or {start}{comparison}={beyond} if not."
        )
    return Target(comparison, number)


def _target(pool: Pool, modifier: Modifier) -> Target:
    start, number, faces = f"{pool}{modifier.word}", modifier.number, pool.faces
    example = f"{start}=" + str(faces[0] if modifier.kind in ("reroll", "failure") else faces[-1])
    if number is None:
        raise BadExpression(f"“{modifier.word}” needs a face to look for, as in {example}.")
    comparison = modifier.comparison or _DICE_MAIDENS.get(modifier.word, "")
    if (modifier.word, comparison, number) in (("ir", "<=", faces[0]), ("ie", ">=", faces[-1])):
        comparison = "="  # The shorter spelling of the same faces.
    target = target_after(start, comparison, number)
    if number not in faces and faces[0] not in target:
        raise BadExpression(
            f"A d{pool.sides} never shows {target.in_words}. Name a face from {faces[0]} to {faces[-1]}, as in {example}."
        )
    return target


def _check_it_ends(pool: Pool) -> None:
    repeated = pool.reroll.target if pool.reroll and pool.reroll.repeats else None
    again = [target for target in (repeated, pool.explosion) if target]
    # The lowest face that is spared is the die's first, or comes just after a target's.
    edges = [pool.faces[0], *(target.face + 1 for target in again)]
    if all(any(face in target for target in again) for face in edges if face in pool.faces):
        raise BadExpression(
            f"{pool} would never end, as every face is rolled again. Leave a face that stops it, as in 1d6! or 1d6rr<=2."
        )
