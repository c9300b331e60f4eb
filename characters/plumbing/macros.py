"""Finding the live table's Jinja macros."""

from functools import cache
from typing import cast

from django.conf import settings
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from jinja2 import TemplateNotFound

from characters.plumbing.fragments import Macro


def macros_in(template: str) -> dict[str, Macro]:
    """By name. There are none if there is no such file."""
    return _read.__wrapped__(template) if settings.DEBUG else _read(template)


@cache
def _read(template: str) -> dict[str, Macro]:
    try:
        module = cast(Jinja2, engines["jinja2"]).env.get_template(template).module
    except TemplateNotFound:
        return {}
    return {name: macro for name, macro in vars(module).items() if not name.startswith("_")}
