"""What a game may ask of the library, tried with hooks put on a real game."""

import pytest

from rules import Action, Audience, Input, RealDice
from rules.tva import TVA
from sessions.commands.context import CommandContext
from sessions.commands.table import Table
from sessions.library.for_rules import CampaignLibrary
from sessions.models import Campaign, Case, Prop
from tests.support.props import edit, library, new_case, prepare, read, titles


class Details(Input):
    colour: str = ""
    cleared: str = ""


class Embark(Action):
    action = "tva.embark"

    case: str
    colour: object = "red"

    def apply(self, play):
        case = play.library.case(self.case)
        play.tell(Audience.TABLE, self.action, f"Off to {case.title}.")
        play.library.start_case(case.id)
        play.library.create("card", "A contact", details={"colour": self.colour}, to=[play.actor.id])


@pytest.fixture(autouse=True)
def hooks(monkeypatch):
    def credit_clue(play, clue):
        play.award(play.actor, "CP", 3, clue.grade)
        play.tell(Audience.TABLE, "tva.credited", f"{play.actor.name}: {clue.grade}.")

    hooks = {
        "actions": [*TVA.actions, Embark],
        "prop_fields": {"card": Details},
        "public_details": ["colour"],
        "clue_grades": ["vital", "useful"],
        "credit_clue": credit_clue,
        "cleared_for": lambda situation, prop: prop.details.get("cleared", "").split() or None,
    }
    for name, hook in hooks.items():
        monkeypatch.setitem(vars(TVA), name, hook)


def test_a_rule_starts_a_case_and_makes_a_card_in_one_command_which_undo_puts_back(party):
    gm, case = party.gm, new_case(party.gm, briefing="Go.")
    entries = gm.do("tva.embark", case=case, character=party.ren.character)
    assert (titles(party.ren), titles(party.mika)) == (["The Night Train", "A contact"], ["The Night Train"])
    gm.do("undo", command=entries[0]["command"])
    assert (library(party.ren), library(gm)) == ([], ["The Night Train"])


def test_undo_keeps_in_secret_a_card_that_the_gm_has_since_written_on(party):
    entries = party.gm.do("tva.embark", case=new_case(party.gm), character=party.ren.character)
    edit(party.gm, entries[-1]["facts"]["prop"], gm_text="An hour's work")
    party.gm.do("undo", command=entries[0]["command"])
    assert (library(party.ren), library(party.gm)) == ([], ["A contact"])


def test_a_request_that_is_refused_leaves_nothing_done(party):
    case = new_case(party.gm, briefing="Go.")
    party.gm.refused("tva.embark", case=case, character=party.ren.character, colour=7)
    assert library(party.ren) == []


def test_a_rule_finds_nothing_of_a_case_whose_import_is_unfinished(party):
    case = new_case(party.gm, briefing="Go.")
    for rows in (Case.objects, Prop.objects):
        rows.update(readers="")
    table = Table(Campaign.objects.get())
    found = CampaignLibrary(CommandContext(table, table.seat(party.gm.seat), RealDice([]), None))
    assert (found.cases(), found.props(case=case)) == ([], [])


def test_a_rule_cannot_tell_a_player_that_a_secret_case_exists(party):
    case = new_case(party.gm)
    assert party.ren.refused("tva.embark", case=case) == party.ren.refused("tva.embark", case="neverwas")


def test_one_command_reveals_a_clue_and_credits_its_finder_once(party):
    gm, ren = party.gm, party.ren
    assert "vital, useful" in gm.refused("prop.create", kind="clue", title="Ash", grade="fine")
    clue = prepare(gm, "clue", "Ash", grade="Vital")
    shown, credit = gm.do("clue.reveal", prop=clue, finder=ren.character)
    assert (shown["text"], credit["text"]) == ("Revealed the clue “Ash”, found by Okafor.", "Okafor: vital.")
    assert "already been found" in gm.refused("clue.reveal", prop=clue, finder=ren.character)
    gm.do("undo", command=shown["command"])
    assert (library(ren), read(gm, clue)["finder"]) == ([], None)


def test_a_prop_goes_only_to_those_cleared_for_it_and_they_see_only_its_public_details(party):
    card = prepare(party.gm, "card", details={"colour": "purple", "cleared": party.ren.character})
    assert "cleared" in party.gm.refused("prop.reveal", prop=card, to=[party.mika.seat])
    party.gm.do("prop.reveal", prop=card)
    assert (read(party.ren, card)["details"], library(party.mika)) == ({"colour": "purple"}, [])


def test_details_outlive_a_change_of_kind(party):
    card = prepare(party.gm, "card", details={"colour": "red"})
    edit(party.gm, card, kind="note")
    assert read(party.gm, card)["extra"] == {"colour": "red"}
    edit(party.gm, card, kind="card")
    assert read(party.gm, card)["details"] == {"colour": "red"}
