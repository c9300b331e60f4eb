"""Bending reality: the player proposes, the GM sets the terms, and the player rolls or withdraws."""

from typing import Any

from pydantic import Field

from rules.contract import Action
from rules.fields import Line, Name, Prose, Whole, on_one_line
from rules.guests import who
from rules.intent import Intent, trying
from rules.refusals import Refusal
from rules.timeless import quests
from rules.timeless.difficulty import SIDES, Odds, Outcome
from rules.timeless.premises import PROPOSAL, QUEST, TERMS
from rules.timeless.scene import Backlash, Bending, Proposal, TimelessPlay, acting_soul
from rules.timeless.soul import PSYCHE, Soul, called
from rules.timeless.terms import HEAVIEST, MOST_LABELS, Side, Weight, terms_of
from rules.wording import percent

TOLD_ALOUD = "As told at the table."
"""The effect that the page proposes when none is typed."""


def _open_proposal(play: TimelessPlay) -> tuple[Soul, Proposal]:
    soul = acting_soul(play)
    if soul.id not in play.scene.proposals:
        raise Refusal(f"{soul.name} has not proposed to bend reality.")
    return soul, play.scene.proposals[soul.id]


def _doer(play: TimelessPlay, soul: Soul, gm_does: str) -> str:
    """The subject of a sentence, which says so if the GM acted in the player's place."""
    return f"The GM {gm_does} for {called(soul)}, who" if play.by_gm else called(soul)


def _announce(play: TimelessPlay, kind: str, text: str, soul: Soul, **facts: Any) -> None:
    play.announce(kind, text, soul, **who(soul), by_gm=play.by_gm, **facts)


def _offer(play: TimelessPlay, soul: Soul, proposal: Proposal) -> None:
    proposal.offered, terms = True, proposal.terms
    odds = Odds(terms.dc, soul.balance(PSYCHE))
    chances = (
        f"Full effect {percent(odds.full)}, lesser {percent(odds.lesser)}, Backlash {percent(odds.backlash)}."
    )
    text = f"The GM offers {called(soul)} DC {terms.dc}. {terms} {chances}"
    play.announce(SetTerms.action, text, soul, **who(soul), **terms.facts, ability=proposal.ability)


class Propose(Action):
    """Propose to bend reality, in place of any proposal that this soul has open."""

    action = "timeless.propose"
    rests_on = (QUEST, PROPOSAL)

    ability: Line
    effect: Prose

    def apply(self, play: TimelessPlay) -> None:
        soul = acting_soul(play)
        play.scene.proposals[soul.id] = Proposal(ability=self.ability, effect=self.effect)
        text = f"{_doer(play, soul, 'proposes')} draws on “{self.ability}” to bend reality: {self.effect}"
        _announce(play, self.action, text, soul, ability=self.ability, effect=self.effect)
        quests.notice(play, soul)


class SetTerms(Action):
    """List all the Boons and Banes of a `character`'s proposal, and offer the DC that they make."""

    action = "timeless.set_terms"
    gm_only = True
    rests_on = (PROPOSAL,)

    boons: list[Weight] = Field(default=[], max_length=MOST_LABELS)
    banes: list[Weight] = Field(default=[], max_length=MOST_LABELS)

    def apply(self, play: TimelessPlay) -> None:
        soul, proposal = _open_proposal(play)
        proposal.terms = terms_of(self.boons, self.banes)
        _offer(play, soul, proposal)


class Weigh(Action):
    """Put one Boon or Bane on the balance or, with a negative count `by`, take it off."""

    action = "timeless.weigh"
    gm_only = True
    rests_on = (PROPOSAL,)

    side: Side
    label: Name
    by: Whole = Field(default=1, ge=-HEAVIEST, le=HEAVIEST)

    def apply(self, play: TimelessPlay) -> None:
        soul, proposal = _open_proposal(play)
        if not self.by:
            raise Refusal("Adding 0 changes nothing.", field="by")
        proposal.terms.add(self.side, self.label, self.by)
        weight = Weight(label=self.label, count=abs(self.by))
        change = f"{'gains' if self.by > 0 else 'loses'} a {self.side.label}"
        text = f"{soul.name} {change}: {weight}. DC {proposal.terms.dc}."
        play.announce(self.action, text, soul, **who(soul), **proposal.terms.facts, **self.model_dump())


