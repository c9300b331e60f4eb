"""A case as a zip of notes."""

import unicodedata
from datetime import timedelta
from zipfile import ZIP_BZIP2, ZIP_STORED

import frontmatter
import pytest
from django.utils import timezone

from characters.plumbing.heavy import TooHeavy
from sessions.files import props as file_props
from sessions.files.cases import importing, vaults
from sessions.files.cases.importing import import_case
from sessions.library import pictures
from sessions.models import Case, Seat
from tests.support import props
from tests.support.cast import Caller
from tests.support.moving import every_row
from tests.support.vaults import by_title, reasons, send, taken_in, taken_out, unzipped, zipped

NOTES = {
    "Trieste.md": "---\nkind: case\nseason: winter\n---\nFind [[the old man]]. %%He is hiding.%%",
    "People/Zoë.md": "---\nKind: NPC\naliases: [the old man, 007]\nborn: 1871-03-04\nimage: [[Map.png]]\n---\n"
    "“Café” regular, see [the pier](../Places/The%20Pier.md#North).\n\n> [!gm]\n> ![[plan.png|300]]",
    "People/Index.md": "Of people. [[Places/Index#Top|places]]",
    "Places/Index.md": "Of places.",
    "Places/The Pier.md": "---\nkind: scene\n---\n![A map](../art/map.PNG) ![[Index]] [[Nowhere]] [[2d6]]",
    "Tide.md": "---\nkind: clock\nsegments: 8\nfilled: 3\n---",
}
PICTURES = {"art/Map.png": props.picture(), "art/plan.png": props.picture((9, 9), "blue")}


@pytest.fixture
def gm(db):
    return Caller("Gail").found()


def test_a_vault_becomes_a_case_of_linked_props(gm):
    report = taken_in(gm, NOTES | PICTURES)
    found = by_title(gm)
    zoe, pier, briefing = found["Zoë"], found["The Pier"], found["Trieste"]
    assert (report["skipped"], report["notes"], report["pictures"]) == ([], 6, 2)
    assert (zoe["kind"], zoe["aliases"], zoe["extra"]) == (
        "card",
        ["the old man", "007"],
        {"born": "1871-03-04"},
    )
    assert (zoe["links"], briefing["links"], briefing["gm_text"]) == (
        [pier["id"]],
        [zoe["id"]],
        "He is hiding.",
    )
    assert pier["text"] == f"![A map](image:{zoe['image']}) ![[Index]] [[Nowhere]] [[2d6]]"
    assert (found["Tide"]["segments"], found["Tide"]["filled"]) == (8, 3)
    (index,) = (props.read(gm, key) for key in pier["links"])
    assert (index["text"], index["kind"], len(index["backlinks"])) == ("Of places.", "note", 2)
    case = Case.objects.get(id=report["case"])
    assert (case.title, case.briefing_id, case.extra) == ("Trieste", briefing["id"], {"season": "winter"})


def test_everything_arrives_secret_and_a_picture_is_as_secret_as_its_side(party):
    gm, ren = party.gm, party.ren
    log = ren.log()
    taken_in(gm, NOTES | PICTURES)
    assert (ren.get(f"/campaigns/{ren.campaign}/library")["props"], ren.log()) == ([], log)
    zoe = by_title(gm)["Zoë"]
    gm.do("prop.reveal", prop=zoe["id"])
    images = (zoe["image"], zoe["gm_text"].removeprefix("![](image:").removesuffix(")"))
    assert [
        ren.call("GET", f"/campaigns/{ren.campaign}/props/images/{key}").status_code for key in images
    ] == [200, 404]
    assert props.read(ren, zoe["id"])["text"] == "“Café” regular, see the pier."


def without_utf_8_flags(files, encoding):
    """`zipfile` flags every name that is not ASCII, so these are put in afterwards."""
    names = {name: name.encode(encoding) for name in files}
    stand_ins = {name: bytes(min(byte, 126) for byte in raw) for name, raw in names.items()}
    content = zipped({stand_ins[name].decode(): each for name, each in files.items()})
    for name, raw in names.items():
        content = content.replace(stand_ins[name], raw)
    return content


