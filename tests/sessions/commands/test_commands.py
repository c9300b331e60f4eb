"""What holds for any command, by the API."""

from uuid import uuid4

import pytest

from sessions.models import Command, Entry
from tests.support.cast import Caller


def test_one_command_sent_twice_has_one_effect(party):
    party.dive()
    command = str(uuid4())
    first = party.ren.do("tva.attempt", id=command, attribute="force")
    assert party.ren.do("tva.attempt", id=command, attribute="Force ", risky=False) == first
    assert party.ren.sheet()["heart_rate"] == 60 + first[0]["facts"]["total"]
    assert [entry["kind"] for entry in party.ren.log()].count("tva.attempt") == 1


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_a_repeat_gets_its_first_result_though_its_sender_has_lost_the_role(party, role):
    sol, command = Caller("Sol").join(party.gm), str(uuid4())
    party.gm.do("seat.role", seat=sol.seat, role="gm")
    first = sol.do("session.open", id=command)
    party.gm.do("seat.role", seat=sol.seat, role=role)
    assert sol.do("session.open", id=command) == first
    sol.refused("session.close", 409, id=command)
    sol.refused("session.close", 403)


def test_an_id_used_again_for_something_else_is_a_conflict(party):
    command = str(uuid4())
    party.ren.do("say", id=command, text="one")
    assert party.ren.send("say", id=command, text="two").status_code == 409
    assert party.mika.send("say", id=command, text="one").status_code == 409


def test_a_refusal_writes_nothing_and_leaves_its_id_free(party):
    party.dive()
    command, before = str(uuid4()), (Command.objects.count(), Entry.objects.count(), party.ren.sheet())
    assert "takes 3 dice" in party.ren.refused(
        "tva.attempt", id=command, attribute="force", faces=[6, 6, 6, 6]
    )
    assert (Command.objects.count(), Entry.objects.count(), party.ren.sheet()) == before
    party.ren.do("tva.attempt", id=command, attribute="force")


def test_an_entry_has_the_published_fields(party):
    command = str(uuid4())
    (entry,) = party.ren.do("say", id=command, text="Hello")
    assert entry.keys() >= {"id", "at"}
    assert entry.items() >= {"command": command, "kind": "say", "text": "Hello", "undone": False}.items()
    assert entry["facts"] == {}


def test_real_dice_are_the_gms_until_the_campaign_allows_them(party):
    party.ren.refused("roll", 403, expression="2d6", faces=[1, 2])
    (entry,) = party.gm.do("roll", expression="2d6", faces=[1, 2])
    assert entry["facts"].items() >= {"faces": [1, 2], "total": 3, "real_dice": True}.items()
    assert "proof" not in entry["facts"]
    party.gm.do("campaign.configure", players_enter_dice=True)
    assert party.ren.do("roll", expression="2d6", faces="5, 6")[0]["facts"]["total"] == 11


def test_only_the_gm_acts_for_someone_else(party):
    party.dive()
    party.mika.refused("tva.attempt", 403, attribute="force", character=party.ren.character)
    party.gm.do("tva.attempt", attribute="force", character=party.ren.character, faces=[4, 4, 4])
    assert party.ren.sheet()["heart_rate"] == 72


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"action": "dance"}, "no action called 'dance'"),
        ({"action": "say"}, "Text is needed"),
        ({"action": "say", "text": "x" * 4001}, "limited to 4000 characters"),
        ({"action": "say", "text": "a\x00b"}, "control character"),
        ({"action": "say", "text": "hi", "colour": "red"}, "Colour is not a field here"),
        ({"action": "say", "text": "hi", "id": "7"}, "Id is wrong"),
        ({"action": "say", "text": "hi", "faces": [3]}, "takes no dice"),
    ],
)
def test_bad_input_is_refused_with_its_cause(party, fields, cause):
    fields = dict(fields)
    assert cause in party.gm.refused(fields.pop("action"), **fields)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 422),
        (b"[]", 422),
        (b"\xff", 422),
        (b"[" * 5000, 422),
        (b'{"text": "%s"}' % (b"x" * 70_000), 413),
    ],
    ids=["broken", "list", "not text", "nested", "large"],
)
def test_a_bad_body_is_refused(party, body, status):
    response = party.ren.call("POST", f"/campaigns/{party.ren.campaign}/commands", body)
    assert (response.status_code, list(response.json())) == (status, ["detail"])


def test_no_token_is_401_and_no_seat_is_404(party):
    outsider = Caller("Olga")
    outsider.campaign = party.gm.campaign
    outsider.refused("say", 404, text="Hello")
    outsider.token = "pt_wrong"
    outsider.refused("say", 401, text="Hello")


def test_commands_past_the_rate_are_refused_for_that_seat_alone(party, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr("time.time", lambda: 1_800_000_000.0)
    statuses = [party.ren.send("dance").status_code for _ in range(101)]
    assert statuses == [422] * 100 + [429]
    party.mika.do("say", text="Still here")


def test_paging_back_while_entries_arrive_repeats_and_skips_nothing(party):
    for number in range(60):
        party.ren.do("say", text=f"line {number}")
    log = f"/campaigns/{party.ren.campaign}/log?q=LINE"
    newest = party.mika.get(log)
    party.ren.do("say", text="line 60")
    earlier = party.mika.get(f"{log}&before={newest['before']}")
    assert earlier["before"] is None
    assert [entry["text"] for entry in earlier["entries"] + newest["entries"]] == [
        f"line {n}" for n in range(60)
    ]


def test_the_api_describes_every_action(client):
    schemas = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    commands = [schemas[each["$ref"].rpartition("/")[2]] for each in schemas["Command"]["oneOf"]]
    by_name = {each["properties"]["action"]["const"]: each for each in commands}
    assert by_name.keys() >= {"say", "roll", "undo", "adjust", "session.open", "tva.attempt"}
    assert by_name["tva.influence"]["properties"]["cp"]["minimum"] == 1