class Offer(Action):
    """Offer the DC that the balance shows now."""

    action = "timeless.offer"
    gm_only = True
    rests_on = (PROPOSAL,)

    def apply(self, play: TimelessPlay) -> None:
        _offer(play, *_open_proposal(play))


class Withdraw(Action):
    """Take a proposal back. The GM turns one down in the same way."""

    action = "timeless.withdraw"
    rests_on = (PROPOSAL,)

    def apply(self, play: TimelessPlay) -> None:
        soul, proposal = _open_proposal(play)
        del play.scene.proposals[soul.id]
        text = f"{called(soul)} leaves reality as it is."
        if play.by_gm:
            text = f"The GM turns down “{proposal.ability}”, proposed by {called(soul)}."
        _announce(play, self.action, text, soul, ability=proposal.ability)


class Roll(Action):
    """Accept the terms, and roll d20 + Psyche."""

    action = "timeless.roll"
    rests_on = (PROPOSAL, TERMS)

    dc: Whole = Field(description="As the player saw it. If it has changed since, the roll is refused.")
    intent: Intent = Field(
        default=None, description="What they try. By default, the effect that they proposed."
    )

    def apply(self, play: TimelessPlay) -> None:
        soul, proposal = _open_proposal(play)
        if not proposal.offered:
            raise Refusal("The GM has not offered a DC yet.")
        if self.dc != proposal.terms.dc:
            raise Refusal(
                f"The terms have changed: the DC is {proposal.terms.dc}, not {self.dc}. Roll again to accept.",
                field="dc",
            )

        scene, [face] = play.scene, play.dice.roll(1, SIDES)
        order = 1 + max((each.order for each in scene.last_rolls.values()), default=0)
        bending = Bending(proposal=proposal, face=face, psyche=soul.balance(PSYCHE), order=order)
        outcome = bending.outcome
        del scene.proposals[soul.id]
        scene.last_rolls[soul.id] = bending
        if outcome.backlash:
            scene.backlashes.setdefault(soul.id, []).append(Backlash(ability=proposal.ability, number=order))
        intent = self.intent or (None if proposal.effect == TOLD_ALOUD else proposal.effect)
        deed = f"bends reality with “{proposal.ability}”{trying(intent and on_one_line(intent))}"
        _announce(
            play,
            self.action,
            f"{_doer(play, soul, 'rolls')} {deed}: {_working(outcome)}",
            soul,
            **proposal.terms.facts,
            number=order,
            ability=proposal.ability,
            intent=intent,
            faces=[face],
            psyche=outcome.psyche,
            total=outcome.total,
            effect=outcome.effect,
            backlash=outcome.backlash,
            working=_working(outcome),
        )


def _working(outcome: Outcome) -> str:
    face = f"natural {outcome.face}" if outcome.face in (1, SIDES) else outcome.face
    addition = f"{face} + {outcome.psyche} Psyche = {outcome.total}"
    verdict = outcome.effect.label.lower() + (", and a Backlash" if outcome.backlash else "")
    return f"{addition} against DC {outcome.dc}, {verdict}."


class DescribeBacklash(Action):
    """Say what disaster a `character`'s Backlash brings. With no `text`, it was told aloud."""

    action = "timeless.backlash"
    gm_only = True

    text: Prose | None = None
    number: Whole | None = Field(
        default=None, description="Of the roll that provoked it. By default, the oldest."
    )

    def apply(self, play: TimelessPlay) -> None:
        soul = acting_soul(play)
        waiting = play.scene.backlashes.get(soul.id)
        if not waiting:
            raise Refusal(f"{soul.name} has no Backlash waiting.")
        backlash = next((each for each in waiting if self.number in (None, each.number)), None)
        if backlash is None:
            raise Refusal(f"That Backlash is no longer waiting, though {soul.name} has another.")
        waiting.remove(backlash)
        if not waiting:
            del play.scene.backlashes[soul.id]
        text = f"Backlash strikes {called(soul)}{f': {self.text}' if self.text else '.'}"
        play.announce(self.action, text, soul, **who(soul), **backlash.model_dump(), disaster=self.text)
