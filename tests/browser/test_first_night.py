"""From the front page to a dive, on three devices."""

from playwright.sync_api import expect

from tests.support.windows import PHONE, tap


def roll(page, attribute, faces):
    if not page.locator("#faces").is_visible():
        page.get_by_text("Real dice", exact=True).and_(page.locator("summary")).click()
    page.fill("#faces", faces)
    tap(page.locator(f"#roll-{attribute}"))


def bpm_of(page, name):
    return page.locator(".pulse", has_text=name).locator(".bpm")


def take_a_seat(page, name):
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.insert_text(name)
    page.get_by_role("button", name="Take a seat").click()


def test_a_gm_and_two_players_go_from_the_front_page_to_over_the_maximum(windows):
    gm = windows.open("/")
    gm.get_by_label("Campaign title").fill("The Trieste Files")
    gm.get_by_label("Your name").fill("Gail")
    gm.get_by_role("button", name="Start the campaign").click()
    invite = gm.locator("#shared-link").input_value()
    gm.get_by_role("link", name="Go to the table").click()
    gm.get_by_role("button", name="Menu").click()
    gm.get_by_role("link", name="Settings").click()
    gm.get_by_label("Players may enter real dice").check()
    gm.get_by_role("button", name="Save").click()
    gm.get_by_role("link", name="Table", exact=True).click()

    desk = windows.open(invite)
    take_a_seat(desk, "Zoë O'Neil")
    desk.get_by_role("link", name="Build an agent myself").click()
    desk.get_by_label("Name", exact=True).fill("Okafor")
    desk.get_by_label("Earth designation").fill("04417")
    desk.get_by_label("4 · 3 · 2").check()
    desk.get_by_label("Age", exact=True).fill("40")
    expect(desk.locator("#zones")).to_contain_text("138–162")
    desk.get_by_label("Athletics").check()
    desk.get_by_role("combobox", name="Mentor", exact=True).select_option("6")
    desk.get_by_role("button", name="Report for duty").click()

    phone = windows.open(invite, PHONE)
    take_a_seat(phone, "李雷")
    phone.get_by_role("button", name="Roll me an agent").click()

    expect(gm.locator("#party")).to_contain_text("李雷")
    expect(gm.locator(".pulse")).to_have_count(2)
    gm.get_by_label("Name of dive 1").fill("The Night Train")
    tap(gm.get_by_role("button", name="Start the dive"))

    static = int(gm.locator("#static").inner_text())  # The rolled agent may have Training.
    roll(desk, "force", "1 1 1 1")
    for page in (gm, desk, phone):
        expect(page.locator("#log")).to_contain_text("1 + 1 + 1 + 1 = 4, failure. Heart rate 60 → 64.")
    expect(gm.locator("#static")).to_have_text(str(static + 1))
    for page in (desk, phone):
        expect(page.locator("#log")).not_to_contain_text("Static")

    phone.context.set_offline(True)
    expect(phone.get_by_text("You are offline.")).to_be_visible()
    phone.locator("#roll-access").click()
    expect(phone.locator("#unconfirmed")).to_contain_text("Not confirmed yet: Access")
    for faces in ("6 6 6 6", "6 6 6 6", "6 6 6 6", "3 3 3 2"):
        roll(desk, "force", faces)
    expect(bpm_of(gm, "Okafor-04417")).to_have_text("147")
    phone.context.set_offline(False)
    expect(phone.locator("#connection")).to_have_text("Live")
    for page in (gm, desk, phone):
        expect(page.locator('#log [data-kind="tva.attempt"]')).to_have_count(6)
        expect(page.locator(".pulse", has_text="Okafor-04417")).to_contain_text("In the zone")

    desk.select_option("#dice", "8")
    expect(desk.locator("#roll-force")).to_contain_text("8 dice")
    roll(desk, "force", "6 6 5 5 5 5 5 5")
    for page in (gm, desk, phone):
        expect(page.locator("#log")).to_contain_text("Heart rate 147 → 189. +2 CP. Over maximum")
    expect(desk.locator("#roll-force")).to_contain_text("risky")

    roll(desk, "force", "1 2 1 2")
    expect(phone.locator("#log")).to_contain_text("Force falls to 3.")
    phone.reload()
    phone.get_by_role("button", name="Team").click()
    expect(bpm_of(phone, "Okafor-04417")).to_have_text("195")
    expect(phone.locator('#log [data-kind="tva.attempt"]')).to_have_count(8)
