"""Discord says whom play is waiting on."""

from datetime import timedelta

import pytest
from django.db.models import F

from sessions.models import Webhook
from tests.support.push import tunnel_file
from tests.support.reading import connect, post_all, webhook


@pytest.fixture
def table(party, discord):
    party.dive()
    connect(party.gm, discord, rolls=False, recaps=False, waiting=True)
    return party


def ask(party, player):
    party.gm.do("tva.ask", character=player.character, attribute="force", prompt="Force the door")


def let_pass(seconds):
    post_all()
    earlier = timedelta(seconds=seconds)
    Webhook.objects.update(lull_at=F("lull_at") - earlier, busy_until=F("busy_until") - earlier)
    post_all()


def test_those_awaited_are_named_together_and_once_when_the_table_has_been_quiet_for_two_minutes(
    table, discord
):
    ask(table, table.ren)
    let_pass(100)
    ask(table, table.mika)
    let_pass(100)
    assert discord.lines == []
    let_pass(20)
    table.gm.do("roll", expression="d6")
    let_pass(600)
    assert discord.lines == ["Play is waiting on Ren and Mika."]
    assert discord.posts[-1]["allowed_mentions"] == {"parse": []}


def test_whoever_answers_in_time_is_not_named_and_whoever_is_asked_again_is_named_again(table, discord):
    for seconds in (60, 120, 120):
        ask(table, table.ren)
        let_pass(seconds)
        table.ren.do("tva.attempt", attribute="force", faces=[6, 2, 4])
    let_pass(600)
    assert discord.lines == ["Play is waiting on Ren."] * 2


def test_a_secret_roll_does_not_show_by_putting_the_post_off(table, discord):
    ask(table, table.ren)
    let_pass(100)
    table.gm.do("roll", expression="d6", audience="self")
    let_pass(20)
    assert discord.lines == ["Play is waiting on Ren."]


def test_it_outlasts_an_outage_and_links_to_wherever_the_table_now_is(table, discord, settings, tmp_path):
    settings.TUNNEL_FILE = tunnel_file(tmp_path, "https://old.example.org")
    discord.answers = [(502, {}, {})]
    ask(table, table.ren)
    let_pass(120)
    tunnel_file(tmp_path, "https://new.example.org")
    let_pass(2)
    assert discord.lines == [f"Play is waiting on Ren. https://new.example.org{table.ren.table}"]


def test_nobody_is_named_unless_the_gm_has_chosen_it(table, discord):
    ask(table, table.ren)
    post_all()
    assert webhook(table.gm, "PUT", recaps=True).json()["waiting"] is False
    let_pass(600)
    assert discord.lines == []
    table.gm.pages.post(f"{table.gm.table}chronicle/discord/", {"waiting": "on"})
    post_all()
    assert discord.lines == ["Play is waiting on Ren."]
