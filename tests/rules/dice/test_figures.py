"""`2d6+@nerve`, as typed in the composer."""

import pytest

from rules import Refusal, dice

FIGURES = {"nerve": 2, "luck": -1}


def read(text, figures=FIGURES):
    return dice.read_line(text, {"seat": "Ren"}, {}, figures)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d6+@nerve", "2d6 + 2"),
        ("2d6 + @Nerve + @luck", "2d6 + 2 - 1"),
        ("2d6 - @luck", "2d6 - (-1)"),
        ("2d6 + @luck * 2", "2d6 + (-1) * 2"),
        ("@nerve+1d20", "2 + 1d20"),
        ("(@nerve)d6", "(2)d6"),
        ("@nerve d6", "2d6"),
        ("4d6kh@nerve", "4d6kh2"),
        ("/r 4dF>=@luck", "4dF>=-1"),
        ("/gr 2d6＋@nerve", "2d6 + 2"),
        ("/w Ren /r 1d4; 1d6+@nerve", "1d4; 1d6 + 2"),
        ("/r 1d20+@nerve to help @Ren", "1d20 + 2 to help @Ren"),
        ("/r 1d20 # with +@nerve", "1d20 # with +@nerve"),
    ],
)
def test_a_name_stands_for_its_number(typed, meant):
    assert read(typed).rolls == dice.parse_rolls(meant)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("2d6+@nevre", "@nevre is an unknown name. Try @nerve or @luck."),
        ("/r 2d6 @nerve", "A sign is missing before @nerve"),
        ("/r 2d6@nerve", "A sign is missing before @nerve"),
        ("/r 2d6+@nerve@luck", "A sign is missing before @luck"),
    ],
)
def test_a_name_is_never_passed_over(typed, hint):
    with pytest.raises(Refusal, match=hint):
        read(typed)


@pytest.mark.parametrize("typed", ["@Ren d20", "@Ren roll 2d6+1", "I have @nerve", "d20 @Ren"])
def test_a_mention_stays_talk(typed):
    assert read(typed).text == typed


def test_a_roll_within_a_message_may_have_names():
    assert dice.inline_rolls("Take [[1d4+@nerve]]", FIGURES) == ["Take ", dice.parse("1d4+2")]


def test_in_a_game_with_no_figures_the_line_is_as_it_always_was():
    assert read("2d6+@nerve", None).text == "2d6+@nerve"
