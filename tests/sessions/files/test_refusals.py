"""A file that can't be imported is refused with its cause, and leaves nothing behind."""

import base64
import gzip
import json

import pytest

from sessions.files import unpacking
from tests.support import props
from tests.support.cast import Caller
from tests.support.moving import VERSION_1, every_row, exported, imported, kept

pytestmark = pytest.mark.django_db

WHOLE = (VERSION_1 / "campaign.json").read_bytes()
STRANGER = "aaaaaaaaaaaaaaaa"
GONE = object()
# Places in the kept campaign's log.
A_MESSAGE, A_WHISPER, A_ROLL = 8, 17, 18


def refusal(content, what="campaigns", status=422):
    caller = Caller("Importer")
    before = every_row()
    response = caller.call("POST", f"/{what}/import", content)
    assert response.status_code == status, response.text
    assert every_row() == before
    return response.json()["detail"]


def changed(path, value, name="campaign"):
    """A kept file with one value replaced. `value` may be a function of the file."""
    holder = file = kept(name)
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in parents:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value(file) if callable(value) else value
    return file


BROKEN = {
    "empty": (b"", "not a Pulsetable campaign or character file. It is empty"),
    "a picture": (props.picture(), "not a Pulsetable"),
    "compressed": (gzip.compress(WHOLE), "not a Pulsetable"),
    "a page": (b"<!doctype html><title>Log in</title>", "not a Pulsetable"),
    "another program's": (b'{"name": "A world", "actors": []}', "does not name either format"),
    "a list": (b"[" + WHOLE + b"]", "not one JSON object"),
    "cut short": (WHOLE[:-5000], "damaged. It ends too soon"),
    "twice over": (WHOLE + WHOLE, "damaged. It is not valid JSON after entry 96"),
    "a part twice": (WHOLE[:-2] + b',"seats":[]}', "a part twice"),
    "in a legacy encoding": (WHOLE.decode().encode("cp1252", "replace"), "not Unicode text"),
    "an endless number": (WHOLE.replace(b'"static":7', b'"static":1e999'), "not valid JSON"),
    "nested without end": (WHOLE.replace(b'"facts":{}', b'"facts":' + b"[" * 99_999, 1), "32 levels deep"),
}


@pytest.mark.parametrize(("content", "cause"), BROKEN.values(), ids=BROKEN)
def test_what_is_not_a_whole_file_of_ours_is_refused(content, cause):
    assert cause in refusal(content)


def a_png(file):
    return base64.b64encode(props.picture()).decode()


def with_a_script_after_it(file):
    return base64.b64encode(base64.b64decode(file["images"][0]["base64"]) + b"<script></script>").decode()


