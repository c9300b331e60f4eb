from collections.abc import Mapping
from typing import Any

from rules import Dice, Game, Introduction, NewCharacter, Premise, Rulebook, Tables
from rules.custom import heroes, tracks, views
from rules.custom.chronicle import CustomChronicler
from rules.custom.defining import Define
from rules.custom.explaining import Explained, explained
from rules.custom.introduction import introduce
from rules.custom.moves import RULES, KeepMove, MakeMove
from rules.custom.practice import PRACTICE
from rules.custom.presets import PITCHES
from rules.custom.reading import MOST_CHARACTERS
from rules.custom.state import CustomPlay, Hero, HouseRules, Scene, Sheet, Table, standing_at

_IN_A_SUMMARY = 3


class TomlRulebook(Rulebook):
    action = Define.action
    presets = PITCHES
    suffix = ".toml"
    most_characters = MOST_CHARACTERS

    def title(self, situation: Table) -> str:
        return situation.scene.definition.title

    def pitch(self, situation: Table) -> str:
        return situation.scene.definition.text or "A game of the GM's own."

    def view(self, situation: Table, *, gm: bool) -> Explained:
        return explained(situation.scene.definition if gm else situation.scene.definition.public)

    def text(self, situation: Table, *, gm: bool) -> str:
        return situation.scene.text if gm else situation.scene.definition.public.toml


class Custom(Game[Sheet, Scene, HouseRules]):
    slug = "custom"
    title = "Homebrew"
    pitch = "Your own game, with no programming. Start from a preset, and the odds are worked out for you."
    credit = (
        "Its presets follow the mechanics of Blades in the Dark by John Harper, Dungeon World by Sage LaTorra and "
        "Adam Koebel, Fate Accelerated by Evil Hat Productions (all CC BY 3.0), and Ironsworn by Shawn Tomkin "
        "(CC BY 4.0)."
    )
    character_noun = "a character"

    sheet = Sheet
    scene = Scene
    house_rules = HouseRules
    character_fields = heroes.NewHero
    actions = (Define, MakeMove, tracks.MoveTrack, KeepMove)
    practice = PRACTICE
    chronicler = CustomChronicler()
    rulebook: Rulebook = TomlRulebook()
    revisable = True

    def creation_tables(self, situation: Table) -> Tables:
        return heroes.as_tables(situation.scene.definition)

    def create(self, fields: heroes.NewHero, dice: Dice, tables: Tables) -> NewCharacter[Sheet]:
        return NewCharacter(
            fields.name, heroes.new_sheet(heroes.definition_in(tables, fields.preset), fields)
        )

    def scene_between_tables(self, sheet: Sheet) -> Scene:
        return Scene(text=sheet.definition.public.toml, values=sheet.shared)

    def join_table(self, play: CustomPlay) -> None:
        tracks.adopt(play, play.actor)

    def revise(self, play: CustomPlay, fields: heroes.NewHero) -> None:
        heroes.revise(play, fields)

    def adjust(self, play: CustomPlay, figure: str, value: int, reason: str) -> None:
        tracks.adjust(play, figure, value, reason)

    def dice_figures(self, situation: Table, character_id: str | None) -> Mapping[str, int]:
        standing = standing_at(situation, situation.characters.get(character_id or ""))
        return {
            key: value
            for key, value in standing.values.items()
            if character_id or key in standing.definition.shared
        }

    def sheet_figures(self, character: Hero) -> dict[str, Any]:
        sheet, standing = character.sheet, character.sheet.standing
        definition = standing.definition
        own = {*definition.stats, *definition.tracks} - definition.shared
        return {
            "title": definition.title,
            "values": sheet.values | {key: value for key, value in standing.values.items() if key in own},
            "figures": {key: standing.values[key] for key in definition.figures},
            "fields": sheet.writings,
            "own_moves": [each.model_dump() for each in sheet.own_moves],
        }

    def scene_figures(self, situation: Table, *, gm: bool) -> dict[str, Any]:
        standing = standing_at(situation, None, secrets=gm)
        definition = standing.definition
        figures = {
            "title": definition.title,
            "definition": self.rulebook.text(situation, gm=gm),
            "values": {key: value for key, value in standing.values.items() if key in definition.shared},
        }
        if not gm:
            return figures
        hidden = sorted(definition.secrets - definition.shared)
        standings = {
            key: standing_at(situation, hero, secrets=True) for key, hero in situation.characters.items()
        }
        return figures | {
            "secrets": {who: {key: each.values[key] for key in hidden} for who, each in standings.items()}
        }

    def premises(self, situation: Table, character_id: str | None) -> dict[str, Premise]:
        sentence = "The rules have changed since you sent that, so nothing was done."
        return {RULES: Premise(situation.scene.definition.public.digest, sentence)}

    def summary(self, character: Hero) -> str:
        standing = character.sheet.standing
        definition = standing.definition
        keys = [key for key in definition.tracks if key not in definition.shared] or list(definition.stats)
        shown = (f"{definition.numbers[key].label} {standing.values[key]}" for key in keys[:_IN_A_SUMMARY])
        return " · ".join(shown) or definition.title

    def introduce(self, situation: Table, character_id: str, notes: Mapping[str, str]) -> Introduction:
        return introduce(situation, situation.character(character_id))

    def sheet_view(self, character: Hero) -> views.Page:
        return views.page(character.sheet)

    def stage_view(self, situation: Table) -> views.Board:
        return views.board(situation)

    def actions_view(self, situation: Table, character_id: str) -> views.Actions:
        return views.actions(situation, situation.character(character_id))

    def actions_depend_on(self, situation: Table, character_id: str) -> object:
        scene = situation.scene
        return situation.character(character_id), scene.text, scene.values, situation.house_rules

    def console_view(self, situation: Table) -> views.Console:
        return views.console(situation)


CUSTOM = Custom()
