"""What a note keeps for the GM never lands on the players' side."""

import random

import pytest

from sessions.library import sides
from tests.support.props import Editor, edit, picture, prepare, read, upload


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


MARKED = "A %%CANARY one%% porter. <!-- CANARY [[Brandt]] -->\r\n\r\n> [!Secret]\r\n> CANARY three"


def created(gm):
    return prepare(gm, text=MARKED, revealed=True)


def edited(gm):
    prop = prepare(gm, revealed=True)
    edit(gm, prop, text=MARKED)
    return prop


def typed_in_the_editor(gm):
    prop = prepare(gm, revealed=True)
    Editor(gm, f"{prop}/edit").save(text=MARKED)
    return prop


def briefed(gm, first=MARKED):
    case = gm.do("case.create", title="Trieste", briefing=first)[0]["facts"]["case"]
    if first != MARKED:
        gm.do("case.edit", case=case, briefing=MARKED)
    return gm.do("case.start", case=case)[-1]["facts"]["prop"]


def briefed_again(gm):
    return briefed(gm, "Go.")


@pytest.mark.parametrize("write", [created, edited, typed_in_the_editor, briefed, briefed_again])
def test_a_secret_typed_on_the_players_side_moves_to_the_gms(party, write):
    gm, ren = party.gm, party.ren
    card, prop = prepare(gm, "card", "Brandt", revealed=True), write(gm)
    assert read(ren, prop)["text"] == "A porter."
    assert read(gm, prop)["gm_text"].endswith("CANARY one\n\nCANARY [[Brandt]]\n\nCANARY three")
    assert read(ren, card)["backlinks"] == []
    assert ren.get(f"/campaigns/{ren.campaign}/library?q=canary")["props"] == []
    assert "CANARY" not in ren.pages.get(ren.table).text + str(ren.log())


def test_a_secret_saved_twice_is_kept_once_and_its_picture_stays_secret(party):
    image = upload(party.gm, picture()).json()["id"]
    prop = prepare(party.gm, gm_text="Poison", revealed=True)
    for words in ("One", "Two"):
        edit(party.gm, prop, text=f"{words} %%![](image:{image})%%")
    assert read(party.gm, prop)["gm_text"] == f"Poison\n\n![](image:{image})"
    assert party.ren.call("GET", f"/campaigns/{party.ren.campaign}/props/images/{image}").status_code == 404


def test_a_secret_that_does_not_fit_on_the_gms_side_is_refused(party):
    editor = Editor(party.gm, "new/card")
    assert not editor.save(title="Brandt", text="%%more%%", gm_text="x" * 200_000)
    assert "would pass 200,000 characters" in editor.form.select_one(".errorlist").text
