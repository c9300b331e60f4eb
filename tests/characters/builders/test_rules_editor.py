import re
import tomllib
from urllib.parse import urlencode

import pytest
import tomli_w
from django.conf import settings as django_settings

from characters.builders.homebrew import shapes
from characters.builders.homebrew.editor import LARGEST_DRAFT
from characters.builders.homebrew.rows import Node, row_of
from characters.builders.homebrew.writing import Writing
from characters.plumbing import rates
from config.front.bodies import LARGEST_BODY
from rules.custom import definition as parts
from rules.custom.presets import PRESETS
from rules.custom.reading import MOST_CHARACTERS, read_definition
from sessions.models import Campaign, Command
from tests.support.cast import Caller
from tests.support.definitions import MARKUP, NIGHT_COURIERS, random_definition
from tests.support.rules_editor import Editor

ODDITIES = """
title = "Odd but valid"
text = "Two\\n\\nparagraphs"
tracks.a = { label = "A", max = "7", start = "0", style = "meter" }
fields.b = { label = "B", suggestions = ["7", "x, y"] }
moves.a = { label = "12", roll = { only = " 1d6\\n+ 1" }, outcomes = [
  { when = 1, label = "1" }, { when = "7-9", label = "x" }, { when = "@total >= 07", label = "y" }, { label = "z" }] }
[moves.c]
label = "C"
ask.b = { label = "B", min = 2, choices = [{ label = "One", value = "1" }] }
roll = { p = "1d4", q = "1d6" }
instead = [{ when = "@b", roll = { p = "2d4", q = "3" } }]
outcomes = [{ label = "z" }]
"""


@pytest.fixture
def gm(db):
    return Caller("Gail").found("custom", "Night shift")


@pytest.fixture
def couriers(gm):
    gm.do("custom.define", text=NIGHT_COURIERS)
    return gm


@pytest.fixture
def ren(couriers):
    ren = Caller("Ren").join(couriers, game="custom", name="Wick")
    couriers.do("adjust", character=ren.character, field="nerve", value=3, reason="Seasoned")
    ren.do("custom.track", track="stress", by=8)
    return ren


def saved(gm):
    return tomllib.loads(gm.scene()["definition"])


def through_every_form(gm, text):
    gm.do("custom.define", text=text)
    editor = Editor(gm)
    for opener in editor.page.select(".opener"):
        editor.send({"do": opener["value"]})
        assert not editor.page.select("img")
    assert editor.send({}).text("#standing") == "No changes"
    editor.send({"do": opener["value"]}).fill(Title="Renamed").save()
    return gm.scene()["definition"]


@pytest.mark.slow
@pytest.mark.parametrize("text", [*PRESETS.values(), NIGHT_COURIERS, ODDITIES], ids=[*PRESETS, "spec", "odd"])
def test_a_definition_comes_through_every_form_unchanged(gm, text):
    expected = read_definition(text).model_copy(update={"title": "Renamed"})
    assert through_every_form(gm, text) == tomli_w.dumps(expected.data, indent=2)


@pytest.mark.parametrize("seed", range(2))
def test_any_definition_comes_through_every_form_unchanged(gm, seed):
    expected = read_definition(text := random_definition(seed)).model_copy(update={"title": "Renamed"})
    assert MARKUP in text
    assert through_every_form(gm, text) == tomli_w.dumps(expected.data, indent=2)


def test_any_definition_comes_back_from_its_rows_unchanged():
    for seed in range(150):
        definition = parts.Definition.model_validate(tomllib.loads(random_definition(seed)))
        writing = Writing(Node(row_of(definition.data, pinned=seed % 2 == 0)))
        assert (parts.Definition.model_validate(writing.data).toml, writing.mistakes) == (definition.toml, [])


