"""The actions of an attempt: the roll, and what a player may do when it falls short."""

from pydantic import Field

from rules.fields import Whole
from rules.intent import Intent
from rules.refusals import Refusal
from rules.tva import commendations, pools, verdicts
from rules.tva.agent import Diver, OpenAttempt
from rules.tva.choices import Choices, choices
from rules.tva.deeds import Deed
from rules.tva.scene import TvaPlay, still_diving
from rules.tva.techniques import Technique
from rules.tva.words import REQUESTS, Area, Attribute


class Attempt(Deed):
    """Roll an attribute. The dice are added to heart rate, and 11 succeeds."""

    action = "tva.attempt"
    rests_on = ("dive", "call-{attribute}", "risk-{attribute}", "shortfall")

    attribute: Attribute
    area: Area | None = None
    dice: Whole | None = Field(default=None, ge=1, le=pools.MOST_DICE, description="In the target zone only.")
    time_stick: Whole = Field(default=0, ge=0)
    favors: bool = False
    risky: bool = False
    intent: Intent = Field(default=None, description="What they try. By default, what the GM asked for.")

    def preview(self, play: TvaPlay) -> Choices:
        return choices(play, play.actor, dice=self.dice, time_stick=self.time_stick, favors=self.favors)

    def do(self, play: TvaPlay) -> None:
        self.make(play, ejecting=False)

    def make(self, play: TvaPlay, *, ejecting: bool) -> None:
        agent = play.actor
        diver = still_diving(play, agent)
        verdicts.give_up(play, agent, diver)
        if not agent.sheet.diving:
            return  # That failure took their last point.

        pool = pools.gather(agent.sheet, diver, **self.model_dump(exclude={"intent"}))
        asked_for = diver.request.prompt if diver.request and diver.was_asked_for(pool.attribute) else None
        commendations.spend(diver, pool.time_stick)
        if pool.favors_die:
            diver.spent.append(Technique.FAVORS)
        if play.by_gm or diver.was_asked_for(pool.attribute):
            diver.close_call(pool.attribute)
        if pool.risky:
            diver.next_is_risky = False

        attempt = OpenAttempt(
            attribute=pool.attribute,
            area=pool.area,
            zone=agent.sheet.zone,
            risky=pool.risky,
            ejecting=ejecting,
            time_stick=pool.time_stick,
            intent=self.intent or asked_for,
        )
        step = verdicts.throw(play, diver, attempt, pool.size)
        step.mentor_die, step.favors_die = pool.mentor_die, pool.favors_die
        attempt.faces = step.faces
        verdicts.judge(play, self.action, agent, diver, attempt, step)


class Eject(Deed):
    """Try to leave the dive early: an Access attempt in navigation."""

    action = "tva.eject"
    rests_on = ("dive", "call-access", "shortfall", "forfeit")

    def do(self, play: TvaPlay) -> None:
        Attempt(attribute=Attribute.ACCESS, area=Area.NAVIGATION).make(play, ejecting=True)


def _waiting(play: TvaPlay) -> tuple[Diver, OpenAttempt]:
    diver = still_diving(play, play.actor)
    if diver.waiting is None:
        raise Refusal(f"{play.actor.name} has no attempt waiting.")
    return diver, diver.waiting


class AddTalentDie(Deed):
    """Add the Talent die to an attempt that fell short."""

    action = "tva.talent"
    rests_on = ("dive", "decision")

    def do(self, play: TvaPlay) -> None:
        diver, attempt = _waiting(play)
        if attempt.talent_die:
            raise Refusal("The Talent die has already been rolled.")
        if not verdicts.may_add_talent(play.actor.sheet, attempt):
            raise Refusal(f"{play.actor.name} has no Talent for this attempt.")
        step = verdicts.throw(play, diver, attempt, 1)
        attempt.talent_die = step.faces[0]
        verdicts.judge(play, self.action, play.actor, diver, attempt, step)


class Influence(Deed):
    """Spend mission CP, at +1 each, on a Logistics or Intelligence attempt that fell short."""

    action = "tva.influence"
    rests_on = ("dive", "decision")

    cp: Whole = Field(ge=1)

    def do(self, play: TvaPlay) -> None:
        diver, attempt = _waiting(play)
        if attempt.area not in REQUESTS:
            raise Refusal("Influence helps only Logistics or Intelligence.")
        commendations.spend(diver, self.cp)
        attempt.influence += self.cp
        verdicts.judge(play, self.action, play.actor, diver, attempt, verdicts.Step(diver.heart_rate))


class Accept(Deed):
    """Let a waiting attempt fail."""

    action = "tva.accept"
    rests_on = ("dive", "decision")

    def do(self, play: TvaPlay) -> None:
        diver, _ = _waiting(play)
        verdicts.give_up(play, play.actor, diver)