def with_notes(save):
    return {name: save(text) for name, text in NOTES.items()} | PICTURES


def with_names(rename):
    return {rename(name): content for name, content in (NOTES | PICTURES).items()}


SAVED_OTHERWISE = {
    "CRLF and a BOM": with_notes(lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
    "CR": with_notes(lambda text: text.replace("\n", "\r")),
    "UTF-16": with_notes(lambda text: text.encode("utf-16")),
    "ANSI": with_notes(lambda text: text.encode("cp1252")),
    "macOS": with_names(lambda name: unicodedata.normalize("NFD", f"Vault/{name}"))
    | {"__MACOSX/Vault/._Tide.md": "\0"},
    "backslashes": with_names(lambda name: f"Vault/{name}".replace("/", "\\")),
    "letter case": with_names(lambda name: name.replace(".md", ".MD").replace("art/", "ART/")),
    "backwards": dict(reversed((NOTES | PICTURES).items())),
    "unflagged UTF-8": without_utf_8_flags(NOTES | PICTURES, "utf-8"),
    "unflagged OEM": without_utf_8_flags(NOTES | PICTURES, "cp437"),
}


def test_a_vault_imports_the_same_however_it_was_saved(gm):
    expected = unzipped(taken_out(gm, taken_in(gm, NOTES | PICTURES)["case"]))
    for way, files in SAVED_OTHERWISE.items():
        assert unzipped(taken_out(gm, taken_in(gm, files)["case"])) == expected, way


def test_a_case_made_at_the_table_comes_back_whole(gm):
    case = gm.do("case.create", title="Who: or what?", briefing="100%% true")[0]["facts"]["case"]
    image = props.upload(gm, props.picture()).json()["id"]
    first = props.prepare(
        gm, "card", "con", case=case, image=image, aliases=["No"], gm_text="> [!tip]\n> <!-- a -->"
    )
    props.prepare(gm, "item", "A/B", case=case, text=f"[[con]] ![Its face](image:{image})")
    props.prepare(gm, "objective", "A/B", case=case, text="---\nnot: keys\n---")
    props.edit(gm, first, title="Renamed", extra={"kind": "ghost", "tags": ["a", 1.5, None]})
    content = taken_out(gm, case)
    files = unzipped(content)
    assert set(files) == {
        *("Who or what.md", "Cards/Renamed.md", "Items/A B.md", "Objectives/A B (2).md"),
        "Pictures/renamed-1.webp",
    }
    item = frontmatter.loads(files["Items/A B.md"].decode())
    assert (item["title"], item.content) == ("A/B", "[[Renamed|con]] ![Its face](../Pictures/renamed-1.webp)")

    other = Caller("Otto").found()
    report = taken_in(other, content)
    assert (report["skipped"], unzipped(taken_out(other, report["case"]))) == ([], files)
    for title in ("Renamed", "Who: or what?"):
        before, after = by_title(gm)[title], by_title(other)[title]
        for field in ("kind", "text", "gm_text", "aliases", "extra"):
            assert after[field] == before[field]


def test_what_is_skipped_is_listed_with_its_cause(gm):
    bomb = "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9 if n else 1}]\n" for n in range(12))
    files = {
        "Fine.md": "![[lost.png]] ![[broken.png]]",
        "Web.md": "![Map](http://127.0.0.1/map.png)",
        "Bomb.md": f"---\n{bomb}---\nKept",
        "Deep.md": f"---\na: {'[' * 5000}\n---\n{'> ' * 5000}[!gm] {'[' * 5000}",
        "Tag.md": "---\na: !!python/name:len\n---",
        "Place.md": "---\nkind: location\n---",
        "Long.md": "a" * 200_001,
        "Binary.md": b"\0\1\2",
        "Garbled.md": b"\x81\x8d\x90\xff",
        "Empty.md": "",
        "../Out.md": "",
        ".obsidian/app.json": "{}",
        ".obsidian/plugins/a/README.md": "",
        "rules.pdf": "",
        "broken.png": "not a picture",
        "spare.png": props.picture(),
    }
    causes = {
        "Fine.md": "lost.png", "Web.md": "never fetched", "Bomb.md": "references", "Deep.md": "nested",
        "Tag.md": "tags", "Place.md": "A kind is", "Long.md": "200,000", "Binary.md": "UTF-8",
        "Garbled.md": "UTF-8",
        "../Out.md": "out of the vault", ".obsidian/": "program's own", "rules.pdf": "not a Markdown note",
        "broken.png": "not a JPEG", "spare.png": "No note shows",
    }  # fmt: skip
    given = reasons(taken_in(gm, files))
    assert {name: causes.get(name, "") in reason for name, reason in given.items()} == dict.fromkeys(
        causes, True
    )
    found = by_title(gm)
    assert set(found) == {"Empty", "Fine", "Web", "Bomb", "Deep", "Tag", "Place"}
    assert (found["Bomb"]["text"], found["Bomb"]["gm_text"]) == ("Kept", bomb.strip())
    assert (found["Web"]["text"], found["Place"]["extra"]) == (
        "[Map](http://127.0.0.1/map.png)",
        {"kind": "location"},
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a zip"),
        (lambda: zipped(NOTES)[:-30], "cut short"),
        (lambda: zipped({"a.txt": ""}), "no Markdown note"),
        (lambda: zipped(NOTES, ZIP_BZIP2), "Deflate"),
        (lambda: zipped({"a.md": bytes(17 * vaults.MB)}), "100 times its size"),
        (lambda: zipped(dict.fromkeys(map(str, range(20_001)), ""), ZIP_STORED), "20,000 files"),
        (lambda: zipped({f"{n:060000}": "" for n in range(80)}), "20,000 files"),
        (lambda: zipped({f"{n}.md": "" for n in range(10_001)}, ZIP_STORED), "10,000 props"),
    ],
)
def test_a_zip_that_cannot_be_a_case_is_refused(gm, make, cause):
    response = send(gm, make())
    assert (response.status_code, cause in response.text, Case.objects.count()) == (422, True, 0), (
        response.text
    )