@pytest.mark.parametrize(
    ("shape", "part"),
    [
        *[(shapes.GAME, parts.Definition), (shapes.STAT, parts.Stat), (shapes.TRACK, parts.Track)],
        *[(shapes.ZONE, parts.Zone), (shapes.FIGURE, parts.Figure), (shapes.FIELD, parts.TextField)],
        *[(shapes.MOVE, parts.Move), (shapes.ASK, parts.Ask), (shapes.CHOICE, parts.Choice)],
        *[(shapes.INSTEAD, parts.OtherRoll), (shapes.OUTCOME, parts.Outcome)],
    ],
)
def test_every_key_of_a_definition_has_its_input(shape, part):
    keys = {field.alias or name for name, field in part.model_fields.items()} - {"version"}
    assert {each.name for each in (*shape.inputs, *shape.lists)} - {"key", "test"} == keys


def test_saving_with_no_change_keeps_the_gms_own_file_and_logs_nothing(couriers):
    log = couriers.log()
    assert "plays by these rules already" in Editor(couriers).press("Make a run").save().text()
    assert (couriers.scene()["definition"], couriers.log()) == (NIGHT_COURIERS, log)


def largest_definition():
    """One move with all that a move can have, and then the smallest rows up to the limit of length."""
    tracks = {key: {"label": key, "max": 1} for key in "abcdefghijklmnop"}
    outcome = {"label": "x", "change": dict.fromkeys("abcdefgh", 1)}
    small = {"label": "x", "outcomes": [outcome | {"when": 1}] * 3 + [outcome]}
    rolls = {f"r{n}": "1d6" for n in range(4)}
    fullest = {
        "label": "Fullest",
        "ask": {f"q{n}": {"label": "x", "choices": [{"label": "x", "value": 1}] * 12} for n in range(4)},
        "let": {f"l{n}": 1 for n in range(4)},
        "roll": rolls,
        "instead": [{"when": 0, "roll": rolls}] * 4,
        "outcomes": [outcome | {"when": "@r0 > @r1"}] * 11 + [outcome],
    }
    stats = {f"s{n}": {"label": "x", "max": 1} for n in range(24)}
    data = {"title": "Vast", "stats": stats, "tracks": tracks, "moves": {"fullest": fullest}}
    while len(parts.Definition.model_validate(data).toml) <= MOST_CHARACTERS:
        data["moves"][f"m{len(data['moves'])}"] = small
    data["moves"].popitem()
    return parts.Definition.model_validate(data).toml


@pytest.mark.slow
def test_the_largest_definition_fits_the_limits_of_a_form(gm):
    gm.do("custom.define", text=(text := largest_definition()))
    editor = Editor(gm).press("Fullest")
    assert len(text) > 0.97 * MOST_CHARACTERS
    assert 400 < len(editor.fields) < django_settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    assert len(editor.fields["outline"]) < LARGEST_DRAFT * 0.6
    assert len(urlencode(editor.fields)) < LARGEST_BODY / 2
    assert "There can be 24 stats at most" in editor.text("#stats")
    editor.fill(Name="Full").save()
    assert gm.scene()["definition"] == text.replace("Fullest", "Full").replace("fullest", "full")


def test_a_game_past_the_limit_of_length_is_kept_but_not_saved(gm):
    gm.do("custom.define", text=(text := largest_definition()))
    editor = Editor(gm).fill(Pitch="Long. " * 600).save()
    assert "limited to 20,000 characters" in editor.text(".mistakes")
    assert (editor.value("Pitch"), gm.scene()["definition"]) == ("Long. " * 600, text)


def test_keys_come_from_labels_and_never_collide(gm):
    editor = Editor(gm)
    for label in ("Sang-froid élevé", "Harm", "Total", "勇気", "2nd sight"):
        editor.press("Add a stat").fill(Name=label)
    editor.save()
    assert list(saved(gm)["stats"]) == ["skill", "sang_froid_eleve", "harm_2", "total_2", "stat", "nd_sight"]


