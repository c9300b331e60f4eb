"""Plays any game by using whatever controls its table offers, as `static/js/table/controls.js` reads them."""

import json
import random
from collections import Counter
from urllib.parse import parse_qsl, urlencode
from uuid import UUID

from django.http import QueryDict

from sessions.commands.answers import answer
from sessions.commands.form_fields import fields_of
from sessions.live.live_table import LiveTable
from sessions.live.readers import PageReader
from tests.support.cast import Caller
from tests.support.views import HeldPage, panels_of, parsed


def gather(game):
    """A GM, and a player for each of the practice table's characters."""
    gm = Caller("Gail").found(game.slug)
    return gm, [
        Caller(name).join(gm, game=game.slug, **fields) for name, fields in game.practice.cast.items()
    ]


class Monkey:
    def __init__(self, callers, seed=1, words="Marigold"):
        self.callers, self.random, self.words = callers, random.Random(seed), words
        self.done = Counter()

    def step(self):
        """Keep trying until a command is carried out. Returns its sender, its id and its fields."""
        for _ in range(30):
            caller = self.random.choice(self.callers)
            offered = list(self._offered(self.panels_of(caller)))
            for _ in range(min(4, len(offered))):
                # What has been done least is tried most, or the many roll buttons would crowd out the rest.
                fields = self.random.choices(offered, self._weights(offered))[0]
                if command := self.send(caller, fields):
                    self.done[fields[0][1]] += 1
                    return caller, command, fields
        raise AssertionError("The table offers nothing that can be done.")

    def send(self, caller, fields):
        command = str(UUID(int=self.random.getrandbits(128), version=4))
        reply = self.post(caller, urlencode([*fields, ("id", command)]))
        assert reply["status"] in (200, 422), reply
        bare = [field for field in fields if not field[0].startswith("meant_for.")]
        if (
            reply["status"] == 422 and bare != fields
        ):  # The panels are up to date, so no premise can be the cause.
            assert self.post(caller, urlencode([*bare, ("id", command)])) == reply
        return command if reply["status"] == 200 else None

    def post(self, caller, form):
        return caller.pages.post(f"{caller.table}commands/", form, "application/x-www-form-urlencoded").json()

    def panels_of(self, caller):
        return panels_of(caller)

    def _weights(self, offered):
        alike = Counter(fields[0][1] for fields in offered)
        return [1 / alike[action] / (1 + self.done[action]) ** 0.5 for (_, action), *_ in offered]

    def _offered(self, panels):
        page = parsed("".join(panels.get(name, "") for name in ("actions", "console", "stage")))
        for control in page.xpath("//*[@data-command and not(@disabled)]"):
            is_form = control.tag == "form"
            submits = ".//button[not(@type = 'button' or @disabled or @data-command)]"
            for button in control.xpath(submits) if is_form else [control]:
                if "data-confirm" in button.attrib:
                    continue  # Such as retiring, which would end the game early.
                holders = button.xpath("ancestor-or-self::*/@data-character")
                premises = [
                    each for parent in button.iterancestors() for each in parent.xpath("*/@data-meant-for")
                ]
                takes = button.get("data-takes")
                typed = self._filled_in(control) if is_form else []
                yield [
                    ("action", control.get("data-command")),
                    ("character", str(holders[-1]) if holders else ""),
                    *((name, value) for name, value in typed if takes is None or name in takes.split()),
                    *([(button.get("name"), button.get("value", ""))] if "name" in button.attrib else []),
                    *parse_qsl(button.get("data-fields", "")),
                    *(pair for each in reversed(premises) for pair in parse_qsl(each)),
                ]

    def _filled_in(self, form):
        fields, radios = [], {}
        for field in form.iter("input", "select", "textarea"):
            name, kind = field.get("name"), field.get("type", field.tag)
            if kind == "select" and (options := field.findall(".//option")):
                option = self.random.choice(options)
                value = option.get("value", option.text_content())
                fields += parse_qsl(value) if "data-chooses-fields" in field.attrib else [(name, value)]
            elif kind == "radio":
                radios.setdefault(name, []).append(field.attrib["value"])
            elif kind == "hidden" or (kind == "checkbox" and self.random.random() < 0.3):
                fields.append((name, field.get("value", "on")))
            elif kind == "number" and ("required" in field.attrib or field.get("value")):
                fields.append((name, str(self.random.randint(1, 4))))
            elif kind in ("input", "text", "textarea"):
                fields.append((name, field.get("value") or self.words))
        fields += [(name, self.random.choice(values)) for name, values in radios.items()]
        return [(name, value) for name, value in fields if name]


class LiveMonkey(Monkey):
    """Plays as open sockets do: through the table's owner, from the frames that it sends."""

    def __init__(self, callers, seed):
        super().__init__(callers, seed)
        self._table = LiveTable(callers[0].campaign)
        self._readers = {PageReader(caller.seat, 0): caller for caller in callers}
        self.pages = {caller: HeldPage() for caller in callers}

    def post(self, caller, form):
        reply = answer(
            caller.campaign, caller.seat, fields_of(QueryDict(form)), len(form), self._table.submit
        )
        self.deliver()
        return reply

    def deliver(self):
        for reader, frame in self._table.frames_for(self._readers)[0].items():
            self.pages[self._readers[reader]].take(json.loads(frame))

    def panels_of(self, caller):
        self.deliver()
        return self.pages[caller].panels
