"""Every action, as a command that is valid at that moment, from every standing that a person can have."""

from copy import copy

import pytest

from characters.games import all_games
from sessions.commands.parsing import TABLE_ACTIONS
from tests.hosting.access import rehearsal
from tests.hosting.access.world import onlookers, undone
from tests.support.cast import Caller

# What the GM, the player whom it concerns, and another player get. Those two name that player's character.
GM_ONLY = {"gm": 200, "owner": 403, "player": 403}
FOR_A_CHARACTER = {"gm": 200, "owner": 200, "player": 403}
FOR_ONESELF = {"gm": 200, "owner": 200, "player": 200}
ONLY_ONES_OWN = {"gm": 403, "owner": 200, "player": 403}
# To anyone else, someone's secret entry or unseated character does not exist.
UNSEEN_BY_OTHERS = {"gm": 422, "owner": 200, "player": 422}
ONLOOKERS = {"spectator": 403, "removed": 404, "outsider": 404, "anonymous": 401}


def _each(verdicts, names, game=""):
    return {f"{game}.{name}".lstrip("."): verdicts for name in names.split()}


EXPECTED = {
    **_each(FOR_A_CHARACTER, "say roll character.revise seat.rename"),
    **_each(FOR_ONESELF, "roll.save star session.account"),
    **_each(ONLY_ONES_OWN, "say.edit say.retract seat.companion"),
    **_each(UNSEEN_BY_OTHERS, "reveal seat.character"),
    **_each(GM_ONLY, "undo adjust session.open session.close seat.role seat.remove seat.hand_over"),
    **_each(GM_ONLY, "knock.let_in knock.turn_away"),
    **_each(GM_ONLY, "session.schedule campaign.configure campaign.house_rules campaign.table"),
    **_each(GM_ONLY, "prop.create prop.edit prop.reveal prop.hide prop.tick prop.delete"),
    **_each(
        GM_ONLY,
        "prop.put_away prop.order prop.move prop.change_kind prop.duplicate prop.complete clue.reveal",
    ),
    **_each(GM_ONLY, "case.create case.edit case.start case.close case.delete case.duplicate case.order"),
    **_each(FOR_A_CHARACTER, "prop.give prop.roll"),
    **_each(FOR_A_CHARACTER, "hand.raise question.answer"),
    **_each(GM_ONLY, "spotlight.give prop.show question.ask"),
    **_each(FOR_ONESELF, "note.create"),
    **_each(UNSEEN_BY_OTHERS, "note.edit note.delete"),
    **_each(FOR_A_CHARACTER, "prepare attempt talent influence accept eject use borrow buy retire", "tva"),
    **_each(FOR_A_CHARACTER, "choose_talent choose_technique reach_mentor arrange_meeting edit_file", "tva"),
    **_each(GM_ONLY, "start_dive bench join_dive change_static set_threshold mark_scene mark_risky", "tva"),
    **_each(GM_ONLY, "ask note_processed note_intelligence debrief seek_out injure die correct", "tva"),
    **_each(FOR_A_CHARACTER, "move track own_move", "custom"),
    **_each(GM_ONLY, "define", "custom"),
    **_each(FOR_A_CHARACTER, "propose withdraw roll", "timeless"),
    **_each(GM_ONLY, "set_terms weigh offer backlash open_quest attend close_quest", "timeless"),
    **_each(
        FOR_A_CHARACTER,
        """use_theme plot_immunity complication answer_bad_luck start_plot fund_plot attempt push drop_attempt
        take_stand escalate plan_project hasten_project end_project rest set_core_value""",
        "sufficiently_advanced",
    ),
    **_each(
        GM_ONLY,
        """overrule_effect clear_effect offer_bad_luck withdraw_bad_luck suffer_for_neuroform impose
        grant_advantage give_twists price_plot close_plot set_answer settle_attempt open_conflict weigh_side
        set_stakes settle_conflict call_off_conflict set_time_ladder new_scene""",
        "sufficiently_advanced",
    ),
}


def test_every_action_has_its_row():
    actions = [*TABLE_ACTIONS, *(action for game in all_games() for action in game.actions)]
    assert {action.action for action in actions} == EXPECTED.keys()


def _verdicts_in(game, verdicts):
    troupe = rehearsal.gather(game)
    others = {"gm": troupe.gm, "player": Caller("Noor").join(troupe.gm), **onlookers(troupe.gm)}
    others["outsider"].campaign = troupe.gm.campaign
    others["anonymous"] = copy(troupe.gm)
    others["anonymous"].token = ""

    def try_as_everyone(sender, action, fields):
        by_gm = sender is troupe.gm
        if action in verdicts or by_gm != (EXPECTED[action] is GM_ONLY):
            return
        if action == "seat.character" and not fields:
            return  # That empties the sender's own seat, whoever they are.
        named = fields if by_gm else {"character": sender.character} | fields
        verdicts[action] = {}
        for standing, caller in (others | {"owner": troupe.ren if by_gm else sender}).items():
            with undone():
                response = caller.send(action, **(fields if caller is sender else named))
            verdicts[action][standing] = response.status_code

    rehearsal.rehearse(troupe, try_as_everyone)


@pytest.mark.slow
def test_an_action_is_carried_out_for_those_it_is_for_and_refused_to_everyone_else(db):
    verdicts = {}
    for game in all_games():
        _verdicts_in(game.slug, verdicts)
    assert verdicts == {action: expected | ONLOOKERS for action, expected in EXPECTED.items()}


@pytest.mark.parametrize(
    "fields", [{"action": "say", "text": "Halt", "npc": "The porter"}, {"action": "roll", "expression": "1d6", "faces": [6]}]
)  # fmt: skip
def test_some_fields_of_a_players_action_are_for_the_gm(party, fields):
    fields = dict(fields)
    action = fields.pop("action")
    assert [each.send(action, **fields).status_code for each in (party.gm, party.ren)] == [200, 403]
