"""The open table tells the truth about where its reader is."""

from playwright.sync_api import expect

from tests.support.props import prepare
from tests.support.windows import PHONE, say, tap


def test_back_closes_what_covers_the_table_and_only_then_leaves(windows, live_party):
    prepare(live_party.gm, "handout", "The telegram", text="Come at once.", revealed=True)
    phone = windows.open("/", PHONE, signed_in_as=live_party.ren)
    phone.goto(live_party.ren.table)
    for opener, cover in (
        ("Open The telegram", "#drawer"),
        ("More about this entry", "#entry-menu"),
        ("Lines and veils", "#lines-and-veils"),
    ):
        tap(phone.get_by_role("button", name=opener).last)
        expect(phone.locator(cover)).to_be_visible()
        phone.evaluate("history.back()")
        expect(phone.locator(cover)).to_be_hidden()
        assert phone.url.endswith(live_party.ren.table)

    tap(phone.get_by_role("button", name="Open The telegram"))
    phone.locator("#drawer").press("Escape")
    phone.evaluate("history.back()")
    expect(phone).to_have_url("/")


def test_a_device_that_is_signed_out_is_offered_a_way_back(windows, live_party):
    ren = windows.at_table(live_party.ren)
    live_party.ren.pages.post("/account/new-link/")
    expect(ren.get_by_text("This device has been signed out.")).to_be_visible()
    expect(ren.get_by_text("no longer have a seat")).to_be_hidden()
    say(ren, "Still here?")
    expect(ren.locator("rule-refusal")).to_contain_text("was not sent")
    expect(ren.get_by_label("Message")).to_have_value("Still here?")
    ren.get_by_role("link", name="Log in").click()
    expect(ren.locator(f"[name=next][value='{live_party.ren.table}']")).to_have_count(2)  # password, and link
    windows.forgive("404")


def test_a_lost_seat_and_a_deleted_campaign_are_told_apart(windows, live_party):
    ren, mika = windows.at_table(live_party.ren), windows.at_table(live_party.mika)
    live_party.gm.do("seat.remove", seat=live_party.mika.seat)
    expect(mika.get_by_text("You no longer have a seat")).to_be_visible()
    gm = windows.open(f"{live_party.gm.table}files/", signed_in_as=live_party.gm)
    gm.get_by_text("I want to delete").click()
    gm.locator("form:has(details) input:visible").fill("delete")
    gm.locator("form:has(details) .danger").click()
    expect(ren.get_by_text("This campaign has been deleted.")).to_be_visible()
    windows.forgive("404")
