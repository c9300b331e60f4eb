"""What a note keeps for the GM never lands on the players' side."""

import random

import pytest

from sessions.files.cases import sides


@pytest.mark.parametrize(
    ("body", "text", "gm_text"),
    [
        ("A %%lie%% porter.", "A porter.", "lie"),
        ("One\n\n%%\nlie\n\nmore\n%%\n\nTwo", "One\n\nTwo", "lie\n\nmore"),
        ("One <!-- lie --> two %% never closed\n\nmore", "One two", "lie\n\nnever closed\n\nmore"),
        ("One\n> [!GM]- Title\n> lie\nlazy\n\nTwo", "One\n\nTwo", "Title\nlie\nlazy"),
        ("> [!tip] Open\n> > [!secret]\n> > lie\n>\n> Still", "> [!tip] Open\n>\n> Still", "lie"),
        ("- item\n  > [!gm]\n  > lie\n- next", "- item\n- next", "lie"),
        ("> said\n> [!gm]\n> lie", "> said", "lie"),
        (">" * 40 + " [!gm]\n" + ">" * 40 + " lie\n\nTwo", "Two", "lie"),
        ("> [!gm] a %% b\n\nc %% Two", "Two", "a %% b\n\nc"),
        ("`%%` and\n```\n> [!gm]\n%%\n```\nTwo", "`%%` and\n```\n> [!gm]\n%%\n```\nTwo", ""),
        ("```\nnever closed\n\n%%lie%%", "```\nnever closed", "lie"),
    ],
)
def test_comments_and_secret_callouts_are_the_gms(body, text, gm_text):
    assert sides.parted(body) == (text, gm_text)


def test_any_two_sides_are_parted_as_they_were_joined():
    marks = [
        "%%",
        "%",
        "\\",
        "<!--",
        "-->",
        "> ",
        "[!gm]",
        "[!secret]",
        "```",
        "~~~",
        "`",
        "\n",
        "\n\n",
        "- ",
        "a",
        "  ",
    ]
    chance = random.Random(1)
    for _ in range(1000):
        text, gm_text = ("".join(chance.choices(marks, k=chance.randrange(12))).strip() for _ in range(2))
        assert sides.parted(sides.joined(text, gm_text)) == (text, gm_text)
