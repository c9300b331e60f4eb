"""What TVA keeps in the library."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.cases import case_of, on_table, prop_of, undo
from tests.support.cast import AGENT, Caller, soup
from tests.support.reading import recap


def card_of(gm, title, case=None, **details):
    return prop_of(gm, "card", title, case=case, details=details)


def debrief(gm):
    return gm.do("tva.debrief", completed=True)[0]


def test_a_cases_static_prompts_and_those_written_on_its_dive_last_only_that_dive(party):
    gm = party.gm
    gm.do("tva.set_threshold", level=9, note="Standing.")
    case = case_of(gm, "Trieste", setup={"static_prompts": ["2: Clocks: wrong.", {"4": "A second train."}]})
    gm.do("tva.start_dive", case=case)
    gm.do("tva.set_threshold", level=1, note="Fog.")
    told = gm.do("tva.change_static", by=4)
    assert [each["facts"]["note"] for each in told[1:]] == ["Fog.", "Clocks: wrong.", "A second train."]
    assert "second train" not in json.dumps([party.ren.scene(), party.ren.log()])
    debrief(gm)
    assert gm.scene()["thresholds"] == [{"level": 9, "note": "Standing."}]


def test_a_static_prompt_needs_a_level_and_a_dive_needs_a_name_or_a_case(party):
    assert "must read like" in party.gm.refused("case.create", title="T", setup={"static_prompts": ["Fog"]})
    assert party.gm.refused("tva.start_dive") == "Give it a name first."


def test_a_dive_goes_to_its_cases_reality_whose_colour_everyone_sees(party):
    case = case_of(party.gm, "Trieste")
    card_of(party.gm, "Earth-1931", case, role="reality", security="amber")
    party.gm.do("tva.start_dive", case=case)
    assert party.ren.page().select_one(".monitor .reality").text.split() == [
        "Earth-1931",
        "Security",
        "amber",
    ]
    assert on_table(party.ren) == {"Earth-1931"}


def test_the_debrief_names_each_hostile_and_clue_under_whoever_it_pays(party):
    gm, ren, mika = party.dive().gm, party.ren, party.mika
    hostile = card_of(gm, "The Conductor", role="hostile")
    undo(gm, gm.do("tva.note_processed", character=mika.character, card=hostile))
    gm.do("tva.note_processed", character=ren.character, card=hostile)
    assert "already" in gm.refused("tva.note_processed", character=mika.character, card=hostile)
    gm.do("clue.reveal", prop=prop_of(gm, "clue", "A ticket", grade="useful"), finder=mika.character)
    entry = debrief(gm)
    okafor, voss = entry["facts"]["accounts"]
    assert (okafor["hostiles"], okafor["cp"]) == (["The Conductor"], 120 + 5 + 10)
    assert (voss["hostiles"], voss["findings"], voss["cp"]) == ([], ["A ticket"], 120 + 5)
    assert "Processed: The Conductor" in ren.page().find(id=f"entry-{entry['id']}").text


def test_a_clue_shown_to_one_agent_is_paid_but_stirs_nothing_for_the_others(party):
    gm, ren, mika = party.dive().gm, party.ren, party.mika
    clue, before = prop_of(gm, "clue", "A ticket", grade="vital"), (ren.scene(), ren.log())
    gm.do("clue.reveal", prop=clue, finder=mika.character, to=[mika.seat])
    assert (ren.scene(), ren.log()) == before
    entry = debrief(gm)
    assert entry["facts"]["accounts"][1]["cp"] == 120 + 10
    assert "ticket" not in json.dumps(entry)


def test_the_gms_preview_of_a_debrief_shows_each_agenda(party):
    sol = Caller("Sol").join(party.gm, **AGENT, name="Amano", mentor_agenda="Lose the <file>.")
    gm = party.dive().gm
    preview = soup(gm.pages.post(f"{gm.table}preview/", {"action": "tva.debrief", "completed": "true"}))
    agendas = preview.select(f"#account-{sol.character} .agenda")
    assert [each.text for each in agendas] == ["Lose the <file>.", "None is written."]


def test_purple_material_reaches_only_purple_and_black_clearance(party):
    gm, ren, mika = party.gm, party.ren, party.mika
    secret, later = (card_of(gm, title, role="hostile", purple=True) for title in ("The Mole", "The Vole"))
    assert "Nobody here is cleared" in gm.refused("prop.reveal", prop=secret)
    gm.do("adjust", character=ren.character, field="cp", value=550, reason="Back pay")
    ren.do("tva.buy", item="promotion")
    gm.do("prop.reveal", prop=secret)
    ren.do("tva.buy", item="promotion")
    ren.do("tva.buy", item="promotion")
    gm.do("prop.reveal", prop=later)
    assert (on_table(ren), on_table(mika)) == ({"The Mole", "The Vole"}, set())
    party.dive().gm.do("tva.note_processed", character=ren.character, card=secret)
    debrief(gm)
    assert "Mole" not in json.dumps(mika.log())


def test_a_mentor_seeks_an_agent_out_and_only_the_gm_hears_their_agenda(party):
    gm, ren = party.gm, party.ren
    rival = card_of(gm, "Judge Marsh", role="mentor", agenda="Unseat the Director.")
    told = gm.do("tva.seek_out", character=ren.character, card=rival, reason="discipline")
    assert told[0]["text"] == "Judge Marsh seeks out Okafor, to discipline them."
    assert ["Unseat" in json.dumps(each.log()) for each in (gm, ren)] == [True, False]
    for _ in range(2):
        gm.do("tva.seek_out", character=ren.character)
    known = ren.get(f"/campaigns/{ren.campaign}/library")["props"]
    assert sorted(prop["title"] for prop in known) == ["Doctor Amara Finch", "Judge Marsh"]


@pytest.mark.parametrize("technique", ["contact", "identity", "safe_house"])
def test_cover_makes_one_card_which_comes_back_on_later_dives(party, technique):
    gm, ren = party.dive().gm, party.ren
    gm.do("tva.correct", character=ren.character, technique=technique)
    ren.do("tva.use", technique=technique, name="Lina")
    debrief(gm)
    assert on_table(ren) == set()
    party.dive()
    assert on_table(ren) == {"Lina"}
    (entry,) = ren.do("tva.use", technique=technique, name="Another")
    assert entry["text"].endswith(": Lina.")


def test_a_documented_variant_comes_back_unless_the_gm_has_hidden_them(party):
    gm, ren = party.gm, party.ren
    gm.do("adjust", character=ren.character, field="xp", value=20, reason="Back pay")
    ren.do("tva.buy", item="variant", name="Lina")
    gm.do("prop.hide", prop=ren.do("tva.buy", item="variant", name="Otto")[-1]["facts"]["prop"])
    debrief(party.dive().gm)
    party.dive()
    assert on_table(party.mika) == {"Lina"}


def test_a_roll_reads_no_prop(party):
    party.gm.do("tva.start_dive", case=case_of(party.gm, "Trieste", briefing="Go."))
    with CaptureQueriesContext(connection) as queries:
        party.ren.do("tva.attempt", attribute="force", intent="Leap")
    assert [each for each in queries if "_prop" in each["sql"].partition("FROM")[2]] == []


def test_a_reality_has_no_face_and_is_not_met_and_a_hostile_passes_for_a_person(party):
    gm, ren = party.gm, party.ren
    gm.do("session.open")
    cards = [card_of(gm, "Earth-9", role="reality"), card_of(gm, "Anton", role="hostile")]
    for card in cards:
        gm.do("prop.reveal", prop=card)
    assert [face.get_text(" ").split()[-1] for face in ren.page().select("#scenery [data-prop]")] == ["Anton"]
    assert [ren.page(f"{ren.table}props/{card}/").h2.span.text for card in cards] == ["Reality", "Person"]
    assert [each["title"] for each in recap(ren)["met"]] == ["Anton"]


def test_a_dive_and_its_debrief_each_read_the_whole_teams_cards_at_once(party):
    for turn in (party.dive, lambda: debrief(party.gm)):
        with CaptureQueriesContext(connection) as queries:
            turn()
        assert sum('"holder"' in each["sql"].partition("WHERE")[2] for each in queries) == 1


def test_undoing_a_death_brings_the_agent_back_to_the_dive(party):
    gm, ren = party.dive().gm, party.ren
    death = gm.do("tva.die", character=ren.character)
    assert "Okafor has died" in ren.page().select_one("#actions").text
    assert on_table(ren) == {"In memory of Okafor"}
    undo(gm, death)
    assert (ren.sheet()["standing"], on_table(ren)) == ("diving", set())


def test_a_dive_started_from_the_drawer_has_a_lead_who_is_not_benched(party):
    case = case_of(party.gm, "Trieste")
    party.gm.do("tva.bench", character=party.ren.character)
    button = party.gm.page(f"{party.gm.table}props/").select_one("[data-command='tva.start_dive']")
    assert button.text == "Start the dive, led by Voss"
    assert button["data-fields"] == f"case={case}&lead={party.mika.character}"
