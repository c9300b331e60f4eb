"""What an agent can do during a dive."""

from dataclasses import dataclass, field

from rules.tva import cards, pools, technique_use, verdicts
from rules.tva.agent import Diver, OpenAttempt
from rules.tva.choices import Choices, Roll, choices
from rules.tva.scene import Agent, Team, divers
from rules.tva.techniques import Technique
from rules.tva.words import XP, Attribute

_IN_ORDER = tuple(Technique)


@dataclass(frozen=True, slots=True)
class Waiting:
    attempt: OpenAttempt
    short_by: int
    talent: bool
    influence: int
    """The most CP worth spending."""


@dataclass(frozen=True, slots=True)
class Request:
    roll: Roll
    prompt: str | None


@dataclass(frozen=True, slots=True)
class Use:
    label: str
    target: str | None = None
    attribute: Attribute | None = None


@dataclass(frozen=True, slots=True)
class Tool:
    """A technique that the agent has on this dive."""

    technique: Technique
    uses: list[Use]
    obstacle: str | None
    teammates: dict[str, str] = field(default_factory=dict)
    """The names of those whom it could benefit instead, by id."""

    @property
    def has_a_card(self) -> bool:
        return self.technique in cards.COVER


@dataclass(frozen=True, slots=True)
class InTheField:
    xp: int
    waiting: Waiting | None
    request: Request | None
    choices: Choices
    most_time_stick: int
    favors: bool
    tools: list[Tool]
    borrowable: list[Technique]
    why_not_borrow: str | None
    forfeit: int
    """The CP that ejecting would lose."""


def in_the_field(team: Team, agent: Agent, diver: Diver) -> InTheField:
    sheet, asked, rolls = agent.sheet, diver.request, choices(team, agent)
    request = None
    if asked:
        pool = pools.gather(sheet, diver, asked.attribute, asked.area)
        request = Request(rolls.roll_of(pool), asked.prompt)
    held = {*sheet.techniques, diver.borrowed}
    return InTheField(
        xp=agent.balance(XP),
        waiting=_waiting(agent, diver, diver.waiting) if diver.waiting else None,
        request=request,
        choices=rolls,
        most_time_stick=diver.mission_cp if sheet.has(Technique.TIME_STICK) else 0,
        favors=pools.why_no_favors(sheet, diver) is None,
        tools=[_tool(team, agent, diver, technique) for technique in _IN_ORDER if technique in held],
        borrowable=technique_use.borrowable(agent),
        why_not_borrow=_why_not_borrow(agent, diver),
        forfeit=diver.gained_cp,
    )


def _waiting(agent: Agent, diver: Diver, attempt: OpenAttempt) -> Waiting:
    short_by = pools.SUCCESS - attempt.total
    influence = min(short_by, diver.mission_cp) if verdicts.may_influence(diver, attempt) else 0
    return Waiting(attempt, short_by, verdicts.may_add_talent(agent.sheet, attempt), influence)


def _tool(team: Team, agent: Agent, diver: Diver, technique: Technique) -> Tool:
    if technique is Technique.FAVORS:
        return Tool(technique, [], pools.why_no_favors(agent.sheet, diver))
    if not technique_use.is_used_on_its_own(technique):
        return Tool(technique, [], "Used up on this dive." if technique in diver.spent else None)
    if obstacle := technique_use.why_not_usable(team, agent, diver, technique):
        return Tool(technique, [], obstacle)
    if technique is Technique.MEDITATION and diver.heart_rate <= diver.rest:
        return Tool(technique, [], "You are already at rest.")
    if technique is Technique.DOCTOR:
        uses = [
            Use(f"Treat {patient.name}'s {wound.label}", patient.id, wound)
            for patient, _ in divers(team)
            for wound in technique_use.wounds(patient)
        ]
        return Tool(technique, uses, None if uses else "Nobody has a loss that can be treated.")
    teammates = {mate.id: mate.name for mate, _ in divers(team) if mate.sheet.diving and mate.id != agent.id}
    shared = teammates if technique_use.is_shareable(technique) else {}
    return Tool(technique, [Use(f"Use {technique.label}")], None, shared)


def _why_not_borrow(agent: Agent, diver: Diver) -> str | None:
    if diver.borrowed:
        return f"You have borrowed {diver.borrowed.label} on this dive."
    if agent.balance(XP) < technique_use.BORROWING_XP:
        return (
            f"Borrowing a technique takes {technique_use.BORROWING_XP} XP, and you have {agent.balance(XP)}."
        )
    return None
