"""Reading a roll as it was meant, or refusing it with a hint."""

import re
from itertools import accumulate

from lark import UnexpectedInput
from lark.exceptions import UnexpectedToken, VisitError

from rules.dice.expressions import Expression
from rules.dice.grammar import TermBuilder, parser
from rules.dice.limits import (
    MOST_CHARACTERS,
    MOST_DICE,
    MOST_DIGITS,
    MOST_NESTING,
    MOST_SEPARATE_ROLLS,
    BadExpression,
    PastALimit,
)
from rules.dice.terms import Term, bounds, parts_of
from rules.dice.typed import Typed, separated


def parse_rolls(text: str) -> list[Expression]:
    """One roll, or separate ones: `2d6; 3d8`, `6x 4d6k3`."""
    _check_length(text)
    pieces = separated(text)
    if not all(times for times, _ in pieces) or sum(times for times, _ in pieces) > MOST_SEPARATE_ROLLS:
        raise PastALimit(f"You can make from 1 to {MOST_SEPARATE_ROLLS} rolls at once, as in 6x 4d6k3.")
    rolls = [roll for times, piece in pieces for roll in [parse(piece)] * times]
    if sum(roll.dice_count for roll in rolls) > MOST_DICE:
        raise PastALimit(f"Rolls made at once are limited to {MOST_DICE} dice in all. Send fewer at a time.")
    return rolls


def parse(text: str, *, logged: bool = False) -> Expression:
    """Every refusal is made here, before any die is drawn.

    `logged` is for an entry's `expression`, which keeps the meaning that it had when it was rolled.
    """
    _check_length(text)
    typed = Typed.read(text)
    if not typed.notation.strip():
        raise BadExpression("A roll starts with its dice, as in 1d20+5 or 2d6 # damage.")
    _check_brackets(typed.notation)
    typed.check_nothing_is_glued()
    typed.check_for_dice_maidens_words()
    builder = TermBuilder(typed, logged=logged)
    try:
        term, target = builder.transform(parser().parse(typed.notation))
    except UnexpectedInput as fault:
        raise BadExpression(_hint(fault, typed)) from None
    except VisitError as wrapped:
        raise wrapped.orig_exc from None
    _check_advantage(typed, builder.plain_d20s)
    typed.check_label_is_only_a_label(has_plain_d20=bool(builder.plain_d20s) and not typed.advantage)
    expression = Expression(f"{typed.title} {typed.label}".strip() or None, term, target)
    _check_size(expression, term)
    return expression


def check_limits(text: str) -> None:
    """For a saved roll that arrives in a file. Any other fault is told when it is tapped."""
    try:
        parse_rolls(text)
    except PastALimit:
        raise
    except BadExpression:
        pass


def _check_length(text: str) -> None:
    if len(text.strip()) > MOST_CHARACTERS:
        raise PastALimit(f"A roll is limited to {MOST_CHARACTERS} characters, with its label. Shorten it.")


def _check_brackets(notation: str) -> None:
    if notation.count("[") != notation.count("]"):
        raise BadExpression("Square brackets come in pairs, around a label, as in 1d8 [fire].")
    depths = list(accumulate((character in "({") - (character in ")}") for character in notation))
    if max(depths) > MOST_NESTING:
        raise PastALimit(f"Brackets are limited to {MOST_NESTING} deep. Take some out.")
    if depths[-1] or min(depths) < 0:
        raise BadExpression("Brackets come in pairs, with only dice and numbers inside, as in (1d8+2)*2.")


def _check_advantage(typed: Typed, plain_d20s: int) -> None:
    if len(typed.advantage) > 1:
        raise BadExpression("A roll can't have both adv and dis. Type one, as in 1d20+5 adv, or neither.")
    if typed.advantage and plain_d20s != 1:
        raise BadExpression(
            "adv and dis need exactly one plain d20, as in 1d20+5 adv. For other dice, type 2d6kh1 or 2d6kl1."
        )


def _check_size(expression: Expression, term: Term) -> None:
    if expression.dice_count > MOST_DICE:
        raise PastALimit(f"A roll is limited to {MOST_DICE} dice. Split it into smaller rolls.")
    if any(abs(end) >= 10**MOST_DIGITS for part in parts_of(term) for end in bounds(part)):
        raise PastALimit(
            f"A roll is limited to numbers of {MOST_DIGITS} digits, and this could pass that. Use smaller ones."
        )
    if len(expression.text) > MOST_CHARACTERS:
        raise PastALimit(
            f"A roll is limited to {MOST_CHARACTERS} characters when written in full. Join like dice, as in 2d6 for d+d."
        )


def _hint(fault: UnexpectedInput, typed: Typed) -> str:
    if isinstance(fault, UnexpectedToken) and fault.token.type == "$END":
        last = typed.notation.rstrip()[-1]
        return f"A number is missing after “{last}”. Finish the roll, as in 1d20+5, and put # before a label."
    rest = typed.notation[fault.pos_in_stream :]
    unread = typed.text[fault.pos_in_stream :].split()[0]
    if re.search(r"[<>=≤≥] *-?\d+ *$", typed.notation[: fault.pos_in_stream]) and rest[0] in "+-*/":
        return "A target for the total comes last, as one number, as in 1d20+5>=15."
    if re.match(r"\.\d|,\d+(?! ?d|\d)", rest):
        return "A roll takes whole numbers, with no point or comma. For one and a half times, type 2d6*3/2."
    if re.match(r"[<>=≤≥]", rest):
        return "A roll has one target, at its end, as in 1d20+5>=15. To count dice, type 5d10>=8."
    if re.match(r"(t|f|ie|ir|min?|k[hl]?) ?\d|!", rest):
        return f"“{unread}” changes dice, so it comes straight after them, as in 6d10 t8 + 1. Put # before a label."
    if re.match(r"[;,]", rest):
        return "Put ; between separate rolls, as in 2d6; 3d8, and # before a label."
    if re.match(r"x ?\d", rest):
        return "x doesn't multiply. Type *, as in (1d8+2)*2."
    if re.match(r"[\d(d]", rest):
        return (
            f"A sign is missing before “{unread}”. Join the parts, as in 1d20 + 5, or put # before a label."
        )
    return (
        f"“{unread}” doesn't belong there. Type a roll such as 2d6+1 or 1d8 [fire], and put # before a label."
    )
