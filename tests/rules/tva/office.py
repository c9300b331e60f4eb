"""A TVA table with no server: the rules, a few agents, and dice whose faces the test names."""

from copy import deepcopy

import pytest

from rules import Character, RealDice, Refusal
from rules.play import Play, Situation
from rules.refusals import read
from rules.tva import TVA
from rules.tva.techniques import Technique
from tests.rules.outcomes import check_outcome, holds, refusal_of

ACTIONS = {action.action.removeprefix("tva."): action for action in TVA.actions}

# Aged 30 and resting at 60: the target zone is 145-171 and the maximum 190.
# Mentor 6, Doctor Amara Finch, is reached on 9, adds a die to Intuition, and teaches Assets and Trades.
RECRUIT = {"age": 30, "force": 3, "instinct": 3, "access": 3, "talent": "athletics", "mentor": 6}
INACTIVE_MENTOR = 2  # Warden Bashir Tull: Assets and Cover
COVER_MENTOR = 7  # Surveyor Juno Pereira: reached on 9, Navigation, Assets and Cover


def recruit(faces=(), tables=None, **fields):
    dice = RealDice(faces)
    new = TVA.create(read(TVA.character_fields, {"name": "Ada", **RECRUIT, **fields}), dice, tables or {})
    dice.check_all_used()
    return new


class Office:
    """Commands are for the first agent unless `who` names another. An agent's id is their name."""

    def __init__(self, *, house_rules=None, **ada):
        self.situation = Situation(TVA.scene(), {}, read(TVA.house_rules, house_rules or {}))
        self.ledger = []
        self.hire("ada", **ada)

    def hire(self, name, *, knows=(), cp=0, xp=0, **fields):
        sheet = recruit(**fields).sheet
        sheet.techniques = [Technique(each) for each in knows]
        self.situation.characters[name] = Character(name, name.title(), sheet, {"CP": cp, "XP": xp})
        return self

    def resolve(self, action, dice, /, who="ada", by_gm=False, **fields):
        play = Play(self.situation, dice, actor=who, by_gm=by_gm or ACTIONS[action].gm_only)
        read(ACTIONS[action], fields).apply(play)
        return play

    def keep(self, play):
        check_outcome(TVA, play)
        self.situation = Situation(play.scene, play.characters, play.house_rules, play.tables)
        self.ledger += play.ledger
        self.told = play.entries

    def do(self, action, *faces, **fields):
        """The first entry told. The action must roll exactly as many dice as there are faces."""
        dice = RealDice(faces)
        play = self.resolve(action, dice, **fields)
        dice.check_all_used()
        assert {sides for sides, _ in dice.rolled} <= {6}, "play uses only d6"
        self.keep(play)
        return play.entries[0]

    def refused(self, action, **fields):
        """The sentence of a refusal, which must come before any die and change nothing."""
        before, dice = deepcopy(self.situation), RealDice([1] * 30)
        with pytest.raises(Refusal) as refusal:
            self.resolve(action, dice, **fields)
        assert (self.situation, dice.rolled) == (before, [])
        return refusal_of(refusal)

    def play(self, who="ada"):
        return Play(self.situation, RealDice([]), actor=who, by_gm=True)

    def preview(self, action, who="ada", **fields):
        return read(ACTIONS[action], fields).preview(self.play(who))

    def adjust(self, who="ada", **figures):
        for figure, value in figures.items():
            play = self.play(who)
            TVA.adjust(play, figure, value, "A test.")
            self.keep(play)
        return self

    def dive(self, lead=None, **figures):
        self.do("start_dive", title="Trieste", lead=lead)
        return self.adjust(**figures)

    def roll(self, attribute, *faces, **fields):
        return self.do("attempt", *faces, attribute=attribute, **fields).facts

    def debrief(self, completed=True, **fields):
        return self.do("debrief", completed=completed, **fields).facts

    def sheet(self, who="ada"):
        return TVA.sheet_figures(self.situation.characters[who])

    def has(self, who="ada", **figures):
        """Asserts that the published sheet shows these figures."""
        holds(self.sheet(who), **figures)

    def offered(self, who="ada"):
        return TVA.actions_view(self.situation, who)

    @property
    def static(self):
        return TVA.scene_figures(self.situation, gm=True)["static"]
