from itertools import permutations, product

import pytest

from rules import Refusal
from tests.rules.sufficiently_advanced.bench import GAME, Bench, created

FIELDS = ("biotech", "cognitech", "metatech", "nanotech", "stringtech", "chronotech")
# By the two best ratings, worked out by hand.
TECH = {
    1: {1: 0, 2: 0, 3: 1, 4: 1, 5: 2},
    2: {1: 0, 2: 1, 3: 1, 4: 2, 5: 2},
    3: {1: 1, 2: 1, 3: 2, 4: 2, 5: 3},
    4: {1: 1, 2: 2, 3: 2, 4: 3, 5: 3},
    5: {1: 2, 2: 2, 3: 3, 4: 3, 5: 4},
}
TWO = {"biotech": 3, "nanotech": 3}


def figures(**fields):
    sheet = GAME.sheet_figures(created(**fields))
    assert sheet["reserve"] == sheet["max_reserve"]
    return sheet["tech"], sheet["import"], sheet["max_reserve"], sheet["twists"]


@pytest.mark.parametrize(
    ("best", "options", "expected"),
    [
        ((1, 1), {}, (0, 10, 1, 10)),
        ((2, 1), {"expertise": "amateur"}, (0, 11, 1, 10)),
        ((4, 3), {"expertise": "master"}, (2, 7, 2, 7)),
        ((5, 4), {"expertise": "amateur", "enhanced": ["adept"]}, (4, 7, 4, 7)),
        ((5, 5), {"expertise": "master", "enhanced": ["adept"], "infrastructure": True}, (6, 3, 6, 3)),
    ],
)
def test_the_worked_examples(best, options, expected):
    assert figures(capabilities=dict(zip(FIELDS, best, strict=False)), **options) == expected


@pytest.mark.parametrize("infrastructure", [False, True])
@pytest.mark.parametrize(
    ("enhanced", "cost", "import_by_baseline"),
    [
        ([], 0, (0, 1, -1)),
        (["adept"], 1, (0, 1, -1)),
        (["omnicompetent"], 1, (0, 0, -1)),
        (["adept", "omnicompetent"], 2, (0, 0, -1)),
        ([{"name": "omnicompetent", "tech": 0}], 0, (0, 0, -1)),
        ([{"name": "Savant", "tech": 2}], 2, (0, 1, -1)),
    ],
)
def test_every_pair_of_ratings_with_every_expertise(enhanced, cost, import_by_baseline, infrastructure):
    for expertise, moved in zip(("professional", "amateur", "master"), import_by_baseline, strict=True):
        for one, other in product(TECH, TECH):
            tech = TECH[one][other] + cost + infrastructure
            assert figures(
                capabilities={"nanotech": one, "biotech": other},
                expertise=expertise,
                enhanced=enhanced,
                infrastructure=infrastructure,
            ) == (tech, 10 - tech + moved, tech or 1, min(10, 10 - tech + moved))


@pytest.mark.parametrize(("expertise", "import_"), [("professional", 7), ("amateur", 8), ("master", 6)])
def test_any_two_capabilities_can_be_the_best_two(expertise, import_):
    for best, second in permutations(FIELDS, 2):
        capabilities = dict.fromkeys(FIELDS, 1) | {best: 5, second: 4}
        assert figures(capabilities=capabilities, expertise=expertise) == (3, import_, 3, import_)


def test_a_starships_capability_counts_only_where_it_is_the_higher():
    assert figures(capabilities=TWO, starship={"capabilities": {"biotech": 1}})[0] == 2
    assert figures(capabilities=TWO, starship={"capabilities": {"biotech": 5}})[0] == 3


def test_an_import_below_zero_starts_with_no_twists():
    options = [{"name": "Savant", "tech": 5}, {"name": "Oracle", "tech": 4}]
    assert figures(capabilities=TWO, enhanced=options) == (11, -1, 11, 0)


def test_the_working_names_each_part():
    sheet = created(capabilities={"biotech": 4, "metatech": 5}, expertise="amateur", enhanced=["adept"]).sheet
    assert sheet.figures.tech.working == "(Metatech 5 + Biotech 4) ÷ 2, rounded down, − 1, +1 for Adept"
    assert sheet.figures.import_.working == "10 − Tech 4, +1 for Amateur"


def test_fields_are_read_as_people_type_them():
    typed = created(
        capabilities={" BioTech": "3", "NANOTECH": 3, "metatech": None},
        expertise="Master ",
        enhanced=[" ADEPT"],
    )
    assert typed == created(capabilities=TWO, expertise="master", enhanced=["adept"])


