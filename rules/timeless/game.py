from collections.abc import Mapping
from typing import Any

from rules.contract import Game, NewCharacter, Premise
from rules.dice.sources import Dice
from rules.guests import host_of, who
from rules.library import Case, Offer
from rules.play import Tables
from rules.refusals import Refusal
from rules.timeless import bending, figures, premises, quests, views
from rules.timeless.chronicle import TimelessChronicler
from rules.timeless.glossary import GLOSSARY
from rules.timeless.introduction import introduce
from rules.timeless.practice import PRACTICE
from rules.timeless.scene import Circle, HouseRules, Scene, TimelessPlay, acting_soul
from rules.timeless.soul import PSYCHE, NewSoul, Sheet, Soul
from rules.welcome import Introduction
from rules.wording import listed, signed


class Timeless(Game[Sheet, Scene, HouseRules]):
    slug = "timeless"
    title = "Timeless D20"
    pitch = "Be reborn from world to world, and bend each one with what your past lives knew."
    credit = "The d20 variant of Timeless, by Frank Mitchell."
    character_noun = "a soul"
    visits_as = "Timeless souls"

    sheet = Sheet
    scene = Scene
    house_rules = HouseRules
    character_fields = NewSoul
    practice = PRACTICE
    shipped_case = "case"
    chronicler = TimelessChronicler()
    revisable = True
    currencies = (PSYCHE,)
    glossary = GLOSSARY
    adjustable = {"psyche": PSYCHE}
    actions = (
        bending.Propose,
        bending.SetTerms,
        bending.Weigh,
        bending.Offer,
        bending.Withdraw,
        bending.Roll,
        bending.DescribeBacklash,
        quests.OpenQuest,
        quests.Attend,
        quests.CloseQuest,
    )

    def create(self, fields: NewSoul, dice: Dice, tables: Tables) -> NewCharacter[Sheet]:
        return NewCharacter(fields.name, fields.sheet)

    def leave_table(self, play: TimelessPlay) -> None:
        soul, scene = play.actor, play.scene
        for by_soul in (scene.proposals, scene.last_rolls, scene.backlashes):
            by_soul.pop(soul.id, None)
        quests.leave(play, soul)

    def revise(self, play: TimelessPlay, fields: NewSoul) -> None:
        soul = acting_soul(play)
        if host_of(soul):
            raise Refusal(f"{soul.name} is only a guest here. Its player can edit it from its own sheet.")
        before = {"name": soul.name, **soul.sheet.model_dump()}
        changed = [name for name, value in fields.model_dump().items() if value != before[name]]
        if changed:
            soul.name, soul.sheet = fields.name, fields.sheet
            text = f"{before['name']} is edited: {listed(name.replace('_', ' ') for name in changed)}."
            play.announce("timeless.revise", text, soul, **who(soul), changed=changed)

    def adjust(self, play: TimelessPlay, figure: str, value: int, reason: str) -> None:
        figures.adjust(play, figure, value, reason)

    def case_offers(self, situation: Circle, case: Case) -> list[Offer]:
        return (
            []
            if situation.scene.quest
            else [Offer("Begin the Quest", quests.OpenQuest.action, {"case": case.id})]
        )

    def sheet_figures(self, character: Soul) -> dict[str, Any]:
        return figures.of_sheet(character)

    def scene_figures(self, situation: Circle, *, gm: bool) -> dict[str, Any]:
        return figures.of_scene(situation)

    def premises(self, situation: Circle, character_id: str | None) -> dict[str, Premise]:
        if character_id is None:
            return premises.of_the_console(situation)
        return premises.of_a_soul(situation, situation.character(character_id))

    def waiting_on(self, situation: Circle, character_id: str | None) -> str | None:
        proposals = situation.scene.proposals
        if character_id:
            proposal = proposals.get(character_id)
            return (
                f"Roll against DC {proposal.terms.dc}, or withdraw" if proposal and proposal.offered else None
            )
        unweighed = [
            soul.name
            for key, soul in situation.characters.items()
            if key in proposals and not proposals[key].offered
        ]
        return f"Offer {listed(unweighed)} a DC" if unweighed else None

    def summary(self, character: Soul) -> str:
        return " · ".join(
            filter(None, [f"Psyche {signed(character.balance(PSYCHE))}", character.sheet.incarnation])
        )

    def introduce(self, situation: Circle, character_id: str, notes: Mapping[str, str]) -> Introduction:
        return introduce(situation.character(character_id))

    def sheet_view(self, character: Soul) -> views.SoulSheet:
        return views.soul_sheet(character)

    def stage_view(self, situation: Circle) -> views.Stage:
        return views.stage(situation)

    def actions_view(self, situation: Circle, character_id: str) -> views.Actions:
        return views.actions(situation, situation.character(character_id))

    def actions_depend_on(self, situation: Circle, character_id: str) -> object:
        scene = situation.scene
        own = scene.proposals.get(character_id), scene.last_rolls.get(character_id)
        return situation.character(character_id), own, scene.quests_begun, scene.quest and scene.quest.title

    def console_view(self, situation: Circle) -> views.Console:
        return views.console(situation)


TIMELESS = Timeless()
