"""Takes up each scripted campaign at the steps where it was left waiting, and then runs a case in it."""

from tests.support import props

SA = "sufficiently_advanced"


def play_on(gm, ren):
    _BY_GAME[gm.get(f"/campaigns/{gm.campaign}")["game"]](gm, ren)
    assert 1 <= ren.do("roll", expression="1d6")[0]["facts"]["total"] <= 6
    _run_a_case(gm, ren)


def _tva(gm, ren):
    before = ren.sheet()["heart_rate"]
    attempt = ren.do("tva.attempt", attribute="force", faces=[3, 3, 3, 3])[0]
    assert attempt["facts"]["intent"] == "Hold the door"
    assert ren.sheet()["heart_rate"] == before + 12
    gm.do("timeless.offer", character=ren.character)
    assert ren.do("timeless.roll", dc=12, faces=[20])[0]["facts"]["intent"] == "Stop the train."
    gm.do("tva.debrief", completed=True)
    assert ren.sheet()["standing"] is None


def _timeless(gm, ren):
    assert ren.do("timeless.roll", dc=12, faces=[20])[0]["facts"]["intent"] == "Catch the last ferry."
    before = ren.sheet()["psyche"]
    gm.do("timeless.close_quest")
    assert ren.sheet()["psyche"] == before + 3  # for being there from start to end


def _sufficiently_advanced(gm, ren):
    (ninefold,) = (
        seat["character"] for seat in gm.get(f"/campaigns/{gm.campaign}")["seats"] if seat["name"] == "Mika"
    )
    assert "An old backup wakes" in gm.do(f"{SA}.answer_bad_luck", character=ninefold, accept=True)[0]["text"]
    (rematch,) = gm.scene()["conflicts"]
    stand = {"conflict": rematch, "capability": "metatech", "core_value": "Kinship", "profession": "Advocate"}
    ren.do(f"{SA}.take_stand", **stand)
    gm.do(f"{SA}.take_stand", character=ninefold, **stand)
    assert "“The rematch” is settled" in gm.do(f"{SA}.settle_conflict", conflict=rematch)[0]["text"]


def _custom(gm, ren):
    assert ren.do("custom.move", move="own:Knife", faces=[3, 2])[0]["facts"]["outcome"] == "Partial"
    gm.do("custom.track", character=ren.character, track="suspicion", by=1)
    assert gm.scene()["secrets"][ren.character] == {"suspicion": 3}
    assert "suspicion" not in str([ren.sheet(), ren.scene(), ren.log()]).lower()


_BY_GAME = {"tva": _tva, "timeless": _timeless, SA: _sufficiently_advanced, "custom": _custom}


def _run_a_case(gm, ren):
    """Older props are found and linked to like new ones, and those that were hidden still are."""
    case = props.new_case(gm, "The morning after")
    text = "Left at [[Trieste Centrale]] by [[The porter]]."
    clue = props.prepare(gm, "clue", "A wet ticket", text=text, case=case)
    gm.do("case.start", case=case)
    gm.do("clue.reveal", prop=clue, finder=ren.character)
    assert props.read(ren, clue)["text"] == "Left at [[Trieste Centrale]] by The porter."
    assert props.library(ren, "gulls") == ["Trieste Centrale"]
    assert (props.library(ren, "signalman"), props.library(gm, "signalman")) == ([], ["Who did it"])
