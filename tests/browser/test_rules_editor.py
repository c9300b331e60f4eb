"""A game that is no preset, made with nothing but the editor, and then played."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.test_accessibility import AUDIT
from tests.support.cast import Caller
from tests.support.definitions import NIGHT_COURIERS
from tests.support.windows import PHONE, settle, tap


class Author:
    """Works the editor by its labels, and counts the work."""

    def __init__(self, page):
        self.page, self.clicks, self.fields, self.keys = page, 0, 0, 0

    def _within(self, group):
        part = self.page.locator(".part.open")
        return part.get_by_role("group", name=group, exact=True) if group else part

    def press(self, name, group=None):
        scope = self._within(group) if group else self.page.locator("#parts")
        with self.page.expect_response(lambda response: "&do=" in f"&{response.request.post_data}"):
            scope.get_by_role("button", name=name).first.click()
        expect(self.page.locator(".htmx-request")).to_have_count(0)
        self.clicks += 1

    def type(self, text):
        """Where the editor has left the caret."""
        self.page.keyboard.insert_text(text)
        self.fields, self.keys = self.fields + 1, self.keys + len(text)

    def fill(self, label, text, group=None):
        scope = self.page if label == "Title" else self._within(group)
        scope.get_by_label(label, exact=True).first.select_text()
        self.clicks += 1
        self.type(text)

    def choose(self, label, option, group=None):
        self._within(group).get_by_label(label, exact=True).first.select_option(label=option)
        self.clicks += 2

    @property
    def minutes(self):
        """At 30 words a minute, with 3 seconds to find each click and 3 to think of each field."""
        return self.keys / 150 + (self.clicks + self.fields) * 3 / 60


def write_the_game(author):
    author.fill("Title", "Lighthouse Mice")
    author.press("Skill")
    author.fill("Name", "Whiskers")
    for stat in ("Paws", "Squeak"):
        author.press("Add a stat")
        author.type(stat)
    author.press("Harm")
    author.fill("Name", "Fright")
    author.fill("Highest", "4 + @whiskers")
    author.press("Add a zone")
    author.type("Trembling")
    author.fill("From", "3", "Zone 1")
    author.choose("Colour", "Bad", "Zone 1")
    author.press("Add a track")
    author.type("Lamp oil")
    author.fill("Starts at", "6")
    author.choose("Belongs to", "The table")
    author.press("Add a figure")
    author.type("Pluck")
    author.fill("Formula", "@whiskers + @squeak")
    author.press("Add a field")
    author.type("Pockets")
    author.choose("Holds", "A list")

    author.press("Try something")
    author.fill("Name", "Scurry")
    author.press("Add a question")
    author.type("With")
    author.press("Offer every stat")
    author.fill("Dice", "2d6 + @with", "Roll 1")
    author.fill("Number", "10", "Outcome 1")
    author.press("Add an outcome")
    author.type("By a whisker")
    author.fill("Number", "7", "Outcome 2")
    author.press("Change a track", "Outcome 2")
    author.fill("What happens", "The cat has seen you.", "Outcome 3")
    author.press("Change a track", "Outcome 3")
    author.fill("Add", "2", "Outcome 3")

    author.press("Add a move")
    author.type("Tend the lamp")
    author.fill("Dice", "1d8 + @pluck", "Roll 1")
    author.press("Change a track", "Outcome 2")
    author.choose("Track", "Lamp oil", "Outcome 2")
    author.fill("Add", "-1", "Outcome 2")


def button(page, name):
    return page.get_by_role("button", name=name)


@pytest.mark.slow
def test_a_new_game_is_made_in_under_ten_minutes_and_played_with_a_guest_soul(windows, server):
    gail = Caller("Gail", server.url).found("custom", "The long night")
    gm = windows.open(f"{gail.table}rules/choose/", signed_in_as=gail)
    gm.get_by_role("link", name="Make your own").click()
    write_the_game(author := Author(gm))
    # 2d6 + 1 makes 10 in 10 throws of 36, and less than 7 in 10.
    expect(gm.locator("#test-scurry-1")).to_contain_text("Success 28% By a whisker 44% Failure 28%")
    gm.locator("#test-tend_the_lamp-1").click()
    expect(gm.locator("#rolled-tend_the_lamp .die")).to_have_count(1)
    button(gm, "Save").click()
    expect(gm.get_by_text("The table plays Lighthouse Mice.")).to_be_visible()
    assert author.minutes < 10, vars(author)

    gail.do("campaign.configure", guest_games=["timeless"], players_enter_dice=True)
    ren = Caller("Ren", server.url).join(gail)
    player = windows.open(f"{ren.table}build/", signed_in_as=ren)
    player.get_by_label("Name", exact=True).fill("Crumb")
    button(player, "Finish").click()
    player.get_by_role("link", name="Link a soul").click()
    button(player, "Roll me a soul").click()
    expect(player.locator("#connection")).to_have_text("Live")
    tap(player.locator("#move-tend_the_lamp .option"))
    expect(player.locator("#log")).to_contain_text("Crumb · Tend the lamp")
    ren.do("custom.move", move="scurry", answers={"with": 0}, faces=[2, 3])
    expect(player.locator("#log")).to_contain_text("The cat has seen you.")
    expect(player.locator(".stepper .reading")).to_have_text("2 of 5")

    gail.do("timeless.open_quest", title="Keep the light")
    gm.goto(gail.table)
    player.locator("#bend-reality > summary").click()
    tap(player.locator("#bend-reality .ability").first)
    crumb = gail.get(f"/campaigns/{gail.campaign}")["seats"][1]["character"]
    (offer,) = gail.do("timeless.offer", character=crumb)
    ren.do("timeless.roll", dc=offer["facts"]["dc"], faces=[20])
    expect(gm.locator("#log")).to_contain_text("20 + 0 Psyche = 20 against DC")


def test_on_a_phone_and_by_keyboard_nothing_is_lost_or_saved_unmeant(windows, server):
    gail = Caller("Gail", server.url).found("custom", "Night shift")
    gail.do("custom.define", text=NIGHT_COURIERS)
    Caller("Ren", server.url).join(gail, game="custom", name="Wick")
    page = windows.open(
        f"{gail.table}rules/edit/",
        PHONE,
        signed_in_as=gail,
        before=lambda page: page.add_init_script(AXE_SCRIPT),
    )
    button(page, "Add a figure").press("Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Reach\n")
    page.keyboard.press("Tab")
    page.keyboard.type("2 *")
    formula = page.get_by_label("Formula", exact=True)
    expect(formula).to_have_accessible_description(
        "It stops short: a number or a closing bracket is missing."
    )
    assert page.evaluate(AUDIT, "html") == []

    page.reload()
    page.get_by_role("link", name="Presets and files").click()
    page.go_back()
    expect(formula).to_have_value("2 *")
    formula.press("End")
    held = []
    page.route("**/rules/edit/**", lambda route: held.append(route), times=1)
    with page.expect_request("**/rules/edit/**"):
        page.locator("#inserts").get_by_role("button", name="@nerve").tap()
    expect(formula).to_have_value("2 * @nerve")
    expect(formula).to_be_focused()

    button(page, "Make a run").first.press("Enter")  # It must wait its turn behind the slow preview.
    held.pop().continue_()
    expect(button(page, "Move Make a run down")).to_be_visible()
    button(page, "Move Make a run down").press("Enter")
    expect(page.locator("#moves .opener b")).to_have_text(["Face off", "Make a run"])
    expect(button(page, "Move Make a run down")).to_be_focused()
    assert page.evaluate(AUDIT, "html") == []

    page.context.set_offline(True)
    page.get_by_label("Title").fill("Day Couriers")
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    page.context.set_offline(False)
    button(page, "Preview").tap()
    expect(page.locator("#sample-sheet")).to_contain_text("Day Couriers")
    expect(page.locator("#sample-sheet")).to_contain_text("Reach 2")
    page.locator("#test-run-1").tap()
    expect(page.locator("#rolled-run .die")).to_have_count(2)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(AUDIT, "html") == []
    assert gail.scene()["definition"] == NIGHT_COURIERS

    settle(page)
    page.get_by_role("button", name="Review", exact=True).tap()
    expect(page.get_by_role("row", name="Reach")).to_have_text("Reach None 2")
    assert page.evaluate(AUDIT, "html") == []
    button(page, "Save the rules").tap()
    expect(button(page, "Undo")).to_be_visible()
    assert gail.scene()["title"] == "Day Couriers"
    cut_off = ("htmx:afterRequest", "htmx:sendError")
    windows.faults = [fault for fault in windows.faults if not fault.startswith(cut_off)]


def test_saving_what_was_typed_presses_no_button_that_has_the_focus(windows, server):
    gail = Caller("Gail", server.url).found("custom")
    gm = windows.open(f"{gail.table}rules/edit/", signed_in_as=gail)
    with gm.expect_request(lambda request: request.method == "POST") as saving:
        gm.get_by_label("Title", exact=True).evaluate(
            """(title) => {
              title.dispatchEvent(new Event("input", { bubbles: true }));
              document.querySelector("button[name=do]").focus();
            }"""
        )
    assert "&do=" not in f"&{saving.value.post_data}"
