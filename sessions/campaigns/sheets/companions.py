"""Linking a character to a companion. At a table that is a command, and so is logged."""

from dataclasses import dataclass

from django.db import transaction

from characters.builders.base import WHOLE
from characters.games import all_games, builders, game_named
from characters.models import Character
from characters.sheets.rows import enrol, server_dice
from rules import NotYourRole, Refusal
from rules.contract import AnyGame
from sessions.actions.companions import LinkCompanion, companion_for
from sessions.campaigns.access import SheetAccess
from sessions.commands.submit import submit_for
from sessions.models import Seat


def link(access: SheetAccess, companion_id: str | None) -> None:
    """With no companion named, unlink."""
    if not access.owned:
        raise NotYourRole("Only a character's own player can link or unlink it.")
    host_id = access.character.id
    # A roll locks its campaign and then the character, so a seated one must not be locked first.
    seat = Seat.objects.filter(character=host_id).first() or _link_unless_seated(host_id, companion_id)
    if seat:
        submit_for(seat, LinkCompanion(companion=companion_id), host_id)


@transaction.atomic
def _link_unless_seated(host_id: str, companion_id: str | None) -> Seat | None:
    """Taking a seat locks the same row, so the character can't slip into one unlogged."""
    host = Character.objects.select_for_update().get(pk=host_id)
    seat = Seat.objects.filter(character=host).first()
    if seat is None:
        host.companion = companion_for(host, companion_id)
        host.save(update_fields=["companion"])
    return seat


@transaction.atomic
def roll_and_link(access: SheetAccess, slug: str) -> None:
    """A new companion, made by its builder's dice."""
    game = game_named(slug)
    if companion := visible_companion(access):
        raise Refusal(f"{access.character.name} is already linked to {companion.name}.")
    if game not in _visitors_of(access.character):
        raise Refusal(f"{game.title} has no companion for {access.character.name}.")
    builder = builders()[game.slug]({}, {}, server_dice())
    builder.roll(WHOLE)
    link(access, enrol(access.character.owner, game, builder.create(builder.valid_answers())).id)


def _visitors_of(host: Character) -> list[AnyGame]:
    return [game for game in all_games() if game.visits_as and game.slug != host.game]


def is_welcome(access: SheetAccess, game_slug: str) -> bool:
    """Whether that game's characters may be guests where this one sits."""
    return access.seat is not None and game_slug in access.seat.campaign.guest_games


def visible_companion(access: SheetAccess) -> Character | None:
    """To all but its owner, a companion exists only at a table that welcomes it."""
    companion = access.character.companion
    return companion if companion and (access.owned or is_welcome(access, companion.game)) else None


@dataclass(frozen=True)
class Invitation:
    """A game whose characters a sheet's owner could link it to."""

    game: AnyGame
    welcome: bool
    candidates: dict[str, str]


def invitations(access: SheetAccess) -> list[Invitation]:
    host = access.character
    owned = Character.objects.filter(owner=host.owner_id).order_by("-created_at")
    return [
        Invitation(
            game, is_welcome(access, game.slug), dict(owned.filter(game=game.slug).values_list("id", "name"))
        )
        for game in _visitors_of(host)
    ]


def possible_hosts(companion: Character) -> dict[str, str]:
    """The names of its owner's characters that have no companion yet."""
    free = Character.objects.filter(owner=companion.owner_id, companion=None).exclude(game=companion.game)
    return {
        host.id: f"{host.name}, in {game_named(host.game).title}" for host in free.order_by("-created_at")
    }
