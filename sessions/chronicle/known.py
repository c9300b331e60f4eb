"""The library, as one reader of the chronicle knows it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from django.utils.safestring import SafeString

from characters.games import game_named
from rules.contract import AnyGame
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.feed import EntryView, Placed
from sessions.journal.folding import fold
from sessions.journal.spans import WHOLE_LOG, Span
from sessions.library import images, links, reading, shown, wikilinks
from sessions.library.wordings import SHOWING_ITS_WORDS
from sessions.models import Campaign, Image, Prop, Wording

SHOWINGS = ("prop.reveal", "prop.give")
_OF_PROPS = (*SHOWINGS, "prop.edit", "prop.hide", "prop.put_away", "prop.tick", "prop.complete")
_AT_ONCE = 20
SHELVES = {
    Prop.Kind.SCENE: "Places",
    Prop.Kind.CARD: "People",
    Prop.Kind.CLUE: "Clues",
    Prop.Kind.ITEM: "Items",
    Prop.Kind.HANDOUT: "Handouts",
    Prop.Kind.OBJECTIVE: "Objectives",
    Prop.Kind.CLOCK: "Clocks",
    Prop.Kind.TABLE: "Random tables",
    Prop.Kind.NOTE: "Notes",
}


def prop_of(entry: EntryView) -> str:
    return str(entry.facts.get("prop"))


class KnownLibrary:
    """A seat's: all that it knows, as it now is."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    @cached_property
    def game(self) -> AnyGame:
        return game_named(Campaign.objects.get(id=self.viewer.campaign_id).game)

    @cached_property
    def history(self) -> list[Placed]:
        """What they saw happen to props and cases, oldest first."""
        return feed.of_kinds(self.viewer, [*_OF_PROPS, "case.start", "case.close"])

    @cached_property
    def titles(self) -> dict[str, tuple[str, str]]:
        """The kind and title of each prop in it, by id."""
        rows = shown.visible(self.viewer).order_by(*shown.IN_ORDER).values_list("id", "kind", "title")
        return {key: (kind, title) for key, kind, title in rows}

    def shelves(self) -> dict[str, dict[str, str]]:
        """Titles by id, under a heading for each kind."""
        shelves = {
            heading: {key: title for key, (its, title) in self.titles.items() if its == kind}
            for kind, heading in SHELVES.items()
        }
        return {heading: titles for heading, titles in shelves.items() if titles}

    def props(self, ids: Iterable[str]) -> Iterator[Prop]:
        """Those of these that are in it, a few at a time. They are for reading, and must never be saved."""
        wanted = [key for key in ids if key in self.titles]
        for start in range(0, len(wanted), _AT_ONCE):
            batch = wanted[start : start + _AT_ONCE]
            rows = shown.visible(self.viewer).defer("folded_text", "folded_gm_text").in_bulk(batch)
            yield from (self._as_known(rows[key]) for key in batch if key in rows)

    def _as_known(self, prop: Prop) -> Prop:
        return prop

    def picture(self, prop: Prop, image_id: str) -> Image | None:
        borne = [prop.image_id, *wikilinks.images_in(prop.text)]
        borne += wikilinks.images_in(prop.gm_text) if self.viewer.is_gm else []
        return images.visible(self.viewer).filter(id=image_id).first() if image_id in borne else None

    def html(
        self, prop: Prop, href: Callable[[str], str], src: Callable[[str], str], *, gm_side: bool = False
    ) -> SafeString:
        """Only what is in this library is linked to. A picture for which `src` has no address is its description."""
        targets, sources = links.targets(self.viewer, [prop]), dict[str, str]()

        def link(written: wikilinks.Written) -> str:
            target = targets.get((prop.id, fold(written.name)))
            return written.to(written.name) if target and target.id in self.titles else written.label

        def image(image_id: str, alt: str) -> str:
            sources[image_id] = src(image_id)
            return f"![{alt}](image:{image_id})" if sources[image_id] else alt

        text = (prop.gm_text if self.viewer.is_gm else "") if gm_side else prop.text
        narrowed = Prop(id=prop.id, text=wikilinks.rewrite(text, link, image))
        return reading.html_for(
            self.viewer,
            narrowed,
            href=lambda target: href(target.id) if target.id in self.titles else "#",
            src=lambda image_id: sources.get(image_id, ""),
            dice=False,
        )


class SharedLibrary(KnownLibrary):
    """A link's: what the whole table was shown within its range and still knows, in the words that it had then."""

    def __init__(self, campaign_id: str, span: Span = WHOLE_LOG) -> None:
        super().__init__(Viewer.of_the_public(campaign_id))
        self._span = span

    @cached_property
    def _last_worded(self) -> dict[str, EntryView]:
        """For each prop, the last entry within the range that showed it."""
        latest: dict[str, EntryView] = {}
        for position, entry in self.history:
            key = prop_of(entry)
            if position not in self._span:
                continue
            if entry.kind == "prop.hide":
                latest.pop(key, None)
            elif entry.kind in SHOWINGS or (entry.kind in SHOWING_ITS_WORDS and key in latest):
                latest[key] = entry
        return latest

    @cached_property
    def _changed_later(self) -> set[str]:
        later = (entry for position, entry in self.history if position > self._span.last)
        return {prop_of(entry) for entry in later if entry.kind in ("prop.edit", "prop.hide")}

    @cached_property
    def titles(self) -> dict[str, tuple[str, str]]:
        still_known = set(shown.visible(self.viewer).filter(author=None).values_list("id", flat=True))
        return {
            key: (str(entry.facts.get("kind")), str(entry.facts.get("title")))
            for key, entry in self._last_worded.items()
            if key in still_known
        }

    def _as_known(self, prop: Prop) -> Prop:
        """If it has changed and its old words are not kept, as after an import, it is only its title."""
        then = Wording.objects.filter(prop=prop, entry=self._last_worded[prop.id].id).first()
        if then is None:
            unchanged = prop.id not in self._changed_later
            then = Wording(text=prop.text, image=prop.image_id or "") if unchanged else Wording()
        prop.kind, prop.title = self.titles[prop.id]
        prop.text, prop.image_id = then.text, then.image or None
        return prop


class NoLibrary(KnownLibrary):
    """For a link that was made without it."""

    @cached_property
    def history(self) -> list[Placed]:
        return []

    @cached_property
    def titles(self) -> dict[str, tuple[str, str]]:
        return {}
