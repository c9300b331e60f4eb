"""Putting a personnel file right."""

from typing import TypeVar

from rules.contract import Action
from rules.fields import Name
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva import careers, verdicts
from rules.tva.deeds import Deed
from rules.tva.scene import TvaPlay
from rules.tva.techniques import Technique
from rules.tva.words import Area
from rules.wording import listed

LearnedT = TypeVar("LearnedT", Area, Technique)


class EditFile(Deed):
    """Set an agent's name, former life and gender. Either of the last two that is left out is cleared."""

    action = "tva.edit_file"

    name: Name
    former_life: Name | None = None
    gender: Name | None = None

    def do(self, play: TvaPlay) -> None:
        agent, sheet = play.actor, play.actor.sheet
        before = {"name": agent.name, "former_life": sheet.former_life, "gender": sheet.gender}
        changed = [field for field, value in self if value != before[field]]
        if not changed:
            raise Refusal("The file says that already.")
        changes = listed(field.replace("_", " ") for field in changed)
        renamed = f" They are now {self.name}." if "name" in changed else ""
        text = f"{agent.name}'s file is edited: {changes}.{renamed}"
        agent.name, sheet.former_life, sheet.gender = self.name, self.former_life, self.gender
        play.tell(Audience.TABLE, self.action, text, agent, changed=changed)


class Correct(Action):
    """Put a `talent` or a `technique` on an agent's file, for nothing, or with `held` false take it off."""

    action = "tva.correct"
    gm_only = True

    talent: Area | None = None
    technique: Technique | None = None
    held: bool = True

    def apply(self, play: TvaPlay) -> None:
        agent, sheet = play.actor, play.actor.sheet
        if self.talent and not self.technique:
            label, changed = f"the {self.talent.label} Talent", self._set(sheet.talents, self.talent)
        elif self.technique and not self.talent:
            label, changed = self.technique.label, self._set(sheet.techniques, self.technique)
        else:
            raise Refusal("Name a Talent or a technique: one of the two.", field="talent")
        if not changed:
            raise Refusal(f"{agent.name} {'already has' if self.held else 'does not have'} {label}.")
        text = f"The GM corrects a file: {agent.name} {'now' if self.held else 'no longer'} has {label}."
        play.tell(Audience.TABLE, self.action, text, agent, **self.model_dump())
        if self.talent and self.held and sheet.serving:
            careers.promote_on_merit(play, agent)
        if sheet.dive:
            verdicts.stop_waiting_in_vain(play, agent, sheet.dive)

    def _set(self, on_file: list[LearnedT], learned: LearnedT) -> bool:
        if (learned in on_file) == self.held:
            return False
        if self.held:
            on_file.append(learned)
        else:
            on_file.remove(learned)
        return True
