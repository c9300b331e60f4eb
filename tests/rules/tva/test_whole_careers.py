"""Hypothesis plays whole careers, with legal and illegal commands alike."""

from collections import Counter
from copy import deepcopy
from itertools import product
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rules import RandomDice, Refusal
from rules.tva import TVA
from rules.tva.techniques import Technique
from rules.tva.words import Area, Attribute
from tests.rules.tva.office import Office

NAMES = ["ada", "bo", "cy"]
agents = st.sampled_from(NAMES)
techniques = st.sampled_from(Technique)
areas = st.sampled_from(Area)
recruits = st.fixed_dictionaries(
    {
        "age": st.sampled_from([21, 55, 55]),
        "mentor": st.integers(0, 14),
        "talent": areas,
        "knows": st.lists(techniques, max_size=8, unique=True),
    }
)
diving = precondition(lambda career: career.office.situation.scene.dive)
at_the_office = precondition(lambda career: not career.office.situation.scene.dive)


class Careers(RuleBasedStateMachine):
    def __init__(self, reached):
        super().__init__()
        self.reached = reached

    @initialize(team=st.tuples(recruits, recruits, recruits), seed=st.integers(0, 2**32))
    def recruit(self, team, seed):
        self.office = Office(**team[0]).hire("bo", **team[1]).hire("cy", **team[2])
        self.office.adjust(xp=40, cp=30).adjust("bo", xp=10)
        self.random = Random(seed)

    def send(self, action, who="ada", **fields):
        office, dice = self.office, RandomDice(self.random.randrange)
        before = deepcopy(office.situation)
        try:
            play = office.resolve(action, dice, who, **fields)
        except Refusal:
            assert dice.rolled == [], "a refusal after a die is a peek"
            self.reached["refusal"] += 1
            play = None
        assert office.situation == before
        if play:
            office.keep(play)
            self.reached.update(entry.kind for entry in play.entries)
            self.reached.update(f"{action} {entry.kind}" for entry in play.entries)

    @at_the_office
    @rule(lead=agents, carry=st.sampled_from([0, 3, 8, 10, 11]), endurance=st.sampled_from([None, 5, -5]))
    def start_a_dive(self, lead, carry, endurance):
        self.send("prepare", lead, carry=carry, endurance=endurance)
        self.send("start_dive", title="Trieste", lead=None if self.office.sheet(lead)["retired"] else lead)

    @diving
    @rule(who=agents, area=areas, risky=st.booleans(), pushes=st.integers(1, 9))
    def push(self, who, area, risky, pushes):
        for _ in range(pushes):
            self.send("attempt", who, attribute=area.attribute, area=area, risky=risky)

    @diving
    @rule(
        who=agents,
        attribute=st.sampled_from(Attribute),
        extra=st.sampled_from([{"dice": 20}, {"time_stick": 2}, {"favors": True, "area": "logistics"}]),
    )
    def attempt_with_an_extra(self, who, attribute, extra):
        self.send("attempt", who, attribute=attribute, **extra)

    @diving
    @rule(who=agents, heart_rate=st.sampled_from([130, 150, 160, 200]))
    def gamble(self, who, heart_rate):
        if self.office.sheet(who)["standing"]:
            self.office.adjust(who, heart_rate=heart_rate)
        self.send("attempt", who, attribute="force", dice=20)
        self.rescue_attempts(who, cp=2)

    @diving
    @rule(who=agents, cp=st.integers(1, 3))
    def rescue_attempts(self, who, cp):
        talent = Area(self.office.sheet(who)["talents"][0])
        self.send("attempt", who, attribute=talent.attribute, area=talent)
        self.send("talent", who)
        self.send("attempt", who, attribute="access", area="logistics")
        self.send("influence", who, cp=cp)

    @diving
    @rule(who=agents, action=st.sampled_from(["accept", "join_dive", "mark_risky", "note_processed"]))
    def do_something_plain(self, who, action):
        self.send(action, who)

    @diving
    @rule(who=agents)
    def eject(self, who):
        self.send("eject", who)

    @diving
    @rule(who=agents, borrowed=techniques, patient=st.none() | agents)
    def use_every_technique(self, who, borrowed, patient):
        self.send("borrow", who, technique=borrowed, endurance=5)
        for technique in [*self.office.sheet(who)["techniques"], borrowed]:
            self.send("use", who, technique=technique, target=patient)

    @diving
    @rule(
        completed=st.booleans(),
        processed=st.lists(agents, max_size=2),
        agendas=st.lists(agents, max_size=2),
        months=st.sampled_from([None, None, 40]),
    )
    def debrief(self, completed, processed, agendas, months):
        self.send("debrief", completed=completed, processed=processed, mentor_agenda=agendas, months=months)
        for who in NAMES:
            self.send("choose_talent", who, talent=self.random.choice(list(Area)))
            self.send("choose_technique", who, technique=self.random.choice(list(Technique)))

    @at_the_office
    @rule(
        items=st.permutations(["force", "instinct", "access", "promotion", "technique", "variant"]),
        what=techniques,
    )
    def go_shopping(self, items, what):
        for who, item in product(("ada", "bo"), items[:3]):
            self.send("buy", who, item=item, technique=what, name="Bo")

    @at_the_office
    @rule(who=agents, mentor=st.sampled_from([None, "Clerk Hattie Sorrel"]), benched=st.booleans())
    def idle(self, who, mentor, benched):
        self.send("reach_mentor", who, mentor=mentor)
        self.send("bench", "cy", benched=benched)

    @precondition(lambda career: career.office.situation.scene.dives > 2)
    @rule(to=st.sampled_from(["yellow", "home"]))
    def retire(self, to):
        self.send("retire", "bo", to=to)

    @invariant()
    def balances_equal_the_ledger_and_were_never_negative(self):
        sums = Counter()
        for line in self.office.ledger:
            sums[line.character, line.currency] += line.amount
            assert sums[line.character, line.currency] >= 0
        for name in NAMES:
            self.office.has(name, cp=sums[name, "CP"], xp=sums[name, "XP"])

    @invariant()
    def every_sheet_is_within_the_rules(self):
        for name in NAMES:
            sheet = self.office.sheet(name)
            assert 0 <= sheet["mission_cp"] <= 10
            assert sheet["heart_rate"] >= sheet["rest"]
            assert all(0 <= sheet[attribute] <= 4 for attribute in Attribute)
            assert (min(sheet["force"], sheet["instinct"]) == 0) == (sheet["standing"] == "down")
            assert sheet["retired"] or sheet["age"] < 60
            assert not (sheet["retired"] and sheet["standing"])
            assert all(len(set(sheet[kind])) == len(sheet[kind]) for kind in ("talents", "techniques"))
            self.reached[f"holding {sheet['mission_cp']} CP"] += 1

    def teardown(self):
        if office := getattr(self, "office", None):
            for name, agent in office.situation.characters.items():
                assert TVA.sheet.model_validate_json(agent.sheet.model_dump_json()) == agent.sheet
                assert office.offered(name).pulse.bpm == agent.sheet.heart_rate


@pytest.mark.slow
def test_whole_careers_keep_the_books_straight():
    reached = Counter()
    # Shrinking a failed career takes minutes, so it is reported at full length.
    run_state_machine_as_test(
        lambda: Careers(reached),
        settings=settings(max_examples=35, stateful_step_count=80, phases=[Phase.generate]),
    )
    for milestone in [
        "refusal",
        "holding 10 CP",
        "tva.use",
        "tva.borrow",
        "eject tva.attempt",
        "tva.talent",
        "tva.influence",
        "tva.debrief",
        "tva.choose_talent",
        "tva.buy",
        "buy tva.promotion",
        "retire tva.retire",
        "debrief tva.retire",
    ]:
        assert reached[milestone], f"no career reached {milestone}"
