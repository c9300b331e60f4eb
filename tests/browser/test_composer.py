"""Talking, rolling, and what the browser itself checks."""

import json
import re
from datetime import datetime
from urllib.parse import parse_qs
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.dice import vectors, with_a_face_altered
from tests.support.windows import PHONE, say, settle, tap


def send(page, line):
    say(page, line)
    settle(page)


def choose(page, text, item):
    page.locator(".entry", has_text=text).last.get_by_label("More about this entry").click()
    tap(page.locator("#entry-menu").get_by_role("button", name=item))


def test_a_line_is_previewed_saved_recalled_edited_revealed_and_undone(windows, live_party):
    gm, ren = windows.at_table(live_party.gm), windows.at_table(live_party.ren, PHONE)
    ren.get_by_role("button", name="Log", exact=True).click()
    box = ren.get_by_label("Message")
    box.fill("/r 1d20+5 adv spot")
    expect(ren.locator("#understood")).to_contain_text("2d20kh1 + 5")
    tap(ren.get_by_role("button", name="Save as a button"))
    ren.get_by_label("Who can read it").select_option(label="To myself")
    tap(ren.get_by_role("button", name="spot", exact=True))
    expect(ren.locator(".entry.secret")).to_contain_text("Only you")
    choose(ren, "spot", "Reveal to the table")
    expect(gm.locator('[data-kind="roll"]')).to_contain_text("Revealed")

    ren.get_by_label("Who can read it").select_option(label="To everyone")
    ren.get_by_label("Speak as").select_option(label="As Okafor")
    send(ren, "Halt, **Voss**")
    box.press("ArrowUp")
    expect(box).to_have_value("Halt, **Voss**")
    box.fill("")
    choose(ren, "Halt", "Edit")
    send(ren, "Wait, **Voss**")
    expect(gm.locator('[data-kind="say"]')).to_have_text(
        re.compile(r"Okafor \(Ren\)\s+· edited.*Wait, Voss", re.S)
    )
    choose(gm, "Wait", "Undo")
    expect(ren.locator(".entry.undone")).to_contain_text("Wait, Voss")


def test_a_whisper_never_turns_into_talk(windows, live_party):
    ren = windows.at_table(live_party.ren)
    ren.get_by_label("Who can read it").select_option(label="Whisper to Mika")
    ren.get_by_label("Message").fill("CANARY")
    ren.reload()
    live_party.gm.do("seat.remove", seat=live_party.mika.seat)
    expect(ren.locator("#audience :checked")).to_have_text("Someone who has left")
    tap(ren.get_by_role("button", name="Send"))
    expect(ren.locator("rule-refusal")).to_contain_text("not at this table")
    expect(ren.get_by_label("Message")).to_have_value("CANARY")
    assert "CANARY" not in str(live_party.gm.log())


def test_a_line_that_comes_back_or_must_wait_is_neither_lost_nor_mixed_with_the_next(windows, live_party):
    hurried = []

    def too_fast_once(socket):
        server = socket.connect_to_server()

        def pass_on(message):
            if "form" not in message or hurried:
                return server.send(message)
            hurried.append(parse_qs(json.loads(message)["form"])["id"][0])
            ren.get_by_label("Message").fill("/w Mika CANARY")
            return socket.send(json.dumps({"command": hurried[0], "status": 429, "detail": "Too fast."}))

        socket.on_message(pass_on)

    ren = windows.at_table(
        live_party.ren, before=lambda page: page.route_web_socket(re.compile("/socket/"), too_fast_once)
    )
    send(ren, "Hit for [[2d0]]")
    expect(ren.locator("rule-refusal")).to_contain_text("side")
    expect(ren.get_by_label("Message")).to_have_value("/w Mika CANARY")
    tap(ren.get_by_role("button", name="Send"))
    expect(ren.get_by_label("Message")).to_have_value("Hit for [[2d0]]")
    assert ("CANARY" in str(live_party.mika.log()), "CANARY" in str(live_party.gm.log())) == (True, False)


