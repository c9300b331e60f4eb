"""What the log says of each step, and the facts that it keeps for pages, exports and bots."""

import pytest

from rules.tva import TVA
from tests.rules.outcomes import holds
from tests.rules.tva.office import COVER_MENTOR, Office

VITALS = {"character": "ada", "name": "Ada", "heart_rate": 60, "thr_min": 145, "thr_max": 171, "hr_max": 190}


@pytest.mark.parametrize(
    ("action", "fields", "text", "facts"),
    [
        ("prepare", {"carry": 3}, "Ada will carry 3 CP into the next dive.", {"carry": 3, "endurance": 0}),
        ("prepare", {"endurance": -5}, "Ada will carry 0 CP into the next dive, with the target zone at −5.",
         {"carry": 0, "endurance": -5}),
        ("bench", {}, "Ada is benched.", {"benched": True}),
        ("bench", {"benched": False}, "Ada is back on the roster.", {"benched": False}),
        ("retire", {}, "Ada retires at 30, and stays on with Yellow clearance.", {"destination": "yellow"}),
        ("buy", {"item": "access"}, "Ada raised Access to 4, for 60 CP.",
         {"item": "access", "price": 60, "currency": "CP"}),
        ("arrange_meeting", {"target": "bo"}, "Ada arranges for Bo to meet Doctor Amara Finch.",
         {"target": "bo", "mentor": "Doctor Amara Finch"}),
    ],
)  # fmt: skip
def test_each_step_between_dives_is_told_to_the_table(action, fields, text, facts):
    entry = Office(knows=["endurance"], cp=60).hire("bo", mentor=COVER_MENTOR).do(action, **fields)
    assert (entry.kind, entry.audience, entry.character) == (f"tva.{action}", "table", "ada")
    assert (entry.text, entry.facts) == (text, facts)


@pytest.mark.parametrize(
    ("action", "fields", "about", "text", "facts"),
    [
        ("mark_scene", {"safe": True}, None, "The team is somewhere safe.", {"safe": True}),
        ("mark_scene", {"safe": False}, None, "The scene is unsafe: no Meditation, no Doctor.", {"safe": False}),
        ("mark_risky", {}, "ada", "Ada's next Force or Instinct attempt is risky.", {"risky": True}),
        ("mark_risky", {"risky": False}, "ada", "Ada's next Force or Instinct attempt is no longer marked risky.",
         {"risky": False}),
        ("ask", {"area": "strategy"}, "ada", "Ada, roll Force (strategy).",
         {"attribute": "force", "area": "strategy", "risky": False, "prompt": None}),
        ("note_processed", {}, "ada", "Ada has processed a Hostile.", {"hostile": None}),
        ("note_intelligence", {"grade": "vital"}, "ada", "Ada has found vital intelligence.",
         {"grade": "vital", "note": None}),
        ("note_intelligence", {"grade": "useful", "note": "a map"}, "ada",
         "Ada has found useful intelligence: a map", {"grade": "useful", "note": "a map"}),
        ("use", {"technique": "papers", "target": "bo"}, "ada", "Ada uses Papers for Bo.",
         {"technique": "papers", "target": "bo"}),
        ("use", {"technique": "doctor"}, "ada", "Ada uses Doctor: Ada's Force is back to 3. −1 XP.",
         {"technique": "doctor", "target": "ada", "attribute": "force"}),
        ("borrow", {"technique": "thief"}, "ada", "Ada borrows Thief for this dive. −5 XP.",
         {"technique": "thief", "team": [
             {"character": "ada", "name": "Ada", "heart_rate": 60, "thr_min": 145, "thr_max": 171, "hr_max": 190}]}),
    ],
)  # fmt: skip
def test_each_step_of_a_dive_is_told_to_the_table(action, fields, about, text, facts):
    entry = Office(knows=["papers", "doctor"], xp=5).hire("bo").dive(force=2).do(action, **fields)
    assert (entry.kind, entry.audience, entry.character) == (f"tva.{action}", "table", about)
    assert (entry.text, entry.facts) == (text, facts)


