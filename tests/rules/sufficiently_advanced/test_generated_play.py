"""Any run of play, sensible or not, keeps the game's invariants."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal
from tests.rules.sufficiently_advanced.bench import ACTIONS, GAME, Bench

RATINGS = (1, 2, 3, 4, 5)
SHEET_FIGURES = ("twists", "reserve", "tech", "import", "max_reserve")
VALUES = {
    "accept": (True, True, False),
    "achieved": (True, False),
    "answer": ("yes", "maybe", "no"),
    "answers": ({}, {"expertise": "yes", "ingenuity": "no"}),
    "capability": ("biotech", "metatech"),
    "core_value": ("Kinship", "Patience", "Self-Preservation"),
    "kind": ("advantage", "complication"),
    "level": ("trivial", "trivial", "minor", "moderate", "major", "critical"),
    "price": RATINGS,
    "question": ("expertise", "ingenuity"),
    "rating": (0, *RATINGS),
    "rungs": ("1 hour, 12 hours, 1 week",),
    "scale": ("craft", "major"),
    "shift": (-2, 0, 2),
    "side": ("first", "second"),
    "stakes": ("Exile",),
    "succeeds": (True, False),
    "target": ("ilse", "tam"),
    "theme": ("wonder",),
    "title": ("Peace",),
    "twists": (1, 1, 2, 7),
}
NUMBERED_SIDES = ("open_conflict", "weigh_side")


def some_fields(random, bench, action, who):
    values = VALUES | {
        "effect": list(getattr(bench, who)["effects"]) or ["0"],
        "conflict": list(bench.scene["conflicts"]) or ["0"],
        "plot": list(bench.scene["plots"]) or ["0"],
    }
    if action in NUMBERED_SIDES:
        del values["core_value"], values["capability"]
    fields = {
        name: random.choice(values[name])
        for name, field in ACTIONS[action].model_fields.items()
        if name in values and (field.is_required() or random.random() < 0.6)
    }
    return fields | (
        {"opponent": "The Warden"} if action == "open_conflict" and "target" not in fields else {}
    )


def take_a_turn(random, bench, action):
    who = random.choice(("ilse", "ilse", "tam"))
    match action:
        case "session":
            bench.open_session()
        case "adjust":
            bench.set(random.choice(SHEET_FIGURES), random.randrange(11), who)
        case "edit":
            bench.edit(
                capabilities={name: random.choice(RATINGS) for name in VALUES["capability"]},
                neuroform=["slaved"],
            )
        case _:
            bench.do(action, who, **some_fields(random, bench, action, who))


def check_sheets(bench):
    for hero in bench.outcome.characters.values():
        sheet = hero.sheet
        assert 0 <= sheet.twists <= 10
        assert 0 <= sheet.reserve <= sheet.max_reserve
        assert sheet.max_reserve >= 1
        assert sheet.project is None or sheet.project.steps_bought <= 5
        assert sheet.basic_action or not (sheet.offer and sheet.offer.question)
        assert GAME.actions_view(bench.party, hero.id).me.name == hero.name


def check_the_log_accounts_for_every_token(before, bench):
    twists, reserve = (
        {key: getattr(each.sheet, figure) for key, each in before.items()} for figure in SHEET_FIGURES[:2]
    )
    for entry in bench.outcome.entries:
        if entry.character:
            facts = entry.facts
            twists[entry.character] += facts.get("gained", 0) - facts.get("spent", 0)
            spends = entry.kind.endswith((".push", ".escalate", ".hasten_project"))
            reserve[entry.character] += facts.get("restored", 0) - spends
            assert (facts["twists"], facts["reserve"]) == (twists[entry.character], reserve[entry.character])
    for key, hero in bench.party.characters.items():
        assert (hero.sheet.twists, hero.sheet.reserve) == (twists[key], reserve[key])


@pytest.mark.slow
def test_tokens_stay_in_bounds_and_the_log_accounts_for_each():
    carried_out = Counter()

    @settings(max_examples=12)
    @given(st.randoms(use_true_random=True))
    def play(random):
        bench, free_effects = Bench(neuroform=["slaved"]), Counter()
        for action in random.choices(
            [*ACTIONS, "take_stand", "use_theme", "session", "adjust", "edit"], k=200
        ):
            before = bench.party.characters
            try:
                take_a_turn(random, bench, action)
            except Refusal:
                continue
            carried_out[action] += 1
            check_sheets(bench)
            if action in ACTIONS:
                check_the_log_accounts_for_every_token(before, bench)
            if action in ("session", "new_scene", "overrule_effect"):
                free_effects.clear()
            elif action == "use_theme" and (entry := bench.outcome.entries[0]).facts["spent"] == 0:
                free_effects[entry.character] += 1
                assert free_effects[entry.character] == 1

    play()
    assert ACTIONS.keys() <= carried_out.keys()
