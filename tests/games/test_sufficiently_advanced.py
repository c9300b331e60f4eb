"""The game through the API and the table's page."""

from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from characters.plumbing.fragments import draw
from characters.plumbing.macros import macros_in
from rules.sufficiently_advanced import SUFFICIENTLY_ADVANCED
from tests.rules.sufficiently_advanced.bench import Bench
from tests.support.cast import Caller, soup

GAME = "sufficiently_advanced"
# Tech 2, Import 8, Reserve 2.
HERO = {
    "game": GAME,
    "capabilities": {"biotech": 3, "metatech": 4},
    "core_values": [{"name": "Kinship", "rating": 3}],
    "themes": ["empathy", "intrigue", "wonder"],
}
FIGURES = ("tech", "import", "reserve", "max_reserve", "twists")


@pytest.fixture
def crew(db):
    gm = Caller("Gail").found(GAME)
    return SimpleNamespace(
        gm=gm,
        ren=Caller("Ren").join(gm, **HERO, name="Ilse"),
        mika=Caller("Mika").join(gm, **HERO, name="Tam"),
    )


def figures(caller):
    sheet = caller.sheet()
    return [sheet[key] for key in FIGURES]


def edit(caller, character=None, **fields):
    return caller.call(
        "PUT", f"/characters/{character or caller.character}", HERO | {"name": "Ilse"} | fields
    )


def test_a_character_needs_only_a_name_and_two_capabilities(db):
    ren, fields = Caller("Ren"), {"game": GAME, "name": "李雷", "capabilities": {"biotech": 5, "nanotech": 5}}
    sheet = ren.post("/characters", **fields, expertise="master", enhanced=["adept"], infrastructure=True)[
        "sheet"
    ]
    assert [sheet[key] for key in FIGURES] == [6, 3, 6, 6, 3]
    refused = ren.call("POST", "/characters", fields | {"capabilities": {"biotech": 5}})
    assert (refused.status_code, refused.json()["detail"]) == (422, "Rate at least two Capabilities.")


def test_twists_are_gained_in_play_and_reset_when_a_session_opens(crew):
    crew.gm.do("adjust", character=crew.ren.character, field="twists", value=0, reason="Spent")
    (entry,) = crew.ren.do(f"{GAME}.complication", level="minor", core_value="Kinship")
    assert entry["facts"].items() >= {"name": "Ilse", "level": "minor", "twists": 2, "reserve": 2}.items()
    crew.gm.do(f"{GAME}.offer_bad_luck", character=crew.ren.character, level="trivial")
    assert "No Bad Luck" in crew.mika.refused(f"{GAME}.answer_bad_luck", accept=True)
    crew.ren.do(f"{GAME}.answer_bad_luck", accept=True)
    assert crew.ren.sheet()["twists"] == 3
    crew.gm.do("session.open")
    assert crew.ren.sheet()["twists"] == 8


def test_a_character_who_was_out_when_the_session_opened_is_dealt_twists_once(crew):
    ilse = crew.ren.character
    crew.ren.do(f"{GAME}.use_theme", theme="wonder", level="moderate")
    crew.ren.do(f"{GAME}.use_theme", theme="wonder")
    crew.ren.do("seat.character")
    crew.gm.do("session.open")
    assert "Ilse: 3 → 8" in crew.ren.do("seat.character", character=ilse)[-1]["text"]
    crew.ren.do(f"{GAME}.use_theme", theme="wonder", level="minor")
    for new_scene, twists in ((False, 5), (False, 4), (True, 4)):
        crew.ren.do("seat.character")
        if new_scene:
            crew.gm.do(f"{GAME}.new_scene")
        crew.ren.do("seat.character", character=ilse)
        assert crew.ren.do(f"{GAME}.use_theme", theme="wonder")[0]["facts"]["twists"] == twists


def test_the_log_says_when_the_gm_moved_in_a_players_place(crew):
    (entry,) = crew.gm.do(f"{GAME}.use_theme", character=crew.ren.character, theme="wonder")
    assert entry["text"].endswith("The GM did this for them.")
    assert "Ilse · Wonder, through the GM" in crew.mika.page().select_one("#log").text
    assert "GM" not in crew.ren.do(f"{GAME}.use_theme", theme="wonder")[0]["text"]


def test_undoing_a_rename_takes_the_project_and_the_stand_back_with_it(crew):
    brings = {"core_value": "Kinship", "capability": "metatech"}
    crew.ren.do(f"{GAME}.plan_project", title="A bridge", scale="major", **brings)
    crew.gm.do(f"{GAME}.open_conflict", character=crew.ren.character, title="Peace", opponent="The Warden")
    crew.ren.do(f"{GAME}.take_stand", conflict="1", **brings)
    before = crew.ren.sheet(), crew.ren.scene()
    edit(crew.ren, core_values=[{"name": "Family", "rating": 1}])
    assert "(Family 1 + Untrained 0) × Metatech 4" in crew.mika.page().select_one("#stage").text
    crew.gm.do("undo", command=crew.gm.log()[-1]["command"])
    assert (crew.ren.sheet(), crew.ren.scene()) == before


