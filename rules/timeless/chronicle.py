"""Quests as the chronicle tells them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import Any

from rules.chronicle import Chronicler, Gain, Highlight, RollLine, Told
from rules.guests import Host
from rules.timeless.bending import DescribeBacklash, Offer, Propose, Roll, SetTerms, Weigh, Withdraw
from rules.timeless.difficulty import EVEN_DC, SIDES, Effect, Odds, Outcome
from rules.timeless.quests import CloseQuest, OpenQuest
from rules.timeless.scene import Proposal
from rules.timeless.soul import PSYCHE, Sheet
from rules.timeless.terms import Terms
from rules.timeless.views import Balance, Presence

_AWARD = "timeless.award"
_WEIGHING = (SetTerms.action, Weigh.action, Offer.action)


@dataclass(frozen=True)
class Bent:
    ability: str
    face: int
    dc: int
    effect: str
    backlash: bool


@dataclass
class SoulRecord:
    name: str
    host: Mapping[str, str] | None
    rolls: list[Bent] = field(default_factory=list)


@dataclass(frozen=True)
class RecordedBalance:
    quest: str | None
    balance: Balance
    psyche_known: bool
    """No entry gives a soul's Psyche before its first roll or award, and the twenty faces depend on it."""


class TimelessChronicler(Chronicler):
    chapter_noun = "Quest"
    opens_chapter = OpenQuest.action
    closes_chapter = CloseQuest.action
    roll_columns = ("DC", "Psyche", "Backlash")

    def highlights(self, entries: Sequence[Told]) -> Iterator[Highlight]:
        disasters: dict[tuple[str, int], str | None] = {}
        for entry in reversed(entries):
            facts = entry.facts
            which = entry.character, facts.get("number", 0)
            if entry.kind == DescribeBacklash.action:
                disasters[which] = facts["disaster"]
            elif entry.kind == Roll.action and facts["backlash"]:
                disaster = disasters.pop(which, None) or ""
                text = f"Reality struck back at {facts['name']}'s {_attempted(facts)}. {disaster}".strip()
                yield Highlight(entry.id, "Backlash", text, "zap", "bad")
        successes = [each for each in _rolls(entries) if each.facts["effect"] == Effect.FULL]
        luckiest = min(successes, key=_chance, default=None)
        if luckiest and _chance(luckiest) < Fraction(SIDES - 1, SIDES):
            facts = luckiest.facts
            text = (
                f"{facts['name']} bent reality with {_attempted(facts)} against DC {facts['dc']}, "
                f"with a chance of {float(_chance(luckiest)):.0%}."
            )
            yield Highlight(luckiest.id, "Unlikeliest success", text, "dices")

    def drama(self, entry: Told) -> Highlight | None:
        struck = entry.kind == Roll.action and entry.facts["backlash"]
        return next(self.highlights([entry])) if struck else None

    def gains(self, entries: Sequence[Told]) -> Iterator[Gain]:
        for entry in entries:
            if entry.kind == _AWARD:
                yield Gain(entry.character, PSYCHE, entry.facts["amount"], entry.facts["name"])

    def chart(self, entries: Sequence[Told]) -> list[SoulRecord]:
        souls: dict[str, SoulRecord] = {}
        for entry in _rolls(entries):
            facts = entry.facts
            bent = Bent(facts["ability"], facts["faces"][0], facts["dc"], facts["effect"], facts["backlash"])
            souls.setdefault(entry.character, SoulRecord(facts["name"], facts["host"])).rolls.append(bent)
        return list(souls.values())

    def moment(self, entries: Sequence[Told]) -> RecordedBalance | None:
        """The balance of whichever soul was last weighed."""
        quest, latest = None, None
        psyche: dict[str, int] = {}
        proposals: dict[str, Proposal] = {}
        for entry in entries:
            facts, soul = entry.facts, entry.character
            if entry.kind == OpenQuest.action:
                quest, latest = facts["title"], None
            elif entry.kind == CloseQuest.action:
                quest = None
            elif entry.kind == Withdraw.action and latest and latest.character == soul:
                latest = None
            elif entry.kind in (Propose.action, *_WEIGHING, Roll.action):
                proposals[soul], latest = _proposal(entry, proposals.get(soul)), entry
            if entry.kind in (Roll.action, _AWARD):
                psyche[soul] = facts["psyche"]
            elif entry.kind == "adjust" and facts["field"] == "psyche":
                psyche[soul] = facts["value"]
        if latest is None:
            return RecordedBalance(quest, Balance(None, None, Odds(EVEN_DC, 0)), True) if quest else None
        soul = latest.character
        return RecordedBalance(quest, _balance(latest, proposals[soul], psyche.get(soul, 0)), soul in psyche)

    def traces(self, entries: Sequence[Told]) -> list[list[int]]:
        """Each soul's luck so far: how far its d20s ran above or below the average."""
        luck = ([2 * roll.face - SIDES - 1 for roll in soul.rolls] for soul in self.chart(entries))
        return [list(accumulate(steps, initial=0)) for steps in luck]

    def roll(self, entry: Told) -> RollLine | None:
        if entry.kind != Roll.action:
            return None
        facts = entry.facts
        cells = facts["dc"], facts["psyche"], "yes" if facts["backlash"] else ""
        columns = dict(zip(self.roll_columns, cells, strict=True))
        return RollLine(facts["ability"], Effect(facts["effect"]).label.lower(), columns)


def _attempted(facts: Mapping[str, Any]) -> str:
    intent = (facts.get("intent") or "").rstrip(".")
    return f"“{facts['ability']}”" + (f" ({intent})" if intent else "")


def _rolls(entries: Sequence[Told]) -> list[Told]:
    return [entry for entry in entries if entry.kind == Roll.action]


def _chance(roll: Told) -> Fraction:
    return Odds(roll.facts["dc"], roll.facts["psyche"]).full


def _proposal(entry: Told, earlier: Proposal | None) -> Proposal:
    facts: Mapping[str, Any] = entry.facts
    if entry.kind == Propose.action:
        return Proposal(ability=facts["ability"], effect=facts["effect"])
    earlier = earlier or Proposal(ability="", effect="")
    return Proposal(
        ability=facts.get("ability", earlier.ability),
        effect=facts.get("intent") or earlier.effect,
        terms=Terms(boons=facts["boons"], banes=facts["banes"]),
        offered=earlier.offered or entry.kind != Weigh.action,
    )


def _balance(entry: Told, proposal: Proposal, psyche: int) -> Balance:
    facts, dc = entry.facts, proposal.terms.dc
    outcome = Outcome(facts["faces"][0], facts["psyche"], dc) if entry.kind == Roll.action else None
    psyche = outcome.psyche if outcome else psyche
    host = Host(**facts["host"]) if facts["host"] else None
    return Balance(
        Presence(entry.character, facts["name"], host, psyche, Sheet()), proposal, Odds(dc, psyche), outcome
    )
