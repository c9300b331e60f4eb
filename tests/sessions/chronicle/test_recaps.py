"""Recaps and replays. The figures are worked out from the rules, for the dice given."""

from itertools import groupby
from uuid import uuid4

import pytest

from sessions.chronicle import chronicle
from sessions.models import Entry
from tests.support.campaigns import SCRIPTS
from tests.support.campaigns.troupe import Troupe
from tests.support.cast import Caller, soup
from tests.support.reading import export, moment, recap, rolls, sessions, share


def turning_points(told):
    return [(each["title"], each["text"]) for each in told["highlights"]]


def gains(told):
    return {each["name"]: each["gains"] for each in told["gains"]}


def attempt(player, *faces):
    return player.do("tva.attempt", attribute="force", faces=faces)[0]


def traces(view):
    return {pulse["name"]: pulse["trace"] for pulse in view["pulses"].values()}


def troupe_of(game):
    troupe = Troupe.gather(game, SCRIPTS[game].CHARACTERS)
    troupe.gm.do("campaign.configure", players_enter_dice=True)
    troupe.gm.do("session.open")
    return troupe


def test_a_tva_recap_has_who_came_each_heartbeat_the_turning_points_and_the_gains(party):
    gm, ren, mika = party.gm, party.ren, party.mika
    Caller("Absent").join(gm)
    gm.do("session.open")
    party.dive()
    for _ in range(9):
        attempt(ren, 5, 5, 5)
    gm.do("undo", command=attempt(mika, 6, 6, 6)["command"])
    gm.do("star", entry=mika.do("say", text="All aboard")[0]["id"])
    gm.do("tva.debrief", completed=True)

    told = recap(mika)
    assert [(each["name"], each["characters"]) for each in told["attendees"]] == [
        ("Gail", []),
        ("Ren", ["Okafor"]),
        ("Mika", []),
    ]
    assert traces(told["charts"][0]["chart"]) == {"Okafor": list(range(60, 196, 15)), "Voss": [60]}
    assert turning_points(told) == [
        (
            "Unlikeliest success",
            "Okafor succeeded at Force in “The Night Train”, with a chance of 50% on 3 dice.",
        ),
        ("In the zone", "Okafor entered the target zone at 150 bpm."),
        ("Over maximum", "Okafor passed the maximum, at 195 bpm."),
    ]
    assert [each["text"] for each in told["starred"]] == ["All aboard"]
    # 20 for completing it, 100 for no Static, and 5 to the lead.
    assert {name: each[0] for name, each in gains(told).items()} == {"Okafor": "+125 CP", "Voss": "+120 CP"}


def test_a_dive_carried_over_is_charted_from_its_start_and_only_up_to_the_sessions_end(party):
    party.gm.do("session.open")
    attempt(party.dive().ren, 4, 4, 4)
    party.gm.do("session.open")
    attempt(party.ren, 5, 5, 5)
    charted = [traces(recap(party.ren, index)["charts"][0]["chart"])["Okafor"] for index in (0, 1)]
    assert charted == [[60, 72], [60, 72, 87]]


def test_a_replay_shows_the_monitor_and_the_log_as_they_stood(party):
    ren = party.dive().ren
    first = attempt(ren, 4, 4, 4)
    party.gm.do("undo", command=attempt(ren, 6, 6, 6)["command"])
    second = attempt(ren, 5, 5, 5)
    dive = sessions(ren)[0]["chapters"][0]["id"]
    moments = [moment(ren, dive, number) for number in (1, 2, 3, 99)]
    assert [traces(each["centrepieces"]["tva"])["Okafor"] for each in moments] == [
        [60],
        [60, 72],
        [60, 72, 87],
        [60, 72, 87],
    ]
    assert [each["entries"][0]["id"] for each in moments[1:3]] == [first["id"], second["id"]]
    vitals = ren.page(f"{ren.table}chronicle/replay/{dive}/?moment=2").select_one(".vitals")
    assert (vitals.select_one(".bpm").text, vitals.select_one(".label").text) == ("72", "Below target")


