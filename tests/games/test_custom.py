"""A GM's own game at a real table."""

import json
import re
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from rules.custom.presets import PRESETS
from sessions.live import presence
from tests.sessions.chronicle.test_secrets import comparable
from tests.support.cast import Caller, soup
from tests.support.definitions import NIGHT_COURIERS
from tests.support.displays import OpenDisplay
from tests.support.moving import exported, imported
from tests.support.views import panels_of

pytestmark = pytest.mark.django_db
DOUBT = '\n[tracks.doubt]\nlabel = "Doubt"\nmax = 900\nsecret = true\n'


def table_of(text):
    gm = Caller("Gail").found("custom")
    gm.do("custom.define", text=text)
    gm.do("campaign.configure", players_enter_dice=True)
    return gm


def seat(gm, name="Ren", **fields):
    player = Caller(name).join(gm)
    player.character = player.post("/characters", game="custom", name="Wick", campaign=gm.campaign, **fields)[
        "id"
    ]
    player.do("seat.character", character=player.character)
    return player


@pytest.fixture
def gm():
    return table_of(NIGHT_COURIERS)


@pytest.fixture
def ren(gm):
    return seat(gm, values={"nerve": 2})


def test_a_move_has_the_first_outcome_that_holds_and_the_odds_that_it_had(gm, ren):
    (entry,) = ren.do("custom.move", move="run", faces=[6, 2, 6], intent="Over the roofs")
    facts = entry["facts"]
    assert (facts["total"], facts["faces"], facts["outcome"]) == (6, [6, 2, 6], "Critical")
    assert facts["chances"] == {
        "Critical": 16 / 216,
        "Clean": 75 / 216,
        "At a cost": 98 / 216,
        "Caught": 27 / 216,
    }
    assert "Over the roofs" in entry["text"]
    facts = ren.do("custom.move", move="face_off", faces=[3, 5])[0]["facts"]
    assert (facts["total"], facts["outcome"]) == (5, "You blink")


def test_an_outcome_moves_tracks_as_far_as_their_ends_and_undo_puts_them_back(gm, ren):
    ren.do("custom.track", track="stress", by=6)
    (entry,) = ren.do("custom.move", move="run", answers={"bonus": 2}, faces=[1] * 5)
    assert (ren.sheet()["values"], gm.scene()["values"]) == ({"nerve": 2, "stress": 8}, {"heat": 1})
    gm.do("undo", command=entry["command"])
    assert (ren.sheet()["values"]["stress"], gm.scene()["values"]) == (6, {"heat": 0})


def test_every_formula_of_a_move_reads_the_figures_as_they_stood():
    tracks = "".join(
        f'[tracks.{key}]\nlabel = "{key}"\nmax = 9\nstart = {n}\n' for n, key in enumerate("ab", 1)
    )
    swap = '[moves.swap]\nlabel = "Swap"\noutcomes = [{ label = "Done", change = { a = "@b - @a", b = "@a - @b" } }]'
    ren = seat(table_of(f'title = "Swaps"\n{tracks}{swap}'))
    assert ren.do("custom.move", move="swap")[0]["facts"]["chances"] == {"Done": 1}
    assert ren.sheet()["values"] == {"a": 2, "b": 1}


def test_what_a_move_cannot_do_is_refused_before_any_die_and_nothing_after(gm, ren):
    assert "from 0 to 2" in ren.refused("custom.move", move="run", answers={"bonus": 3})
    assert "doesn't ask for luck" in ren.refused("custom.move", move="run", answers={"luck": 1})
    gm.do("custom.define", text=NIGHT_COURIERS.replace("@mine > @theirs", "6 / (@theirs - @theirs) == 0"))
    assert ren.do("custom.move", move="face_off")[0]["facts"]["outcome"] == "You hold"
    gm.do("custom.define", text=NIGHT_COURIERS.replace('"1d10"', '"1d10 / @stress"'))
    assert "can't be rolled as things stand" in ren.refused("custom.move", move="face_off")
    assert "void" not in [entry["kind"] for entry in gm.log()]


