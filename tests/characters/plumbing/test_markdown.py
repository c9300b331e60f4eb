import pytest
from bs4 import BeautifulSoup

from characters.plumbing.markup import markdown, words_of


@pytest.mark.parametrize("text", ["2d6*2 or 3d4*3 damage", "2*3*4", "(1d8+2)*2 and 2*(1d6)", "STR*2, 3*DEX"])
def test_a_star_that_multiplies_is_not_emphasis(text):
    assert markdown(text) == f"<p>{text}</p>\n"


def test_dice_can_still_be_emphasised():
    assert markdown("*2d6*2* (*3*) **4**") == "<p><em>2d6*2</em> (<em>3</em>) <strong>4</strong></p>\n"


def test_a_table_is_drawn_and_a_short_row_is_filled_out():
    table = BeautifulSoup(markdown("Loot:\n\nd2|Item\n-|-\n1|**Key**\n2"), "html.parser").table
    cells = [[cell.text for cell in row(["th", "td"])] for row in table("tr")]
    assert cells == [["d2", "Item"], ["1", "Key"], ["2", ""]]


@pytest.mark.parametrize("start", ["", "> "])
def test_padding_cannot_make_a_table_far_larger_than_its_text(start):
    grid = "\n".join(start + line for line in ["|a" * 300, "|-" * 300, *["a"] * 500])
    assert len(markdown(grid)) < 10 * len(grid)


@pytest.mark.parametrize("flood", ["[*" * 2000, "*a* " * 1000, "- " * 2000, "<b>\n" * 1000])
def test_a_flood_of_marks_is_shown_as_typed(flood):
    shown = BeautifulSoup(markdown(flood), "html.parser")
    assert {tag.name for tag in shown.find_all()} <= {"p", "br"}
    assert "".join(words_of(flood).split()) == "".join(flood.split())


def test_a_link_may_hold_brackets_and_emphasis():
    shown = BeautifulSoup(markdown("[[ [the *map* [old]]( HTTPS://example.com/a_(b) )"), "html.parser")
    assert (shown.a.text, shown.a["href"]) == ("the map [old]", "HTTPS://example.com/a_(b)")


def test_a_text_is_drawn_once():
    assert markdown("*Twice*") is markdown("*Twice*")
