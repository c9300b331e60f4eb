"""A GM's own recruiting tables, typed into the grid or uploaded as CSV."""

import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.cast import soup

AGE = "Roll,Base age,Attribute,Training mod,CP\n2 to 10,20,Instinct,-1,3\n11 to 20,30,Force,2,0\n"
AGE_ROWS = [["2 to 10", "20", "Instinct", "-1", "3"], ["11 to 20", "30", "Force", "2", "0"]]
MENTORS = "Roll,Name,Status,Skill,Technique,Groups\n"


def address(gm, table):
    return f"{gm.table}tables/{table}/"


def upload(gm, table, content):
    file = SimpleUploadedFile("table.csv", content.encode() if isinstance(content, str) else content)
    return gm.pages.post(address(gm, table), {"upload": "", "file": file})


def download(gm, table):
    return gm.pages.get(f"{gm.table}tables/{table}.csv").content


def rows(gm, table):
    return list(csv.reader(io.StringIO(download(gm, table).decode("utf-8-sig"))))[1:]


def refusal(response):
    return soup(response).select_one(".notice.error").text.removeprefix("Nothing was saved. ")


def grid(page):
    fields = {}
    for cell in page.select(".grid-editor input"):
        fields.setdefault(cell["name"], []).append(cell["value"])
    return fields


@pytest.mark.parametrize(
    ("table", "length"), [("identity", 100), ("age", 5), ("experience", 3), ("mentors", 15)]
)
def test_each_default_table_comes_back_unchanged_through_a_file_and_through_the_grid(party, table, length):
    gm, default = party.gm, download(party.gm, table)
    assert len(rows(gm, table)) == length
    assert upload(gm, table, default).status_code == 302
    assert gm.pages.post(address(gm, table), grid(gm.page(address(gm, table)))).status_code == 302
    assert download(gm, table) == default


SAVED_AS = {
    "semicolons": AGE.replace(",", ";"),
    "tabs": AGE.replace(",", "\t"),
    "a byte-order mark and CRLF": "\ufeff" + AGE.replace("\n", "\r\n"),
    "capitals": AGE.upper(),
    "spaces": AGE.replace(",", " , "),
    "a title row": "Ages, as we play them\n\n" + AGE,
    "empty rows": AGE.replace("\n", "\n,,,,\n\n"),
    "a column of notes": AGE.replace("CP\n", "CP,Notes\n").replace(",3\n", ",3,mine\n"),
    "rows and columns in another order": "cp,roll,attribute,base_age,training mod\n0,11-20,force,30,+2\n3,2–10,instinct,20,-1",
    "d100 as its first heading": AGE.replace("Roll", "d100"),
    "its dice as its first heading": "2d10 ages\n" + AGE.replace("Roll", "Roll (2D10)"),
    "decimals": AGE.replace(",20,", ",20.0,"),
    "the rules page's wording": AGE.replace("Instinct", "+1 Instinct").replace("-1", "−1"),
    "the rulebook's other name": AGE.replace("Instinct", "Insight"),
    "full-width characters": AGE.replace("30,Force", "３０,Ｆｏｒｃｅ"),
}  # fmt: skip


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_is_read_as_spreadsheets_and_people_save_it(party, form):
    upload(party.gm, "age", SAVED_AS[form])
    assert rows(party.gm, "age") == AGE_ROWS


@pytest.mark.parametrize(
    "cell", ["Force and Access", "+1 Force, +1 Access", "force/access", "Force + Access"]
)
def test_a_list_in_a_cell_may_be_joined_in_any_usual_way(party, cell):
    upload(party.gm, "experience", f"Roll;Attributes\n2-20;{cell}")
    assert rows(party.gm, "experience") == [["2 to 20", "Force, Access"]]


