"""Getting to a table, roles at it, and being sent away."""

import pytest
from django.test import Client
from django.utils import timezone

from sessions.commands.submit import locked
from sessions.models import Seat
from tests.support.cast import AGENT, Caller, soup


def invitation(gm):
    return f"/join/{gm.invite}/"


def test_a_name_is_all_that_it_takes_to_be_seated(party):
    browser = Client()
    assert (
        browser.post(invitation(party.gm), {"name": "  Zoë   O'Neil "}).url == f"{party.gm.table}character/"
    )
    assert "Zoë O'Neil" in soup(browser.get(party.gm.table)).select_one("#party").text
    assert "The Trieste Files" in soup(browser.get("/")).text
    assert browser.get(invitation(party.gm)).url == party.gm.table


def test_nobody_can_pass_for_someone_already_seated(party):
    lookalikes = ("GAIL", "Ga\u200bil", "Ｇａｉｌ", "Gail \u2060")
    for name in lookalikes:
        Caller(name).join(party.gm)
    names = [seat["name"] for seat in party.gm.get(f"/campaigns/{party.gm.campaign}")["seats"]]
    assert names[3:] == [f"{name} ({n})" for n, name in enumerate(lookalikes, 2)]


def test_a_name_cannot_turn_the_figures_after_it_back_to_front(party):
    response = party.ren.call("POST", "/characters", {**AGENT, "name": "Amano\u202e"})
    assert "control character" in response.json()["detail"]


def test_a_new_character_takes_no_seat_in_an_archived_campaign(party):
    party.gm.call("POST", f"/campaigns/{party.gm.campaign}/archive")
    page = soup(party.ren.pages.post(f"{party.ren.table}build/", {"roll": "whole"}, follow=True))
    assert "is saved, but has no seat yet. This campaign is archived" in page.text
    assert party.ren.log()[-1]["text"] == "The campaign is archived."


def test_a_replaced_invite_is_dead_and_only_the_gm_sees_the_new_one(party):
    new = party.gm.post(f"/campaigns/{party.gm.campaign}/invite")["invite"]
    assert Client().get(invitation(party.gm)).status_code == 404
    assert new in party.gm.page(f"{party.gm.table}seats/").select_one("#shared-link")["value"]
    assert new not in str(party.ren.get(f"/campaigns/{party.ren.campaign}")) + str(party.ren.page())


def test_a_character_can_be_taken_out_of_an_archived_campaign_to_play_in_the_next(party):
    party.gm.call("POST", f"/campaigns/{party.gm.campaign}/archive")
    party.ren.do("seat.character")
    assert "archived" in party.ren.refused("seat.character", character=party.ren.character)
    party.ren.post(f"/invites/{Caller('Olga').found().invite}", character=party.ren.character)


def test_a_removed_player_keeps_their_agent_and_needs_a_newer_invite(party):
    party.dive().gm.do("seat.remove", seat=party.ren.seat)
    assert party.ren.pages.get(party.ren.table).status_code == 404
    assert party.ren.call("POST", f"/invites/{party.gm.invite}", {}).status_code == 404
    assert party.ren.sheet()["standing"] is None
    party.gm.invite = party.gm.post(f"/campaigns/{party.gm.campaign}/invite")["invite"]
    party.ren.join(party.gm).do("say", text="Back")


def test_a_character_is_handed_to_a_player_who_lost_their_device(party):
    party.dive().ren.do("tva.attempt", attribute="force", faces=[4, 4, 4])
    again = Caller("Ren").join(party.gm)
    party.gm.do("seat.hand_over", character=party.ren.character, seat=again.seat)
    assert again.do("tva.attempt", attribute="force", faces=[4, 4, 4])[0]["facts"]["heart_rate"] == 84
    assert "Seat a character first" in party.ren.refused("tva.attempt", attribute="force")


