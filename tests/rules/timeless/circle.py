"""A Timeless table with no server: the rules, a few souls, and a d20 whose face the test names."""

import pytest

from rules import Character, Play, RealDice, Refusal, Situation
from rules.guests import Guest, Host
from rules.refusals import read
from rules.timeless import TIMELESS
from tests.rules.outcomes import check_outcome, refusal_of

ACTIONS = {action.action.removeprefix("timeless."): action for action in TIMELESS.actions}


def weights(**counts):
    return [{"label": label, "count": count} for label, count in counts.items()]


class Circle:
    """Commands are for Ash unless `who` names another. A character's id is their name."""

    def __init__(self, psyche=0):
        self.situation = Situation(TIMELESS.scene(), {}, TIMELESS.house_rules())
        self.ledger = []
        self.seat("ash", psyche)

    def seat(self, name, psyche=0, host=None):
        fields = (name, name.title(), TIMELESS.sheet(), {"Psyche": psyche})
        self.situation.characters[name] = (
            Guest(*fields, host=Host(host, host.title())) if host else Character(*fields)
        )
        return self

    def play(self, rule, *faces, who="ash", by_gm=True):
        """The entries told. The rule must roll exactly as many dice as there are faces."""
        self.dice = RealDice(faces)
        play = Play(self.situation, self.dice, actor=who, by_gm=by_gm)
        rule(play)
        self.dice.check_all_used()
        check_outcome(TIMELESS, play)
        self.situation = Situation(play.scene, play.characters, play.house_rules)
        self.ledger += play.ledger
        return play.entries

    def do(self, action, *faces, who="ash", by_gm=False, **fields):
        by_gm = by_gm or ACTIONS[action].gm_only
        return self.play(read(ACTIONS[action], fields).apply, *faces, who=who, by_gm=by_gm)[0]

    def refused(self, action, **fields):
        with pytest.raises(Refusal) as refusal:
            self.do(action, **fields)
        assert refusal.value.field != "faces", "it reached for a die"
        return refusal_of(refusal)

    def propose(self, who="ash"):
        self.do("propose", who=who, ability="Call the wind", effect="Turn the ferry")
        return self

    def offer(self, net=0, who="ash"):
        self.propose(who)
        boons, banes = weights(Karma=max(net, 0)), weights(Portal=max(-net, 0))
        return self.do("set_terms", who=who, boons=boons, banes=banes).facts["dc"]

    def leave(self, who):
        self.play(TIMELESS.leave_table, who=who)
        return self.situation.characters.pop(who)

    def psyche(self, who="ash"):
        return TIMELESS.sheet_figures(self.situation.characters[who])["psyche"]

    @property
    def scene(self):
        return TIMELESS.scene_figures(self.situation, gm=False)
