import gc
import weakref
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from markdown_it import MarkdownIt

from sessions.library import fields
from sessions.library.layout import layout_at
from sessions.models import Campaign
from tests.support.cast import Caller
from tests.support.props import Editor, edit, next_frame, prepare, read, titles


def all_that_reaches(caller, prop):
    api = [f"/campaigns/{caller.campaign}/{path}" for path in ("props", f"props/{prop}", "log")]
    pages = [f"{caller.table}{path}" for path in ("", "props/", f"props/{prop}/", "frames/")]
    return [caller.call("GET", path).text for path in api] + [caller.pages.get(path).text for path in pages]


def test_a_secret_prop_leaves_an_outsider_everything_as_it_was(party):
    gm, mika = party.gm, party.mika
    prepare(gm, "scene", "The dining car", revealed=True)
    frame = next_frame(mika)
    before = all_that_reaches(mika, "neverwas")
    prop = prepare(gm, "clock", "CANARY", text="CANARY")
    gm.do("prop.tick", prop=prop)
    gm.do("prop.reveal", prop=prop, to=[party.ren.seat])
    edit(gm, prop, title="CANARY again")
    prepare(gm, "note", "CANARY")
    assert all_that_reaches(mika, prop) == before
    gm.do("prop.hide", prop=prop)
    gm.do("prop.delete", prop=prop)
    assert frame().status_code == 204


def test_the_gms_side_of_an_open_card_never_reaches_a_player(party):
    card = prepare(party.gm, "card", "Brandt", text="Grey coat.", gm_text="CANARY", revealed=True)
    frame = next_frame(party.ren)
    before = all_that_reaches(party.ren, card)
    edit(party.gm, card, gm_text="CANARY, the Hostile")
    assert frame().status_code == 204
    assert all_that_reaches(party.ren, card) == before
    assert "Grey coat." in "".join(before)
    assert "CANARY" not in "".join(before)
    assert read(party.gm, card)["gm_text"] == "CANARY, the Hostile"


def test_a_reveal_to_one_more_seat_is_told_to_that_seat_alone(party):
    gm, ren, mika = party.gm, party.ren, party.mika
    prop = prepare(gm)
    gm.do("prop.reveal", prop=prop, to=[ren.seat])
    frame = next_frame(ren)
    gm.do("prop.reveal", prop=prop, to=[ren.seat, mika.seat])
    assert mika.log()[-1]["text"] == "Revealed the handout “The telegram”."
    gm.do("prop.hide", prop=prop, seats=[mika.seat])
    assert frame().status_code == 204
    assert (titles(ren), titles(mika)) == (["The telegram"], [])


def test_a_handouts_text_is_fetched_when_opened_and_an_edit_sends_a_frame_without_it(party):
    prop = prepare(party.gm, text="Come at once.", revealed=True)
    frame = next_frame(party.ren)
    edit(party.gm, prop, text="Stay **away**. <img src=x onerror=alert(1)>")
    assert "props" in frame().json()["panels"]
    assert "Stay" not in frame().text
    shown = party.ren.page(f"{party.ren.table}props/{prop}/")
    assert (shown.strong.text, shown.img) == ("away", None)


def test_a_roll_costs_no_prop_query_and_draws_no_prop(party):
    prepare(party.gm, "clock", revealed=True)
    frame = next_frame(party.ren)
    with CaptureQueriesContext(connection) as queries:
        party.ren.do("roll", expression="1d6")
        response = frame()
    assert len(response.json()["entries"]) == 1
    assert not [query for query in queries if '_prop"' in query["sql"] or '_boundary"' in query["sql"]]
    assert not [each.name for each in response.templates if "props" in each.name or "boundaries" in each.name]


def test_a_scene_for_the_whole_table_replaces_the_last_and_one_for_some_stands_beside_it(party):
    prepare(party.gm, "scene", "Platform", revealed=True)
    car, roof = prepare(party.gm, "scene", "Car", text="**Rain** & smoke"), prepare(party.gm, "scene", "Roof")
    party.gm.do("prop.reveal", prop=car)
    party.gm.do("prop.reveal", prop=roof, to=[party.ren.seat])
    assert (titles(party.ren), titles(party.mika)) == (["Car", "Roof"], ["Car"])
    assert party.mika.page().select_one("#props .scene").get_text(": ", strip=True) == "Car: Rain & smoke"


def test_a_clock_stops_at_either_end_and_shrinks_with_its_segments(party):
    gm = party.gm
    clock = prepare(gm, " Clock ", "The border", segments=8, revealed=True)
    assert "already at 0 of 8" in gm.refused("prop.tick", prop=clock, by=-1)
    assert gm.do("prop.tick", prop=clock)[0]["text"] == "The border: 1 of 8."
    assert gm.do("prop.tick", prop=clock, by=20)[0]["text"] == "The border: 8 of 8."
    edit(gm, clock, segments=4)
    assert read(party.ren, clock)["filled"] == 4


def test_a_gm_who_steps_down_keeps_none_of_the_secrets_that_they_prepared(party):
    party.gm.do("seat.role", seat=party.ren.seat, role="gm")
    prepare(party.ren, "note", "CANARY")
    assert titles(party.gm) == ["CANARY"]
    party.gm.do("seat.role", seat=party.ren.seat, role="player")
    assert "CANARY" not in "".join(all_that_reaches(party.ren, "none"))


