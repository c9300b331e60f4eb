"""The table as HTML. The page and the live frames both come from here, so they can't disagree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache

from django.template.loader import render_to_string

from characters.games import game_named
from characters.plumbing.fragments import Fragment, Macro, draw
from characters.plumbing.macros import macros_in
from rules.contract import AnyGame
from sessions.audiences import Viewer
from sessions.models import Role, Seat
from sessions.props.layout import layout_at
from sessions.table import Table


@dataclass(frozen=True, slots=True)
class Member:
    """A seat, as the party list shows it."""

    id: str
    name: str
    role: str
    watching: bool
    here: bool
    character_id: str | None
    character_name: str
    summary: str


def members(table: Table, seats: Iterable[Seat], here: frozenset[str]) -> list[Member]:
    return [
        Member(
            id=seat.id,
            name=seat.name,
            role=Role(seat.role).label,
            watching=not seat.plays,
            here=seat.id in here,
            character_id=seat.character_id,
            character_name=seat.character.name if seat.character else "",
            summary=table.game.summary(table.characters[seat.character_id]) if seat.character_id else "",
        )
        for seat in seats
    ]


@dataclass(frozen=True, slots=True)
class Part:
    """One game's share of a panel."""

    slug: str
    macro: Macro
    view: object
    campaign_id: str
    guest: bool
    meant_for: dict[str, str] = field(default_factory=dict)


def _macro_of(game: AnyGame, panel: str) -> Macro:
    return macros_in(f"games/{game.slug}/{panel}.jinja").get(panel) or _django_template(game.slug, panel)


@cache
def _django_template(slug: str, panel: str) -> Macro:
    return lambda view, campaign_id, guest: render_to_string(
        f"games/{slug}/{panel}.html",
        {"view": view, "campaign_id": campaign_id, "guest": guest, "game": game_named(slug)},
    )


_FILES = {"heading": "table", "pause": "table", "party": "table", "voices": "voices"}


class Panels:
    def __init__(self, table: Table, here: frozenset[str], drawn: dict[tuple[str, ...], Fragment]) -> None:
        self._table, self._here, self._drawn = table, here, drawn

    def seen_by(self, seat: Seat, acting_for: str | None = None) -> dict[str, Fragment]:
        table = self._table
        campaign = table.campaign
        playing = next(
            (each for each in table.players.values() if acting_for and each.character_id == acting_for), seat
        )
        if not seat.is_gm:
            playing = seat
        layout = layout_at(campaign.id, campaign.props_revision)
        others_here = self._here - table.players.keys()
        cast = {each.character.id: each.character.name for each in table.players.values() if each.character}

        def panel(name: str, *arguments: object) -> Fragment:
            return draw(name, macros_in(f"table/panels/{_FILES.get(name, 'play')}.jinja")[name], *arguments)

        def parts(name: str, view: Callable[[AnyGame], object | None]) -> list[Part]:
            return [
                Part(game.slug, _macro_of(game, name), shown, campaign.id, game is not table.game)
                for game in table.games
                if (shown := view(game)) is not None
            ]

        def actions_view(game: AnyGame) -> object | None:
            character = table.character_at(playing, game)
            return game.actions_view(table.situation(game), character) if character else None

        panels = {
            "pause": panel("pause", campaign.paused),
            "props": layout.strip(Viewer.at(seat)),
            "heading": panel("heading", campaign.title, campaign.open_session),
            "party": panel(
                "party",
                members(table, table.players.values(), self._here),
                len(others_here and others_here & table.spectator_ids),
            ),
            "stage": panel("stage", parts("stage", lambda game: game.stage_view(table.situation(game)))),
        }
        if seat.plays:
            panels["actions"] = panel(
                "actions",
                parts("actions", actions_view),
                campaign.id,
                table.game,
                playing.character_id,
                table.missing_guests(seat) if playing == seat else [],
                seat.is_gm,
                cast if seat.is_gm else {},
                seat.is_gm or campaign.players_enter_dice,
            )
            panels["voices"] = panel(
                "voices",
                seat.is_gm,
                [(key, name) for key, name in cast.items() if seat.is_gm or key == seat.character_id],
                [(each.id, each.name) for each in table.players.values() if each.id != seat.id],
                seat.saved_rolls,
            )
            panels["boundaries"] = layout.boundaries[seat.is_gm]
        if seat.is_gm:
            shown = parts("console", lambda game: game.console_view(table.situation(game)))
            panels["console"] = panel("console", shown, table.game, cast, campaign.open_session, {})
        return panels


@cache
def drawn_at(campaign_id: str) -> dict[tuple[str, ...], Fragment]:
    return {}
