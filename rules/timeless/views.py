"""What the stage, a player's actions and the GM's console show. None of it is secret."""

from dataclasses import dataclass

from rules.guests import Host, host_of
from rules.timeless.difficulty import EVEN_DC, Odds, Outcome, dc_for
from rules.timeless.quests import still_due
from rules.timeless.scene import Backlash, Circle, Participation, Proposal
from rules.timeless.soul import PSYCHE, Sheet, Soul
from rules.timeless.terms import USUAL_LABELS, Side, Terms, Weight

_DEGREES_PER_BOON = 3
_STEEPEST = 4


@dataclass(frozen=True, slots=True)
class Presence:
    id: str
    name: str
    host: Host | None
    psyche: int
    sheet: Sheet


def presence(soul: Soul) -> Presence:
    return Presence(soul.id, soul.name, host_of(soul), soul.balance(PSYCHE), soul.sheet)


@dataclass(frozen=True, slots=True)
class Balance:
    """A proposal being weighed or, with an `outcome`, one that was rolled."""

    soul: Presence | None
    proposal: Proposal | None
    odds: Odds
    outcome: Outcome | None = None

    @property
    def terms(self) -> Terms:
        return self.proposal.terms if self.proposal else Terms()

    @property
    def tilt(self) -> int:
        """In degrees. The Boons hang on the left."""
        return -_DEGREES_PER_BOON * max(-_STEEPEST, min(_STEEPEST, self.terms.net))

    @property
    def choices(self) -> list[tuple[Side, list[Weight]]]:
        """For each side, the usual labels and then the GM's own, with what each counts for now."""
        unused = {label: Weight(label=label, count=0) for label in USUAL_LABELS}
        return [
            (side, list((unused | {weight.label: weight for weight in self.terms.on(side)}).values()))
            for side in Side
        ]


def _weighing(circle: Circle, soul: Soul) -> Balance | None:
    proposal = circle.scene.proposals.get(soul.id)
    return (
        Balance(presence(soul), proposal, Odds(proposal.terms.dc, soul.balance(PSYCHE))) if proposal else None
    )


def _weighings(circle: Circle) -> list[Balance]:
    return [balance for soul in circle.characters.values() if (balance := _weighing(circle, soul))]


def _at_rest(circle: Circle) -> Balance:
    """The latest roll or, before the first, an even balance."""
    rolls = circle.scene.last_rolls
    rolled = [soul for soul in circle.characters.values() if soul.id in rolls]
    if not rolled:
        return Balance(None, None, Odds(EVEN_DC, 0))
    soul = max(rolled, key=lambda soul: rolls[soul.id].order)
    outcome = rolls[soul.id].outcome
    return Balance(presence(soul), rolls[soul.id].proposal, Odds(outcome.dc, outcome.psyche), outcome)


@dataclass(frozen=True, slots=True)
class Stage:
    quest: str | None
    balances: list[Balance]
    at_rest: Balance


def stage(circle: Circle) -> Stage:
    quest = circle.scene.quest
    return Stage(quest.title if quest else None, _weighings(circle), _at_rest(circle))


@dataclass(frozen=True, slots=True)
class Actions:
    soul: Presence
    balance: Balance | None
    quest: str | None

    @property
    def abilities(self) -> list[tuple[str, list[str]]]:
        """What the soul can draw on, by where it comes from."""
        sheet = self.soul.sheet
        sources = [(life.name, life.abilities) for life in sheet.past_incarnations]
        return [source for source in (*sources, ("Karmic Fetters", sheet.fetters)) if source[1]]


def actions(circle: Circle, soul: Soul) -> Actions:
    quest = circle.scene.quest
    return Actions(presence(soul), _weighing(circle, soul), quest.title if quest else None)


@dataclass(frozen=True, slots=True)
class Questor:
    soul: Presence
    here: bool
    proposed: Participation
    shares: list[tuple[Participation, int]]


@dataclass(frozen=True, slots=True)
class Console:
    souls: list[Presence]
    balances: list[Balance]
    backlashes: list[tuple[Presence, Backlash]]
    quest: str | None
    questors: list[Questor]


def console(circle: Circle) -> Console:
    scene, souls = circle.scene, circle.characters.values()
    quest, questors = scene.quest, []
    if quest:
        for soul in souls:
            attendance = quest.attendance_of(soul)
            shares = [(share, still_due(quest, soul, share)) for share in Participation]
            questors.append(Questor(presence(soul), attendance.here, attendance.participation, shares))
    return Console(
        souls=[presence(soul) for soul in souls],
        balances=_weighings(circle),
        backlashes=[(presence(soul), each) for soul in souls for each in scene.backlashes.get(soul.id, [])],
        quest=quest.title if quest else None,
        questors=questors,
    )


@dataclass(frozen=True, slots=True)
class SoulSheet:
    soul: Presence
    ladder: list[tuple[int, Odds]]
    """The soul's odds at each balance of Boons and Banes."""


def soul_sheet(soul: Soul) -> SoulSheet:
    ladder = [(net, Odds(dc_for(net), soul.balance(PSYCHE))) for net in range(4, -7, -1)]
    return SoulSheet(presence(soul), ladder)
