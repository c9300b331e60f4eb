"""Which file a name in a note means, as Obsidian would find it."""

import posixpath
import re
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar
from urllib.parse import unquote

from sessions.files.cases.vaults import NOTES, PICTURES, tidy_path
from sessions.journal.folding import fold

T = TypeVar("T")

_REFERENCES = re.compile(
    r"```[^`]*+```|`[^`\n]*+`"
    r"|!?\[\[(?P<inside>[^\[\]\n]{1,400}+)\]\]"
    r"|(?P<embedded>!?)\[(?P<label>[^\[\]\n]{0,200}+)\]"
    r"\((?:<(?P<spaced>[^<>\n]{1,2000}+)>|(?P<address>(?:[^()\"\n]|\([^()\n]{0,80}+\)){1,2000}+))"
    r" *+(?:\"[^\"\n]{0,200}+\")?\)"
)
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*+:|//", re.IGNORECASE)
_SIZE = re.compile(r"(?:^|\|) *\d+(?:x\d+)? *$")
_MOST_NAMESAKES = 500


def _key(path: str) -> str:
    path = tidy_path(path).casefold().strip()
    return path.rpartition(".")[0] if path.endswith(NOTES) else path


class Index(Generic[T]):
    def __init__(self, by_path: Iterable[tuple[str, T]]) -> None:
        self._by_path: dict[str, T] = {}
        self._by_name: dict[str, list[str]] = {}
        for path, thing in by_path:
            self._by_path.setdefault(_key(path), thing)
        for path in sorted(self._by_path, key=lambda path: path.count("/")):
            self._by_name.setdefault(fold(posixpath.basename(path)), []).append(path)

    def find(self, name: str, beside: str) -> T | None:
        """From the folder of the note that names it, or else the one nearest the top whose path ends so."""
        wanted = _key(name.strip("[]! ").partition("|")[0].partition("#")[0])
        nearby = posixpath.normpath(posixpath.join(posixpath.dirname(_key(beside)), wanted))
        namesakes = self._by_name.get(fold(posixpath.basename(wanted)), [])[:_MOST_NAMESAKES]
        fitting = (path for path in namesakes if f"/{path}".endswith(f"/{wanted}"))
        return self._by_path.get(nearby if nearby in self._by_path else next(fitting, "".join(namesakes[:1])))


def is_elsewhere(address: str) -> bool:
    return bool(_ELSEWHERE.match(address))


def in_our_forms(text: str, picture: Callable[[str], str | None], is_note: Callable[[str], bool]) -> str:
    """Embedded pictures become `![](image:id)`, where `picture` gives an id, and Markdown's links `[[ours]]`."""

    def shown(name: str, label: str) -> str | None:
        image, words = picture(name), _SIZE.sub("", label).strip()[:200]
        return image and f"![{words}](image:{image})"

    def replace(mark: re.Match[str]) -> str:
        if mark["inside"]:
            name, _, label = mark["inside"].replace("\\|", "|").partition("|")
            is_picture = name.partition("#")[0].strip().lower().endswith(PICTURES)
            return (is_picture and shown(name.strip(), label)) or mark[0]
        if mark["label"] is None:
            return mark[0]
        address, label = (mark["spaced"] or mark["address"]).strip(), mark["label"]
        name = address if is_elsewhere(address) else tidy_path(unquote(address))
        if not is_elsewhere(address) and (is_note(name) or name.partition("#")[0].lower().endswith(NOTES)):
            in_a_table = text.startswith("|", text.rfind("\n", max(0, mark.start() - 2000), mark.start()) + 1)
            bar = "\\|" if in_a_table else "|"
            return f"[[{name}{bar}{label or posixpath.basename(name)}]]"
        if not mark["embedded"]:
            return mark[0]
        on_the_web = address.lower().startswith(("http://", "https://"))
        return shown(name, label) or (f"[{label or 'Picture'}]({address})" if on_the_web else label or name)

    return _REFERENCES.sub(replace, text)