def test_half_typed_text_keeps_its_focus_and_caret_while_the_gm_changes_my_heart_rate(windows, live_party):
    ren = windows.at_table(live_party.dive().ren)
    for bpm, path, field in (
        (150, None, "#composer textarea"),
        (160, f"/characters/{live_party.ren.character}/", "#note-notes"),
    ):
        if path:
            ren.goto(path)
        ren.locator(field).press_sequentially("half note")
        for _ in "note":
            ren.keyboard.press("ArrowLeft")
        live_party.gm.do(
            "adjust", character=live_party.ren.character, field="heart_rate", value=bpm, reason="Fright"
        )
        expect(ren.locator("#stage, #figures")).to_contain_text(str(bpm))
        ren.keyboard.type("a ")
        expect(ren.locator(field)).to_have_value("half a note")


def test_enter_that_confirms_japanese_input_sends_nothing(windows, live_party):
    ren = windows.at_table(live_party.ren)
    box = ren.get_by_label("Message")
    box.fill("にほん")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_have_value("にほん")
    send(ren, "日本")
    assert [entry["text"] for entry in live_party.gm.log() if entry["kind"] == "say"] == ["日本"]


def test_players_with_other_clocks_and_zones_see_one_order_in_their_own_time(windows, live_party):
    zones = ("Asia/Tokyo", "America/St_Johns")
    ren = windows.at_table(live_party.ren, timezone_id=zones[0], locale="en-GB")
    mika = windows.at_table(
        live_party.mika,
        timezone_id=zones[1],
        locale="en-GB",
        before=lambda page: page.clock.set_system_time("2001-01-01"),
    )
    for page, text in ((ren, "one"), (mika, "two"), (ren, "three")):
        send(page, text)
    at = datetime.fromisoformat(live_party.gm.log()[-1]["at"])
    for page, zone in zip((ren, mika), zones, strict=True):
        expect(page.locator(".markdown")).to_have_text(["one", "two", "three"])
        expect(page.locator(".entry time").last).to_contain_text(f"{at.astimezone(ZoneInfo(zone)):%H:%M}")


def test_the_log_does_not_jump_while_i_read_back(windows, live_party):
    for number in range(70):
        live_party.ren.do("say", text=f"line {number}.")
    ren = windows.at_table(live_party.ren)
    ren.get_by_role("button", name="Show earlier entries").click()
    expect(ren.locator(".markdown")).to_have_count(70)
    live_party.gm.do("say", text="News")
    expect(ren.get_by_role("button", name="New entries")).to_be_visible()
    expect(ren.get_by_text("line 20.", exact=True)).to_be_in_viewport()


def test_the_browser_agrees_with_the_published_vectors_and_an_altered_face_fails(windows):
    rolls = [*vectors(), *map(with_a_face_altered, vectors())]
    check = "async (rolls) => rolls.map((await import('/static/js/proof.js')).facesFollow)"
    assert windows.open("/").evaluate(check, rolls) == [True] * 4 + [False] * 4


def test_on_plain_http_each_roll_is_checked_and_a_tampered_one_is_flagged(windows, live_party):
    def tamper(socket):
        swap = ":[1000]", ":[1000,6]"
        socket.connect_to_server().on_message(lambda message: socket.send(message.replace(*swap)))

    def on_a_home_network(page):
        page.add_init_script("delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID")
        page.route_web_socket(re.compile("/socket/"), tamper)

    ren = windows.at_table(live_party.ren, before=on_a_home_network)
    send(ren, "3d6")
    for expression in ("4dF", "d1000"):
        live_party.mika.do("roll", expression=expression)
    expect(ren.locator('[data-finding="proven"].entry')).to_have_count(2)
    ren.get_by_role("button", name="Fails its check").click()
    expect(ren.get_by_text("This roll fails its check.")).to_be_visible()


