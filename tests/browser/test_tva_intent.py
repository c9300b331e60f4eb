"""At a TVA table, what happens is what was meant."""

from playwright.sync_api import expect

from tests.support.windows import PHONE, offline, settle, tap


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def attempts(caller):
    return [entry for entry in caller.log() if entry["kind"] == "tva.attempt"]


def test_a_roll_tapped_offline_is_refused_once_the_gm_has_made_it_or_the_dive_is_over(windows, live_party):
    gm, ren = live_party.dive().gm, live_party.ren
    gm.do("adjust", character=ren.character, field="heart_rate", value=185, reason="A fright")
    gm.do("tva.ask", character=ren.character, attribute="force")
    phone = windows.at_table(ren, PHONE)
    with offline(phone):
        phone.locator("#roll-asked").click()
        gm.do("tva.attempt", character=ren.character, attribute="force", faces=[4, 4, 4])
    expect(phone.locator("rule-refusal")).to_contain_text("That Force roll has already been made for Okafor")
    assert (len(attempts(ren)), ren.sheet()["force"]) == (1, 3)

    settle(phone)
    with offline(phone):
        phone.locator("#roll-access").click()
        gm.do("tva.debrief", completed=True)
        gm.do("tva.start_dive", title="The Glass Harbour")
    expect(phone.locator("rule-refusal")).to_contain_text("A dive has begun or ended")
    assert (len(attempts(ren)), ren.sheet()["heart_rate"]) == (1, 60)


def test_every_quick_tap_on_static_or_on_a_credit_counts(windows, live_party):
    gm = live_party.dive().gm
    page = windows.at_table(gm)
    button(page, "Raise Static").click(click_count=3)
    expect(page.locator("#static")).to_have_text("3")
    page.locator("#credit > summary").click()
    button(page.get_by_label("Credit Okafor"), "Hostile").dblclick()
    expect(page.locator("#credit")).to_contain_text("2 processed")


def test_a_debriefs_figures_step_from_what_is_shown_and_only_its_button_confirms_it(windows, live_party):
    gm, ren = live_party.dive().gm, live_party.ren
    page = windows.at_table(gm)
    button(page, "End the dive").click()
    completion, total = page.get_by_label("Completion for Okafor"), page.locator(".sum .figure").first
    completion.press("ArrowUp")
    expect(completion).to_have_value("21")
    expect(total).to_have_text("+126 CP, +0 XP")  # with 5 as lead, and 100 for Coherence

    completion.fill("-5")
    expect(page.get_by_text("A figure must be a whole number, 0 or more.")).to_be_visible()
    expect(total).to_be_hidden()

    completion.fill("30")
    completion.press("Enter")
    expect(total).to_have_text("+135 CP, +0 XP")
    assert gm.scene()["dive"]

    for _ in range(2):
        live_party.mika.do("tva.attempt", attribute="force", faces=[1, 1, 1])
    expect(total).to_have_text("+85 CP, +0 XP")
    tap(button(page, "Confirm the debrief"))
    assert ren.sheet()["cp"] == 85


def test_a_talent_is_read_before_it_is_taken_and_cp_shown_as_carried_are_carried(windows, live_party):
    gm, ren = live_party.dive().gm, live_party.ren
    gm.do("tva.debrief", completed=True, processed=[ren.character])
    phone = windows.at_table(ren, PHONE)
    phone.locator("#bonus-talent").get_by_label("Strategy").check()
    expect(phone.get_by_text("subdue and process")).to_be_visible()
    five = button(phone.get_by_label("Carry CP"), "5")
    tap(five)
    expect(five).to_have_attribute("aria-pressed", "true")
    gm.do("tva.start_dive", title="The Glass Harbour")
    assert (ren.sheet()["mission_cp"], ren.sheet()["talents"]) == (5, ["athletics"])


def test_the_rolls_show_their_own_dice_again_after_a_roll_of_a_chosen_number(windows, live_party):
    gm, ren = live_party.dive().gm, live_party.ren
    gm.do("adjust", character=ren.character, field="heart_rate", value=145, reason="A fright")
    page = windows.at_table(ren)
    page.locator("#dice").select_option("2")
    expect(page.locator("#roll-force")).to_contain_text("2 dice")
    page.locator("#real-dice > summary").click()
    page.fill("#faces", "1 1")
    tap(page.locator("#roll-force"))
    expect(page.locator("#dice")).to_have_value("")
    expect(page.locator("#roll-force")).to_contain_text("3 dice")


def test_the_builders_complaint_about_a_talent_leads_to_the_talents(windows, server):
    phone = windows.open("/games/tva/build/", PHONE)
    phone.get_by_label("Name", exact=True).fill("Okafor")
    button(phone, "Report for duty").click()
    phone.locator("#problems").get_by_role("link", name="Talent").click()
    expect(phone.get_by_label("Aggression", exact=True)).to_be_in_viewport()
