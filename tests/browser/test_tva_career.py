"""An agent's career by the real controls, and how TVA fits the screen and the page."""

import re

import pytest
from playwright.sync_api import expect

from rules.tva.techniques import Technique
from tests.support.cast import AGENT, Caller
from tests.support.windows import PHONE, tap


@pytest.fixture
def gail(server):
    return Caller("Gail", server.url).found()


def unfold(page, fold):
    if page.locator(f"#{fold}").get_attribute("open") is None:
        page.locator(f"#{fold} > summary").click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def roll(control, faces):
    unfold(control.page, "real-dice")
    control.page.fill("#faces", faces)
    tap(control)


def start_a_dive(gm, title):
    gm.get_by_label("Name of dive").fill(title)
    tap(button(gm, "Start the dive"))


def test_an_agent_goes_from_recruitment_through_two_dives_to_a_promotion(windows, server, gail):
    gail.do("campaign.configure", players_enter_dice=True)
    ren = Caller("Ren", server.url).join(gail)
    gm, phone = windows.at_table(gail), windows.open(f"{ren.table}build/", PHONE, signed_in_as=ren)
    phone.get_by_label("Name", exact=True).fill("Okafor")
    phone.get_by_label("Earth designation").fill("04417")
    phone.get_by_label("Athletics").check()
    phone.get_by_role("combobox", name="Mentor", exact=True).select_option("7")
    phone.get_by_label("First technique").select_option("papers")
    button(phone, "Report for duty").click()
    log, actions = phone.locator("#log"), phone.locator("#actions")

    start_a_dive(gm, "The Night Train")
    unfold(gm, "ask")
    gm.locator("#ask-form").get_by_label("Rolls").select_option("athletics")
    gm.get_by_label("What for").fill("Jump the gap.")
    tap(gm.locator("#ask-form button").first)
    expect(phone.locator("#request")).to_contain_text("Jump the gap.")
    roll(phone.locator("#request button.primary"), "3 3 2")
    roll(button(phone, "Add Talent die"), "4")
    expect(log).to_contain_text("3 + 3 + 2 + 4 Talent = 12, success. Heart rate 68 → 72.")
    unfold(phone, "techniques")
    tap(button(phone, "Use Papers"))
    unfold(gm, "credit")
    tap(button(gm, "Hostile"))
    button(gm, "End the dive").click()
    gm.get_by_role("checkbox", name="Mentor's agenda").check()
    gm.get_by_label("Coherence for Okafor").fill("25")
    expect(gm.locator("#reckoning")).to_contain_text("+60 CP, +5 XP")  # lead 5, Hostile 10, completion 20
    tap(button(gm, "Confirm the debrief"))

    expect(actions).to_contain_text("60 CP · 5 XP")
    phone.locator("#bonus-talent").get_by_label("Logistics").check()
    tap(button(phone, "Take it"))
    phone.locator("#new-technique").get_by_label("Meditation").check()
    expect(phone.locator("#new-technique").get_by_text("lower your heart rate")).to_be_visible()
    tap(button(phone, "Learn it"))
    tap(button(phone.get_by_label("Carry CP"), "4"))

    start_a_dive(gm, "The Glass Harbour")
    roll(phone.locator("#roll-intelligence"), "3 3 3")
    tap(button(phone, "Spend 2 CP"))
    unfold(phone, "techniques")
    roll(button(phone, "Use Meditation"), "5")
    expect(log).to_contain_text("Heart rate 69 → 64.")
    phone.locator("#borrow").get_by_label("Vehicle").check()
    tap(button(phone, "Borrow for 5 XP"))
    expect(button(phone, "Use Vehicle")).to_be_visible()
    tap(button(gm, "Raise Static"))
    tap(button(gm, "Raise Static"))
    button(gm, "End the dive").click()
    expect(gm.locator("#reckoning")).to_contain_text(
        "+76 CP, +0 XP"
    )  # held 1, lead 5, completion 20, 100 ÷ 2
    tap(button(gm, "Confirm the debrief"))

    expect(actions).to_contain_text("132 CP · 0 XP")
    unfold(phone, "shop")
    tap(phone.locator("#buy-promotion button"))
    expect(gm.locator("#log")).to_contain_text("Okafor-04417 is promoted to Senior Employee")
    gm.locator("#stage").get_by_role("link", name="Okafor-04417").click()
    expect(gm.locator(".sheet")).to_contain_text("Purple clearance")
    expect(gm.locator(".facts").first).to_contain_text(
        re.compile(r"30\s+\+ 7 mo\s*Dives\s*2\s*Banked CP\s*32")
    )


