"""What a real Chromium sees."""

from statistics import median
from time import perf_counter

from playwright.sync_api import expect

from tests.benchmarks.scenarios import RELEASES, seeded
from tests.benchmarks.stacks import Pulsetable
from tests.support.cast import Party
from tests.support.windows import STAY_OFF_THE_NETWORK, Windows, find_chromium, launch, settle

_NOTE_THE_CLICK = (
    "addEventListener('click', () => window.clicked = performance.timeOrigin + performance.now(), true)"
)
_NOTE_ARRIVALS = """() => {
  window.arrivals = [];
  new MutationObserver(() => arrivals.push(performance.timeOrigin + performance.now()))
    .observe(document.getElementById("entries"), { childList: true });
}"""
_BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def browser(seconds):
    for release in RELEASES:
        yield from _in_two_browsers(release, seconds)


def _in_two_browsers(release, seconds):
    with Pulsetable(seeded(release, 1)) as stack, launch() as one:
        other = one.browser_type.launch(executable_path=find_chromium(), args=STAY_OFF_THE_NETWORK)
        party = Party.gather(stack.server.url).dive()
        roller = Windows(one, stack.server.url).at_table(party.ren)
        watcher = Windows(other, stack.server.url).at_table(party.mika)
        roller.evaluate(_NOTE_THE_CLICK)
        watcher.evaluate(_NOTE_ARRIVALS)
        delays, end = [], perf_counter() + seconds
        while perf_counter() < end:
            watcher.evaluate("arrivals.length = 0")
            roller.locator("#roll-access").click()
            roller.wait_for_timeout(450)  # Nothing else runs while the roll is on its way.
            settle(roller)
            delays.append(watcher.evaluate("arrivals[0]") - roller.evaluate("clicked"))
        yield "click to the other's DOM, median ms", stack.name, median(delays)

        for number in range(1000):
            party.ren.do("roll", expression=f"3d6 roll {number}")
        expect(watcher.locator(".entry").last).to_contain_text("roll 999", timeout=120_000)
        yield (
            "elements after 1,000 more rolls",
            stack.name,
            watcher.evaluate("document.querySelectorAll('*').length"),
        )
        fresh = Windows(other, stack.server.url).at_table(party.gm)
        fresh.evaluate("document.fonts.ready")
        yield "first load over the wire, KB", stack.name, fresh.evaluate(_BYTES) / 1024