FAULTS = [
    ("version", 3, "newer Pulsetable: its format is version 3"),
    ("version", True, "“version” must be a whole number"),
    ("characters.0.sheet.version", 99, "newer Pulsetable: a sheet is version 99"),
    ("campaign.scenes.tva.version", 99, "newer Pulsetable: a scene is version 99"),
    ("campaign.game", "chess", "needs the game “chess”"),
    ("campaign.title", "x" * 5000, "Title is limited to"),
    ("campaign.invite", "chosen", "Invite is not a field here"),
    ("campaign.guest_games", ["tva"], "can't be a guest"),
    ("campaign.tables.tva.experience.0.high", 1, "The campaign:"),
    ("entries", GONE, "no list of entries"),
    ("for.seat", lambda file: file["seats"][1]["id"], "The GM whom it was made for has no seat"),
    ("seats.1.id", lambda file: file["seats"][0]["id"], "Seat 2: Its id is used twice"),
    ("seats.1.claim_key", "chosen", "Seat 2: Claim key is not a field here"),
    ("seats.1.character", STRANGER, "Each character must have one seat"),
    ("seats.2.character", lambda file: file["seats"][1]["character"], "Each character must have one seat"),
    ("seats.0.saved_rolls.0.expression", "9999999d6", "Seat 1:"),
    ("characters.0.sheet.ratings.force", 9999, "Okafor:"),
    ("characters.0.sheet.mentor", GONE, "Character 1: Mentor is needed"),
    ("characters.0.notes.diary", "Dear diary", "no note called “diary”"),
    ("ledger.0.character", STRANGER, "Ledger line 1: Its character is not in the file"),
    ("ledger.0.currency", "Gold", "no currency called “Gold”"),
    ("ledger.0.amount", 2**40, "Ledger line 1: Amount"),
    ("boundaries", [{"kind": "line", "text": "Spiders"}] * 1001, "more than 1,000 boundaries"),
    ("images.0.base64", "not base64!", "Image 1: It can't be read as an image"),
    ("images.0.base64", a_png, "Image 1: It is not a plain WebP image"),
    ("images.0.base64", with_a_script_after_it, "Image 1: It is not a plain WebP image"),
    ("images.0.content_type", "text/html", "Image 1: Content type must be 'image/webp'"),
    ("props.0.image", STRANGER, "Prop 1: Its image is not in the file"),
    ("props.4.readers", ["table"], "Prop 5: A note is for GMs alone"),
    (f"entries.{A_MESSAGE}.seat", STRANGER, "Entry 9: It names a seat that is not in the file"),
    (f"entries.{A_MESSAGE}.kind", "../../shell", "Entry 9: Kind is wrong"),
    (f"entries.{A_MESSAGE}.at", "0001-01-01T00:00:00+05:00", "Entry 9: At must be between the years"),
    (f"entries.{A_MESSAGE}.text", "a\x00b", "Entry 9 holds a null character"),
    (f"entries.{A_MESSAGE}.text", "x" * 300_000, "Entry 9 is larger than 256 KB"),
    (f"entries.{A_WHISPER}.readers", ["table"], "Entry 18: Its readers are not those of its audience"),
    (f"entries.{A_WHISPER}.facts.to", GONE, "Entry 18: A whisper must say whom it is to"),
    (f"entries.{A_ROLL}.facts.faces", [1], "Entry 19: A proof needs its faces"),
]


@pytest.mark.parametrize(("path", "value", "cause"), FAULTS, ids=[path for path, _, _ in FAULTS])
def test_a_fault_in_a_campaign_file_is_named(path, value, cause):
    assert cause in refusal(changed(path, value))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 3, "newer Pulsetable"),
        ("character.game", "chess", "needs the game “chess”"),
        ("character.sheet.ratings.force", 9999, "Okafor:"),
        ("ledger.3.character", STRANGER, "Ledger line 4: Its character is not in the file"),
    ],
)
def test_a_fault_in_a_character_file_is_named(path, value, cause):
    assert cause in refusal(changed(path, value, "agent"), "characters")


def test_each_door_says_when_it_was_given_the_other_kind_of_file():
    assert "That is a character file" in refusal(kept("agent"))
    assert "That is a campaign file" in refusal(WHOLE, "characters")


def test_a_players_copy_is_refused(party):
    assert "a player's copy" in refusal(exported(party.ren))


def test_a_file_over_the_limit_is_a_413(monkeypatch):
    monkeypatch.setattr("sessions.files.receiving.LARGEST_FILE", 10 * unpacking.KB)
    assert "the limit is 10 KB" in refusal(WHOLE, status=413)


def test_an_import_that_fails_at_its_last_step_leaves_nothing(monkeypatch):
    def fail(seat, person):
        raise unpacking.Damaged("At the last step.")

    monkeypatch.setattr("sessions.files.claims.give", fail)
    assert "At the last step" in refusal(WHOLE)


def test_markup_in_a_file_stays_text():
    markup = "<img src=x onerror=alert(1)>"
    text = WHOLE.decode()
    for words in ("Okafor", "The Trieste Files", "Mika", "The telegram", "Hold the door", "The Second Train"):
        text = text.replace(words, markup)
    gm = imported(json.loads(text))
    for path in (gm.table, f"{gm.table}seats/", f"{gm.table}files/"):
        page = gm.page(path)
        assert markup in page.text
        assert not page.select("[onerror]")
