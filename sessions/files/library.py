"""The library's parts of a campaign file, as its reader knows them."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from characters.games import game_named
from characters.plumbing.bulk import batches
from sessions.files.props import a_few_at_a_time
from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.library import links, reading, shown
from sessions.library.links import Target
from sessions.models import Campaign, Illustration, Image, Link, Prop

Record = dict[str, Any]

_FOR_ANY_READER = ("id", "kind", "title", "segments", "filled", "done")
_FOR_A_GM = ("gm_text", "order", "aliases", "grade", "details", "extra")


class LibraryRecords:
    """Made under the campaign's lock, it holds only ids. The rest is read as the file is sent."""

    def __init__(self, campaign: Campaign, viewer: Viewer, seat_ids: Iterable[str]) -> None:
        self._viewer, self._everyone = viewer, ["table", "gm", *seat_ids]
        self._public = set(game_named(campaign.game).public_details)
        known = shown.visible(viewer)
        covers = dict(known.values_list("id", "image"))
        in_texts = Illustration.objects.filter(shown.sides(viewer), prop__in=known)
        pictured = in_texts.order_by("prop__created_at", "prop", "pk").values_list("image", flat=True)
        self._props = dict.fromkeys(covers)
        self._images = dict.fromkeys(filter(None, [*covers.values(), *pictured]))
        self._cases = {case.id: case for case in shown.visible_cases(viewer)}

    @property
    def is_long(self) -> bool:
        return len(self._images) > 3 or len(self._props) > 30

    def sections(self) -> dict[str, partial[Iterator[Record]]]:
        return {
            "images": partial(self._image_records),
            "props": partial(self._prop_records),
            "cases": partial(self._case_records),
        }

    def _keys(self, readers: str) -> list[str]:
        return [key for key in self._everyone if f"|{key}|" in readers]

    def _image_records(self) -> Iterator[Record]:
        for key in list(self._images):
            if image := Image.objects.filter(id=key).first():
                yield {
                    "id": key,
                    "content_type": image.content_type,
                    "base64": b64encode(image.content).decode(),
                }
            else:  # Deleted since the download began. What comes later in the file must not name it.
                del self._images[key]

    def _prop_records(self) -> Iterator[Record]:
        unsent = set(self._props)
        for batch in batches(a_few_at_a_time(shown.visible(self._viewer), self._props)):
            targets = links.targets(self._viewer, batch)
            meant: dict[str | None, dict[str, Target]] = {}
            for (source, name), target in targets.items():
                meant.setdefault(source, {})[name] = target
            for prop in batch:
                unsent.remove(prop.id)
                yield self._prop(prop, reading.relinked(prop, targets), meant.get(prop.id, {}))
        self._props = {key: None for key in self._props if key not in unsent}

    def _prop(self, prop: Prop, text: str, meant: dict[str, Target]) -> Record:
        viewer = self._viewer
        as_written = viewer.is_gm and prop.author_id in (None, viewer.seat_id)
        names = meant if as_written else {fold(target.title): target for target in meant.values()}
        record = {name: getattr(prop, name) for name in _FOR_ANY_READER} | {
            "text": prop.text if as_written else text,
            "links": {name: target.id for name, target in names.items()},
            "image": prop.image_id if prop.image_id in self._images else None,
            "case": prop.case_id if prop.case_id in self._cases else None,
            "author": prop.author_id,
            "finder": prop.finder or None,
            "holder": prop.holder or None,
        }
        if viewer.is_gm:
            record |= {name: getattr(prop, name) for name in _FOR_A_GM}
            return record | {"readers": self._keys(prop.readers), "laid_for": self._keys(prop.laid_for)}
        details = {name: value for name, value in prop.details.items() if name in self._public}
        return record | {"details": details, "on_table": viewer.may_read(prop.laid_for)}

    def _case_records(self) -> Iterator[Record]:
        for case in self._cases.values():
            record: Record = {"id": case.id, "title": case.title, "state": case.state}
            record["briefing"] = case.briefing_id if case.briefing_id in self._props else None
            if self._viewer.is_gm:
                record |= {name: getattr(case, name) for name in ("order", "setup", "extra")}
                record["readers"] = self._keys(case.readers)
            yield record

    def said_in(self, entry_ids: list[str]) -> dict[str, dict[str, str]]:
        """By entry, the known prop that the words of each link lead to."""
        said: dict[str, dict[str, str]] = {}
        kept = Link.objects.filter(said_in__in=entry_ids).order_by("pk")
        for entry, words, target in kept.values_list("said_in", "words", "target"):
            if target in self._props:
                said.setdefault(entry, {})[words] = target
        return said
