"""An evening ends in its recap and a next date, and the next begins with "Previously"."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support import props
from tests.support.windows import PHONE


def test_closing_leads_to_the_recap_and_a_date_and_the_next_evening_recalls_it(windows, live_party):
    gm, ren = live_party.gm, live_party.ren
    gm.do("session.open", title="First Night")
    cover = props.upload(gm, props.picture((640, 360), "teal")).json()["id"]
    props.prepare(gm, "scene", "The dining car", text="Lamps sway.", image=cover, revealed=True)
    props.prepare(gm, "card", "Brandt", text="A courier in a grey coat.", revealed=True)
    gm.do("clue.reveal", prop=props.prepare(gm, "clue", "A torn ticket"), finder=ren.character)
    gm.do("prop.tick", prop=props.prepare(gm, "clock", "The border", revealed=True), by=2)
    desk = windows.at_table(gm, timezone_id="Asia/Kolkata", locale="en-GB")
    phone = windows.at_table(ren, PHONE, timezone_id="Asia/Tokyo", locale="en-GB")

    desk.get_by_role("button", name="Menu").click()
    desk.get_by_role("button", name="Close the session").click()
    expect(desk.locator(".mentions .clue")).to_contain_text("found by Okafor")
    desk.get_by_text("Set the next date").click()
    desk.get_by_label("Date and time").fill(f"{datetime.now(UTC) + timedelta(days=7):%Y-%m-%d}T19:00")
    desk.get_by_role("button", name="Set the date").click()
    expect(desk.locator("#next-session time")).to_contain_text("19:00")
    expect(phone.locator("#next-date")).to_contain_text("22:30")

    gm.do("session.open")
    expect(phone.locator("#previously")).to_contain_text("A torn ticket (found by Okafor)")
    phone.get_by_role("button", name="Dismiss").click()
    with phone.expect_response("**/evening/*"):
        phone.reload()
    expect(phone.locator("#next-date")).to_contain_text("22:30")
    expect(phone.locator("#previously")).to_be_hidden()
    phone.get_by_role("link", name="Read the recap").click()
    expect(phone.locator(".mentions .scene img")).to_have_js_property("naturalWidth", 640)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
