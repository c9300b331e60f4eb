"""A display, as a browser with no cookies holds it."""

from django.test import Client

from tests.support.cast import soup
from tests.support.reading import share
from tests.support.views import HeldPage


def direct(gm, do):
    return gm.pages.post(f"{gm.table}chronicle/links/display/", data={"do": do})


class OpenDisplay(HeldPage):
    """It loaded once, and has only polled since. `received` is every byte that it was sent."""

    def __init__(self, gm, client=None):
        super().__init__()
        self.path, self.client, self.received = share(gm, kind="display"), client or Client(), []
        self.page = soup(self.get(self.path))
        self.cursor = self.page.body["data-cursor"]
        for panel in self.page.select("[data-panel]"):
            self.digests[panel["id"]] = panel["data-panel"]
            self.panels[panel["id"]] = panel.decode_contents().strip()

    def get(self, path, query=None):
        response = self.client.get(path, query)
        self.received.append(f"{response.status_code} {response.content.decode('latin-1')}")
        return response

    def poll(self):
        """The frame, or None if there was none."""
        panels = [f"{name}:{digest}" for name, digest in self.digests.items()]
        response = self.get(f"{self.path}frames/", {"after": self.cursor, "panel": panels})
        if response.status_code == 204:
            return None
        frame = response.json()
        self.take(frame)
        self.cursor = frame.get("cursor", self.cursor)
        return frame

    def shows(self, panel):
        self.poll()
        return self.panels[panel]
