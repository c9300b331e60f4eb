"""A soul as a guest at other games' tables."""

from copy import copy

import pytest
from django.db import connection
from django.db.models import QuerySet

from sessions.models import Campaign
from tests.support.cast import AGENT, Caller

PROPOSAL = {"ability": "Call the wind", "effect": "Stop the train"}


def new_soul(caller, name="Ash"):
    return caller.post("/characters", game="timeless", name=name)["id"]


def link(caller, soul, host=None):
    return caller.call("PUT", f"/characters/{host or caller.character}/companion", {"companion": soul})


def opens(caller, character):
    statuses = {
        caller.call("GET", f"/characters/{character}").status_code,
        caller.call("GET", f"/characters/{character}/lives").status_code,
        caller.pages.get(f"/characters/{character}/").status_code,
    }
    assert statuses in ({200}, {404})
    return statuses == {200}


def psyche(caller, soul):
    return caller.get(f"/characters/{soul}")["sheet"]["psyche"]


def welcome(gm, *games):
    gm.do("campaign.configure", guest_games=games)


def quest(gm, title):
    gm.do("timeless.open_quest", title=title)
    gm.do("timeless.close_quest")


def another_table(player, soul, title="CANARY campaign"):
    """Its GM, and the same player with another agent who is linked to the same soul."""
    gm = Caller("Hal", player.url).found(title=title)
    welcome(gm, "timeless")
    there = copy(player).join(gm, **AGENT, name="Amano")
    there.do("seat.companion", companion=soul)
    return gm, there


@pytest.fixture
def soul(party):
    """Ren's, linked to Okafor at a table that welcomes it."""
    soul = new_soul(party.ren)
    welcome(party.gm, "timeless")
    assert link(party.ren, soul).json()["companion"] == soul
    return soul


def test_linking_and_unlinking_a_seated_character_is_logged(party, soul):
    assert link(party.ren, None).json()["companion"] is None
    assert [entry["text"] for entry in party.mika.log()[-2:]] == [
        "Okafor is now linked to Ash.",
        "Okafor is no longer linked to Ash.",
    ]


def test_a_character_linked_before_it_has_a_seat_brings_its_soul(party):
    sol = Caller("Sol")
    agent = sol.post("/characters", **AGENT, name="Amano")["id"]
    assert link(sol, new_soul(sol), agent).status_code == 200
    sol.campaign = sol.post(f"/invites/{party.gm.invite}", character=agent)["campaign"]
    assert "no action called" in sol.refused("timeless.propose", **PROPOSAL)
    welcome(party.gm, "timeless")
    assert sol.do("timeless.propose", **PROPOSAL)[0]["text"].startswith("Ash (as Amano)")


def test_only_ones_own_soul_can_be_linked_and_only_to_ones_own_character(party, soul):
    assert link(party.mika, soul).json()["detail"] == "You have no such character."
    assert "can't be a guest" in link(party.ren, party.ren.character, host=soul).json()["detail"]
    assert "can't be a guest" in link(party.ren, new_soul(party.ren), host=soul).json()["detail"]
    for other in (party.gm, party.mika):
        assert link(other, None, party.ren.character).status_code == 403
        other.refused("seat.companion", status=403, character=party.ren.character)
        other.pages.post(f"/characters/{soul}/", {"host": party.ren.character})
    assert party.ren.get(f"/characters/{party.ren.character}")["companion"] == soul


def test_a_seat_with_no_soul_is_told_how_to_get_one(party, soul):
    assert "link one on your character's sheet" in party.mika.refused("timeless.propose", **PROPOSAL)


def test_the_table_invites_a_link_only_where_one_is_welcome_and_missing(party, soul):
    assert "Link a soul" in party.mika.page().select_one("#actions").text
    assert "Link a soul" not in party.ren.page().text
    welcome(party.gm)
    assert "Link a soul" not in party.mika.page().text


def test_one_tap_on_the_sheet_rolls_a_soul_links_it_and_returns_to_the_table(party):
    mika, sheet = party.mika, f"/characters/{party.mika.character}/"
    welcome(party.gm, "timeless")
    assert mika.pages.post(sheet, {"host": mika.character, "roll": "timeless"}).url == mika.table
    assert len(mika.page().select("#bend-reality .ability")) == 5
    again = mika.pages.post(sheet, {"host": mika.character, "roll": "timeless"}, follow=True)
    assert "Voss is already linked" in again.text


def test_a_guests_stage_is_there_only_while_something_is_being_bent(party, soul):
    assert not party.mika.page().select(".scales")
    party.ren.do("timeless.propose", **PROPOSAL)
    assert party.mika.page().select(".scales.compact")
    party.ren.do("timeless.withdraw")
    assert not party.mika.page().select(".scales")


def test_the_gm_names_a_soul_by_either_id(party, soul):
    gm = party.gm
    for value, named in enumerate((soul, party.ren.character), 4):
        gm.do("adjust", character=named, field="psyche", value=value, reason="A gift")
        gm.do("adjust", character=named, field="xp", value=value, reason="A gift")
        gm.do("timeless.propose", character=named, **PROPOSAL)
        gm.do("timeless.set_terms", character=named)
        [roll] = gm.do("timeless.roll", character=named, dc=12, faces=[7])
        assert (roll["facts"]["total"], party.ren.sheet()["xp"]) == (7 + value, value)


def test_bending_reality_leaves_the_host_game_alone(party, soul):
    party.dive()
    before = party.ren.sheet(), party.gm.scene()
    party.ren.do("timeless.propose", **PROPOSAL)
    party.gm.do("timeless.offer", character=soul)
    party.ren.do("timeless.roll", dc=12, faces=[1])
    assert (party.ren.sheet(), party.gm.scene()) == before


