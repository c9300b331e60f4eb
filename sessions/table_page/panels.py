"""The table as HTML. The page and the live frames both come from here, so they can't disagree."""

from dataclasses import dataclass
from functools import cache, cached_property

from django.template.loader import render_to_string

from characters.games import game_named
from characters.plumbing.fragments import Fragment, Macro, draw
from characters.plumbing.macros import macros_in
from rules import Premise
from rules.contract import AnyGame, AnySituation
from sessions.commands import premises
from sessions.commands.table import Table
from sessions.journal.audiences import Viewer
from sessions.library.layout import layout_at
from sessions.library.shown import PropLine
from sessions.models import Seat
from sessions.table_page.attention import duties_of
from sessions.table_page.party import Face, Member, members


@dataclass(frozen=True, slots=True)
class Part:
    """One game's share of a panel."""

    slug: str
    macro: Macro
    view: object
    campaign_id: str
    guest: bool
    meant_for: str
    """The premises that its controls send, as a query string."""
    faces: dict[str, Face] | None = None
    """For a macro that asks for them."""


def _macro_of(game: AnyGame, panel: str) -> Macro:
    return macros_in(f"games/{game.slug}/{panel}.jinja").get(panel) or _django_template(game.slug, panel)


@cache
def _django_template(slug: str, panel: str) -> Macro:
    return lambda view, campaign_id, guest: render_to_string(
        f"games/{slug}/{panel}.html",
        {"view": view, "campaign_id": campaign_id, "guest": guest, "game": game_named(slug)},
    )


