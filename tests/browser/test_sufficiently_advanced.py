"""From the nine steps to the end of a scene, with the GM at a desk and the player on a phone."""

from playwright.sync_api import expect

from tests.games.test_sufficiently_advanced import GAME, HERO
from tests.support.cast import Caller
from tests.support.windows import PHONE, settle, tap


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, group, label):
    page.get_by_role("group", name=group, exact=True).get_by_label(label).check()


def build_ilse(phone):
    phone.get_by_label("Its first Core Value").fill("Kinship")
    phone.get_by_label("Theme 1").select_option("Wonder")
    choose(phone, "Biotech", "3")
    choose(phone, "Metatech", "4")
    working = phone.locator("#step-import-and-tech")
    expect(working.locator("[data-figure]")).to_have_text(["2", "8", "2", "8"])
    choose(phone, "Baseline", "Master")
    expect(working).to_contain_text("10 − Tech 2, −1 for Master")
    phone.get_by_label("Profession, at 3", exact=True).first.fill("Advocate")
    button(phone, "Roll a Society").click()
    expect(phone.get_by_label("Society", exact=True)).not_to_be_empty()
    phone.reload()
    phone.get_by_label("Name", exact=True).fill("Ilse")
    expect(phone.locator("#live-sheet")).to_contain_text("Ilse")
    button(phone, "Finish").click()


def test_a_player_builds_a_character_and_plays_a_scene_with_the_gm(windows, server):
    gail = Caller("Gail", server.url).found("sufficiently_advanced")
    ren = Caller("Ren", server.url).join(gail)
    gm = windows.at_table(gail)
    phone = windows.open(f"{ren.table}build/", PHONE, signed_in_as=ren)
    build_ilse(phone)

    def expect_tokens(twists, reserve):
        for panel in (gm.locator("#stage"), phone.locator("#actions")):
            expect(panel.locator("[data-count]")).to_have_text([str(twists), str(reserve)])
            expect(panel.locator("dd .held")).to_have_count(twists + reserve)

    expect_tokens(7, 2)
    tap(button(phone, "Wonder"))
    expect(gm.locator("#stage")).to_contain_text("Trivial Advantage")
    phone.get_by_label("Level", exact=True).select_option("moderate")
    tap(button(phone, "Wonder"))
    expect_tokens(2, 2)

    button(phone, "Basic Action").click()
    expect(phone.get_by_role("group", name="Expertise")).to_contain_text("Advocate 3")
    for question in ("Core Values", "Expertise", "Ingenuity"):
        choose(phone, question, "Yes")
    tap(button(phone, "Put it on the table"))
    expect(button(gm, "Settle: success")).to_be_visible()
    button(gm, "Bad Luck").click()
    gm.get_by_label("It touches").select_option("Kinship")
    gm.get_by_label("Turns a yes to no").select_option("Expertise")
    tap(button(gm, "Offer it as Bad Luck"))
    expect(phone.locator("#offer")).to_be_visible()
    phone.reload()
    tap(button(phone, "Accept for 2 Twists"))
    button(phone, "Push Capabilities").press("Enter")
    settle(phone)
    expect(button(phone, "Push Capabilities")).to_be_disabled()
    expect(button(phone, "Push Capabilities")).to_be_focused()
    expect_tokens(4, 1)
    tap(button(gm, "Settle: success"))
    expect(phone.locator("#log")).to_contain_text(
        "Expertise no, Capabilities yes, Ingenuity yes. 1 Reserve spent."
    )

    button(gm, "Conflict").click()
    gm.get_by_label("What it is about").fill("The hearing")
    gm.get_by_label("Opponent's name").fill("The Warden")
    tap(button(gm, "Open the Conflict"))
    phone.locator("[id^=stand-] [name=core_value]").select_option("Kinship")
    tap(button(phone, "Take a stand"))
    tap(button(gm, "Settle the Conflict"))
    for text in ("24 : 15", "The Warden takes a major Complication."):
        expect(phone.locator("#log")).to_contain_text(text)

    button(gm, "Bad Luck").click()
    tap(button(gm, "Grant as an Advantage"))
    expect(phone.locator("#log")).to_contain_text("Ilse · Granted by the GM")
    tap(button(gm, "A night passes"))
    expect_tokens(4, 2)
    tap(button(gm, "Start the evening"))
    expect_tokens(7, 2)
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def seated(server):
    gail = Caller("Gail", server.url).found(GAME)
    return gail, Caller("Ren", server.url).join(gail, **HERO, name="Ilse")


