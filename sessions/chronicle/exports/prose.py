"""People's words in an exported Markdown file. They keep their shape, and can make no HTML, link or picture.

They are written out again from what the table showed, so that another reader of Markdown finds the same in them.
"""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from characters.plumbing.markup import markdown

_SPECIAL = re.compile(r"[\\`*_\[<#|~&]")
_BEGINS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+>=])", re.MULTILINE)
_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_BLOCKS = {"p", "ul", "ol", "blockquote", "pre", "hr", "table", *(f"h{level}" for level in range(1, 7))}


def plain(text: str) -> str:
    """On one line, with no formatting."""
    return _escaped(" ".join(text.split()))


def shaped(text: str) -> str:
    """For words that their author wrote as Markdown."""
    return _blocks(_Tree().of(markdown(text)))


def quoted(blocks: str, margin: str = "") -> str:
    return "\n".join(f"{margin}> {line}".rstrip(" ") for line in blocks.split("\n"))


class _Tree(HTMLParser):
    def of(self, html: str) -> Element:
        self._builder = TreeBuilder()
        self.feed(f"<div>{html}</div>")
        return self._builder.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in ("br", "hr"):
            self._builder.end(tag)

    def handle_endtag(self, tag: str) -> None:
        self._builder.end(tag)

    def handle_data(self, data: str) -> None:
        self._builder.data(data)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _blocks(parent: Element, between: str = "\n\n") -> str:
    """An item of a list may have words of its own, before and after its blocks."""
    blocks, words = [], _words(parent.text)
    for child in parent:
        if child.tag in _BLOCKS:
            blocks += [_paragraph(words), _block(child)]
            words = _words(child.tail)
        else:
            words += _inline(child) + _words(child.tail)
    return between.join(filter(None, [*blocks, _paragraph(words)]))


def _paragraph(words: str) -> str:
    return _BEGINS_A_BLOCK.sub(r"\1\\\2", words.strip())


def _block(block: Element) -> str:
    match block.tag:
        case "p":
            return _blocks(block)
        case "blockquote":
            return quoted(_blocks(block))
        case "ul" | "ol":
            numbered = enumerate(block, int(block.get("start", 1)))
            return "\n".join(_item("- " if block.tag == "ul" else f"{n}. ", item) for n, item in numbered)
        case "pre":
            code = "".join(block.itertext()).removesuffix("\n")
            return f"``{_fence(code)}\n{code}\n``{_fence(code)}"
        case "table":
            heads, *rows = [[_contents(cell) for cell in row] for row in block.iter("tr")]
            return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))
        case "hr":
            return "___"
    return f"#### {_contents(block)}"  # Below the file's own headings.


def _item(marker: str, item: Element) -> str:
    is_loose = item.find("p") is not None
    return marker + _blocks(item, "\n\n" if is_loose else "\n").replace("\n", "\n" + " " * len(marker))


def _fence(code: str) -> str:
    return max(re.findall("`+", code), key=len, default="") + "`"


def _words(text: str | None) -> str:
    return _escaped(re.sub(r"[\r\n]", " ", (text or "").lstrip("\n")))


def _contents(element: Element) -> str:
    return _words(element.text) + "".join(_inline(child) + _words(child.tail) for child in element)


def _inline(element: Element) -> str:
    """Code is written as words: in a table, its bars would let the rest of it out."""
    words, address = _contents(element), _escaped(element.get("href", ""))
    if element.tag == "br":
        return "\\\n"
    if address and address != words:
        return f"{words} ({address})"
    mark = _MARKS.get(element.tag, "")
    return f"{mark}{words}{mark}"
