from playwright.sync_api import expect

from tests.support.props import picture, prepare, upload
from tests.support.windows import PHONE, tap


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_handout_goes_from_the_gms_drawer_to_one_players_phone_and_back(windows, live_party):
    party = live_party.dive()
    prepare(party.gm, "scene", "The dining car", text="Rain on the windows.", revealed=True)
    prepare(party.gm, "clock", "The border", revealed=True)
    prepare(party.gm, image=upload(party.gm, picture()).json()["id"])
    gm, phone = windows.at_table(party.gm), windows.at_table(party.ren, PHONE)
    tap(button(gm, "Fill a segment of The border"))
    expect(phone.locator("#props")).to_contain_text("1/6")
    for control in ("#x-card", "#props .scene", "#props .clock", "#roll-force"):
        expect(phone.locator(control)).to_be_in_viewport(ratio=0.99)

    gm.click("#all-props")
    button(gm.locator("#drawer"), "The telegram").click()
    tap(button(gm.locator("#drawer"), "Ren"))
    button(phone, "Open The telegram").click()
    expect(phone.get_by_alt_text("The telegram")).to_have_js_property("naturalWidth", 40)
    tap(button(gm, "Hide"))
    expect(phone.locator("#drawer")).to_contain_text("has been hidden")


def test_an_x_card_that_does_not_get_through_says_so_and_keeps_trying_across_a_reload(windows, live_party):
    gm, phone = windows.at_table(live_party.gm), windows.at_table(live_party.ren, PHONE)
    button(phone, "Lines and veils").click()
    phone.get_by_label("A subject").fill("Spiders")
    button(phone, "Add a veil").click()
    expect(gm.locator("#boundaries")).to_contain_text("Spiders")
    gm.click("#all-props")
    expect(gm.locator("#drawer")).to_be_visible()

    phone.route("**/safety/pause/?*", lambda route: route.abort())
    phone.click("#x-card", force=True)  # Through the backdrop of the lines and veils, which are still open.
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
