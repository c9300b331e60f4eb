import pytest

from rules import Refusal
from rules.dice import Line, inline_rolls, parse, read_edit, read_line, read_roll

NAMES = {
    "zoe": "Zoë O'Neil",
    "li": "李雷",
    "ann": "Ann",
    "lee": "Ann Lee",
    "sam-k": "Sam King",
    "sam-w": "Sam West",
    "doc": '"Doc" Holliday',
    "soren": "Søren",
}
ALIASES = {"zoe": "Agent Mercer", "li": "Søren the Bold", "sam-k": "GM I"}


def read(typed):
    return read_line(typed, NAMES, ALIASES)


@pytest.mark.parametrize(
    ("command", "audience"),
    [
        *[(command, None) for command in ["/r", "/roll", "!r", "/ROLL", "／ｒ", "  /r", "\ufeff/r"]],
        *[(command, "gm") for command in ["/gmroll", "/gr", "/GmRoll"]],
        *[(command, "blind") for command in ["/blindroll", "/br"]],
        *[(command, "self") for command in ["/selfroll", "/sr"]],
    ],
)
def test_a_roll_command_names_its_audience(command, audience):
    assert read(f"{command} 1d20+5 spot") == Line(expression="1d20+5 spot", audience=audience)


def test_a_roll_command_needs_no_space_before_a_number():
    assert read("/gr2d6") == Line(expression="2d6", audience="gm")


@pytest.mark.parametrize(
    "typed",
    [
        "2d6+1",
        "d20",
        "3D",
        "4dF",
        "d%",
        "2 d 6",
        "1d20+5 adv",
        "2d6 # damage",
        "1d8 [fire]",
        "2d6; 3d8",
        "6 4d6k3",
        "6d10 t8",
        "{d20,d12}kh1",
    ],
)
def test_a_line_that_is_only_dice_is_a_roll(typed):
    assert read(typed) == Line(expression=typed)


@pytest.mark.parametrize(
    "typed",
    [
        *["d20 is my favourite", "2d6 damage", "d20?", "d20s", '"2d6"', "20", "2+2", "D", ":D", "xD", "R2D2"],
        *["!rats", "!!!", "and/or", "[[1d8 [fire]]]", "2d6 [[1d4]]", "two\n\n  lines", ""],
    ],
)
def test_any_other_line_is_talk(typed):
    assert read(typed) == Line(text=typed)


def test_two_slashes_send_one():
    assert read("//r is how you roll") == Line(text="/r is how you roll")


@pytest.mark.parametrize(
    ("name", "seat"),
    [
        ("Zoë O'Neil", "zoe"),
        ("zoe o’neil", "zoe"),
        ("ZOE  ONEIL", "zoe"),
        ("Zoe\u0308", "zoe"),
        ('"Zoë O\'Neil"', "zoe"),
        ("“Zoe”", "zoe"),
        ("@Zoe:", "zoe"),
        ("agent mercer", "zoe"),
        ("Agent", "zoe"),
        ("李雷", "li"),
        ("Ann", "ann"),
        ("Ann Lee", "lee"),
        ("Sam West", "sam-w"),
        ('"Doc" Holliday', "doc"),
        ("doc", "doc"),
        ("søren", "soren"),
        ("Soren the Bold", "li"),
    ],
)
def test_a_whisper_finds_its_person_however_the_name_is_typed(name, seat):
    assert read(f"/W {name} It's  a trap") == Line(text="It's  a trap", to=[seat])


def test_quotes_say_where_a_name_ends():
    assert read('/w "Ann" Lee is lying') == Line(text="Lee is lying", to=["ann"])


def test_accents_tell_two_names_apart_when_nothing_else_does():
    names = {"plain": "Zoe", "dotted": "Zoë"}
    assert [read_line(f"/w {name} hi", names).to for name in ("zoe", "zoë")] == [["plain"], ["dotted"]]


def test_gm_means_the_gm_whatever_a_character_is_called():
    assert read("/w GM I pocket it") == Line(text="I pocket it", audience="gm")


def test_gm_means_the_gm_whatever_a_person_is_called():
    assert read_line("/w gm hi", {"one": "GM"}) == Line(text="hi", audience="gm")
    assert read_line("/w gm hi", {}) == Line(text="hi", audience="gm")
    assert read_line("/w gm hi", {"one": "GM Fan"}) == Line(text="hi", audience="gm")


