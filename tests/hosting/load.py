"""Players who keep rolling through any fault, and the audit of what became of their rolls."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise, repeat
from threading import Event
from uuid import uuid4

from websockets.exceptions import WebSocketException

from tests.support.cast import Party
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
            except (ConnectionError, TimeoutError, WebSocketException):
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


def _awards(player):
    """Each writes an entry and a line of the ledger."""
    for xp in count(1):
        yield {
            "action": "adjust",
            "character": player.character,
            "field": "xp",
            "value": xp,
            "reason": "Drill",
        }


def _rolls(audience):
    """Each writes an entry and replaces the seat's dice secret."""
    return repeat({"action": "roll", "expression": f"3d6 for {audience}", "audience": audience})


def _check_nothing_is_half_saved(gm, *players):
    ledger = gm.caller.get(f"/characters/{players[0].caller.character}/ledger")["lines"]
    assert [line["amount"] for line in ledger if "Drill" in line["reason"]] == [1] * len(gm.acknowledged)
    for player in players:
        mine = set(player.acknowledged)
        proofs = [entry["facts"]["proof"] for entry in player.entries if entry["command"] in mine]
        assert all(earlier["next"] == later["commitment"] for earlier, later in pairwise(proofs))


class Load:
    def __init__(self, url, tables=1):
        self.clients = []
        for party in [Party.gather(url) for _ in range(tables)]:
            self.clients += [
                Client(party.gm, _awards(party.ren)),
                Client(party.ren, _rolls("table")),
                Client(party.mika, _rolls("self")),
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
        for first in range(0, len(self.clients), 3):
            _check_nothing_is_half_saved(*self.clients[first : first + 3])
        return {
            "acknowledged": sum(len(each.acknowledged) for each in self.clients),
            "resent": sum(each.resent for each in self.clients),
            "entries delivered": sum(len(each.entries) for each in self.clients),
        }
