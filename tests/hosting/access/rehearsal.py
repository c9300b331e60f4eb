"""Plays a game's scripted campaign, and stops before each command, when that command is sure to be valid."""

from unittest.mock import patch

from tests.support.campaigns import SCRIPTS, at_any_table, in_the_library
from tests.support.campaigns.troupe import Actor, Troupe
from tests.support.knocks import Stranger


def gather(game):
    return Troupe.gather(game, SCRIPTS[game].CHARACTERS)


def _answer_knocks(gm):
    lost = Actor("Wen").join(gm)
    for answer in ("knock.turn_away", "knock.let_in"):
        gm.do(answer, knock=Stranger(gm).knock(lost).knock_id)


def rehearse(troupe, before_each):
    """`before_each(sender, action, fields)` must leave the campaign as it found it."""
    do = Actor.do

    def interrupted(sender, action, /, **fields):
        before_each(sender, action, fields)
        return do(sender, action, **fields)

    with patch.object(Actor, "do", interrupted):
        # The table's own actions are the same in every game.
        if troupe.game == "tva":
            at_any_table.play(troupe)
            _answer_knocks(troupe.gm)
        else:
            troupe.gm.do("campaign.configure", players_enter_dice=True)
            troupe.gm.do("session.open")
        SCRIPTS[troupe.game].play(troupe)
        if troupe.game == "sufficiently_advanced":
            in_the_library.play(troupe)
            troupe.ren.do("sufficiently_advanced.rest")
