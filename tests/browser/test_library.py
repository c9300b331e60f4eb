import re

from playwright.sync_api import expect

from tests.support.props import edit, picture, prepare, read
from tests.support.windows import PHONE, tap

SCAN = {"name": "scan.png", "mimeType": "image/png", "buffer": picture()}
PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def expect_saved(page):
    expect(page.locator("#prop-editor [role=status]")).to_have_text("Saved")


def save(page):
    page.keyboard.press("Control+s")
    expect_saved(page)


def test_a_case_is_prepared_in_the_browser_and_run_and_a_player_looks_it_up_a_week_later(windows, live_party):
    party = live_party
    gm = windows.open(f"{party.gm.table}library/", signed_in_as=party.gm)
    gm.get_by_role("link", name="Write a case").click()
    gm.get_by_label("Title").fill("The night train")
    gm.get_by_label("Briefing").fill("Stop it before the border.")
    save(gm)
    case, case_page = gm.url.split("/")[-2], gm.url
    link(gm.locator("#contents"), "New person").click()
    gm.get_by_label("Name", exact=True).fill("Anton Reyl")
    gm.get_by_label("Players' side").fill("The porter, with a limp. He swings for 2d6.")
    gm.get_by_label("GM's side").fill("He is the thief.")
    save(gm)
    gm.goto(case_page)
    link(gm.locator("#contents"), "New scene").click()
    gm.get_by_label("Title").fill("The dining car")
    gm.get_by_label("Players' side").press_sequentially("Served by [[ant")
    expect(gm.get_by_role("option", name="Anton Reyl")).to_be_visible()
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Players' side")).to_have_value("Served by [[Anton Reyl]]")
    save(gm)
    for kind, title in {
        "objective": "Find the plates",
        "clue": "A torn ticket",
        "item": "A brass key",
    }.items():
        prepare(party.gm, kind, title, case=case)
    prepare(party.gm, "table", "Next stop", case=case, text="- Vienna\n- Vienna again")

    gm.goto(party.gm.table)
    expect(gm.locator("#connection")).to_have_text("Live")
    phone, drawer = windows.at_table(party.ren, PHONE), gm.locator("#drawer")
    agent = party.ren.get(f"/characters/{party.ren.character}")["name"]
    gm.click("#all-props")
    tap(drawer.locator("[data-command='case.start']"))
    phone.get_by_role("button", name="Dismiss").click()  # The briefing's notice stands in the props' line.
    phone.click("#props .scene")
    expect(phone.locator("#drawer")).to_contain_text("Served by Anton Reyl")
    expect(link(phone, "Anton Reyl")).to_have_count(0)
    for name in (
        "Reveal Find the plates",
        "Reveal Anton Reyl",
        f"A torn ticket, found by {agent}",
        "Roll on Next stop",
    ):
        tap(button(drawer, name))
    expect(gm.locator("#entries")).to_contain_text("Vienna")
    expect(link(phone.locator("#drawer"), "Anton Reyl")).to_be_visible()
    button(drawer, "A brass key").click()
    tap(button(drawer, f"Hand it to {agent}"))
    expect(drawer).to_contain_text("Carried by")
    gm.click("#all-props")
    button(drawer, "Anton Reyl").click()
    tap(button(drawer, "2d6"))
    button(drawer, "Speak as Anton Reyl").click()
    gm.keyboard.type("Ask about [[Next")
    gm.get_by_role("option", name="Next stop").click()
    gm.keyboard.type(" and [[A torn ticket]]")
    gm.keyboard.press("Enter")
    phone.click("[data-shows=log]")
    said = phone.locator("[data-kind=say]").last
    expect(said).to_contain_text(re.compile("Anton Reyl.*Ask about Next stop and A torn ticket", re.DOTALL))
    expect(said.get_by_role("link")).to_have_text(["A torn ticket"])
    gm.click("#all-props")
    tap(button(drawer, "Close the case"))

    expect(phone.locator("#props .scene")).to_have_count(0)
    button(phone, "Open The dining car").click()
    expect(phone.locator("#drawer")).to_contain_text("Served by")
    phone.goto(f"/characters/{party.ren.character}/")
    expect(link(phone, "A brass key")).to_be_visible()
    phone.goto(f"{party.ren.table}library/")
    expect(phone.locator("#contents li", has_text="Find the plates")).to_contain_text("Open")
    phone.get_by_label("Search the library").fill("limp")
    link(phone.locator("#found"), "Anton Reyl").click()
    expect(link(phone.locator("#open"), "The dining car")).to_be_visible()
    assert "thief" not in phone.content()
    link(phone, "Write a note on this").click()
    phone.get_by_label("Title").fill("Suspects")
    phone.get_by_label("Note", exact=True).press_sequentially("[[torn")
    phone.get_by_role("option", name="A torn ticket").tap()
    phone.get_by_label("Who reads it").select_option("The whole table")
    button(phone, "Save").click()
    expect_saved(phone)
    assert read(party.mika, phone.url.split("/")[-2])["text"].count("[[") == 2


