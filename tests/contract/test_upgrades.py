"""What one release of a game stored, a later one with other shapes opens."""

import pytest

from rules import Refusal
from sessions.files import vetting
from tests.contract.crooked import HaulerInHalves
from tests.support.cast import Caller


@pytest.fixture
def table(install, breached):
    """A GM, a player and two commands, from before the upgrade."""
    install("tests.contract.tug.builder.TugBuilder")
    gm = Caller("Gail").found("tug")
    ren = Caller("Ren").join(gm, game="tug", name="Ox", strength=2)
    measure = gm.do("tug.measure", length=40)[0]["command"]
    haul = gm.do("tug.haul", character=ren.character, faces=[1, 2])[0]["command"]
    install("tests.contract.crooked.ReshapedBuilder")
    return gm, ren, measure, haul


def test_a_stored_sheet_and_scene_go_through_every_step(table):
    gm, ren, *_ = table
    assert ren.sheet() == {"version": 3, "might": 4, "hauls": 1, "glory": 0}
    assert gm.scene() == {"version": 2, "hauled": 36, "length": 480}


def test_a_command_from_before_the_upgrade_is_undone_in_its_own_shape(table):
    gm, ren, _, haul = table
    gm.do("undo", command=haul)
    assert (gm.scene()["hauled"], gm.scene()["length"], ren.sheet()["hauls"]) == (0, 480, 0)


def test_undoing_the_first_command_after_an_upgrade_leaves_the_upgrade_and_later_play(table):
    gm, ren, *_ = table
    haul = gm.do("tug.haul", character=ren.character, faces=[3, 3])[0]["command"]
    gm.do("tug.measure", length=50)
    gm.do("undo", command=haul)
    assert gm.scene() == {"version": 2, "hauled": 36, "length": 50}
    assert ren.sheet() == {"version": 3, "might": 4, "hauls": 1, "glory": 0}


def test_an_old_value_is_never_put_into_a_newer_shape(table):
    gm, _, _, haul = table
    gm.do("tug.measure", length=50)
    assert "before Pulsetable was upgraded" in gm.refused("undo", command=haul)
    assert gm.scene()["hauled"] == 36


def test_a_files_sheet_is_upgraded_and_one_that_belies_its_version_is_refused():
    old = {"version": 1, "strength": 3}
    assert vetting.document(HaulerInHalves, old, "a sheet") == {"version": 3, "might": 6, "hauls": 0}
    assert old == {"version": 1, "strength": 3}
    with pytest.raises(Refusal, match="not in the shape of version 2"):
        vetting.document(HaulerInHalves, old | {"version": 2}, "a sheet")
