"""What a campaign's own rules say, away from the live table."""

from typing import NamedTuple

from characters.games import game_named
from rules import Situation, Tables
from rules.contract import AnyGame, AnySituation
from sessions.models import Campaign


class Billing(NamedTuple):
    title: str
    pitch: str


def without_its_party(campaign: Campaign) -> AnySituation:
    """Costs no query."""
    game = game_named(campaign.game)
    scene = game.scene.model_validate(campaign.scenes.get(game.slug, {}))
    house_rules = game.house_rules.model_validate(campaign.house_rules.get(game.slug, {}))
    return Situation(scene, {}, house_rules, campaign.tables.get(game.slug, {}))


def creation_tables(campaign: Campaign, game: AnyGame) -> Tables:
    """What a character of `game` is made with, for this campaign."""
    if game.slug == campaign.game:
        return game.creation_tables(without_its_party(campaign))
    return dict(campaign.tables.get(game.slug, {}))


def billing(campaign: Campaign) -> Billing:
    """Of the game that it plays."""
    game = game_named(campaign.game)
    if game.rulebook is None:
        return Billing(game.title, game.pitch)
    situation = without_its_party(campaign)
    return Billing(game.rulebook.title(situation), game.rulebook.pitch(situation))
