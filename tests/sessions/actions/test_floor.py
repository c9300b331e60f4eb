"""Raised hands, the spotlight, a question to all, and a prop held up."""

from tests.support import props


def marked(viewer, mark):
    """The characters whose meter bears this mark, on the viewer's page."""
    meters = viewer.page().select(f'#stage .meter:has([aria-label="{mark}"])')
    return [meter.select_one("h3 a").text for meter in meters]


def test_everyone_sees_a_raised_hand_until_it_is_lowered(party):
    party.ren.do("hand.raise")
    assert marked(party.gm, "Hand up") == marked(party.mika, "Hand up") == ["Okafor"]
    party.ren.do("hand.raise", raised=False)
    assert marked(party.gm, "Hand up") == []


def test_a_hand_that_is_already_up_adds_nothing_to_the_log(party):
    assert [len(party.ren.do("hand.raise")) for _ in range(2)] == [1, 0]


def test_one_character_has_the_spotlight_and_it_lowers_only_their_hand(party):
    for player in (party.ren, party.mika):
        player.do("hand.raise")
    party.gm.do("spotlight.give", character=party.ren.character)
    assert (marked(party.gm, "In the spotlight"), marked(party.gm, "Hand up")) == (["Okafor"], ["Voss"])
    party.gm.do("spotlight.give", character=party.mika.character)
    assert marked(party.ren, "In the spotlight") == ["Voss"]
    party.gm.do("spotlight.give")
    assert marked(party.ren, "In the spotlight") == []


def test_neither_hands_nor_the_spotlight_outlast_the_session(party):
    party.gm.do("session.open")
    party.ren.do("hand.raise")
    party.gm.do("spotlight.give", character=party.mika.character)
    party.gm.do("session.close")
    assert marked(party.gm, "Hand up") == marked(party.gm, "In the spotlight") == []


def test_a_question_with_no_words_asks_what_everyone_does(party):
    party.gm.do("question.ask")
    assert party.mika.log()[-1]["text"] == "What do you do?"


def test_showing_a_prop_reveals_its_players_side_and_no_more(party):
    telegram = props.prepare(party.gm, text="Come at once.", gm_text="It is forged.")
    party.gm.do("prop.show", prop=telegram)
    shown = party.ren.page(f"{party.ren.table}props/{telegram}/?shown").text
    assert "Come at once." in shown
    assert "forged" not in shown
