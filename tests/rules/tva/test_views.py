"""What the monitor, the console and a player's controls are given to show."""

from dataclasses import astuple

import pytest

from rules.tva import TVA
from rules.tva.heart_rate import Zones
from rules.tva.views.monitor import chart
from tests.rules.tva.office import COVER_MENTOR, Office


def test_a_trace_runs_left_to_right_over_bands_drawn_to_the_same_scale():
    drawn = chart([60, 145, 171, 190], Zones.karvonen(30, 60))
    across, down = zip(*drawn.points[1:], strict=True)
    # 14 bpm of margin at each end makes 158, so 190 is 14/158 down, 171 is 33/158 and 145 is 59/158.
    assert (across, down) == ((3, 11, 19, 26), (91, 37, 21, 9))
    assert astuple(drawn.bands) == (8.9, 20.9, 37.3)
    assert (drawn.dots.count("M"), drawn.newest_dot) == (3, "M26 9h0")


def test_the_bands_move_once_for_several_rolls_over_the_maximum():
    zones = Zones.karvonen(30, 60)
    assert len({chart([60, bpm], zones).bands for bpm in range(60, 231)}) == 2


def test_a_long_trace_far_over_the_maximum_stays_inside_the_chart():
    points = chart(range(40, 440, 10), Zones.karvonen(30, 60)).points
    assert all(0 < down < 100 for _, down in points)
    assert points[-1][0] == 97


def test_the_monitor_marks_the_lead_and_says_why_someone_is_not_acting():
    office = Office().hire("bo").hire("cy").hire("di").hire("ed")
    office.do("bench", who="cy")
    office.do("retire", who="di")
    office.dive(lead="bo").do("eject", 4, 4, 4)
    pulses = TVA.stage_view(office.hire("flo").adjust("ed", force=0).situation).pulses
    assert [pulse.absence for pulse in pulses] == ["Ejected", None, "Benched", "Retired", "Out", "Not diving"]
    assert [pulse.id for pulse in pulses if pulse.lead] == ["bo"]
    controls = [
        (bool(offered.field), bool(offered.office))
        for offered in map(office.offered, ["ada", "bo", "cy", "di"])
    ]
    assert controls == [(False, False), (True, False), (False, True), (False, False)]


def test_the_console_lists_each_serving_agent_with_what_is_asked_and_noted():
    office = Office().hire("bo").hire("cy").hire("di")
    office.do("bench", who="cy")
    office.do("retire", who="di")
    before = TVA.console_view(office.situation)
    assert (before.number, [(line.id, line.hostiles, line.findings) for line in before.ready]) == (
        1,
        [("ada", 0, 0), ("bo", 0, 0)],
    )
    office.dive().do("ask", attribute="force")
    office.do("mark_risky", who="bo")
    office.do("note_processed")
    office.do("note_intelligence", who="bo", grade="vital")
    console = TVA.console_view(office.situation)
    assert (console.number, console.secret, console.prompt) == (1, True, None)
    assert [astuple(line) for line in console.roster] == [
        ("ada", "Ada", True, True, False, "force", False, 1, 0),
        ("bo", "Bo", True, True, False, None, True, 0, 1),
        ("cy", "Cy", False, False, True, None, False, 0, 0),
    ]


@pytest.mark.parametrize(
    ("area", "held", "offer"),
    [("logistics", 9, (False, 3)), ("logistics", 2, (False, 2)), ("navigation", 9, (True, 0))],
)
def test_a_short_attempt_offers_the_talent_die_and_no_more_influence_than_it_needs(area, held, offer):
    office = Office(talent="navigation").dive(mission_cp=held)
    office.roll("access", 3, 3, 2, area=area)
    waiting = office.offered().field.waiting
    assert (waiting.short_by, waiting.talent, waiting.influence) == (3, *offer)


