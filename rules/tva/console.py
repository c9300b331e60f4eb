"""What the GM does while a dive runs."""

from rules.contract import Action
from rules.fields import Line
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva.agent import RollRequest
from rules.tva.pools import check_area
from rules.tva.scene import Finding, TvaPlay, current_dive, still_diving, went_on_dive
from rules.tva.words import Area, Attribute, Grade

MOST_NOTED = 100


class MarkScene(Action):
    """Say whether the team is somewhere safe enough for Meditation and Doctor."""

    action = "tva.mark_scene"
    gm_only = True
    rests_on = ("dive",)

    safe: bool

    def apply(self, play: TvaPlay) -> None:
        current_dive(play).safe = self.safe
        text = (
            "The team is somewhere safe." if self.safe else "The scene is unsafe: no Meditation, no Doctor."
        )
        play.tell(Audience.TABLE, self.action, text, safe=self.safe)


class MarkRisky(Action):
    """Make an agent's waiting Force or Instinct attempt risky or, with none waiting, their next one."""

    action = "tva.mark_risky"
    gm_only = True
    rests_on = ("dive", "attempt-{character}")

    risky: bool = True

    def apply(self, play: TvaPlay) -> None:
        agent = play.actor
        diver = still_diving(play, agent)
        if diver.waiting and diver.waiting.attribute is not Attribute.ACCESS:
            diver.waiting.risky, which = self.risky, "waiting"
        else:
            diver.next_is_risky, which = self.risky, "next Force or Instinct"
        text = f"{agent.name}'s {which} attempt is {'risky' if self.risky else 'no longer marked risky'}."
        play.tell(Audience.TABLE, self.action, text, agent, risky=self.risky)


class AskForRoll(Action):
    """Put one roll under a player's thumb. Name an attribute, or an area; with neither, withdraw the request."""

    action = "tva.ask"
    gm_only = True
    rests_on = ("dive",)

    attribute: Attribute | None = None
    area: Area | None = None
    risky: bool = False
    prompt: Line | None = None

    def apply(self, play: TvaPlay) -> None:
        agent = play.actor
        diver = still_diving(play, agent)
        attribute = self.attribute or (self.area.attribute if self.area else None)
        if attribute is None:
            if diver.request is None:
                raise Refusal("Choose what to roll.", field="attribute")
            diver.close_call(diver.request.attribute)
            play.tell(Audience.TABLE, self.action, f"{agent.name} need not roll after all.", agent)
            return
        check_area(attribute, self.area)
        if diver.request and not diver.was_asked_for(attribute):
            diver.close_call(diver.request.attribute)
        risky = self.risky and attribute is not Attribute.ACCESS
        diver.request = RollRequest(attribute=attribute, area=self.area, risky=risky, prompt=self.prompt)
        roll = attribute.label + (f" ({self.area})" if self.area else "")
        text = f"{agent.name}, roll {roll}{': it is risky' if risky else ''}. {self.prompt or ''}".strip()
        play.tell(Audience.TABLE, self.action, text, agent, **diver.request.model_dump(mode="json"))


def _check_room(play: TvaPlay) -> None:
    dive = current_dive(play)
    went_on_dive(play, play.actor)
    if len(dive.processed) + len(dive.intelligence) >= MOST_NOTED:
        raise Refusal(f"A dive holds at most {MOST_NOTED} Hostiles and pieces of intelligence.")


class NoteProcessed(Action):
    """Credit an agent with a processed Hostile, to be paid at the debrief."""

    action = "tva.note_processed"
    gm_only = True
    rests_on = ("dive",)

    def apply(self, play: TvaPlay) -> None:
        _check_room(play)
        current_dive(play).processed.append(play.actor.id)
        play.tell(Audience.TABLE, self.action, f"{play.actor.name} has processed a Hostile.", play.actor)


class NoteIntelligence(Action):
    """Credit an agent with a piece of intelligence, to be paid at the debrief."""

    action = "tva.note_intelligence"
    gm_only = True
    rests_on = ("dive",)

    grade: Grade
    note: Line | None = None

    def apply(self, play: TvaPlay) -> None:
        _check_room(play)
        agent = play.actor
        current_dive(play).intelligence.append(Finding(character=agent.id, grade=self.grade, note=self.note))
        text = f"{agent.name} has found {self.grade} intelligence" + (f": {self.note}" if self.note else ".")
        play.tell(Audience.TABLE, self.action, text, agent, grade=self.grade, note=self.note)
