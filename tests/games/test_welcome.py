"""A newcomer's first minutes, in each game."""

from unittest import mock

import pytest
from django.test import Client

from characters.games import builders, game_named
from sessions.campaigns import practice
from sessions.models import Campaign, Case
from tests.support.cast import Caller, soup
from tests.support.monkey import gather

pytestmark = pytest.mark.django_db
each_game = pytest.mark.parametrize("slug", ["tva", "timeless", "sufficiently_advanced"])


class Visitor:
    def __init__(self, slug):
        self.pages = Client()
        self.table = self.pages.post(f"/games/{slug}/practice/", {"guided": ""}).url
        self.campaign = Campaign.objects.get()

    def go_on(self, step, button="for_me"):
        return soup(self.pages.post(f"{self.table}tour/", {"step": step, button: ""}))

    def kinds(self):
        return list(self.campaign.entries.values_list("kind", flat=True))


@each_game
def test_a_tour_plays_the_shipped_case_from_start_to_end(slug):
    visitor, steps = Visitor(slug), game_named(slug).practice.tour
    assert soup(visitor.pages.get(visitor.table)).select_one("#tour h2").text == steps[0].title
    assert "case.start" not in visitor.kinds()
    with mock.patch.object(practice, "submit", wraps=practice.submit) as submit:
        for number in range(len(steps)):
            card = visitor.go_on(number)
    assert card.select_one(".label").text == "The end"
    assert Case.objects.get().state == Case.State.CLOSED
    carried_out = {str(key) for key in visitor.campaign.commands.values_list("key", flat=True)}
    sent = [call.args[2] for call in submit.call_args_list]
    assert [each["action"] for each in sent if str(each["id"]) not in carried_out] == ["case.start"]


def test_a_step_happens_once_and_a_visitor_who_has_wandered_is_not_stuck():
    visitor = Visitor("tva")
    visitor.go_on(0), visitor.go_on(0), visitor.go_on(5)
    assert visitor.kinds().count("say") == 1
    assert "not a step" in visitor.go_on("x").text
    visitor.pages.post(f"{visitor.table}safety/pause/")
    assert "X-card" in visitor.go_on(1).text
    visitor.pages.post(f"{visitor.table}safety/resume/")
    visitor.campaign.props.all().delete()
    assert [visitor.go_on(step) for step in range(1, 7)][-1].select_one(".label").text == "The end"
    assert visitor.go_on(7, "leave").text.strip() == ""
    assert not soup(visitor.pages.get(visitor.table)).select("#tour")


def test_a_real_campaign_has_no_tour_to_play(party):
    log = party.gm.log()
    assert party.gm.pages.post(f"{party.gm.table}tour/", {"step": 0, "for_me": ""}).text.strip() == ""
    assert party.gm.log() == log


def test_a_rolled_agent_is_introduced_once_with_a_mentor_and_agendas(party):
    sol = Caller("Sol").join(party.gm)
    button = sol.page(f"{sol.table}character/").find(
        lambda tag: tag.name == "button" and "Roll me" in tag.text
    )
    form = button.find_parent("form")
    fields = {
        each["name"]: each["value"] for each in [*form.select("input"), button] if each.has_attr("name")
    }
    card = soup(sol.pages.post(form["action"], fields, follow=True)).select_one("#introduction")
    agent = Campaign.objects.get().seats.get(id=sol.seat).character
    agendas = [note.text for note in agent.notes.all()]
    assert len(agendas) == 2
    assert all(
        words in card.text for words in (agent.name, agent.sheet["mentor"]["name"], *agendas, "11 or more")
    )
    assert not sol.page().select("#introduction")


@pytest.mark.parametrize("slug", builders())
def test_a_player_can_ask_again_who_they_are_and_how_to_play(slug):
    gm, (player, *_) = gather(game_named(slug))
    card = player.page(f"{player.table}?introduce").select_one("#introduction")
    assert card.h2.text == player.get(f"/characters/{player.character}")["name"]
    assert len(card.select("li")) == 3
    assert not gm.page(f"{gm.table}?introduce").select("#introduction")