def test_a_player_moves_their_own_tracks_and_the_gm_any():
    gm = table_of(NIGHT_COURIERS.replace("secret = true", ""))
    ren, mika = seat(gm), seat(gm, "Mika")
    ren.refused("custom.track", 403, track="heat", by=1)
    ren.refused("custom.track", 403, track="stress", by=1, character=mika.character)
    gm.do("custom.track", track="heat", by=99)
    assert "Frayed" in gm.do("custom.track", track="stress", by=5, character=mika.character)[0]["text"]
    assert (ren.scene()["values"], mika.sheet()["values"]["stress"]) == ({"heat": 10}, 5)


def all_that_reaches(player):
    at, of = f"/campaigns/{player.campaign}", f"/characters/{player.character}"
    calls = [at, f"{at}/log", f"{at}/rules", f"{at}/export", f"{at}/chronicle", of, f"{of}/export"]
    pages = ["", "?introduce", "rules/", "rules/file/", "build/", "chronicle/", "chronicle/export/markdown/"]
    session = player.get(f"{at}/sessions")["sessions"][-1]["id"]
    pages += [f"chronicle/sessions/{session}/", f"chronicle/replay/{session}/"]
    answers = [
        *(player.call("GET", call) for call in calls),
        *(player.pages.get(path) for path in [f"{of}/", f"{of}/edit/", *(f"{at}/{page}" for page in pages)]),
        player.pages.post(f"{at}/preview/", {"action": "custom.move", "move": "run"}),
    ]
    assert {answer.status_code for answer in answers} == {200}
    return b"".join(answer.getvalue() for answer in answers).decode()


def test_a_game_with_secret_tracks_looks_to_a_player_and_a_display_like_one_with_none():
    without = re.sub(r"(?s)\[tracks\.heat\].*?\n\n|, heat = 1", "", NIGHT_COURIERS)
    seen = []
    for text in (without, NIGHT_COURIERS + DOUBT):
        gm = table_of(text)
        ren, display = seat(gm), OpenDisplay(gm)
        gm.do("session.open")
        caught = ren.do("custom.move", move="run", faces=[1, 1])
        gm.do("undo", command=caught[0]["command"])
        ren.do("custom.move", move="run", faces=[1, 1])
        if text != without:
            gm.do("custom.track", track="doubt", by=3, character=ren.character)
            gm.do("adjust", field="heat", value=4, reason="The watch is closing in")
        seen.append(comparable(f"{caught}\n{display.poll()}\n{all_that_reaches(ren)}"))
    plain, secretive = seen
    assert "Make a run" in plain
    assert secretive.splitlines() == plain.splitlines()
    assert gm.scene()["secrets"] == {ren.character: {"doubt": 3}}
    assert "Doubt" in gm.page(f"{gm.table}rules/").text


def test_to_a_player_a_secret_track_is_as_unknown_as_any_name(gm, ren):
    gm.do("campaign.house_rules", rules={"own_moves": True})

    def refusals(key):
        sentences = [
            ren.refused("custom.track", track=key, by=1),
            ren.refused("say", text=f"2d6+@{key}"),
            ren.refused("custom.own_move", label="Peek", roll=f"1d6 + @{key}"),
            ren.refused("character.revise", fields={"name": "Wick", "values": {key: 1}}),
        ]
        return [sentence.replace(key, "KEY") for sentence in sentences]

    assert refusals("heat") == refusals("frost")


def test_a_change_to_secrets_alone_changes_nothing_for_a_player(gm, ren, monkeypatch):
    monkeypatch.setattr(presence, "here", frozenset)

    def seen():
        return panels_of(ren), ren.log(), ren.get(f"/campaigns/{ren.campaign}"), ren.sheet()

    before = seen()
    gm.do("custom.track", track="heat", by=3)
    gm.do("custom.define", text=NIGHT_COURIERS + DOUBT)
    gm.do("custom.track", track="doubt", by=3, character=ren.character)
    assert seen() == before


