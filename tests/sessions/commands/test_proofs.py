"""Dice that can be checked."""

import hashlib

import pytest

from rules.dice.proof import Auditor, Finding, faces_follow
from sessions.actions.reseeding import replace_pending_secrets
from sessions.models import Seat
from tests.support.dice import vectors, with_a_face_altered


def findings(log):
    auditor = Auditor()
    return [finding for entry in log if (finding := auditor.check(entry))]


@pytest.mark.parametrize("roll", vectors())
def test_the_published_vectors_pass_and_an_altered_face_fails(roll):
    assert faces_follow(roll["command"], roll | {"proof": roll})
    assert not faces_follow(roll["command"], with_a_face_altered(roll) | {"proof": roll})


def test_a_roll_uses_the_secret_that_was_committed_to_before_it(party):
    promised = party.mika.get(f"/campaigns/{party.mika.campaign}")["commitments"][f"{party.ren.seat}:table"]
    secret = party.ren.do("roll", expression="3d6")[0]["facts"]["proof"]["secret"]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == promised


def test_no_readers_chain_has_a_gap(party):
    for _ in range(2):
        for line in ("/r d6", "/gr d6", "/br d6", "/sr d6", "/w Mika /r d6"):
            party.ren.do("say", text=line)
    for caller, chains in ((party.gm, 3), (party.ren, 4), (party.mika, 2)):
        assert findings(caller.log()) == [Finding.CONSISTENT] * chains + [Finding.PROVEN] * chains


def test_several_rolls_in_one_message_and_a_revealed_roll_check_out(party):
    party.ren.do("roll", expression="d6")
    party.ren.do("say", text="[[4dF]] and [[3d6!]]")
    party.ren.do("reveal", entry=party.ren.do("roll", expression="d20", audience="self")[0]["id"])
    assert findings(party.mika.log()) == ["consistent", "proven", "proven", "consistent"]


def test_a_roll_dropped_from_the_log_is_noticed(party):
    rolls = [party.ren.do("roll", expression="d6")[0] for _ in range(3)]
    assert findings([rolls[0], rolls[2]]) == [Finding.CONSISTENT, Finding.WRONG]


def test_a_pending_secret_is_in_nothing_that_anyone_receives(party):
    party.ren.do("roll", expression="d6")
    received = str([party.gm.page(), party.gm.log(), party.gm.get(f"/campaigns/{party.gm.campaign}")])
    pending = [secret for seat in Seat.objects.all() for secret in seat.dice_secrets.values()]
    assert len(pending) == 12
    assert [secret for secret in pending if secret in received] == []


def test_replacing_the_secrets_is_logged_and_is_not_taken_for_cheating(party):
    first = party.ren.do("roll", expression="d6")[0]["facts"]["proof"]
    replace_pending_secrets()
    assert party.ren.do("roll", expression="d6")[0]["facts"]["proof"]["commitment"] != first["next"]
    assert findings(party.mika.log()) == [Finding.CONSISTENT] * 2


def test_the_fairness_page_counts_the_servers_faces_that_its_reader_saw(party):
    faces = party.ren.do("roll", expression="60d6")[0]["facts"]["faces"]
    party.ren.do("roll", expression="5d6", audience="blind")
    party.gm.do("roll", expression="2d6", faces=[6, 6])
    page = party.mika.page(f"{party.mika.table}dice/")
    # 60 fair d6 give each face 10 times, with a standard deviation of 2.9.
    assert [" ".join(bar.get_text(" ").split()) for bar in page.select(".tally li")] == [
        f"{face} came up {faces.count(face)} times, where fair dice usually give 4 to 16"
        for face in range(1, 7)
    ]