def test_only_a_gm_of_its_own_campaign_changes_a_prop(party):
    prop = prepare(party.gm, revealed=True)
    party.ren.refused("prop.create", 403, kind="note", title="Mine")
    for action in ("prop.edit", "prop.reveal", "prop.hide", "prop.tick", "prop.delete"):
        party.ren.refused(action, 403, prop=prop)
    assert party.ren.pages.get(f"{party.ren.table}props/{prop}/edit/").status_code == 403
    assert "not in this campaign" in Caller("Sol").found().refused("prop.delete", prop=prop)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "note", "revealed": True}, "for GMs alone"),
        ({"kind": "card", "segments": 4}, "Only a clock"),
        ({"kind": "clock", "segments": 25}, "at most 24"),
        ({"kind": "handout", "image": "none"}, "no such image"),
    ],
)
def test_a_prop_that_makes_no_sense_is_refused_with_its_cause(party, fields, cause):
    assert cause in party.gm.refused("prop.create", title="A prop", **fields)
    assert titles(party.gm) == []


def test_a_campaign_holds_only_so_many_props(party, monkeypatch):
    monkeypatch.setattr(fields, "MOST_PROPS", 1)
    prepare(party.gm)
    assert "Delete some first" in party.gm.refused("prop.create", kind="note", title="More")


def test_two_edits_of_different_fields_both_stay_and_two_of_one_field_conflict(party):
    gm = party.gm
    prop = prepare(gm, text="One", gm_text="Two")
    first = {"prop": prop, "based_on": read(gm, prop)["revisions"]}
    gm.do("prop.edit", **first, text="")
    gm.do("prop.edit", **first, text="One", gm_text="Theirs")
    gm.refused("prop.edit", 409, **first, title="Lost", gm_text="Mine")
    assert "revision of text" in gm.refused("prop.edit", prop=prop, based_on={}, text="Blind")
    assert [read(gm, prop)[field] for field in ("title", "text", "gm_text")] == ["The telegram", "", "Theirs"]


def test_the_editor_shows_a_conflict_beside_what_was_typed_and_then_lets_it_be_saved(party):
    prop = prepare(party.gm, text="One")
    editor = Editor(party.gm, f"{prop}/edit")
    edit(party.gm, prop, text="Theirs", title="Renamed")
    assert not editor.save(text="Mine")
    assert (editor.values["text"], editor.form.select_one("[data-theirs]").text) == ("Mine", "Theirs")
    assert editor.save()
    assert [read(party.gm, prop)[field] for field in ("title", "text")] == ["Renamed", "Mine"]


def test_the_editor_takes_the_longest_text_in_any_script_and_hands_back_a_longer_one(party):
    editor, longest = Editor(party.gm, "new/handout"), "李\r\n" * 99_999 + "李雷"
    assert not editor.save(title="Letter", text=longest + "!")
    assert "limited to 200000" in editor.form.text
    assert editor.values["text"].endswith("李雷!")
    assert editor.save(text=longest)


def test_saving_a_new_prop_twice_makes_one_and_keeps_what_was_typed_in_between(party):
    editor = Editor(party.gm, "new/note")
    assert editor.save(title="Twists")
    assert editor.save(title="Twists")
    assert not editor.save(title="Twists", text="One more")
    assert (titles(party.gm), editor.values["text"]) == (["Twists"], "One more")


def test_a_prop_deleted_during_an_edit_can_be_saved_as_a_new_one(party):
    prop = prepare(party.gm)
    editor = Editor(party.gm, f"{prop}/edit")
    party.gm.do("prop.delete", prop=prop)
    assert not editor.save(title="Rescued")
    assert "deleted while you were editing" in editor.form.text
    assert editor.save()
    assert titles(party.gm) == ["Rescued"]


def test_no_change_tells_one_player_who_else_holds_a_secret_prop(party):
    clock = prepare(party.gm, "clock")
    for player in (party.ren, party.mika):
        party.gm.do("prop.reveal", prop=clock, to=[player.seat])
    party.gm.do("prop.tick", prop=clock)
    edit(party.gm, clock, title="The fuse")
    party.gm.do("prop.delete", prop=clock)
    told = [entry for entry in party.ren.log() if entry["kind"].startswith("prop.")]
    assert [entry["whispered_to"] for entry in told] == [["Ren"]] * 4


@pytest.mark.parametrize("field", ["image", "title", "segments", "command", "based_on.title"])
@pytest.mark.parametrize("junk", ["a b", "²", "\x00"])
def test_junk_in_the_form_is_refused_with_the_text_kept(party, field, junk):
    for path in ("new/clock", f"{prepare(party.gm, 'clock')}/edit"):
        editor = Editor(party.gm, path)
        assert not editor.save(**{field: junk, "text": "Mine", "gm_text": "\x00"})
        assert editor.values["text"] == "Mine"


def test_each_reader_hears_once_of_a_clock_that_several_see(party):
    clock = prepare(party.gm, "clock")
    party.gm.do("prop.reveal", prop=clock, to=[party.ren.seat, party.mika.seat])
    party.gm.do("prop.tick", prop=clock)
    heard = [
        [entry["whispered_to"] for entry in each.log() if entry["kind"] == "prop.tick"]
        for each in (party.gm, party.ren, party.mika)
    ]
    assert heard == [[["Ren", "Mika"]], [["Ren"]], [["Mika"]]]


def test_a_tick_draws_no_scene_again_and_leaves_no_outdated_layout(party):
    for number in range(3):
        party.gm.do(
            "prop.reveal", prop=prepare(party.gm, "scene", text=f"*Room {number}*"), to=[party.ren.seat]
        )
    clock = prepare(party.gm, "clock", revealed=True)
    party.ren.page()
    outdated = weakref.ref(layout_at(party.gm.campaign, Campaign.objects.get().props_revision))
    party.gm.do("prop.tick", prop=clock)
    with mock.patch.object(MarkdownIt, "parse") as parse:
        assert "1/6" in party.ren.page().select_one("#props").text
    gc.collect()
    assert (parse.call_count, outdated()) == (0, None)