def test_a_whisper_may_be_a_roll():
    assert read("/w Ann Lee /r 1d20") == Line(expression="1d20", to=["lee"])
    assert read("/w gm /r 1d20") == Line(expression="1d20", audience="gm")
    assert read("/w Ann 2d6") == Line(text="2d6", to=["ann"])


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("/wisper Ann secret", "“/wisper” is not a command"),
        ("/ w Ann secret", "“/” is not a command"),
        ("\u200b/x secret", "“/x” is not a command"),
        ("\u200d/x secret", "“/x” is not a command"),
        ("/w Ann /dance", "“/dance” is not a command"),
        ("/w Bob secret", "Nobody here is called “Bob”.* type Zoë O'Neil, 李雷, .* Søren or gm"),
        ("/w An secret", "Nobody here is called “An”"),
        ('/w "Ann Leigh" secret', "Nobody here is called “Ann Leigh”"),
        ("/w Sam secret", "could be Sam King or Sam West"),
        ("/w", "needs a name and then a message"),
        ("/w Ann Lee", "needs a name and then a message"),
        ("/w Ann /br 1d20", "already has its audience"),
        ("\u3164/x secret", "“/x” is not a command"),
        ("\\w Ann secret", "is not a command"),
        ("!gr 1d20", "is not a command"),
        ("/me", "type what you do"),
        ("/me /w gm secret", "type what you do"),
        ("/r", "starts with its dice"),
        ("/gr 2d6foo", "not dice notation"),
        ("5d10>7", "disagree"),
    ],
)
def test_a_line_in_doubt_is_refused_and_never_sent_to_the_table(typed, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        read(typed)
    assert refusal.value.field in ("text", "expression")


@pytest.mark.parametrize(
    ("names", "aliases"),
    [
        ({"one": "Zoë", "two": "zoë"}, {}),
        ({"one": "Zoë", "two": "Bo"}, {"two": "Zoë"}),
        ({"one": "Zoë Park", "two": "Bo"}, {"two": "Zoë"}),
        ({"one": "Zoë Park", "two": "Zoe"}, {}),
    ],
)
def test_a_name_that_two_seats_answer_to_is_refused(names, aliases):
    with pytest.raises(Refusal, match="could be"):
        read_line("/w Zoë secret", names, aliases)


def test_a_message_is_split_at_its_rolls():
    assert inline_rolls("Hit [[d20+5]] for [[1d8 [fire]]]［［d4］］!") == [
        "Hit ",
        parse("1d20 + 5"),
        " for ",
        parse("1d8 [fire]"),
        parse("1d4"),
        "!",
    ]


@pytest.mark.parametrize("text", ["no rolls", "[a link](here)", "[[1d20", "]] [["])
def test_brackets_that_close_no_roll_stay_text(text):
    assert inline_rolls(text) == [text]


def test_a_message_holds_ten_rolls():
    assert inline_rolls("[[d6]]" * 10) == [parse("d6")] * 10


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[[d6]]" * 11, "limited to 10 rolls"),
        ("[[d6]] and [[1d0]]", "sides"),
        ("[[/gr 1d20]]", "goes to all who read it"),
        ("[[2d6; 3d8]]", "its own brackets"),
        ("[[]]", "starts with its dice"),
        ("[[ [[1d4]]d6 ]]", "inside another"),
        ("[[d4]] and [[ [[1d4]]d6 ]]", "inside another"),
    ],
)
def test_one_bad_roll_refuses_the_message(text, reason):
    with pytest.raises(Refusal, match=reason):
        inline_rolls(text)


def test_spaces_around_a_line_are_dropped():
    assert read("  hello \n") == Line(text="hello")


def test_a_bare_roll_may_be_200_characters_long():
    typed = "d6 # " + "a" * 195
    assert (read(typed), read(f"{typed}a")) == (Line(expression=typed), Line(text=f"{typed}a"))


def test_a_shared_name_is_refused_with_whose_character_it_is():
    with pytest.raises(Refusal, match=r"could be Zoë or Zoë \(played by Bo\), so"):
        read_line("/w Zoë secret", {"one": "Zoë", "two": "Bo"}, {"two": "Zoë"})


@pytest.mark.parametrize(
    "first", ["I nod.\n", "/r 1d20 # open\n", "/w Ann hi\r", "a\u2028", "```\n", "~~~\na\n~~~\n\n"]
)
@pytest.mark.parametrize(
    "later",
    [
        "/w gm key",
        "  /GMROLL 1d20",
        "！ｒ d6",
        "\u2800\ufe0f/\u200bsr d6",
        "∕br1d20",
        "/me waves",
        "\\w gm key",
    ],
)
def test_a_command_on_a_later_line_refuses_the_whole_message(first, later):
    for reader in (read, read_edit, lambda typed: read_roll(typed, NAMES)):
        with pytest.raises(Refusal, match="only at the start of a message"):
            reader(first + later)


@pytest.mark.parametrize(
    "typed", ["Type\n```\n/w gm hi\n```", "~~~\n/r d6\n~~~", "See\n/usr/bin", "See\n/r/rpg", "a\n//w"]
)
def test_a_code_block_or_a_path_on_a_later_line_is_talk(typed):
    assert read(typed) == Line(text=typed)


def test_me_is_talk_as_an_action_to_any_audience():
    assert read("/me waves") == Line(text="waves", emote=True)
    assert read("/w Ann /me winks") == Line(text="winks", to=["ann"], emote=True)


@pytest.mark.parametrize(
    ("typed", "address"),
    [("d6", {}), ("/r d6", {}), ("／br d6", {"audience": "blind"}), ("/w Ann d6", {"to": ["ann"]})],
)
def test_a_roll_keeps_the_audience_that_is_typed_before_it(typed, address):
    assert read_roll(typed, NAMES) == Line(expression="d6", **address)


@pytest.mark.parametrize("typed", ["/w Ann hello", "/me d6", "hello", "//r d6"])
def test_a_message_is_not_a_roll(typed):
    with pytest.raises(Refusal) as refusal:
        read_roll(typed, NAMES)
    assert refusal.value.field == "expression"