def test_a_dive_opens_with_its_lead_and_everyones_zones():
    office = Office()
    entry = office.do("start_dive", title="Trieste", lead="ada")
    assert entry.text == "Dive 1 begins: Trieste. Going under: Ada (lead)."
    assert entry.facts == {
        "title": "Trieste",
        "number": 1,
        "lead": "ada",
        "team": [VITALS],
        "case": None,
        "reality": None,
    }
    entry = office.hire("bo").do("join_dive", who="bo")
    assert (entry.character, entry.facts) == ("bo", {"team": [VITALS | {"character": "bo", "name": "Bo"}]})


def test_an_attempt_keeps_who_rolled_what_and_the_heart_rate_before_and_after():
    office = Office(talent="intuition").dive(heart_rate=165)
    entry = office.do("attempt", 1, 1, 1, 6, attribute="instinct", area="intuition", risky=True)
    assert (entry.kind, entry.character) == ("tva.attempt", "ada")
    holds(entry.facts, name="Ada", title="Instinct (intuition, risky)", faces=[1, 1, 1, 6], total=9)
    holds(entry.facts, heart_rate_before=165, heart_rate=174, zone="target", zone_after="above")
    holds(entry.facts, mentor_die=True, favors_die=False, cp_earned=1, standing="diving")
    holds(office.sheet()["waiting"], faces=[1, 1, 1, 6], total=9)

    entry = office.do("talent", 1)
    assert (entry.kind, entry.character) == ("tva.talent", "ada")
    holds(entry.facts, faces=[1], pool=[1, 1, 1, 6], total=10, heart_rate_before=174, heart_rate=175)
    holds(entry.facts, mentor_die=False, favors_die=False, consequences=["Instinct falls to 2."])


def test_a_step_with_no_dice_leaves_the_heart_rate_out():
    office = Office().dive(mission_cp=2)
    office.roll("access", 3, 3, 3, area="logistics")
    assert (
        office.do("influence", cp=1).text == "Ada, Access (logistics): 3 + 3 + 3 + 1 influence = 10, 1 short."
    )
    assert office.do("accept").text == "Ada, Access (logistics): 3 + 3 + 3 + 1 influence = 10, failure."
    assert office.do("eject", 4, 4, 4).facts["title"] == "Access (ejecting)"


def test_meditation_keeps_its_die_and_the_heart_rate_before_and_after():
    entry = (
        Office(knows=["meditation"]).dive(heart_rate=174, mission_cp=1).do("use", 4, technique="meditation")
    )
    assert entry.text == "Ada uses Meditation: rolled 4. Heart rate 174 → 170. −1 CP."
    holds(entry.facts, faces=[4], total=4, heart_rate_before=174, heart_rate=170, zone_after="target")


@pytest.mark.parametrize(
    ("last", "end"), [(3, "9 against 9, and gets through."), (2, "8 against 9, no answer.")]
)
def test_a_call_on_a_mentor_shows_the_dice_against_their_status(last, end):
    entry = Office().do("reach_mentor", 3, 3, last)
    assert (entry.character, entry.text) == (
        "ada",
        f"Ada calls on Doctor Amara Finch: 3 + 3 + {last} = {end}",
    )
    holds(entry.facts, mentor="Doctor Amara Finch", status=9, total=6 + last)


def test_the_gm_alone_is_told_of_static_and_its_prompts():
    office = Office().dive()
    entry = office.do("set_threshold", level=2, note="Rain")
    assert (entry.text, entry.facts) == ("Prompt at Static 2: Rain", {"level": 2, "note": "Rain"})
    office.do("change_static", by=2)
    assert [(entry.audience, entry.text, entry.facts) for entry in office.told] == [
        ("blind", "Static 0 → 2: the GM's call.", {"before": 0, "after": 2}),
        ("blind", "Static has reached 2: Rain", {"level": 2, "note": "Rain"}),
    ]
    assert TVA.scene_figures(office.situation, gm=True)["thresholds"] == [{"level": 2, "note": "Rain"}]
    assert office.do("set_threshold", level=2).text == "Prompt at Static 2 removed."
    assert office.adjust(None, static=0).told[0].text == "Static 2 → 0: A test."


def test_an_overruled_figure_is_told_with_what_it_was_and_why():
    (entry,) = Office(xp=4).adjust(xp=9).told
    assert (entry.character, entry.text) == ("ada", "The GM sets Ada's XP from 4 to 9: A test.")
    assert entry.facts == {"field": "xp", "before": 4, "value": 9, "reason": "A test."}