@pytest.mark.parametrize(
    ("fields", "ratings"),
    [
        ({}, [3, 2, 2, 1]),
        ({"expertise": "amateur"}, [2, 2, 1, 1]),
        ({"expertise": "master"}, [3, 3, 2, 2, 2]),
        ({"expertise": "amateur", "enhanced": ["omnicompetent"]}, [2, 2, 2, 2]),
        ({"enhanced": [{"name": "adept", "professions": [{"name": n} for n in "ABC"]}]}, [3] * 6 + [2, 2, 1]),
    ],
)
def test_expertise_gives_its_professions_and_locality_2(fields, ratings):
    traits = created(capabilities=TWO, **fields).sheet.traits
    assert [each.rating for each in traits.rated_professions] == ratings


@pytest.mark.parametrize(
    ("given", "first"),
    [
        ([], ("Self-Preservation", 4)),
        (
            [{"name": "Duty", "rating": 1}, {"name": "self preservation", "rating": 2}],
            ("self preservation", 2),
        ),
        ([{"name": "Survival", "rating": 5, "self_preservation": True}], ("Survival", 5)),
    ],
)
def test_everyone_holds_self_preservation_once(given, first):
    values = created(capabilities=TWO, core_values=given).sheet.traits.core_values
    assert [(each.name, each.rating) for each in values if each.self_preservation] == [first]


