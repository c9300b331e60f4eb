"""The sums of a debrief. Working them out changes nothing, so the preview and the real thing are one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pydantic import Field

from rules.contract import Input
from rules.fields import Id, Whole, Word
from rules.refusals import Refusal
from rules.tva.agent import Diver, Standing
from rules.tva.console import MOST_NOTED
from rules.tva.heart_rate import Zone
from rules.tva.rounding import divided
from rules.tva.scene import Agent, Finding, Team, current_dive, divers, went_on_dive
from rules.tva.words import CP, XP, Area, Grade

RETIREMENT_AGE = 60
BONUS_TALENT_CP = 10
INTELLIGENCE_CP = {Grade.VITAL: 10, Grade.USEFUL: 5, Grade.CURIOUS: 1}
AGEING_WARNING_MONTHS = 12


class Reason(Word):
    HELD = "held"
    LEAD = "lead"
    PROCESSING = "processing"
    INTELLIGENCE = "intelligence"
    COMPLETION = "completion"
    COHERENCE = "coherence"
    TARGET_ZONE = "target_zone"
    MENTOR_AGENDA = "mentor_agenda"
    PERSONAL_AGENDA = "personal_agenda"
    BIRTHDAY = "birthday"

    @property
    def label(self) -> str:
        return {
            Reason.HELD: "Mission CP held",
            Reason.LEAD: "Team lead",
            Reason.TARGET_ZONE: "Ended in the target zone",
            Reason.MENTOR_AGENDA: "Mentor's agenda",
        }.get(self, self.value.replace("_", " ").capitalize())


PAID_IN_XP = {Reason.TARGET_ZONE, Reason.MENTOR_AGENDA, Reason.PERSONAL_AGENDA, Reason.BIRTHDAY}


class Report(Input):
    """What the GM says of a dive."""

    completed: bool
    processed: list[Id] | None = Field(
        default=None,
        max_length=MOST_NOTED,
        description="One id per Hostile. By default, those noted in the dive.",
    )
    intelligence: list[Finding] | None = Field(
        default=None, max_length=MOST_NOTED, description="By default, what was noted in the dive."
    )
    mentor_agenda: list[Id] = Field(default=[], max_length=MOST_NOTED)
    personal_agenda: list[Id] = Field(default=[], max_length=MOST_NOTED)
    overrides: dict[Id, dict[Reason, Whole]] = Field(
        default={}, max_length=MOST_NOTED, description="The GM's own figures, by character and award."
    )
    months: Whole | None = Field(default=None, ge=0, le=600, description="The GM's own figure for ageing.")


@dataclass(frozen=True)
class Award:
    reason: Reason
    currency: str
    worked_out: int
    working: str = ""
    override: int | None = None

    @property
    def amount(self) -> int:
        return self.worked_out if self.override is None else self.override


@dataclass(frozen=True)
class Account:
    """One agent's side of the debrief."""

    id: str
    name: str
    standing: Standing
    sixes: int
    awards: list[Award]
    age_before: int
    age_months: int
    bonus_talent: bool
    new_technique: bool
    hostiles: list[str]
    findings: list[str]
    """Their names, where the whole table has heard them."""

    @property
    def age(self) -> int:
        return self.age_months // 12

    @property
    def must_retire(self) -> bool:
        return self.age >= RETIREMENT_AGE

    @property
    def cp(self) -> int:
        return sum(award.amount for award in self.awards if award.currency == CP)

    @property
    def xp(self) -> int:
        return sum(award.amount for award in self.awards if award.currency == XP)


@dataclass(frozen=True)
class Reckoning:
    report: Report
    title: str
    static: int
    team_cp: int
    months_worked_out: int
    months: int
    capped: bool
    accounts: list[Account]

    @property
    def ages_a_year_or_more(self) -> bool:
        return self.months >= AGEING_WARNING_MONTHS


def reckon(team: Team, report: Report) -> Reckoning:
    dive = current_dive(team)
    processed = dive.processed if report.processed is None else report.processed
    findings = dive.findings if report.intelligence is None else report.intelligence
    _check_names(team, report)

    awards = {
        agent.id: [
            _as_overridden(report, agent, award)
            for award in (
                *_commendations(team, report, agent, diver, processed, findings),
                *_experience(report, agent),
            )
        ]
        for agent, diver in divers(team)
    }
    team_cp = sum(
        diver.counted_sixes
        + sum(
            award.amount
            for award in awards[agent.id]
            if award.currency == CP and award.reason is not Reason.HELD
        )
        for agent, diver in divers(team)
        if agent.sheet.diving
    )
    uncapped, cap = divided(250, max(1, team_cp)), team.house_rules.ageing_cap
    worked_out = uncapped if cap is None else min(uncapped, cap)
    months = worked_out if report.months is None else report.months
    accounts = [
        _account(team, report, agent, diver, awards[agent.id], months) for agent, diver in divers(team)
    ]
    return Reckoning(
        report, dive.title, team.scene.static, team_cp, worked_out, months, worked_out < uncapped, accounts
    )


