"""A GM's own game, from its file to a move on a phone, with a soul as a guest."""

from playwright.sync_api import expect

from tests.support.cast import Caller
from tests.support.definitions import NIGHT_COURIERS
from tests.support.windows import PHONE, say, tap

DUEL = """
[moves.duel]
label = "Duel"
roll = { mine = "1d100", theirs = "1d100" }
outcomes = [{ when = "@mine + 20 > @theirs", label = "Won" }, { label = "Lost" }]
"""


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_game_is_uploaded_and_played_with_live_odds_and_a_secret(windows, server):
    gail = Caller("Gail", server.url).found("custom")
    gail.do("campaign.configure", players_enter_dice=True, guest_games=["timeless"])
    gm = windows.open(f"{gail.table}rules/choose/", signed_in_as=gail)
    file = {"name": "couriers.toml", "mimeType": "text/plain", "buffer": (NIGHT_COURIERS + DUEL).encode()}
    gm.get_by_label("A .toml file").set_input_files(file)
    button(gm, "Play by this file").click()
    gm.wait_for_url("**/seats/")
    gm.goto(gail.table)

    ren = Caller("Ren", server.url).join(gail)
    phone = windows.open(f"{ren.table}build/", PHONE, signed_in_as=ren)
    phone.get_by_label("Name", exact=True).fill("Wick")
    phone.get_by_label("2", exact=True).check()
    expect(phone.locator("#live-sheet .gauge small")).to_have_text("8")
    button(phone, "Finish").click()
    phone.wait_for_url(f"**{ren.table}*")
    ren.do("seat.companion", companion=ren.post("/characters", game="timeless", name="Ash")["id"])
    phone.goto(ren.table)
    expect(phone.locator("#connection")).to_have_text("Live")
    expect(phone.locator('#actions [data-game="timeless"]')).to_be_visible()

    run = button(phone, "Make a run")
    expect(run).to_contain_text("Caught 13%")
    phone.get_by_label("Bonus dice").select_option("1")
    expect(run).to_contain_text("Caught 6%")
    phone.get_by_label("What you try").fill("Over the roofs")
    phone.locator("#real-dice > summary").click()
    phone.fill("#faces", "1 2 3 1")
    tap(run)
    expect(gm.locator('[data-kind="custom.move"]')).to_contain_text("Over the roofs")
    expect(gm.locator("#console .hidden-track .reading b")).to_have_text("1")
    expect(run).to_contain_text("Caught 13%")

    tap(button(gm, "Raise Wick's Stress"))
    expect(phone.locator("#actions .reading b")).to_have_text("3")
    button(phone, "Work out the odds").click()
    expect(button(phone, "Duel")).to_contain_text("Won 68%")
    assert "Heat" not in phone.content()

    phone.click("[data-shows=log]")
    say(phone, "2d6+@nerve")
    expect(gm.locator('[data-kind="roll"] .working')).to_contain_text("+ 2 =")
