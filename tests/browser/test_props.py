import re

from playwright.sync_api import expect

from tests.support.props import edit, picture, prepare, read
from tests.support.windows import PHONE, tap


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_handout_goes_from_the_gms_drawer_to_one_players_phone_and_back(windows, live_party):
    party = live_party.dive()
    prepare(party.gm, "scene", "The dining car", text="Rain on the windows.", revealed=True)
    prepare(party.gm, "clock", "The border", revealed=True)
    gm, phone = windows.at_table(party.gm), windows.at_table(party.ren, PHONE)
    tap(button(gm, "Fill a segment of The border"))
    expect(phone.locator("#props")).to_contain_text("1/6")
    for control in ("#x-card", "#props .scene", "#props .clock", "#roll-force"):
        expect(phone.locator(control)).to_be_in_viewport(ratio=0.99)

    gm.click("#all-props")
    button(gm, "New handout").click()
    gm.fill("#prop-editor [name=title]", "The telegram")
    gm.set_input_files("[name=file]", {"name": "scan.png", "mimeType": "image/png", "buffer": picture()})
    button(gm, "Save in secret").click()
    tap(button(gm.locator("#drawer"), "Ren"))
    button(phone, "Open The telegram").click()
    expect(phone.get_by_alt_text("The telegram")).to_have_js_property("naturalWidth", 40)
    tap(button(gm, "Hide"))
    expect(phone.locator("#drawer")).to_contain_text("not on the table any more")


def test_typed_text_outlives_a_frame_a_failed_save_a_reload_and_a_conflict(windows, live_party):
    note = prepare(live_party.gm, "note", "Twists", text="One")
    gm = windows.at_table(live_party.gm)
    text = gm.locator("#prop-editor [name=text]")

    def open_the_editor():
        gm.click("#all-props")
        button(gm, "Twists").click()
        button(gm.locator("#drawer"), "Edit").click()

    open_the_editor()
    text.fill("Mine")
    edit(live_party.gm, note, text="Theirs")
    prepare(live_party.gm, "clock", "The border")
    expect(gm.locator("#props")).to_contain_text("The border")
    expect(text).to_be_focused()
    gm.route("**/edit/?*", lambda route: route.abort(), times=1)
    button(gm, "Save").click()
    expect(gm.locator("#drawer")).to_contain_text("Not saved yet")
    gm.reload()
    open_the_editor()
    expect(text).to_have_value("Mine")
    button(gm, "Save").click()
    button(gm, "Keep both").click()
    expect(text).to_have_count(0)
    assert read(live_party.gm, note)["text"] == "Theirs\n\nMine"
    button(gm.locator("#drawer"), "Edit").click()
    expect(text).to_have_value("Theirs\n\nMine")
    expect(gm.get_by_text("unsaved draft")).to_be_hidden()


def test_an_x_card_that_does_not_get_through_says_so_and_keeps_trying_across_a_reload(windows, live_party):
    gm, phone = windows.at_table(live_party.gm), windows.at_table(live_party.ren, PHONE)
    button(phone, "Lines and veils").click()
    phone.get_by_label("A subject").fill("Spiders")
    button(phone, "Add a veil").click()
    expect(gm.locator("#boundaries")).to_contain_text("Spiders")
    gm.click("#all-props")
    expect(gm.locator("#drawer")).to_be_visible()

    phone.route("**/safety/pause/?*", lambda route: route.abort())
    phone.click("#x-card")
    warning = phone.get_by_text("has not reached the table")
    expect(warning).to_be_visible()
    phone.reload()
    expect(warning).to_be_visible()
    phone.unroute("**/safety/pause/?*")
    expect(gm.get_by_text("The table is paused.")).to_be_visible()
    expect(gm.locator("#drawer")).to_be_hidden()
    expect(warning).to_be_hidden()
    expect(phone.get_by_text("The table is paused.")).to_be_visible()
    button(gm, "Resume play").click()
    expect(phone.get_by_text("The table is paused.")).to_be_hidden()


def test_a_chosen_image_outlives_a_reload_of_its_draft(windows, live_party):
    gm = windows.at_table(live_party.gm)

    def open_the_editor():
        gm.click("#all-props")
        button(gm, "New handout").click()

    open_the_editor()
    gm.set_input_files("[name=file]", {"name": "scan.png", "mimeType": "image/png", "buffer": picture()})
    gm.fill("#prop-editor [name=title]", "The telegram")
    gm.reload()
    open_the_editor()
    expect(gm.locator("[name=file]")).to_have_value(re.compile("scan.png"))
    button(gm, "Save in secret").click()
    expect(gm.get_by_alt_text("The telegram")).to_have_js_property("naturalWidth", 40)