@pytest.mark.parametrize(
    ("completed", "said", "team_cp", "months"), [(True, "completed", 66, 4), (False, "not completed", 21, 12)]
)
def test_a_debrief_tells_how_it_went(completed, said, team_cp, months):
    findings = [{"character": "ada", "grade": "curious"}]
    office = Office().dive(static=4)
    entry = office.do("debrief", completed=completed, processed=["ada"] * 2, intelligence=findings)
    assert entry.text.startswith(f"Debrief of Trieste: {said}, at Static 4. Everyone ages {months} months.")
    holds(entry.facts, title="Trieste", completed=completed, team_cp=team_cp, months_worked_out=months)
    (account,) = entry.facts["accounts"]
    holds(account, name="Ada", standing="diving", cp=team_cp, bonus_talent=True, new_technique=completed)
    holds(account, age_before=30, age=30 if completed else 31, xp=0 if completed else 5)


def test_each_award_shows_its_working():
    office = Office().hire("bo").dive(static=4, heart_rate=145)
    office.roll("force", 6, 4, 1)
    findings = [{"character": "ada", "grade": grade} for grade in ("vital", "curious", "curious")]
    report = {"completed": True, "processed": ["ada"] * 2, "intelligence": findings}
    (ada, bo) = office.preview("debrief", **report).accounts
    assert (ada.sixes, {award.working for award in bo.awards}) == (1, {"", "100 ÷ 4", "60 bpm"})
    awards = office.debrief(**report, months=24)["accounts"][0]["awards"]
    assert [(award["label"], award["working"], award["amount"]) for award in awards] == [
        ("Mission CP held", "", 1),
        ("Processing", "2 × 10", 20),
        ("Intelligence", "1 vital × 10 + 2 curious × 1", 12),
        ("Completion", "", 20),
        ("Coherence", "100 ÷ 4", 25),
        ("Ended in the target zone", "156 bpm", 2),
        ("Birthday", "2 × 5", 10),
    ]


def test_what_a_dive_earned_is_told_as_it_is_chosen():
    office = Office().dive()
    office.debrief(processed=["ada"])
    talent, technique = (
        office.do("choose_talent", talent="strategy"),
        office.do("choose_technique", technique="thief"),
    )
    assert [(entry.character, entry.text, entry.facts) for entry in (talent, technique)] == [
        ("ada", "Ada gains the Strategy Talent.", {"talent": "strategy"}),
        ("ada", "Ada learns Thief from Doctor Amara Finch.", {"technique": "thief"}),
    ]


def test_a_promotion_says_when_it_takes_cover_away():
    office = Office(knows=["papers"], cp=550)
    _, special, black = (office.do("buy", item="promotion") for _ in range(3))
    assert (special.character, special.text) == ("ada", "Ada is promoted to Special Agent, for 200 CP.")
    assert black.text == "Ada is promoted to Black clearance, for 250 CP. Their Cover is gone."
    assert black.facts == {"rank": "special_agent", "clearance": "black", "lost": ["papers"]}


def test_a_list_of_agents_gives_rank_age_and_clearance():
    office = Office()
    assert TVA.summary(office.situation.characters["ada"]) == "Employee, 30 · Blue clearance"
    office.do("retire")
    assert TVA.summary(office.situation.characters["ada"]) == "Retired, 30 · Yellow clearance"


@pytest.mark.parametrize("by_gm", [True, False])
def test_the_log_says_when_the_gm_acted_in_a_players_place(by_gm):
    office = Office(xp=10)
    bought = office.do("buy", item="variant", name="Loop", by_gm=by_gm)
    rolled = office.dive().do("attempt", 1, 1, 1, attribute="force", by_gm=by_gm)
    assert [entry.text.endswith("(The GM acted for them.)") for entry in (bought, rolled)] == [by_gm, by_gm]
    assert [entry.text for entry in office.told[1:]] == ["Static 0 → 1: Ada failed."]


def test_a_prompt_that_replaces_another_quotes_it():
    office = Office()
    office.do("set_threshold", level=3, note="Rain")
    assert (
        office.do("set_threshold", level=3, note="Hail").text
        == "Prompt at Static 3: Hail (in place of: Rain)"
    )
