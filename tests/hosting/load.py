"""Players who keep rolling through any fault, and the audit of what became of their rolls."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise, repeat
from threading import Event
from uuid import uuid4

from httpx import TransportError
from websockets.exceptions import WebSocketException

from tests.support.cast import Caller, Party
from tests.support.sockets import Line, dial
from tests.support.waiting import eventually


def whole_log(caller):
    entries, before = [], ""
    while before is not None:
        page = caller.get(f"/campaigns/{caller.campaign}/log?before={before}")
        entries, before = page["entries"] + entries, page["before"]
    return entries


class Client:
    """Does as the API's manual says: reconnects with `after`, and resends what was not answered."""

    def __init__(self, caller, commands):
        self.caller, self.commands = caller, commands
        self.entries = whole_log(caller)
        self.acknowledged = []
        self.waiting = None
        self.resent = 0

    def play(self, winding_down, done):
        while not done.is_set():
            try:
                with dial(self.caller.url, f"/api/v1/campaigns/{self.caller.campaign}/stream") as socket:
                    self._talk(Line(socket), winding_down, done)
            except (ConnectionError, TimeoutError, TransportError, WebSocketException):
                time.sleep(0.1)

    def _talk(self, line, winding_down, done):
        line.send(token=self.caller.token, after=self.entries[-1]["id"])
        if not line.hear().get("ready"):
            return
        if self.waiting:
            self._resend(line)
        while not done.is_set():
            if not (self.waiting or winding_down.is_set()):
                self.waiting = {"id": str(uuid4()), **next(self.commands)}
                line.send(**self.waiting)
            try:
                message = line.hear(0.2)
            except TimeoutError:
                continue
            self.entries += message.get("entries", [])
            if message.get("status") == 200:
                self.acknowledged.append(message["command"])
                self.waiting = None
            elif "status" in message:
                assert message["status"] == 503, message
                time.sleep(0.2)
                self._resend(line)

    def _resend(self, line):
        self.resent += 1
        line.send(**self.waiting)


class Awarding(Client):
    """Each command writes an entry and a line of the ledger."""

    def __init__(self, gm, player):
        self.character = player.character
        award = {"action": "adjust", "character": self.character, "field": "xp", "reason": "Drill"}
        super().__init__(gm, (award | {"value": xp} for xp in count(1)))

    def check_nothing_is_half_saved(self):
        ledger = self.caller.get(f"/characters/{self.character}/ledger")["lines"]
        assert [line["amount"] for line in ledger if "Drill" in line["reason"]] == [1] * len(
            self.acknowledged
        )


class Rolling(Client):
    """Each command writes an entry and replaces the seat's dice secret."""

    def __init__(self, player, audience):
        roll = {"action": "roll", "expression": f"3d6 for {audience}", "audience": audience}
        super().__init__(player, repeat(roll))

    def check_nothing_is_half_saved(self):
        _check_proofs_chain(self)


class Editing(Client):
    """Each command writes an entry, a handout's text, and its link to one of two cards."""

    def __init__(self, gm):
        *self.cards, self.handout = (
            gm.do("prop.create", kind=kind, title=title, revealed=True)[0]["facts"]["prop"]
            for kind, title in (("card", "Even"), ("card", "Odd"), ("handout", "Orders"))
        )
        self.path = f"/campaigns/{gm.campaign}/props/{self.handout}"
        super().__init__(gm, iter(self._next_draft, None))

    def _next_draft(self):
        if (read := self.caller.call("GET", self.path)).status_code == 503:
            raise ConnectionError
        draft = len(self.acknowledged) + 1
        text = f"Draft {draft}: [[{('Even', 'Odd')[draft % 2]}]]"
        return {
            "action": "prop.edit",
            "prop": self.handout,
            "based_on": read.json()["revisions"],
            "text": text,
        }

    def check_nothing_is_half_saved(self):
        drafts, handout = len(self.acknowledged), self.caller.get(self.path)
        assert handout["text"].startswith(f"Draft {drafts}:")
        assert handout["links"] == [self.cards[drafts % 2]]


class Moving(Client):
    """Each command, in a GM's own game, rolls and moves both a character's track and the table's."""

    GAME = """
        version = 1
        title = "Milestones"
        tracks.miles = { label = "Miles", max = 9999 }
        tracks.days = { label = "Days", max = 9999, shared = true }
        [moves.march]
        label = "March"
        roll = "2d6"
        outcomes = [{ label = "Onward", change = { miles = 1, days = 1 } }]
    """

    def __init__(self, url):
        gm = Caller("Gail", url).found("custom")
        gm.do("custom.define", text=self.GAME)
        player = Caller("Ren", url).join(gm)
        player.character = player.post("/characters", game="custom", name="Ash", campaign=gm.campaign)["id"]
        player.do("seat.character", character=player.character)
        super().__init__(player, repeat({"action": "custom.move", "move": "march"}))

    def check_nothing_is_half_saved(self):
        assert self.caller.sheet()["values"]["miles"] == len(self.acknowledged)
        assert self.caller.scene()["values"]["days"] == len(self.acknowledged)
        _check_proofs_chain(self)


def _check_proofs_chain(player):
    mine = set(player.acknowledged)
    proofs = [entry["facts"]["proof"] for entry in player.entries if entry["command"] in mine]
    assert all(earlier["next"] == later["commitment"] for earlier, later in pairwise(proofs))


class Load:
    """Two tables: one of TVA, and one of a GM's own game."""

    def __init__(self, url):
        party = Party.gather(url)
        self.clients = [
            Awarding(party.gm, party.ren),
            Editing(party.gm),
            Rolling(party.ren, "table"),
            Rolling(party.mika, "self"),
            Moving(url),
        ]
        self._winding_down, self._done = Event(), Event()

    def __enter__(self):
        self._pool = ThreadPoolExecutor(len(self.clients))
        self._playing = [
            self._pool.submit(each.play, self._winding_down, self._done) for each in self.clients
        ]
        return self

    def __exit__(self, *exception):
        self._done.set()
        self._pool.shutdown()
        for playing in self._playing:
            playing.result()

    def goes_on(self):
        """Wait until every client has had two more commands acknowledged."""
        marks = {each: len(each.acknowledged) + 2 for each in self.clients}
        eventually(
            lambda: (
                any(playing.done() and playing.result() for playing in self._playing)
                or all(len(each.acknowledged) >= mark for each, mark in marks.items())
            )
        )

    def audit(self):
        """Stop sending, check the promise, and return the run's figures."""
        self._winding_down.set()
        eventually(lambda: time.sleep(0.3) or not any(each.waiting for each in self.clients))
        for client in self.clients:
            log = whole_log(client.caller)
            eventually(lambda client=client, log=log: len(client.entries) >= len(log))
            assert client.entries == log, "A client saw a gap, a repeat, or an entry that was not saved"
            saved = Counter(entry["command"] for entry in log)
            assert {saved[command] for command in client.acknowledged} == {1}, "A command was lost or doubled"
            if client.caller.name != "Mika":
                assert "for self" not in json.dumps(client.entries), "A secret left its audience"
            client.check_nothing_is_half_saved()
        return {
            "acknowledged": sum(len(each.acknowledged) for each in self.clients),
            "by kind": [(type(each).__name__, len(each.acknowledged)) for each in self.clients],
            "resent": sum(each.resent for each in self.clients),
            "entries delivered": sum(len(each.entries) for each in self.clients),
        }
