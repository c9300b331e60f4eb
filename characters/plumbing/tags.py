"""Tags and filters that every template has."""

from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any
from uuid import uuid4

from django import template
from django.conf import settings
from django.template import Context
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import get_script_prefix, reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from characters.plumbing import markup
from characters.plumbing.macros import macros_in
from characters.plumbing.public_address import PublicAddress, tunnel_taken_by
from rules import wording
from rules.contract import AnyGame

register = template.Library()

register.filter("percent", wording.percent)
register.filter("signed", wording.signed)
register.filter("markdown", markup.markdown)


@register.simple_tag(takes_context=True)
def piece(context: Context, template: str, **values: Any) -> SafeString:
    """As `include … only`, with `game`."""
    return render_to_string(template, {"game": context.get("game"), **values})


@register.simple_tag
def macro(template: str, name: str, *arguments: Any, **named: Any) -> SafeString:
    """Draws a macro of the live table's on an ordinary page."""
    return SafeString(macros_in(template)[name](*arguments, **named))


@register.simple_block_tag
def captured(content: str) -> str:
    return content


@register.simple_tag
def icon(name: str) -> SafeString:
    return _icon(name, settings.STATIC_URL)


@cache
def _icon(name: str, static_url: str) -> SafeString:
    sprite = static("vendor/lucide/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.simple_tag(takes_context=True)
def term(context: Context, key: str, label: str | None = None) -> SafeString:
    """A word of the rules that opens its explanation. The page must include `parts/glossary.html`."""
    return term_of(context["game"], key, label)


@lru_cache(1024, typed=True)
def term_of(game: AnyGame, key: str, label: str | None = None) -> SafeString:
    return format_html(
        '<button type="button" class="term" data-opens="term-{}-{}">{}</button>',
        game.slug,
        key,
        label or game.glossary[key].name,
    )


@register.simple_tag
def path(name: str, *arguments: str) -> str:
    """As `url`, but remembered, for the panels that every roll redraws."""
    return _path(get_script_prefix(), name, *arguments)


@lru_cache(4096)
def _path(prefix: str, name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)


@register.simple_tag
def is_shared() -> bool:
    return bool(settings.TUNNEL_FILE)


@register.simple_tag(takes_context=True)
def tunnel_taken(context: Context) -> PublicAddress | None:
    return tunnel_taken_by(context["request"])


@register.filter
def moment(at: datetime) -> SafeString:
    """In UTC, until the browser puts it in its reader's own time."""
    return SafeString(f'<time datetime="{at.isoformat()}">{at.day} {at:%b %Y, %H:%M} UTC</time>')


@register.filter
def options(choices: Iterable[tuple[object, str]]) -> SafeString:
    return _options(tuple(choices))


@lru_cache(512)
def _options(choices: tuple[tuple[object, str], ...]) -> SafeString:
    return format_html_join("", '<option value="{}">{}</option>', (map(escape, each) for each in choices))


@register.filter
def decimals(number: Fraction, places: int) -> str:
    return f"{float(number):.{places}f}"


@register.filter
def through(first: int, last: int) -> range:
    return range(first, last + 1)


@register.simple_tag
def command(action: str) -> SafeString:
    """The hidden fields of an ordinary form that sends a command. Sent twice, it happens once."""
    return format_html(
        '<input type="hidden" name="id" value="{}"><input type="hidden" name="action" value="{}">',
        uuid4(),
        action,
    )