def test_a_timeless_recap_tells_of_the_backlash_and_the_unlikeliest_success(db):
    troupe = troupe_of("timeless")
    gm, ren = troupe.gm, troupe.ren
    gm.do("timeless.open_quest", title="The Bell")
    for ability, face in (("Sail", 1), ("Row", 20)):
        ren.do("timeless.propose", ability=ability, effect="Cross the river.")
        gm.do("timeless.set_terms", character=ren.character)
        ren.do("timeless.roll", dc=12, faces=[face])
        if face == 1:
            gm.do("timeless.backlash", character=ren.character, text="The river runs backwards.")
    gm.do("timeless.close_quest")

    told = recap(troupe.mika)
    assert turning_points(told) == [
        ("Backlash", "Reality struck back at Ash's “Sail” (Cross the river). The river runs backwards."),
        (
            "Unlikeliest success",
            "Ash bent reality with “Row” (Cross the river) against DC 12, with a chance of 45%.",
        ),
    ]
    assert gains(told)["Ash"] == [f"+{ren.sheet()['psyche']} Psyche"]
    assert [(row["For"], row["Faces"], row["DC"], row["Backlash"]) for row in rolls(ren)] == [
        ("Sail", "[1]", "12", "yes"),
        ("Row", "[20]", "12", ""),
    ]


def test_a_sufficiently_advanced_recap_tells_of_a_critical_complication_and_follows_twists(db):
    troupe = troupe_of("sufficiently_advanced")
    gm, ren = troupe.gm, troupe.ren
    gm.do("sufficiently_advanced.new_scene", title="The silent habitat")
    held = [ren.sheet()["twists"]]
    ren.do("sufficiently_advanced.plot_immunity")
    held.append(ren.sheet()["twists"])
    ren.do("sufficiently_advanced.complication", level="critical", text="The hull gives way")
    held.append(ren.sheet()["twists"])

    told = recap(troupe.mika)
    assert turning_points(told) == [
        ("Critical Complication", "Ilse Marrow took a critical Complication: “The hull gives way”.")
    ]
    heroes = told["charts"][0]["chart"]["heroes"]
    assert heroes[ren.character]["trace"] == held
    assert heroes[troupe.mika.character]["trace"] == [troupe.mika.sheet()["twists"]] * 3
    assert gains(told)["Ilse Marrow"] == [f"+{held[2] - held[1]} Twists", "Plot Immunity"]


