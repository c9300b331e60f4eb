"""A case as a zip, with a folder for each kind of prop and one for the pictures."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.http import Http404
from django.utils.text import slugify

from characters.games import game_named
from characters.plumbing import heavy
from characters.plumbing.download import Download
from rules.fields import on_one_line
from sessions.files import props
from sessions.files.cases import front_matter
from sessions.files.cases.notes import CASE, OUR_KEYS, game_fields
from sessions.files.unpacking import KB
from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.library import images, links, shown, sides, wikilinks
from sessions.models import Case, Prop, Seat

# What Windows, or a link in Obsidian, can't have in a name.
_UNFIT = re.compile(r'[\\/:*?"<>|#^\[\]%`]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_LONGEST_NAME_IN_BYTES = 200


def case_file(gm: Seat, case_id: str) -> Download:
    viewer = Viewer.at(gm)
    case = shown.find_case(viewer, case_id)
    if case is None:
        raise Http404
    chunks = heavy.stream(partial(_zipped, viewer, case), gm.campaign_id, megabytes=heavy.MEGABYTES // 2)
    return Download(chunks, "application/zip", case.title, ".zip")


def _zipped(viewer: Viewer, case: Case) -> Iterator[bytes]:
    with TemporaryFile() as spool:
        with ZipFile(spool, "w", ZIP_DEFLATED) as archive:
            _Writer(viewer, case, archive).write()
        spool.seek(0)
        yield from iter(partial(spool.read, 256 * KB), b"")


def _file_name(title: str) -> str:
    name = on_one_line(_UNFIT.sub(" ", title)).encode()[:_LONGEST_NAME_IN_BYTES].decode(errors="ignore")
    name = name.strip(". ") or "Untitled"
    return _DEVICE.sub(r"\1_", name, count=1) if _DEVICE.match(name) else name


class _Writer:
    def __init__(self, viewer: Viewer, case: Case, archive: ZipFile) -> None:
        self._viewer, self._case, self._archive = viewer, case, archive
        self._game = game_named(case.campaign.game)
        self._props = shown.visible(viewer).filter(case=case, author=None).order_by(*shown.IN_ORDER)
        self._taken: set[str] = set()
        self._pictures: dict[str, str] = {}
        # A briefing is the body of the case's own note, unless it has become more than that can say.
        plain: dict[str, object] = {
            "id": case.briefing_id,
            "title": case.title,
            "kind": Prop.Kind.HANDOUT,
            "extra": {},
            "details": {},
        }
        self._briefing = self._props.filter(**plain).first() or Prop(title=case.title)
        self._names = {self._briefing.id: self._free_name(case.title)}
        self._props = self._props.exclude(id=self._briefing.id)
        self._names |= {key: self._free_name(title) for key, title in self._props.values_list("id", "title")}

    def _free_name(self, title: str) -> str:
        first = _file_name(title)
        names = (first if n == 1 else f"{first} ({n})" for n in count(1))
        name = next(name for name in names if fold(name) not in self._taken)
        self._taken.add(fold(name))
        return name

    def write(self) -> None:
        case, briefing = self._case, self._briefing
        apart = case.briefing_id != briefing.id and self._names.get(case.briefing_id or "")
        self._write_note(briefing, CASE, {"briefing": apart and f"[[{apart}]]"}, case.setup, case.extra)
        ids = [key for key in self._names if key != briefing.id]
        for order, prop in enumerate(props.a_few_at_a_time(self._props, ids), 1):
            keys = {name: getattr(prop, name) for name in ("segments", "filled", "grade", "done")}
            self._write_note(prop, prop.kind, {"order": order, **keys}, prop.details, prop.extra)

    def _write_note(
        self, prop: Prop, kind: str, more: dict[str, Any], details: dict[str, Any], extra: dict[str, Any]
    ) -> None:
        name, cover = self._names[prop.id], prop.image_id and self._picture(prop, prop.image_id)
        reserved = {*OUR_KEYS, *game_fields(self._game, kind).model_fields}
        ours = {
            "kind": str(kind),
            "title": prop.title if prop.title != name else None,
            "aliases": prop.aliases,
            "image": cover and f"[[{cover}]]",
            **more,
            "extra": {key: value for key, value in extra.items() if key.lower() in reserved},
        }
        keys = {key: value for key, value in ours.items() if value} | details
        keys |= {key: value for key, value in extra.items() if key.lower() not in reserved}
        folder, up = ("", "") if kind == CASE else (f"{kind.capitalize()}s/", "../")
        body = sides.joined(*self._sides(prop, up))
        self._archive.writestr(f"{folder}{name}.md", front_matter.joined(keys, body))

    def _sides(self, prop: Prop, up: str) -> list[str]:
        targets = links.targets(self._viewer, [prop])

        def link(written: wikilinks.Written) -> str:
            target = targets.get((prop.id, fold(written.name)))
            meant, mark, heading = written.name.partition("#")
            name = self._names.get(target.id) or _UNFIT.sub(" ", target.title) if target else meant
            return written.to(written.name if name.lower() == meant.lower() else name + mark + heading)

        def image(image_id: str, alt: str) -> str:
            name = self._picture(prop, image_id)
            return f"![{alt}]({up}Pictures/{name})" if name else alt

        return [wikilinks.rewrite(side, link, image) for side in (prop.text, prop.gm_text)]

    def _picture(self, prop: Prop, image_id: str) -> str | None:
        """Its name in the zip, where it is put when it is first met."""
        if image_id not in self._pictures:
            for content in images.visible(self._viewer).filter(id=image_id).values_list("content", flat=True):
                name = f"{slugify(prop.title)[:60] or 'picture'}-{len(self._pictures) + 1}.webp"
                self._archive.writestr(f"Pictures/{name}", bytes(content), ZIP_STORED)
                self._pictures[image_id] = name
        return self._pictures.get(image_id)
