import pytest

from rules import Refusal
from rules.tva import TVA
from tests.rules.tva.office import ACTIONS, Office


def test_every_seated_agent_dives_at_rest_with_static_at_zero():
    office = Office().hire("bo", rest=66).dive(static=7, heart_rate=150)
    office.debrief()
    office.dive()
    office.has(heart_rate=60, standing="diving", mission_cp=0)
    office.has("bo", heart_rate=66, standing="diving")
    assert office.static == 0
    assert office.told[0].text == "Dive 2 begins: Trieste. Going under: Ada and Bo."


def test_there_is_one_dive_at_a_time_and_no_attempt_outside_one():
    office = Office()
    assert office.refused("attempt", attribute="force") == "No dive is under way."
    assert "still under way" in office.dive().refused("start_dive", title="Again")


def test_a_benched_agent_stays_behind_and_cannot_lead():
    office = Office().hire("bo")
    office.do("bench", who="bo")
    assert "cannot lead" in office.refused("start_dive", title="Trieste", lead="bo")
    assert "not on this dive" in office.dive().refused("attempt", who="bo", attribute="force")
    assert "already on this dive" in office.refused("bench")
    assert "not on this dive" in office.refused("note_processed", who="bo")
    office.debrief()
    office.has("bo", cp=0, age_months=360, benched=True)


def test_a_dive_needs_an_agent_who_is_not_benched():
    office = Office()
    office.do("bench")
    assert "at least one agent" in office.refused("start_dive", title="Trieste")
    office.do("bench", benched=False)
    office.dive().has(standing="diving")


def test_a_latecomer_starts_as_the_others_did():
    office = Office().hire("bo", knows=["achievement", "training"], cp=5)
    office.do("bench", who="bo")
    office.dive(static=4).do("prepare", who="bo", carry=3)
    assert office.do("join_dive", who="bo").text == "Bo joins the dive at 60 bpm."
    office.has("bo", heart_rate=60, mission_cp=5, cp=2, benched=False)
    assert office.static == 1
    assert "already gone" in office.refused("join_dive", who="bo")


def test_up_to_ten_banked_cp_are_carried_in_for_one_dive():
    office = Office(cp=30)
    assert "at most 10" in office.refused("prepare", carry=11)
    office.do("prepare", carry=10)
    office.dive().has(cp=20, mission_cp=10)
    office.debrief(completed=False, months=0)
    office.dive().has(cp=30, mission_cp=0)


def test_no_more_is_carried_than_is_banked():
    office = Office(cp=4)
    assert "only 4 CP" in office.refused("prepare", carry=5)
    office.do("prepare", carry=4)
    office.adjust(cp=1).dive().has(cp=0, mission_cp=1)


def test_only_the_gm_runs_the_dive():
    assert {name for name, action in ACTIONS.items() if action.gm_only} == {
        "seek_out", "injure", "die", "correct",
        "start_dive", "bench", "join_dive", "change_static", "set_threshold", "mark_scene", "mark_risky", "ask",
        "note_processed", "note_intelligence", "debrief",
    }  # fmt: skip


def test_static_is_hidden_from_players_until_the_debrief():
    office = Office()
    assert "static" not in TVA.scene_figures(office.situation, gm=False)
    office.dive().roll("force", 1, 1, 1)
    assert [entry.audience for entry in office.told if "Static" in entry.text] == ["blind"]
    assert "static" not in TVA.scene_figures(office.situation, gm=False)
    assert not hasattr(TVA.stage_view(office.situation), "static")
    assert office.debrief()["static"] == TVA.scene_figures(office.situation, gm=False)["static"] == 1


def test_the_gm_changes_static_at_will_and_it_may_be_negative():
    office = Office().dive()
    office.do("change_static", by=-2)
    assert office.static == -2
    assert office.adjust(None, static=5).static == 5


def prompts_on_changing_static(office, by):
    office.do("change_static", by=by)
    return [(entry.facts["note"], entry.audience) for entry in office.told if entry.kind == "tva.threshold"]


