"""The display, the landing roll, and sound, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support import props
from tests.support.evenings import gather
from tests.support.reading import share
from tests.support.windows import PHONE, offline

TV = {"viewport": {"width": 1366, "height": 768}}
# What is started and stopped, what buzzes and what lands. Each of them still happens.
WITNESS = """{
  Object.assign(window, { sounds: [], buzzes: [], landings: [] });
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    const peak = this.buffer.getChannelData(0).reduce((most, each) => Math.max(most, each));
    sounds.push((this.noted = { seconds: this.buffer.duration, loop: this.loop, peak, over: false }));
    this.addEventListener("ended", () => (this.noted.over = true));
    start.apply(this, when);
  };
  navigator.vibrate = (pattern) => pattern.length && buzzes.push(pattern);
  new MutationObserver((records) => {
    const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
    landings.push(...added.filter((each) => each.className === "landing").map((each) => each.textContent));
  }).observe(document, { childList: true, subtree: true });
}"""
HEARTS = "sounds.filter((each) => each.loop && !each.over).map((each) => Math.round(60 / each.seconds))"
CUT_OFF = """[...document.querySelectorAll(".meter, #clocks li, #held_up .markdown, #joining img, #last-result")]
  .filter((each) => {
    const frame = each.closest("#fitted, #held_up, .theatre").getBoundingClientRect();
    const { top, bottom, right, height } = each.getBoundingClientRect();
    return !height || top < frame.top - 1 || bottom > Math.min(frame.bottom, innerHeight) + 1 || right > frame.right + 1;
  }).length"""


def witnessed(page):
    page.add_init_script(WITNESS)


def until(page, script, value):
    page.wait_for_function(f"(value) => JSON.stringify({script}) === JSON.stringify(value)", arg=value)


def test_an_evening_on_a_tv(windows, server):
    gm, (ren, *_) = gather("tva", server.url, 8)
    gm.do("campaign.configure", players_enter_dice=True)
    ren.do("roll", expression="d20 before it was on")
    desk = windows.open(f"{gm.table}chronicle/links/", signed_in_as=gm)
    desk.get_by_role("button", name="Make a display").click()
    tv = windows.open(desk.locator("#display").get_by_label("The link").input_value(), TV, before=witnessed)
    expect(tv.locator("body")).to_have_attribute("data-state", "live")
    expect(tv.locator("#last-result")).to_contain_text("before it was on")
    assert tv.locator(":is(a, button, input):not([inert] *):visible").count() == 0

    tv.keyboard.press("Enter")
    tv.wait_for_function("() => sounds.length === 1")
    (roll,) = ren.do("tva.attempt", attribute="force", faces=[4, 5, 6], intent="Force the door")
    expect(tv.locator("#last-result .total")).to_have_text("15")
    assert ["Force the door" in each for each in tv.evaluate("landings")] == [True]
    assert tv.evaluate("sounds.length") == 2
    gm.do("undo", command=roll["command"])
    expect(tv.locator("#last-result")).to_contain_text("before it was on")

    gm.do("prop.show", prop=props.prepare(gm, text="Do not let it reach Trieste. " * 200))
    desk.get_by_role("button", name="Show a code to join by").click()
    tv.wait_for_function("() => document.querySelector('#joining img')?.naturalWidth")
    until(tv, CUT_OFF, 0)

    ren.call("POST", f"/campaigns/{gm.campaign}/safety/pause")
    expect(tv.get_by_text("The table is paused")).to_be_visible()
    expect(tv.locator(".backdrop")).to_have_count(0)
    expect(tv.locator("#last-result")).to_be_hidden()
    assert windows.faults == []
    desk.locator("#display").get_by_role("button", name="Revoke").click()
    expect(tv.get_by_role("heading")).to_have_text("This display is switched off")
    windows.forgive(404)


def test_a_phone_sounds_and_lands_only_what_is_open_and_new_and_only_once_asked(windows, live_party):
    gm, ren, mika = live_party.dive().gm, live_party.ren, live_party.mika
    page = windows.at_table(ren, PHONE, before=witnessed)

    def arrives(caller, words, **fields):
        caller.do("roll", expression=f"2d6 {words}", **fields)
        expect(page.locator("#entries")).to_contain_text(words)

    arrives(mika, "in silence")
    assert page.evaluate("[landings.length, sounds, buzzes]") == [1, [], []]
    assert not page.evaluate("performance.getEntries().some(({ name }) => /player|clips/.test(name))")

    page.get_by_role("button", name="Menu").click()
    for label in ("Dice and alarms", "Heartbeat", "Buzz"):
        page.get_by_label(label).check()
    page.keyboard.press("Escape")
    until(page, f"[{HEARTS}, sounds.length, buzzes.length]", [[60], 2, 1])

    so_far = "[landings.length, sounds.length, buzzes.length]"
    before = page.evaluate(so_far)
    arrives(ren, "to the GM", audience="gm")
    arrives(gm, "whispered", to=[ren.seat])
    with offline(page):
        mika.do("tva.attempt", attribute="force", faces=[6, 6, 6], intent="While away")
    expect(page.locator("#entries")).to_contain_text("While away")
    expect(page.locator("#connection")).to_have_text("Live")
    assert page.evaluate(so_far) == before

    gm.do("adjust", character=ren.character, field="heart_rate", value=180, reason="A sprint")
    ren.do("tva.attempt", attribute="force", faces=[6, 6, 6])
    until(page, HEARTS, [198])
    assert page.evaluate("landings.at(-1)").startswith("Over maximum")
    dice, alarm = page.evaluate("sounds.filter((each) => !each.loop).slice(1)")
    assert alarm["seconds"] > dice["seconds"]
    assert page.evaluate("sounds.every(({ peak }) => peak > 0.05 && peak < 0.9)")
    assert page.evaluate("buzzes.length") == before[2] + 1

    mika.call("POST", f"/campaigns/{gm.campaign}/safety/pause")
    until(page, "sounds.every(({ over }) => over)", True)
    expect(page.locator(".landing")).to_have_count(0)

    gm.call("POST", f"/campaigns/{gm.campaign}/safety/resume")
    page.reload()
    until(page, f"[{HEARTS}, landings]", [[198], []])


@pytest.mark.parametrize("older", [False, True], ids=["OBS 31", "OBS 30"])
def test_an_overlay_keeps_its_colours_and_takes_a_streamers_css(windows, live_party, older):
    live_party.ren.do("roll", expression="2d6")
    lacking = "CSS.supports = () => false" if older else ""
    page = windows.open(
        share(live_party.gm, kind="overlay"), before=lambda page: page.add_init_script(lacking)
    )
    if older:
        rules = "[...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])"
        until(page, f"{rules}.some(({{ cssText }}) => /color-mix|dvh/.test(cssText))", False)
    amber = "rgb(255, 179, 64)" if older else "color(srgb 1 0.701961 0.25098)"
    expect(page.locator("#results .total")).to_have_css("color", amber)
    page.add_style_tag(content="body { --accent: pink }")
    expect(page.locator("#results .total")).to_have_css("color", "rgb(255, 192, 203)")
