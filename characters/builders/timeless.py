"""Making a soul."""

from typing import Any

from django import forms

from characters.builders.base import WHOLE, Builder
from characters.forms import LinesField, NameField, as_lines
from rules import Character, NewCharacter
from rules.fields import LINE_LENGTH
from rules.refusals import read
from rules.timeless import TIMELESS, inspiration
from rules.timeless.soul import MOST_ABILITIES, MOST_FETTERS, MOST_INCARNATIONS, NewSoul

# The names of each past incarnation's three fields.
LIVES = [(f"life_{n}", f"world_{n}", f"abilities_{n}") for n in range(MOST_INCARNATIONS)]


class SoulForm(forms.Form):
    name = NameField(label="True name", error_messages={"required": "Name the soul, or roll a name."})
    incarnation = NameField(
        label="Present incarnation",
        max_length=LINE_LENGTH,
        required=False,
        help_text="For a Timeless campaign. In another game, you are the character that you link.",
    )
    fetters = LinesField(MOST_FETTERS, label="Karmic Fetters", help_text="One to a line.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for life, world, abilities in LIVES:
            self.fields[life] = NameField(label="Who you were", required=False)
            self.fields[world] = NameField(label="In what world", max_length=LINE_LENGTH, required=False)
            self.fields[abilities] = LinesField(MOST_ABILITIES, label="Abilities, one to a line")

    def clean(self) -> None:
        answers = self.cleaned_data
        for life, world, abilities in LIVES:
            if answers.get(life) == "" and (answers.get(world) or answers.get(abilities)):
                self.add_error(life, "Name this incarnation.")


class TimelessBuilder(Builder):
    game = TIMELESS
    form_class = SoulForm

    def rows(self, form: forms.Form) -> dict[str, list[Any]]:
        """The past lives in use, and an empty one to go on with."""
        lives = [[form[name] for name in names] for names in LIVES]
        used = [n for n, fields in enumerate(lives, 1) if any(field.value() for field in fields)]
        return {"lives": lives[: max(used, default=0) + 1]}

    def roll(self, step: str) -> None:
        if step == "name" or (step == WHOLE and not self._typed("name")):
            parts = (inspiration.NAMES, inspiration.BYNAMES)
            self.answers["name"] = " ".join(self.pick(list(names)) for names in parts)
        if step == "incarnation":
            self.answers["incarnation"] = self.pick(list(inspiration.PRESENT_LIVES))
        if step == "fetter" or (step == WHOLE and not self._typed("fetters")):
            self._add_fetter()
        if step == "life":
            self._add_life()
        if step == WHOLE and not any(self._typed(*names) for names in LIVES):
            self._add_life()
            self._add_life()

    def _typed(self, *names: str) -> bool:
        return any(self.answers.get(name, "").strip() for name in names)

    def _add_fetter(self) -> None:
        typed = self.answers.get("fetters", "")
        if unused := [fetter for fetter in inspiration.FETTERS if fetter not in typed]:
            kept = self.valid_answers().get("fetters", typed.splitlines())
            self.answers["fetters"] = as_lines([*kept, self.pick(unused)])

    def _add_life(self) -> None:
        lived = {self.answers.get(life) for life, _, _ in LIVES}
        unlived = [life for life in inspiration.PAST_LIVES if life.name not in lived]
        empty = next((names for names in LIVES if not self._typed(*names)), None)
        if empty and unlived:
            life = self.pick(unlived)
            self.answers.update(zip(empty, (life.name, life.world, as_lines(life.abilities)), strict=True))

    def preview(self) -> dict[str, Any]:
        return self.character_fields(self.valid_answers())

    def create(self, answers: dict[str, Any]) -> NewCharacter[Any]:
        return TIMELESS.create(read(NewSoul, self.character_fields(answers)), self.dice, self.tables)

    def character_fields(self, answers: dict[str, Any]) -> dict[str, Any]:
        return {
            "name": answers.get("name"),
            "incarnation": answers.get("incarnation") or None,
            "fetters": answers.get("fetters", []),
            "past_incarnations": [
                {
                    "name": answers[life],
                    "world": answers.get(world) or None,
                    "abilities": answers.get(abilities, []),
                }
                for life, world, abilities in LIVES
                if answers.get(life)
            ],
        }

    @classmethod
    def answers_of(cls, character: Character[Any]) -> dict[str, Any]:
        sheet = character.sheet
        answers = dict.fromkeys(SoulForm().fields, "") | {
            "name": character.name,
            "incarnation": sheet.incarnation or "",
            "fetters": as_lines(sheet.fetters),
        }
        for names, life in zip(LIVES, sheet.past_incarnations, strict=False):
            answers.update(zip(names, (life.name, life.world or "", as_lines(life.abilities)), strict=True))
        return answers
