"""One prop as its reader knows it, for the drawer and for the library's own page."""

from functools import partial
from typing import Any

from django.urls import reverse

from characters.games import game_named
from sessions.journal.audiences import Viewer
from sessions.library import finding, links, reading
from sessions.models import Prop, Seat
from sessions.views.library.edits import GamesFields
from sessions.views.library.shelves import KINDS

MOST_MENTIONS = 20


def address_of(campaign_id: str, target: links.Target) -> str:
    if target.kind == "character":
        return reverse("sheet", args=[target.id])
    return reverse("read-prop", args=[campaign_id, target.id])


def html_of(viewer: Viewer, prop: Prop, *, gm_side: bool = False, dice: bool = False) -> str:
    return reading.html_for(
        viewer, prop, gm_side=gm_side, href=partial(address_of, viewer.campaign_id), dice=dice
    )


def cast_of(seat: Seat) -> dict[str, str]:
    seats = seat.campaign.seats.taken().exclude(character=None).order_by("created_at", "id")
    return dict(seats.values_list("character_id", "character__name"))


def connections(viewer: Viewer, prop: Prop) -> dict[str, Any]:
    return {
        "backlinks": links.backlinks(viewer, prop),
        "came_up": finding.came_up(viewer, prop)[-MOST_MENTIONS:],
    }


def to_read(seat: Seat, prop: Prop, *, dice: bool) -> dict[str, Any]:
    viewer, cast = Viewer.at(seat), cast_of(seat)
    view = reading.view_of(viewer, prop)
    game, is_card = game_named(seat.campaign.game), prop.kind == Prop.Kind.CARD
    details = GamesFields("details", game.prop_fields.get(prop.kind))
    thing = game.thing_on_card(prop.details) if is_card else None
    return connections(viewer, prop) | {
        "prop": view,
        "kind": thing or KINDS[prop.kind][0],
        "is_person": is_card and not thing,
        "text": html_of(viewer, prop, dice=dice),
        "gm_text": html_of(viewer, prop, gm_side=True, dice=dice)
        if seat.is_gm and not prop.author_id
        else "",
        "details": [
            field
            for field in details.fields(view.details)
            if field.value and view.details.get(field.name.removeprefix("details."))
        ],
        "cast": cast,
        "finder": cast.get(view.finder or ""),
        "holder": cast.get(view.holder or ""),
        "author": prop.author.name if prop.author else "",
        "is_mine": prop.author_id == seat.id,
        "runs_it": seat.is_gm and not prop.author_id,
    }
