"""Building and editing a character through the pages."""

import random

import pytest

from characters.builders.sufficiently_advanced.steps import SufficientlyAdvancedBuilder
from rules import RandomDice
from rules.sufficiently_advanced.words import Capability, Theme
from tests.support.cast import Caller, soup

BUILD = "/games/sufficiently_advanced/build/"
EVERYTHING = {
    "name": "Zoë O'Neil",
    "civilization": {"name": "The Fleets", "core_values": ["Freedom", "Kinship"], "benefit": "Never lost"},
    "society": {"name": "The Menders", "core_value": "Mercy", "benefit": "Free passage"},
    "neuroform": ["static", "slaved"],
    "core_values": [
        {"name": "Survival", "rating": 2, "self_preservation": True},
        *(
            {"name": name, "rating": rating}
            for name, rating in (("Freedom", 5), ("Kinship", 1), ("Mercy", 3), ("Art", 4))
        ),
    ],
    "themes": [{"name": "wonder", "descriptor": "Deep time"}, "terror"],
    "capabilities": {"biotech": 4, "chronotech": 2},
    "expertise": "master",
    "locality": "The Ring",
    "professions": ["Pilot", None, "Cook"],
    "enhanced": [
        {"name": "adept", "technology": "biotech", "professions": [{"name": "Surgeon"}]},
        {"name": "omnicompetent", "tech": 0},
        {
            "name": "Savant",
            "tech": 2,
            "professions": [{"name": "Poet, epic", "rating": 5}, {"name": "Spy", "rating": 4}],
        },
    ],
    "age": 900,
    "enhanced_biotech": True,
    "bodiless": True,
    "group_mind": True,
    "starship": {"name": "Patience", "capabilities": {"stringtech": 5}},
    "infrastructure": True,
}
WORDS = (
    "kinship",
    "Kinship",
    "Art",
    "Agent 7, retired",
    'The "Fixer"',
    "Note:",
    "李雷",
    "<b>",
    "Self-Preservation",
)
LEAST = {"name": "Ilse", "capabilities": {"biotech": 3, "metatech": 4}}


@pytest.fixture
def ren(db):
    return Caller("Ren")


def filled_in(page):
    """What a browser would send of the builder's form."""
    form = page.select_one("#builder")
    typed = {
        each["name"]: each.get("value", "on" if each["type"] == "checkbox" else "")
        for each in form.select("input")
        if each["type"] not in ("radio", "checkbox") or each.has_attr("checked")
    }
    return typed | {each.parent["name"]: each["value"] for each in form.select("option[selected]")}


def editing(ren, fields):
    ren.character = ren.post("/characters", game="sufficiently_advanced", **fields)["id"]
    path = f"/characters/{ren.character}/edit/"
    return path, filled_in(ren.page(path)) | {"finish": ""}


@pytest.mark.parametrize(
    "begun",
    [
        {},
        {"dynamic": "static"},
        {"adept": "on", "value_3": "truth", "theme_1": "wonder"},
        {"rating_1": "3", "rating_3": "3", "physical": "physical", "expertise": "professional"},
    ],
)
def test_whatever_the_dice_settle_is_a_whole_legal_character(begun):
    for seed in range(15):
        builder = SufficientlyAdvancedBuilder(
            {"answers": dict(begun)}, {}, RandomDice(random.Random(seed).randrange)
        )
        builder.roll("whole")
        traits = builder.create(builder.valid_answers()).sheet.traits
        assert (len(traits.themes), len(traits.core_values), len(traits.capabilities)) == (3, 4, 5)
        assert builder.answers.items() >= begun.items()


def test_rolling_one_step_leaves_the_others_alone_and_a_reload_loses_nothing(ren):
    ren.pages.post(BUILD, {"name": "Ilse", "roll": "themes"})
    answers = filled_in(ren.page(BUILD))
    assert (answers["name"], answers["civilization"]) == ("Ilse", "")
    assert len({answers[f"theme_{place}"] for place in range(3)} - {""}) == 3


@pytest.mark.parametrize(
    ("answers", "step", "cause"),
    [
        ({"metatech": ""}, "capabilities", "at least two"),
        ({"theme_0": "wonder", "theme_2": "wonder"}, "themes", "twice"),
        ({"adept": "on", "dynamic": "static"}, "expertise", "dynamic neuroform"),
        ({"option_0": "Savant"}, "expertise", "Tech cost"),
        ({"option_0": "Savant", "option_professions_0": "Poet 9, Spy 2"}, "expertise", "from 1 to 5"),
        ({"descriptor_1": "Deep time"}, "themes", "Choose a Theme"),
        ({"option_professions_1": "Poet 3"}, "expertise", "Name this option"),
        ({"rating_0": "0"}, "core-values", "valid choice"),
    ],
)
def test_a_fault_is_shown_in_its_step_and_keeps_what_was_typed(ren, answers, step, cause):
    page = soup(
        ren.pages.post(
            BUILD, {"name": "Ilse", "biotech": "3", "metatech": "4", "finish": ""} | answers, follow=True
        )
    )
    assert cause in page.select_one(f"#step-{step} .errorlist").text
    assert filled_in(page).items() >= ({"name": "Ilse"} | answers).items() - {("rating_0", "0")}


