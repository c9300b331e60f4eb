"""The nine steps of a Sufficiently Advanced character."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django import forms

from characters.builders.base import WHOLE, Builder
from characters.builders.sufficiently_advanced import prompts as prompts
from characters.builders.sufficiently_advanced.form import (
    OPTIONS,
    PROFESSIONS,
    RATINGS,
    RELATED,
    THEMES,
    VALUES,
    NineStepsForm,
    answers_for,
    fields_from,
)
from rules import Character, NewCharacter, Refusal
from rules.refusals import read
from rules.sufficiently_advanced import SUFFICIENTLY_ADVANCED, creation
from rules.sufficiently_advanced.import_and_tech import Figures, work_out
from rules.sufficiently_advanced.sheet import Sheet
from rules.sufficiently_advanced.traits import ADEPT, SELF_PRESERVATION, CharacterFields, Traits
from rules.sufficiently_advanced.views.radar import Radar, radar
from rules.sufficiently_advanced.words import (
    NEUROFORM_PAIRS,
    Baseline,
    Capability,
    Neuroform,
    Theme,
    spelling,
)


@dataclass(frozen=True)
class SoFar:
    name: str
    traits: Traits
    radar: Radar
    figures: Figures | None
    objection: str | None
    """What the rules would say to it as it stands."""


class SufficientlyAdvancedBuilder(Builder):
    game = SUFFICIENTLY_ADVANCED
    form_class = NineStepsForm

    def tailor(self, form: forms.Form) -> forms.Form:
        answers, fields = self.answers, form.fields
        unless_renamed = (
            SELF_PRESERVATION,
            answers.get("civilization_value_1"),
            answers.get("civilization_value_2"),
        )
        for place, name in enumerate(unless_renamed):
            fields[f"value_{place}"].widget.attrs["placeholder"] = name or "Named in step 1"
        for place, rating in enumerate(self._baseline.ratings):
            fields[f"profession_{place}"].label = f"Profession, at {rating}"
        for place in OPTIONS:
            fields[f"option_professions_{place}"].widget.attrs["placeholder"] = "Pilot 4, Surgeon 3"
        if self.revising:
            for place in VALUES:
                cast(forms.ChoiceField, fields[f"rating_{place}"]).choices = [("0", "0"), *RATINGS]
        return form

    @property
    def _baseline(self) -> Baseline:
        return next(
            (each for each in Baseline if each == self.answers.get("expertise")), Baseline.PROFESSIONAL
        )

    def rows(self, form: forms.Form) -> dict[str, list[Any]]:
        return {
            "neuroform": [form[usual] for usual, _ in NEUROFORM_PAIRS],
            "values": [(form[f"value_{n}"], form[f"rating_{n}"]) for n in VALUES],
            "themes": [(form[f"theme_{n}"], form[f"descriptor_{n}"]) for n in THEMES],
            "capabilities": [form[each] for each in Capability],
            "ship": [form[f"ship_{each}"] for each in Capability],
            "professions": [form[f"profession_{n}"] for n in range(len(self._baseline.ratings))],
            "related": [form[f"related_{n}"] for n in RELATED],
            "options": [
                (form[f"option_{n}"], form[f"option_tech_{n}"], form[f"option_professions_{n}"])
                for n in OPTIONS
            ],
        }

    def preview(self) -> SoFar:
        fields = fields_from(self.valid_answers(), editing=bool(self.revising))
        name, objection = fields.pop("name") or "", None
        try:
            traits = read(Traits, fields)
        except Refusal as refusal:
            traits, objection = read(Traits, fields | {"enhanced": []}), str(refusal)
        figures = None
        if len(traits.capabilities) >= 2:
            figures = work_out(traits, self.revising.sheet.overruled if self.revising else {})
            try:
                creation.settled(traits)
            except Refusal as refusal:
                objection = str(refusal)
        return SoFar(name, traits, radar(traits), figures, objection)

    def create(self, answers: dict[str, Any]) -> NewCharacter[Sheet]:
        return creation.create(read(CharacterFields, fields_from(answers, editing=False)))

    def character_fields(self, answers: dict[str, Any]) -> dict[str, Any]:
        """The form can't spell all that the API can, so what was left alone, or never shown, stays as stored."""
        assert self.revising
        untouched = type(self)(
            {"answers": self.answers_of(self.revising)}, self.tables, self.dice, self.revising
        )
        shown, sent = (fields_from(each, editing=True) for each in (untouched.valid_answers(), answers))
        stored = self.revising.sheet.traits.model_dump(mode="json")
        options = {option["name"]: option for option in stored["enhanced"]}
        whole = sent | {"enhanced": [options.get(option["name"], {}) | option for option in sent["enhanced"]]}
        return whole | {name: stored[name] for name in stored if sent[name] == shown[name]}

    @classmethod
    def answers_of(cls, character: Character[Sheet]) -> dict[str, Any]:
        return answers_for(character.name, character.sheet.traits)

    def roll(self, step: str) -> None:
        steps = {
            "civilization": self._roll_civilization,
            "society": self._roll_society,
            "neuroform": self._roll_neuroform,
            "core_values": self._roll_core_values,
            "themes": self._roll_themes,
            "capabilities": self._roll_capabilities,
            "expertise": self._roll_expertise,
            "name": self._roll_name,
        }
        for name, roll in steps.items():
            if step in (name, WHOLE):
                roll(again=step == name)

    def _said(self, name: str) -> str:
        return str(self.answers.get(name) or "").strip()

    def _any_said(self, names: Iterable[str]) -> bool:
        return any(map(self._said, names))

    def _pick_unused(self, options: Sequence[str], fields: Iterable[str]) -> str:
        used = {spelling(self._said(field)) for field in fields}
        return str(self.pick([each for each in options if spelling(each) not in used]))

    def _rating(self) -> str:
        return str(self.pick(RATINGS)[0])

    def _roll_civilization(self, *, again: bool) -> None:
        fields = ("civilization", "civilization_value_1", "civilization_value_2", "civilization_benefit")
        if again or not self._any_said(fields):
            held = {spelling(self._said(f"value_{place}")) for place in VALUES}
            unlike = [row for row in prompts.CIVILIZATIONS if not held & set(map(spelling, row[1:3]))]
            self.answers |= zip(fields, self.pick(unlike), strict=True)

    def _roll_society(self, *, again: bool) -> None:
        fields = ("society", "society_value", "society_benefit")
        if again or not self._any_said(fields):
            self.answers |= zip(fields, self.pick(list(prompts.SOCIETIES)), strict=True)

    def _roll_neuroform(self, *, again: bool) -> None:
        for usual, other in NEUROFORM_PAIRS:
            if again or not self._said(usual):
                needed = usual is Neuroform.DYNAMIC and self._said(ADEPT)
                self.answers[usual.value] = (usual if needed else self.pick([usual] * 5 + [other])).value

    def _roll_core_values(self, *, again: bool) -> None:
        if again or not self._said("value_3"):
            named = ["civilization_value_1", "civilization_value_2", *(f"value_{place}" for place in VALUES)]
            self.answers["value_3"] = self._pick_unused(prompts.CORE_VALUES, named)
        for field in ("rating_1", "rating_2", "rating_3"):
            if again or not self._said(field):
                self.answers[field] = self._rating()

    def _roll_themes(self, *, again: bool) -> None:
        fields = [f"theme_{place}" for place in THEMES]
        if again:
            self.answers |= dict.fromkeys(fields, "")
        for place, field in enumerate(fields):
            if not self._said(field):
                theme = self.answers[field] = self._pick_unused([each.value for each in Theme], fields)
                if again or not self._said(f"descriptor_{place}"):
                    self.answers[f"descriptor_{place}"] = self.pick(list(prompts.DESCRIPTORS[theme]))

    def _roll_capabilities(self, *, again: bool) -> None:
        if again or sum(bool(self._said(each)) for each in Capability) < 2:
            for each in Capability:
                if each is not Capability.CHRONOTECH and (again or not self._said(each)):
                    self.answers[each.value] = self._rating()

    def _roll_expertise(self, *, again: bool) -> None:
        fields = [f"profession_{place}" for place in PROFESSIONS]
        if again or not self._any_said(["expertise", *fields]):
            self.answers |= dict.fromkeys(fields, "") | {"expertise": self.pick(list(Baseline)).value}
        for field in fields[: len(self._baseline.ratings)]:
            if not self._said(field):
                self.answers[field] = self._pick_unused(prompts.PROFESSIONS, fields)

    def _roll_name(self, *, again: bool) -> None:
        if again or not self._said("name"):
            parts = (prompts.GIVEN_NAMES, prompts.FAMILY_NAMES)
            self.answers["name"] = " ".join(self.pick(list(names)) for names in parts)
