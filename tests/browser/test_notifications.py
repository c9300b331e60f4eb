"""Subscribing would call Google, and a headless shell shows nothing, so both are stood in for."""

import io
import json
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.push import PushService, encoded, tunnel_file
from tests.support.server import Server
from tests.support.waiting import eventually
from tests.support.windows import PHONE

SUBSCRIBING_AT_THE_STAND_IN = """
  Notification.requestPermission = async () => "granted";
  const held = () => JSON.parse(localStorage.subscription ?? "null");
  PushManager.prototype.getSubscription = async () =>
    held() && { endpoint: held().endpoint, options: { applicationServerKey: new Uint8Array(held().key).buffer } };
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    const key = [...applicationServerKey];
    const { endpoint, ...keys } = held() ?? (await newPhone(key));
    localStorage.subscription = JSON.stringify({ endpoint, ...keys, key });
    return { toJSON: () => ({ endpoint, keys: { p256dh: keys.p256dh, auth: keys.auth } }) };
  };
"""
SAFARI_ON_AN_IPHONE = "delete window.PushManager; navigator.standalone = false"
KEEPING_WHAT_IS_SHOWN = """() => {
  self.shown = {};
  registration.showNotification = async (title, { body, tag, data }) => {
    shown[tag] = [title, body.replace(/\\s/g, " "), data];
  };
}"""
WHERE_A_TAP_LEADS = """() => new Promise((resolve) => {
  clients.openWindow = async (url) => resolve(url);
  WindowClient.prototype.focus = async () => resolve("the open page");
  const notification = { data: Object.values(shown)[0][2], close() {} };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
})"""


@pytest.fixture(scope="module")
def push():
    with PushService() as push:
        yield push


@pytest.fixture(scope="module")
def server(push, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notifying")
    shared = {"PULSETABLE_TUNNEL_FILE": str(tunnel_file(folder)), "PULSETABLE_SIGN_UPS": "open"}
    with Server(folder / "data", PULSETABLE_PUSH_ORIGINS=push.origin, **shared) as server:
        yield server
        assert server.errors == ""


def hand_to_the_worker(page, message):
    tools, workers = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda news: workers.extend(news["registrations"]))
    tools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("true") and workers)
    worker = {"origin": workers[0]["scopeURL"], "registrationId": workers[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", worker | {"data": json.dumps(message)})


def test_a_player_turns_notifications_on_is_told_of_the_next_session_in_their_own_zone_and_turns_them_off(
    windows, live_party, push
):
    def with_the_stand_in(page):
        page.expose_function("newPhone", lambda key: push.new_phone(encoded(bytes(key))).fields)
        page.add_init_script(SUBSCRIBING_AT_THE_STAND_IN)

    ren, here = live_party.ren, {"locale": "en-US", "timezone_id": "Asia/Tokyo"}
    page = windows.at_table(ren, PHONE, before=with_the_stand_in, **here)
    page.locator("[data-opens=menu]").click()
    page.get_by_role("link", name="Notifications").click()
    page.get_by_role("button", name="Turn on").click()
    expect(page.get_by_role("heading", name="On for this device")).to_be_visible()
    (phone,) = push.phones.values()
    at = (datetime.now(UTC) + timedelta(days=7)).replace(hour=10, minute=30)
    live_party.gm.do("session.schedule", at=at)
    eventually(lambda: phone.shown)

    (worker,) = page.context.service_workers
    worker.evaluate(KEEPING_WHAT_IS_SHOWN)
    evening = f"The next session is on {at:%a, %b} {at.day}, 7:30 PM."
    for message, body in zip(phone.received, ["Notifications are on.", evening], strict=True):
        hand_to_the_worker(page, message)
        only_this = [["The Trieste Files", body, windows.url + ren.table]]
        eventually(lambda only_this=only_this: worker.evaluate("Object.values(shown)") == only_this)
    assert worker.evaluate(WHERE_A_TAP_LEADS) == windows.url + ren.table
    assert not page.goto(ren.table).from_service_worker
    assert worker.evaluate(WHERE_A_TAP_LEADS) == "the open page"
    assert page.evaluate("caches.keys()") == []

    page.evaluate("localStorage.removeItem('subscription')")
    page.goto(f"{ren.table}notifications/")
    expect(page.get_by_text("has stopped taking them")).to_be_visible()
    page.get_by_role("button", name="Turn off").click()
    expect(page.get_by_role("heading", name="Off for this device")).to_be_visible()


def test_a_browser_that_cannot_be_notified_says_why_and_an_iphone_can_install_the_site(windows, live_party):
    ren, path = live_party.ren, f"{live_party.ren.table}notifications/"
    page = windows.open(path, PHONE, signed_in_as=ren, permissions=[])
    page.get_by_role("button", name="Turn on").click()
    expect(page.get_by_text("not allowing them")).to_be_visible()

    page.add_init_script(SAFARI_ON_AN_IPHONE)
    page.reload()
    expect(page.get_by_text("first add Pulsetable to your Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on")).to_be_hidden()

    tools = page.context.new_cdp_session(page)
    for icon in json.loads(tools.send("Page.getAppManifest")["data"])["icons"]:
        picture = Image.open(io.BytesIO(ren.pages.get(icon["src"]).content))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]