def any_fields(luck):
    """Whatever the API might be sent, from so few words that they often coincide."""

    def some(make, most):
        return [make() for _ in range(luck.randint(0, most))]

    def ratings(least):
        return {each: luck.randint(1, 5) for each in luck.sample(list(Capability), luck.randint(least, 6))}

    def word():
        return luck.choice(WORDS)

    def maybe_word():
        return luck.choice([None, word()])

    def option(name):
        adept = name == "adept"
        return {
            "name": name,
            "tech": 1 if adept else luck.randint(0, 5),
            "technology": luck.choice([None, *Capability]),
            "professions": some(lambda: {"name": word(), "rating": 3 if adept else luck.randint(1, 5)}, 3),
        }

    values = luck.sample(WORDS[1:], luck.randint(0, 4))
    return {
        "name": word(),
        "civilization": {"name": maybe_word(), "core_values": some(word, 2), "benefit": maybe_word()},
        "society": {"name": maybe_word(), "core_value": maybe_word(), "benefit": maybe_word()},
        "neuroform": luck.sample(["dataform", "multiple", "parasitic", "slaved"], 2),
        "core_values": [{"name": name, "rating": luck.randint(1, 5)} for name in values],
        "themes": [
            {"name": each, "descriptor": maybe_word()}
            for each in luck.sample(list(Theme), luck.randint(0, 3))
        ],
        "capabilities": ratings(2),
        "expertise": luck.choice(["amateur", "professional", "master"]),
        "locality": maybe_word(),
        "professions": some(maybe_word, 3),
        "enhanced": [
            option(name)
            for name in luck.sample(["adept", "omnicompetent", "Savant", "7"], luck.randint(0, 4))
        ],
        "age": luck.choice([None, 0, 900]),
        "starship": {"name": maybe_word(), "capabilities": ratings(0)},
        **{
            switch: luck.random() < 0.5
            for switch in ("enhanced_biotech", "bodiless", "group_mind", "infrastructure")
        },
    }


def built(ren, answers):
    """Through the builder, with the dice settling the rest."""
    response = ren.pages.post(BUILD, filled_in(ren.page(BUILD)) | answers | {"roll": "whole"})
    assert response.url.startswith("/characters/")
    ren.character = response.url.split("/")[2]


def save(ren, **changes):
    path = f"/characters/{ren.character}/edit/"
    response = ren.pages.post(path, filled_in(ren.page(path)) | changes | {"finish": ""})
    assert response.url == f"/characters/{ren.character}/"


def check_that_an_edit_changes_only_what_was_edited(ren):
    before = ren.sheet()
    save(ren)
    assert ren.sheet() == before
    save(ren, age="901", rating_0="1")
    after, own = ren.sheet(), before["core_values"][0]
    assert sorted(after.pop("core_values"), key=str) == sorted(
        [own | {"rating": 1}, *before.pop("core_values")[1:]], key=str
    )
    assert after == before | {"age": 901}


@pytest.mark.parametrize(
    "fields", [EVERYTHING, LEAST, *(any_fields(random.Random(seed)) for seed in range(25))]
)
def test_the_edit_page_changes_only_what_was_edited_in_a_character_from_the_api(ren, fields):
    editing(ren, fields)
    check_that_an_edit_changes_only_what_was_edited(ren)


@pytest.mark.parametrize("seed", range(10))
def test_the_edit_page_changes_only_what_was_edited_in_a_character_from_the_builder(ren, seed):
    luck = random.Random(seed)
    named = luck.sample(
        ["civilization_value_1", "civilization_value_2", *(f"value_{n}" for n in range(5))], 4
    )
    rated = {f"rating_{n}": luck.randint(1, 5) for n in range(5)}
    built(ren, dict(zip(named, luck.sample(WORDS[1:-1], 4), strict=True)) | rated)
    check_that_an_edit_changes_only_what_was_edited(ren)


def test_a_reworded_value_of_the_civilization_keeps_its_place(ren):
    built(
        ren,
        {
            "civilization_value_1": "Kinship",
            "civilization_value_2": "Art",
            "value_1": "Family",
            "value_3": "Duty",
        },
    )
    save(ren, rating_1="5")
    values = ren.sheet()["core_values"]
    assert [each["name"] for each in values] == ["Self-Preservation", "Family", "Art", "Duty"]
    assert values[1]["rating"] == 5


def test_editing_one_option_keeps_what_the_form_does_not_show_of_another(ren):
    editing(
        ren, LEAST | {"enhanced": [{"name": "omnicompetent", "professions": [{"name": "Spy", "rating": 5}]}]}
    )
    save(ren, adept="on")
    assert ren.sheet()["enhanced"][1]["professions"] == [{"name": "Spy", "rating": 5}]


def test_a_fresh_builder_has_made_none_of_the_choices_that_the_dice_would(ren):
    assert not filled_in(ren.page(BUILD)).keys() & {
        "rating_1",
        "rating_2",
        "rating_3",
        "dynamic",
        "expertise",
    }


def test_two_windows_that_edit_different_answers_both_keep_their_edit(ren):
    path, form = editing(ren, LEAST)
    ren.pages.post(path, form | {"biotech": "5"})
    ren.pages.post(path, form | {"bodiless": "on"})
    assert (ren.sheet()["capabilities"]["biotech"], ren.sheet()["bodiless"]) == (5, True)


def test_two_windows_that_edit_one_answer_are_shown_the_clash(ren):
    path, form = editing(ren, LEAST)
    ren.pages.post(path, form | {"locality": "The Ring"})
    typing = {name: answer for name, answer in form.items() if name != "finish"} | {"locality": "The Rim"}
    redrawn = filled_in(soup(ren.pages.post(path, typing, headers={"HX-Request": "true"})))
    page = soup(ren.pages.post(path, redrawn | {"finish": ""}, follow=True))
    assert "changed to “The Ring” in another window" in page.select_one("#step-expertise").text
    assert ren.sheet()["locality"] == "The Ring"
    ren.pages.post(path, filled_in(page) | {"finish": ""})
    assert ren.sheet()["locality"] == "The Rim"