def test_a_character_sits_in_one_campaign_and_only_its_owner_seats_it(party):
    other = Caller("Olga").found(title="Elsewhere")
    for caller, cause in (
        (party.ren, "already has a seat in The Trieste Files"),
        (party.mika, "no such character"),
    ):
        response = caller.call("POST", f"/invites/{other.invite}", {"character": party.ren.character})
        assert cause in response.json()["detail"]
    assert len(other.get(f"/campaigns/{other.campaign}")["seats"]) == 1


def test_a_locked_table_turns_newcomers_away_and_keeps_what_they_typed(party):
    party.gm.do("campaign.configure", locked=True)
    page = soup(Client().post(invitation(party.gm), {"name": "Sol"}))
    assert "locked this table" in page.select_one(".errorlist").text
    assert page.select_one("[name=name]")["value"] == "Sol"
    party.ren.post(f"/invites/{party.gm.invite}")
    party.gm.do("campaign.configure", locked=False)
    Caller("Sol").join(party.gm, **AGENT, name="Amano")


def test_a_spectator_reads_what_the_table_does_and_sends_nothing(party):
    wen = Caller("Wen")
    wen.campaign = party.gm.campaign
    assert wen.pages.post(invitation(party.gm), {"name": "Wen", "watch": ""}).url == wen.table
    party.ren.do("say", text="Hello")
    assert wen.log()[-1]["text"] == "Hello"
    wen.refused("say", 403, text="Hello")
    assert not wen.page().select("#composer, #actions, #console")
    assert wen.pages.post(f"{wen.table}build/", {"roll": "whole"}).status_code == 403


def test_a_co_gm_has_the_gms_sight_and_powers_until_made_a_player_again(party):
    party.dive().gm.do("tva.change_static", by=2)
    party.gm.do("seat.role", seat=party.mika.seat, role="gm")
    party.mika.do("tva.change_static", by=1)
    assert party.mika.scene()["static"] == 3
    party.gm.do("seat.role", seat=party.mika.seat, role="player")
    assert "static" not in party.mika.scene()
    assert "Static" not in str(party.mika.log())


def test_a_table_always_has_a_gm(party):
    assert "needs a GM" in party.gm.refused("seat.role", seat=party.gm.seat, role="player")
    assert "own seat" in party.gm.refused("seat.remove", seat=party.gm.seat)


def test_an_imported_gm_who_has_not_come_yet_does_not_count_as_one(party):
    party.gm.do("seat.role", seat=party.mika.seat, role="gm")
    Seat.objects.filter(id=party.mika.seat).update(claim_key="unclaimed")
    assert "needs a GM" in party.gm.refused("seat.role", seat=party.gm.seat, role="player")
    party.gm.do("seat.role", seat=party.mika.seat, role="player")


def test_only_a_practice_tables_gm_may_take_a_players_view(party):
    assert party.gm.pages.get(f"{party.gm.table}?seat={party.ren.seat}").status_code == 404
    assert party.ren.pages.get(f"{party.gm.table}?seat={party.gm.seat}").status_code == 404


@pytest.mark.parametrize(
    ("change", "status"), [({"role": "player"}, 403), ({"removed_at": timezone.now()}, 404)]
)
def test_a_gm_who_loses_the_chair_while_their_form_waits_changes_nothing(party, monkeypatch, change, status):
    def lose_the_chair_first(campaign_id):
        Seat.objects.filter(id=party.gm.seat).update(**change)
        return locked(campaign_id)

    monkeypatch.setattr("sessions.commands.seat_lock.locked", lose_the_chair_first)
    form = party.gm.page(f"{party.gm.table}settings/").select_one("main form")
    fields = {field["name"]: field.get("value", "") for field in form.select("input[name]")} | {
        "title": "Mine"
    }
    assert party.gm.pages.post(f"{party.gm.table}settings/", fields).status_code == status
    assert party.ren.get(f"/campaigns/{party.ren.campaign}")["title"] == "The Trieste Files"
