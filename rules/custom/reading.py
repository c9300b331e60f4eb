"""From a GM's TOML to a definition that can be played, or to its faults."""

import tomllib
from collections.abc import Mapping, Sequence
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from pydantic import ValidationError

from rules import Refusal
from rules.custom.checking import Fault, faults_in
from rules.custom.definition import Definition

MOST_CHARACTERS = 20_000
_MOST_DOTS = 200  # The time that `tomllib` takes over `a.b.c…` grows as the square of its length.
_MOST_FAULTS_NAMED = 8
_CHARACTERS_KEPT = 2_000_000
_WORDING = {
    "missing": "Is needed",
    "string_too_short": "Is needed",
    "extra_forbidden": "Is an unknown key",
    "int_type": "Must be a whole number",
    "bool_type": "Must be true or false",
    "string_type": "Must be text, in quotes",
    "list_type": "Must be a list",
    "dict_type": "Must be a table",
    "model_type": "Must be a table",
    "literal_error": "Must be {expected}",
    "string_too_long": "Is limited to {max_length} characters",
    "too_long": "Is limited to {max_length} items",
    "value_error": "{error}",
}


class BadDefinition(Refusal):
    def __init__(self, faults: Sequence[Fault]) -> None:
        more = len(faults) - _MOST_FAULTS_NAMED
        named = " ".join(map(str, faults[:_MOST_FAULTS_NAMED]))
        super().__init__(f"{named} And {more} more." if more > 0 else named, field="text")
        self.faults = faults


@cached(LRUCache(_CHARACTERS_KEPT, getsizeof=lambda definition: len(definition.toml) + 500), lock=Lock())
def read_definition(text: str) -> Definition:
    _check_length(text)
    too_deep = BadDefinition([Fault((), "This is nested too deeply to be a definition.")])
    if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
        raise too_deep
    try:
        return definition_of(tomllib.loads(text.removeprefix("\ufeff")))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadDefinition([Fault((), f"This is not valid TOML: {str(error)[:200]}.")]) from None


def definition_of(data: Mapping[str, Any]) -> Definition:
    """From plain tables and lists, as `Definition.data` gives them."""
    try:
        definition = Definition.model_validate(data)
    except ValidationError as error:
        raise BadDefinition([_fault(each) for each in error.errors()]) from None
    _check_length(definition.toml, ", when written out in full")  # Characters carry it in that spelling.
    if faults := faults_in(definition):
        raise BadDefinition(faults)
    return definition


def _check_length(text: str, how: str = "") -> None:
    if len(text) > MOST_CHARACTERS:
        problem = f"A definition is limited to {MOST_CHARACTERS:,} characters{how}. This has {len(text):,}."
        raise BadDefinition([Fault((), problem)])


def _fault(error: Mapping[str, Any]) -> Fault:
    wording = _WORDING.get(error["type"])
    problem = wording.format(**error.get("ctx", {})) if wording else error["msg"]
    return Fault(
        tuple(part for part in error["loc"] if part != "[key]"), f"{problem[0].upper()}{problem[1:]}."
    )
