from tests.support.cast import soup


def save(caller, character, field, text, revision=0):
    return caller.pages.post(f"/characters/{character}/notes/{field}/", {"text": text, "revision": revision})


def notes(caller):
    return {
        field: note["text"] for field, note in caller.get(f"/characters/{caller.character}")["notes"].items()
    }


def test_two_edits_to_different_fields_both_stay(party):
    save(party.ren, party.ren.character, "notes", "Mine")
    save(party.gm, party.ren.character, "mentor_agenda", "The GM's")
    assert notes(party.ren) == {"notes": "Mine", "mentor_agenda": "The GM's", "personal_agenda": ""}


def test_two_edits_to_one_field_show_the_conflict(party):
    save(party.ren, party.ren.character, "notes", "First")
    assert (
        soup(save(party.gm, party.ren.character, "notes", "Second")).select_one("[data-theirs]").text
        == "First"
    )
    assert notes(party.ren)["notes"] == "First"


def test_a_save_sent_again_is_no_conflict(party):
    save(party.ren, party.ren.character, "notes", "First")
    assert "Saved." in save(party.ren, party.ren.character, "notes", "First").text


def test_notes_are_for_the_owner_and_the_gm(party):
    save(party.ren, party.ren.character, "personal_agenda", "CANARY")
    sheet = f"/characters/{party.ren.character}"
    assert "CANARY" in party.gm.page(f"{sheet}/").text
    assert "CANARY" not in f"{party.mika.page(f'{sheet}/')}{party.mika.get(sheet)}"
    assert save(party.mika, party.ren.character, "notes", "Theirs").status_code == 404
