"""The `[[links]]`, `[[2d6]]` dice and `![](image:id)` pictures in a text, apart from what they mean."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules import Refusal
from rules.dice import Expression, inline_rolls
from rules.dice.figures import Figures

_MARKS = re.compile(
    r"```[^`]*+```|`[^`\n]*+`"
    r"|!\[(?P<alt>[^\[\]\n]{0,200}+)\]\(image:(?P<image>[A-Za-z0-9]{1,16})\)"
    r"|!?\[\[(?P<inside>[^\[\]\n]{1,400}+)\]\]"
)
_DICE = re.compile(
    r"^[\s(+-]*+(?:\d++[x#]\s*+)?\d*+d(?:\d|%|f\b|\()|[-+*/(]\s*+\d++d\d|[+*]\s*+d\d|^\s*+/", re.IGNORECASE
)


class Written(NamedTuple):
    name: str
    label: str
    """The words that it shows, which are its name unless it was given others."""
    in_a_table: bool = False

    @property
    def bare_name(self) -> str:
        """`Folder/Note.md#Heading` is `Note`."""
        return self.name.partition("#")[0].rpartition("/")[2].strip().removesuffix(".md")

    def to(self, name: str) -> str:
        """The same words, as a link to this name."""
        bar = "\\|" if self.in_a_table else "|"
        return f"[[{name}]]" if name == self.label else f"[[{name}{bar}{self.label}]]"


def rewrite(
    text: str,
    link: Callable[[Written], str],
    image: Callable[[str, str], str] | None = None,
    dice: Callable[[str], str] | None = None,
) -> str:
    """Code is left as it is. `image` is given an id and its description, and `dice` an expression."""

    def replace(mark: re.Match[str]) -> str:
        if mark["image"]:
            return image(mark["image"], mark["alt"]) if image else mark[0]
        name, bar, label = (mark["inside"] or "").replace("\\|", "|").partition("|")
        if not name.strip():
            return mark[0]
        if not bar and _DICE.search(name):
            return dice(name.strip()) if dice else mark[0]
        start = text.rfind("\n", max(0, mark.start() - 2000), mark.start()) + 1
        in_a_table = "\\|" in mark[0] or text.startswith("|", start)
        return link(Written(name.strip(), label.strip() or name.strip(), in_a_table))

    return _MARKS.sub(replace, text)


def find(text: str) -> list[Written]:
    found: list[Written] = []

    def note(written: Written) -> str:
        found.append(written)
        return ""

    rewrite(text, note)
    return found


def images_in(text: str) -> list[str]:
    return list(dict.fromkeys(mark["image"] for mark in _MARKS.finditer(text) if mark["image"]))


def as_labels(text: str) -> str:
    """As someone who knows none of its targets reads it."""
    return rewrite(text, lambda written: written.label)


def as_words(text: str) -> str:
    """Without its pictures or the brackets of its dice, either."""
    return rewrite(text, lambda written: written.label, lambda _, alt: alt, lambda dice: dice)


def as_said(text: str) -> str:
    """A message is alike for all its readers, so its links hold only their words."""
    return rewrite(text, lambda written: written.to(written.label))


def _is_a_sum(written: Written, figures: Figures) -> bool:
    try:
        return written.name == written.label and bool(inline_rolls(f"[[{written.name}]]", figures))
    except Refusal:
        return False


def words_and_rolls(text: str, figures: Figures = None) -> list[str | Expression]:
    """A message's rolls, and the words and links between them."""
    if "[[" in text:
        text = rewrite(
            re.sub("[\ufdd0\ufdd1]", "\ufffd", text),
            lambda link: (
                f"[[{link.name}]]" if _is_a_sum(link, figures) else f"\ufdd0{link.to(link.name)[2:-2]}\ufdd1"
            ),
        )
    return [
        part.replace("\ufdd0", "[[").replace("\ufdd1", "]]") if isinstance(part, str) else part
        for part in inline_rolls(text, figures)
    ]
