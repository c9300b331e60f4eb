"""A Timeless campaign, through the API and the pages."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.cast import Caller

ASH = {
    "game": "timeless",
    "name": "Ash",
    "fetters": ["A debt, long overdue"],
    "past_incarnations": [{"name": "Ilse", "world": "The isles", "abilities": ["Call wind, rain; or hail"]}],
}
PROPOSAL = {"ability": "Call the wind", "effect": "Turn the ferry"}
BUILDER = "/games/timeless/build/"


@pytest.fixture
def gm(db):
    return Caller("Gail").found("timeless", "The Long Return")


@pytest.fixture
def ren(gm):
    return Caller("Ren").join(gm, **ASH)


def test_a_soul_needs_only_a_name_and_starts_at_no_psyche(gm):
    assert gm.post("/characters", game="timeless", name="李雷")["sheet"]["psyche"] == 0
    assert gm.call("POST", "/characters", {"game": "timeless", "name": "A", "psyche": 9}).status_code == 422


def test_a_proposal_is_weighed_in_the_open_and_rolled_with_psyche(gm, ren):
    gm.do("adjust", character=ren.character, field="psyche", value=6, reason="From our paper game")
    ren.do("timeless.propose", **PROPOSAL)
    gm.do("timeless.set_terms", character=ren.character, boons=[], banes=[{"label": "Portal", "count": 4}])
    proposal = ren.scene()["proposals"][ren.character]
    assert proposal["odds"] == {"full": 0.15, "lesser": 0.1, "none": 0.75, "backlash": 0.4}
    assert "not 21" in ren.refused("timeless.roll", dc=21)
    [entry] = ren.do("timeless.roll", dc=24)
    assert entry["facts"]["total"] == entry["facts"]["faces"][0] + 6
    assert {"dc", "total", "effect", "backlash"} <= entry["facts"].keys()
    assert "Ren" not in entry["text"]


@pytest.mark.parametrize(
    "action", ["set_terms", "weigh", "offer", "backlash", "open_quest", "attend", "close_quest"]
)
def test_terms_and_quests_are_for_the_gm(ren, action):
    ren.refused(f"timeless.{action}", status=403)


def test_a_player_cannot_roll_or_withdraw_anothers_proposal(gm, ren):
    mika = Caller("Mika").join(gm, game="timeless", name="Tern")
    ren.do("timeless.propose", **PROPOSAL)
    gm.do("timeless.offer", character=ren.character)
    mika.refused("timeless.roll", status=403, character=ren.character, dc=12)
    mika.refused("timeless.withdraw", status=403, character=ren.character)


def test_undoing_one_souls_roll_after_anothers_brings_back_its_terms(gm, ren):
    mika, rolls = Caller("Mika").join(gm, game="timeless", name="Tern"), []
    for player in (ren, mika):
        player.do("timeless.propose", **PROPOSAL)
        gm.do("timeless.set_terms", character=player.character, boons=[{"label": "Karma", "count": 1}])
        rolls += gm.do("timeless.roll", character=player.character, dc=9, faces=[1])
    gm.do("undo", command=rolls[0]["command"])
    scene = gm.scene()
    assert (scene["proposals"][ren.character]["dc"], scene["backlashes"]) == (9, [mika.character])


def test_undoing_the_end_of_a_quest_reopens_it_and_takes_the_psyche_back(gm, ren):
    gm.do("timeless.open_quest", title="The Glass Tower")
    gm.do("undo", command=gm.do("timeless.close_quest")[0]["command"])
    assert ren.sheet()["psyche"] == 0
    gm.do("timeless.close_quest", participation={ren.character: "end"})
    assert ren.sheet()["psyche"] == 2
    assert [life["earned"] for life in ren.get(f"/characters/{ren.character}/lives")["lives"]] == [
        {"Psyche": 2}
    ]


def test_what_people_type_stays_text_on_every_page(gm):
    markup = '<img src=x onerror="alert(1)">&effect=x'
    life = {"name": markup, "world": markup, "abilities": [markup]}
    ren = Caller("Ren").join(gm, **ASH | {"name": markup, "incarnation": markup, "past_incarnations": [life]})
    pages = [ren.page()]
    gm.do("timeless.open_quest", title=markup)
    for _ in range(2):
        ren.do("timeless.propose", ability=markup, effect=markup)
        gm.do("timeless.set_terms", character=ren.character, boons=[{"label": markup}])
        pages += [gm.page(), ren.page()]
        gm.do("timeless.roll", character=ren.character, dc=9, faces=[1])
    gm.do("timeless.backlash", character=ren.character, text=markup)
    gm.do("timeless.close_quest")
    for page in (*pages, gm.page(), ren.page(f"/characters/{ren.character}/")):
        assert markup in page.text
        assert not page.select("[onerror]")
        assert not page.select('[data-fields*="&effect"]')


def test_the_practice_table_opens_on_a_roll_that_is_ready(gm):
    table = gm.page(gm.pages.post("/games/timeless/practice/").url)
    assert table.select_one("#stage .dc").text == "15"
    assert len(table.select("#stage .d20-cells li")) == 20
    assert table.select_one('#console [data-command="timeless.roll"]')["data-fields"] == "dc=15"


def test_every_term_leads_to_a_section_of_the_rules_page(gm):
    rules = gm.page("/games/timeless/rules/")
    anchors = {link["href"].partition("#")[2] for link in gm.page().select("[id^=term-timeless] a")}
    assert anchors
    assert anchors <= {heading.get("id") for heading in rules.select("h2")}


def built(caller, **form):
    return caller.get(caller.pages.post(BUILDER, form).url.rstrip("/"))


def test_rolling_a_whole_soul_keeps_what_was_typed(gm):
    soul = built(gm, name="Zoë O'Neil", roll="whole")
    lives = {life["name"] for life in soul["sheet"]["past_incarnations"] if life["abilities"]}
    assert (soul["name"], len(lives), len(soul["sheet"]["fetters"])) == ("Zoë O'Neil", 2, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Fly\r\n\r\n Hide \r\n", ["Fly", "Hide"]),
        ("Speak, and be obeyed", ["Speak, and be obeyed"]),
        ("A debt; long overdue", ["A debt; long overdue"]),
    ],
)
def test_only_a_new_line_separates_abilities_or_fetters(gm, typed, meant):
    sheet = built(gm, name="Ash", life_0="Ilse", abilities_0=typed, fetters=typed, finish="")["sheet"]
    assert (sheet["past_incarnations"][0]["abilities"], sheet["fetters"]) == (meant, meant)


@pytest.mark.parametrize(
    ("form", "complaint"),
    [
        ({"abilities_0": "Fly"}, "Name this incarnation."),
        ({"fetters": "A debt\n" * 21}, "20 at most, and this lists 21"),
        ({"fetters": "x" * 201}, "limited to 200 characters"),
    ],
)
def test_the_builder_names_a_fault_and_keeps_what_was_typed(gm, form, complaint):
    response = gm.pages.post(BUILDER, {"name": "Ash", "finish": "", **form}, follow=True)
    assert complaint in response.text
    assert all(typed in response.text for typed in form.values())


def editor(caller):
    """The edit page as it is now. Calling it saves, as a browser would, with some answers changed."""
    url = f"/characters/{caller.character}/edit/"
    form = {
        field["name"]: field.get("value", field.text.removeprefix("\n").replace("\n", "\r\n"))
        for field in caller.page(url).select("#builder :is(input, textarea)")
    }
    return lambda **changes: caller.pages.post(url, form | changes | {"finish": ""})


def test_editing_a_seated_soul_changes_only_what_was_edited_and_is_logged(ren):
    before = ren.sheet()
    editor(ren)(incarnation="A night nurse")
    assert ren.sheet() == before | {"incarnation": "A night nurse"}
    assert ren.log()[-1]["text"] == "Ash is edited: incarnation."


def test_edits_to_a_soul_from_two_windows_both_stay(ren):
    first, second = editor(ren), editor(ren)
    first(fetters="An oath", life_1="Oru")
    second(incarnation="A night nurse")
    sheet = ren.sheet()
    assert (sheet["fetters"], sheet["incarnation"]) == (["An oath"], "A night nurse")
    assert [life["name"] for life in sheet["past_incarnations"]] == ["Ilse", "Oru"]


def words(longest):
    letters = st.sampled_from(",;&<\"' \t\n\x85\u2028") | st.characters(
        categories=["L", "M", "N", "P", "S", "Z"]
    )
    return st.text(letters, min_size=1, max_size=longest).filter(str.strip)


LINES = st.lists(words(200), max_size=20)
LIFE = st.fixed_dictionaries({"name": words(60), "world": st.none() | words(200), "abilities": LINES})
SOULS = st.fixed_dictionaries(
    {
        "name": words(60),
        "incarnation": st.none() | words(200),
        "fetters": LINES,
        "past_incarnations": st.lists(LIFE, max_size=30),
    }
)


@pytest.mark.slow
def test_saving_the_edit_page_untouched_changes_no_soul(gm):
    @settings(max_examples=25)
    @given(SOULS)
    def check(fields):
        before = gm.post("/characters", game="timeless", **fields)
        gm.character = before["id"]
        assert editor(gm)().url == f"/characters/{gm.character}/"
        assert gm.get(f"/characters/{gm.character}") == before

    check()


def test_the_fullest_soul_that_the_builder_makes_is_saved_untouched_at_a_table(gm):
    lines = f"{'a' * 200}\n" * 20
    lives = {
        f"{part}_{n}": typed for n in range(30) for part, typed in (("life", "Ilse"), ("abilities", lines))
    }
    ren = Caller("Ren").join(gm)
    ren.pages.post(f"{ren.table}build/", {"name": "Ash", "fetters": lines, "finish": "", **lives})
    [ren.character] = ren.scene()["souls"]
    before = ren.sheet(), ren.log()
    assert editor(ren)().url == f"/characters/{ren.character}/"
    assert (ren.sheet(), ren.log()) == before


def meant_now(caller):
    return caller.get(f"/campaigns/{caller.campaign}")["meant_for"]


def test_a_late_command_does_not_land_on_the_next_proposal_even_of_the_same_words(gm, ren):
    def negotiate():
        ren.do("timeless.propose", **PROPOSAL)
        gm.do("timeless.offer", character=ren.character)

    negotiate()
    hers, his = {"character": ren.character, "meant_for": meant_now(gm)}, meant_now(ren)
    gm.do("timeless.roll", dc=12, **hers)
    negotiate()
    assert "new proposal" in ren.refused("timeless.roll", dc=12, meant_for=his)
    assert "new proposal" in gm.refused("timeless.withdraw", **hers)
    assert "new proposal" in gm.refused("timeless.weigh", side="bane", label="Fog", **hers)


def test_a_roll_is_refused_if_the_terms_changed_though_the_dc_did_not(gm, ren):
    ren.do("timeless.propose", **PROPOSAL)
    gm.do("timeless.offer", character=ren.character)
    seen = meant_now(ren)
    gm.do("timeless.set_terms", character=ren.character, boons=[{"label": "Karma"}], banes=[{"label": "Fog"}])
    assert "Banes: Fog" in ren.refused("timeless.roll", dc=12, meant_for=seen)
    ren.do("timeless.roll", dc=12, meant_for=meant_now(ren))


def test_a_quest_is_ended_only_as_the_gm_saw_it(gm, ren):
    gm.do("timeless.open_quest", title="The Glass Tower")
    seen = meant_now(gm)
    gm.do("timeless.attend", character=ren.character, present=False)
    assert "Who took part has changed" in gm.refused("timeless.close_quest", meant_for=seen)
    gm.do("timeless.close_quest", meant_for=meant_now(gm))
    gm.do("timeless.open_quest", title="The Glass Tower")
    assert "has begun since" in gm.refused("timeless.close_quest", meant_for=seen)
