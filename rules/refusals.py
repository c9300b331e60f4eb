"""Saying no, in a sentence that a player can act on."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

ModelT = TypeVar("ModelT", bound=BaseModel)

_MOST_FAULTS_NAMED = 5
_WORDING = {
    "missing": "is needed",
    "string_too_short": "is needed",
    "extra_forbidden": "is not a field here",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_type": "must be a whole number",
    "string_type": "must be text",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "string_too_long": "is limited to {max_length} characters",
    "too_long": "is limited to {max_length} items",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
}


class Refusal(Exception):
    """The input or the rules say no. Nothing has changed."""

    def __init__(self, sentence: str, *, field: str | None = None) -> None:
        super().__init__(sentence)
        self.field = field


class NotYourRole(Refusal):
    """Someone else at the table could do this."""


def read(model: type[ModelT], fields: object) -> ModelT:
    """`fields` as a `model`, or a refusal that names each field at fault."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise refusal_of(error.errors()) from None


def refusal_of(faults: Sequence[Mapping[str, Any]]) -> Refusal:
    """From pydantic's errors."""
    field = str(faults[0]["loc"][0]) if faults[0]["loc"] else None
    return Refusal(" ".join(map(_sentence, faults[:_MOST_FAULTS_NAMED])), field=field)


def _sentence(fault: Mapping[str, Any]) -> str:
    field = " ".join(f"{part + 1}" if isinstance(part, int) else part[:40] for part in fault["loc"])
    wording = _WORDING.get(fault["type"])
    problem = wording.format(**fault.get("ctx", {})) if wording else f"is wrong ({fault['msg'].lower()})"
    sentence = f"{field.replace('_', ' ')} {problem}.".strip()
    return sentence[0].upper() + sentence[1:]