def test_a_track_keeps_its_value_as_it_turns_secret_and_back():
    open_doubt = NIGHT_COURIERS + DOUBT.replace("secret = true", "")
    gm = table_of(open_doubt)
    ren = seat(gm)
    ren.do("custom.track", track="doubt", by=5)
    gm.do("custom.define", text=NIGHT_COURIERS + DOUBT)
    gm.do("custom.track", track="doubt", by=1, character=ren.character)
    assert "doubt" not in json.dumps(ren.sheet())
    gm.do("custom.define", text=open_doubt)
    assert ren.sheet()["values"]["doubt"] == 6


def test_a_bad_definition_is_refused_and_the_old_one_stands(gm):
    assert "tracks.stress.max" in gm.refused(
        "custom.define", text=NIGHT_COURIERS.replace("@nerve", "@stress", 1)
    )
    assert "either" in gm.refused("custom.define")
    assert "d6_pool" in gm.refused("custom.define", preset="chess")
    assert gm.scene()["definition"] == NIGHT_COURIERS


def test_a_change_of_rules_loses_no_value_rewrites_no_entry_and_can_be_undone(gm, ren):
    ren.do("custom.move", move="run", faces=[4, 4, 4])
    before, said = ren.sheet(), ren.page().select_one('[data-kind="custom.move"]').text
    changed = gm.do("custom.define", preset="blank")[0]
    assert ren.sheet()["values"] == {"nerve": 2, "stress": 1, "skill": 1, "harm": 0}
    assert ren.page().select_one('[data-kind="custom.move"]').text == said
    gm.do("undo", command=changed["command"])
    assert ren.sheet() == before
    gm.do("custom.define", preset="blank")
    gm.do("custom.define", text=NIGHT_COURIERS)
    assert ren.sheet()["values"].items() >= before["values"].items()


def test_a_tap_that_was_meant_for_the_old_rules_is_refused(gm, ren):
    meant_for = ren.get(f"/campaigns/{ren.campaign}")["meant_for"]
    gm.do("custom.define", text=NIGHT_COURIERS.replace("d6kh1", "d8kh1"))
    assert "rules have changed" in ren.refused("custom.move", move="run", meant_for=meant_for)


def test_a_character_keeps_its_values_and_labels_in_its_file_and_at_another_table(gm, ren):
    ren.do("custom.track", track="stress", by=3)
    file = ren.call("GET", f"/characters/{ren.character}/export").getvalue()
    sol = Caller("Sol").join(table_of(PRESETS["blank"]))
    sol.character = sol.call("POST", "/characters/import", file).json()["id"]
    assert "Make a run" in sol.page(f"/characters/{sol.character}/").text
    edited = sol.call("PUT", f"/characters/{sol.character}", {"name": "Wick", "values": {"nerve": 3}})
    assert edited.json()["sheet"]["values"] == {"nerve": 3, "stress": 3}
    sol.do("seat.character", character=sol.character)
    assert sol.sheet()["values"] == {"nerve": 3, "stress": 3, "skill": 1, "harm": 0}
    assert sol.page(f"/characters/{sol.character}/").select_one(".kept").text.split() == [
        "Nerve",
        "3",
        "Stress",
        "3",
    ]


def test_the_longest_definition_travels_in_a_campaigns_file_with_its_secrets():
    text = (NIGHT_COURIERS + DOUBT).ljust(20_000, "#")
    gm = table_of(text)
    gm.do("custom.track", track="doubt", by=3, character=seat(gm).character)
    moved = imported(exported(gm))
    character = moved.get(f"/campaigns/{moved.campaign}")["seats"][1]["character"]
    assert (moved.scene()["definition"], moved.scene()["secrets"]) == (text, {character: {"doubt": 3}})


def test_a_new_character_keeps_to_the_campaigns_stats_and_points():
    gm = table_of(PRESETS["d6_pool"])

    def refusal(**values):
        body = {"game": "custom", "name": "Wick", "campaign": gm.campaign, "values": values}
        return gm.call("POST", "/characters", body).json()["detail"]

    assert refusal(fight=4) == "Fight must be from 0 to 3."
    assert refusal(fight=3, prowl=3, sway=2) == "The stats add up to 8, and the most is 7."
    assert "no stat or track called job" in refusal(job=1)