class Panels:
    """The table as it stands. Each panel is worked out once for all who see it, and drawn only if it has changed."""

    def __init__(self, table: Table, here: frozenset[str], before: "Panels | None" = None) -> None:
        self.table, self._here = table, here
        self._campaign_id: str = table.campaign.id
        self.layout = layout_at(self._campaign_id, table.campaign.props_revision)
        self._drawn: dict[tuple[str, ...], Fragment] = {}
        self._controls: dict[str, tuple[object, Part]] = {}
        self._drawn_before = before._drawn if before else {}
        self._controls_before = before._controls if before else {}

    def seen_by(self, viewer: Viewer, acting_for: str | None = None) -> dict[str, Fragment]:
        """By the id of the element that each fills."""
        panels = self._for_everyone | {"props": self.layout.strip(viewer), "scenery": self._scenery(viewer)}
        if seat := self.table.players.get(viewer.seat_id):
            panels["actions"] = self._actions(seat, self._seats_by_character.get(acting_for or "", seat))
            panels["voices"] = self._voices(seat)
            panels["duties"] = self._duties(seat)
            panels["boundaries"] = self.layout.boundaries[viewer.is_gm]
            panels |= self._for_the_gm if viewer.is_gm else {"cue": self._cue(seat)}
        return panels

    def _draw(self, file: str, key: tuple[str, ...], *arguments: object) -> Fragment:
        if key in self._drawn:
            return self._drawn[key]
        name, macros = key[0], macros_in(f"table/panels/{file}.jinja")
        panel = self._drawn[key] = draw(
            name, macros[name], *arguments, before=self._drawn_before.pop(key, None)
        )
        return panel

    @cached_property
    def _for_everyone(self) -> dict[str, Fragment]:
        table, campaign = self.table, self.table.campaign
        others_here = self._here - table.players.keys()
        watchers = len(others_here and others_here & table.spectator_ids)
        stage = [self._part(game, "stage", game.stage_view(each)) for game, each in self._situations.items()]
        return {
            "pause": self._draw("table", ("pause",), campaign.paused),
            "heading": self._draw("table", ("heading",), campaign.title, campaign.open_session),
            "party": self._draw("table", ("party",), self._party, watchers),
            "stage": self._draw("play", ("stage",), _shown(stage)),
        }

    @cached_property
    def _for_the_gm(self) -> dict[str, Fragment]:
        table = self.table
        parts = [
            self._part(game, "console", game.console_view(situation), self._meant_for(game, None))
            for game, situation in self._situations.items()
        ]
        knocks = [(each.id, each.seat.name, each.word, each.seat_id in self._here) for each in table.knocks]
        evening = (table.campaign.open_session, _query(premises.digests(self._premises)))
        return {
            "console": self._draw("play", ("console",), _shown(parts), self._faces),
            "knocks": self._draw("knocks", ("knocks",), knocks),
            "backstage": self._draw("play", ("backstage",), table.game, self._cast, *evening),
        }

    def setting(self, viewer: Viewer) -> tuple[PropLine | None, list[PropLine], str, str]:
        """The scene and its cards and, for when there is no scene, a label and a title."""
        campaign = self.table.campaign
        # The X-card may be about any of it.
        scene, cards = (None, []) if campaign.paused else self.layout.setting(viewer)
        return scene, cards, self.table.game.title, campaign.open_session or campaign.title

    def _scenery(self, viewer: Viewer) -> Fragment:
        scene, cards, *title = self.setting(viewer)
        key = ("scenery", scene.id if scene else "", *(card.id for card in cards))
        return self._drawn.get(key) or self._draw("scenery", key, self._campaign_id, scene, cards, *title)

    def _cue(self, seat: Seat) -> Fragment:
        spotlit = self.table.campaign.spotlight == seat.character_id
        return self._draw("table", ("cue", seat.id), seat.hand_raised, spotlit)

    def _duties(self, seat: Seat) -> Fragment:
        others = [other for other in self.table.players.values() if seat.is_gm and other is not seat]
        hands = [(other.name, other.character_id) for other in others if other.hand_raised]
        needs = list(duties_of(self.table, seat, self._situations))
        return self._draw("attention", ("duties", seat.id), needs, hands)

    def _actions(self, seat: Seat, acting_for: Seat) -> Fragment:
        table, is_gm = self.table, seat.is_gm
        playing = acting_for if is_gm else seat
        characters = {character.game: character.id for character in table.played_at(playing)}
        parts = [
            self._controls_of(game, characters[game.slug]) for game in table.games if game.slug in characters
        ]
        return self._draw(
            "play",
            ("actions", seat.id, playing.id),
            _shown(parts),
            self._campaign_id,
            table.game,
            playing.character_id,
            table.games_without_a_companion(seat) if playing is seat else [],
            is_gm,
            self._cast if is_gm else {},
            is_gm or table.campaign.players_enter_dice,
        )

    def _controls_of(self, game: AnyGame, character_id: str) -> Part:
        situation = self._situations[game]
        grounds = (game.actions_depend_on(situation, character_id), self._premises, game is self.table.game)
        known = self._controls.get(character_id) or self._controls_before.pop(character_id, None)
        if known is None or known[0] != grounds:
            view = game.actions_view(situation, character_id)
            known = grounds, self._part(game, "actions", view, self._meant_for(game, character_id))
        self._controls[character_id] = known
        return known[1]

    def _voices(self, seat: Seat) -> Fragment:
        is_gm = seat.is_gm
        characters = [each for each in self._cast.items() if is_gm or each[0] == seat.character_id]
        others = [
            (key, other.name, self._cast.get(other.character_id or ""))
            for key, other in self.table.players.items()
            if other is not seat
        ]
        return self._draw("voices", ("voices", seat.id), is_gm, characters, others, seat.saved_rolls)

    def _part(self, game: AnyGame, panel: str, view: object, meant_for: str = "") -> Part:
        guest = game is not self.table.game
        macro = _macro_of(game, panel)
        faces = self._faces if "faces" in getattr(macro, "arguments", ()) else None
        return Part(game.slug, macro, view, self._campaign_id, guest, meant_for, faces)

    def _meant_for(self, game: AnyGame, character_id: str | None) -> str:
        return _query(premises.meant_for(self.table, game, self._situations[game], character_id))

    @cached_property
    def _party(self) -> list[Member]:
        return members(self.table, self.table.players.values(), self._here)

    @cached_property
    def _faces(self) -> dict[str, Face]:
        return {member.face.id: member.face for member in self._party if member.face}

    @cached_property
    def _premises(self) -> dict[str, Premise]:
        return premises.of_the_table(self.table)

    @cached_property
    def _situations(self) -> dict[AnyGame, AnySituation]:
        return {game: self.table.situation(game) for game in self.table.games}

    @cached_property
    def _seats_by_character(self) -> dict[str, Seat]:
        return {seat.character_id: seat for seat in self.table.players.values() if seat.character_id}

    @cached_property
    def _cast(self) -> dict[str, str]:
        return {key: self.table.characters[key].name for key in self._seats_by_character}


def _query(digests: dict[str, str]) -> str:
    return "&".join(f"meant_for.{name}={digest}" for name, digest in digests.items())


def _shown(parts: list[Part]) -> list[Part]:
    return [part for part in parts if part.view is not None]
