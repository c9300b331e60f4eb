"""The TVA names that bots and scripts are written against."""

import pytest

from tests.support.cast import AGENT, Caller


def shows(caller, **figures):
    sheet = caller.sheet()
    assert {key: sheet[key] for key in figures} == figures


def test_a_new_agents_sheet_has_every_published_key(db):
    agent = Caller("Ren").post("/characters", **AGENT, name="Okafor")
    expected = {
        "force": 3, "instinct": 3, "access": 3, "age": 30, "age_months": 360,
        "rest": 60, "hr_max": 190, "thr_min": 145, "thr_max": 171, "heart_rate": 60,
        "cp": 0, "mission_cp": 0, "xp": 0, "talents": ["athletics"], "techniques": ["meditation"],
        "rank": "employee", "clearance": "blue",
    }  # fmt: skip
    assert agent["sheet"].items() >= expected.items()
    assert agent["sheet"]["mentor"].items() >= {"name": "Doctor Amara Finch", "skill": "intuition"}.items()


def test_rest_and_technique_may_be_given_and_the_mentor_left_to_the_dice(db):
    fields = {key: value for key, value in AGENT.items() if key != "mentor"}
    sheet = Caller("Ren").post("/characters", **fields, name="Okafor", rest=66, technique="Training")["sheet"]
    assert (sheet["rest"], sheet["techniques"]) == (66, ["training"])
    assert sheet["mentor"]["name"] == sheet["recruiting_rolls"][0]["result"]


@pytest.mark.parametrize("mistake", [{"force": 4}, {"age": 20}, {"talent": "luck"}], ids=str)
def test_an_illegal_agent_is_a_422_that_names_the_field(db, mistake):
    response = Caller("Ren").call("POST", "/characters", AGENT | {"name": "Okafor"} | mistake)
    assert response.status_code == 422
    assert next(iter(mistake)).title() in response.json()["detail"]


def test_a_dive_is_played_with_every_published_action_and_field(party):
    gm, mika = party.gm, party.mika
    jo = Caller("Jo").join(gm, **AGENT | {"mentor": 7, "technique": "endurance"}, name="Pell")
    gm.do("adjust", character=jo.character, field="cp", value=10, reason="Back pay")
    gm.do("adjust", character=jo.character, field="xp", value=81, reason="Back pay")
    for technique in ("time_stick", "favors"):
        jo.do("tva.buy", item="technique", technique=technique)
    jo.do("tva.buy", item="technique", technique="doctor", name="Doctor Amara Finch")
    jo.do("tva.prepare", carry=6, endurance=-5)
    party.dive()
    shows(jo, cp=4, mission_cp=6, thr_min=140, thr_max=166, xp=26)

    (entry,) = jo.do("tva.attempt", attribute="force", area="athletics", time_stick=1, faces=[1, 2, 3])
    assert (entry["facts"]["total"], entry["facts"]["faces"]) == (7, [1, 2, 3])
    jo.do("tva.talent", faces=[4])
    jo.do("tva.attempt", attribute="access", area="logistics", favors=True, faces=[2, 2, 2, 2])
    jo.do("tva.influence", cp=2)
    jo.do("tva.accept")
    shows(jo, heart_rate=78, mission_cp=3)

    gm.do("tva.attempt", character=mika.character, attribute="instinct", risky=True, faces=[1, 1, 1])
    shows(mika, instinct=2)
    jo.do("tva.use", technique="doctor", target=mika.character)
    shows(mika, instinct=3)
    mika.do("tva.eject", faces=[4, 4, 4])
    gm.do("adjust", character=jo.character, field="heart_rate", value=140, reason="A fright")
    jo.do("tva.attempt", attribute="instinct", dice=5, faces=[6, 6, 1, 1, 1])
    assert (gm.scene()["static"], "static" in jo.scene()) == (2, False)

    gm.do(
        "tva.debrief",
        completed=True,
        processed=[jo.character],
        intelligence=[{"character": jo.character, "grade": "useful"}],
        mentor_agenda=[jo.character],
        personal_agenda=[mika.character],
    )
    shows(jo, cp=4 + 5 + 10 + 5 + 20 + 50, xp=25 + 2 + 5, mission_cp=0, heart_rate=60, age_months=362)
    shows(mika, cp=0, xp=2)
    shows(party.ren, cp=5 + 20 + 50)
    assert jo.scene()["static"] == 2


def test_every_published_item_can_be_bought(party):
    gm, ren = party.gm, party.ren
    gm.do("adjust", character=ren.character, field="cp", value=160, reason="Back pay")
    gm.do("adjust", character=ren.character, field="xp", value=40, reason="Back pay")
    for item in ("force", "instinct", "access", "promotion"):
        ren.do("tva.buy", item=item)
    ren.do("tva.buy", item="variant", name="The other Okafor")
    shows(ren, force=4, instinct=4, access=4, rank="senior_employee", clearance="purple", cp=0, xp=0)


def test_a_player_neither_runs_the_dive_nor_acts_for_another(party):
    ren = party.ren
    ren.refused("tva.start_dive", 403, title="Mine")
    party.dive()
    ren.refused("tva.debrief", 403, completed=True)
    ren.refused("tva.attempt", 403, attribute="force", character=party.mika.character)


def test_a_refusal_is_a_422_and_writes_nothing(party):
    ren = party.dive().ren
    before = ren.sheet(), ren.log()
    assert "target zone" in ren.refused("tva.attempt", attribute="force", dice=9)
    assert "takes 3 dice" in ren.refused("tva.attempt", attribute="force", faces=[6, 6])
    assert (ren.sheet(), ren.log()) == before
