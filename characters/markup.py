"""Markdown that is safe to show: no HTML, no images, and links only to the web."""

import re

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

# The star of `2d6*2`, `(1d8+2)*2` or `STR*2`.
_TIMES = re.compile(r"(?<=[^\W_]|[)%!])\*(?=\d)|(?<=[\d)])\*(?=[^\W_]|\()")
_RULE_UNDER_HEADINGS = re.compile(r"^[ \t>|:-]+$", re.MULTILINE)


def _times_sign(state: StateInline, silent: bool) -> bool:
    if not _TIMES.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


class _Parser(MarkdownIt):
    def __init__(self, *without: str) -> None:
        super().__init__("js-default", {"breaks": True, "maxNesting": 10})
        self.disable(["image", "reference", "code", "lheading", *without])
        self.inline.ruler.before("emphasis", "times_sign", _times_sign)

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("http://", "https://"))


_WITH_TABLES, _WITHOUT_TABLES = _Parser(), _Parser("table")


def _most_cells(text: str) -> int:
    return sum(
        max((len(re.findall("-+", rule)) for rule in _RULE_UNDER_HEADINGS.findall(block)), default=0)
        * (block.count("\n") + 1)
        for block in text.split("\n\n")
    )


def markdown(text: str) -> SafeString:
    # A table's short rows are padded out, so one message could fill every reader's page with empty cells.
    text = re.sub(r"\r\n?", "\n", text)
    parser = _WITH_TABLES if _most_cells(text) <= len(text) else _WITHOUT_TABLES
    # Users' own angle brackets are escaped by now, so every one of these tags is the parser's.
    html = parser.render(text).replace("<a href=", '<a target="_blank" rel="noreferrer ugc" href=')
    return SafeString(html.replace("<table>", '<table tabindex="0">'))  # A wide one scrolls.