def test_the_arrows_never_widen_the_chosen_audience(windows, live_party):
    ren = windows.at_table(live_party.ren)
    send(ren, "Hello")
    ren.get_by_label("Who can read it").select_option(label="Whisper to Mika")
    box = ren.get_by_label("Message")
    for key, text in (("ArrowUp", "Hello"), ("ArrowDown", "")):
        box.press(key)
        expect(box).to_have_value(text)
        expect(ren.locator("#audience :checked")).to_have_text("Whisper to Mika")


def test_retracted_and_edited_words_stay_nowhere_on_a_page(windows, live_party):
    gm, ren = windows.at_table(live_party.gm), windows.at_table(live_party.ren)
    send(ren, "CANARY one")
    send(ren, "CANARY two")
    choose(ren, "CANARY two", "Edit")
    send(ren, "Nothing")
    gm.locator(".entry", has_text="CANARY one").get_by_label("More about this entry").click()
    choose(ren, "CANARY one", "Retract")
    for page in (gm, ren):
        expect(page.locator("#log")).to_contain_text("Retracted.")
        assert "CANARY" not in page.content() + page.evaluate("JSON.stringify(localStorage)")
    ren.get_by_label("Message").press("ArrowUp")
    expect(ren.get_by_label("Message")).to_have_value("")


def test_a_saved_roll_keeps_its_audience_and_replaces_no_other(windows, live_party):
    ren = windows.at_table(live_party.ren)
    buttons = {"/gr 1d20 hide": "/gr hide", "/gr 1d12 hide": "/gr hide (2)", "/br 1d8 spot": "/br spot"}
    for line, name in buttons.items():
        ren.get_by_label("Message").fill(line)
        expect(ren.locator("#understood")).to_contain_text(line.split()[1])
        tap(ren.get_by_role("button", name="Save as a button"))
        tap(ren.get_by_role("button", name=name, exact=True))
    expect(ren.locator("[data-saved-roll]")).to_have_count(3)
    rolls = [entry for entry in live_party.gm.log() if entry["kind"] == "roll"]
    assert [roll["audience"] for roll in rolls] == ["gm", "gm", "blind"]


def test_an_npc_with_no_name_does_not_speak_as_the_gm(windows, live_party):
    gm = windows.at_table(live_party.gm)
    gm.get_by_label("Speak as").select_option("npc")
    name = gm.get_by_label("The NPC's name")
    name.fill(" ")
    send(gm, "Tickets, please.")
    expect(name).to_be_focused()
    name.fill("Conductor")
    tap(gm.get_by_role("button", name="Send"))
    assert [entry["facts"]["voice"] for entry in live_party.ren.log() if entry["kind"] == "say"] == [
        "Conductor"
    ]


def test_a_preview_follows_the_table_into_a_pause_and_out_of_it(windows, live_party):
    gm = windows.at_table(live_party.gm)
    gm.get_by_label("Message").fill("2d6")
    gm.locator("#x-card").click()
    expect(gm.locator("#understood")).to_contain_text("paused")
    gm.get_by_role("button", name="Resume play").click()
    expect(gm.locator("#understood")).to_contain_text("Save as a button")


def test_real_fudge_dice_are_typed_as_they_fell(windows, live_party):
    gm = windows.at_table(live_party.gm)
    gm.get_by_label("Message").fill("4dF+1d10")
    gm.get_by_label("Faces of dice that you threw").fill("-1 0 1 1 10")
    tap(gm.get_by_role("button", name="Send"))
    expect(gm.locator("rule-refusal")).to_have_text("Type -, 0 or + for each Fudge die.")
    gm.get_by_label("Faces of dice that you threw").fill("- 0 ++ 10")
    tap(gm.get_by_role("button", name="Send"))
    facts = live_party.gm.log()[-1]["facts"]
    assert (facts["faces"], facts["total"], facts["real_dice"]) == ([-1, 0, 1, 1, 10], 11, True)
    expect(gm.get_by_label("Faces of dice that you threw")).to_have_value("")
