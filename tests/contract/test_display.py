"""A game needs nothing of its own to be shown on a display."""

from tests.support.cast import Caller
from tests.support.displays import OpenDisplay


def test_a_game_with_only_the_plainest_templates_has_its_stage_shown_and_its_rolls_landed(install):
    install("tests.contract.tug.builder.TugBuilder")
    gm = Caller("Gail").found("tug")
    hauler, display = Caller("Ren").join(gm, game="tug", name="Bram", strength=2), OpenDisplay(gm)
    total = hauler.do("tug.haul")[0]["facts"]["total"]
    (haul,) = display.poll()["entries"]
    assert "data-result" in haul["html"]
    assert f">{total}</b> feet" in display.panels["stage"]
