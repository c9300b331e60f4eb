"""The contract, for a GM's own game under each preset and under definitions drawn from a seed.

The definitions take turns at its checks. With EVERY_CHECK=1, each gets them all.
"""

import os
from inspect import signature
from itertools import cycle, product
from random import Random

import pytest

from rules import Audience, Character, Play, RandomDice, Refusal, Situation
from rules.custom import CUSTOM, defining
from rules.custom.moves import MakeMove
from rules.custom.presets import PRESETS
from rules.custom.state import HouseRules, Scene, Sheet
from rules.custom.tracks import MoveTrack
from tests.contract import test_every_game as contract
from tests.support.cast import Caller
from tests.support.definitions import random_definition
from tests.support.monkey import gather

DEFINITIONS = PRESETS | {f"seed {seed}": random_definition(seed) for seed in (1, 2)}
CHECKS = {
    "undo": contract.test_in_generated_play_an_action_and_its_undo_restore_sheets_scene_and_balances,
    "proofs": contract.test_in_generated_play_pages_keep_up_text_stays_text_and_every_roll_is_proven,
    "live": contract.test_in_generated_play_a_live_page_equals_a_fresh_load,
    "builder": contract.test_one_click_rolls_a_whole_character_into_a_seat,
    "premises": contract.test_in_generated_play_its_actions_rest_on_premises_that_it_gives_and_none_holds_a_secret,
}
PAIRS = product(DEFINITIONS, CHECKS) if os.environ.get("EVERY_CHECK") else zip(DEFINITIONS, cycle(CHECKS))


@pytest.fixture
def game(request, install, breached, monkeypatch):
    """Every campaign starts under the definition, and stays there whichever preset is chosen."""
    found = Caller.found

    def found_and_define(caller, *arguments):
        found(caller, *arguments).do("custom.define", preset="blank")
        return caller

    monkeypatch.setattr(defining, "PRESETS", dict.fromkeys(PRESETS, DEFINITIONS[request.param]))
    monkeypatch.setattr(Caller, "found", found_and_define)
    return CUSTOM


@pytest.mark.slow
@pytest.mark.parametrize(("game", "check"), list(PAIRS), indirect=["game"])
def test_the_contract_holds_under_a_definition(game, check, request):
    CHECKS[check](*map(request.getfixturevalue, signature(CHECKS[check]).parameters))


@pytest.mark.parametrize("game", ["seed 1"], indirect=True)
def test_a_definitions_words_stay_text_on_every_page(game):
    gm, (player, *_) = gather(game)
    sheet = f"/characters/{player.character}/"
    for path in (
        sheet,
        f"{sheet}edit/",
        *(gm.table + page for page in ("", "?introduce", "rules/", "build/")),
    ):
        for page in (gm.page(path), player.page(path)):
            assert "onerror" in page.text
            assert not page.select("[onerror]")


def _after(action, table, dice, actor=None):
    play = Play(table, dice, actor=actor, by_gm=True)
    action.apply(play)
    return play


def test_under_any_definition_no_roll_is_void_tracks_keep_to_their_ends_and_secrets_stay():
    for seed in range(50):
        random, drawn = Random(seed), []

        def draw(sides, random=random, drawn=drawn):
            drawn.append(sides)
            return random.randrange(sides)

        dice, heroes = RandomDice(draw), {key: Character(key, key, Sheet()) for key in ("wick", "bruna")}
        table = _after(
            defining.Define(text=random_definition(seed)), Situation(Scene(), heroes, HouseRules()), dice
        )
        definition = table.scene.definition
        for _ in range(10):
            move = MakeMove(move=random.choice(list(definition.moves)))
            by_hand = MoveTrack(
                track=random.choice(list(definition.tracks)), by=random.choice([-9, -1, 2, 50])
            )
            drawn.clear()
            try:
                table = _after(random.choice([move, move, by_hand]), table, dice, "wick")
            except Refusal:
                assert drawn == [], seed
            board = CUSTOM.console_view(table).board
            assert all(
                each.low <= each.value <= each.high for each in (*board.shared, *board.cards[0].gauges)
            )
            assert (
                CUSTOM.stage_view(table).cards[1].gauges == CUSTOM.sheet_view(table.character("bruna")).gauges
            )
            told = [entry for entry in table.entries if entry.audience != Audience.BLIND]
            shown = (
                CUSTOM.stage_view(table),
                CUSTOM.actions_view(table, "wick"),
                CUSTOM.scene_figures(table, gm=False),
            )
            assert "hush" not in str([told, shown, table.characters, CUSTOM.rulebook.view(table, gm=False)])
