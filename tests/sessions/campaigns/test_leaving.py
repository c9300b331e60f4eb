import io
import json

import pytest

from characters.models import Person
from rules.dice.proof import Finding
from sessions.files.unpacking import unpack
from sessions.files.verifying import audit
from sessions.journal import calls
from tests.sessions.library.viewers import viewer
from tests.support import props
from tests.support.cast import AGENT, Caller, soup
from tests.support.moving import claimed, every_row, exported, imported

pytestmark = pytest.mark.django_db


def status(caller, method, path="", body=None):
    """Of a call to their campaign."""
    return caller.call(method, f"/campaigns/{caller.campaign}{path}", body).status_code


def tables_in_use():
    return {name for name, rows in every_row().items() if rows} - {"ContentType", "Permission", "Session"}


def test_an_archived_campaign_can_be_read_but_not_played_until_it_is_reopened(party):
    gm, ren = party.gm, party.ren
    assert (status(ren, "POST", "/archive"), status(gm, "POST", "/archive")) == (403, 204)
    assert "archived" in ren.refused("say", text="Hello?")
    assert Caller("Sol").call("POST", f"/invites/{gm.invite}").status_code == 422
    assert exported(ren)["entries"][-1]["text"] == "The campaign is archived."
    assert (status(ren, "POST", "/reopen"), status(gm, "POST", "/reopen")) == (403, 204)
    assert ren.do("say", text="Hello!")


def test_a_deleted_campaign_leaves_only_people_and_their_characters(party):
    gm, ren = party.gm, party.ren
    gm.do("adjust", character=ren.character, field="cp", value=5, reason="Back pay")
    ren.do("tva.prepare", carry=3)
    props.prepare(gm, image=props.upload(gm, props.picture()).json()["id"])
    gm.post(f"/campaigns/{gm.campaign}/shares", kind="log")
    party.dive()
    assert (status(ren, "DELETE"), status(gm, "DELETE"), status(ren, "GET")) == (403, 204, 404)
    assert tables_in_use() == {"Person", "Token", "Character", "LedgerLine"}
    assert (ren.sheet()["standing"], ren.sheet()["cp"]) == (None, 5)


def test_deleting_an_imported_campaign_takes_its_unclaimed_characters_and_spares_the_claimed(party):
    gm = imported(exported(party.gm))
    ren = claimed(gm, "Ren")
    assert status(gm, "DELETE") == 204
    assert sorted(row["name"] for row in every_row()["Character"]) == ["Okafor", "Okafor", "Voss"]
    assert ren.sheet()["force"] == 3
    assert not Person.objects.placeholders().exists()


def test_a_player_leaves_in_mid_dive_with_their_character_and_needs_a_new_invite(party):
    gm, ren = party.dive().gm, party.ren
    assert (status(ren, "POST", "/leave"), status(ren, "GET")) == (204, 404)
    assert (gm.log()[-1]["speaker"], gm.log()[-1]["text"]) == ("Ren", "Left the table.")
    assert ren.sheet()["standing"] is None
    assert ren.call("POST", f"/invites/{gm.invite}").status_code == 404
    assert gm.do("tva.debrief", completed=True)


def test_a_spectator_leaves_unannounced(party):
    before = party.gm.log()
    assert status(Caller("Sol").watch(party.gm), "POST", "/leave") == 204
    assert party.gm.log() == before


def test_the_only_gm_cannot_leave(party):
    assert status(party.gm, "POST", "/leave") == 422
    party.gm.do("seat.role", seat=party.ren.seat, role="gm")
    assert status(party.gm, "POST", "/leave") == 204


def test_a_retired_character_leaves_its_table_and_is_not_offered_until_recalled(party):
    ren, path = party.ren, f"/characters/{party.ren.character}"

    def is_offered():
        return "Okafor" in ren.page(f"{ren.table}character/").main.text

    assert party.gm.call("POST", f"{path}/retire").status_code == 403
    assert ren.call("POST", f"{path}/retire").status_code == 204
    assert (party.gm.log()[-1]["text"], is_offered()) == ("Okafor leaves the party.", False)
    assert ren.call("POST", f"{path}/recall").status_code == 204
    assert is_offered()


def test_a_deleted_character_is_gone_and_what_it_did_stays_in_the_log(party):
    gm, ren, path = party.dive().gm, party.ren, f"/characters/{party.ren.character}"
    (attempt,) = ren.do("tva.attempt", attribute="force", faces=[4, 4, 4])
    gm.do("tva.debrief", completed=True)
    assert [each.call("DELETE", path).status_code for each in (gm, ren, ren)] == [403, 204, 404]
    assert attempt in gm.log()
    assert gm.page().select_one(f"#entry-{attempt['id']}")
    assert attempt["text"] in [entry["text"] for entry in imported(exported(gm)).log()]


