"""The commonest command of a Timeless scene sends only what it changed."""

from bs4 import BeautifulSoup

from characters.plumbing.fragments import draw
from characters.plumbing.macros import macros_in
from rules.timeless import TIMELESS
from tests.rules.timeless.circle import Circle


def sent_for_a_bane(panel, view_of):
    circle, macro = Circle().seat("tern").propose(), macros_in(f"games/timeless/{panel}.jinja")[panel]
    before = draw(panel, macro, view_of(circle.situation), "campaign", False)
    circle.do("weigh", side="bane", label="Portal")
    after = draw(panel, macro, view_of(circle.situation), "campaign", False, before=before)
    return BeautifulSoup("".join(html for _, html in after.changes_since(before)), "html.parser")


def test_from_dc_12_to_15_the_stage_gets_only_the_faces_whose_meaning_changed():
    sent = sent_for_a_bane("stage", TIMELESS.stage_view)
    faces = [int(cell.text.partition(":")[0]) for cell in sent.select("li.d20-cell")]
    assert faces == [3, 4, 5, 10, 11, 12, 13, 14]
    assert not sent.select("header, h2")


def test_the_console_gets_only_the_weight_that_was_tapped_and_the_offer():
    sent = sent_for_a_bane("console", TIMELESS.console_view)
    labels = [button.get("aria-label") or button.text.strip() for button in sent.select("[data-command]")]
    assert labels == ["Add Bane: Portal ×1", "Remove Bane: Portal", "Offer DC 15"]


def test_one_souls_bane_does_not_work_out_anothers_actions():
    circle = Circle().seat("tern").propose()
    before = TIMELESS.actions_depend_on(circle.situation, "tern")
    circle.do("weigh", side="bane", label="Portal")
    assert TIMELESS.actions_depend_on(circle.situation, "tern") == before
