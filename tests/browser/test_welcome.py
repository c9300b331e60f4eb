"""The first five minutes: the tour, an introduction and the rules."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import AUDIT, AXE_SCRIPT
from tests.support.cast import Caller
from tests.support.waiting import eventually
from tests.support.windows import PHONE, tap


def audit(page, within):
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate(AUDIT, within) == []


def test_a_lone_visitor_runs_a_whole_dive_with_the_tables_own_controls(windows):
    page = windows.open("/")
    page.get_by_role("button", name="Take the tour").click()

    def at(step):
        expect(page.locator("#tour h2")).to_have_text(step)

    def press(name, within=page):
        tap(within.get_by_role("button", name=name, exact=True))

    at("Start the dive")
    audit(page, "#tour")
    expect(page.locator("#start-dive [name=case] :checked")).to_have_text("The Night Train to Trieste")
    press("Start the dive")
    at("Ask for a roll")
    press("Force", page.get_by_role("group", name="Ask everyone for a roll"))
    at("Roll as a player")
    tap(page.locator("#roll-asked"))
    at("Give them a clue")
    press("Open it")
    page.locator("#drawer [data-command='clue.reveal']").get_by_text("Voss").click()
    at("In the zone")
    page.reload()
    expect(page.locator("#roll-force")).to_be_in_viewport()
    press("Do it for me")
    at("Process the Hostile")
    press("Open it")
    page.locator("#drawer [data-command='tva.note_processed']").get_by_text("Okafor").click()
    at("Debrief")
    press("Do it for me")
    at("You have run it from start to finish")
    expect(page.locator("#log")).to_contain_text("Anton Brezigar")
    expect(page.locator('#log [data-kind="tva.debrief"]')).to_have_count(1)


def test_a_step_that_leads_to_another_page_still_counts(windows):
    page = windows.open("/")
    page.get_by_role("button", name="Try Sufficiently Advanced").click()
    expect(page.locator("#connection")).to_have_text("Live")
    page.wait_for_load_state()
    for step in range(1, 5):
        page.get_by_role("button", name="Do it for me").click()
        expect(page.locator("#tour [name=step]")).to_have_value(str(step))
    table = page.url
    page.get_by_role("button", name="Show me where").click()
    page.get_by_role("button", name="Close the session").click()
    expect(page.get_by_role("heading", name="Where they went")).to_be_visible()
    eventually(lambda: "You have run it from start to finish" in page.request.get(table).text())


def test_a_newcomer_meets_their_agent_and_looks_up_a_rule_without_leaving_the_table(windows, live_party):
    sol = Caller("Sol", windows.url).join(live_party.gm)
    page = windows.open(f"{sol.table}character/", PHONE, signed_in_as=sol)
    page.get_by_role("button", name="Roll me an agent").click()
    expect(page.locator("#introduction")).to_contain_text("Your mentor")
    audit(page, "#introduction")
    page.get_by_role("button", name="Got it").click()
    expect(page.locator("#introduction")).to_have_count(0)

    page.get_by_role("link", name="Rules", exact=True).click()
    rules, search = page.locator("#rules"), page.get_by_label("Search the rules")
    expect(rules.get_by_role("heading", name="The premise")).to_be_in_viewport()
    search.fill("  NAVIGATION early ")
    expect(rules.locator(".prose > :visible")).to_contain_text(["Ejecting", "Succeed at Navigation"])
    expect(rules.locator("mark")).to_have_text(["Navigation", "early"])
    audit(page, "#rules")
    search.fill("<b>(")
    expect(rules.get_by_role("status")).to_contain_text("No rule has those words")
    page.get_by_role("button", name="Close the rules").click()
    page.locator("#actions [data-opens='term-tva-cp']").first.click()
    page.get_by_role("link", name="The full rule").click()
    expect(search).to_be_empty()
    expect(rules.get_by_role("heading", name="The premise")).not_to_be_in_viewport()
    page.locator("#x-card").click()
    expect(page.locator("#pause p")).to_be_visible()