def test_formulas_and_changes_follow_a_key(couriers):
    editor = Editor(couriers).press("Nerve").fill(Key="grit").press("Stress").fill(Key="strain")
    editor.press("Make a run").fill("Question 1", Key="edge").save()
    renamed = NIGHT_COURIERS.replace("nerve", "grit").replace("stress", "strain").replace("bonus", "edge")
    assert saved(couriers) == read_definition(renamed).data


def test_a_new_label_brings_a_new_key_only_until_values_are_stored_under_the_old(gm):
    Editor(gm).press("Skill").fill(Name="Nerve").save()
    assert saved(gm)["moves"]["try"]["roll"] == "1d6 + @nerve"
    Caller("Ren").join(gm, game="custom", name="Wick")
    Editor(gm).press("Nerve").fill(Name="Grit").save()
    assert saved(gm)["stats"] == {"nerve": {"label": "Grit", "max": 3, "start": 1}}


def test_parts_are_duplicated_moved_removed_and_put_back(couriers):
    editor = Editor(couriers).press("Face off").press("Duplicate Face off").press("Move Face off copy up")
    editor.press("Make a run").press("Remove Make a run")
    assert editor.parts("moves") == ["Face off copy", "Face off"]
    editor.press("Put Make a run back").save()
    moves = saved(couriers)["moves"]
    assert list(moves) == ["run", "face_off_copy", "face_off"]
    assert moves["face_off_copy"] == moves["face_off"] | {"label": "Face off copy"}


def test_the_last_outcome_is_always_the_otherwise_and_keeps_its_test_for_later(couriers):
    editor = Editor(couriers).press("Face off").press("Move You hold down")
    assert editor.problem("Number", "Outcome 1") == "Is needed."
    assert editor.press("Move You hold up").text("#standing") == "No changes"
    editor.press("Add an outcome").fill("Outcome 2", When="<=", Number="@nerve or 1").save()
    tests = [each.get("when") for each in saved(couriers)["moves"]["face_off"]["outcomes"]]
    assert tests == ["@mine > @theirs", "@total <= (@nerve or 1)", None]


def test_a_comparison_that_becomes_a_formula_means_the_same(gm):
    editor = Editor(gm).press("Try something").fill("Outcome 1", When="")
    assert editor.value("Formula", "Outcome 1") == "@total >= 5"


@pytest.mark.parametrize(
    ("part", "group", "label", "typed", "problem"),
    [
        ("Nerve", None, "Name", "", "Is needed"),
        ("Nerve", None, "Name", "x" * 61, "60 characters"),
        ("Nerve", None, "Name", "a\x07", "control character"),
        ("Nerve", None, "Highest", "three", "whole number"),
        ("Nerve", None, "Highest", "9" * 5000, "whole number"),
        ("Nerve", None, "Highest", "-1", "at least the lowest"),
        ("Nerve", None, "Key", "stress", "is taken"),
        ("Nerve", None, "Key", "no way", "small letters"),
        ("Stress", None, "Highest", "@stress", "loop"),
        ("Stress", "Zone 1", "From", "@nerv", "@nerv is an unknown name"),
        ("Make a run", "Question 1", "Highest", "", "unless it has choices"),
        ("Make a run", "Roll 1", "Dice", "1d6 + @heat", "is secret"),
        ("Make a run", "Outcome 1", "Formula", "@total = 6", "type =="),
        ("Make a run", "Outcome 3", "Add", "1d6", "Dice belong"),
        ("Make a run", "Outcome 4", "Add", "", "Is needed"),
        ("Face off", "Roll 2", "Dice", "1d10 + @luck", "@luck is an unknown name"),
        ("Face off", "Roll 2", "Key", "mine", "is taken"),
    ],
)
def test_a_mistake_is_shown_by_its_field_and_nothing_is_saved_or_lost(
    couriers, part, group, label, typed, problem
):
    editor = Editor(couriers).press(part).fill(group, **{label: typed})
    assert editor.text("#standing") == "1 mistake"
    assert editor.page.select("#trial .option")
    editor.send({"do": editor.page.select_one(".part.open .opener")["value"]}).finish()
    assert problem in editor.problem(label, group)
    assert editor.value(label, group) == typed
    assert editor.page.select_one("#parts")["data-focus"] == editor.control(label, group)["id"]
    assert couriers.scene()["definition"] == NIGHT_COURIERS


