"""Browser windows, each with its own cookies, as on separate devices."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import find_program

DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
STAY_OFF_THE_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]

NOTE_TAPS = "addEventListener('click', () => { window.tappedAt = performance.now() }, true)"
OUTWAIT_A_DOUBLE_CLICK = "new Promise((done) => setTimeout(done, window.tappedAt + 410 - performance.now()))"
# Playwright's own offline mode takes in every tab of a window, and leaves an open socket alone.
A_LINE_TO_CUT = """{
  const [reach, sockets] = [fetch, []];
  let cut = false;
  window.fetch = (...request) => (cut ? Promise.reject(new TypeError("Cut off")) : reach(...request));
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      if (cut) throw new TypeError("Cut off");
      sockets.push(super(url));
    }
  };
  window.setLineCut = (isCut) => {
    cut = isCut;
    if (cut) for (const socket of sockets) socket.close();
    dispatchEvent(new Event(cut ? "offline" : "online"));
  };
}"""

expect.set_options(timeout=20_000)


def find_chromium():
    """The shell is the same engine without the rest of a browser, and opens a window far more cheaply."""
    return find_program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@contextmanager
def launch(*arguments):
    chromium = find_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[*STAY_OFF_THE_NETWORK, *arguments]
        )
        yield browser
        browser.close()


class Windows:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.faults = []
        self._contexts = []

    def open(self, path="/", device=DESKTOP, *, signed_in_as=None, before=None, **options):
        """`before` is handed the page before it loads anything."""
        options.setdefault(
            "reduced_motion", "reduce"
        )  # With no graphics card, beating hearts take a whole core.
        context = self.browser.new_context(base_url=self.url, **device, **options)
        self._contexts.append(context)
        context.on("page", self._watch)
        context.add_init_script(NOTE_TAPS)
        context.add_init_script(A_LINE_TO_CUT)
        if signed_in_as:
            self.sign_in(context, signed_in_as)
        page = context.new_page()
        if before:
            before(page)
        page.goto(path)
        return page

    def at_table(self, caller, device=DESKTOP, **options):
        page = self.open(caller.table, device, signed_in_as=caller, **options)
        expect(page.locator("#connection")).to_have_text("Live")
        return page

    def sign_in(self, context, caller):
        cookies = caller.pages.cookies.items()
        context.add_cookies([{"name": name, "value": value, "url": self.url} for name, value in cookies])

    def forgive(self, status):
        """Close the windows, in which an answer of this status was expected."""
        self.close()
        self.faults = [fault for fault in self.faults if f"status of {status}" not in fault]

    def _watch(self, page):
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._hear)

    def _hear(self, message):
        # Tests cut the network on purpose, and Chromium reports that as an error too.
        if message.type == "error" and not ("net::ERR_" in message.text or "WebSocket" in message.text):
            self.faults.append(f"{message.text} ({message.location['url']})")

    def close(self):
        for context in self._contexts:
            context.close()


def settle(page):
    """Wait until the page's last command is answered, and the next tap would be a tap of its own."""
    expect(page.locator("#unconfirmed li")).to_have_count(0)
    page.evaluate(OUTWAIT_A_DOUBLE_CLICK)


def tap(control):
    """Use a control of the table, and wait for the answer."""
    control.click()
    settle(control.page)


def say(page, line):
    """Send a line from the composer, without waiting for the answer."""
    page.get_by_label("Message").fill(line)
    page.keyboard.press("Enter")


def cut_off(page):
    """This tab, and no other, stops reaching the server."""
    page.evaluate("setLineCut(true)")
    expect(page.locator("#connection")).to_have_text("Offline")


@contextmanager
def offline(page):
    cut_off(page)
    yield
    page.evaluate("setLineCut(false)")
