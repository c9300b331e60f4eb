"""Making a character for a GM's own game. The form comes from its definition."""

from collections.abc import Iterable
from typing import Any

from django import forms

from characters.builders.base import WHOLE, Builder
from characters.builders.homebrew.editor import HomebrewEditor
from characters.forms import LinesField, NameField, as_lines
from rules import Character, NewCharacter, read
from rules.custom import CUSTOM, heroes, views
from rules.custom.definition import Definition, Stat, TextField
from rules.custom.presets import PITCHES
from rules.custom.state import MOST_ITEMS, Sheet
from rules.fields import PROSE_LENGTH, without_control_characters

_MOST_CHIPS = 8
_MOST_HANDFULS = 20
_FIRST_NAMES = ("Ada", "Bram", "Cosima", "Dov", "Edda", "Fenn", "Greer", "Hollis", "Ione", "Jory")
_LAST_NAMES = ("Ash", "Brandt", "Corvo", "Dunmore", "Eze", "Farrow", "Gale", "Haddad", "Ito", "Juniper")


class HeroForm(forms.Form):
    name = NameField(error_messages={"required": "Name the character, or roll a name."})
    preset = forms.ChoiceField(label="Rules", choices=[(key, title) for key, (title, _) in PITCHES.items()])


class ProseField(forms.CharField):
    widget = forms.Textarea({"rows": 2})

    def to_python(self, value: Any) -> str:
        try:
            return without_control_characters(super().to_python(value) or "")
        except ValueError as fault:
            raise forms.ValidationError(f"That {fault}.") from None


def _stat_field(stat: Stat) -> forms.Field:
    scores = range(stat.min, stat.max + 1)
    chips = forms.RadioSelect(choices=[(n, n) for n in scores]) if len(scores) <= _MOST_CHIPS else None
    return forms.IntegerField(
        label=stat.label, help_text=stat.text or "", min_value=stat.min, max_value=stat.max, widget=chips
    )


def _text_field(field: TextField) -> forms.Field:
    if field.kind == "list":
        return LinesField(MOST_ITEMS, label=field.label, help_text=f"{field.text or ''} One to a line.")
    return ProseField(label=field.label, help_text=field.text or "", max_length=PROSE_LENGTH, required=False)


class CustomBuilder(Builder):
    game = CUSTOM
    form_class = HeroForm
    rules_editor = HomebrewEditor

    @property
    def preset(self) -> str | None:
        """A campaign, or the sheet that is being edited, leaves no choice of rules."""
        if self.tables or self.revising:
            return None
        return self.answers["preset"] if self.answers.get("preset") in PITCHES else next(iter(PITCHES))

    @property
    def definition(self) -> Definition:
        sheet: Sheet | None = self.revising.sheet if self.revising else None
        return sheet.definition.public if sheet else heroes.definition_in(self.tables, self.preset)

    def tailor(self, form: forms.Form) -> forms.Form:
        definition = self.definition
        form.fields |= {f"stat_{key}": _stat_field(stat) for key, stat in definition.stats.items()}
        form.fields |= {f"field_{key}": _text_field(field) for key, field in definition.fields.items()}
        usual = {f"stat_{key}": str(stat.usual) for key, stat in definition.stats.items()}
        typed = {name: answer for name, answer in self.answers.items() if answer}
        form.initial = form.data = usual | typed | {"preset": self.preset}
        if self.preset is None:
            del form.fields["preset"]
        return form

    def rows(self, form: forms.Form) -> dict[str, list[Any]]:
        definition = self.definition
        return {
            "stats": [form[f"stat_{key}"] for key in definition.stats],
            "fields": [
                (form[f"field_{key}"], bool(field.suggestions)) for key, field in definition.fields.items()
            ],
        }

    def roll(self, step: str) -> None:
        def is_due(name: str) -> bool:
            return step == name or (step == WHOLE and not self.answers.get(name, "").strip())

        definition = self.definition
        if is_due("name"):
            self.answers["name"] = f"{self.pick(_FIRST_NAMES)} {self.pick(_LAST_NAMES)}"
        if step in ("stats", WHOLE):
            usual = {key: stat.usual for key, stat in definition.stats.items()}
            chosen = self._stats(self.valid_answers()) if step == WHOLE else usual
            rolled = self._rolled_stats(chosen, [key for key in usual if chosen[key] == usual[key]])
            self.answers |= {f"stat_{key}": str(value) for key, value in rolled.items()}
        for key, field in definition.fields.items():
            if is_due(name := f"field_{key}"):
                self._suggest(name, field)

    def _rolled_stats(self, values: dict[str, int], untouched: Iterable[str]) -> dict[str, int]:
        """With a limit on points, what is left of them is dealt out."""
        definition = self.definition
        stats, values = {key: definition.stats[key] for key in untouched}, dict(values)
        if definition.points is None:
            return {
                key: stat.min - 1 + self.dice.roll(1, stat.max - stat.min + 1)[0]
                for key, stat in stats.items()
            }
        left = definition.points - sum(values.values())
        handful = max(1, min(left, sum(stat.max - stat.usual for stat in stats.values())) // _MOST_HANDFULS)
        while left > 0 and (with_room := [key for key in stats if values[key] < stats[key].max]):
            key = self.pick(with_room)
            more = min(handful, left, stats[key].max - values[key])
            values[key], left = values[key] + more, left - more
        return {key: values[key] for key in stats}

    def _suggest(self, name: str, field: TextField) -> None:
        typed = self.answers.get(name, "").splitlines()
        if unused := [each for each in field.suggestions if each not in typed]:
            picked = self.pick(unused)
            self.answers[name] = as_lines([*typed, picked]) if field.kind == "list" else picked

    def _stats(self, answers: dict[str, Any]) -> dict[str, int]:
        return {key: answers.get(f"stat_{key}", stat.usual) for key, stat in self.definition.stats.items()}

    def preview(self) -> dict[str, Any]:
        definition, fields = self.definition, self.character_fields(self.valid_answers())
        played = self.revising.sheet if self.revising else Sheet(text=definition.toml)
        sheet = played.model_copy(
            update={"values": played.values | fields["values"], "writings": fields["fields"]}
        )
        left = None if definition.points is None else definition.points - sum(fields["values"].values())
        return {"name": fields["name"], "page": views.page(sheet), "points_left": left}

    def create(self, answers: dict[str, Any]) -> NewCharacter[Any]:
        return CUSTOM.create(read(heroes.NewHero, self.character_fields(answers)), self.dice, self.tables)

    def character_fields(self, answers: dict[str, Any]) -> dict[str, Any]:
        written = {key: answers.get(f"field_{key}") for key in self.definition.fields}
        return {
            "name": answers.get("name"),
            "preset": self.preset,
            "values": self._stats(answers),
            "fields": {key: each for key, each in written.items() if each},
        }

    @classmethod
    def answers_of(cls, character: Character[Any]) -> dict[str, Any]:
        sheet: Sheet = character.sheet
        standing = sheet.standing
        answers = {"name": character.name}
        answers |= {f"stat_{key}": str(standing.values[key]) for key in standing.definition.stats}
        for key, field in standing.definition.fields.items():
            written = sheet.written(key, field) or ""
            answers[f"field_{key}"] = as_lines(written) if isinstance(written, list) else written
        return answers
