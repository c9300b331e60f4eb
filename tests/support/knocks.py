"""A browser that the server has never seen, with nothing but the invite."""

from django.test import Client

from tests.support.cast import Caller, soup


class Stranger:
    def __init__(self, gm, browser=None):
        self.gm, self.pages = gm, browser or Client()
        self.way_back = f"/join/{gm.invite}/back/"

    def knock(self, player):
        self.answer = soup(self.pages.post(self.way_back, {"seat": player.seat}, follow=True))
        self.word = (shown := self.answer.select_one(".word")) and shown.text
        return self

    @property
    def knock_id(self):
        """As the GM finds it: by the word."""
        (found,) = (each["id"] for each in knocks_at(self.gm) if each["word"] == self.word)
        return found

    def let_in(self):
        self.seat = self.gm.do("knock.let_in", knock=self.knock_id)[-1]["seat"]
        return self

    def paste(self, text):
        return self.pages.post("/log-in/", {"link": text})

    def file(self):
        """All that this browser may read of the campaign."""
        response = self.pages.get(f"{self.gm.table}files/campaign.json")
        return response.getvalue().decode() if response.status_code == 200 else None

    @property
    def link(self):
        url = soup(self.pages.get("/account/")).select_one("#shared-link")["value"]
        return url[url.index("/continue/") :]


def knocks_at(gm):
    return gm.get(f"/campaigns/{gm.campaign}/knocks")["knocks"]


LEFT_BEHIND = ["SECRET whisper", "SECRET reply", "SECRET roll", "SECRET note"]


def keep_secrets(party):
    """Ren gets one of each thing that a GM may not have. Returns the soul, and another campaign's GM."""
    ren, elsewhere = party.ren, Caller("Hal").found(title="SECRET campaign")
    party.mika.do("say", text="/w Ren SECRET whisper")
    ren.do("say", text="/w Mika SECRET reply")
    ren.do("roll", expression="1d6 SECRET roll", audience="self")
    ren.do("note.create", title="SECRET note")
    ren.post(f"/invites/{elsewhere.invite}")
    soul = ren.post("/characters", game="timeless", name="Ash")["id"]
    ren.call("PUT", f"/characters/{ren.character}/companion", {"companion": soul})
    ren.call("PUT", f"/characters/{soul}/notes/notes", {"text": "SECRET past", "revision": 0})
    return soul, elsewhere
