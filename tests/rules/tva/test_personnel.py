"""Intent, asking everyone, injuries, deaths and corrections."""

from tests.rules.tva.office import Office


def test_an_intent_is_told_at_each_step_of_its_attempt():
    office = Office().dive()
    first = office.do("attempt", 3, 3, 3, attribute="force", area="athletics", intent="Leap the gap")
    for entry in (first, office.do("talent", 4)):
        assert "“Leap the gap”" in entry.text
        assert entry.facts["intent"] == "Leap the gap"


def test_the_gms_request_passes_its_intent_to_that_roll_alone_unless_the_player_says_their_own():
    office = Office().hire("bo").dive()
    office.do("ask", who=None, everyone=True, attribute="force", prompt="Hold on")
    assert office.roll("access", 6, 6, 6)["intent"] is None
    assert [office.roll("force", 4, 4, 4)["intent"] for _ in range(2)] == ["Hold on", None]
    assert office.roll("force", 4, 4, 4, who="bo", intent="Let go")["intent"] == "Let go"


def test_asking_everyone_asks_those_still_diving_and_can_be_called_off():
    office = Office().hire("bo").hire("cy").dive().adjust("cy", force=0)

    def awaited():
        return [bool(agent.sheet.awaited) for agent in office.situation.characters.values()]

    assert office.do("ask", who=None, everyone=True, attribute="instinct").text == "Everyone, roll Instinct."
    assert awaited() == [True, True, False]
    office.do("ask", who=None, everyone=True)
    assert awaited() == [False, False, False]


def test_a_lasting_injury_costs_a_point_for_good_but_never_the_last():
    office = Office().dive(force=2)
    office.do("injure", injury="A limp", attribute="force")
    office.has(force=2)
    office.debrief()
    office.has(force=2)
    office.do("injure", injury="A cough", attribute="force")
    office.has(force=1)
    assert "below 1" in office.refused("injure", injury="A scar", attribute="force")
    assert "never lost" in office.refused("injure", injury="A scar", attribute="access")


def test_a_dead_agent_dives_no_more_and_their_file_stays_readable():
    office = Office().hire("bo").dive()
    assert office.do("die").text == "Ada has died in Trieste, aged 30."
    assert [account["name"] for account in office.debrief()["accounts"]] == ["Bo"]
    assert [each["name"] for each in office.do("start_dive", title="Lisbon").facts["team"]] == ["Bo"]
    assert office.refused("join_dive") == office.refused("retire") == "Ada has died."
    office.has(dead=True, force=3, cp=0)


def test_a_name_and_a_story_can_be_edited():
    office = Office(gender="woman")
    entry = office.do("edit_file", name="Adah", former_life="pilot", gender="woman")
    assert entry.text == "Ada's file is edited: name and former life. They are now Adah."
    assert office.situation.characters["ada"].name == "Adah"
    office.has(former_life="pilot", gender="woman")


def test_the_gm_corrects_a_talent_or_a_technique_for_nothing():
    office = Office(knows=["thief"])
    office.do("correct", talent="athletics", held=False)
    office.do("correct", talent="strategy")
    office.do("correct", technique="thief", held=False)
    office.do("correct", technique="doctor")
    office.has(talents=["strategy"], techniques=["doctor"], xp=0)
    assert office.refused("correct", technique="doctor") == "Ada already has Doctor."
    assert "one of the two" in office.refused("correct")
