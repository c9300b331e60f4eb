"""Markdown that is safe to show and cheap to draw: no HTML, no images, and links only to the web."""

import re
import sys
from functools import partial
from hashlib import sha256
from html import unescape
from threading import Lock

from cachetools import LRUCache, cached
from django.utils.html import linebreaks
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, link

from characters.plumbing import heavy

# The star of `2d6*2`, `(1d8+2)*2` or `STR*2`.
_TIMES = re.compile(r"(?<=[^\W_]|[)%!])\*(?=\d)|(?<=[\d)])\*(?=[^\W_]|\()")
_RULE_UNDER_HEADINGS = re.compile(r"^[ \t>|:-]+$", re.MULTILINE)
_START_OF_A_LINK = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]\(\s*<?https?://", re.IGNORECASE)
# Each costs the parser far more than a letter does. A rule of dashes costs as one.
_MARK = re.compile(r"[*_~`\[<>&\\#\n]|[-+.)] (?=[-+\d])|-{2,}")
_CALLOUT = re.compile(r"\[!([\w-]{1,30})\][-+]? *(.*)\n?")
_TASK = re.compile(r"<li>(\n<p>)?\[([ xX])\] ")
FREE_MARKS = 300
CHARACTERS_FOR_A_MARK = 8
LONGEST_DRAWN_IN_PLACE = 30_000
_BYTES_KEPT = 16 * 2**20


def _times_sign(state: StateInline, silent: bool) -> bool:
    if not _TIMES.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _plausible_link(state: StateInline, silent: bool) -> bool:
    """The parser's own rule reads far ahead from every bracket, and again from each one that it meets there."""
    return bool(_START_OF_A_LINK.match(state.src, state.pos, state.posMax)) and link(state, silent)


def _callouts(state: StateCore) -> None:
    """A quotation that begins `[!tip] A title` gets that line as a paragraph of its own."""
    tokens = state.tokens
    for at in reversed(range(len(tokens) - 3)):
        quote, opening, words, closing = tokens[at : at + 4]
        if (quote.type, opening.type) != ("blockquote_open", "paragraph_open"):
            continue
        if found := _CALLOUT.match(words.content):
            quote.attrs |= {"class": "callout", "data-callout": found[1].lower()}
            title = words.copy(content=found[2] or found[1].capitalize(), children=[])
            words.content = words.content[found.end() :]
            rest = [opening, words, closing] if words.content else []
            tokens[at + 1 : at + 4] = [opening.copy(attrs={"class": "callout-title"}), title, closing, *rest]


def _task(found: re.Match[str]) -> str:
    state = 'aria-label="To do"' if found[2] == " " else 'aria-label="Done" checked'
    return f'<li class="task">{found[1] or ""}<input type="checkbox" {state} disabled> '


class _Parser(MarkdownIt):
    def __init__(self, *without: str) -> None:
        super().__init__("js-default", {"breaks": True, "maxNesting": 10})
        self.disable(["image", "reference", "code", "lheading", *without])
        self.core.ruler.after("block", "callouts", _callouts)
        self.inline.ruler.before("emphasis", "times_sign", _times_sign)
        self.inline.ruler.at("link", _plausible_link)

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("http://", "https://"))


_WITH_TABLES, _WITHOUT_TABLES = _Parser(), _Parser("table")


def _most_cells(text: str) -> int:
    return sum(
        max((len(re.findall("-+", rule)) for rule in _RULE_UNDER_HEADINGS.findall(block)), default=0)
        * (block.count("\n") + 1)
        for block in text.split("\n\n")
    )


@cached(
    LRUCache(_BYTES_KEPT, getsizeof=lambda html: sys.getsizeof(html) + 300),  # and its key
    key=lambda text, owner="": sha256(text.encode(errors="surrogatepass")).digest(),
    lock=Lock(),
)
def markdown(text: str, owner: str = "") -> SafeString:
    """A long text can take a second, so it is drawn apart from play if its `owner` is given."""
    if owner and len(text) > LONGEST_DRAWN_IN_PLACE:
        return heavy.run(partial(_drawn, text), owner, megabytes=heavy.MEGABYTES // 3, with_django=False)
    return _drawn(text)


def _drawn(text: str) -> SafeString:
    text = re.sub(r"\r\n?", "\n", text)
    most = FREE_MARKS + len(text) // CHARACTERS_FOR_A_MARK
    if len(_MARK.findall(text)) > most:
        return SafeString(linebreaks(text, autoescape=True))
    # A table's short rows are padded out, so one message could fill every reader's page with empty cells.
    parser = _WITH_TABLES if _most_cells(text) <= 2 * most else _WITHOUT_TABLES
    # Users' own angle brackets are escaped by now, so every one of these tags is the parser's.
    html = parser.render(text).replace("<a href=", '<a target="_blank" rel="noreferrer ugc" href=')
    html = _TASK.sub(_task, html)
    return SafeString(html.replace("<table>", '<table tabindex="0">'))  # A wide one scrolls.


def words_of(text: str) -> str:
    """As a reader sees them, without the marks that format them."""
    return unescape(re.sub(r"<[^>]*>", "", markdown(text).replace("<br>", " ")))
