"""What the live table's templates can use."""

import re
from functools import partial
from typing import Any

from django.template import defaultfilters
from django.templatetags.static import static
from jinja2 import Environment
from jinja2.ext import Extension

from characters.games import game_named
from characters.plumbing import tags as tags
from characters.plumbing.fragments import fragment
from characters.sheets.likeness import likeness
from sessions.library import reading
from sessions.table_page import entry_html, results


class Unindented(Extension):
    """Indentation is for the template's reader, and would be a fifth of each frame."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


def environment(**options: Any) -> Environment:
    jinja = Environment(**options, trim_blocks=True, extensions=[Unindented])
    # Sorted, because a page compares proofs as text, and PostgreSQL keeps no order.
    jinja.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
    jinja.filters |= tags.register.filters | {
        "excerpt": entry_html.excerpt_of,
        "likeness": likeness,
        "pluralize": defaultfilters.pluralize,
        "talk": lambda entry: entry_html.with_mentions_marked(reading.talk(entry), entry),
        "yesno": defaultfilters.yesno,
    }
    jinja.globals |= {
        "fragment": fragment,
        "icon": tags.icon,
        "path": tags.path,
        "static": static,
        "terms_of": lambda slug: partial(tags.term_of, game_named(slug)),
        "offers_of": entry_html.offers_of,
        "is_result": results.is_result,
        "drama_of": results.drama_of,
        "proof_of": entry_html.proof_of,
    }
    return jinja
