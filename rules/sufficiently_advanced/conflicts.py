"""Conflicts: two sides, each with a total."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules import cases
from rules.contract import Action, Input
from rules.fields import Id, Line, Name, Title, Whole
from rules.intent import Intent
from rules.refusals import Refusal, read
from rules.sufficiently_advanced.approach import Ratings
from rules.sufficiently_advanced.effects import place
from rules.sufficiently_advanced.outcomes import outcome_of, total_of
from rules.sufficiently_advanced.scene import (
    Conflict,
    Hero,
    Party,
    PartyPlay,
    Side,
    approach_of,
    card_of,
    core_value_of,
    deal,
    side_of,
    standing,
    tell,
)
from rules.sufficiently_advanced.sheet import Effect
from rules.sufficiently_advanced.tokens import spend_reserve
from rules.sufficiently_advanced.traits import Rated
from rules.sufficiently_advanced.words import Capability, Corner, Kind, Level, spelling

MOST_ESCALATIONS = 50

Score = Annotated[Whole, Field(ge=0, le=10)]
Takes = Annotated[Level | Literal["nothing"], BeforeValidator(lambda word: spelling(str(word)))]


def facts_of(party: Party, key: str) -> dict[str, Any]:
    conflict = party.scene.conflicts[key]
    outcome = outcome_of(party, conflict)
    sides = [
        {
            "side": corner,
            "name": (side := conflict.sides[corner]).name,
            "character": side.character,
            "total": total.value if (total := total_of(party, side)) else None,
            "working": total.working if total else None,
            "takes": outcome.takes[corner] if outcome else None,
        }
        for corner in Corner
    ]
    return {
        "conflict": key,
        "title": conflict.title,
        "stakes": conflict.stakes,
        "sides": sides,
        "result": outcome.result if outcome else None,
        "winner": conflict.sides[outcome.winner].name if outcome and outcome.winner else None,
    }


def _stand_by_numbers(core_value: int, profession: int, capability: int) -> Ratings:
    return Ratings(
        core_value=Rated(name="Core Value", rating=core_value),
        profession=Rated(name="Profession", rating=profession),
        capability=Rated(name="Capability", rating=capability),
    )


def _brings(party: Party, side: Side) -> str:
    total = total_of(party, side)
    return (
        f"{side.name} brings {total.working} = {total.value}." if total else f"{side.name} has yet to choose."
    )


class Opponent(Input):
    """What a card brings to a Conflict."""

    core_value: Score = Field(default=3, title="Core Value, in a Conflict")
    profession: Score = Field(default=2, title="Profession, in a Conflict")
    capability: Score = Field(default=3, title="Capability, in a Conflict")


class OpenConflict(Action):
    """Set a `character` against a seated `target`, an `opponent` with three ratings, or a `card` with its own."""

    action = "sufficiently_advanced.open_conflict"
    gm_only = True
    rests_on = ("session",)

    title: Title | None = Field(default=None, description="Needed, unless a card is named.")
    card: Id | None = Field(default=None, description="It is revealed, if it was a secret.")
    target: Id | None = None
    opponent: Name | None = None
    core_value: Score = 3
    profession: Score = 2
    capability: Score = 3

    def apply(self, play: PartyPlay) -> None:
        hero = play.actor
        first, second = Side(name=hero.name, character=hero.id), self._second_side(play)
        if not (self.title or self.card):
            raise Refusal("Say what the Conflict is about.", field="title")
        title = self.title or f"Facing {second.name}"
        conflict = Conflict(title=title, sides={Corner.FIRST: first, Corner.SECOND: second})
        key = deal(play.scene, play.scene.conflicts, conflict, "Conflicts")
        text = f"A Conflict begins, “{title}”: {first.name} against {second.name}. {_brings(play, second)}"
        tell(play, self, text, hero, **facts_of(play, key))

    def _second_side(self, play: PartyPlay) -> Side:
        if self.card and (self.opponent or self.target):
            raise Refusal("That card is the opponent, so name no other.", field="card")
        if self.card:
            card = play.library.prop(self.card, "card")
            stand = _stand_by_numbers(**read(Opponent, card.details).model_dump())
            return Side(name=cases.introduce(play.library, card), stand=stand)
        if self.opponent and not self.target:
            stand = _stand_by_numbers(self.core_value, self.profession, self.capability)
            return Side(name=self.opponent, stand=stand)
        if self.opponent or not self.target:
            raise Refusal("Name an opponent, or choose a character: one of the two.", field="opponent")
        if self.target == play.actor.id:
            raise Refusal("A Conflict needs two different sides.", field="target")
        return Side(name=play.character(self.target).name, character=self.target)


class InConflict(Action):
    conflict: Id

    def card(self, play: PartyPlay) -> Conflict:
        return card_of(play.scene.conflicts, self.conflict, "conflict")

    def own_side(self, play: PartyPlay) -> Side:
        side = side_of(self.card(play), play.actor)
        if side is None:
            raise Refusal(f"{play.actor.name} is not in that Conflict.", field="conflict")
        return side

    def report(self, play: PartyPlay, text: str, hero: Hero | None = None, /, **facts: Any) -> None:
        tell(play, self, text, hero, **facts_of(play, self.conflict), **facts)


class TakeStand(InConflict):
    """Choose what you bring to a Conflict. You may choose again until it is settled."""

    action = "sufficiently_advanced.take_stand"
    rests_on = ("conflict:{conflict}",)

    capability: Capability
    core_value: Name | None = None
    profession: Line | None = None
    intent: Intent = None

    def apply(self, play: PartyPlay) -> None:
        hero, side = play.actor, self.own_side(play)
        side.stand = approach_of(hero, self.core_value, self.profession, self.capability)
        tries = f" “{self.intent}”" if self.intent else ""
        self.report(play, _brings(play, side) + tries, hero, intent=self.intent)


class WeighSide(InConflict):
    """Move one side's Profession, add advantage or teamwork, or rate an opponent anew. What is left out stays."""

    action = "sufficiently_advanced.weigh_side"
    gm_only = True
    rests_on = ("conflict:{conflict}",)

    side: Corner
    shift: Whole | None = Field(default=None, ge=-2, le=2)
    advantage: bool | None = None
    teamwork: Score | None = None
    core_value: Score | None = None
    profession: Score | None = None
    capability: Score | None = None

    def apply(self, play: PartyPlay) -> None:
        side = self.card(play).sides[self.side]
        for name, value in self.model_dump(
            include={"shift", "advantage", "teamwork"}, exclude_none=True
        ).items():
            setattr(side, name, value)
        if ratings := self.model_dump(include=set(Ratings.model_fields), exclude_none=True):
            if not isinstance(side.stand, Ratings):
                raise Refusal(f"{side.name}'s ratings come from their sheet.")
            side.stand = _stand_by_numbers(**{name: rated.rating for name, rated in side.stand} | ratings)
        self.report(play, f"The GM weighs a side. {_brings(play, side)}")


