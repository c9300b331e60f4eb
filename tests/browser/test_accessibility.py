"""axe-core's checks for WCAG 2.2 AA, on every page. Successive pages take turns at each width and colour scheme."""

from itertools import cycle

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.hosting.access.doors import PAGES
from tests.hosting.access.test_routes import ROUTES
from tests.support.campaigns import SCRIPTS
from tests.support.tour import OF_EACH_GAME, OF_ONE_GAME, TABLE, Tour
from tests.support.windows import DESKTOP, PHONE

WIDE, NARROW = DESKTOP["viewport"], PHONE["viewport"]
LOOKS = [(WIDE, "light"), (NARROW, "dark"), (WIDE, "dark"), (NARROW, "light")]
NOT_PAGES = {
    "/healthz",
    "/manifest.webmanifest",
    "/service-worker.js",
    "/display/{key}/frames/",
    "/display/{key}/join.svg",
    "/display/{key}/pictures/{image_id}/",
    "/portraits/{character_id}/{key}.webp",
    "/campaigns/{campaign_id}/frames/",
    "/campaigns/{campaign_id}/library/completions/",
    "/campaigns/{campaign_id}/library/options/",
    "/campaigns/{campaign_id}/library/said/",
    "/campaigns/{campaign_id}/files/campaign.json",
    "/campaigns/{campaign_id}/cases/{case_id}/case.zip",
    "/campaigns/{campaign_id}/tables/{name}.csv",
    "/campaigns/{campaign_id}/rules/file/",
    "/campaigns/{campaign_id}/props/images/{image_id}/",
    "/campaigns/{campaign_id}/chronicle/export/markdown/",
    "/campaigns/{campaign_id}/chronicle/export/rolls/",
    "/campaigns/{door}/chronicle/preview.png",
    "/shared/{door}/preview.png",
    "/shared/{door}/library/{prop_id}/{image_id}/",
    "/campaigns/{campaign_id}/chronicle/next.ics",
    "/campaigns/{campaign_id}/chronicle/recap-at/{entry_id}/",
    "/characters/{character_id}/files/character.json",
}
PARTS_OF_THE_TABLE = {
    "/campaigns/{campaign_id}/chronicle/evening/",
    "/campaigns/{campaign_id}/earlier/",
    "/campaigns/{campaign_id}/seats/address/",
    "/campaigns/{campaign_id}/seats/knocks/",
    "/campaigns/{campaign_id}/props/",
    "/campaigns/{campaign_id}/library/search/",
    "/campaigns/{campaign_id}/props/{prop_id}/",
}

BEHIND_A_TERMINAL = {"/host/{key}/"}
"""Audited in `test_shared.py`, whose server has one."""

AUDIT = """async (within) => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  await document.fonts.ready;
  const { violations } = await axe.run(within, {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    resultTypes: ["violations"],
    preload: false,
  });
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  // Reflow, which axe can't see.
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...found, `the page is ${scrollWidth} px wide`] : found;
}"""


class Auditor:
    """One window, which looks at everything as whoever it is told to be."""

    def __init__(self, windows, first_look=0):
        self.url, self.found = windows.url, []
        self.page = windows.open("about:blank")
        self.page.add_init_script(AXE_SCRIPT)
        self._looks = cycle(LOOKS[first_look:] + LOOKS[:first_look])

    def open(self, path, who=None, look=None, status=200):
        size, self._scheme = look or next(self._looks)
        self.page.context.clear_cookies()
        cookies = who.pages.cookies.items() if who else []
        self.page.context.add_cookies(
            [{"name": name, "value": value, "url": self.url} for name, value in cookies]
        )
        self.page.set_viewport_size(size)
        self.page.emulate_media(color_scheme=self._scheme)
        if path.endswith("/export/html/"):
            self.page.goto("about:blank")
            self.page.set_content(who.pages.get(path).raise_for_status().text)
        else:
            response = self.page.goto(path)
            assert (response.status, response.url) == (status, self.url + path)

    def audit(self, within="html"):
        where = f"{self.page.url}, {self.page.viewport_size['width']} px, {self._scheme}"
        self.found += [f"{where}: {each}" for each in self.page.evaluate(AUDIT, within)]

    def sit(self, who, look):
        self.open(who.table, who, look)
        expect(self.page.locator("#connection")).to_have_text("Live")
        self.audit()

    def open_and_audit(self, opener, opened):
        self.page.locator(f"{opener}:visible").last.click()
        expect(self.page.locator(opened)).to_be_visible()
        self.audit(opened)


def test_every_route_is_audited_or_is_no_page():
    posts_only = {name.split()[1] for name in PAGES} - {name[4:] for name in PAGES if name.startswith("GET ")}
    pages = (
        {route for route in ROUTES if not route.startswith("/api/")}
        - posts_only
        - NOT_PAGES
        - BEHIND_A_TERMINAL
    )
    assert pages == {TABLE}.union(PARTS_OF_THE_TABLE, OF_EACH_GAME, *OF_ONE_GAME.values())


def audit_what_every_table_has(auditor):
    for opener, opened in {
        "[data-entry-menu]": "#entry-menu",
        "[data-opens=menu]": "#menu",
        "[data-opens=lines-and-veils]": "#lines-and-veils",
        "[data-opens=composer-help]": "#composer-help",
    }.items():
        auditor.open_and_audit(opener, opened)
        auditor.page.keyboard.press("Escape")
    while pager := auditor.page.query_selector(".earlier-entries button"):
        pager.click()
        pager.wait_for_element_state("hidden")
    expect(auditor.page.locator("#entries")).to_contain_text("Rain on the platform")
    auditor.audit("#entries > :nth-child(-n + 10)")
    auditor.open_and_audit("#all-props", "#drawer:has(#improvising)")
    auditor.open_and_audit("#shelf-handout [data-drawer]", "#drawer:has(.picture)")


def test_the_error_page_keeps_to_wcag(windows):
    auditor = Auditor(windows)
    auditor.open("/no-such-page/", status=404)
    auditor.audit()
    assert auditor.found == []
    assert "404" in windows.faults.pop()


@pytest.mark.parametrize("game", SCRIPTS)
def test_no_page_of_a_game_breaks_wcag(windows, server, game):
    turn = list(SCRIPTS).index(game)
    tour, auditor = Tour(game, server.url), Auditor(windows, turn)
    for _, path, who in tour.stops():
        auditor.open(path, who)
        auditor.audit()

    one, other = ("light", "dark") if turn % 2 else ("dark", "light")
    auditor.sit(tour.troupe.gm, (WIDE, one))
    page = auditor.page
    for opener in page.locator("[data-opens]:visible").all():
        dialog = f"#{opener.get_attribute('data-opens')}"
        opener.click()
        expect(page.locator(".htmx-request")).to_have_count(0)
        auditor.audit(dialog)
        page.keyboard.press("Escape")
    if game == "tva":
        audit_what_every_table_has(auditor)
    auditor.sit(tour.troupe.ren, (NARROW, other))
    page.click("[data-shows=team]")
    auditor.audit("#stage, .party-pane")
    assert auditor.found == [], "\n".join(auditor.found)
