"""What is unconfirmed outlives the tab, happens once and in order, and stays its own person's."""

import json
import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.support.windows import PHONE, cut_off, offline, say, settle

STORED = "JSON.stringify([localStorage, sessionStorage])"
STORAGE_FAULTS = {
    "full": "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    "off": "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })",
}


def said(caller):
    return [entry["text"] for entry in caller.log() if entry["kind"] == "say"]


def another_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


def leave_unsent(page, *lines):
    """This tab never reaches the server again."""
    cut_off(page)
    for line in lines:
        say(page, line)
    expect(page.locator("#unconfirmed li")).to_have_count(len(lines))


def test_commands_and_a_draft_outlive_the_tab_in_order(windows, live_party):
    ren = windows.at_table(live_party.ren)
    lines = [f"line {number}" for number in range(12)]
    leave_unsent(ren, *lines)
    ren.get_by_label("Message").fill("half a thought")
    ren.close()
    back = another_tab(ren, live_party.ren.table)
    expect(back.locator(".markdown")).to_have_text(lines)
    expect(back.get_by_label("Message")).to_have_value("half a thought")


@pytest.mark.parametrize("reaches_the_server", [True, False])
def test_a_phone_that_sleeps_in_mid_roll_rolls_once(windows, live_party, reaches_the_server):
    def lose_the_roll_or_its_answer(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: (reaches_the_server or "ping" in message) and server.send(message))
        server.on_message(lambda message: "command" in json.loads(message) or socket.send(message))

    phone = windows.at_table(
        live_party.dive().ren,
        PHONE,
        before=lambda page: page.route_web_socket(re.compile("/socket/"), lose_the_roll_or_its_answer),
    )
    phone.locator("#roll-force").tap()
    # Its script stops, with no chance to say so: just as when the system drops the tab.
    processor = phone.context.new_cdp_session(phone)
    processor.send("Debugger.enable")
    processor.send("Debugger.pause")
    back = another_tab(phone, live_party.ren.table)
    expect(back.locator('[data-kind="tva.attempt"]')).to_have_count(1)
    settle(back)
    processor.send("Debugger.disable")
    settle(phone)
    assert [entry["kind"] for entry in live_party.gm.log()].count("tva.attempt") == 1


def test_of_two_open_tabs_one_sends_each_command_and_the_order_holds(windows, live_party):
    first, sent = windows.at_table(live_party.ren), []
    second = first.context.new_page()
    second.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    second.goto(live_party.ren.table)
    expect(second.locator("#connection")).to_have_text("Live")
    with offline(first):
        say(first, "one")
        expect(second.locator("#unconfirmed")).to_contain_text("one")
        say(second, "two")
    settle(second)
    assert said(live_party.gm) == ["one", "two"]
    assert [parse_qs(json.loads(frame)["form"])["text"] for frame in sent if "form" in frame] == [["two"]]


def test_a_roll_left_by_a_closed_tab_does_not_land_in_the_next_dive_and_is_named(windows, live_party):
    phone = windows.at_table(live_party.dive().ren, PHONE)
    cut_off(phone)
    phone.locator("#roll-force").tap()
    phone.close()
    live_party.gm.do("tva.debrief", completed=True)
    back = another_tab(phone, live_party.dive().ren.table)
    refusal = back.get_by_text("“Force” did not happen.")
    expect(refusal).to_be_visible()
    back.get_by_role("button", name="Team").click()
    expect(refusal).to_be_in_viewport()
    assert "tva.attempt" not in [entry["kind"] for entry in live_party.gm.log()]


@pytest.mark.parametrize("fault", STORAGE_FAULTS)
def test_without_storage_a_command_waits_in_the_tab_and_says_so(windows, live_party, fault):
    ren = windows.at_table(live_party.ren, before=lambda page: page.add_init_script(STORAGE_FAULTS[fault]))
    with offline(ren):
        say(ren, "one")
        say(ren, "two")
        expect(ren.locator("#unconfirmed")).to_contain_text("keep this tab open")
    settle(ren)
    assert said(live_party.gm) == ["one", "two"]


def test_the_next_person_at_this_browser_neither_sends_nor_reads_what_was_left(windows, live_party):
    ren = windows.at_table(live_party.ren)
    leave_unsent(ren, "/sr 1d20 CANARY")
    ren.get_by_label("Message").fill("CANARY")
    ren.locator("#x-card").click()
    ren.close()
    windows.sign_in(ren.context, live_party.mika)
    mika = another_tab(ren, live_party.mika.table)
    expect(mika.locator("#connection")).to_have_text("Live")
    assert not re.search(f"CANARY|{live_party.ren.seat}", mika.evaluate(STORED))
    assert "CANARY" not in mika.content() + str(live_party.mika.log())


def test_a_tab_left_open_does_not_act_as_the_next_person(windows, live_party):
    ren = windows.at_table(live_party.ren)
    with offline(ren):
        say(ren, "CANARY")
        windows.sign_in(ren.context, live_party.mika)
    expect(ren.locator("#connection")).to_have_text("Signed out")
    assert said(live_party.gm) == []
    windows.forgive("404")


def test_logging_out_warns_of_what_is_unsent_and_leaves_nothing_behind(windows, live_party):
    ren, asked = windows.at_table(live_party.ren), []
    leave_unsent(ren, "CANARY")
    ren.close()
    account = another_tab(ren, "/account/")
    account.get_by_label("Username").fill("ren-leaves")
    for password in account.locator("[type=password]").all():
        password.fill("a long walk to Trieste")
    account.get_by_role("button", name="Make my account").click()
    account.goto("/account/")
    assert "CANARY" in account.evaluate(STORED)
    account.on("dialog", lambda dialog: asked.append(dialog.message))
    account.get_by_role("button", name="Log out").click()
    expect(account.get_by_role("link", name="Log in").first).to_be_visible()
    assert "has not reached it yet" in asked[0]
    assert not re.search(f"CANARY|{live_party.ren.seat}", account.evaluate(STORED))


def test_the_seats_of_a_practice_table_keep_their_commands_apart(windows):
    gm = windows.open("/")
    gm.locator("form[action*=practi] button").first.click()
    view = gm.get_by_label("Practice").get_by_role("link").first.evaluate("(link) => link.href")
    expect(gm.locator("#connection")).to_have_text("Live")
    leave_unsent(gm, "CANARY")
    gm.close()
    player = another_tab(gm, view)
    say(player, "Mine")
    expect(player.locator(".markdown").last).to_have_text("Mine")
    assert "CANARY" not in player.content()
