"""Recruiting an agent."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, cast

from django import forms
from django.http import QueryDict

from characters.builders.base import WHOLE, Builder
from characters.forms import NameField
from rules import NewCharacter, Refusal
from rules.fields import NAME_LENGTH, PROSE_LENGTH
from rules.refusals import read
from rules.tva import TVA, recruiting
from rules.tva.agent import RecruitingRoll, Sheet
from rules.tva.heart_rate import Zones
from rules.tva.introduction import AGENDAS
from rules.tva.recruiting import BUILDS, Record
from rules.tva.tables import MENTORS, Mentor
from rules.tva.techniques import Group, Technique
from rules.tva.views.monitor import Chart, chart
from rules.tva.words import Area, Attribute

BY_POINTS, BY_SERVICE = "points", "service"
STEPS = ("identity", "designation", "service", "talent", "rest", "mentor", "technique", *AGENDAS)


class RecruitForm(forms.Form):
    name = NameField(max_length=NAME_LENGTH - len("-00000"))
    designation = forms.RegexField(
        r"^[0-9]{5}$",
        strip=True,
        label="Earth designation",
        required=False,
        help_text="Five digits. Rolled if empty.",
        error_messages={"invalid": "Type five digits, such as 04417, or leave it empty."},
        widget=forms.TextInput({"inputmode": "numeric", "maxlength": 5}),
    )
    former_life = NameField(required=False)
    gender = NameField(required=False)
    method = forms.ChoiceField(
        choices=[(BY_POINTS, "By points"), (BY_SERVICE, "By service record")],
        initial=BY_POINTS,
        widget=forms.RadioSelect,
    )
    build = forms.ChoiceField(
        label="Force · Instinct · Access",
        choices=[("".join(map(str, build)), " · ".join(map(str, build))) for build in BUILDS],
        initial="333",
        widget=forms.RadioSelect,
    )
    age = forms.IntegerField(
        min_value=recruiting.YOUNGEST,
        max_value=recruiting.OLDEST,
        initial=30,
        help_text="21 to 55. The young have more room under their maximum.",
    )
    talent = forms.ChoiceField(
        choices=[(each.label, [(area.value, area.label) for area in each.areas]) for each in Attribute],
        error_messages={"required": "Choose a Talent."},
    )
    rest = forms.IntegerField(
        label="Resting rate",
        min_value=recruiting.USUAL_REST,
        max_value=recruiting.FASTEST_REST,
        initial=recruiting.USUAL_REST,
        help_text="60, or 58 + 2d6.",
    )
    mentor = forms.TypedChoiceField(
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": "That mentor has left the table. Choose another."},
    )
    technique = forms.ChoiceField(
        label="First technique",
        required=False,
        error_messages={"invalid_choice": "Your mentor doesn't teach that one. Choose another."},
    )
    mentor_agenda, personal_agenda = (
        forms.CharField(
            label=label, max_length=PROSE_LENGTH, required=False, widget=forms.Textarea({"rows": 2})
        )
        for label in ("Mentor's agenda", "Personal agenda")
    )


@dataclass(frozen=True)
class Application:
    """The sheet so far."""

    name: str
    former_life: str
    record: Record | None
    zones: Zones | None
    chart: Chart | None
    talent: Area | None
    mentor: Mentor | None
    technique: Technique | None
    rolls: list[RecruitingRoll]


class TvaBuilder(Builder):
    game = TVA
    form_class = RecruitForm

    @property
    def by_service(self) -> bool:
        return self.answers.get("method") == BY_SERVICE

    def tailor(self, form: forms.Form) -> forms.Form:
        mentor = self._mentor()
        groups = (Group.STANDARD, *mentor.groups) if mentor else (Group.STANDARD,)
        cast(forms.ChoiceField, form.fields["mentor"]).choices = [
            ("", "Assign me one by dice"),
            *((row.low, f"{row.name}: {row.skill.label}") for row in MENTORS.rows(self.tables)),
        ]
        cast(forms.ChoiceField, form.fields["technique"]).choices = [
            ("", f"My mentor's own: {mentor.technique.label}" if mentor else "My mentor's own"),
            *((group.label, [(each.value, each.label) for each in group.techniques]) for group in groups),
        ]
        if self.by_service:
            del form.fields["build"], form.fields["age"]
        return form

    def take(self, posted: QueryDict) -> None:
        super().take(posted)
        self._follow_training()

    def roll(self, step: str) -> None:
        for each in STEPS:
            if step == each or (step == WHOLE and self._is_open(each)):
                self._roll(each)

    def _is_open(self, step: str) -> bool:
        answers = self.answers
        match step:
            case "identity":
                return not answers.get("name", "").strip()
            case "service":
                untouched = (answers.get("build") or "333", answers.get("age") or "30") == ("333", "30")
                return "record" not in self.rolls if self.by_service else untouched
            case "rest":
                return answers.get("rest", "") in ("", str(recruiting.USUAL_REST)) and step not in self.rolls
            case _:
                return not answers.get(step)

    def _roll(self, step: str) -> None:
        match step:
            case "identity":
                row, roll = recruiting.roll_identity(self.dice, self.tables)
                self._keep(step, [roll], name=row.name)
                self.answers["former_life"] = row.former_life or ""
            case "designation":
                digits, roll = recruiting.roll_designation(self.dice)
                self._keep(step, [roll], designation=digits)
            case "service":
                record, rolls = recruiting.roll_service(self.dice, self.tables)
                self._keep(step, rolls, method=BY_SERVICE)
                self.rolls["record"] = asdict(record)
                self._follow_training()
            case "rest":
                rest, roll = recruiting.roll_rest(self.dice)
                self._keep(step, [roll], rest=str(rest))
            case "mentor":
                self._assign_mentor(self.dice.roll(2, 6))
            case "talent":
                self.answers[step] = self.pick(list(Area)).value
            case "mentor_agenda" | "personal_agenda":
                self.answers[step] = self.pick(list(AGENDAS[step]))
            case "technique":
                mentor = self._mentor()
                self.answers[step] = self.pick(mentor.syllabus if mentor else Group.STANDARD.techniques).value

    def _assign_mentor(self, faces: list[int]) -> None:
        served = self._service_record()
        number, roll = recruiting.read_mentor(faces, self.tables, served.training_mod if served else 0)
        teaches = self.answers.get("technique") in MENTORS.look_up(self.tables, number).syllabus
        if self.answers.get("mentor") != str(number) and not teaches:
            self.answers["technique"] = ""
        self._keep("mentor", [roll], mentor=str(number))

    def _follow_training(self) -> None:
        """A mentor's dice are read with the training of the record as it stands, whichever was rolled first."""
        for roll in self._standing_rolls(["mentor"]):
            self._assign_mentor(roll.faces)

    def _keep(self, step: str, rolls: list[RecruitingRoll], **answers: str) -> None:
        self.answers |= answers
        self.rolls[step] = {"rolls": [roll.model_dump() for roll in rolls], "answers": answers}

    def _standing_rolls(self, steps: Sequence[str] = STEPS) -> list[RecruitingRoll]:
        """A roll that was typed over is no longer how the answer came about."""
        kept = [self.rolls[step] for step in steps if step in self.rolls]
        standing = [step for step in kept if step["answers"].items() <= self.answers.items()]
        return [RecruitingRoll(**roll) for step in standing for roll in step["rolls"]]

    def _mentor(self) -> Mentor | None:
        chosen = self.answers.get("mentor")
        return next((row for row in MENTORS.rows(self.tables) if str(row.low) == chosen), None)

    def _service_record(self) -> Record | None:
        if not (self.by_service and "record" in self.rolls):
            return None
        kept = self.rolls["record"]
        return Record(**kept | {"ratings": {each: kept["ratings"][each] for each in Attribute}})

    def _record(self, answers: dict[str, Any]) -> Record | None:
        if {"build", "age"} <= answers.keys():
            return Record(dict(zip(Attribute, map(int, answers["build"]), strict=True)), answers["age"])
        return self._service_record()

    def preview(self) -> Application:
        answers, mentor = self.valid_answers(), self._mentor()
        record = self._record(answers)
        zones = Zones.karvonen(record.age, answers["rest"]) if record and "rest" in answers else None
        usual = mentor.technique if mentor else None
        return Application(
            name=recruiting.full_name(answers["name"], answers.get("designation"))
            if "name" in answers
            else "",
            former_life=answers.get("former_life", ""),
            record=record,
            zones=zones,
            chart=chart([zones.rest], zones) if zones else None,
            talent=Area(answers["talent"]) if "talent" in answers else None,
            mentor=mentor,
            technique=Technique(answers["technique"]) if answers.get("technique") else usual,
            rolls=self._standing_rolls(),
        )

    def create(self, answers: dict[str, Any]) -> NewCharacter[Sheet]:
        record = self._record(answers)
        if record is None:
            raise Refusal("Roll your service record, or build by points.", field="method")
        if not answers["designation"]:
            self._roll("designation")
            answers["designation"] = self.answers["designation"]
        stated = {name: answers[name] for name in recruiting.Particulars.model_fields if answers[name] != ""}
        particulars = read(recruiting.Particulars, stated)
        return recruiting.recruit(particulars, record, self.dice, self.tables, self._standing_rolls())