def test_a_player_neither_takes_the_gms_part_nor_acts_for_another(crew):
    for action in (
        "overrule_effect", "clear_effect", "offer_bad_luck", "withdraw_bad_luck", "suffer_for_neuroform", "impose",
        "grant_advantage", "give_twists", "price_plot", "close_plot", "set_answer", "settle_attempt", "open_conflict",
        "weigh_side", "set_stakes", "settle_conflict", "call_off_conflict", "set_time_ladder", "new_scene",
    ):  # fmt: skip
        assert "Only the GM" in crew.ren.refused(f"{GAME}.{action}", status=403)
    crew.ren.refused(f"{GAME}.complication", status=403, character=crew.mika.character, level="major")


def test_editing_a_seated_character_works_it_out_again_and_is_logged(crew):
    assert edit(crew.ren, name="Ilse Marrow", infrastructure=True).status_code == 200
    assert figures(crew.ren) == [3, 7, 3, 3, 7]
    assert crew.mika.log()[-1]["text"].startswith(
        "Ilse, now Ilse Marrow, is edited: name and infrastructure."
    )


def test_only_its_owner_and_their_gm_edit_a_character(crew):
    assert edit(crew.mika, crew.ren.character, infrastructure=True).status_code == 403
    crew.mika.refused("character.revise", status=403, character=crew.ren.character, fields={})
    assert crew.mika.pages.get(f"/characters/{crew.ren.character}/edit/").status_code == 404
    assert edit(crew.gm, crew.ren.character, infrastructure=True).json()["sheet"]["tech"] == 3


def test_one_players_move_is_undone_after_anothers(crew):
    before = crew.ren.sheet()
    moves = [
        ("use_theme", {"theme": "wonder", "level": "minor"}),
        ("attempt", {}),
        ("push", {"question": "expertise"}),
    ]
    commands = [crew.ren.do(f"{GAME}.{action}", **fields)[0]["command"] for action, fields in moves]
    for action, fields in moves:
        crew.mika.do(f"{GAME}.{action}", **fields)
    for command in reversed(commands):
        crew.gm.do("undo", command=command)
    assert crew.ren.sheet() == before
    assert figures(crew.mika) == [2, 8, 1, 2, 5]


def test_an_edit_is_not_undone_out_of_turn_to_leave_one_capability(crew):
    crew.gm.do("session.open")
    edit(crew.ren, capabilities={"biotech": 3, "metatech": 4, "nanotech": 5})
    added = crew.gm.log()[-1]["command"]
    edit(crew.ren, capabilities={"metatech": 4, "nanotech": 5})
    crew.ren.do(f"{GAME}.rest")
    assert "First undo this: Ilse is edited" in crew.gm.refused("undo", command=added)
    assert figures(crew.ren) == [3, 7, 3, 3, 8]


def test_what_people_type_stays_text_on_every_card(crew):
    typed = "<img src=x onerror=alert(1)>"
    edit(crew.ren, name=typed, core_values=[{"name": typed, "rating": 3}], professions=[typed])
    crew.ren.do(f"{GAME}.use_theme", theme="wonder", text=typed)
    crew.ren.do(f"{GAME}.attempt", title=typed)
    crew.ren.do(f"{GAME}.start_plot", title=typed)
    crew.ren.do(f"{GAME}.plan_project", title=typed, scale="craft", capability="biotech", profession=typed)
    crew.gm.do(f"{GAME}.open_conflict", character=crew.ren.character, title=typed, opponent=typed)
    crew.gm.do(
        f"{GAME}.offer_bad_luck", character=crew.ren.character, level="minor", text=typed, core_value=typed
    )
    for page in (crew.gm.page(), crew.ren.page(), crew.ren.page(f"/characters/{crew.ren.character}/")):
        assert typed in page.text
        assert not page.select("[onerror]")


def test_an_effect_changes_only_its_makers_twists_and_effects_on_the_stage():
    bench, macro = Bench(), macros_in(f"games/{GAME}/stage.jinja")["stage"]
    before = draw("stage", macro, SUFFICIENTLY_ADVANCED.stage_view(bench.party), "campaign", False)
    bench.do("use_theme", theme="wonder", level="minor")
    after = draw(
        "stage", macro, SUFFICIENTLY_ADVANCED.stage_view(bench.party), "campaign", False, before=before
    )
    sent = [
        " ".join(BeautifulSoup(html, "html.parser").text.split()) for _, html in after.changes_since(before)
    ]
    assert sent == ["5", "Minor Advantage, through Wonder"]


def test_the_practice_table_opens_in_the_middle_of_a_scene(db):
    pages = Caller("Gail").pages
    page = soup(pages.post(f"/games/{GAME}/practice/", follow=True))
    assert [each.text for each in page.select('#stage [data-count="twists"]')] == ["5", "4", "4"]
    assert "Force the vault door" in page.select_one("#console").text


def test_every_term_leads_to_a_section_of_the_rules_page(crew):
    links = crew.ren.page().select(f'dialog[id^="term-{GAME}"] a')
    sections = {heading["id"] for heading in crew.ren.page(f"/games/{GAME}/rules/").select("h2[id]")}
    assert {link["href"].partition("#")[2] for link in links} == sections - {"premise", "example"}
