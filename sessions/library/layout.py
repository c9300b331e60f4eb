"""A campaign's props, lines and veils as panels: read once for each change, and never for a roll."""

from collections.abc import Iterable
from hashlib import sha256
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.db.models import Count

from characters.games import game_named
from characters.plumbing.fragments import Fragment, draw
from characters.plumbing.macros import macros_in
from sessions.journal.audiences import Viewer
from sessions.library import safety, shown, wikilinks
from sessions.models import Prop

_MACROS = "table/panels/props.jinja"
MOST_IN_THE_STRIP = 30
"""Of scenes, of clocks and of the rest. Older ones are a tap further away, in the drawer."""
_BYTES_KEPT = 24 * 2**20
_CARDS_ON_STAGE = 4

Setting = tuple[shown.PropLine | None, list[shown.PropLine]]


def _latest_of_each_kind(rows: Iterable[dict[str, Any]], *apart: str) -> list[dict[str, Any]]:
    groups: dict[tuple[object, ...], list[dict[str, Any]]] = {}
    for row in rows:
        place = row["kind"] if row["kind"] in (Prop.Kind.SCENE, Prop.Kind.CLOCK) else None
        groups.setdefault((place, *(row[column] for column in apart)), []).append(row)
    return [row for group in groups.values() for row in group[-MOST_IN_THE_STRIP:]]


def _without_its_text(row: dict[str, Any]) -> dict[str, Any]:
    game, details = game_named(row.pop("campaign__game")), row.pop("details")
    row["is_person"] = row["kind"] == Prop.Kind.CARD and not game.thing_on_card(details)
    row["digest"] = sha256(wikilinks.as_labels(row.pop("text")).encode()).digest()
    return row


class Layout:
    """It holds no prop's text, and draws only what differs from the layout `before` it."""

    def __init__(self, campaign_id: str, revision: str, before: "Layout | None" = None) -> None:
        self._campaign_id, self.revision = campaign_id, revision
        props = Prop.objects.filter(campaign_id=campaign_id, author=None)
        self._counts = list(props.values_list("readers").annotate(Count("id")))
        laid = props.filter(laid_for__gt="").order_by("created_at", "id")
        latest = _latest_of_each_kind(map(dict, laid.values("id", "kind", "laid_for")), "laid_for")
        laid = laid.filter(id__in=[row["id"] for row in latest])
        self._rows = [
            _without_its_text(row) for row in shown.rows_of(laid, "text", "details", "campaign__game")
        ]
        self.singled_out = {key for readers, _ in self._counts for key in readers.split("|")}
        self._settings: dict[Viewer, Setting] = {}
        self._strips: dict[Viewer, Fragment] = {}
        self._earlier_strips = dict(before._strips) if before else {}
        listed, macro = safety.boundaries(campaign_id), macros_in(_MACROS)["boundaries"]
        self.boundaries: dict[bool, Fragment] = {
            is_gm: draw(
                "boundaries",
                macro,
                campaign_id,
                is_gm,
                listed,
                before=before.boundaries[is_gm] if before else None,
            )
            for is_gm in (False, True)
        }

    @property
    def size(self) -> int:
        """About the most bytes that it holds, once drawn for all who see it differently."""
        listed = sum(len(each.html) for each in self.boundaries.values())
        return min(_BYTES_KEPT, 4000 + 3 * listed + 2000 * len(self._rows) * (1 + len(self.singled_out)))

    def _or_the_public(self, viewer: Viewer) -> Viewer:
        apart = viewer.is_gm or viewer.seat_id in self.singled_out
        return viewer if apart else Viewer.of_the_public(self._campaign_id)

    def setting(self, viewer: Viewer) -> Setting:
        """The scene that they are in, and the people who are out. A GM follows the table, and a player their own."""
        viewer = self._or_the_public(viewer)
        if viewer not in self._settings:
            seen = [shown.line_of(viewer, row) for row in self._rows if viewer.may_read(row["laid_for"])]
            scenes = [line for line in seen if line.kind == Prop.Kind.SCENE]
            scenes.sort(key=lambda scene: (scene.audience == "table") == viewer.is_gm)
            people = {row["id"] for row in self._rows if row["is_person"]}
            cards = [line for line in seen if line.id in people]
            self._settings[viewer] = scenes[-1] if scenes else None, cards[-_CARDS_ON_STAGE:]
        return self._settings[viewer]

    def clocks(self, viewer: Viewer) -> list[shown.PropLine]:
        rows = (row for row in self._rows if row["kind"] == Prop.Kind.CLOCK)
        return [shown.line_of(viewer, row) for row in rows if viewer.may_read(row["laid_for"])]

    def strip(self, viewer: Viewer) -> Fragment:
        viewer = self._or_the_public(viewer)
        if viewer not in self._strips:
            self._strips[viewer] = self._draw(viewer)
        return self._strips[viewer]

    def _draw(self, viewer: Viewer) -> Fragment:
        rows = _latest_of_each_kind(row for row in self._rows if viewer.may_read(row["laid_for"]))
        seen = [(shown.line_of(viewer, row), row["digest"]) for row in rows]
        scenes = [line for line, _ in seen if line.kind == Prop.Kind.SCENE]
        clocks = [line for line, _ in seen if line.kind == Prop.Kind.CLOCK]
        things = [line for line, _ in reversed(seen) if line.kind not in (Prop.Kind.SCENE, Prop.Kind.CLOCK)]
        # A GM sees every change. Anyone else's stamp must move only with what they see.
        count = sum(count for readers, count in self._counts if viewer.may_read(readers))
        stamp = (
            self.revision if viewer.is_gm else sha256(b"".join(digest for _, digest in seen)).hexdigest()[:16]
        )
        before = self._earlier_strips.pop(viewer, None)
        return draw(
            "props",
            macros_in(_MACROS)["props"],
            viewer.is_gm,
            count,
            scenes,
            clocks + things,
            stamp,
            before=before,
        )


_latest: LRUCache[str, Layout] = LRUCache(_BYTES_KEPT, getsizeof=lambda layout: layout.size)
"""By campaign, so that a new layout replaces the one that it outdates."""
_lock = Lock()


def layout_at(campaign_id: str, props_revision: str) -> Layout:
    with _lock:
        layout = _latest.get(campaign_id)
    if layout is None or layout.revision != props_revision:
        layout = Layout(campaign_id, props_revision, before=layout)
        with _lock:
            _latest[campaign_id] = layout
    return layout
