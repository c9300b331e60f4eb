"""How far an expression may go, and how it is turned down."""

from rules.refusals import Refusal

MOST_CHARACTERS = 200
MOST_DICE = 200
MOST_SIDES = 10_000
MOST_NESTING = 10
MOST_DIGITS = 15  # JavaScript holds every whole number of this length exactly.
MOST_INLINE_ROLLS = 10
MOST_SEPARATE_ROLLS = 20


class BadExpression(Refusal):
    """Gives the reason, then the form to type instead."""

    def __init__(self, sentence: str) -> None:
        super().__init__(sentence, field="expression")


class PastALimit(BadExpression):
    """Too long, too deep or too many, whatever it means."""