def test_00_on_the_identity_table_is_100(party):
    upload(party.gm, "identity", "Roll,Name,Former life\n01-50,李雷,\n51-00,Zoë O'Neil,pilot")
    assert rows(party.gm, "identity") == [["1 to 50", "李雷", ""], ["51 to 100", "Zoë O'Neil", "pilot"]]


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ("11 to", "13 to", "There is a gap before row 3: no row covers 11-12."),
        ("2 to 10", "3 to 10", "There is a gap before row 2: no row covers 2."),
        ("to 20", "to 19", "There is a gap after row 3: no row covers 20."),
        ("11 to", "10 to", "Row 3 overlaps row 2: both cover 10."),
        ("to 20", "to 21", "Row 3: 11-21 is outside 2-20."),
        ("2 to 10", "10 to 2", "Row 2: The roll 10-2 runs backwards."),
        ("2 to 10", "02-Oct", "Row 2: the roll is '02-Oct'."),
        ("2 to 10", "", "Row 2 has no roll."),
        ("Force", "Charm", "Row 3: Attribute must be"),
        ("Force", "+2 Force", "Row 3: Attribute must be"),
        (",30,", ",old,", "Row 3: Base age must be a whole number."),
        (",2,0", ",2,0,9", "Row 3 has more cells"),
        (",CP", ",Points", "There is no CP column."),
        (",CP", ",CP,cp", "Two columns are headed CP."),
        (AGE, "", "No heading row was found."),
    ],
    ids=lambda text: text[:12],
)
def test_a_faulty_file_is_refused_by_row_and_nothing_is_saved(party, old, new, sentence):
    assert refusal(upload(party.gm, "age", AGE.replace(old, new))).startswith(sentence)
    assert len(rows(party.gm, "age")) == 5


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        ("0-14,Mo,9,Strategy,Thief,Assets Cover", "Technique must be a standard one: Achievement,"),
        ("0-14,Mo,9,Strategy,Talent,Assets Assets", "Groups must be two of"),
        ("0-14,Mo,9,Strategy,Talent,Standard Cover", "Groups must be two of"),
    ],
)
def test_a_mentor_has_a_standard_technique_and_two_other_groups(party, row, sentence):
    assert refusal(upload(party.gm, "mentors", MENTORS + row)).startswith(f"Row 2: {sentence}")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"Roll,\xe9", "not UTF-8"), (b"x" * (256 * 1024 + 1), "256 KB")],
    ids=["Windows-1252", "too large"],
)
def test_a_file_that_cannot_be_read_says_why(party, content, cause):
    assert cause in refusal(upload(party.gm, "age", content))


def test_what_was_refused_stays_in_the_grid_under_the_row_number_named(party):
    typed = {"roll": ["2-8", "", "12-20"], "attributes": ["Force", "", "<b>Access</b>"]}
    response = party.gm.pages.post(address(party.gm, "experience"), typed)
    assert refusal(response).startswith("Row 3:")
    assert {name: cells[:3] for name, cells in grid(soup(response)).items()} == typed


def test_a_formula_stays_text_in_the_download_and_comes_back_as_typed(party):
    gm = party.gm
    gm.pages.post(address(gm, "identity"), {"roll": "1-100", "name": "=1+1", "former_life": "@everyone"})
    assert rows(gm, "identity") == [["1 to 100", "'=1+1", "'@everyone"]]
    upload(gm, "identity", download(gm, "identity"))
    assert grid(gm.page(address(gm, "identity")))["name"][0] == "=1+1"


def test_the_gm_can_go_back_to_the_default_and_the_table_is_told(party):
    upload(party.gm, "age", AGE)
    party.gm.pages.post(address(party.gm, "age"), {"reset": ""})
    assert len(rows(party.gm, "age")) == 5
    assert [entry["text"] for entry in party.ren.log()[-2:]] == [
        "The Age table is now the GM's own.",
        "The Age table is now the default.",
    ]


def test_only_the_gm_opens_or_changes_a_table(party):
    ren = party.ren
    responses = [
        ren.pages.get(address(ren, "age")),
        ren.pages.get(f"{ren.table}tables/age.csv"),
        upload(ren, "age", AGE),
    ]
    assert {response.status_code for response in responses} <= {403, 404}
    assert party.gm.pages.get(address(party.gm, "loot")).status_code == 404


def test_an_agent_recruited_for_a_campaign_uses_its_four_tables(party):
    for table, content in {
        "identity": "Roll,Name,Former life\n1-100,Quill,clerk",
        "age": "Roll,Base age,Attribute,Training mod,CP\n2-20,53,Access,0,7",
        "experience": "Roll,Attributes\n2-20,Access Force",
        "mentors": MENTORS + "0-14,Mo,Inactive,Strategy,Talent,Skills & Cover",
    }.items():
        assert upload(party.gm, table, content).status_code == 302
    ren = party.ren
    ren.pages.post(f"{ren.table}build/", {"roll": "whole"})
    seat = next(seat for seat in ren.get(f"/campaigns/{ren.campaign}")["seats"] if seat["name"] == "Ren")
    agent = ren.get(f"/characters/{seat['character']}")
    sheet = agent["sheet"]
    assert agent["name"].startswith("Quill-")
    assert [sheet[key] for key in ("age", "force", "instinct", "access", "cp")] == [55, 3, 2, 4, 7]
    assert (sheet["mentor"]["name"], sheet["mentor"]["groups"]) == ("Mo", ["trades", "cover"])
