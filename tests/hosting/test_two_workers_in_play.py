"""Random play in every game, with seats on two workers that share only PostgreSQL and Redis."""

from contextlib import ExitStack

import pytest

from characters.games import all_games
from tests.support.cast import Caller
from tests.support.monkey import Monkey
from tests.support.sockets import page_socket
from tests.support.views import HeldPage, OpenPage


class MonkeyOnSockets(Monkey):
    def __init__(self, lines):
        super().__init__(list(lines), seed=4)
        self.lines, self.pages = lines, {caller: HeldPage() for caller in lines}

    def hear(self, caller, wanted):
        """The frames up to the first message with this text in it, and that message."""
        frames = []
        while True:
            message = self.lines[caller].hear()
            if "entries" in message:
                self.pages[caller].take(message)
                frames.append(message)
            if wanted in str(message):
                return frames, message

    def catch_up(self, marker):
        self.callers[0].do("say", text=marker)
        return {caller: self.hear(caller, marker)[0] for caller in self.callers}

    def post(self, caller, form):
        self.lines[caller].send(form=form)
        return self.hear(caller, "'status'")[1]

    def panels_of(self, caller):
        return self.pages[caller].panels


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.slug)
def test_live_pages_equal_fresh_loads_and_a_secret_sends_others_nothing(game, two_machines):
    gm = Caller("Gail", two_machines[0].url).found(game.slug)
    cast = game.practice.cast.items()
    seats = [gm, *(Caller(name, gm.url).join(gm, game=game.slug, **fields) for name, fields in cast)]
    with ExitStack() as sockets:
        lines = {
            caller: sockets.enter_context(page_socket(caller, two_machines[place % 2].url))
            for place, caller in enumerate(seats)
        }
        monkey = MonkeyOnSockets(lines)
        monkey.catch_up("Begin")
        for step in range(15):
            monkey.step()
            monkey.catch_up(f"Marker {step}.")
        for caller in seats:
            monkey.pages[caller].assert_equals(OpenPage(caller))

        seats[1].do("roll", expression="1d6 CANARY", audience="gm")
        heard = monkey.catch_up("The end")
        assert "CANARY" in str(heard[gm])
        for outsider in seats[2:]:
            assert [(len(frame["entries"]), frame["panels"]) for frame in heard[outsider]] == [(1, {})]