def test_each_roll_takes_only_the_extras_that_bear_on_it():
    office = Office(knows=["favors"], mentor=COVER_MENTOR).dive()
    force, instinct, access = office.offered().field.choices.attributes
    assert (force.plain.extras, instinct.plain.extras) == (["dice", "time_stick"], ["dice"])
    assert [roll.extras for roll in access.areas] == [["favors"], ["favors"], []]
    assert [
        (roll.pool.area or roll.pool.attribute, roll.pool.boosts)
        for roll in office.offered().field.choices.distinct
    ] == [
        ("force", []),
        ("athletics", ["Talent"]),
        ("instinct", []),
        ("access", []),
        ("navigation", ["+1D"]),
    ]


@pytest.mark.parametrize(("xp", "offered"), [(4, False), (5, True)])
def test_borrowing_is_offered_from_five_xp(xp, offered):
    assert (Office(xp=xp).dive().offered().field.why_not_borrow is None) is offered


def test_the_office_offers_what_can_be_carried_raised_and_reached():
    office = Office(cp=4)
    assert office.offered().office.other_mentors == []
    office.do("reach_mentor", 1, 1, 1)
    offered = office.offered().office
    assert (offered.most_carried, offered.offers[0].label) == (4, "Raise Force to 4")
    assert [call.mentor.low for call in offered.other_mentors] == [1, 3, 4, 5, 7, 8, 9, 10, 11, 12, 14]


def test_the_table_waits_on_a_reward_only_while_it_can_be_chosen():
    office = Office().dive()
    office.debrief(processed=["ada"])
    assert TVA.waiting_on(office.situation, "ada") == "Choose your bonus Talent"
    assert TVA.waiting_on(office.dive().situation, "ada") is None
    office.debrief(completed=False, months=0)
    office.do("choose_talent", talent="strategy")
    assert TVA.waiting_on(office.situation, "ada") == "Choose your new technique"
    office.do("choose_technique", technique="thief")
    assert TVA.waiting_on(office.situation, "ada") is None


def test_the_office_offers_only_talents_that_are_earned_and_lessons_that_are_new():
    office = Office(mentor=COVER_MENTOR, knows=["thief"])
    offered = office.offered().office
    assert offered.talents_to_choose == []
    assert [each.technique for each in offered.outside_lessons] == [
        "doctor",
        "investigator",
        "librarian",
        "reporter",
    ]
    office.dive().debrief(processed=["ada"])
    talents = office.offered().office.talents_to_choose
    assert (len(talents), "athletics" in talents) == (8, False)


def test_favors_and_the_time_stick_are_offered_to_those_who_have_them():
    office = Office(knows=["favors", "time_stick"]).hire("bo").dive(mission_cp=3).adjust("bo", mission_cp=3)
    fields = [office.offered(who).field for who in ("ada", "bo")]
    assert [(field.favors, field.most_time_stick) for field in fields] == [(True, 3), (False, 0)]


def test_the_personnel_file_counts_dives_and_months_and_a_yellow_retiree_is_offered_home():
    office = Office()
    office.dive().debrief(months=0)
    office.dive().debrief(months=14)
    file = TVA.sheet_view(office.situation.characters["ada"])
    assert (file.sheet.dives, file.months, office.offered().may_go_home) == (2, 2, False)
    office.do("retire")
    assert office.offered().may_go_home


def test_the_mentors_die_and_favors_add_up():
    office = Office(knows=["favors"], mentor=4).dive()  # Mentor 4's skill is Logistics.
    access = office.preview("attempt", attribute="access", favors=True).attributes[2]
    assert [roll.pool.boosts for roll in access.areas] == [["+2D"], ["+1D"], []]


def test_below_the_zone_no_choice_of_dice_is_offered_and_no_roll_is_risky():
    choices = Office().dive(heart_rate=144).offered().field.choices
    assert (choices.ladder, {roll.pool.risky for roll in choices.distinct}) == ([], {False})


def test_the_trace_keeps_the_last_forty_heart_rates():
    office = Office().dive()
    for bpm in range(100, 140):
        office.adjust(heart_rate=bpm)
    assert office.situation.characters["ada"].sheet.dive.trace == list(range(100, 140))
