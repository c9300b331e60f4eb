import pytest

from rules import Refusal
from sessions.library import random_tables
from tests.support.props import prepare, read

FLAT = [(1, 1, "Rain"), (2, 2, "Fog")]
WEIGHTED = [(1, 3, "Rain"), (4, 4, "Fog")]


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("Rain\r\n\r\nFog", "1d2", FLAT),
        ("# Weather\nRoll at dawn.\n\n- Rain\n* Fog", "1d2", FLAT),
        ("1. Rain\n1. Fog", "1d2", FLAT),
        ("3 sailors\n12 gulls", "1d2", [(1, 1, "3 sailors"), (2, 2, "12 gulls")]),
        ("1–3 Rain\n4. Fog", "1d4", WEIGHTED),
        ("1-3\tRain\n4\tFog\n", "1d4", WEIGHTED),
        ('Roll\tSky\n1-3\t"Rain"\n4\tFog', "1d4", WEIGHTED),
        ("d4\tSky\n1-3\tRain\n  \n4\tFog", "1d4", WEIGHTED),
        ("Weather\t\n\t\nRoll\tSky\n1-3\tRain\n4\tFog", "1d4", WEIGHTED),
        ("Weather\n\n1-3\tRain\n4\tFog", "1d4", WEIGHTED),
        ("Sky\td4\nRain\t1-3\nFog\t4", "1d4", WEIGHTED),
        ("d4;Sky\n1-3;Rain\n4;Fog", "1d4", WEIGHTED),
        ('```csv\nd4,Sky\n1-3,"Rain"\n4,Fog\n```', "1d4", WEIGHTED),
        ("1,000 rats\n2,000 bats", "1d2", [(1, 1, "1,000 rats"), (2, 2, "2,000 bats")]),
        ("Rain\tcold\nFog\tmild", "1d2", [(1, 1, "Rain · cold"), (2, 2, "Fog · mild")]),
        ("01-60\tRain\n61-00\tFog", "1d100", [(1, 60, "Rain"), (61, 100, "Fog")]),
        (
            "| 2d6 | Sky |\n|:-:|---|\n| 2-6 | [[A|b]] |\n| 7-12 | Fog |",
            "2d6",
            [(2, 6, "[[A|b]]"), (7, 12, "Fog")],
        ),
    ],
)
def test_a_table_is_read_from_a_list_or_a_spreadsheet(text, dice, rows):
    table = random_tables.read(text)
    assert (table.dice, table.rows) == (dice, rows)


@pytest.mark.parametrize("text", ["", "\t", "Rain", "1-99999\tRain\n1\tFog"])
def test_a_table_with_no_choice_or_too_many_numbers_is_refused(text):
    with pytest.raises(Refusal, match="A table"):
        random_tables.read(text)


def test_a_table_rolls_with_proof_and_in_secret_until_the_table_knows_it(party):
    gm = party.gm
    table = prepare(gm, "table", "Weather", text="1-3\tRain\n4\t[[CANARY|Fog]]")
    assert read(gm, table)["text"].startswith("| Roll | Result |\n| --- | --- |\n| 1-3 | Rain |")
    (secret,) = gm.do("prop.roll", prop=table, faces=[4])
    assert (secret["audience"], secret["text"]) == ("gm", "Weather (1d4: 4): Fog")
    party.ren.refused("prop.roll", prop=table)
    gm.do("prop.reveal", prop=table)
    facts = party.ren.do("prop.roll", prop=table)[0]["facts"]
    assert facts["result"] == ("Fog" if facts["faces"] == [4] else "Rain")
    assert (party.mika.log()[-1]["facts"]["proof"], facts["sides"]) == (facts["proof"], [4])
