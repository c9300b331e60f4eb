"""HTML as a tree of small fragments, so that only what has changed is drawn again, and only that is sent."""

import re
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from hashlib import blake2b

from markupsafe import Markup

Macro = Callable[..., str]
"""It sees nothing but its arguments, so equal arguments draw the same."""

# Users' angle brackets are escaped, so none of their text can look like this.
_HOLE = re.compile(r"<fragment (\d+)>")
_ROOT = re.compile(r"<[\w-]+")


class Fragment:
    """A panel's content or, within it, one element. Its key is its place in the tree: `stage.0.2`."""

    __slots__ = ("_arguments", "_children", "_macro", "_shell", "digest", "key")

    def __init__(
        self, key: str, macro: Macro, arguments: tuple[object, ...], before: "Fragment | None"
    ) -> None:
        self.key, self._macro, self._arguments = key, macro, arguments
        self._children: list[Fragment] = []
        outer = _drawing.set((self, before._children if before else []))
        try:
            self._shell = str.strip(macro(*arguments))
        finally:
            _drawing.reset(outer)
        whole = self._shell + "".join(child.digest for child in self._children)
        self.digest: str = blake2b(whole.encode(), digest_size=6).hexdigest()

    @property
    def html(self) -> Markup:
        return Markup(self._filled())

    def changes_since(self, before: "Fragment") -> Iterator[tuple[str, str]]:
        """The key and HTML of the smallest fragments that a page holding `before` must replace."""
        if self._shell != before._shell:
            yield self.key, self._filled()
        elif self.digest != before.digest:
            for child, earlier in zip(self._children, before._children, strict=False):
                yield from child.changes_since(earlier)

    def _filled(self) -> str:
        html = _HOLE.sub(lambda hole: self._children[int(hole[1])]._filled(), self._shell)
        return _ROOT.sub(rf"\g<0> data-part='{self.key}'", html, count=1) if "." in self.key else html


_drawing: ContextVar[tuple[Fragment, list[Fragment]] | None] = ContextVar("drawing", default=None)
"""The fragment being drawn, and the children that it had last time."""


def draw(key: str, macro: Macro, *arguments: object, before: Fragment | None = None) -> Fragment:
    if before and before._macro is macro and before._arguments == arguments:
        return before
    return Fragment(key, macro, arguments, before)


def fragment(macro: Macro, *arguments: object) -> str:
    """For templates: call a macro that draws one element, as a fragment of its own."""
    if (drawing := _drawing.get()) is None:
        return macro(*arguments)
    parent, earlier = drawing
    place = len(parent._children)
    before = earlier[place] if place < len(earlier) else None
    parent._children.append(draw(f"{parent.key}.{place}", macro, *arguments, before=before))
    return Markup(f"<fragment {place}>")
