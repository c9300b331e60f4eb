from typing import Any

from django.template.loader import render_to_string

from characters.plumbing.fragments import Fragment, draw


def Panel(name: str, context: dict[str, Any]) -> Fragment:  # noqa: N802
    return draw(name, render_to_string, f"table/panels/{name}.html", context)
