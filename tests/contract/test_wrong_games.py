"""The table keeps its promises whatever a game does, and says which rule is at fault."""

from uuid import uuid4

import pytest

from rules.dice import proof
from sessions.models import Seat
from tests.contract.audits import PremiseAudit, findings
from tests.contract.crooked import HUGE, Crooked
from tests.support.cast import Caller


@pytest.fixture
def gm(install, breached):
    install("tests.contract.crooked.CrookedBuilder")
    return Caller("Gail").found("tug")


@pytest.fixture
def ren(gm):
    return Caller("Ren").join(gm, game="tug", name="Ox", strength=3)


def meant_for(caller):
    return caller.get(f"/campaigns/{caller.campaign}")["meant_for"]


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
@pytest.mark.parametrize("then", ["refuse", "crash", "spoil_the_sheet"])
def test_dice_drawn_by_a_rule_that_breaks_off_are_never_seen_and_never_come_again(gm, ren, breached, then):
    ren.do("roll", expression="d6")
    key = str(uuid4())
    face = proof.face(Seat.objects.get(pk=ren.seat).dice_secrets["table"], key, 0, HUGE)
    sentence = ren.refused("tug.peek", id=key, then=then)
    assert breached() == ["tug.peek must neither refuse nor fail once it has drawn a die"]
    assert not any(map(str.isdigit, sentence))
    assert ren.refused("tug.peek", id=key, then="keep") == sentence
    ren.refused("roll", 409, id=key, expression="d20")
    assert (gm.log()[-1]["kind"], gm.log()[-1]["facts"], gm.scene()["hauled"]) == ("void", {}, 0)
    assert ren.do("tug.peek", then="keep")[0]["facts"]["faces"] != [face]
    assert findings(gm) == ["consistent", "proven"]
    assert "A roll is void" in ren.page().text


def test_a_hook_that_refuses_after_a_die_takes_the_tables_own_changes_back_with_it(gm, breached):
    gm.do("tug.measure", length=13)
    assert "omen" not in gm.refused("session.open")
    assert breached() == ["session.open must neither refuse nor fail once it has drawn a die"]
    assert gm.get(f"/campaigns/{gm.campaign}")["session"] is None


def test_a_refusal_of_real_dice_keeps_its_own_words(gm, ren):
    assert gm.refused("tug.peek", then="refuse", faces=[7]) == "You would have rolled 7."


@pytest.mark.parametrize("sides", [2, HUGE])
def test_each_roll_of_one_action_is_proven_to_its_own_audience(gm, ren, sides):
    watcher = Caller("Wen").watch(gm)
    for _ in range(6):
        ren.do("tug.scatter", to=["blind", "table", "gm", "self", "table"], sides=sides)
    for reader, each_time in ((watcher, 2), (ren, 4), (gm, 4)):
        assert findings(reader) == ["consistent"] * each_time + ["proven"] * each_time * 5
    assert [entry["facts"]["sides"] for entry in watcher.log()[-2:]] == [[sides + 4], [sides + 1]]


def test_no_proof_gives_away_another_audiences_dice_or_that_there_were_any(gm, ren):
    [shown] = ren.do("tug.scatter", to=["blind", "table"])
    hidden = gm.log()[-1]["facts"]
    secret = shown["facts"]["proof"]["secret"]
    assert hidden["faces"][0] not in [proof.face(secret, shown["command"], n, HUGE) for n in range(10)]
    assert hidden["proof"]["secret"] != secret
    assert shown["facts"]["proof"]["first"] == 0


def test_a_blind_roll_of_no_fixed_length_is_proven_beside_an_open_one(gm, ren):
    for _ in range(12):
        ren.do("tug.explode")
    assert findings(gm) == ["consistent"] * 2 + ["proven"] * 22


def test_dice_shown_to_two_audiences_are_proven_to_the_wider(gm, ren):
    for _ in range(2):
        ren.do("tug.misreport", how="repeat")
    assert findings(gm) == findings(ren) == ["consistent", "proven"]


@pytest.mark.parametrize(("how", "breach"), [("hide", "must show every roll"), ("reverse", "in that order")])
def test_a_misreported_roll_gets_no_proof_and_leaves_the_chain_whole(gm, ren, breached, how, breach):
    ren.do("roll", expression="d6")
    assert "proof" not in ren.do("tug.misreport", how=how)[0]["facts"]
    [said] = breached()
    assert said.startswith("tug.misreport")
    assert breach in said
    ren.do("roll", expression="d6")
    assert findings(ren) == ["consistent", "proven"]


def test_an_award_that_is_not_told_is_named_as_a_breach_and_can_still_be_read_and_undone(gm, ren, breached):
    [entry] = ren.do("tug.tip")
    assert breached() == ["tug.tip must tell of what it awards or charges"]
    assert (entry["text"], ren.sheet()["glory"]) == ("Ox: +2 Glory (A tip).", 2)
    gm.do("undo", command=entry["command"])
    assert ren.sheet()["glory"] == 0


def test_a_premise_that_is_secret_or_is_never_given_is_named(gm, ren):
    audit = PremiseAudit(Crooked(), gm.campaign)
    audit.look()
    gm.do("tug.measure", length=40)
    audit.look()
    assert audit.faults() == ["rope holds a secret", "tug.tip rests on tide, which is never given"]


def test_a_command_is_refused_only_if_a_premise_that_it_rests_on_and_names_has_changed(gm, ren):
    sol, seen = Caller("Sol").join(gm, game="tug", name="Wren"), meant_for(ren)
    sol.do("tug.haul")
    gm.do("session.open")
    ren.do("tug.brace", meant_for=seen)
    ren.do("tug.haul", meant_for=seen)
    assert ren.refused("tug.brace", meant_for=seen) == "Ox has hauled since."
    assert gm.refused("tug.brace", character=sol.character, meant_for=seen) == "Wren has hauled since."
    ren.do("tug.brace", meant_for={"rope": seen["rope"]})
    ren.do("tug.brace")


def test_a_repeat_gets_its_first_answer_whatever_it_is_now_meant_for(gm, ren):
    key, seen = str(uuid4()), meant_for(ren)
    first = ren.do("tug.brace", id=key, meant_for=seen)
    ren.do("tug.haul")
    assert ren.do("tug.brace", id=key, meant_for=seen) == ren.do("tug.brace", id=key) == first


def test_what_a_command_is_meant_for_is_limited_in_size(ren):
    assert "limited to 500" in ren.refused("tug.brace", meant_for={f"n{n}": "x" for n in range(501)})
    assert "limited to 40" in ren.refused("tug.brace", meant_for={"rope": "x" * 41})
