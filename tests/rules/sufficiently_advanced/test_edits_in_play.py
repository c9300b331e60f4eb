"""A Project and a stand follow the sheet that they draw on."""

import json
from pathlib import Path

import pytest

from tests.rules.sufficiently_advanced.bench import GAME, Bench

BRINGS = {"core_value": "Kinship", "profession": "Advocate", "capability": "metatech"}
VERSION_1 = json.loads(Path(__file__).with_name("version_1.json").read_text())
"""Two Projects and two Conflicts, as the first release stored and published them."""


@pytest.fixture
def bench():
    """Ilse's Project is 3 steps faster, and her stand totals (3 + 3) × 4."""
    bench = Bench()
    bench.do("plan_project", title="A bridge", scale="major", minimum=2, **BRINGS)
    bench.do("open_conflict", title="The hearing", opponent="The Warden")
    bench.do("take_stand", conflict="1", **BRINGS)
    return bench


def values(**ratings):
    return [{"name": name, "rating": rating} for name, rating in ratings.items()]


def stand(bench):
    return bench.scene["conflicts"]["1"]["sides"][0]


@pytest.mark.parametrize(
    "renamed",
    [
        values(Family=3, Patience=2),
        values(Patience=2, Family=3),
        values(Family=3, Calm=2),
        values(Glory=1, Family=3, Patience=2),
        values(Family=3),
    ],
)
def test_a_renamed_core_value_still_drives_its_project_and_its_stand(bench, renamed):
    bench.set("reserve", 0)
    bench.edit(core_values=renamed)
    assert bench.ilse["project"]["core_value"] == "Family"
    assert bench.do("rest").facts["restored"] == 2
    assert stand(bench)["working"] == "(Family 3 + Advocate 3) × Metatech 4"


def test_a_renamed_profession_still_counts(bench):
    bench.edit(professions=["Judge", "Farmer", "Pilot"])
    assert bench.ilse["project"]["profession"] == {"name": "Judge", "rating": 3}
    assert stand(bench)["total"] == 24


@pytest.mark.parametrize(
    ("edit", "steps", "total"),
    [
        ({"capabilities": {"biotech": 3, "metatech": 3}}, 2, 18),
        ({"capabilities": {"biotech": 3, "nanotech": 3}}, 1, 0),
        ({"starship": {"capabilities": {"metatech": 5}}}, 4, 30),
        ({"professions": ["Farmer", "Advocate", "Pilot"]}, 2, 20),
        ({"core_values": values(Kinship=1, Patience=2)}, 3, 16),
        ({"core_values": values(Patience=2)}, 3, 12),
    ],
)
def test_a_project_and_a_stand_use_the_ratings_on_the_sheet(bench, edit, steps, total):
    bench.edit(**edit)
    assert bench.ilse["project"]["net_steps"] == steps
    assert bench.do("settle_conflict", conflict="1").facts["sides"][0]["total"] == total


def test_a_core_value_that_falls_in_play_lowers_the_stand(bench):
    bench.do("set_core_value", core_value="Kinship", rating=0)
    assert stand(bench)["total"] == 12


def test_no_step_is_bought_for_a_project_that_is_now_beyond_its_maker(bench):
    bench.edit(capabilities={"biotech": 5, "metatech": 1})
    assert "takes Metatech 2, and Ilse has 1" in bench.refused("hasten_project")


def test_projects_and_conflicts_from_the_first_release_open_unchanged_and_play_on():
    bench = Bench()
    bench.party.scene = GAME.scene.model_validate(VERSION_1["scene"])
    for key, sheet in VERSION_1["sheets"].items():
        bench.party.characters[key].sheet = GAME.sheet.model_validate(sheet)
    published = {"scene": bench.scene, "ilse": bench.ilse["project"], "tam": bench.tam["project"]}
    assert published == VERSION_1["published"]

    bench.edit(core_values=values(Family=3), capabilities={"biotech": 3, "metatech": 3})
    assert bench.do("hasten_project").facts["net_steps"] == 4
    assert [side["total"] for side in bench.do("settle_conflict", conflict="1").facts["sides"]] == [18, 15]
