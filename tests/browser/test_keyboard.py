"""A dive with no pointer."""

from playwright.sync_api import expect

from tests.support.windows import settle

# What a 1366 by 800 window leaves at 200%.
ZOOMED = {"viewport": {"width": 683, "height": 400}, "device_scale_factor": 2}
UNCOVERED = """(control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def reach(page, selector, key="Tab", within=15):
    """Press `key` until the focus is there, and in sight."""
    for _ in range(within):
        page.keyboard.press(key)
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            assert page.locator(":focus").evaluate(UNCOVERED), f"{selector} is out of sight"
            return
    raise AssertionError(f"{selector} is more than {within} presses away")


def use(page, selector, key="Tab", **options):
    reach(page, selector, key, **options)
    page.keyboard.press("Enter")
    settle(page)


def hear(page, sentence):
    expect(page.get_by_role("log")).to_contain_text(sentence)


def test_a_dive_is_played_by_keyboard_at_200_percent_and_told_in_sentences(windows, live_party):
    live_party.gm.do("campaign.configure", players_enter_dice=True)
    gm, ren = windows.at_table(live_party.gm), windows.at_table(live_party.ren, ZOOMED)

    use(gm, ".skip", within=1)
    reach(gm, "#start-dive [name=title]", within=1)
    gm.keyboard.type("The Night Train")
    use(gm, "#start-dive button", within=3)
    hear(ren, "Dive 1 begins: The Night Train.")
    expect(gm.locator("#console")).to_be_focused()
    settle(gm)

    use(ren, "#real-dice summary", within=30)
    reach(ren, "#faces")
    ren.keyboard.type("1 2")
    use(gm, f"#controls-{live_party.ren.character} .ask:first-child", "Shift+Tab")
    hear(ren, "Okafor, roll Force.")
    ren.keyboard.type(" 3")
    reach(ren, "#roll-athletics", "Shift+Tab")
    live_party.mika.do("tva.attempt", attribute="access", faces=[6, 6, 6])
    hear(ren, "Voss, Access: 6 + 6 + 6 = 18, success. Heart rate 60 → 78.")
    expect(ren.locator("#roll-athletics")).to_be_focused()

    ren.keyboard.press("Enter")
    hear(ren, "Okafor, Force (athletics): 1 + 2 + 3 = 6, 5 short. Heart rate 60 → 66.")
    expect(ren.locator("#actions").get_by_role("alert")).to_contain_text(
        "Use your Talent die, or let it fail."
    )
    expect(ren.locator("#roll-athletics")).to_be_focused()
    settle(ren)
    use(ren, "#accept", "Shift+Tab")
    hear(ren, "1 + 2 + 3 = 6, failure.")
    expect(ren.locator("#actions")).to_be_focused()
    use(ren, "#roll-force", within=5)
    hear(ren, "Okafor, Force: ")

    expect(gm.locator(".meter .ask").first).to_be_focused()
    use(gm, "[data-opens=debrief-dialog]", within=20)
    expect(gm.locator(".awards")).to_have_count(2)
    use(gm, "#debrief-dialog footer button", within=35)
    hear(ren, "Debrief of The Night Train: completed")
    for page, panel in ((gm, "#console"), (ren, "#actions")):
        expect(page.locator(f"{panel}:focus-within")).to_be_visible()
