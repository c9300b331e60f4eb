"""The stage and the GM's screen, at a full table."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import props
from tests.support.evenings import gather
from tests.support.windows import PHONE, tap

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
# Each game's own control on a meter, and the figure that its GM steers by.
GAMES = {
    "tva": ("button.ask:first-child", "#static"),
    "timeless": ("[data-acts-for]", "#stage .dc"),
    "sufficiently_advanced": ("[data-command$=give_twists]", "#new-scene"),
}
OUT_OF_SIGHT = """(selector) => new Promise((resolve) => {
  const observer = new IntersectionObserver((seen) => {
    resolve(seen.filter((each) => each.intersectionRatio < 0.99).map(({ target }) => target.outerHTML.slice(0, 90)));
  });
  for (const each of document.querySelectorAll(selector)) observer.observe(each);
})"""
# The line of props is swiped sideways.
PAST_THE_EDGE = """[...document.querySelectorAll("body :not(svg *, .in-play *, .unseen)")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth + 0.5)
  .map((each) => each.outerHTML.slice(0, 90))"""
BYTES_BEFORE_PICTURES = """performance.getEntries()
  .filter(({ initiatorType }) => initiatorType !== "img")
  .reduce((sum, { transferSize = 0 }) => sum + transferSize, 0)"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_table_of_six_fits_the_gms_laptop_and_a_players_phone(windows, server, game):
    (gail, (ren, *_)), (control, figure) = gather(game, server.url), GAMES[game]
    gm = windows.at_table(gail, LAPTOP)
    gm.wait_for_load_state("networkidle")
    assert 50_000 < gm.evaluate(BYTES_BEFORE_PICTURES) <= 250_000

    button(gm, "Running the night").click()
    expect(gm.locator("#drawer .gm-side")).to_contain_text("Roll 1d6 for delay")
    expect(gm.locator(f".meter {control}")).to_have_count(6)
    expect(gm.locator(figure)).to_be_visible()
    wanted = f".meter, .meter button, {figure}, #console, #drawer .gm-side, #log, #message, .backdrop"
    assert gm.evaluate(OUT_OF_SIGHT, wanted) == []

    phone = windows.at_table(ren, PHONE)
    expect(phone.locator("#message")).to_be_in_viewport(ratio=1)
    for tab in ("Play", "Team", "Log"):
        phone.locator(".tabs").get_by_text(tab).click()
        expect(phone.locator("#x-card")).to_be_in_viewport(ratio=1)
        expect(phone.locator(".backdrop")).to_be_visible(visible=tab != "Log")
        assert phone.evaluate(PAST_THE_EDGE) == []


def test_the_x_card_is_in_sight_on_a_phone_that_is_still_connecting(windows, live_party):
    ren = live_party.ren
    phone = windows.open(ren.table, PHONE, signed_in_as=ren, java_script_enabled=False)
    expect(phone.locator("#connection")).to_have_text("Connecting")
    card = phone.locator("#x-card").bounding_box()
    assert card["x"] + card["width"] <= PHONE["viewport"]["width"]


def test_the_gm_shares_out_an_evening_from_its_start_to_its_recap(windows, live_party):
    party = live_party
    props.prepare(party.gm, text="Come at once.", gm_text="It is forged.")
    gm, phone = windows.at_table(party.gm, LAPTOP), windows.at_table(party.ren, PHONE)
    okafor, voss = (gm.locator(".meter", has_text=name) for name in ("Okafor", "Voss"))
    tap(button(gm, "Start the dive"))
    expect(gm.locator("rule-refusal")).to_have_text("Give it a name first.")
    expect(gm.locator("#heading")).not_to_contain_text("Session")
    gm.get_by_label("Name of dive 1").fill("The Night Train")
    tap(button(gm, "Start the dive"))
    expect(phone.locator("#heading")).to_contain_text("Session 1")
    expect(phone.locator(".to-beat")).to_contain_text("11+ succeeds")
    expect(phone.locator(".to-beat")).to_contain_text("145–171")

    tap(button(phone, "Raise my hand"))
    expect(okafor.get_by_label("Hand up")).to_be_visible()
    tap(button(gm, "Spotlight on Okafor"))
    expect(button(phone, "Raise my hand")).to_have_attribute("aria-pressed", "false")

    for _ in range(6):
        party.ren.do("say", text="And another thing.")
    expect(voss.locator("[data-quiet]")).to_be_visible()
    expect(okafor.locator("[data-quiet]")).to_be_hidden()

    gm.get_by_text("Ask the table").click()
    gm.get_by_label("Question for everyone").fill("Who has the key?")
    gm.keyboard.press("Enter")
    expect(phone.locator("#question")).to_contain_text("Who has the key?")
    tap(button(phone, "I said it aloud"))
    expect(phone.locator("#question")).to_be_hidden()
    expect(okafor.locator("[data-awaited]")).to_be_hidden()
    expect(voss.locator("[data-awaited]")).to_be_visible()

    gm.click("#all-props")
    tap(button(gm.locator("#drawer"), "The telegram"))
    tap(button(gm, "Show everyone"))
    expect(phone.locator("#shown")).to_contain_text("Come at once.")
    phone.click("#x-card")
    expect(phone.locator("#shown")).to_be_hidden()
    tap(gm.get_by_role("button", name="Resume"))

    button(gm, "Menu").click()
    button(gm, "Close the session").click()
    gm.wait_for_url("**/chronicle/**")
    expect(gm.locator("main")).to_contain_text("The Night Train")


def test_a_character_and_a_card_are_cropped_to_the_square_that_was_chosen(windows, live_party):
    party, file = live_party, BytesIO()
    halves = Image.new("RGB", (200, 100), "red")
    halves.paste("blue", (100, 0, 200, 100))
    halves.save(file, "PNG")

    def crop_to_the_right(page, save):
        page.set_input_files(
            "[name=file]", {"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()}
        )
        page.get_by_label("Across").press("End")
        button(page, save).click()

    def expect_blue(picture):
        served = Image.open(BytesIO(party.gm.pages.get(picture.get_attribute("src")).content)).convert("RGB")
        assert served.width == served.height
        assert served.getpixel((10, 10)) == pytest.approx((0, 0, 255), abs=8)

    gm = windows.open(f"/characters/{party.ren.character}/", signed_in_as=party.gm)
    button(gm, "Portrait").click()
    crop_to_the_right(gm, "Save the portrait")
    expect_blue(gm.locator("img.portrait"))

    gm.goto(f"{party.gm.table}props/{props.prepare(party.gm, 'card', 'The conductor')}/edit/")
    crop_to_the_right(gm, "Use this square")
    expect(gm.get_by_alt_text("Its picture")).to_be_visible()
    expect_blue(gm.get_by_alt_text("Its picture"))
