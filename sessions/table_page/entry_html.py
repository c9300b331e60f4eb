"""An entry as HTML, which is the same for everyone who may see it."""

import logging
import re
from collections.abc import Iterable

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString

from characters.games import builders
from characters.plumbing.macros import macros_in
from characters.plumbing.markup import words_of
from rules import Audience
from rules.dice.proof import chain_name
from rules.fields import on_one_line
from sessions.actions.amending import QUIET_KINDS
from sessions.commands.effects import may_be_undone
from sessions.journal.feed import EntryView
from sessions.library.wikilinks import as_labels

LONGEST_QUOTE = 200

logger = logging.getLogger(__name__)


def render_entries(entries: Iterable[EntryView]) -> dict[str, SafeString]:
    return {entry.id: render_entry(entry) for entry in entries}


def render_entry(entry: EntryView) -> SafeString:
    try:
        html = _as_its_kind(entry)
    except Exception:
        # Imported facts, or those of an older version, may not be what the template expects.
        logger.warning(
            "Entry %s, of the kind %s, is shown as its sentence", entry.id, entry.kind, exc_info=True
        )
        html = macros_in("table/entry.jinja")["logged"](entry)
    return SafeString(html.strip())


def _as_its_kind(entry: EntryView) -> str:
    """By the macro of its name, else by a Django template of its name, else as its sentence."""
    if entry.kind in QUIET_KINDS:
        return macros_in("table/entry.jinja")["quiet"](entry)
    slug, _, name = entry.kind.partition(".")
    builder = builders().get(slug)
    folder, name = (f"games/{slug}", name) if builder else ("table", entry.kind)
    if macro := macros_in(f"{folder}/entries.jinja").get(f"entry_{name.replace('.', '_')}"):
        return macro(entry, entry.facts)
    context = {"entry": entry, "facts": entry.facts, "game": builder and builder.game}
    return render_to_string([f"{folder}/entries/{name}.html", "table/entry.html"], context, using="django")


def excerpt_of(entry: EntryView) -> str:
    """For a reply to quote."""
    if entry.facts.get("retracted"):
        return "Retracted."
    words = words_of(as_labels(entry.text)) if entry.kind == "say" else entry.text
    return on_one_line(words)[:LONGEST_QUOTE]


def with_mentions_marked(html: str, entry: EntryView) -> str:
    typed = {
        escape(entry.text[start:end]) for start, end in entry.facts.get("mentions_at", []) if start < end
    }
    if not typed:
        return html
    # Markdown escapes a quote as Django does, but leaves an apostrophe alone.
    names = "|".join(re.escape(name.replace("&#x27;", "'")) for name in sorted(typed, key=len, reverse=True))
    marks = rf"<a .*?</a>|<code.*?</code>|<[^>]*>|(?<![^\W_]|/)(?=@)({names})(?![^\W_])"
    return SafeString(
        re.sub(
            marks,
            lambda found: f'<b class="mention">{found[1]}</b>' if found[1] else found[0],
            html,
            flags=re.S,
        )
    )


def offers_of(entry: EntryView) -> str:
    """What the entry's menu may hold. The page narrows that to its reader, and the server has the last word."""
    retracted = entry.facts.get("retracted")
    standing = not (entry.undone or retracted)
    secret = (
        entry.kind in ("say", "roll") and entry.audience != Audience.TABLE and not entry.facts.get("revealed")
    )
    offers = {
        "undo": not (entry.undone or entry.amends) and may_be_undone(entry.kind, list(builders())),
        "edit": entry.kind == "say" and standing,
        "retract": entry.kind == "say" and not retracted,
        "reveal-blind" if entry.audience == Audience.BLIND else "reveal": secret and standing,
        "unstar" if entry.starred else "star": True,
    }
    return " ".join(offer for offer, offered in offers.items() if offered)


def proof_of(entry: EntryView) -> dict[str, object] | None:
    facts = entry.facts
    if not isinstance(facts.get("proof"), dict):
        return None
    chain = None if entry.amends else f"{entry.seat}:{chain_name(entry.audience, facts.get('to'))}"
    roll = {"command": str(entry.amends or entry.command), "chain": chain}
    return {**facts["proof"], **roll, "sides": facts.get("sides"), "faces": facts.get("faces")}
