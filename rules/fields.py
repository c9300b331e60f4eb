"""The value types that every game's actions and sheets are declared with."""

import re
import unicodedata
from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, StringConstraints


class Word(StrEnum):
    """One of a game's fixed words, read in any letter case and with spaces for underscores."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        slug = "_".join(str(value).lower().replace("-", " ").split())
        return next((word for word in cls if word.value == slug), None)

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()


def without_control_characters(text: str) -> str:
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u202d\u202e]", text):  # The last two would show 12 as 21.
        raise ValueError("holds an invisible control character")
    return text.replace("\r\n", "\n")


def on_one_line(text: str) -> str:
    return " ".join(text.split())


def draws_nothing(text: str) -> bool:
    """Some letters and marks are neither white space nor ink."""
    return all(each in _BLANK_LETTERS or unicodedata.category(each) in ("Cf", "Mn", "Zs") for each in text)


def _as_one_paragraph(text: object) -> object:
    return on_one_line(without_control_characters(text)) if isinstance(text, str) else text


def _not_a_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a whole number")
    return value


def _within_reason(number: int) -> int:
    if abs(number) > LARGEST_NUMBER:
        raise ValueError(f"must be between -{LARGEST_NUMBER:,} and {LARGEST_NUMBER:,}")
    return number


_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_CLEAN = AfterValidator(without_control_characters)
_ONE_LINE = AfterValidator(on_one_line)

NAME_LENGTH = 60
TITLE_LENGTH = 100
LINE_LENGTH = 200
PITCH_LENGTH = 500
PROSE_LENGTH = 4000
LARGEST_NUMBER = 1_000_000

Id = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40), _CLEAN]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_LENGTH), _CLEAN, _ONE_LINE
]
Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=TITLE_LENGTH), _CLEAN, _ONE_LINE
]
Line = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LINE_LENGTH), _CLEAN, _ONE_LINE
]
Pitch = Annotated[str, StringConstraints(max_length=PITCH_LENGTH), BeforeValidator(_as_one_paragraph)]
Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=PROSE_LENGTH), _CLEAN
]
Whole = Annotated[int, BeforeValidator(_not_a_boolean), AfterValidator(_within_reason)]
