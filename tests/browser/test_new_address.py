"""One server under two names stands in for a tunnel's address changing: cookies go by name."""

from playwright.sync_api import expect

from tests.support.cast import Caller
from tests.support.windows import DESKTOP, PHONE, say

PASSWORD = "night train 1931"
COUNT_TAPS = (
    "addEventListener('click', ({ isTrusted, detail }) => isTrusted && detail && window.tapped(), true)"
)


def counting_taps(page):
    taps = []
    page.expose_function("tapped", lambda: taps.append(page.url))
    page.add_init_script(COUNT_TAPS)
    return taps


def arrives(page, table):
    page.wait_for_url(table)
    expect(page.locator("#connection")).to_have_text("Live")


def test_when_the_address_changes_everyone_is_back_within_three_taps_and_one_of_the_gms(windows, live_party):
    gm, ren, mika = live_party.gm, live_party.ren, live_party.mika
    noor = Caller("Noor", gm.url).join(gm)
    noor.pages.post("/account/", data={"username": noor.id, "password1": PASSWORD, "password2": PASSWORD})
    old, new = gm.url, gm.url.replace("127.0.0.1", "localhost")
    pages = {each: windows.at_table(each, DESKTOP if each is gm else PHONE) for each in (gm, ren, mika, noor)}
    say(pages[gm], "/w Mika The porter lies")
    ren.do("roll", expression="2d6")
    expect(pages[mika].locator("#entries")).to_contain_text("The porter lies")

    taps = {each: counting_taps(page) for each, page in pages.items()}
    for page in pages.values():
        page.goto(f"{new}/join/{gm.invite}/")
        page.get_by_role("link", name="I already have a seat").click()
    for each in (gm, ren):
        pages[each].get_by_label("Your private link").fill(f" mine: <{old}{each.link}> ")
        pages[each].get_by_role("button", name="Go on with this link").click()
    pages[noor].get_by_text("I have a password").click()
    pages[noor].get_by_label("Username").fill(noor.id)
    pages[noor].get_by_label("Password", exact=True).fill(PASSWORD)
    pages[noor].get_by_role("button", name="Log in").click()
    arrives(pages[gm], new + gm.table)
    taps_for_their_own_seat = len(taps[gm])

    pages[mika].get_by_role("button", name="I am Mika").click()
    word = pages[gm].locator("#knocks .word")
    expect(word).to_have_text(pages[mika].locator(".word").text_content())
    expect(word).to_be_in_viewport()
    pages[gm].get_by_role("button", name="Let in").click()
    for page in pages.values():
        arrives(page, new + gm.table)
    expect(word).to_have_count(0)
    assert max(map(len, taps.values())) <= 3
    assert len(taps[gm]) - taps_for_their_own_seat == 1

    assert [pages[each].evaluate("document.body.dataset.seat") == each.seat for each in pages] == [
        True,
        True,
        False,
        True,
    ]
    expect(pages[ren].locator("#entries")).to_contain_text("Mika knocked from another device")
    expect(pages[mika].locator("#actions")).to_contain_text("Voss")
    expect(pages[mika].locator("#entries")).not_to_contain_text("The porter lies")

    pages[mika].goto(f"{new}/account/")
    pages[mika].get_by_role("link", name="Bring them back").click()
    pages[mika].get_by_label("Your private link").fill(old + mika.link)
    pages[mika].get_by_role("button", name="Go on with this link").click()
    pages[mika].get_by_role("link", name="The Trieste Files").first.click()
    expect(pages[mika].locator("#entries")).to_contain_text("The porter lies")
