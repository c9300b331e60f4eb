"""What the library takes, and how much of it."""

import json
import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from rules.fields import Id, Title, Whole, without_control_characters
from sessions.models import Prop

MOST_PROPS = 10_000
MOST_CASES = 200
MOST_NOTES = 200
MOST_ALIASES = 30
MOST_SEGMENTS = 24
USUAL_SEGMENTS = 6
TEXT_LENGTH = 200_000
NOTE_LENGTH = 20_000
EXTRA_LENGTH = 20_000


def _cleaned(text: object) -> object:
    return without_control_characters(text) if isinstance(text, str) else text


def lowered(word: object) -> object:
    return word.strip().lower() if isinstance(word, str) else word


def _one_a_line(names: object) -> object:
    return [line for line in names.splitlines() if line.strip()] if isinstance(names, str) else names


def _storable(keys: dict[str, Any]) -> dict[str, Any]:
    spelled = json.dumps(keys, ensure_ascii=False, allow_nan=False)
    if len(spelled) > EXTRA_LENGTH:
        raise ValueError(f"is limited to {EXTRA_LENGTH:,} characters")
    if re.search(r"\\u0000|[\ud800-\udfff]", spelled):
        raise ValueError("holds an invisible control character")
    return keys


# Cleaned before it is measured, because a browser sends each line break as two characters.
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=TEXT_LENGTH), BeforeValidator(_cleaned)
]
NoteText = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=NOTE_LENGTH), BeforeValidator(_cleaned)
]
Kind = Annotated[Prop.Kind, BeforeValidator(lowered)]
Segments = Annotated[Whole, Field(ge=2, le=MOST_SEGMENTS)]
Seats = Annotated[list[Id], Field(min_length=1, max_length=50)]
Props = Annotated[list[Id], Field(min_length=1, max_length=MOST_PROPS)]
Aliases = Annotated[list[Title], Field(max_length=MOST_ALIASES), BeforeValidator(_one_a_line)]
Extra = Annotated[dict[str, Any], AfterValidator(_storable)]
Grade = Annotated[str, StringConstraints(max_length=40), BeforeValidator(_cleaned), BeforeValidator(lowered)]