@pytest.mark.slow
@pytest.mark.parametrize("game", SCRIPTS)
def test_every_action_of_a_game_can_be_told_replayed_and_exported(db, caplog, game):
    troupe = troupe_of(game)
    SCRIPTS[game].play(troupe)
    gm, link = troupe.gm, share(troupe.gm)
    session = sessions(gm)[0]["id"]
    for path in ("", f"sessions/{session}/", "log/", f"replay/{session}/?moment=999"):
        assert gm.page(link + path).select("h1")
    assert gm.page(share(gm, kind="overlay")).select("#results .entry")
    assert all(export(gm, name) for name in ("markdown", "html", "rolls"))
    length = moment(gm, session, 1)["moments"]
    shown = [moment(gm, session, number)["centrepieces"] for number in range(1, length, length // 6)]
    assert len(list(groupby(shown))) > 3
    assert caplog.text == ""


def test_facts_that_a_game_cannot_read_cost_the_chart_and_not_the_log(party):
    said = attempt(party.dive().ren, 4, 4, 4)["text"]
    Entry.objects.filter(kind__startswith="tva.").update(facts={"faces": [4, 4, 4]})
    assert recap(party.ren)["charts"] == []
    assert said in export(party.ren, "markdown")
    assert rolls(party.ren)[-1]["Text"] == said


def test_a_session_too_long_for_a_recap_says_so(party, monkeypatch):
    monkeypatch.setattr(chronicle, "MOST_READ", 2)
    for cut_short in (False, False, True):
        party.ren.do("say", text="And another thing")
        assert recap(party.ren)["cut_short"] is cut_short


def test_an_account_can_be_written_later_replaced_and_removed_leaving_no_words(party):
    gm, ren = party.gm, party.ren
    assert "Nothing has been played yet" in ren.refused("session.account", text="Too soon")
    gm.do("session.open")
    gm.do("session.open")
    first = sessions(gm)[0]["id"]
    ren.do("session.account", session=first, text="A first draft")
    gm.do("session.account", session=first, text="They survived.")
    ren.do("session.account", session=first, text="We **won**.")
    assert [each["text"] for each in recap(gm, 0)["accounts"]] == ["They survived.", "We **won**."]
    assert recap(gm, 1)["accounts"] == []
    ren.do("session.account", session=first)
    assert [each["text"] for each in recap(gm, 0)["accounts"]] == ["They survived."]
    assert not {"draft", "won"} & set(
        str(list(Entry.objects.values())).replace("*", " ").replace("'", " ").split()
    )
    assert Caller("Wen").watch(gm).send("session.account", text="I watched").status_code == 403


def test_an_account_that_is_too_long_is_refused_and_kept(party):
    party.gm.do("session.open")
    page = f"{party.ren.table}chronicle/sessions/{sessions(party.gm)[0]['id']}/"
    refused = soup(party.ren.pages.post(page, {"id": uuid4(), "text": "x" * 4001}))
    assert "limited to 4000 characters" in refused.select_one(".errorlist").text
    assert refused.textarea.text == "x" * 4001


def test_an_old_recap_outlasts_new_roles_a_hand_over_and_a_deleted_character(party):
    gm, ren, mika = party.gm, party.ren, party.mika
    gm.do("session.open")
    attempt(party.dive().ren, 4, 4, 4)
    mika.do("say", text="All aboard", in_character=True)
    gm.do("tva.debrief", completed=True)
    gm.do("session.close")
    told = recap(mika)

    gm.do("seat.hand_over", character=ren.character, seat=Caller("Wen").join(gm).seat)
    assert mika.call("DELETE", f"/characters/{mika.character}").status_code < 300
    gm.do("seat.role", seat=ren.seat, role="gm")
    ren.do("seat.role", seat=gm.seat, role="player")
    ren.do("session.open")
    gm.do("say", text="My turn to play")
    assert recap(mika, 0) == told
    assert [(each["name"], each["is_gm"]) for each in recap(mika)["attendees"]] == [
        ("Ren", True),
        ("Gail", False),
    ]


def test_what_they_came_away_with_is_the_change_in_their_ledger_and_follows_an_undo(party):
    gm, ren = party.gm, party.ren
    gm.do("session.open")
    gm.do("adjust", character=ren.character, field="cp", value=30, reason="Back pay")
    gm.do("session.open")
    fine = gm.do("adjust", character=ren.character, field="cp", value=18, reason="A fine")[0]
    gm.do("session.open")
    assert [gains(recap(ren, index)) for index in range(3)] == [
        {"Okafor": ["+30 CP"]},
        {"Okafor": ["−12 CP"]},
        {},
    ]
    gm.do("undo", command=fine["command"])
    assert [gains(recap(ren, index)) for index in range(3)] == [{"Okafor": ["+30 CP"]}, {}, {}]


def test_a_recap_of_a_few_huge_entries_stops_when_it_is_full(party, monkeypatch):
    monkeypatch.setattr(chronicle, "MOST_CHARACTERS_READ", 10_000)
    for speaker, cut_short in ((party.ren, False), (party.ren, False), (party.mika, True)):
        speaker.do("say", text="x" * 4000)
        told = recap(party.ren)
        assert (told["cut_short"], [each["name"] for each in told["attendees"]]) == (cut_short, ["Ren"])


def test_a_recap_keeps_the_name_that_a_player_had_that_evening(party):
    gm, ren = party.gm, party.ren
    gm.do("session.open")
    gm.do("star", entry=ren.do("say", text="All aboard")[0]["id"])
    ren.do("session.account", text="We won.")
    gm.do("session.close")
    told = recap(gm)
    for name in ("Renata", "Nat"):
        gm.do("session.open")
        ren.do("seat.rename", name=name)
        ren.do("say", text="Call me this")
    assert recap(gm, 0) == told
    assert [recap(gm, index)["attendees"][1]["name"] for index in range(3)] == ["Ren", "Renata", "Nat"]


def test_a_player_who_changes_device_in_mid_evening_came_once(party):
    gm, phone = party.gm, Caller("Ren").join(party.gm)
    gm.do("session.open")
    party.ren.do("say", text="My battery is dying", in_character=True)
    gm.do("seat.hand_over", character=party.ren.character, seat=phone.seat, replacing=party.ren.seat)
    phone.do("say", text="Back again", in_character=True)
    assert recap(gm)["attendees"][1:] == [{"name": "Ren", "is_gm": False, "characters": ["Okafor"]}]
