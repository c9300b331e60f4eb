"""Whatever waits on me finds me, leads me to it, and goes once it is dealt with."""

import re

from playwright.sync_api import expect

from tests.support.cases import prop_of
from tests.support.windows import PHONE, settle, tap


def tab(page, name):
    return page.locator(f".tabs [data-shows={name}]")


def notice(page, words):
    return page.locator("#attention").get_by_role("button", name=words)


def expect_waiting(page, count):
    expect(page).to_have_title(re.compile(rf"^\({count}\) The Trieste" if count else "^The Trieste"))


def test_a_whisper_and_a_request_find_a_player_on_another_tab_and_outlive_a_reload(windows, live_party):
    gm, ren, mika = live_party.dive().gm, live_party.ren, live_party.mika
    phone = windows.at_table(ren, PHONE)
    tab(phone, "team").click()
    mika.do("say", text="/w Ren The porter is lying")
    (regretted,) = gm.do("say", text="@okafor, hm")
    gm.do("tva.ask", character=ren.character, attribute="force")
    expect_waiting(phone, 3)
    gm.do("say.retract", entry=regretted["id"])
    expect_waiting(phone, 2)
    for _ in range(12):
        mika.do("say", text="Chatter")

    phone.reload()
    tab(phone, "team").click()
    expect(phone.locator(".tabs .waiting-count:visible")).to_have_text(["1", "1"])
    with phone.expect_response("**/seen/*"):
        notice(phone, "Mika whispered to you").click()
    expect(phone.locator("#log").get_by_text("The porter is lying")).to_be_in_viewport()
    phone.reload()
    expect_waiting(phone, 1)

    tab(phone, "log").click()
    notice(phone, "The GM asks you to roll Force").click()
    expect(phone.locator("#attention")).to_be_hidden()
    gm.do("tva.ask", character=ren.character)
    expect_waiting(phone, 0)

    # Reading it is enough, without the notice.
    gm.do("say", text="@Ren, your move")
    expect_waiting(phone, 1)
    tab(phone, "log").click()
    expect_waiting(phone, 0)


def test_talk_from_the_play_tab_has_mentions_paragraphs_and_replies(windows, live_party):
    ren, mika = live_party.ren, live_party.mika
    phone, console = windows.at_table(ren, PHONE), windows.at_table(live_party.gm)
    box = phone.get_by_label("Message")
    box.press_sequentially("Ask @vo")
    phone.get_by_role("option", name="Voss Mika").click()
    phone.get_by_role("button", name="New paragraph").click()
    box.press_sequentially("Or @gail")
    box.press("Enter")
    expect(console.locator("#log .markdown p")).to_have_text(["Ask @Voss", "Or @gail"])
    expect(notice(console, "Ren mentioned you")).to_be_visible()

    (secret,) = mika.do("say", text="CANARY", to=[ren.seat, live_party.gm.seat])
    phone.locator(f"#entry-{secret['id']}").get_by_role("button", name="Reply").click()
    box.fill("Agreed")
    phone.reload()
    expect(phone.locator("#audience :checked")).to_have_text("Whisper to Mika, Gail")
    expect(phone.locator("#replying")).to_contain_text("Replying to Mika CANARY")
    box.press("Enter")
    expect(console.locator(".entry.secret .quote")).to_contain_text("CANARY")
    console.locator(".quote").click()
    expect(console.locator(f"#entry-{secret['id']}")).to_be_focused()

    settle(phone)
    tab(phone, "log").click()
    phone.locator(f"#entry-{secret['id']}").get_by_role("button", name="Reply").click()
    phone.locator("#audience").select_option(label="To everyone")
    box.fill("For all")
    expect(phone.locator("#understood")).to_contain_text("without its quote")
    box.press("Enter")
    expect(console.locator(".entry:not(.secret):not(:has(.quote))", has_text="For all")).to_be_visible()

    mika.do("say.retract", entry=secret["id"])
    expect(console.locator(".quote q")).to_have_text("Retracted.")
    assert "CANARY" not in console.content()

    ren.do("hand.raise")
    tap(notice(console, "Lower Ren's hand"))
    expect(notice(console, "Ren has a hand up")).to_be_hidden()


def test_on_a_phone_a_notice_leaves_the_log_its_room_and_a_roll_lands_clear_of_the_composer(
    windows, live_party
):
    gm, ren = live_party.dive().gm, live_party.ren
    gm.do("prop.reveal", prop=prop_of(gm, "scene", "The roof"))
    phone = windows.at_table(ren, PHONE)
    before = [phone.locator(part).bounding_box() for part in ("#log", "#actions")]
    (whisper,) = gm.do("say", text="You smell smoke", to=[ren.seat])
    expect(notice(phone, "whispered to you")).to_be_in_viewport(ratio=1)
    assert [phone.locator(part).bounding_box() for part in ("#log", "#actions")] == before
    phone.locator("#all-props").click(trial=True)
    reply = phone.locator(f"#entry-{whisper['id']}").get_by_role("button", name="Reply").bounding_box()
    assert min(reply["width"], reply["height"]) >= 44

    phone.evaluate("""new MutationObserver(() => {
      window.foot ??= document.querySelector(".landing")?.getBoundingClientRect().bottom;
    }).observe(document.body, { childList: true, subtree: true })""")
    ren.do("roll", expression="2d6")
    assert (
        phone.wait_for_function("() => window.foot").json_value()
        <= phone.locator("#composer").bounding_box()["y"]
    )
