from collections.abc import Mapping
from typing import Any

from rules.contract import Game, NewCharacter, Premise
from rules.dice.sources import Dice
from rules.library import Case, Offer, Prop
from rules.play import Tables
from rules.tva import (
    attempts,
    cards,
    careers,
    console,
    corrections,
    debrief,
    dive,
    fates,
    figures,
    mentors,
    missions,
    offers,
    purchases,
    recruiting,
    static,
    tables,
    technique_use,
)
from rules.tva.agent import Sheet
from rules.tva.chronicle import TvaChronicler
from rules.tva.drafts.mission import draft
from rules.tva.glossary import GLOSSARY
from rules.tva.house_rules import HouseRules
from rules.tva.introduction import introduce
from rules.tva.practice import PRACTICE
from rules.tva.premises import premises
from rules.tva.scene import Agent, Scene, Team, TvaPlay
from rules.tva.techniques import Group
from rules.tva.views.actions import Actions, actions, depend_on
from rules.tva.views.console import Console
from rules.tva.views.console import console as console_view
from rules.tva.views.monitor import Monitor, monitor
from rules.tva.views.personnel_file import PersonnelFile, personnel_file
from rules.tva.words import CP, XP, Attribute, Grade
from rules.welcome import Introduction


class Tva(Game[Sheet, Scene, HouseRules]):
    slug = "tva"
    title = "TVA"
    pitch = "Dive into a broken timeline. Every die that you roll raises your heart rate."
    credit = "A Time Variance Authority fan hack of Lacuna Part I, by Jared Sorensen."
    character_noun = "an agent"

    sheet = Sheet
    scene = Scene
    house_rules = HouseRules
    character_fields = recruiting.Recruit
    practice = PRACTICE
    shipped_case = "case"
    draft_case = staticmethod(draft)
    chronicler = TvaChronicler()
    currencies = (CP, XP)
    counters = ("static",)
    glossary = GLOSSARY
    attributes = tuple(Attribute)
    technique_groups = tuple(Group)
    tables = {table.name: table for table in (tables.IDENTITY, tables.AGE, tables.EXPERIENCE, tables.MENTORS)}
    notes = {"mentor_agenda": "Mentor's agenda", "personal_agenda": "Personal agenda", "notes": "Notes"}
    adjustable = {figure: label for figure, (label, _, _) in figures.ADJUSTABLE.items()}
    case_fields = missions.Mission
    prop_fields = cards.PROP_FIELDS
    public_details = ("security", "purple", "processed")
    clue_grades = tuple(grade.value for grade in Grade)
    actions = (
        dive.Prepare,
        dive.StartDive,
        dive.Bench,
        dive.JoinDive,
        attempts.Attempt,
        attempts.AddTalentDie,
        attempts.Influence,
        attempts.Accept,
        attempts.Eject,
        technique_use.UseTechnique,
        technique_use.Borrow,
        static.ChangeStatic,
        static.SetThreshold,
        console.MarkScene,
        console.MarkRisky,
        console.AskForRoll,
        console.NoteProcessed,
        console.NoteIntelligence,
        debrief.Debrief,
        debrief.ChooseTalent,
        debrief.ChooseTechnique,
        purchases.Buy,
        mentors.ReachMentor,
        mentors.ArrangeMeeting,
        mentors.SeekOut,
        careers.Retire,
        fates.Injure,
        fates.Die,
        corrections.EditFile,
        corrections.Correct,
    )

    def create(self, fields: recruiting.Recruit, dice: Dice, tables: Tables) -> NewCharacter[Sheet]:
        return recruiting.recruit(fields, fields.record, dice, tables, rolls=[])

    def leave_table(self, play: TvaPlay) -> None:
        dive.withdraw(play, play.actor)

    def adjust(self, play: TvaPlay, figure: str, value: int, reason: str) -> None:
        figures.adjust(play, figure, value, reason)

    def credit_clue(self, play: TvaPlay, clue: Prop) -> None:
        console.credit_clue(play, clue)

    def cleared_for(self, situation: Team, prop: Prop) -> list[str] | None:
        return cards.cleared_for(situation, prop)

    def prop_offers(self, situation: Team, prop: Prop) -> list[Offer]:
        return offers.for_a_prop(situation, prop)

    def case_offers(self, situation: Team, case: Case) -> list[Offer]:
        return offers.for_a_case(situation, case)

    def sheet_figures(self, character: Agent) -> dict[str, Any]:
        return figures.of_sheet(character)

    def scene_figures(self, situation: Team, *, gm: bool) -> dict[str, Any]:
        return figures.of_scene(situation, gm=gm)

    def premises(self, situation: Team, character_id: str | None) -> dict[str, Premise]:
        return premises(situation, character_id)

    def waiting_on(self, situation: Team, character_id: str | None) -> str | None:
        return situation.character(character_id).sheet.awaited if character_id else None

    def summary(self, character: Agent) -> str:
        sheet = character.sheet
        standing = "Deceased" if sheet.dead else "Retired" if sheet.retired else sheet.rank.label
        return f"{standing}, {sheet.age} · {sheet.clearance.label} clearance"

    def thing_on_card(self, details: Mapping[str, Any]) -> str | None:
        return cards.thing_on(details)

    def introduce(self, situation: Team, character_id: str, notes: Mapping[str, str]) -> Introduction:
        return introduce(situation.character(character_id), notes)

    def sheet_view(self, character: Agent) -> PersonnelFile:
        return personnel_file(character)

    def stage_view(self, situation: Team) -> Monitor:
        return monitor(situation)

    def actions_view(self, situation: Team, character_id: str) -> Actions:
        return actions(situation, character_id)

    def actions_depend_on(self, situation: Team, character_id: str) -> object:
        return depend_on(situation, character_id)

    def console_view(self, situation: Team) -> Console:
        return console_view(situation)


TVA = Tva()
