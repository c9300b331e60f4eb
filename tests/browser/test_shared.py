"""An evening on a shared laptop: the host at its own address, and a phone that comes through a stand-in tunnel."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.test_accessibility import AUDIT
from tests.support.server import Server
from tests.support.tunnels import StandIns, Terminal, edge_before
from tests.support.windows import PHONE, Windows, launch, say


@pytest.fixture
def evening(tmp_path):
    stand_ins = StandIns(tmp_path, "cloudflared")
    with (
        Terminal() as terminal,
        Server(tmp_path / "data", "--share", terminal=terminal, **stand_ins.environment) as server,
        edge_before(server) as edge,
        launch("--no-proxy-server", f"--host-resolver-rules={edge.as_every_name}") as browser,
    ):
        server.says("https://first.trycloudflare.com/")
        windows = Windows(browser, server.url)
        yield windows, terminal, stand_ins
        windows.forgive(404)
        assert (windows.faults, server.errors) == ([], "")


def audit(page):
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate(AUDIT, "html") == []


def test_the_host_gets_in_invites_a_phone_plays_and_is_told_when_the_address_changes(evening):
    windows, terminal, stand_ins = evening
    gm = windows.open(terminal.host_link)
    audit(gm)
    gm.get_by_role("button", name="Go on as the host").click()
    gm.get_by_label("Campaign title").fill("The Trieste Files")
    gm.get_by_label("Your name").fill("Gail")
    gm.get_by_role("button", name="Start the campaign").click()
    expect(gm.get_by_text("This link works from anywhere")).to_be_visible()
    invite = gm.locator("#shared-link").input_value()
    gm.get_by_role("link", name="Go to the table").click()
    say(gm, "Before you came")

    phone = windows.open("https://first.trycloudflare.com/", PHONE, ignore_https_errors=True)
    expect(phone.get_by_role("heading", name="This server is by invite")).to_be_visible()
    audit(phone)
    phone.goto(terminal.host_link)
    expect(phone.get_by_role("heading", name="This link no longer works")).to_be_visible()
    phone.goto(invite)
    phone.get_by_label("Your name").fill("Ren")
    phone.get_by_role("button", name="Take a seat").click()
    phone.get_by_role("button", name="Roll me an agent").click()
    expect(phone.locator("#connection")).to_have_text("Live")
    frames = []
    phone.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    phone.reload()
    expect(phone.locator("#connection")).to_have_text("Live")
    say(gm, "Welcome")
    expect(phone.locator("#entries")).to_contain_text("Welcome")
    # The edge drops a socket's query string, and still the server knew what the page held.
    assert ["Welcome" in str(frames), "Before you came" in str(frames)] == [True, False]

    stand_ins.set("name", "second")
    stand_ins.crash()
    expect(gm.locator("#address-news")).to_contain_text("This server's address has changed")
    gm.get_by_role("link", name="Get the new invite").click()
    expect(gm.locator("#shared-link")).to_have_value(invite.replace("first", "second"))
    audit(gm)
