"""Spending Twists through Themes, and the Effects that stand on a sheet."""

from typing import Any

from rules.contract import Action
from rules.fields import Id, Line
from rules.refusals import Refusal
from rules.sufficiently_advanced.scene import Hero, PartyPlay, card_of, tell
from rules.sufficiently_advanced.sheet import Authorship, Effect, Sheet
from rules.sufficiently_advanced.tokens import gain_twists, spend_twists
from rules.sufficiently_advanced.words import Kind, Level, Theme
from rules.wording import listed

MOST_EFFECTS = 200
PLOT_IMMUNITY = 5


def place(hero: Hero, effect: Effect) -> dict[str, Any]:
    """Put an Effect on a sheet, and return its facts."""
    sheet = hero.sheet
    if len(sheet.effects) >= MOST_EFFECTS:
        raise Refusal(f"{hero.name} has {MOST_EFFECTS} standing Effects. The GM must clear some first.")
    sheet.effects_made += 1
    sheet.effects[key := str(sheet.effects_made)] = effect
    return facts_of(effect) | {"effect": key}


def facts_of(effect: Effect) -> dict[str, Any]:
    return effect.model_dump(mode="json", include={"kind", "level", "text", "core_value"})


def price_of(level: Level, sheet: Sheet) -> int:
    return 0 if level is Level.TRIVIAL and not sheet.free_effect_used else level.twists


class UseTheme(Action):
    """Make an Effect. With no `target`, an Advantage is your own, and a Complication is for someone with no sheet."""

    action = "sufficiently_advanced.use_theme"
    rests_on = ("scene", "price:{level}")

    theme: Theme
    level: Level = Level.TRIVIAL
    kind: Kind = Kind.ADVANTAGE
    text: Line | None = None
    target: Id | None = None

    def apply(self, play: PartyPlay) -> None:
        hero, sheet = play.actor, play.actor.sheet
        self._check_theme(hero)
        holder = play.character(self.target) if self.target else hero
        price = price_of(self.level, sheet)
        cost = spend_twists(hero, price) if price else "It is this scene's free one."
        sheet.free_effect_used |= price == 0
        effect = Effect(
            kind=self.kind,
            level=self.level,
            text=self.text,
            inflicted=self.kind is Kind.COMPLICATION and self.target is None,
            made=Authorship(character=hero.id, theme=self.theme, paid=price, scene=play.scene.number),
        )
        target = None if holder is hero else holder.name
        whose = f" for {target}" if target else ""
        text = f"{hero.name} uses {self.theme.label} to make a {effect.described}{whose}. {cost}"
        facts = place(holder, effect)
        tell(play, self, text, hero, theme=self.theme, spent=price, target=target, working=cost, **facts)

    def _check_theme(self, hero: Hero) -> None:
        themes = [each.name for each in hero.sheet.traits.themes]
        if not themes:
            raise Refusal(f"{hero.name} has no Themes yet. Edit the sheet to choose three.", field="theme")
        if self.theme not in themes:
            raise Refusal(
                f"{hero.name} can use {listed((each.label for each in themes), 'or')}.", field="theme"
            )


class BuyPlotImmunity(Action):
    """Spend 5 Twists on Plot Immunity. It stands as an Advantage until the GM clears it."""

    action = "sufficiently_advanced.plot_immunity"
    rests_on = ("scene",)

    def apply(self, play: PartyPlay) -> None:
        hero = play.actor
        cost = spend_twists(hero, PLOT_IMMUNITY)
        facts = place(hero, Effect(kind=Kind.ADVANTAGE, level=Level.MODERATE, text="Plot Immunity"))
        text = f"{hero.name} claims Plot Immunity. {cost}"
        tell(play, self, text, hero, spent=PLOT_IMMUNITY, working=cost, **facts)


class OverruleEffect(Action):
    """Strike a trivial Effect from a `character`'s sheet. Its maker is refunded, and once a session gains a Twist."""

    action = "sufficiently_advanced.overrule_effect"
    gm_only = True

    effect: Id

    def apply(self, play: PartyPlay) -> None:
        effects = play.actor.sheet.effects
        effect = card_of(effects, self.effect, "effect")
        if not (effect.made and effect.can_be_overruled and effect.made.character in play.characters):
            raise Refusal(
                "Only a trivial Effect from a seated character's Theme is overruled. Clear this one."
            )
        made, maker = effect.made, play.character(effect.made.character)
        del effects[self.effect]
        first = not maker.sheet.overruled_this_session
        maker.sheet.overruled_this_session = True
        sentences = [f"The GM overrules {maker.name}'s {effect.described}."]
        if made.paid:
            sentences.append("Its Twist is refunded.")
        elif made.scene == play.scene.number:
            maker.sheet.free_effect_used = False
            sentences.append("The scene's free Effect is unspent again.")
        if first:
            sentences.append("The session's first overruling earns a Twist.")
        gain = gain_twists(maker, made.paid + first)
        text = " ".join([*sentences, gain.sentence])
        tell(play, self, text, maker, refunded=made.paid, **gain.facts, **facts_of(effect))


class ClearEffect(Action):
    """Take an Effect off a `character`'s sheet or, with none named, every trivial one."""

    action = "sufficiently_advanced.clear_effect"
    gm_only = True
    rests_on = ("effect:{character}:{effect}",)

    effect: Id | None = None

    def apply(self, play: PartyPlay) -> None:
        hero, effects = play.actor, play.actor.sheet.effects
        if self.effect:
            keys, what = [self.effect], f"{card_of(effects, self.effect, 'effect').described} is"
        else:
            keys = [key for key, effect in hero.sheet.standing_effects if effect.level is Level.TRIVIAL]
            what = "trivial Effects are"
        if not keys:
            raise Refusal(f"{hero.name} has no trivial Effects.")
        cleared = [facts_of(effects.pop(key)) for key in keys]
        tell(play, self, f"{hero.name}'s {what} cleared.", hero, cleared=cleared)