def _check_names(team: Team, report: Report) -> None:
    finders = [finding.character for finding in report.intelligence or []]
    for named in {
        *(report.processed or []),
        *finders,
        *report.mentor_agenda,
        *report.personal_agenda,
        *report.overrides,
    }:
        went_on_dive(team, team.character(named))
    for named, figures in report.overrides.items():
        if not (agent := team.character(named)).sheet.diving and figures.keys() - PAID_IN_XP:
            raise Refusal(
                f"{agent.name} left the dive early, so has no CP award to change.", field="overrides"
            )


def _as_overridden(report: Report, agent: Agent, award: Award) -> Award:
    override = report.overrides.get(agent.id, {}).get(award.reason)
    if override is not None and override < 0:
        raise Refusal(f"{award.reason.label} for {agent.name} can't be less than 0.", field="overrides")
    return replace(award, override=override)


def _commendations(
    team: Team, report: Report, agent: Agent, diver: Diver, processed: list[str], findings: list[Finding]
) -> Iterator[Award]:
    if not agent.sheet.diving:
        return
    yield Award(Reason.HELD, CP, diver.mission_cp)
    yield Award(Reason.LEAD, CP, 5 if current_dive(team).lead == agent.id else 0)
    hostiles = processed.count(agent.id)
    yield Award(Reason.PROCESSING, CP, 10 * hostiles, f"{hostiles} × 10" if hostiles else "")
    grades = Counter(finding.grade for finding in findings if finding.character == agent.id)
    yield Award(
        Reason.INTELLIGENCE,
        CP,
        sum(INTELLIGENCE_CP[grade] * count for grade, count in grades.items()),
        " + ".join(f"{count} {grade} × {INTELLIGENCE_CP[grade]}" for grade, count in grades.items()),
    )
    divisor = max(team.house_rules.coherence_floor, team.scene.static)
    yield Award(Reason.COMPLETION, CP, 20 if report.completed else 0)
    yield Award(
        Reason.COHERENCE, CP, *((divided(100, divisor), f"100 ÷ {divisor}") if report.completed else (0, ""))
    )


def _experience(report: Report, agent: Agent) -> Iterator[Award]:
    # Heart rate stops when an agent leaves, so it still shows the zone that they left in.
    yield Award(
        Reason.TARGET_ZONE, XP, 2 if agent.sheet.zone is Zone.TARGET else 0, f"{agent.sheet.heart_rate} bpm"
    )
    yield Award(Reason.MENTOR_AGENDA, XP, 5 if agent.id in report.mentor_agenda else 0)
    yield Award(Reason.PERSONAL_AGENDA, XP, 2 if agent.id in report.personal_agenda else 0)


def _account(
    team: Team, report: Report, agent: Agent, diver: Diver, awards: list[Award], months: int
) -> Account:
    sheet, each = agent.sheet, team.house_rules.birthday_xp
    age_months = sheet.age_months + months
    birthdays = age_months // 12 - sheet.age
    birthday = Award(Reason.BIRTHDAY, XP, birthdays * each, f"{birthdays} × {each}" if birthdays else "")
    in_the_field = (Reason.PROCESSING, Reason.INTELLIGENCE)
    earned = diver.counted_sixes + sum(award.amount for award in awards if award.reason in in_the_field)
    dive = current_dive(team)
    processed = dive.processed if report.processed is None else report.processed
    findings = dive.intelligence if report.intelligence is None else report.intelligence
    return Account(
        id=agent.id,
        name=agent.name,
        standing=diver.standing,
        sixes=diver.counted_sixes,
        awards=[*awards, _as_overridden(report, agent, birthday)],
        age_before=sheet.age,
        age_months=age_months,
        bonus_talent=(
            sheet.diving
            and earned >= BONUS_TALENT_CP
            and len(sheet.talents) + sheet.talents_to_choose < len(Area)
        ),
        new_technique=sheet.diving and report.completed and len(sheet.syllabus) > sheet.techniques_to_choose,
        hostiles=[each.name for each in dive.hostiles if each.character == agent.id][
            : processed.count(agent.id)
        ],
        findings=[each.note for each in findings if each.character == agent.id and each.note],
    )
