"""What the GM does while a dive runs."""

from pydantic import Field

from rules.contract import Action
from rules.fields import Id, Line
from rules.library import Prop
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva import cards
from rules.tva.agent import RollRequest
from rules.tva.pools import check_area
from rules.tva.scene import Finding, Hostile, TvaPlay, current_dive, divers, still_diving, went_on_dive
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
    everyone: bool = Field(default=False, description="Ask all who are still diving.")

    def apply(self, play: TvaPlay) -> None:
        current_dive(play)
        agent = None if self.everyone else play.actor
        asked = (
            [still_diving(play, agent)]
            if agent
            else [diver for each, diver in divers(play) if each.sheet.diving]
        )
        who = agent.name if agent else "Everyone"
        if not asked:
            raise Refusal("Nobody is left on this dive.")
        attribute = self.attribute or (self.area.attribute if self.area else None)
        if attribute is None and not any(diver.request for diver in asked):
            raise Refusal("Choose what to roll.", field="attribute")
        for diver in asked:
            if diver.request and diver.request.attribute is not attribute:
                diver.close_call(diver.request.attribute)
        if attribute is None:
            play.tell(
                Audience.TABLE,
                self.action,
                f"{agent.name if agent else 'The team'} need not roll after all.",
                agent,
            )
            return
        check_area(attribute, self.area)
        risky = self.risky and attribute is not Attribute.ACCESS
        request = RollRequest(attribute=attribute, area=self.area, risky=risky, prompt=self.prompt)
        for diver in asked:
            diver.request = request.model_copy()
        roll = attribute.label + (f" ({self.area})" if self.area else "")
        text = f"{who}, roll {roll}{': it is risky' if risky else ''}. {self.prompt or ''}".strip()
        play.tell(Audience.TABLE, self.action, text, agent, **request.model_dump(mode="json"))


def _check_room(play: TvaPlay) -> None:
    dive = current_dive(play)
    went_on_dive(play, play.actor)
    if len(dive.processed) + len(dive.findings) >= MOST_NOTED:
        raise Refusal(f"A dive holds at most {MOST_NOTED} Hostiles and pieces of intelligence.")


class NoteProcessed(Action):
    """Credit an agent with a processed Hostile, to be paid at the debrief."""

    action = "tva.note_processed"
    gm_only = True
    rests_on = ("dive",)

    card: Id | None = Field(default=None, description="The Hostile's. It is revealed, if it was a secret.")

    def apply(self, play: TvaPlay) -> None:
        _check_room(play)
        agent, dive, name = play.actor, current_dive(play), None
        if self.card:
            card = play.library.prop(self.card, "card")
            if cards.details(card).processed:
                raise Refusal(f"{card.title} has already been processed.", field="card")
            play.library.change(card.id, details={"processed": True})
            if name := cards.introduce(play, card):
                dive.hostiles.append(Hostile(character=agent.id, name=name))
        dive.processed.append(agent.id)
        text = f"{agent.name} has processed {name or 'a Hostile'}."
        play.tell(Audience.TABLE, self.action, text, agent, hostile=name)


class NoteIntelligence(Action):
    """Credit an agent with a piece of intelligence, to be paid at the debrief."""

    action = "tva.note_intelligence"
    gm_only = True
    rests_on = ("dive",)

    grade: Grade
    note: Line | None = None

    def apply(self, play: TvaPlay) -> None:
        _credit(play, self.grade, self.note, openly=True)


def credit_clue(play: TvaPlay, clue: Prop) -> None:
    if clue.grade and play.actor.sheet.dive:
        _credit(play, Grade(clue.grade), clue.title, openly=clue.known)
    elif clue.grade:
        text = f"{play.actor.name} is on no dive, so that clue earns no CP."
        play.tell(Audience.BLIND, "tva.uncredited", text, play.actor)


def _credit(play: TvaPlay, grade: Grade, note: str | None, *, openly: bool) -> None:
    _check_room(play)
    agent, dive = play.actor, current_dive(play)
    (dive.intelligence if openly else dive.confidential).append(
        Finding(character=agent.id, grade=grade, note=note)
    )
    text = f"{agent.name} has found {grade} intelligence" + (f": {note}" if note else ".")
    audience = Audience.TABLE if openly else Audience.BLIND
    play.tell(audience, NoteIntelligence.action, text, agent, grade=grade, note=note)