def test_removing_a_track_points_to_the_outcomes_that_change_it(couriers):
    editor = Editor(couriers).press("Heat").press("Remove Heat").press("1 mistake")
    assert "That track is gone" in editor.text(".part.open [aria-label='Outcome 4'] [aria-label='Change 2']")
    assert editor.press("Put Heat back").text("#standing") == "No changes"


def test_a_draft_outlives_a_reload_but_is_never_saved_by_surprise(couriers):
    draft = Editor(couriers).press("Nerve").fill(Highest="oops").fields["draft"]
    for _ in range(6):
        Editor(couriers).press("Stress")
    assert Editor(couriers, f"?draft={draft}").value("Highest") == "oops"
    later = Editor(couriers)
    assert "you left changes unsaved: Nerve" in later.text()
    later.fill(Title="Day Couriers").save()
    assert saved(couriers)["stats"]["nerve"]["max"] == 3
    assert "unsaved" not in later.press("Discard them").text()
    assert Editor(couriers).fill(Title="No").press("Discard my changes").value("Title") == "Day Couriers"


def test_the_odds_follow_the_stats_and_answers_that_are_tried(couriers):
    editor = Editor(couriers).press("Make a run").send({"try-nerve": "0"})
    assert "1d6kh1 Critical 0% Clean 17% At a cost 33% Caught 50%" in editor.text("#odds-run")
    # Of 36 throws of two dice, 1 is two sixes, 10 have one six, and 9 have nothing over 3.
    assert "Critical 3% Clean 28% At a cost 44% Caught 25%" in editor.send({"try-bonus": "1"}).text(
        "#odds-run"
    )


def test_a_test_roll_plays_the_unsaved_rules_and_writes_nothing(couriers, ren):
    before = Campaign.objects.get().revision, Command.objects.count()
    editor = Editor(couriers).press("Make a run").fill("Roll 1", Dice="1d2 - 5").send({"do": "roll run"})
    assert re.fullmatch(
        r"[12] Caught Someone saw your face\. .* Stress \+1\. Heat \+1\.", editor.text("#rolled-run")
    )
    assert (Campaign.objects.get().revision, Command.objects.count()) == before


def test_a_secret_track_is_not_offered_to_a_formula_that_players_see(couriers):
    editor = Editor(couriers).press("Make a run")
    offered = [each.text for each in editor.page.select("[data-inserts^='@']")]
    assert offered == ["@bonus", "@total", "@nerve", "@stress"]


def test_a_change_in_mid_campaign_is_shown_first_and_can_be_undone(couriers, ren):
    couriers.do("custom.own_move", character=ren.character, label="Bolt", roll="1d6 + @nerve")
    before = ren.sheet()
    editor = Editor(couriers).press("Nerve").fill(Highest="1", Key="grit")
    editor.press("Heat").fill(Seen_by="").press("Add a field").fill(Name="Vice").finish()
    rows = [[cell.text for cell in row.select("th, td")] for row in editor.page.select("tbody tr")]
    assert rows == [
        ["Nerve", "3", "Gone"],
        ["Stress", "8 of 9", "7 of 7"],
        ["Nerve", "None", "1"],
        ["Vice", "None", "Empty"],
        ["Bolt, their own move", "1d6 + @nerve", "Can't be rolled"],
    ]
    assert "players will see: Heat" in editor.text()
    assert (ren.sheet(), couriers.scene()["definition"]) == (before, NIGHT_COURIERS)

    editor.press("Save the rules")
    assert ren.sheet()["values"] == before["values"] | {"grit": 1, "stress": 7}
    editor.press("Undo")
    assert (ren.sheet(), couriers.scene()["definition"]) == (before, NIGHT_COURIERS)
    assert editor.parts("fields") == ["Vice"]