@pytest.mark.parametrize(("preset", "points"), [("d6_pool", 7), ("2d6_moves", 3), ("challenge_dice", 9)])
def test_the_builder_spends_what_is_left_of_the_points(preset, points):
    ren = Caller("Ren").join(gm := table_of(PRESETS[preset]))
    stats = [each["name"] for each in ren.page(f"{ren.table}build/").select("[name^=stat_][checked]")]
    ren.pages.post(f"{ren.table}build/", {"roll": "whole", stats[0]: "2"})
    ren.character = gm.get(f"/campaigns/{gm.campaign}")["seats"][1]["character"]
    values = [ren.sheet()["values"][name.removeprefix("stat_")] for name in stats]
    assert (values[0], sum(values)) == (2, points)


def test_the_first_three_buttons_have_keys_which_a_preview_keeps():
    ren = seat(table_of(PRESETS["heart_rate"].replace(', { label = "Cool", value = "@cool" }', "")))
    keyed = [(each["data-key"], each.b.text) for each in ren.page().select("#actions [data-key]")]
    assert keyed == [("1", "Muscle"), ("2", "Reflex"), ("3", "Catch your breath")]
    preview = ren.pages.post(f"{ren.table}preview/", {"action": "custom.move", "move": "breathe"})
    assert soup(preview).button["data-key"] == "3"


def test_a_move_of_ones_own_needs_the_gms_leave(gm, ren):
    knife = {"label": "Knife", "roll": "2d6 + @nerve", "success": 10, "partial": 7}
    ren.refused("custom.own_move", 403, **knife)
    gm.do("campaign.house_rules", rules={"own_moves": True})
    ren.do("custom.own_move", **knife)
    facts = ren.do("custom.move", move="own:Knife", faces=[3, 2])[0]["facts"]
    assert (facts["outcome"], facts["chances"]["Success"]) == ("Partial", 15 / 36)
    ren.do("custom.own_move", label="Knife")
    assert "no move called" in ren.refused("custom.move", move="own:Knife")


def test_a_typed_roll_reads_the_characters_figures_as_they_now_stand(gm, ren):
    assert ren.do("say", text="2d6+@nerve", faces=[3, 4])[0]["facts"]["total"] == 9
    assert ren.do("say", text="I run [[1d6+@nerve]] miles", faces=[1])[-1]["text"] == "I run **3** miles"
    ren.do("roll.save", name="Steady", expression="1d6+@nerve")
    gm.do("adjust", character=ren.character, field="nerve", value=3, reason="Practice")
    assert "@nerve" in panels_of(ren)["voices"].replace("%40", "@")
    assert (
        gm.do("roll", expression="1d6+@nerve", character=ren.character, faces=[1])[0]["facts"]["total"] == 4
    )
    assert "unknown name" in gm.refused("roll", expression="1d6+@nerve")


def test_a_new_campaign_begins_by_choosing_its_rules_which_its_invite_then_names():
    browser = Client()
    choose = browser.post("/", {"title": "Tides", "name": "Gail", "game": "custom"}).url
    assert len(soup(browser.get(choose)).select("[name=preset]")) == 6
    seats = browser.post(choose, {"id": uuid4(), "preset": "heart_rate"}, follow=True)
    invite = soup(seats).select_one("#shared-link")["value"]
    assert "to play Redline" in soup(Client().get(invite)).text


def test_the_file_comes_back_as_it_was_uploaded_and_a_bad_one_is_explained(gm):
    def upload(content):
        form = {"id": uuid4(), "file": SimpleUploadedFile("rules.toml", content)}
        return soup(gm.pages.post(f"{gm.table}rules/choose/", form, follow=True)).text

    text = NIGHT_COURIERS.replace("Night", "Café")
    assert "How Café Couriers plays" in upload(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "not plain text" in upload(text.encode("utf-16"))
    assert "20,000 characters" in upload(b"#" * 100_000)
    assert "stats.nerve.maximum: Is an unknown key" in upload(text.replace("max = 3", "maximum = 3").encode())
    assert gm.pages.get(f"{gm.table}rules/file/").getvalue().decode() == text