def library_rows():
    return {
        name: rows
        for name, rows in every_row().items()
        if name in ("Case", "Prop", "Image", "Link", "Illustration")
    }


def test_an_import_that_fails_at_its_last_step_leaves_nothing(gm, monkeypatch):
    props.prepare(gm, text="[[Tide]]")
    before = library_rows()

    def fail(campaign):
        raise TooHeavy("Stopped.")

    monkeypatch.setattr("sessions.models.Campaign.note_props_changed", fail)
    assert send(gm, NOTES | PICTURES).status_code == 422
    assert library_rows() == before


def test_pictures_that_do_not_fit_refuse_the_import(gm, monkeypatch):
    monkeypatch.setattr(file_props, "STORAGE", len(pictures.redraw(PICTURES["art/Map.png"]).content))
    assert "MB of images" in send(gm, NOTES | PICTURES).text
    assert not any(library_rows().values())


def test_a_picture_that_stops_its_job_is_skipped(gm, monkeypatch):
    store = importing._store

    def stop_at_the_plan(job, vault, file, image_id):
        if file.path == "art/plan.png" and not job.too_heavy:
            raise TooHeavy("Stopped.")
        return store(job, vault, file, image_id)

    monkeypatch.setattr(importing, "_store", stop_at_the_plan)
    report = taken_in(gm, NOTES | PICTURES)
    assert ("memory" in reasons(report)["art/plan.png"], len(library_rows()["Image"])) == (True, 1)


def test_what_a_stopped_server_left_is_unseen_and_cleared_by_the_next_import(gm, tmp_path):
    left = Case.objects.get(id=taken_in(gm, NOTES | PICTURES)["case"])
    left.props.update(readers="")
    Case.objects.update(readers="", created_at=timezone.now() - timedelta(days=1))
    assert props.titles(gm) == []
    (tmp_path / "Only.md").write_text("From a folder.")
    imported = import_case(Seat.objects.get(id=gm.seat), tmp_path, "Named")
    assert [(row["id"], row["title"]) for row in library_rows()["Case"]] == [(imported.case, "Named")]
    assert (props.titles(gm), library_rows()["Image"]) == (["Only"], [])
