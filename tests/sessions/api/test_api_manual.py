"""docs/api.md, held to the server."""

import os
import re
import subprocess
import sys
from codecs import BOM_UTF8
from uuid import uuid4

import pytest

from rules.custom import CUSTOM
from rules.sufficiently_advanced import SUFFICIENTLY_ADVANCED
from rules.timeless import TIMELESS
from rules.tva import TVA
from sessions.commands.parsing import TABLE_ACTIONS
from tests.support.cast import Caller
from tests.support.server import ROOT
from tests.support.waiting import eventually

MANUAL = (ROOT / "docs" / "api.md").read_text()


@pytest.mark.slow
def test_the_bot_fits_in_20_lines_and_answers(server):
    bot = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert len(bot.splitlines()) <= 20
    gm = Caller("Gail", server.url).found()
    link = gm.page(f"{gm.table}seats/").select_one("#shared-link")["value"]
    environment = os.environ | {"no_proxy": "*"}
    with subprocess.Popen(
        [sys.executable, "-c", bot, link], stdout=subprocess.PIPE, env=environment
    ) as oracle:
        try:
            assert b"ready" in oracle.stdout.readline()
            gm.do("say", text="!ask Is the door locked?")
            eventually(lambda: gm.log()[-1]["text"].startswith("On a 4"))
        finally:
            oracle.kill()
    roll, answer = gm.log()[-2:]
    assert (answer["speaker"], answer["text"]) == (
        "Oracle",
        f"On a 4 or more, yes: **{roll['facts']['total']}**",
    )


def calls_in(text):
    return {re.sub(r"\{\w+\}", "{}", call) for call in re.findall(r"(?:GET|POST|PUT|DELETE) /[\w/{}]+", text)}


def test_every_call_in_the_manual_exists_and_every_action_of_the_table_is_in_it(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    served = [f"{method.upper()} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]]
    assert set() < calls_in(MANUAL) <= calls_in(" ".join(served))
    assert {each.action for each in TABLE_ACTIONS if f"`{each.action}`" not in MANUAL} == set()


def test_every_path_under_a_campaign_in_the_manual_exists(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    table = MANUAL.split("| Under `/campaigns/{id}`")[1].split("\n\n")[0]
    listed = calls_in(table.replace("`/", "GET /campaigns/{id}/"))
    assert set() < listed <= calls_in(" ".join(f"GET {path.removeprefix('/api/v1')}" for path in paths))


@pytest.mark.parametrize("game", [TVA, SUFFICIENTLY_ADVANCED, TIMELESS, CUSTOM], ids=lambda game: game.slug)
def test_each_games_actions_are_listed_by_who_may_send_them(game):
    cells = re.search(rf"^\| `{game.slug}` \|(.*)\|(.*)\|$", MANUAL, re.MULTILINE).groups()
    for gm_only, cell in zip((False, True), cells, strict=True):
        listed = {f"{game.slug}.{name}" for name in re.findall(r"`(\w+)`", cell)}
        assert listed == {each.action for each in game.actions if each.gm_only == gm_only}


def test_each_error_has_its_status_and_a_detail(party, client):
    ren, commands = party.ren, f"/campaigns/{party.ren.campaign}/commands"
    command = {"id": str(uuid4()), "action": "say", "text": "Hello"}
    ren.post(commands, **command)
    answers = [
        (401, client.get("/api/v1/me")),
        (403, ren.send("session.open")),
        (404, Caller("Olga").call("POST", commands, command)),
        (404, ren.call("GET", "/dragons")),
        (405, ren.call("GET", commands)),
        (409, ren.call("POST", commands, command | {"text": "Goodbye"})),
        (413, ren.send("say", text="x" * 65 * 1024)),
        (422, ren.call("POST", commands, b"{")),
        (422, ren.send("roll", expression="1d0")),
    ]
    for status, response in answers:
        assert (response.status_code, response.json()["detail"][-1]) == (status, ".")


@pytest.mark.django_db
def test_a_body_may_begin_with_a_byte_order_mark():
    assert Caller("Ren").call("POST", "/tokens", BOM_UTF8 + b'{"name": "Bot"}').json()["name"] == "Bot"
