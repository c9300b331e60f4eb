"""What a page holds, and what it would hold after its frames."""

from lxml import html as lxml  # Generated play reads many pages, and Beautiful Soup would treble its time.


def parsed(html):
    return lxml.fromstring(f"<div>{html}</div>")


def _html_of(element):
    return lxml.tostring(element, encoding="unicode", with_tail=False)


def _inside(element):
    return _html_of(element).partition(">")[2].rpartition("<")[0].strip()


def _normal(html):
    return _inside(parsed(html))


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
            panel = parsed(change["html"] if "html" in change else self.panels[name])
            for key, html in change.get("parts", {}).items():
                (new,), (old,) = parsed(html), panel.xpath(".//*[@data-part = $key]", key=key)
                new.tail = old.tail
                old.getparent().replace(old, new)
            self.panels[name], self.digests[name] = _inside(panel), change["digest"]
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
        response = caller.pages.get(caller.table)
        assert response.status_code == 200
        self.caller, page = caller, lxml.fromstring(response.text)
        log, panels = page.get_element_by_id("entries"), page.xpath("//*[@data-panel]")
        self.cursor = log.get("data-cursor")
        self.digests = {panel.get("id"): panel.get("data-panel") for panel in panels}
        self.panels = {panel.get("id"): _inside(panel) for panel in panels}
        self.entries = {
            entry.get("id"): _html_of(entry) for entry in log.xpath("*[starts-with(@id, 'entry-')]")
        }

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
