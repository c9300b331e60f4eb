"""Gaining Twists: by suffering Complications, and as gifts."""

from typing import Any

from pydantic import Field

from rules.contract import Action
from rules.fields import Line, Name, Whole
from rules.refusals import Refusal
from rules.sufficiently_advanced.effects import facts_of, place
from rules.sufficiently_advanced.scene import Hero, PartyPlay, core_value_of, tell
from rules.sufficiently_advanced.sheet import Effect, Offer, Pay
from rules.sufficiently_advanced.tokens import gain_twists
from rules.sufficiently_advanced.words import Answer, Kind, Level, Question
from rules.wording import counted, listed


def willing_pay(level: Level, tech: int) -> Pay:
    return _less_tech(level, tech, least=0)


def bad_luck_pay(level: Level, tech: int) -> Pay:
    return _less_tech(level, tech, least=1)


def _less_tech(level: Level, tech: int, least: int) -> Pay:
    twists = level.twists - tech
    raised = f", raised to {least}" if twists < least else ""
    return Pay(twists=max(least, twists), working=f"{level.label} {level.twists} − Tech {tech}{raised}")


def _with_core_value(pay: Pay, hero: Hero, effect: Effect) -> Pay:
    held = hero.sheet.traits.core_value(effect.core_value)
    if not (held and held.earns_twists):
        return pay
    return Pay(twists=pay.twists + 1, working=f"{pay.working}, +1 for {held.name}")


def _suffer(play: PartyPlay, deed: Action, lead: str, effect: Effect, pay: Pay, /, **facts: Any) -> None:
    hero = play.actor
    facts |= place(hero, effect)
    gain = gain_twists(hero, pay.twists)
    working = f"{pay.working}. {gain.sentence}"
    tell(play, deed, f"{lead} a {effect.described}. {working}", hero, working=working, **gain.facts, **facts)


class Trouble(Action):
    level: Level
    core_value: Name | None = Field(default=None, description="The name of the one that it touches.")
    text: Line | None = None

    def effect_on(self, hero: Hero) -> Effect:
        touched = core_value_of(hero, self.core_value).name if self.core_value else None
        return Effect(kind=Kind.COMPLICATION, level=self.level, text=self.text, core_value=touched)


class TakeComplication(Trouble):
    """Willingly take a Complication, for its level less your Tech in Twists."""

    action = "sufficiently_advanced.complication"
    rests_on = ("scene", "pay:{character}")

    def apply(self, play: PartyPlay) -> None:
        hero, effect = play.actor, self.effect_on(play.actor)
        pay = _with_core_value(willing_pay(self.level, hero.sheet.tech), hero, effect)
        _suffer(play, self, f"{hero.name} willingly takes", effect, pay)


class OfferBadLuck(Trouble):
    """Offer a `character` Twists for a Complication. It may turn a yes in their Basic Action to no."""

    action = "sufficiently_advanced.offer_bad_luck"
    gm_only = True
    rests_on = ("pay:{character}",)

    question: Question | None = None

    def apply(self, play: PartyPlay) -> None:
        hero, sheet, effect = play.actor, play.actor.sheet, self.effect_on(play.actor)
        if sheet.offer:
            raise Refusal(f"{hero.name} has yet to answer your last offer. Wait, or withdraw it.")
        if self.question and not (
            sheet.basic_action and sheet.basic_action.answers[self.question] is Answer.YES
        ):
            raise Refusal(f"{hero.name} has no yes for {self.question.label} to lose.", field="question")
        pay = _with_core_value(bad_luck_pay(self.level, sheet.tech), hero, effect)
        sheet.offer = Offer(effect=effect, pay=pay, question=self.question)
        turning = f", turning {self.question.label} to no" if self.question else ""
        text = f"{hero.name} is offered Bad Luck: a {effect.described}{turning}, for {counted(pay.twists, 'Twist')}."
        tell(play, self, text, hero, pays=pay.twists, question=self.question, **facts_of(effect))


