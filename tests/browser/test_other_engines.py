"""An evening in Firefox and in WebKit, from the front page to the recap."""

import pytest
from selenium.webdriver.common.keys import Keys

from tests.support import engines


@pytest.fixture(params=[engines.firefox, engines.webkit])
def devices(request):
    with (
        engines.virtual_display() as display,
        request.param(display) as desk,
        request.param(display) as phone,
    ):
        desk.set_window_size(1366, 900)
        phone.set_window_size(450, 900)
        yield engines.Device(desk), engines.Device(phone)


def test_a_gm_and_a_player_play_an_evening(devices, server):
    gm, player = devices
    gm.driver.get(server.url)
    assert not gm.showing("#too-old")
    gm.types("input[name=title]", "The Trieste Files")
    gm.types("input[name=name]", "Gail")
    gm.taps("button", "Start the campaign")
    invite = gm.sees("#shared-link").get_attribute("value")
    gm.taps("a", "Go to the table")

    player.driver.get(invite)
    player.types("input[name=name]", "Zoë")
    player.taps("button", "Take a seat")
    player.taps("button", "Roll me an agent")
    gm.sees("#party", "Zoë")

    gm.types("#start-dive [name=title]", "The Night Train")
    gm.taps("button", "Start the dive")
    player.taps("#roll-force")
    for device in devices:
        device.until(lambda device=device: device.text_of("#log [data-kind='tva.attempt']"), "the roll")
    (roll,) = gm.text_of("#log [data-kind='tva.attempt'] .working")
    assert player.text_of("#log [data-kind='tva.attempt'] .working") == [roll]
    gm.taps("#log [data-kind='tva.attempt'] [data-entry-menu]")
    gm.sees("#entry-menu", "Your browser checked this roll")
    gm.taps("#entry-menu [data-closes]")

    gm.types("#message", "2d0" + Keys.ENTER)
    gm.sees("rule-refusal", "side")
    gm.sees("#message").clear()
    gm.types("#message", "/w Zoë The conductor lies" + Keys.ENTER)
    player.until(lambda: "The conductor lies" in player.text_of("#log")[0], "the whisper")

    player.taps(".term")
    player.taps("dialog[open] [data-closes]")
    player.taps("#x-card")
    gm.taps("button", "Resume")

    server.stop()
    player.sees("#connection[data-state=offline]")
    player.taps("#roll-access")
    server.start()
    gm.until(lambda: len(gm.text_of("#log [data-kind='tva.attempt']")) == 2, "the roll made while offline")

    gm.taps("[data-opens=menu]")
    gm.taps("#menu button", "Close")
    gm.sees("main", "Session 1")