def test_typed_text_outlives_a_failed_save_a_reload_a_conflict_and_a_deletion(windows, live_party):
    party = live_party
    prop = prepare(party.gm, text="One", revealed=True)
    gm = windows.open(f"{party.gm.table}props/{prop}/edit/", signed_in_as=party.gm)
    text = gm.get_by_label("Players' side")
    text.fill("Mine")
    gm.set_input_files("[name=file]", SCAN)
    expect(gm.get_by_alt_text("Its picture")).to_be_visible()
    edit(party.gm, prop, text="Theirs", gm_text="Forged")
    gm.route("**/edit/?*", lambda route: route.abort(), times=1)
    gm.keyboard.press("Control+s")
    expect(gm.get_by_text("can't be reached")).to_be_visible()
    gm.reload()
    expect(text).to_have_value("Mine")
    expect(gm.get_by_alt_text("Its picture")).to_have_js_property("naturalWidth", 40)
    button(gm, "Save").click()
    button(gm, "Keep both").click()
    expect_saved(gm)
    saved = read(party.gm, prop)
    assert (saved["text"], saved["gm_text"], bool(saved["image"])) == ("Theirs\n\nMine", "Forged", True)

    party.gm.do("prop.delete", prop=prop)
    text.fill("Rescued")
    gm.keyboard.press("Control+s")
    expect(gm.get_by_text("deleted while you were editing")).to_be_visible()
    save(gm)
    rescued = gm.url.split("/")[-3]
    assert read(party.gm, rescued)["text"] == "Rescued"
    party.gm.do("prop.delete", prop=rescued)
    text.fill("And again")
    gm.reload()
    expect(gm.get_by_label("What you had typed")).to_have_value("And again")


def test_a_secret_text_takes_a_table_and_a_picture_and_is_saved_on_the_way_to_sorting(windows, live_party):
    party = live_party
    first, second, _ = (prepare(party.gm, "note", title) for title in ("Fares", "Routes", "Timetable"))
    gm = windows.open(f"{party.gm.table}props/{first}/edit/", signed_in_as=party.gm)
    side = gm.locator(".for-text")
    side.locator("textarea").evaluate(PASTE, "Class\tFare\nFirst\t9 crowns\n")
    with gm.expect_file_chooser() as chooser:
        button(side, "Picture").click()
    chooser.value.set_files(SCAN)
    expect(side.locator("textarea")).to_have_value(re.compile(r"!\[scan\]"))
    button(side, "Preview").click()
    expect(side.get_by_role("cell")).to_have_text(["First", "9 crowns"])
    expect(side.get_by_alt_text("scan")).to_have_js_property("naturalWidth", 40)
    link(gm, "The campaign's own").click()
    button(gm, "Move Timetable up").focus()
    gm.keyboard.press("Enter")
    gm.keyboard.press("Enter")
    expect(gm.locator("#contents .name")).to_have_text(["Timetable", "Fares", "Routes"])
    assert "9 crowns" in read(party.gm, first)["text"]
    gm.get_by_label("Choose all").check()
    gm.get_by_label("Make them").select_option("Handout")
    button(gm, "Change kind").click()
    expect(gm.locator("#contents h3")).to_have_text("Handouts")
    assert read(party.gm, second)["kind"] == "handout"
