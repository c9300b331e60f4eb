"""Plots: Twists pooled over sessions."""

from typing import Any

from pydantic import Field

from rules.contract import Action
from rules.fields import Id, Title, Whole
from rules.refusals import Refusal
from rules.sufficiently_advanced.import_and_tech import MOST_TWISTS
from rules.sufficiently_advanced.scene import Hero, PartyPlay, Plot, card_of, deal, tell
from rules.sufficiently_advanced.tokens import spend_twists
from rules.wording import counted

HIGHEST_PRICE = 1000


def why_not_give(plot: Plot, hero: Hero, twists: int) -> str | None:
    if plot.price is not None and plot.pooled + twists > plot.price:
        needed = counted(plot.price - plot.pooled, "more Twist")
        return "This Plot is paid for." if plot.paid_for else f"This Plot needs only {needed}."
    if hero.id != plot.lead and plot.given_this_session.get(hero.id, 0) + twists > 1:
        return "Only its lead can give a Plot more than 1 Twist a session."
    return None


def _facts(key: str, plot: Plot) -> dict[str, Any]:
    return {
        "plot": key,
        "title": plot.title,
        "lead": plot.lead_name,
        "pooled": plot.pooled,
        "price": plot.price,
    }


class StartPlot(Action):
    """Begin a Plot, as its lead."""

    action = "sufficiently_advanced.start_plot"

    title: Title

    def apply(self, play: PartyPlay) -> None:
        hero = play.actor
        plot = Plot(title=self.title, lead=hero.id, lead_name=hero.name)
        key = deal(play.scene, play.scene.plots, plot, "Plots")
        tell(play, self, f"{hero.name} begins a Plot: “{plot.title}”.", hero, **_facts(key, plot))


class PricePlot(Action):
    """Set what a Plot costs, and hand it to another `lead` if need be."""

    action = "sufficiently_advanced.price_plot"
    gm_only = True
    rests_on = ("plot:{plot}",)

    plot: Id
    price: Whole = Field(ge=1, le=HIGHEST_PRICE)
    lead: Id | None = None

    def apply(self, play: PartyPlay) -> None:
        plot = card_of(play.scene.plots, self.plot, "plot")
        plot.price = self.price
        if self.lead:
            plot.lead, plot.lead_name = self.lead, play.character(self.lead).name
        text = f"“{plot.title}”, led by {plot.lead_name}, costs {counted(self.price, 'Twist')}."
        tell(play, self, text, **_facts(self.plot, plot))


class FundPlot(Action):
    """Give Twists to a Plot: any number as its lead, otherwise 1 a session."""

    action = "sufficiently_advanced.fund_plot"
    rests_on = ("session", "plot:{plot}")

    plot: Id
    twists: Whole = Field(default=1, ge=1, le=MOST_TWISTS)

    def apply(self, play: PartyPlay) -> None:
        hero, plot = play.actor, card_of(play.scene.plots, self.plot, "plot")
        if obstacle := why_not_give(plot, hero, self.twists):
            raise Refusal(obstacle, field="twists")
        cost = spend_twists(hero, self.twists)
        for tally in (plot.given, plot.given_this_session):
            tally[hero.id] = tally.get(hero.id, 0) + self.twists
        holds = f"{plot.pooled} of {plot.price}" if plot.price else plot.pooled
        text = f"{hero.name} gives {counted(self.twists, 'Twist')} to “{plot.title}”, which holds {holds}. {cost}"
        tell(play, self, text, hero, spent=self.twists, **_facts(self.plot, plot))


class ClosePlot(Action):
    """A Plot that is paid for comes to pass. One that is abandoned refunds nothing."""

    action = "sufficiently_advanced.close_plot"
    gm_only = True
    rests_on = ("plot:{plot}",)

    plot: Id
    achieved: bool = True

    def apply(self, play: PartyPlay) -> None:
        plot = card_of(play.scene.plots, self.plot, "plot")
        if self.achieved and not plot.paid_for:
            raise Refusal(f"“{plot.title}” is not paid for. Set its price to what it holds, or wait.")
        del play.scene.plots[self.plot]
        end = "comes to pass" if self.achieved else "is abandoned"
        text = f"{plot.lead_name}'s Plot “{plot.title}” {end}, for {counted(plot.pooled, 'Twist')}."
        tell(play, self, text, achieved=self.achieved, **_facts(self.plot, plot))
