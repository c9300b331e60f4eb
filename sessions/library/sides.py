"""Parting a note into the players' side and the GM's, and joining them again. What is in doubt is the GM's."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token

_BLOCKS = MarkdownIt("js-default", {"maxNesting": 20}).disable(["code", "table", "reference", "inline"])
_MARKS = re.compile(
    r"(?P<callout>^(?P<margin>(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*+)\[!(?:gm|secret)(?:\|[^\]\n]{0,80})?\][-+]?)"
    r"|(?P<comment>%%|<!--)|`[^`\n]*+`",
    re.MULTILINE | re.IGNORECASE,
)
_CLOSERS = {"%%": "%%", "<!--": "-->"}
# Marks that are only text are written with one more backslash inside them, which Markdown does not show.
_AS_TEXT = r"(?<=%){0}(?=\\*+%)|(?<=<){0}(?=\\*+!--)|(?<=\[){0}(?=\\*+!(?:gm|secret))"
_TO_ESCAPE, _ESCAPES = (re.compile(_AS_TEXT.format(each), re.IGNORECASE) for each in ("", r"\\"))


class _Layout:
    """Which lines are code, and where the quotation that holds each line ends."""

    def __init__(self, body: str) -> None:
        self._lines = body.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._code: set[int] = set()
        self._quote_ends: dict[int, int] = {}
        for token in _BLOCKS.parse(f"{body}\n"):
            first, end = token.map or (0, 0)
            if token.type == "blockquote_open":
                self._quote_ends |= dict.fromkeys(range(first, end), end)
            elif token.type == "fence" and self._is_closed(token):
                self._code.update(range(first, end))

    @staticmethod
    def _is_closed(fence: Token) -> bool:
        """One that runs on to the end of the note hides no secret mark."""
        first, end = fence.map or (0, 0)
        return fence.content.count("\n") == end - first - 2

    def is_code(self, place: int) -> bool:
        return bisect_right(self._starts, place) - 1 in self._code

    def end_of_quote(self, place: int) -> int:
        line = bisect_right(self._starts, place) - 1
        blanks = (n for n in range(line, len(self._lines)) if not self._lines[n].strip())
        return self._starts[self._quote_ends.get(line) or next(blanks, len(self._lines))] - 1


def _secrets(body: str) -> Iterator[tuple[int, int, str]]:
    """Where each begins and ends, and its words. One may begin inside the one before."""
    if not re.search(r"%%|<!--|\[!", body):
        return
    layout, place, quoted_until = _Layout(body), 0, 0
    while mark := _MARKS.search(body, place):
        place = mark.end()
        if layout.is_code(mark.start()):
            continue
        if mark["comment"]:
            closer = _CLOSERS[mark[0]]
            end = len(body) if (found := body.find(closer, place)) < 0 else found
            yield mark.start(), end + len(closer), body[max(place, quoted_until) : end]
            place = end + len(closer)
        elif mark["callout"] and ">" in mark["margin"] and place > quoted_until:
            quoted_until = layout.end_of_quote(place)
            margin = rf"(?m)^(?:[ \t]*+> ?){{1,{mark['margin'].count('>')}}}"
            yield mark.start(), quoted_until, re.sub(margin, "", body[place:quoted_until])


def without_secrets(body: str) -> tuple[str, list[str]]:
    pieces, secrets, place = [], [], 0
    for start, end, secret in _secrets(body):
        pieces.append(body[place:start])
        secrets.append(secret.strip())
        place = max(place, end)
    words, gap = [], ""
    for piece in [*pieces, body[place:]]:
        # No wider gap is left, to show where a secret was.
        before, _, after = piece.partition(piece.strip()) if piece.strip() else (piece, "", "")
        gap = max(gap, before, key=lambda each: (each.count("\n"), len(each)))
        if piece.strip():
            words += [gap, piece.strip()]
            gap = after
    return "".join(words).strip(), [secret for secret in secrets if secret]


def parted(body: str) -> tuple[str, str]:
    text, secrets = without_secrets(body)
    return _ESCAPES.sub("", text), _ESCAPES.sub("", "\n\n".join(secrets))


def joined(text: str, gm_text: str) -> str:
    text, gm_text = (_TO_ESCAPE.sub(r"\\", side) for side in (text, gm_text))
    quoted = "".join(f"\n> {line}" if line else "\n>" for line in gm_text.split("\n"))
    return f"{text}\n\n> [!gm]{quoted}".lstrip() if gm_text else text
