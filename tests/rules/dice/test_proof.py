"""Checking a log's rolls, with faces worked out here from the published method."""

import hashlib
import hmac

import pytest

from rules.dice.proof import Auditor, chain_name, face

SECRETS = [f"{number:064x}" for number in range(4)]


def hashed(secret):
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def by_the_method(secret, command, index, sides):
    for retry in range(99):
        digest = hmac.new(bytes.fromhex(secret), f"{command}:{index}:{retry}".encode(), hashlib.sha256)
        number = int(digest.hexdigest()[:8], 16)
        if number // sides < 2**32 // sides:
            return 1 + number % sides
    raise AssertionError("no number was accepted")


def roll(turn, *, first=0, seat="ren", audience="table", to=None):
    """The entry for `1d20 + 4dF`, rolled with the `turn`th secret."""
    secret, command = SECRETS[turn], f"command {turn}"
    faces = [by_the_method(secret, command, first, 20)]
    faces += [(-1, 0, 1)[by_the_method(secret, command, first + n, 3) - 1] for n in (1, 2, 3, 4)]
    proof = {
        "secret": secret,
        "commitment": hashed(secret),
        "next": hashed(SECRETS[turn + 1]),
        "first": first,
    }
    facts = {"sides": [20, *"FFFF"], "faces": faces, "proof": proof, "to": to}
    return {
        "kind": "roll",
        "command": command,
        "seat": seat,
        "audience": audience,
        "amends": None,
        "facts": facts,
    }


def findings(*entries):
    return list(map(Auditor().check, entries))


# Almost half of all numbers are rejected for a die of 2**31 + 1 sides.
@pytest.mark.parametrize("sides", [1, 6, 10_000, 2**31 + 1])
def test_a_face_is_the_first_number_that_favours_no_side(sides):
    for index in range(12):
        assert face(SECRETS[1], "a command", index, sides) == by_the_method(
            SECRETS[1], "a command", index, sides
        )


def test_a_roll_is_proven_by_the_commitment_of_the_roll_before():
    talk = {"kind": "say", "facts": {}}
    assert findings(roll(0), talk, roll(1), roll(2)) == ["consistent", None, "proven", "proven"]


def test_a_roll_with_another_secret_than_was_promised_is_wrong():
    assert findings(roll(0), roll(2)) == ["consistent", "wrong"]


def test_an_altered_face_or_commitment_is_wrong():
    altered_face, altered_commitment = roll(0), roll(0)
    altered_face["facts"]["faces"][0] += 1
    altered_commitment["facts"]["proof"]["commitment"] = hashed(SECRETS[1])
    assert findings(altered_face) == findings(altered_commitment) == ["wrong"]


def test_the_rolls_of_one_command_share_its_secret_and_its_finding():
    assert findings(roll(0), roll(1), roll(1, first=5)) == ["consistent", "proven", "proven"]


@pytest.mark.parametrize(
    "other", [{"seat": "mika"}, {"audience": "gm"}, {"audience": "whisper", "to": ["mika"]}], ids=str
)
def test_each_seat_has_a_chain_for_each_audience(other):
    assert findings(roll(0), roll(2, **other), roll(1)) == ["consistent", "consistent", "proven"]


def test_a_whispers_chain_is_the_same_in_whatever_order_its_seats_are_named():
    assert chain_name("whisper", ["sol", "mika", "sol"]) == "whisper:mika:sol"


def test_a_revealed_roll_is_checked_against_the_command_that_made_it_and_breaks_no_chain():
    revealed = roll(2) | {"command": "the reveal", "amends": "command 2"}
    assert findings(roll(0), revealed, roll(1)) == ["consistent", "consistent", "proven"]


def test_no_commitment_outlives_new_secrets():
    replaced = {"kind": "dice.new_secrets", "facts": {}}
    assert findings(roll(0), replaced, roll(2)) == ["consistent", None, "consistent"]