def test_the_rolls_stay_in_sight_under_a_monitor_of_six(windows, server, gail):
    ren, *_ = (
        Caller("Ren", server.url).join(gail, **AGENT, name=f"Dmitri Volkonsky-0441{n}") for n in range(6)
    )
    gail.do("tva.start_dive", title="The Night Train", lead=ren.character)
    gail.do("adjust", character=ren.character, field="heart_rate", value=150, reason="A fright")
    gail.do("tva.attempt", character=ren.character, attribute="force", area="athletics", faces=[1, 2, 3])
    page = windows.at_table(ren)
    for part in (page.locator(".monitor"), page.locator("#waiting"), page.locator(".rolls")):
        expect(part).to_be_in_viewport(ratio=1)


def test_all_the_odds_are_fetched_when_opened_and_follow_the_dive_while_open(windows, live_party):
    gm, ren = live_party.dive().gm, live_party.ren
    page = windows.at_table(ren)
    expect(page.locator("table.odds")).to_have_count(0)
    unfold(page, "odds")
    force = page.locator("table.odds tbody tr").first.locator("th, td")
    expect(force).to_have_text(["Force", "50%", "0%", "0%", "0%", "0.0"])
    # From 134, the zone's 145 is 11 away, as success is.
    gm.do("adjust", character=ren.character, field="heart_rate", value=134, reason="A fright")
    expect(force).to_contain_text(["Force", "50%", "50%", "0%", "0%"])
    expect(page.locator("table.odds")).to_be_visible()


def test_long_names_push_no_control_off_a_phone(windows, server):
    gail = Caller("Gail", server.url).found(title="The Long and Winding Case of the Trieste Files, Part Two")
    ren = Caller("Ren", server.url).join(gail, **AGENT, name="Maximiliana Wolfeschlegelsteinhausen-04417")
    gail.do("tva.start_dive", title="The Night Train")
    gail.do("tva.attempt", character=ren.character, attribute="force", area="athletics", faces=[1, 2, 3])
    page = windows.at_table(ren, PHONE)
    for part in ("#x-card", "[data-entry-menu]", ".entry .total", ".my-pulse", "#waiting", "#roll-access"):
        expect(page.locator(part).last).to_be_in_viewport(ratio=0.99)


def test_a_veterans_file_with_short_notes_prints_on_one_page(windows, server, gail):
    ren = Caller("Ren", server.url).join(gail)
    ren.pages.post(
        f"{ren.table}build/",
        data={"roll": "whole", "method": "points", "mentor": "6", "personal_agenda": "Go home. " * 10},
    )
    agent = gail.get(f"/campaigns/{gail.campaign}")["seats"][1]["character"]
    gail.do("adjust", character=agent, field="xp", value=999, reason="Back pay")
    for technique in Technique:
        gail.send("tva.buy", character=agent, item="technique", technique=technique)
    for n in range(12):
        gail.do("tva.buy", character=agent, item="variant", name=f"The other Dmitri Volkonsky, number {n}")
    page = windows.open(f"/characters/{agent}/", signed_in_as=ren)
    expect(page.locator(".known-techniques li")).to_have_count(16)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
