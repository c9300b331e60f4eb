"""Running a case from each game's console."""

from playwright.sync_api import expect

from tests.support.campaigns import SCRIPTS
from tests.support.cases import case_of, prop_of
from tests.support.cast import Caller
from tests.support.windows import PHONE, tap


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_a_dive_starts_from_a_case_and_a_roll_says_what_it_was_for(windows, live_party):
    gm = live_party.gm
    case = case_of(gm, "Trieste", briefing="Go.")
    prop_of(gm, "card", "Earth-1931", case=case, details={"role": "reality", "security": "amber"})
    console, phone = windows.at_table(gm), windows.at_table(live_party.ren, PHONE)
    expect(console.locator("#start-dive [name=case] :checked")).to_have_text("Trieste")
    tap(button(console, "Start the dive"))
    expect(console.locator(".monitor")).to_contain_text("Earth-1931")
    expect(console.locator("#drawer .folder").first).to_contain_text("Trieste")

    tap(button(console.get_by_role("group", name="Ask everyone for a roll"), "Force"))
    phone.get_by_label("What you try").fill("Leap the gap")
    phone.keyboard.press("Enter")
    gm.do("campaign.configure", players_enter_dice=True)
    phone.get_by_text("Real dice", exact=True).click()
    phone.locator("#faces").fill("9")
    tap(phone.locator("#roll-asked"))
    expect(phone.locator("rule-refusal")).to_be_visible()
    expect(phone.get_by_label("What you try")).to_have_value("Leap the gap")
    phone.locator("#faces").fill("")
    tap(phone.locator("#roll-asked"))
    expect(phone.get_by_label("What you try")).to_have_value("")
    expect(console.locator(".intent")).to_have_text(["Leap the gap"])
    assert [entry["kind"] for entry in gm.log()].count("tva.attempt") == 1

    console.get_by_text("Personnel", exact=True).click()
    console.locator("#correct [data-chooses-fields]").select_option(label="Thief")
    tap(button(console, "Put on"))
    assert "thief" in live_party.ren.sheet()["techniques"]


def test_a_prepared_scene_takes_the_place_of_the_games_own(windows, server):
    game = "sufficiently_advanced"
    gm = Caller("Gail", server.url).found(game)
    Caller("Ren", server.url).join(gm, **SCRIPTS[game].CHARACTERS[0] | {"game": game})
    dock, _ = prop_of(gm, "scene", "The dock"), prop_of(gm, "scene", "The garden")
    gm.do(f"{game}.new_scene", title="The void")
    page = windows.at_table(gm)
    expect(page.locator(".own-scene")).to_be_visible()
    gm.do("prop.reveal", prop=dock)
    expect(page.locator(".own-scene")).to_be_hidden()
    page.locator("#new-scene [name=prop]").select_option(label="The garden")
    tap(button(page, "New scene"))
    assert gm.scene()["title"] == "The garden"


def test_the_case_that_a_gm_came_to_run_is_the_one_that_starts(windows, live_party):
    gm = live_party.gm
    _, second = case_of(gm, "Trieste"), case_of(gm, "Lisbon")
    page = windows.at_table(gm)
    menu = page.locator("#start-dive [name=case]")
    expect(menu.locator("option")).to_have_count(3)
    expect(menu).to_have_value("")

    page.goto(f"{page.url}library/cases/{second}/")
    page.get_by_role("link", name="Run it at the table").click()
    expect(page.locator("#drawer")).to_contain_text("Ready to start")
    expect(menu).to_have_value(second)
    gm.do("tva.bench", character=live_party.mika.character, benched=True)
    expect(page.locator("#console [aria-pressed=true]")).to_have_count(1)
    tap(button(page.locator("#start-dive"), "Start the dive"))
    expect(page.locator(".monitor")).to_contain_text("Lisbon")


def test_an_evening_that_begins_in_mid_dive_is_offered_a_session(windows, live_party):
    gm = live_party.gm
    page = windows.at_table(gm)
    expect(button(page, "Start the evening")).to_be_hidden()
    page.get_by_label("Name of dive 1").fill("Trieste")
    tap(button(page, "Start the dive"))
    expect(page.locator("#heading")).to_contain_text("Session 1")
    gm.do("session.close")
    tap(button(page, "Start the evening"))
    expect(page.locator("#heading")).to_contain_text("Session 2")
    expect(button(page, "Start the evening")).to_be_hidden()
