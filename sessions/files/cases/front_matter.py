"""A note's YAML, read as the plain values that Obsidian sees in it."""

import json
import re
from typing import Any

import yaml
from frontmatter.default_handlers import YAMLHandler

from rules import Refusal

LONGEST = 60_000
DEEPEST = 12

_HANDLER = YAMLHandler(fm_boundary=re.compile(r"^---[ \t]*$", re.MULTILINE))


class _PlainLoader(yaml.SafeLoader):
    """`No`, `007`, `12:30` and dates stay as they were typed. Nothing can grow as it is read."""

    yaml_implicit_resolvers: dict[Any, Any] = {}
    _depth = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        if isinstance(event, yaml.AliasEvent) or event.tag:
            raise Refusal("uses YAML's references or tags")
        if self._depth > DEEPEST:
            raise Refusal(f"is nested more than {DEEPEST} levels deep")
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node


for _tag, _pattern in {
    "bool": "true|True|TRUE|false|False|FALSE",
    "null": "null|~|",
    "int": "0|-?[1-9][0-9]{0,17}",
    "float": r"-?(0|[1-9][0-9]{0,14})\.(0|[0-9]{0,14}[1-9])",
}.items():
    _PlainLoader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


def split(note: str) -> tuple[str, str]:
    """Its front matter, which may be empty, and its body."""
    try:
        return _HANDLER.split(note) if _HANDLER.detect(note) else ("", note)
    except ValueError:  # A rule, with no second one to close it.
        return "", note


def keys_in(source: str) -> dict[str, Any]:
    """A refusal ends the sentence "Its front matter…"."""
    if len(source) > LONGEST:
        raise Refusal(f"is longer than {LONGEST:,} characters")
    try:
        keys = _HANDLER.load(source, Loader=_PlainLoader) or {}
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Refusal("is not valid YAML") from None
    if not isinstance(keys, dict):
        raise Refusal("is not a list of keys")
    return dict(json.loads(json.dumps(keys)))  # Every key becomes text.


def joined(keys: dict[str, Any], body: str) -> str:
    return f"---\n{_HANDLER.export(keys, sort_keys=False)}\n---\n\n{body}\n"
