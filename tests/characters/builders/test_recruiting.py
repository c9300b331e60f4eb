"""The agent builder, as a browser posts it."""

import re

import pytest
from django.http import QueryDict

from characters.builders.tva import TvaBuilder
from rules import RealDice
from tests.support.cast import Caller, soup

BUILDER = "/games/tva/build/"
ANSWERS = {
    "name": "Okafor",
    "method": "points",
    "build": "432",
    "age": "40",
    "rest": "60",
    "talent": "logistics",
}


@pytest.fixture
def ren(db):
    return Caller("Ren")


def answers_on(page):
    """What a browser would post from this page."""
    fields = page.select("#builder input[name]:not([type=radio]), #builder input[checked]")
    chosen = {
        option.find_parent("select")["name"]: option["value"] for option in page.select("option[selected]")
    }
    return {field["name"]: field.get("value", "") for field in fields} | chosen


def roll(ren, step):
    ren.pages.post(BUILDER, answers_on(ren.page(BUILDER)) | {"roll": step})
    return answers_on(ren.page(BUILDER))


def agent_made_by(ren, posted):
    response = ren.pages.post(BUILDER, posted)
    assert response.status_code == 302, soup(response).select(".errorlist")
    return ren.get(response.url.rstrip("/"))


def rolls_on(agent):
    return {roll["purpose"].split()[0]: roll["faces"] for roll in agent["sheet"]["recruiting_rolls"]}


def test_an_agent_is_built_by_points(ren):
    typed = {"designation": " 04417 ", "mentor": "0", "technique": "papers", "personal_agenda": "Go home"}
    agent = agent_made_by(ren, ANSWERS | typed | {"finish": ""})
    expected = {
        "force": 4,
        "instinct": 3,
        "access": 2,
        "age": 40,
        "talents": ["logistics"],
        "techniques": ["papers"],
    }
    assert agent["name"] == "Okafor-04417"
    assert agent["sheet"].items() >= expected.items()
    assert (
        ren.page(f"/characters/{agent['id']}/").select_one("#note-personal_agenda").text.strip() == "Go home"
    )


def test_roll_me_an_agent_makes_a_whole_one_whose_sheet_follows_from_the_dice_it_keeps(ren):
    agent = agent_made_by(ren, answers_on(ren.page(BUILDER)) | {"roll": "whole"})
    sheet, dice = agent["sheet"], rolls_on(agent)
    assert {purpose: len(faces) for purpose, faces in dice.items()} == {
        "Identity": 1, "Earth": 5, "Age": 2, "Experience": 2, "Resting": 2, "Mentor": 2,
    }  # fmt: skip
    band = sum(sum(dice["Age"]) >= low for low in (6, 10, 13, 17))
    assert agent["name"].endswith("-" + "".join(str(face)[-1] for face in dice["Earth"]))
    assert (sheet["age"], sheet["cp"]) == (19 + 4 * band + sum(dice["Experience"]), 2 * band)
    assert sheet["rest"] == 58 + sum(dice["Resting"])
    assert sheet["force"] + sheet["instinct"] + sheet["access"] == 9
    assert (len(sheet["talents"]), len(sheet["techniques"])) == (1, 1)


def test_rolling_the_rest_keeps_what_was_chosen(ren):
    agent = agent_made_by(ren, ANSWERS | {"mentor": "6", "roll": "whole"})
    assert re.fullmatch(r"Okafor-\d{5}", agent["name"])
    assert (agent["sheet"]["age"], agent["sheet"]["mentor"]["name"]) == (40, "Doctor Amara Finch")
    assert rolls_on(agent).keys() == {"Earth", "Resting"}


def test_each_step_can_be_rolled_and_a_reload_loses_nothing(ren):
    for step in ("identity", "designation", "service", "talent", "rest", "mentor", "technique"):
        answers = roll(ren, step)
    agent = agent_made_by(ren, answers | {"finish": ""})
    assert agent["name"] == f"{answers['name']}-{answers['designation']}"
    assert agent["sheet"]["techniques"] == [answers["technique"]]
    assert len(rolls_on(agent)) == 6
    assert answers_on(ren.page(BUILDER))["name"] == ""


def test_a_roll_that_was_typed_over_is_not_claimed_on_the_sheet(ren):
    answers = roll(ren, "identity")
    agent = agent_made_by(ren, answers | ANSWERS | {"designation": "00001", "mentor": "6", "finish": ""})
    assert rolls_on(agent) == {}


def test_the_zones_follow_the_age_as_it_is_typed(ren):
    page = soup(ren.pages.post(BUILDER, ANSWERS, headers={"HX-Request": "true"}))
    assert [figure.text for figure in page.select("#zones dd")] == ["60", "138–162", "180"]


@pytest.mark.parametrize(
    ("mistake", "sentence"),
    [
        ({"age": "56"}, "less than or equal to 55"),
        ({"designation": "417"}, "Type five digits"),
        ({"talent": ""}, "Choose a Talent."),
        ({"method": "service"}, "Roll your service record"),
        ({"mentor": "6", "technique": "papers"}, "Your mentor doesn't teach that one."),
    ],
    ids=str,
)
def test_a_mistake_is_named_in_its_step_and_what_was_typed_stays(ren, mistake, sentence):
    page = soup(ren.pages.post(BUILDER, ANSWERS | mistake | {"finish": ""}, follow=True))
    assert sentence in page.select_one(".step .errorlist").text
    assert answers_on(page)["name"] == "Okafor"
    links = page.select("#problems a")
    assert links
    assert all(page.select_one(f".step {link['href']}") for link in links)


def test_a_mentors_dice_are_read_with_the_training_of_the_record_as_it_stands():
    builder = TvaBuilder({}, {}, RealDice([3, 2, 9, 9, 1, 1]))  # An age roll of 18 is training -2.
    builder.roll("mentor")
    assert builder.answers["mentor"] == "5"
    builder.roll("service")
    assert builder.answers["mentor"] == "3"
    builder.take(QueryDict("method=points&mentor=3"))
    assert builder.answers["mentor"] == "5"
    builder.take(QueryDict("method=service&mentor=9"))
    assert builder.answers["mentor"] == "9"
