"""After an evening: the GM shares it, a friend reads it on a phone, and a stream follows the next."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.windows import PHONE


def test_an_evening_is_searched_told_shared_replayed_streamed_and_taken_back(windows, live_party):
    gm, ren = live_party.gm, live_party.ren
    gm.do("session.open", title="First Night")
    live_party.dive()
    gm.do("say", text="Zoë waits on the platform.")
    gm.do("say", text="Zoë is the CANARY.", audience="self")
    for _ in range(6):
        ren.do("tva.attempt", attribute="force", faces=[5, 5, 5])

    page = windows.open(f"{gm.table}chronicle/log/", signed_in_as=gm)
    page.get_by_label("Search the log").fill("ZOE")
    expect(page.locator(".entry")).to_have_count(2)
    expect(page).to_have_url(re.compile("q=ZOE"))
    page.get_by_role("link", name="The Trieste Files").click()
    page.get_by_role("link", name="Recap of First Night").click()
    page.get_by_label("Your account").fill("Nobody **slept**.")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Make a link").click()

    friend = windows.open(urlsplit(page.get_by_label("The link").input_value()).path, PHONE)
    expect(friend.locator(".account strong")).to_have_text("slept")
    expect(friend.locator(".turning-points")).to_contain_text("Okafor entered the target zone at 150 bpm.")
    assert friend.evaluate("document.documentElement.scrollWidth") == 360
    friend.get_by_role("link", name="Replay", exact=True).click()
    okafor = friend.locator(".pulse", has_text="Okafor").locator(".bpm")
    expect(okafor).to_have_text("60")
    point = friend.locator("option", has_text="Okafor entered the target zone").get_attribute("value")
    friend.get_by_label("Go to a turning point").select_option(point)
    expect(okafor).to_have_text("150")
    expect(friend.locator("#so-far")).not_to_contain_text("UTC")
    friend.get_by_label("Moment", exact=True).press("ArrowLeft")
    expect(okafor).to_have_text("135")
    friend.get_by_label("Play", exact=True).click()
    expect(okafor).to_have_text("150")
    expect(friend.locator("#so-far")).to_contain_text("Zoë waits")
    expect(friend.locator("body")).not_to_contain_text("CANARY")

    page.goto(f"{gm.table}chronicle/links/")
    page.get_by_role("button", name="Make an overlay").click()
    friend.goto(urlsplit(page.locator("#overlay").get_by_label("The link").input_value()).path)
    expect(friend.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    ren.do("roll", expression="d20 for the stream")
    expect(friend.locator("#results .entry").first).to_contain_text("for the stream")
    assert windows.faults == []

    page.locator("#overlay").get_by_role("button", name="Revoke").click()
    expect(friend.locator("#overlay")).to_be_empty()
    friend.reload()
    expect(friend.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(friend.locator("body")).to_have_text("")
    windows.faults[:] = [fault for fault in windows.faults if "404" not in fault]  # That is how it finds out.


def test_on_a_phone_a_persons_words_are_found_and_opened_in_place(windows, live_party):
    gm, ren = live_party.gm, live_party.ren
    gm.do("say", text="Who has the key?")
    ren.do("say", text="I do.")
    gm.do("say", text="Then open it.")

    page = windows.open(f"{gm.table}chronicle/log/", PHONE, signed_in_as=gm)
    page.get_by_label("Search the log").fill("ren")
    expect(page.locator("[data-kind=say] .markdown")).to_have_text(["I do."])
    page.get_by_label("Search the log").fill("")
    page.get_by_label("Person").select_option(label="Gail")
    expect(page.locator("[data-kind=say] .markdown")).to_have_text(["Then open it.", "Who has the key?"])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Show in the log").first.click()
    expect(page.locator(".entry:target")).to_contain_text("Then open it.")
    expect(page.locator(".entry:target")).to_be_in_viewport()
    expect(page.locator("#found")).to_contain_text("I do.")
