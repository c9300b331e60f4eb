"""What every builder, Edit page and sheet does with what was typed."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.cast import Caller
from tests.support.programs import find_program
from tests.support.windows import PHONE


def type_in(page, label, text):
    """And wait until the draft has it."""
    with page.expect_response(lambda response: "hx-request" in response.request.headers):
        page.get_by_role("textbox", name=label, exact=True).fill(text)


def finish(page):
    with page.expect_navigation():
        page.locator("[name=finish]").click()


def test_a_draft_outlasts_a_refusal_and_a_reload_and_back_makes_no_second_character(windows, server):
    ren = Caller("Ren", server.url)
    page = windows.open("/games/timeless/build/", PHONE, signed_in_as=ren)
    finish(page)
    type_in(page, "Karmic Fetters", "An oath")
    page.reload()
    expect(page.get_by_role("textbox", name="Karmic Fetters")).to_have_value("An oath")
    expect(page.locator("#problems")).to_contain_text("Name the soul")
    type_in(page, "True name", "Ash")
    page.get_by_label("True name").press("Enter")
    expect(page.locator("#problems")).not_to_contain_text("Name the soul")
    finish(page)
    expect(page.locator("h1")).to_have_text("Ash")
    page.go_back()
    expect(page.get_by_label("True name")).to_have_value("")
    assert len(ren.page("/").select('a[href^="/characters/"]')) == 1


def test_an_edit_outlasts_a_reload_but_once_left_is_only_offered(windows, server):
    ren = Caller("Ren", server.url)
    ren.character = ren.post("/characters", game="timeless", name="Ash")["id"]
    path = f"/characters/{ren.character}/edit/"
    page = windows.open(path, signed_in_as=ren)
    type_in(page, "Karmic Fetters", "An oath")
    page.reload()
    expect(page.get_by_role("textbox", name="Karmic Fetters")).to_have_value("An oath")

    page.goto(path)
    type_in(page, "True name", "Ember")
    finish(page)
    assert ren.sheet()["fetters"] == []

    page.goto(path)
    expect(page.locator("#builder")).to_contain_text("you left changes unsaved: Karmic Fetters.")
    page.get_by_role("link", name="Go on with them").click()
    finish(page)
    expect(page.locator("h1")).to_have_text("Ember")
    assert ren.sheet()["fetters"] == ["An oath"]


@pytest.mark.parametrize(
    ("game", "mistakes", "faulty"),
    [
        ("tva", {"age": "99"}, ["name", "age", "talent"]),
        ("timeless", {"world_0": "The isles"}, ["name", "life_0"]),
        (
            "sufficiently_advanced",
            {"rating_1": "9", "ship_biotech": "9"},
            ["name", "rating_1", "ship_biotech"],
        ),
    ],
)
def test_each_link_of_the_error_summary_leads_to_its_field(windows, server, game, mistakes, faulty):
    ren = Caller("Ren", server.url)
    refused = ren.pages.post(f"/games/{game}/build/", data={"method": "points", "finish": ""} | mistakes)
    page = windows.open(refused.headers["location"], PHONE, signed_in_as=ren)
    reached = set()
    for link in page.locator("#problems a").all():
        link.click()
        expect(page.locator(":focus")).to_be_in_viewport()
        reached.add(page.locator(":focus").get_attribute("name"))
    assert len(reached) == page.locator("#problems a").count()
    assert reached >= set(faulty)


def test_a_soul_built_for_a_character_is_linked_and_back_at_the_table(windows, live_party):
    live_party.gm.do("campaign.configure", guest_games=["timeless"])
    page = windows.at_table(live_party.ren)
    page.get_by_role("link", name="Link a soul").click()
    page.get_by_role("link", name="Build a soul myself").click()
    page.get_by_label("True name").fill("Ash")
    finish(page)
    expect(page.locator("#actions")).to_contain_text("Bend reality as Ash")


def test_a_long_note_prints_whole(windows, live_party):
    page = windows.open(f"/characters/{live_party.ren.character}/", signed_in_as=live_party.ren)
    lines = [f"Clue {n}" for n in range(120)]
    page.locator("#note-personal_agenda").fill("\n".join(lines))
    printed = subprocess.check_output([find_program("pdftotext"), "-", "-"], input=page.pdf()).decode()
    assert re.findall(r"Clue \d+", printed) == lines


def test_what_was_typed_with_no_connection_reaches_the_draft_by_itself(windows):
    page = windows.open("/games/timeless/build/")
    page.route("**/build/", lambda route: route.abort(), times=1)
    page.get_by_label("True name").fill("Ash")
    expect(page.locator("[data-unreachable]")).to_be_visible()
    expect(page.locator("[data-unreachable]")).to_be_hidden()
    page.reload()
    expect(page.get_by_label("True name")).to_have_value("Ash")
    windows.faults[:] = [
        fault for fault in windows.faults if not re.match("htmx:(sendError|afterRequest)", fault)
    ]
