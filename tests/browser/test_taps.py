"""Every deliberate tap counts or says why not, and nothing happens that was not deliberate."""

import pytest
from playwright.sync_api import expect

from tests.support.windows import PHONE, offline, settle, tap


def kinds(caller):
    return [entry["kind"] for entry in caller.log()]


def press_enter(field):
    field.press("Enter")


def press_go(field):
    """An on-screen keyboard's key, which sends the form with no keydown."""
    field.focus()
    keyboard = field.page.context.new_cdp_session(field.page)
    keyboard.send("Input.dispatchKeyEvent", {"type": "char", "text": "\r"})


def test_each_quick_tap_on_a_stepper_counts_and_so_does_another_control(windows, live_party):
    gm = windows.at_table(live_party.dive().gm)
    before = int(gm.locator("#static").inner_text())
    gm.get_by_label("Raise Static").click(click_count=3)
    gm.get_by_role("button", name="Unsafe scene").click()
    settle(gm)
    expect(gm.locator("#static")).to_have_text(str(before + 3))
    assert kinds(live_party.gm).count("tva.mark_scene") == 1


def test_half_of_a_double_tap_does_not_press_the_button_that_has_come_under_the_finger(windows, live_party):
    ren = windows.at_table(live_party.dive().ren)
    ren.locator("#roll-force").evaluate(
        """(force) => {
          force.click();
          const instinct = document.getElementById("roll-instinct");
          force.replaceWith(instinct);
          instinct.click();
        }"""
    )
    settle(ren)
    assert kinds(live_party.gm).count("tva.attempt") == 1


def test_an_impatient_tap_is_told_why_it_is_not_a_second_roll_and_real_dice_go_once(windows, live_party):
    ren = windows.at_table(live_party.dive().ren)
    ren.locator("#real-dice summary").click()
    ren.locator("#faces").fill("6 6 6")
    with offline(ren):
        for control in ("#roll-force", "#roll-instinct", "#roll-force"):
            ren.locator(control).click()
        expect(ren.locator("rule-refusal")).to_contain_text("“Force” was already on its way")
    settle(ren)
    attempts = [entry["facts"] for entry in live_party.gm.log() if entry["kind"] == "tva.attempt"]
    assert [bool(attempt.get("real_dice")) for attempt in attempts] == [True, False]


@pytest.mark.parametrize("press", [press_enter, press_go])
def test_a_key_in_a_field_sends_only_a_form_that_is_harmless(windows, live_party, press):
    gm = windows.at_table(live_party.gm, PHONE)
    gm.get_by_role("button", name="Menu").click()
    form = gm.locator("#session-open")
    form.evaluate("(form) => delete form.dataset.enterSends")
    form.get_by_role("textbox").fill("Too soon")
    press(form.get_by_role("textbox"))
    form.evaluate("(form) => { form.dataset.enterSends = '' }")
    form.get_by_role("textbox").fill("Trieste")
    press(form.get_by_role("textbox"))
    expect(gm.locator('[data-kind="session.open"]')).to_contain_text("Trieste")

    sent = []
    gm.on("request", lambda request: request.is_navigation_request() and sent.append(request.method))
    gm.goto("/games/tva/build/")
    gm.get_by_label("Name", exact=True).fill("Okafor")
    press(gm.get_by_label("Name", exact=True))
    gm.goto("/account/delete/")
    press(gm.locator("form:has(.danger) input:visible"))
    gm.evaluate("document.querySelector('.danger').form.noValidate = true")
    press(gm.locator("form:has(.danger) input:visible"))
    gm.goto("/")
    assert sent == ["GET"] * 3


def test_a_plain_form_that_is_on_its_way_asks_before_it_goes_again(windows):
    page, sent, asked = windows.open("/"), [], []
    page.route("**/practice/", lambda route: (sent.append(route), route.fulfill(status=204)))
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    button = page.locator("form[action*=practi] button").first
    button.dblclick()
    settle(page)
    assert (len(sent), asked) == (1, [])
    tap(button)
    assert len(sent) == 2
    assert "Send it a second time?" in asked[0]


def test_a_choice_that_is_withdrawn_is_not_swapped_for_another(windows, live_party):
    gm = windows.at_table(live_party.gm)
    gm.get_by_role("button", name="Menu").click()
    gm.locator("#overrule summary").click()
    form = gm.locator("#adjust")
    form.get_by_label("Whose").select_option(label="Voss")
    form.get_by_label("New value").fill("2")
    form.get_by_label("Reason").fill("Injury")
    live_party.gm.do("seat.remove", seat=live_party.mika.seat)
    expect(form.locator("[name=character] :checked")).to_have_text("Voss (no longer offered)")
    tap(form.get_by_role("button", name="Overrule"))
    expect(form.locator("rule-refusal")).to_be_visible()
    assert "Injury" not in str(live_party.gm.log())


def test_what_is_typed_while_a_form_is_on_its_way_stays(windows, live_party):
    gm = windows.at_table(live_party.gm)
    gm.get_by_role("button", name="Menu").click()
    gm.locator("#overrule summary").click()
    form = gm.locator("#adjust")
    form.get_by_label("Figure").select_option("force")
    form.get_by_label("New value").fill("2")
    form.get_by_label("Reason").fill("First")
    with offline(gm):
        form.get_by_role("button", name="Overrule").click()
        form.get_by_label("Reason").fill("Second")
    expect(gm.locator("#log")).to_contain_text("First")
    settle(gm)
    expect(form.get_by_label("Reason")).to_have_value("Second")


def test_reloading_a_refused_form_does_not_post_it_again(windows):
    page = windows.open("/log-in/")
    page.get_by_label("Username").fill("nobody")
    page.get_by_label("Password").fill("nothing")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.reload().request.method == "GET"
