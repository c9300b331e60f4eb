"""Running a case in each game: what starting puts out, and ending puts away."""

import pytest

from tests.support.campaigns import SCRIPTS
from tests.support.cases import case_of, on_table, prop_of, undo
from tests.support.cast import Caller

SA = "sufficiently_advanced"
WAYS = {
    "tva": ("tva.start_dive", "tva.debrief", {"completed": True}),
    "timeless": ("timeless.open_quest", "timeless.close_quest", {}),
    SA: ("session.open", "session.close", {}),
}


def table_of(game):
    gm = Caller("Gail").found(game)
    return gm, Caller("Ren").join(gm, **SCRIPTS[game].CHARACTERS[0] | {"game": game})


def prepared(gm, title):
    case = case_of(gm, title, briefing="Go.")
    prop_of(gm, "scene", f"{title}, outside", case=case)
    prop_of(gm, "scene", f"{title}, inside", case=case)
    return case


@pytest.mark.parametrize("game", WAYS)
def test_a_case_is_out_from_start_to_end_and_the_next_starts_clean(db, game):
    (gm, ren), (start, end, fields) = table_of(game), WAYS[game]
    first, second = prepared(gm, "Trieste"), prepared(gm, "Lisbon")
    clock = prop_of(gm, "clock", "The tunnel", case=first)
    assert gm.page().select_one(".from-library [name=case]")

    assert gm.do(start, case=first)[0]["facts"]["title"] == "Trieste"
    gm.do("prop.reveal", prop=clock)
    assert on_table(ren) == {"Trieste", "Trieste, outside", "The tunnel"}
    gm.do(end, **fields)
    assert on_table(ren) == set()
    assert ren.get(f"/campaigns/{ren.campaign}/props/{clock}")["title"] == "The tunnel"

    assert gm.do(start, case=second, title="Tonight")[0]["facts"]["title"] == "Tonight"
    assert on_table(ren) == {"Lisbon", "Lisbon, outside"}


@pytest.mark.parametrize("game", WAYS)
def test_undo_takes_back_an_end_and_a_start_with_their_case(db, game):
    (gm, ren), (start, end, fields) = table_of(game), WAYS[game]
    case = prepared(gm, "Trieste")
    undo(gm, gm.do(start, case=case))
    assert ren.get(f"/campaigns/{ren.campaign}/library")["props"] == []
    gm.do(start, case=case)
    undo(gm, gm.do(end, **fields))
    assert on_table(ren) == {"Trieste", "Trieste, outside"}
    gm.do(end, **fields)
    assert on_table(ren) == set()


@pytest.mark.parametrize("game", WAYS)
def test_a_case_that_is_gone_cannot_start_and_does_not_hold_up_the_end(db, game):
    (gm, _), (start, end, fields) = table_of(game), WAYS[game]
    case = prepared(gm, "Trieste")
    gm.do(start, case=case)
    gm.do("case.delete", case=case)
    gm.do(end, **fields)
    assert "not in this campaign" in gm.refused(start, case=case)


def test_a_session_left_open_gives_up_its_case_to_the_next(db):
    gm, ren = table_of(SA)
    gm.do("session.open", case=prepared(gm, "Trieste"))
    gm.do("session.open")
    assert on_table(ren) == set()


def test_a_case_that_is_kept_is_on_the_table_next_evening(db):
    gm, ren = table_of(SA)
    gm.do("session.open", case=prepared(gm, "Trieste"))
    assert gm.page().select_one("#session-close [name=keep_case]")
    gm.do("session.close", keep_case=True)
    gm.do("session.open")
    assert on_table(ren) == {"Trieste", "Trieste, outside"}


def test_a_homebrew_gm_can_ask_the_table(db):
    gm, _ = table_of("custom")
    assert gm.page().select_one("#console [data-command='question.ask']")


def test_a_new_scene_puts_out_its_prop_and_renews_the_free_effect_but_revealing_one_does_not(db):
    gm, ren = table_of(SA)
    dock, garden = prop_of(gm, "scene", "The dock"), prop_of(gm, "scene", "The garden")
    ren.do(f"{SA}.use_theme", theme=ren.sheet()["themes"][0]["name"], level="trivial")
    gm.do("prop.reveal", prop=dock)
    assert ren.sheet()["free_effect_used"]
    gm.do(f"{SA}.new_scene", prop=garden)
    assert (on_table(ren), ren.scene()["title"]) == ({"The garden"}, "The garden")
    assert not ren.sheet()["free_effect_used"]
    gm.do(f"{SA}.new_scene", title="The void")
    assert on_table(ren) == set()


def test_a_card_is_an_opponent_with_its_own_ratings(db):
    gm, ren = table_of(SA)
    card = prop_of(gm, "card", "The Auditor", details={"core_value": 4, "capability": 5})
    opened = gm.do(f"{SA}.open_conflict", character=ren.character, card=card)[0]["facts"]
    assert (opened["sides"][1]["name"], opened["sides"][1]["total"]) == ("The Auditor", (4 + 2) * 5)
    assert on_table(ren) == {"The Auditor"}
    (stand,) = ren.do(f"{SA}.take_stand", conflict=opened["conflict"], capability="biotech", intent="Stall")
    assert ("“Stall”" in stand["text"], stand["facts"]["intent"]) == (True, "Stall")