def test_an_undo_that_play_has_overtaken_says_what_is_in_the_way(couriers, ren):
    editor = Editor(couriers).press("Add a track").fill(Name="Debt").save()
    ren.do("custom.track", track="debt", by=1)
    assert "First undo this" in editor.press("Undo").text()
    assert "debt" in saved(couriers)["tracks"]


def test_a_save_that_is_sent_twice_happens_once(couriers, ren):
    editor, commands = Editor(couriers).fill(Title="Day Couriers").finish(), Command.objects.count()
    for _ in range(2):
        editor.post({"save": ""}, live=False)
    assert Command.objects.count() == commands + 1


def test_two_gms_changes_to_different_parts_both_stay(couriers):
    mine = Editor(couriers).press("Nerve").fill(Highest="4").press("Add a move").fill(Name="Hide")
    theirs = Editor(couriers).fill(Title="Day Couriers").press("Heat").fill(Highest="12")
    theirs.press("Face off").press("Move Face off up").save()
    assert "kept beside yours: Title · Heat · The order of the moves" in mine.finish().text("#meanwhile")
    mine.press("Save the rules")
    data = saved(couriers)
    assert (data["title"], data["stats"]["nerve"]["max"], data["tracks"]["heat"]["max"]) == (
        "Day Couriers",
        4,
        12,
    )
    assert list(data["moves"]) == ["face_off", "run", "hide"]


def test_a_clash_is_shown_before_it_overwrites_even_if_it_comes_during_the_review(couriers, ren):
    mine = Editor(couriers).press("Heat").fill(Highest="4").finish()
    Editor(couriers).press("Heat").fill(Highest="12").save()
    assert re.search("You both changed .*: Heat", mine.press("Save the rules").text("#meanwhile"))
    assert saved(couriers)["tracks"]["heat"]["max"] == 12
    mine.press("Save the rules")
    assert saved(couriers)["tracks"]["heat"]["max"] == 4


def test_changes_that_dont_fit_together_come_back_as_a_mistake(couriers):
    mine = Editor(couriers).press("Add a move").fill("Roll 1", Dice="2d6 + @nerve")
    Editor(couriers).press("Nerve").fill(Key="grit").save()
    assert mine.finish().problem("Dice", "Roll 1") == "@nerve is an unknown name."


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"outline": "{"}, "can't be read"),
        ({"outline": "[" * 5000}, "can't be read"),
        ({"outline": " " * (LARGEST_DRAFT + 1)}, "far past the limit"),
        ({"do": "remove {game}"}, "only to a part"),
        ({"do": "add {game} nothing"}, "no such list"),
    ],
)
def test_a_request_that_no_page_would_send_is_refused_in_a_sentence(gm, fields, problem):
    editor = Editor(gm)
    game = editor.control("Title")["id"].removesuffix("-title")
    response = editor.post({name: text.replace("{game}", game) for name, text in fields.items()})
    assert (response.status_code, problem in response.text) == (422, True)


def test_previews_have_a_budget_which_does_not_stop_a_save(gm, settings, monkeypatch):
    editor = Editor(gm).fill(Title="Quick")
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rates, "RULE_PREVIEWS", rates.Budget("previews", 1, 10**9))
    assert [editor.post({}).status_code for _ in range(2)] == [200, 429]
    editor.save()
    assert saved(gm)["title"] == "Quick"


def test_requests_that_are_under_way_count_against_a_budget(settings):
    settings.RATE_LIMITS, budget = True, rates.Budget("previews", 900, 10**9)
    with (
        budget.spending("Gail"),
        budget.spending("Gail"),
        budget.spending("Hal"),
        pytest.raises(rates.TooFast),
    ):
        budget.spending("Gail").__enter__()
    with budget.spending("Gail"):
        pass


def test_a_game_with_fixed_rules_has_no_editor(party):
    assert party.gm.pages.get(f"{party.gm.table}rules/edit/").status_code == 404
