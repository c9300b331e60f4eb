"""What a page holds, and what it would hold after its frames."""

from bs4 import BeautifulSoup


def _normal(html):
    return BeautifulSoup(html, "html.parser").decode().strip()


def panels_of(caller):
    """Their HTML as it stands, without the cost of drawing the log."""
    frame = caller.pages.get(f"{caller.table}frames/", {"after": caller.log()[-1]["id"]}).json()
    return {name: panel["html"] for name, panel in frame["panels"].items()}


class HeldPage:
    """Takes frames as `static/js/table/main.js` does."""

    def __init__(self):
        self.cursor, self.digests, self.panels, self.entries = "", {}, {}, {}

    def take(self, frame):
        for name, change in frame["panels"].items():
            panel = BeautifulSoup(change["html"] if "html" in change else self.panels[name], "html.parser")
            for key, html in change.get("parts", {}).items():
                (element,) = BeautifulSoup(html, "html.parser").contents
                panel.find(attrs={"data-part": key}).replace_with(element)
            self.panels[name], self.digests[name] = panel.decode().strip(), change["digest"]
        for entry in frame["entries"]:
            assert f"entry-{entry['id']}" not in self.entries
            self.entries[f"entry-{entry['id']}"], self.cursor = _normal(entry["html"]), entry["id"]
        for entry in frame["amended"]:
            if f"entry-{entry['id']}" in self.entries:
                self.entries[f"entry-{entry['id']}"] = _normal(entry["html"])

    def assert_equals(self, fresh):
        assert self.panels == fresh.panels
        assert list(self.entries.items())[-len(fresh.entries) :] == list(fresh.entries.items())


class OpenPage(HeldPage):
    """Stands in for a browser that loaded the table once, and has only polled since."""

    def __init__(self, caller):
        self.caller, page = caller, caller.page()
        self.cursor = page.select_one("#entries")["data-cursor"]
        self.digests = {panel["id"]: panel["data-panel"] for panel in page.select("[data-panel]")}
        self.panels = {panel["id"]: _normal(panel.decode_contents()) for panel in page.select("[data-panel]")}
        self.entries = {entry["id"]: str(entry) for entry in page.select('#entries > [id^="entry-"]')}

    def poll(self):
        """The frame, or None if there was none."""
        panels = [f"{name}:{digest}" for name, digest in self.digests.items()]
        response = self.caller.pages.get(
            f"{self.caller.table}frames/", {"after": self.cursor, "panel": panels}
        )
        if response.status_code == 204:
            return None
        self.take(response.json())
        return response.json()

    def assert_equals_a_fresh_page(self):
        self.poll()
        self.assert_equals(OpenPage(self.caller))