def test_a_static_adept_needs_enhanced_biotech_and_five_centuries():
    static = {"capabilities": TWO, "neuroform": ["static"], "enhanced": ["adept"]}
    assert figures(**static, enhanced_biotech=True, age=500)[0] == 3
    for short in ({"enhanced_biotech": True, "age": 499}, {"age": 500}):
        with pytest.raises(Refusal, match="dynamic neuroform"):
            created(**static, **short)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"capabilities": {"biotech": 3}}, "at least two"),
        ({"capabilities": {"biotech": 6, "nanotech": 1}}, "biotech must be at most 5"),
        ({"capabilities": {"biotech": 0, "nanotech": 1}}, "biotech must be at least 1"),
        ({"capabilities": {"magic": 3, "nanotech": 1}}, "magic"),
        ({"enhanced": ["savant"]}, "give its Tech cost"),
        ({"enhanced": ["adept", "Adept"]}, "twice"),
        ({"enhanced": [{"name": "adept", "tech": 0}]}, "Adept costs 1"),
        ({"enhanced": [{"name": "adept", "professions": [{"name": n} for n in "ABCD"]}]}, "three related"),
        ({"enhanced": [{"name": "adept", "professions": [{"name": "A", "rating": 2}]}]}, "all at 3"),
        ({"enhanced": [{"name": name, "tech": 0} for name in "ABCD"]}, "holds 3 enhanced options"),
        ({"core_values": [{"name": n, "rating": 1, "self_preservation": True} for n in "AB"]}, "Only one"),
        ({"neuroform": ["static", "dynamic"]}, "not both"),
        ({"themes": ["wonder", "Wonder"]}, "^Wonder is there twice"),
        ({"themes": ["wonder", "terror", "action", "romance"]}, "limited to 3"),
        ({"professions": list("ABCD")}, "has 3 Professions"),
        ({"core_values": [{"name": "Duty", "rating": 0}]}, "only in play"),
        ({"core_values": [{"name": name, "rating": 1} for name in "Aa"]}, "twice"),
        (
            {"core_values": [{"name": name, "rating": 1} for name in "ABCDE"]},
            "one of them is Self-Preservation",
        ),
    ],
)
def test_what_the_steps_do_not_allow_is_refused_with_its_cause(fields, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        created(**{"capabilities": TWO} | fields)
    assert refusal.value.field in fields


def test_an_edit_before_play_deals_twists_and_reserve_afresh():
    entry = (bench := Bench()).edit(capabilities={"biotech": 5, "metatech": 5})
    assert [bench.ilse[key] for key in ("tech", "import", "twists", "reserve")] == [4, 6, 6, 4]
    assert "capabilities" in entry.text
    assert "Tech 2 → 4." in entry.text


def test_an_edit_after_play_refills_nothing_and_trims_reserve():
    bench = Bench()
    bench.do("use_theme", theme="wonder", level="moderate")
    bench.edit(capabilities={"biotech": 1, "metatech": 1})
    assert [bench.ilse[key] for key in ("tech", "import", "twists", "reserve")] == [0, 10, 3, 1]
    bench.edit()
    assert (bench.ilse["reserve"], len(bench.ilse["effects"])) == (2, 1)


@pytest.mark.parametrize(("spent", "left"), [(0, 4), (1, 3)])
def test_reserve_that_a_lower_tech_had_no_room_for_comes_back_with_the_tech(spent, left):
    tech_4 = {"biotech": 5, "metatech": 5}
    bench = Bench(capabilities=tech_4)
    bench.do("attempt", answers={"expertise": "no"})
    bench.open_session()
    bench.edit(capabilities={"biotech": 1, "metatech": 1})
    for _ in range(spent):
        bench.do("push", question="expertise")
    bench.edit(capabilities={"biotech": 1, "metatech": 1}, age=30)
    assert bench.ilse["reserve"] == 1 - spent
    bench.edit(capabilities=tech_4)
    assert bench.ilse["reserve"] == left


def test_a_higher_tech_brings_back_only_the_reserve_that_was_held():
    bench = Bench()
    for tech in (0, 5):
        bench.set("tech", tech)
    assert bench.ilse["reserve"] == 2
    for figure, value in (("tech", 0), ("reserve", 0), ("tech", 5)):
        bench.set(figure, value)
    assert bench.ilse["reserve"] == 0


def test_an_edit_that_changes_nothing_is_not_logged():
    assert Bench().edit() is None


def test_a_core_value_may_fall_to_zero_and_a_fifth_be_filled_in():
    bench = Bench()
    assert "starts at 1" in bench.refused("set_core_value", core_value="Faith", rating=0)
    for name, rating in (("kinship", 0), ("Duty", 2), ("Glory", 5)):
        bench.do("set_core_value", core_value=name, rating=rating)
    assert [each["rating"] for each in bench.ilse["core_values"]] == [4, 0, 2, 2, 5]
    assert "already holds 5" in bench.refused("set_core_value", core_value="Faith", rating=1)


def test_what_follows_from_an_overruled_tech_follows_it_even_through_an_edit():
    bench = Bench()
    bench.set("tech", 1)
    assert [bench.ilse[key] for key in ("tech", "import", "max_reserve", "reserve")] == [1, 9, 1, 1]
    bench.edit(capabilities={"biotech": 5, "metatech": 5})
    assert bench.ilse["tech"] == 3


@pytest.mark.parametrize("figure", ["tech", "import", "max_reserve"])
def test_the_gms_latest_figure_stands(figure):
    bench, by_the_rules = Bench(), Bench().ilse[figure]
    for value in (5, 1, by_the_rules):
        bench.set(figure, value)
        assert bench.ilse[figure] == value


@pytest.mark.parametrize(
    ("ratings", "expertise", "workings"),
    [
        (
            (1, 1),
            "amateur",
            ["(Biotech 1 + Nanotech 1) ÷ 2 − 1", "Tech 0, raised to 1", "Import 11, held to 10"],
        ),
        ((3, 3), "master", ["(Biotech 3 + Nanotech 3) ÷ 2 − 1", "Tech 2", "Import 7"]),
    ],
)
def test_the_working_says_when_a_figure_was_raised_or_held(ratings, expertise, workings):
    shown = created(capabilities=dict(zip(TWO, ratings, strict=True)), expertise=expertise).sheet.figures
    assert [each.working for each in (shown.tech, shown.max_reserve, shown.starting_twists)] == workings


def test_an_overruled_figure_stops_at_its_floor_when_an_edit_lowers_it_further():
    bench = Bench()
    bench.set("max_reserve", 1)
    bench.set("tech", 0)
    bench.edit(capabilities={"biotech": 1, "metatech": 1})
    assert (bench.ilse["tech"], bench.ilse["max_reserve"]) == (0, 1)


@pytest.mark.parametrize(
    "play",
    [
        lambda bench: bench.open_session(),
        lambda bench: bench.set("reserve", 2),
        lambda bench: bench.do("impose", level="minor"),
        lambda bench: (bench.do("attempt"), bench.do("push", question="expertise")),
    ],
    ids=["a session", "the GM's figure", "a Complication", "spent Reserve"],
)
def test_after_any_play_an_edit_deals_no_twists(play):
    play(bench := Bench())
    bench.edit(capabilities={"biotech": 1, "metatech": 1})
    assert (bench.ilse["import"], bench.ilse["twists"]) == (10, 8)


def test_professions_are_named_for_their_place_and_technology():
    adept = {"name": "adept", "technology": "nanotech"}
    names = [None, "Cook", None]
    traits = created(capabilities=TWO, locality="Mars", professions=names, enhanced=[adept]).sheet.traits
    assert [(each.name, each.rating) for each in traits.rated_professions] == [
        ("First Profession", 3), ("Nanotech Engineer", 3), ("Nanotech Researcher", 3), ("Cook", 2),
        ("Locality (Mars)", 2), ("Third Profession", 1),
    ]  # fmt: skip
    assert traits.professions == [None, "Cook"]


def test_what_is_left_blank_stays_blank_and_a_typed_option_keeps_its_spelling():
    options = [{"name": name, "tech": 0} for name in ("AI-whisperer", "B", "C")]
    traits = created(capabilities=TWO, professions=[None], enhanced=options).sheet.traits
    assert (traits.professions, traits.enhanced[0].name, traits.ratings) == ([], "AI-whisperer", TWO)
    assert "Locality" in [each.name for each in traits.rated_professions]
    assert not any([traits.bodiless, traits.group_mind, traits.enhanced_biotech])