class Escalate(InConflict):
    """Spend 1 Reserve, with a fitting Core Value, to escalate a Conflict or, with `up` false, to de-escalate it."""

    action = "sufficiently_advanced.escalate"
    rests_on = ("conflict:{conflict}", "round:{conflict}")

    core_value: Name
    up: bool = True

    def apply(self, play: PartyPlay) -> None:
        hero, conflict = play.actor, self.card(play)
        self.own_side(play)
        held = core_value_of(hero, self.core_value)
        if not held.rating:
            raise Refusal(f"{held.name} has fallen to 0, and moves {hero.name} no more.", field="core_value")
        if len(conflict.escalations) >= MOST_ESCALATIONS:
            raise Refusal(f"One Conflict can be escalated or de-escalated {MOST_ESCALATIONS} times.")
        cost = spend_reserve(hero)
        move = f"{hero.name} {'escalates' if self.up else 'de-escalates'}"
        conflict.escalations.append(f"{move}, for {held.name}.")
        conflict.awaits_stakes = True
        text = f"{move} “{conflict.title}”, for {held.name}. {cost}"
        self.report(play, text, hero, up=self.up, core_value=held.name)


class SetStakes(InConflict):
    """Say what is at stake in a Conflict, as after someone escalates it."""

    action = "sufficiently_advanced.set_stakes"
    gm_only = True
    rests_on = ("conflict:{conflict}", "round:{conflict}")

    stakes: Line

    def apply(self, play: PartyPlay) -> None:
        conflict = self.card(play)
        conflict.stakes, conflict.awaits_stakes = self.stakes, False
        self.report(play, f"At stake in “{conflict.title}”: {self.stakes}")


class SettleConflict(InConflict):
    """Deal out a Conflict's Complications, which pay no Twists. After an escalation, say what each side `takes`."""

    action = "sufficiently_advanced.settle_conflict"
    gm_only = True
    rests_on = ("conflict:{conflict}", "round:{conflict}", "outcome:{conflict}")

    takes: dict[Corner, Takes] = {}

    def apply(self, play: PartyPlay) -> None:
        conflict = self.card(play)
        outcome = outcome_of(play, conflict)
        if outcome is None:
            late = next(side for side in conflict.sides.values() if side.stand is None)
            raise Refusal(f"{late.name} has yet to take a stand.")
        if self.takes and not conflict.escalations:
            raise Refusal("The result sets the Effects, unless someone has escalated or de-escalated.")
        takes = outcome.takes | {
            corner: level if isinstance(level, Level) else None for corner, level in self.takes.items()
        }
        facts = facts_of(play, self.conflict)
        victory = f"{facts['winner']} wins: " if facts["winner"] else ""
        sentences = [f"“{conflict.title}” is settled. {victory}{outcome.result.label.capitalize()}."]
        for corner, told in zip(Corner, facts["sides"], strict=True):
            side, level = conflict.sides[corner], takes[corner]
            told["takes"] = level
            if side.character:
                hero = play.character(side.character)
                told |= standing(hero)
                if level:
                    place(hero, Effect(kind=Kind.COMPLICATION, level=level, text=conflict.title))
            taken = f"a {level} Complication" if level else "nothing"
            sentences.append(f"{side.name}: {told['working']} = {told['total']}, and takes {taken}.")
        del play.scene.conflicts[self.conflict]
        tell(play, self, " ".join(sentences), **facts)


class CallOffConflict(InConflict):
    """End a Conflict with no result."""

    action = "sufficiently_advanced.call_off_conflict"
    gm_only = True
    rests_on = ("conflict:{conflict}",)

    def apply(self, play: PartyPlay) -> None:
        title = self.card(play).title
        del play.scene.conflicts[self.conflict]
        tell(play, self, f"“{title}” is called off.", conflict=self.conflict, title=title)
