from collections.abc import Mapping
from typing import Any

from rules.contract import Game, NewCharacter, Premise
from rules.dice.sources import Dice
from rules.library import Case, Offer, Prop
from rules.play import Tables
from rules.sufficiently_advanced import (
    basic_actions,
    conflicts,
    creation,
    effects,
    figures,
    pacing,
    plots,
    premises,
    projects,
    twists,
)
from rules.sufficiently_advanced.chronicle import SufficientlyAdvancedChronicler
from rules.sufficiently_advanced.glossary import GLOSSARY
from rules.sufficiently_advanced.introduction import introduce
from rules.sufficiently_advanced.practice import PRACTICE
from rules.sufficiently_advanced.scene import Hero, HouseRules, Party, PartyPlay, Scene
from rules.sufficiently_advanced.sheet import Sheet
from rules.sufficiently_advanced.traits import CharacterFields
from rules.sufficiently_advanced.views.actions import Actions, actions
from rules.sufficiently_advanced.views.stage import Portrait, Stage, portrait, stage
from rules.sufficiently_advanced.words import MENUS
from rules.welcome import Introduction
from rules.wording import counted


class SufficientlyAdvanced(Game[Sheet, Scene, HouseRules]):
    slug = "sufficiently_advanced"
    title = "Sufficiently Advanced"
    pitch = "The far future, with no dice. The more powerful you are, the less the story bends for you."
    credit = (
        "Sufficiently Advanced, second edition, is by Colin Fredericks. "
        "Some facts come from its reference wiki, suffadv.wikidot.com (CC BY-NC 3.0)."
    )
    character_noun = "a character"

    sheet = Sheet
    scene = Scene
    house_rules = HouseRules
    character_fields = CharacterFields
    practice = PRACTICE
    shipped_case = "case"
    chronicler = SufficientlyAdvancedChronicler()
    revisable = True
    glossary = GLOSSARY
    adjustable = figures.LABELS
    words = MENUS
    prop_fields = {"card": conflicts.Opponent}
    actions = (
        effects.UseTheme,
        effects.BuyPlotImmunity,
        effects.OverruleEffect,
        effects.ClearEffect,
        twists.TakeComplication,
        twists.OfferBadLuck,
        twists.AnswerBadLuck,
        twists.WithdrawBadLuck,
        twists.SufferForNeuroform,
        twists.Impose,
        twists.GrantAdvantage,
        twists.GiveTwists,
        plots.StartPlot,
        plots.PricePlot,
        plots.FundPlot,
        plots.ClosePlot,
        basic_actions.Attempt,
        basic_actions.SetAnswer,
        basic_actions.Push,
        basic_actions.SettleAttempt,
        basic_actions.DropAttempt,
        conflicts.OpenConflict,
        conflicts.TakeStand,
        conflicts.WeighSide,
        conflicts.Escalate,
        conflicts.SetStakes,
        conflicts.SettleConflict,
        conflicts.CallOffConflict,
        projects.PlanProject,
        projects.HastenProject,
        projects.EndProject,
        projects.SetTimeLadder,
        pacing.NewScene,
        pacing.Rest,
        creation.SetCoreValue,
    )

    def create(self, fields: CharacterFields, dice: Dice, tables: Tables) -> NewCharacter[Sheet]:
        return creation.create(fields)

    def join_table(self, play: PartyPlay) -> None:
        pacing.join_table(play)

    def leave_table(self, play: PartyPlay) -> None:
        pacing.leave_table(play)

    def open_session(self, play: PartyPlay) -> None:
        pacing.open_session(play)

    def revise(self, play: PartyPlay, fields: CharacterFields) -> None:
        creation.revise(play, fields)

    def adjust(self, play: PartyPlay, figure: str, value: int, reason: str) -> None:
        figures.adjust(play, figure, value, reason)

    def prop_offers(self, situation: Party, prop: Prop) -> list[Offer]:
        if prop.kind == "scene":
            return [Offer("Begin this scene", pacing.NewScene.action, {"prop": prop.id})]
        if prop.kind == "card":
            label = "Open a Conflict" if prop.known else "Reveal, and open a Conflict"
            return [Offer(label, conflicts.OpenConflict.action, {"card": prop.id}, for_a_character=True)]
        return []

    def case_offers(self, situation: Party, case: Case) -> list[Offer]:
        return (
            [] if case.state == "running" else [Offer("Start the evening", "session.open", {"case": case.id})]
        )

    def sheet_figures(self, character: Hero) -> dict[str, Any]:
        return figures.of_sheet(character.sheet)

    def scene_figures(self, situation: Party, *, gm: bool) -> dict[str, Any]:
        return figures.of_scene(situation)

    def premises(self, situation: Party, character_id: str | None) -> dict[str, Premise]:
        return premises.premises(situation, character_id)

    def waiting_on(self, situation: Party, character_id: str | None) -> str | None:
        return pacing.waiting_on(situation, character_id)

    def summary(self, character: Hero) -> str:
        sheet = character.sheet
        return f"Tech {sheet.tech} · {counted(sheet.twists, 'Twist')} · {sheet.reserve} Reserve"

    def introduce(self, situation: Party, character_id: str, notes: Mapping[str, str]) -> Introduction:
        return introduce(situation.character(character_id))

    def sheet_view(self, character: Hero) -> Portrait:
        return portrait(character)

    def stage_view(self, situation: Party) -> Stage:
        return stage(situation)

    def actions_view(self, situation: Party, character_id: str) -> Actions:
        return actions(situation, character_id)

    def actions_depend_on(self, situation: Party, character_id: str) -> object:
        party = [(hero.id, hero.name, hero.sheet.traits) for hero in situation.characters.values()]
        return situation.scene, situation.character(character_id).sheet, party

    def console_view(self, situation: Party) -> Stage:
        return stage(situation)


SUFFICIENTLY_ADVANCED = SufficientlyAdvanced()
