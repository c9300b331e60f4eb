"""A scene of Timeless, and a soul that goes from game to game."""

from copy import copy

from playwright.sync_api import expect

from tests.support.cast import Caller
from tests.support.windows import PHONE, tap

CAPABILITIES = dict.fromkeys(("biotech", "cognitech", "metatech", "nanotech", "stringtech"), 3)


def button(page, name):
    return page.get_by_role("button", name=name)


def unfold(page, selector):
    if page.locator(selector).get_attribute("open") is None:
        page.locator(f"{selector} > summary").click()


def roll(page, face):
    expect(page.locator("#roll-d20")).to_be_enabled()
    unfold(page, "#real-dice")
    page.fill("#faces", str(face))
    tap(page.locator("#roll-d20"))


def begin_quest(gm, title):
    unfold(gm, "#next-quest")
    gm.get_by_label("Name of the Quest").fill(title)
    tap(button(gm, "Begin the Quest"))
    expect(gm.locator("#close-quest")).to_be_attached()
    expect(gm.locator("#close-quest")).to_be_hidden()


def test_a_soul_is_built_haggles_over_a_dc_rolls_and_ends_a_quest(windows, server):
    gail = Caller("Gail", server.url).found("timeless", "The Long Return")
    gail.do("campaign.configure", players_enter_dice=True)
    ren = Caller("Ren", server.url).join(gail)
    gm, phone = windows.at_table(gail), windows.open(f"{ren.table}build/", PHONE, signed_in_as=ren)

    phone.get_by_label("True name").fill("Ash")
    phone.get_by_label("Who you were").fill("Ilse")
    expect(phone.get_by_label("Who you were")).to_have_count(2)
    phone.get_by_label("Abilities").first.fill("Call the wind\nSalt & iron")
    expect(phone.locator("#live-sheet")).to_contain_text("Call the wind · Salt & iron")
    button(phone, "Awaken").click()
    begin_quest(gm, "The Ferryman's Price")

    phone.get_by_label("What should happen?").fill("Bar the ferry's way")
    tap(button(phone, "Salt & iron"))
    expect(gm.locator("#stage")).to_contain_text("Bar the ferry's way")
    expect(phone.locator("#roll-d20")).to_be_disabled()
    phone.locator("#roll-d20").focus()
    tap(button(gm, "Add Boon: Sanctum"))
    expect(phone.locator('#actions .d20-cells [data-effect="full"]')).to_have_count(12)
    tap(button(gm, "Offer DC 9"))
    expect(phone.locator("#roll-d20")).to_have_text("Roll against DC 9")
    expect(phone.locator("#roll-d20")).to_be_focused()

    gm.get_by_label("Another Boon or Bane").fill("Running water")
    tap(gm.get_by_role("button", name="Bane", exact=True))
    tap(button(gm, "Remove Boon: Sanctum"))
    expect(gm.locator("#stage .dc")).to_have_text("15")
    expect(phone.locator("#roll-d20")).to_have_text("Roll against DC 15")
    roll(phone, 5)
    for page in (gm, phone):
        expect(page.locator("#log")).to_contain_text(
            "5 + 0 Psyche = 5 against DC 15, no effect, and a Backlash."
        )
    expect(gm.locator("#stage .landed")).to_contain_text("5: No effect and Backlash")

    gm.get_by_label("What disaster strikes?").fill("The river runs backwards.")
    tap(button(gm, "It strikes"))
    expect(phone.locator("#log")).to_contain_text("The river runs backwards.")
    unfold(gm, "#quest")
    gm.get_by_label("Award for Ash").select_option("end")
    tap(button(gm, "End the Quest"))
    expect(phone.locator("#actions")).to_contain_text("Psyche +2")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    phone.goto(phone.locator("#stage .meter h3 a").get_attribute("href"))
    for table in ("#ledger .scrolls", ".scrolls:has(.ladder)"):
        assert phone.locator(table).evaluate("(box) => box.scrollWidth - box.clientWidth") == 0


def bend_reality(player, gm, face):
    unfold(player, "#bend-reality")
    tap(player.locator("#bend-reality .ability").first)
    tap(button(gm, "Offer DC 12"))
    roll(player, face)


def test_a_soul_goes_through_a_tva_dive_and_on_into_sufficiently_advanced(windows, live_party, server):
    party = live_party.dive()
    gm = windows.open(f"{party.gm.table}settings/", signed_in_as=party.gm)
    player = windows.at_table(party.ren)
    gm.get_by_text("Timeless souls").click()
    button(gm, "Save").first.click()
    gm.goto(party.gm.table)

    player.get_by_role("link", name="Link a soul").click()
    button(player, "Roll me a soul").click()
    begin_quest(gm, "The Glass Tower")
    tap(player.locator("#roll-force"))
    bend_reality(player, gm, 10)
    expect(gm.locator("#log")).to_contain_text("10 + 0 Psyche = 10 against DC 12, lesser effect.")
    party.gm.do("tva.debrief", completed=True)
    unfold(gm, "#quest")
    tap(button(gm, "End the Quest"))
    expect(player.locator("#bend-reality")).to_contain_text("Psyche +3")

    hal = Caller("Hal", server.url).found("sufficiently_advanced", "The Patent Office")
    hal.do("campaign.configure", guest_games=["timeless"], players_enter_dice=True)
    ren = copy(party.ren).join(hal, game="sufficiently_advanced", name="Imre", capabilities=CAPABILITIES)
    second_gm = windows.at_table(hal)
    player.goto(ren.table)
    player.get_by_role("link", name="Link a soul").click()
    player.locator("#link-timeless [name=companion]").click()
    bend_reality(player, second_gm, 10)
    expect(second_gm.locator("#log")).to_contain_text("10 + 3 Psyche = 13 against DC 12, full effect.")

    unfold(second_gm, "#guest-souls")
    second_gm.locator("#guest-souls a").click()
    expect(second_gm.locator("#lives li")).to_contain_text(["As Okafor", "As Imre"])
    for secret in ("The Glass Tower", "The Trieste Files"):
        expect(second_gm.locator("body")).not_to_contain_text(secret)
    player.goto(second_gm.url)
    expect(player.locator("#lives")).to_contain_text("The Glass Tower")
    assert b"/Count 1\n" in player.pdf()


def test_the_console_loses_no_quick_bane_no_backlash_and_no_award(windows, server):
    gail = Caller("Gail", server.url).found("timeless", "The Long Return")
    ren = Caller("Ren", server.url).join(gail, game="timeless", name="Ash")
    gail.do("timeless.open_quest", title="The Glass Tower")
    for ability in ("Sail", "Sing"):
        ren.do("timeless.propose", ability=ability, effect="Cross the river")
        gail.do("timeless.offer", character=ren.character)
        gail.do("timeless.roll", character=ren.character, dc=12, faces=[1])
    ren.do("timeless.propose", ability="Swim", effect="Cross the river")
    gm = windows.at_table(gail)

    for label in ("Portal", "Karma", "Karma"):
        button(gm, f"Add Bane: {label}").click()
    expect(gm.locator("#stage .dc")).to_have_text("21")

    gm.get_by_label("“Sail”").fill("The mast falls.")
    tap(button(gm, "It strikes").last)
    expect(gm.get_by_label("What disaster strikes?")).to_have_value("The mast falls.")

    unfold(gm, "#quest")
    award = gm.get_by_label("Award for Ash").locator("option:checked")
    for control, psyche in (("is away", "+1"), ("is away", "+3"), ("is away", "+1"), ("joins now", "+2")):
        tap(button(gm, f"Ash {control}"))
        expect(award).to_contain_text(psyche)