def test_a_guests_sheet_opens_only_at_a_table_that_welcomes_it(party, soul):
    assert [opens(each, soul) for each in (party.gm, party.mika, Caller("Stranger"))] == [True, True, False]
    welcome(party.gm)
    assert [opens(each, soul) for each in (party.gm, party.mika, party.ren)] == [False, False, True]
    assert party.gm.get(f"/characters/{party.ren.character}")["companion"] is None


def test_a_host_gm_cannot_edit_a_guest_or_read_its_notes_and_ledger(party, soul):
    gm = party.gm
    assert "notes" not in gm.get(f"/characters/{soul}")
    assert gm.call("GET", f"/characters/{soul}/ledger").status_code == 403
    assert gm.call("PUT", f"/characters/{soul}", {"name": "Mud"}).status_code == 403
    assert "only a guest" in gm.refused("character.revise", character=soul, fields={"name": "Mud"})
    assert party.ren.call("PUT", f"/characters/{soul}", {"name": "Ember"}).json()["name"] == "Ember"


@pytest.mark.parametrize("how", ["unlinks", "empties the seat", "is removed", "is handed over"])
def test_a_soul_leaves_with_its_share_of_the_quest(party, soul, how):
    gm, ren = party.gm, party.ren
    gm.do("timeless.open_quest", title="The Glass Tower")
    ren.do("timeless.propose", **PROPOSAL)
    {
        "unlinks": lambda: ren.do("seat.companion"),
        "empties the seat": lambda: ren.do("seat.character"),
        "is removed": lambda: gm.do("seat.remove", seat=ren.seat),
        "is handed over": lambda: gm.do("seat.hand_over", character=ren.character, seat=gm.seat),
    }[how]()
    gm.do("timeless.close_quest")
    assert (psyche(ren, soul), opens(gm, soul)) == (1, False)
    assert "The Glass Tower" in ren.get(f"/characters/{soul}/ledger")["lines"][0]["reason"]


def test_the_souls_page_tells_each_table_only_its_own_story(party, soul):
    hal, there = another_table(party.ren, soul)
    quest(party.gm, "The Glass Tower")
    quest(hal, "CANARY quest")
    hal.do("adjust", character=soul, field="psyche", value=7, reason="CANARY reason")
    for viewer in (party.gm, party.mika):
        page = viewer.page(f"/characters/{soul}/")
        assert "The Glass Tower" in page.select_one("#lives").text
        assert not any(secret in str(page) for secret in ("CANARY", hal.campaign, there.character))
        assert viewer.get(f"/characters/{soul}/lives")["lives"][1] == {
            "name": "Amano", "character": None, "campaign": None, "ended": False, "earned": {"Psyche": 4},
        }  # fmt: skip
    story = party.ren.page(f"/characters/{soul}/").select_one("#lives").text
    assert all(
        each in story for each in ("The Glass Tower", "CANARY campaign", "CANARY quest", "CANARY reason")
    )


def test_an_incarnation_that_is_unlinked_stays_in_the_story(party, soul):
    quest(party.gm, "The Glass Tower")
    link(party.ren, None)
    [life] = party.ren.get(f"/characters/{soul}/lives")["lives"]
    assert (life["name"], life["ended"], life["earned"]) == ("Okafor", True, {"Psyche": 3})


def test_the_gm_of_a_souls_own_campaign_learns_nothing_of_others_even_by_taking_it_over(party, soul):
    quest(party.gm, "CANARY quest")
    hal = Caller("Hal").found("timeless")
    party.ren.post(f"/invites/{hal.invite}", character=soul)
    quest(hal, "The Salt Road")

    def assert_only_the_salt_road_is_named():
        lines = hal.get(f"/characters/{soul}/ledger")["lines"]
        assert [(line["reason"], line["balance"]) for line in lines] == [
            ("The Salt Road: there from start to end", 6),
            ("At another table", 3),
        ]
        assert "CANARY" not in str(hal.page(f"/characters/{soul}/"))

    assert_only_the_salt_road_is_named()
    hal.do("seat.hand_over", character=soul, seat=hal.seat)
    assert_only_the_salt_road_is_named()
    assert party.ren.get(f"/characters/{party.ren.character}")["companion"] is None


def test_a_soul_that_is_handed_over_leaves_the_open_pages_of_its_other_tables(
    party, soul, django_capture_on_commit_callbacks
):
    ren, gm = party.ren, Caller("Hal").found("timeless")
    ren.post(f"/invites/{gm.invite}", character=soul)
    before = Campaign.objects.get(id=ren.campaign).revision  # A hub reads again only when this has moved.
    with django_capture_on_commit_callbacks(execute=True):
        gm.do("seat.hand_over", character=soul, seat=gm.seat)
    assert Campaign.objects.get(id=ren.campaign).revision > before


def test_linking_a_seated_character_locks_its_table_first_as_a_roll_does(party, monkeypatch):
    """In the other order, PostgreSQL would find a deadlock and cancel one of the two."""
    locks = []

    def note_campaign_locks(execute, sql, *rest):
        locks.extend(["campaign"] if sql.startswith(f"UPDATE {Campaign._meta.db_table} ") else [])
        return execute(sql, *rest)

    monkeypatch.setattr(
        QuerySet, "select_for_update", lambda rows, **how: locks.append(rows.model._meta.model_name) or rows
    )
    with connection.execute_wrapper(note_campaign_locks):
        party.ren.pages.post(
            f"/characters/{party.ren.character}/", {"host": party.ren.character, "roll": "timeless"}
        )
    # A device is noted in a transaction of its own, before the page runs.
    assert next(lock for lock in locks if lock not in ("device", "person")) == "campaign"
