"""A browser's form, as the fields of a command.

`a.b` nests, `a.0` is the first item of a list, and `a[]` gathers a list. Blanks are left out, and of two values
for one name the later wins, so a hidden `false` can stand before a checkbox.
"""

from typing import Any

from django.http import QueryDict

from rules import Refusal

_DEEPEST = 4


def fields_of(form: QueryDict) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, typed in form.lists():
        values = [value for value in typed if value.strip()]
        if not values or name == "csrfmiddlewaretoken":
            continue
        *parents, leaf = name.removesuffix("[]").split(".", _DEEPEST)
        node = fields
        for parent in parents:
            node = node.setdefault(parent, {})
            if not isinstance(node, dict):
                raise Refusal(f"The form gives {parent[:40]} two different shapes.")
        node[leaf] = values if name.endswith("[]") else values[-1]
    return {name: _with_lists(value) for name, value in fields.items()}


def _with_lists(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    if all(key.isdecimal() and len(key) <= 3 for key in node):
        return [_with_lists(node[key]) for key in sorted(node, key=int)]
    return {key: _with_lists(value) for key, value in node.items()}