def test_a_deleted_accounts_name_and_words_are_nowhere_and_the_log_still_reads(party):
    gm, mika = party.gm, party.mika
    leaver = Caller("Canary Jones").join(gm, **AGENT, name="Pell")
    first = leaver.do("say", text="Canary first [[1d6 canary inline]]", in_character=True)[-1]
    leaver.do("say.edit", entry=first["id"], text="Canary second")
    mika.do("star", entry=first["id"])
    leaver.do("reveal", entry=leaver.do("say", text="Canary whisper", to=[mika.seat])[0]["id"])
    mika.do("say", text="/w Canary Jones I heard you")
    for audience in ("table", "gm", "self", "blind"):
        leaver.do("roll", expression="2d6 [canary tag] + 1 [canary 2d4] canary label", audience=audience)
    gm.do("undo", command=leaver.do("say", text="Canary undone")[0]["command"])
    leaver.do("roll.save", name="Canary button", expression="1d6")
    leaver.call("PUT", f"/characters/{leaver.character}/notes/notes", {"text": "Canary notes", "revision": 0})
    leaver.post("/tokens", name="Canary bot")
    party.dive()
    attempt = leaver.do("tva.attempt", attribute="force", faces=[4, 4, 4])[0]
    leaver.do("session.account", text="Canary account")
    leaver.post("/campaigns", title="Canary's own", game="timeless")
    removed_from = Caller("Hal").found()
    leaver.join(removed_from).do("say", text="Canary elsewhere")
    removed_from.do("seat.remove", seat=leaver.seat)

    assert leaver.call("DELETE", "/me").status_code == 204
    assert leaver.call("GET", "/me").status_code == 401
    everything = str(every_row())
    assert ("canary" in everything.lower(), leaver.id in everything) == (False, False)
    assert attempt | {"speaker": "Former player"} in mika.log()
    assert "Whisper to Former player" in mika.page().text

    file = exported(gm)
    with unpack(io.BytesIO(json.dumps(file).encode())) as unpacked:
        assert set(audit(unpacked).findings) == {Finding.PROVEN, Finding.CONSISTENT}
    assert imported(file).log()


def test_when_the_only_gm_goes_the_campaign_is_archived_without_their_secrets_or_links(party, client):
    gm, ren = party.gm, party.ren
    props.prepare(gm, "note", "Canary note", image=props.upload(gm, props.picture()).json()["id"])
    props.prepare(gm, gm_text="Canary back", revealed=True)
    link = gm.post(f"/campaigns/{gm.campaign}/shares", kind="log")["url"]
    assert [each["fate"] for each in gm.get("/me")["if_deleted"]] == ["archived"]
    assert gm.call("DELETE", "/me").status_code == 204

    assert "Canary" not in str(every_row())
    assert (props.titles(ren), every_row()["Image"]) == (["The telegram"], [])
    assert client.get(link).status_code == 404
    assert "archived" in ren.refused("say", text="Hello?")
    assert [status(each, "POST", "/leave") for each in (ren, party.mika)] == [204, 204]
    assert tables_in_use() == {"Person", "Token", "Character"}


def test_a_campaign_with_another_gm_goes_on(party):
    party.gm.do("seat.role", seat=party.ren.seat, role="gm")
    props.prepare(party.gm, "note", "Who did it")
    assert party.gm.call("DELETE", "/me").status_code == 204
    assert props.titles(party.ren) == ["Who did it"]
    assert party.mika.do("say", text="On we go")


def test_deleting_an_account_takes_its_password():
    ren = Caller("Ren")
    person = Person.objects.get()
    person.username = "ren"
    person.set_password("the night train")
    person.save()
    assert ren.call("DELETE", "/me").status_code == 403
    assert ren.call("DELETE", "/me", {"password": "the night train"}).status_code == 204
    assert tables_in_use() == set()


def test_a_page_deletes_nothing_until_the_word_is_typed(party):
    gm, ren = party.gm, party.ren
    pages = [
        (gm, f"{gm.table}files/"),
        (ren, f"/characters/{ren.character}/files/"),
        (ren, "/account/delete/"),
    ]
    assert ren.pages.post(pages[0][1], {"confirm": "delete"}).status_code == 403
    for caller, path in pages:
        assert "nothing is deleted" in caller.pages.post(path, {"confirm": "yes"}).text
        assert caller.pages.post(path, {"confirm": " Delete "}).url == "/"
    rows = every_row()
    assert [sorted(row["name"] for row in rows[name]) for name in ("Campaign", "Character", "Person")] == [
        [],
        ["Voss"],
        ["Gail", "Mika"],
    ]


def test_a_deleted_accounts_questions_are_erased_and_its_messages_call_on_nobody(party):
    leaver = Caller("Hal").join(party.gm)
    party.gm.do("seat.role", seat=leaver.seat, role="gm")
    leaver.do("question.ask", text="Canary, anyone?")
    leaver.do("say", text="/w Ren Canary")
    leaver.call("DELETE", "/me")
    assert "canary" not in str(every_row()).lower()
    assert calls.unseen(viewer(party.ren)) == []


def test_a_deleted_campaigns_page_says_so_in_the_words_that_an_outsider_gets_for_any_campaign(party):
    gm, outsider = party.gm, Caller("Otto")
    while_it_lasts = soup(outsider.pages.get(gm.table)).main
    status(gm, "DELETE")
    assert soup(party.ren.pages.get(gm.table)).main == while_it_lasts
    assert "was deleted" in while_it_lasts.h1.text


def test_a_character_can_retire_from_a_dive_that_was_archived(party):
    status(party.dive().gm, "POST", "/archive")
    assert party.ren.call("POST", f"/characters/{party.ren.character}/retire").status_code == 204
    assert party.ren.sheet()["standing"] is None
