from playwright.sync_api import expect

from tests.support.cast import Caller
from tests.support.windows import PHONE

PASSWORD = "night train 1931"


def add_a_password(caller):
    caller.pages.post("/account/", data={"username": caller.id, "password1": PASSWORD, "password2": PASSWORD})


def test_a_private_link_warns_whoever_it_would_sign_out(windows, live_party):
    ren, mika = live_party.ren, live_party.mika
    add_a_password(ren)
    page = windows.open(mika.link, signed_in_as=ren)
    expect(page.locator(".notice").last).to_contain_text("going on logs you out")
    page = windows.open(mika.link, signed_in_as=live_party.gm)
    expect(page.locator("main .notice")).to_contain_text("already the guest Gail")


def test_after_a_password_is_added_the_other_device_is_led_to_log_in_and_back(windows, live_party):
    ren = live_party.ren
    page = windows.open(ren.link, PHONE)
    page.get_by_role("button", name="Go on here").click()
    page.wait_for_url("/")
    add_a_password(ren)
    page.goto(ren.table)
    expect(page.locator("h1")).to_have_text("You are not logged in on this device")
    page.get_by_role("link", name="Log in with a password").click()
    page.get_by_label("Username").fill(ren.id)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url(ren.table)
    assert ["404" in fault for fault in windows.faults] == [True]
    windows.faults.clear()


def test_reloading_after_making_a_token_makes_no_other(windows, server):
    ren = Caller("Ren", server.url)
    page = windows.open("/account/tokens/", signed_in_as=ren)
    page.get_by_label("What it is for").fill("Dice bot")
    page.get_by_role("button", name="Make a token").click()
    expect(page.locator("#new-token")).to_be_visible()
    page.reload()
    assert [token["name"] for token in ren.get("/tokens")["tokens"]] == ["", "Dice bot"]


def test_a_gm_moves_a_player_to_a_new_device_and_is_offered_a_new_invite(windows, live_party):
    gm, phone = live_party.gm, Caller("Ren", live_party.gm.url).join(live_party.gm)
    page = windows.open(f"{gm.table}seats/", PHONE, signed_in_as=gm)
    page.get_by_text("Hand Okafor to someone else").click()
    page.get_by_label("It is Ren, on a new device").check()
    page.get_by_role("button", name="To Ren (2)").click()
    expect(page.locator(".lines b")).to_have_text(["Gail", "Mika", "Ren"])
    live_party.mika.do("say", text="/w Ren Welcome back")
    assert phone.log()[-1]["text"] == "Welcome back"

    page.get_by_role("button", name="Make a new invite").click()
    expect(page.get_by_text("The old invite no longer works")).to_be_visible()
    expect(page.get_by_text("under a new name")).to_have_count(0)
    assert Caller("Ren", gm.url).call("POST", f"/invites/{gm.invite}").status_code == 404


def test_a_second_ren_renames_their_own_seat(windows, live_party):
    phone = Caller("Ren", live_party.gm.url).join(live_party.gm)
    page = windows.open(f"{phone.table}character/", PHONE, signed_in_as=phone)
    page.get_by_text("You sit here as Ren (2)").click()
    page.get_by_label("Name at this table").fill("Renata")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_text("You sit here as Renata")).to_be_visible()