def _take_offer(hero: Hero) -> Offer:
    offer, hero.sheet.offer = hero.sheet.offer, None
    if offer is None:
        raise Refusal(f"No Bad Luck is on offer to {hero.name}.")
    return offer


class AnswerBadLuck(Action):
    """Accept or decline the GM's offer."""

    action = "sufficiently_advanced.answer_bad_luck"
    rests_on = ("offer:{character}",)

    accept: bool

    def apply(self, play: PartyPlay) -> None:
        hero, offer = play.actor, _take_offer(play.actor)
        if not self.accept:
            text = f"{hero.name} declines the Bad Luck."
            tell(play, self, text, hero, accepted=False, gained=0, lost=0, **facts_of(offer.effect))
            return
        lead, turned = f"{hero.name} accepts Bad Luck:", None
        if offer.question and hero.sheet.basic_action:
            turned = offer.question
            hero.sheet.basic_action.answers[offer.question] = Answer.NO
            lead += f" a no for {offer.question.label}, and"
        _suffer(play, self, lead, offer.effect, offer.pay, accepted=True, question=turned)


class WithdrawBadLuck(Action):
    """Take back an offer that a `character` has not answered."""

    action = "sufficiently_advanced.withdraw_bad_luck"
    gm_only = True
    rests_on = ("offer:{character}",)

    def apply(self, play: PartyPlay) -> None:
        hero, offer = play.actor, _take_offer(play.actor)
        tell(
            play,
            self,
            f"The Bad Luck offered to {hero.name} is withdrawn.",
            hero,
            **facts_of(offer.effect),
        )


class SufferForNeuroform(Trouble):
    """A `character` suffers for being slaved or parasitic. It pays as Bad Luck does."""

    action = "sufficiently_advanced.suffer_for_neuroform"
    gm_only = True
    rests_on = ("pay:{character}",)

    def apply(self, play: PartyPlay) -> None:
        hero, effect = play.actor, self.effect_on(play.actor)
        if not hero.sheet.burdens:
            raise Refusal(f"{hero.name} is neither slaved nor parasitic.")
        pay = _with_core_value(bad_luck_pay(self.level, hero.sheet.tech), hero, effect)
        _suffer(play, self, f"For being {listed(hero.sheet.burdens)}, {hero.name} suffers", effect, pay)


class Impose(Trouble):
    """Put a Complication on a `character`. Only a Core Value that it touches pays."""

    action = "sufficiently_advanced.impose"
    gm_only = True
    rests_on = ("pay:{character}",)

    def apply(self, play: PartyPlay) -> None:
        hero, effect = play.actor, self.effect_on(play.actor)
        pay = _with_core_value(Pay(twists=0, working="Imposed by the GM"), hero, effect)
        _suffer(play, self, f"{hero.name} suffers", effect, pay)


class GrantAdvantage(Action):
    """Put an Advantage on a `character`, at no cost to them."""

    action = "sufficiently_advanced.grant_advantage"
    gm_only = True

    level: Level
    text: Line | None = None

    def apply(self, play: PartyPlay) -> None:
        hero, effect = play.actor, Effect(kind=Kind.ADVANTAGE, level=self.level, text=self.text)
        tell(play, self, f"{hero.name} gains a {effect.described}.", hero, **place(hero, effect))


class GiveTwists(Action):
    """Give a `character` Twists, for any reason or none."""

    action = "sufficiently_advanced.give_twists"
    gm_only = True
    rests_on = ("session",)

    twists: Whole = Field(default=1, ge=1, le=100)
    reason: Line | None = None

    def apply(self, play: PartyPlay) -> None:
        hero, gain = play.actor, gain_twists(play.actor, self.twists)
        why = f" ({self.reason})" if self.reason else ""
        text = f"A gift from the GM to {hero.name}{why}. {gain.sentence}"
        tell(play, self, text, hero, reason=self.reason, **gain.facts)
