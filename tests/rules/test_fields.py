"""What a command may say: each limit is reached and not passed, and a fault is named."""

import pytest

from rules import Refusal
from rules.contract import BaseAction
from rules.fields import Name
from rules.refusals import read
from rules.sufficiently_advanced import SUFFICIENTLY_ADVANCED
from rules.timeless import TIMELESS
from rules.tva import TVA
from rules.tva.tables import AgeRow, IdentityRow

MODELS = {
    "house rules": TVA.house_rules,
    "age row": AgeRow,
    "identity row": IdentityRow,
    "soul": TIMELESS.character_fields,
    "hero": SUFFICIENTLY_ADVANCED.character_fields,
    **{
        action.action.partition(".")[2]: action
        for game in (SUFFICIENTLY_ADVANCED, TIMELESS, TVA)
        for action in game.actions
    },
}


def faults(model, field, value):
    """What is said of this one field. The model's other fields are left out."""
    try:
        MODELS[model].model_validate({field: value})
    except ValueError as error:
        return [fault["type"] for fault in error.errors() if fault["loc"][:1] == (field,)]
    return []


@pytest.mark.parametrize(
    ("model", "field", "lowest", "highest"),
    [
        ("house rules", "coherence_floor", 1, 100),
        ("house rules", "ageing_cap", 0, 250),
        ("house rules", "birthday_xp", 0, 100),
        ("house rules", "attribute_cap", 4, 10),
        ("change_static", "by", -1000, 1000),
        ("set_threshold", "level", -1000, 1000),
        ("debrief", "months", 0, 600),
        ("age row", "base_age", 1, 53),  # Two years of service make 55.
        ("age row", "training_mod", -12, 12),
        ("age row", "cp", 0, 1000),
        ("weigh", "by", -99, 99),
        ("give_twists", "twists", 1, 100),
        ("fund_plot", "twists", 1, 10),
        ("price_plot", "price", 1, 1000),
        ("weigh_side", "shift", -2, 2),
        ("weigh_side", "teamwork", 0, 10),
        ("plan_project", "minimum", 1, 5),
        ("plan_project", "infrastructure", 0, 3),
        ("set_core_value", "rating", 0, 5),
    ],
)
def test_a_number_runs_from_its_lowest_to_its_highest(model, field, lowest, highest):
    assert [faults(model, field, value) for value in (lowest - 1, lowest, highest, highest + 1)] == [
        ["greater_than_equal"],
        [],
        [],
        ["less_than_equal"],
    ]


@pytest.mark.parametrize(
    ("model", "field", "most", "of"),
    [
        ("soul", "name", 60, lambda n: "x" * n),
        ("identity row", "name", 54, lambda n: "x" * n),  # With `-04417`, that makes 60.
        ("open_quest", "title", 100, lambda n: "x" * n),
        ("propose", "ability", 200, lambda n: "x" * n),
        ("propose", "effect", 4000, lambda n: "x" * n),
        ("fund_plot", "plot", 40, lambda n: "x" * n),
        ("open_quest", "absent", 100, lambda n: ["x"] * n),
        ("soul", "fetters", 20, lambda n: ["x"] * n),
        ("soul", "past_incarnations", 30, lambda n: [{"name": "x"}] * n),
        ("soul", "past_incarnations", 20, lambda n: [{"name": "x", "abilities": ["x"] * n}]),
        ("hero", "civilization", 2, lambda n: {"core_values": ["x"] * n}),
        ("hero", "professions", 4, lambda n: ["x"] * n),
        ("hero", "enhanced", 5, lambda n: ["x"] * n),
        ("hero", "enhanced", 5, lambda n: [{"name": "x", "tech": n}]),
        ("hero", "enhanced", 10, lambda n: [{"name": "x", "professions": [{"name": "x"}] * n}]),
        ("set_time_ladder", "rungs", 60, lambda n: ["x"] * n),
    ],
)
def test_a_text_or_a_list_holds_from_one_to_its_most(model, field, most, of):
    assert [len(faults(model, field, of(count))) for count in (1, most, most + 1)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("model", "fields", "field", "sentence"),
    [
        ("roll", {}, "dc", "Dc is needed."),
        ("roll", {"dc": True}, "dc", "Dc must be a whole number."),
        ("roll", {"dc": -1_000_001}, "dc", "Dc must be between -1,000,000 and 1,000,000."),
        ("offer", {"x" * 50: 1}, "x" * 50, f"X{'x' * 39} is not a field here."),
        ("soul", {"name": "A\x00sh"}, "name", "Name holds an invisible control character."),
        ("soul", {"name": "Ash", "fetters": ["A debt", " "]}, "fetters", "Fetters 2 is needed."),
        (
            "soul",
            {"name": "Ash", "fetters": 3},
            "fetters",
            "Fetters is wrong (input should be a valid list).",
        ),
        ("propose", {"ability": " ", "effect": "\n"}, "ability", "Ability is needed. Effect is needed."),
        ("start_dive", {"title": " ", "lead": " "}, "title", "Title is needed. Lead is needed."),
        ("soul", {"name": " "}, "name", "Name is needed."),
        ("offer", dict.fromkeys("abcdef"), "a", " ".join(f"{each} is not a field here." for each in "ABCDE")),
    ],
)
def test_bad_input_is_refused_in_a_sentence_that_names_the_field(model, fields, field, sentence):
    with pytest.raises(Refusal) as refusal:
        read(MODELS[model], fields)
    assert (refusal.value.field, str(refusal.value)) == (field, sentence)


def test_a_whole_number_may_be_a_million():
    assert read(MODELS["roll"], {"dc": 1_000_000}).dc == 1_000_000


@pytest.mark.parametrize("blank", ["\u200b", "\u3164", "\u2800 \u2800", "\u200d\ufe0f"])
def test_an_action_takes_no_text_that_draws_nothing(blank):
    class Christen(BaseAction):
        name: Name

    with pytest.raises(Refusal, match=r"^Name is needed\.$"):
        read(Christen, {"name": blank})
    assert read(Christen, {"name": f"Ox{blank}"}).name == f"Ox{blank}"
