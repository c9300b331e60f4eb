import pytest
from bs4 import BeautifulSoup

from characters.markup import markdown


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