def test_an_effect_is_made_only_by_a_tap_and_at_the_level_that_the_menu_shows(windows, server):
    gail, ren = seated(server)
    gail.do(f"{GAME}.give_twists", character=ren.character, twists=2)
    phone = windows.at_table(ren, PHONE)
    phone.get_by_label("Level", exact=True).select_option("critical")
    phone.get_by_label("What happens").press_sequentially("The door opens\n")
    ren.do(f"{GAME}.plot_immunity")
    expect(phone.locator("#actions [data-count=twists]")).to_have_text("5")
    tap(button(phone, "Wonder"))
    expect(phone.locator("rule-refusal")).to_contain_text("That costs 9 Twists, and Ilse has 5.")
    expect(phone.get_by_label("What happens")).to_have_value("The door opens")
    assert [each["text"] for each in ren.sheet()["effects"].values()] == ["Plot Immunity"]


def test_the_gm_gives_a_twist_with_each_tap_and_ends_one_evening_to_start_another(windows, server):
    gail, ren = seated(server)
    gail.do("session.open")
    ren.do(f"{GAME}.plot_immunity")
    gm = windows.at_table(gail)
    twists = gm.locator("#stage [data-count=twists]")
    button(gm, "Give Ilse a Twist").click(click_count=3)
    expect(twists).to_have_text("6")
    expect(button(gm, "Start the evening")).to_have_count(0)
    button(gm, "Menu").click()
    button(gm, "Close the session").click()
    gm.wait_for_url("**/chronicle/**")
    gm.goto(gail.table)
    tap(button(gm, "Start the evening"))
    expect(twists).to_have_text("8")
    expect(gm.locator("#log")).to_contain_text("Session 2")


def test_the_builder_keeps_what_was_chosen_and_an_edit_reaches_the_table(windows, server):
    gail = Caller("Gail", server.url).found(GAME)
    ren = Caller("Ren", server.url).join(gail)
    page = windows.open(f"{ren.table}build/", signed_in_as=ren)
    page.get_by_label("Its first Core Value").fill("Kinship")
    page.get_by_label("From your Civilization").fill("Family")
    for place in (1, 2, 3):
        page.locator(f"[name=rating_{place}][value='3']").check()
    choose(page, "Biotech", "3")
    choose(page, "Metatech", "4")
    page.get_by_label("Name", exact=True).fill("Ilse")
    page.get_by_label("Descriptor").first.fill("Deep time")
    button(page, "Finish").click()
    expect(page.locator("#step-themes")).to_contain_text("Choose a Theme, or clear its descriptor.")
    button(page, "Roll me a character").click()
    expect(page.locator("#connection")).to_have_text("Live")
    ren.character = page.locator("#actions [data-character]").get_attribute("data-character")
    gail.do("session.open")
    brings = {"core_value": "Family", "capability": "metatech"}
    ren.do(f"{GAME}.plan_project", title="A bridge", scale="major", **brings)
    gail.do(f"{GAME}.open_conflict", character=ren.character, title="Peace", opponent="The Warden")
    ren.do(f"{GAME}.take_stand", conflict="1", **brings)

    page.goto(f"/characters/{ren.character}/edit/")
    page.get_by_label("From your Civilization").fill("My people")
    choose(page, "Metatech", "2")
    button(page, "Save the changes").click()
    expect(page.locator(".long-work")).to_contain_text("+1 Metatech")
    held = [(each["name"], each["rating"]) for each in ren.sheet()["core_values"]]
    assert (held[1], [rating for _, rating in held]) == (("My people", 3), [4, 3, 3])
    page.goto(ren.table)
    expect(page.locator("#actions")).to_contain_text("(My people 3 + Untrained 0) × Metatech 2")
    expect(page.locator("#stage [data-count=reserve]")).to_have_text("1")

    page.goto(f"/characters/{ren.character}/edit/")
    choose(page, "Metatech", "4")
    button(page, "Save the changes").click()
    expect(page.locator("[data-count=reserve]")).to_have_text("2")
