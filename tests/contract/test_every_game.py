"""What the table asks of any game."""

import ast
import re
from pathlib import Path

from django.test import Client

import rules
from characters.games import all_games
from rules.dice.proof import Finding
from sessions.commands.effects import may_be_undone
from sessions.live import presence
from tests.contract.audits import PremiseAudit, findings
from tests.support.cast import Caller, soup
from tests.support.monkey import LiveMonkey, Monkey, gather
from tests.support.views import OpenPage, panels_of

MARKUP = '<img src=x onerror=alert(1)><b hx-get="/" hx-trigger="load">'


def state(gm, players):
    """Sheets, scene and balances, as the API gives them and as the GM's page draws them."""
    # The library's stamp tells an open drawer to look again, so it moves on even when a change is undone.
    panels = {name: re.sub(r'data-stamp="\w*"', "", html) for name, html in panels_of(gm).items()}
    return gm.scene(), [player.sheet() for player in players], panels


def test_its_actions_are_named_after_it_and_described(game):
    names = [action.action for action in game.actions]
    assert all(name.startswith(f"{game.slug}.") for name in names)
    assert len(set(names)) == len(names)
    assert all(action.__doc__ for action in game.actions)


def test_its_glossary_points_into_its_rules_page(game):
    page = soup(Client().get(f"/games/{game.slug}/rules/"))
    assert game.credit in page.text
    assert [term.name for term in game.glossary.values() if not page.find(id=term.section)] == []


def test_one_click_rolls_a_whole_character_into_a_seat(game):
    player = Caller("Ren").join(Caller("Gail").found(game.slug))
    assert player.pages.post(f"{player.table}build/", {"roll": "whole"}).url == player.table
    character = player.get(f"/campaigns/{player.campaign}")["seats"][1]["character"]
    name = player.get(f"/characters/{character}")["name"]
    assert name in player.page(f"/characters/{character}/").h1.text
    assert name in player.page("/").text


def test_its_practice_table_opens_in_mid_play_for_every_seat(game):
    client = Client()
    table = client.post(f"/games/{game.slug}/practice/").url
    page = soup(client.get(table))
    assert page.select(f'#entries [data-kind^="{game.slug}."]')
    views = page.select('a[href^="?seat="]')
    assert len(views) == len(game.practice.cast)
    for link in views:
        seen = soup(client.get(table + link["href"]))
        assert seen.select("#actions [data-character]")
        assert not seen.select("#console")


def test_only_the_gm_can_send_its_gm_actions(game):
    _, (player, *_) = gather(game)
    statuses = {player.send(action.action).status_code for action in game.actions if action.gm_only}
    assert statuses == {403}


def test_in_generated_play_an_action_and_its_undo_restore_sheets_scene_and_balances(game, monkeypatch):
    monkeypatch.setattr(presence, "here", frozenset)  # Who is here would change with each poll.
    gm, players = gather(game)
    monkey = Monkey([gm, *players])

    def tried_enough():
        return sum(action.action in monkey.done for action in game.actions) >= min(6, len(game.actions))

    for step in range(80):
        if step >= 30 and tried_enough():
            break
        before = state(gm, players)
        sender, command, fields = monkey.step()
        if may_be_undone(fields[0][1], [game.slug]) and any(e["command"] == command for e in gm.log()):
            gm.do("undo", command=command)
            assert state(gm, players) == before, fields
            assert monkey.send(sender, fields), fields
    assert tried_enough()


def test_in_generated_play_pages_keep_up_text_stays_text_and_every_roll_is_proven(game, monkeypatch):
    monkeypatch.setattr(presence, "here", frozenset)
    gm, players = gather(game)
    watcher = Caller("Wen").watch(gm)
    pages = [OpenPage(caller) for caller in (gm, players[0], watcher)]
    monkey = Monkey([gm, *players], seed=2, words=MARKUP)
    for _ in range(4):
        for _ in range(10):
            monkey.step()
        for page in pages:
            page.assert_equals_a_fresh_page()
            assert not re.search("<img src=|<b hx-get", str([page.panels, page.entries]))
    for reader in (watcher, gm):
        assert Finding.WRONG not in findings(reader)


def test_in_generated_play_its_actions_rest_on_premises_that_it_gives_and_none_holds_a_secret(game):
    gm, players = gather(game)
    monkey, audit = Monkey([gm, *players], seed=4), PremiseAudit(game, gm.campaign)
    audit.look()
    for step in range(90):  # Some premises are given only once play has got far enough.
        if step >= 30 and not audit.faults():
            break
        monkey.step()
        audit.look()
    assert audit.faults() == []


def test_in_generated_play_a_live_page_equals_a_fresh_load(game, monkeypatch):
    monkeypatch.setattr(presence, "here", frozenset)
    gm, players = gather(game)
    everyone = [gm, *players]
    monkey = LiveMonkey(everyone, seed=3)
    for step in range(30):
        monkey.step()
        if step % 10 == 9:
            players[0].do("roll", expression="d6")  # by another door, behind the owner's back
            monkey.deliver()
        for caller in (everyone[step % len(everyone)], everyone[(step + 2) % len(everyone)]):
            monkey.pages[caller].assert_equals(OpenPage(caller))


def test_rules_offers_all_that_the_shipped_games_are_written_with():
    folder = Path(rules.__file__).parent
    shared = {f"rules.{file.stem}" for file in folder.glob("*.py")}
    used = {
        alias.name
        for game in all_games()
        for file in folder.glob(f"{game.slug}/**/*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module in shared
        for alias in node.names
    }
    assert "RollTable" in used
    assert used - set(rules.__all__) == set()


def test_the_table_names_no_game():
    root = Path(__file__).parents[2]
    slugs = "|".join(game.slug for game in all_games())
    files = [
        *root.glob("sessions/**/*.py"),
        *root.glob("templates/table/**/*.html"),
        *root.glob("static/js/**/*.js"),
    ]
    assert len(files) > 50
    assert [
        file.name for file in files if re.search(rf"\b({slugs})\b", file.read_text(), re.IGNORECASE)
    ] == []