def test_a_threshold_prompts_the_gm_alone_when_static_crosses_it():
    office = Office().dive()
    for level, note in [(3, "Rain"), (5, "Hounds"), (-2, "Calm")]:
        assert office.do("set_threshold", level=level, note=note).audience == "blind"
    assert prompts_on_changing_static(office, 2) == []
    assert prompts_on_changing_static(office, 1) == [("Rain", "blind")]
    assert prompts_on_changing_static(office, 9) == [("Hounds", "blind")]
    assert prompts_on_changing_static(office, -14) == [("Calm", "blind")]
    assert prompts_on_changing_static(office, -1) == []
    assert "thresholds" not in TVA.scene_figures(office.situation, gm=False)


@pytest.mark.parametrize(
    ("static", "note"), [(-6, "Still"), (-2, "Calm"), (-1, None), (0, None), (3, "Rain"), (9, "Hounds")]
)
def test_the_console_shows_the_furthest_threshold_that_static_has_reached(static, note):
    office = Office().dive(static=static)
    for level, text in [(3, "Rain"), (5, "Hounds"), (-2, "Calm"), (-5, "Still")]:
        office.do("set_threshold", level=level, note=text)
    prompt = TVA.console_view(office.situation).prompt
    assert (prompt and prompt.note) == note


def test_a_threshold_at_zero_prompts_on_the_way_up():
    office = Office().dive(static=1)
    office.do("set_threshold", level=0, note="Even")
    assert [len(prompts_on_changing_static(office, by)) for by in (-2, 1)] == [0, 1]


def test_a_campaign_holds_twenty_thresholds_which_can_be_rewritten_and_removed():
    office = Office()
    for level in range(20):
        office.do("set_threshold", level=level, note="Rain")
    office.do("set_threshold", level=0, note="Hail")
    assert "at most 20" in office.refused("set_threshold", level=20, note="Rain")
    office.do("set_threshold", level=0)
    assert office.refused("set_threshold", level=0) == "Write what happens at Static 0."


def test_the_gm_makes_the_next_force_or_instinct_attempt_risky():
    office = Office().dive()
    office.do("mark_risky")
    risks = [office.roll(attribute, 4, 4, 4)["risky"] for attribute in ("access", "instinct", "force")]
    assert risks == [False, True, False]


def test_the_gm_makes_a_waiting_attempt_risky():
    office = Office().dive()
    office.roll("force", 1, 1, 1, area="athletics")
    office.do("mark_risky")
    office.do("accept")
    office.has(force=2)


def test_a_roll_that_the_gm_asks_for_waits_until_that_attribute_is_rolled():
    office = Office().dive()
    entry = office.do("ask", area="strategy", risky=True, prompt="Cuff him.")
    assert entry.text == "Ada, roll Force (strategy): it is risky. Cuff him."
    assert office.offered().field.request.prompt == "Cuff him."
    assert not office.roll("instinct", 4, 4, 4)["risky"]
    assert TVA.waiting_on(office.situation, "ada") == "The GM asks you to roll Force"
    assert office.roll("force", 4, 4, 4)["risky"]
    assert office.offered().field.request is None


def test_the_gm_can_withdraw_a_request():
    office = Office().dive()
    assert office.refused("ask") == "Choose what to roll."
    assert "not under Force" in office.refused("ask", attribute="force", area="logistics")
    assert office.do("ask", attribute="access", risky=True).text == "Ada, roll Access."
    assert office.do("ask").character == "ada"
    assert TVA.waiting_on(office.situation, "ada") is None


def test_a_dive_holds_a_hundred_hostiles_and_findings():
    office = Office().dive()
    for _ in range(50):
        office.do("note_processed")
        office.do("note_intelligence", grade="curious")
    assert "at most 100" in office.refused("note_processed")


def test_the_gm_overrules_ratings_for_the_dive_or_for_good():
    office = Office().dive(force=0)
    office.has(standing="down")
    office.adjust(force=1).adjust(mission_cp=6).adjust(mission_cp=2).has(mission_cp=2)
    office.adjust(force=1, instinct=5, access=2).has(standing="diving", force=1)
    office.debrief(months=0)
    office.has(force=3, instinct=5, access=2)
    office.adjust(age=40, rest=50).has(age_months=480, hr_max=180, rest=50)
    office.adjust(age_months=485).has(age=40, age_months=485)


