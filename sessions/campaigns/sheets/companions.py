"""Linking a character to a companion. At a table that is a command, and so is logged."""

from dataclasses import dataclass

from django.db import transaction

from characters.builders.base import WHOLE
from characters.games import all_games, builders, game_named
from characters.models import Character
from characters.sheets.rows import enrol, server_dice
from rules import Refusal
from rules.contract import AnyGame
from sessions.actions.companions import LinkCompanion, companion_for
from sessions.campaigns.access import SheetAccess
from sessions.campaigns.holding import holding_sheet
from sessions.commands.submit import submit_for
from sessions.models import Seat


def link(access: SheetAccess, companion_id: str | None) -> None:
    """With no companion named, unlink."""
    with holding_sheet(access, owner=True) as held:
        host = held.character
        if seat := Seat.objects.filter(character=host).first():
            submit_for(seat, LinkCompanion(companion=companion_id), host.id)
        else:
            host.companion = companion_for(host, companion_id)
            host.save(update_fields=["companion"])


def link_new(access: SheetAccess, companion: Character) -> None:
    """One that was made for this character. It never takes the place of another."""
    with holding_sheet(access, owner=True) as held:
        if earlier := visible_companion(held):
            raise Refusal(f"{held.character.name} is already linked to {earlier.name}.")
        link(held, companion.id)


@transaction.atomic
def roll_and_link(access: SheetAccess, slug: str) -> None:
    """A new companion, made by its builder's dice."""
    game = game_named(slug)
    if game not in visitors_of(access.character):
        raise Refusal(f"{game.title} has no companion for {access.character.name}.")
    builder = builders()[game.slug]({}, {}, server_dice())
    builder.roll(WHOLE)
    link_new(access, enrol(access.character.owner, game, builder.create(builder.valid_answers())))


def visitors_of(host: Character) -> list[AnyGame]:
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
        for game in visitors_of(host)
    ]


def possible_hosts(companion: Character) -> dict[str, str]:
    """The names of its owner's characters that have no companion yet."""
    free = Character.objects.filter(owner=companion.owner_id, companion=None).exclude(game=companion.game)
    return {
        host.id: f"{host.name}, in {game_named(host.game).title}" for host in free.order_by("-created_at")
    }