@pytest.mark.parametrize(
    ("figure", "value", "reason"),
    [("cp", -1, "runs from 0"), ("mission_cp", 11, "0 to 10"), ("force", 0, "only on a dive"),
     ("hr_max", 200, "follows from them"), ("heart_rate", 100, "No dive")],
)  # fmt: skip
def test_the_gm_cannot_overrule_a_figure_into_nonsense(figure, value, reason):
    with pytest.raises(Refusal, match=reason):
        Office().adjust(**{figure: value})


def test_an_agent_pulled_from_the_table_mid_dive_keeps_only_carried_cp():
    office = Office(cp=5)
    office.do("prepare", carry=3)
    play = office.dive(mission_cp=7).play()
    TVA.leave_table(play)
    office.keep(play)
    office.has(cp=5, standing=None, benched=False)
    assert [(entry.kind, entry.character) for entry in office.told] == [("tva.withdrawn", "ada")]


def test_static_and_findings_belong_to_a_dive():
    office = Office()
    assert office.refused("change_static", by=1) == "No dive is under way."
    assert office.refused("note_intelligence", grade="vital") == "No dive is under way."
    with pytest.raises(Refusal, match="No dive"):
        office.adjust(None, static=1)


def test_taking_away_the_cp_that_an_attempt_waits_on_fails_it():
    office = Office().dive(mission_cp=1)
    office.roll("access", 1, 1, 1, area="logistics")
    assert office.adjust(mission_cp=0).static == 1


def test_overruling_a_rating_does_not_bring_back_an_agent_who_ejected():
    office = Office().dive()
    office.do("eject", 4, 4, 4)
    office.adjust(force=2).has(standing="ejected")


@pytest.mark.parametrize(
    ("figure", "lowest", "highest"),
    [("heart_rate", 1, 999), ("mission_cp", 0, 10), ("force", 0, 10), ("instinct", 0, 10), ("access", 1, 10),
     ("cp", 0, 10**6), ("xp", 0, 10**6), ("age", 1, 99), ("age_months", 12, 1199), ("rest", 30, 120)],
)  # fmt: skip
def test_each_figure_can_be_overruled_within_its_range(figure, lowest, highest):
    office = Office().dive()
    for value, beyond in ((lowest, lowest - 1), (highest, highest + 1)):
        office.adjust(**{figure: value}).has(**{figure: value})
        with pytest.raises(Refusal, match=f"runs from {lowest} to {highest}") as refusal:
            office.adjust(**{figure: beyond})
        assert refusal.value.field == "value"


def test_a_resting_rate_overruled_on_a_dive_lasts_as_long_as_the_dive():
    office = Office().dive(rest=53)
    office.has(rest=53, thr_min=142)
    office.debrief()
    office.has(rest=60)


def test_an_agent_who_is_put_back_on_their_feet_has_nothing_hanging_over_them():
    office = Office().dive()
    office.do("mark_risky")
    office.do("ask", attribute="force")
    office.adjust(force=0).adjust(force=3)
    assert TVA.waiting_on(office.situation, "ada") is None
    assert not office.roll("force", 4, 4, 4)["risky"]


def test_undo_never_reaches_past_the_start_or_the_end_of_a_dive():
    assert {name for name, action in ACTIONS.items() if action.milestone} == {"start_dive", "debrief"}


def test_play_never_waits_on_the_gm():
    assert TVA.waiting_on(Office().dive().situation, None) is None


@pytest.mark.parametrize(
    ("by_gm", "sentence"), [(True, "Say which character does this."), (False, "Seat a character first.")]
)
def test_an_attempt_takes_an_agent(by_gm, sentence):
    assert Office().dive().refused("attempt", who=None, by_gm=by_gm, attribute="force") == sentence


@pytest.mark.parametrize(
    "fall",
    [
        lambda office: office.adjust(force=0),
        lambda office: office.adjust(force=1).roll("force", 1, risky=True),
    ],
    ids=["overruled", "a risky failure"],
)
def test_an_agent_who_is_out_at_zero_gets_back_the_cp_that_they_carried_in(fall):
    office = Office(cp=5)
    office.do("prepare", carry=3)
    fall(office.dive(mission_cp=7))
    office.has(standing="down", cp=5, mission_cp=0)
