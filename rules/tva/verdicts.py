"""What follows each step of an attempt: success, a wait for the player's choice, or failure."""

from dataclasses import asdict, dataclass, field

from rules.fields import Word
from rules.intent import trying
from rules.play import Audience
from rules.tva import commendations
from rules.tva.agent import Diver, OpenAttempt, Sheet, Standing
from rules.tva.heart_rate import Zone
from rules.tva.pools import SUCCESS
from rules.tva.scene import Agent, TvaPlay
from rules.tva.static import change_static
from rules.tva.techniques import Technique
from rules.tva.words import REQUESTS, Attribute
from rules.wording import added_up

PROTECTION = {Attribute.FORCE: Technique.PHYSICAL_ARMOR, Attribute.INSTINCT: Technique.MENTAL_SHIELDING}

ON_ENTERING = {
    Zone.TARGET: "In the target zone.",
    Zone.ABOVE: "Above the target zone.",
    Zone.OVER_MAXIMUM: "Over maximum: Force and Instinct are now risky.",
}


class Verdict(Word):
    SUCCESS = "success"
    WAITING = "waiting"
    FAILURE = "failure"


@dataclass
class Step:
    """What one step of an attempt did to the agent."""

    heart_rate_before: int
    faces: list[int] = field(default_factory=list)
    cp_earned: int = 0
    cp_not_counted: int = 0
    mentor_die: bool = False
    favors_die: bool = False


def throw(play: TvaPlay, diver: Diver, attempt: OpenAttempt, count: int) -> Step:
    step = Step(diver.heart_rate, play.dice.roll(count, 6))
    diver.beat_at(diver.heart_rate + sum(step.faces))
    if attempt.zone is Zone.TARGET:
        step.cp_earned = commendations.count_sixes(diver, step.faces)
        step.cp_not_counted = step.faces.count(6) - step.cp_earned
    return step


def may_add_talent(sheet: Sheet, attempt: OpenAttempt) -> bool:
    return attempt.area in sheet.talents and attempt.talent_die is None


def may_influence(diver: Diver, attempt: OpenAttempt) -> bool:
    return attempt.area in REQUESTS and diver.mission_cp > 0


def judge(play: TvaPlay, kind: str, agent: Agent, diver: Diver, attempt: OpenAttempt, step: Step) -> None:
    if attempt.total >= SUCCESS:
        verdict = Verdict.SUCCESS
    elif may_add_talent(agent.sheet, attempt) or may_influence(diver, attempt):
        verdict = Verdict.WAITING
    else:
        verdict = Verdict.FAILURE
    _conclude(play, kind, agent, diver, attempt, step, verdict)


def give_up(play: TvaPlay, agent: Agent, diver: Diver) -> None:
    """End the waiting attempt, if there is one, as a failure."""
    if diver.waiting:
        _conclude(play, "tva.accept", agent, diver, diver.waiting, Step(diver.heart_rate), Verdict.FAILURE)


def stop_waiting_in_vain(play: TvaPlay, agent: Agent, diver: Diver) -> None:
    """The CP that an attempt waited on may have gone on something else."""
    attempt = diver.waiting
    if attempt and not (may_add_talent(agent.sheet, attempt) or may_influence(diver, attempt)):
        give_up(play, agent, diver)


def _conclude(
    play: TvaPlay, kind: str, agent: Agent, diver: Diver, attempt: OpenAttempt, step: Step, verdict: Verdict
) -> None:
    diver.decisions += verdict is Verdict.WAITING and diver.waiting is None
    diver.failures += verdict is Verdict.FAILURE
    diver.waiting = attempt if verdict is Verdict.WAITING else None
    consequences = _of_the_dice(agent.sheet, step)
    if verdict is Verdict.SUCCESS and attempt.ejecting:
        consequences.append(f"Ejected, forfeiting {diver.gained_cp} CP." if diver.gained_cp else "Ejected.")
        commendations.leave_early(play, agent, diver, Standing.EJECTED)
    if verdict is Verdict.FAILURE and attempt.risky:
        consequences.append(_suffer_loss(play, agent, diver, attempt.attribute))

    title = _title(attempt)
    outcome = f"{SUCCESS - attempt.total} short" if verdict is Verdict.WAITING else verdict.value
    working = f"{_sum(attempt)} = {attempt.total}, {outcome}."
    if step.faces:
        working += f" Heart rate {step.heart_rate_before} → {diver.heart_rate}."
    play.tell(
        Audience.TABLE,
        kind,
        " ".join([f"{agent.name}, {title}{trying(attempt.intent)}: {working}", *consequences]),
        agent,
        **attempt.model_dump(mode="json", exclude={"faces"}),
        **asdict(step),
        name=agent.name,
        title=title,
        working=working,
        pool=attempt.faces,
        total=attempt.total,
        verdict=verdict,
        heart_rate=diver.heart_rate,
        zone_after=agent.sheet.zone,
        standing=diver.standing,
        consequences=consequences,
    )
    if verdict is Verdict.FAILURE:
        change_static(play, 1, f"{agent.name} failed")


def _suffer_loss(play: TvaPlay, agent: Agent, diver: Diver, attribute: Attribute) -> str:
    protection = PROTECTION[attribute]
    if agent.sheet.has(protection) and protection not in diver.spent:
        diver.spent.append(protection)
        return f"{protection.label} cancels the loss."
    diver.lost[attribute] = diver.lost.get(attribute, 0) + 1
    if rating := agent.sheet.rating(attribute):
        return f"{attribute.label} falls to {rating}."
    commendations.leave_early(play, agent, diver, Standing.DOWN)
    return f"{attribute.label} falls to 0: out of the dive."


def _of_the_dice(sheet: Sheet, step: Step) -> list[str]:
    notes = []
    if step.cp_earned:
        notes.append(f"+{step.cp_earned} CP.")
    if step.cp_not_counted:
        notes.append(
            f"{step.cp_not_counted} CP not counted: {commendations.MISSION_CP_CAP} is the most held."
        )
    if sheet.zone is not sheet.zones.zone(step.heart_rate_before):
        notes.append(ON_ENTERING[sheet.zone])
    return notes


def _title(attempt: OpenAttempt) -> str:
    details = ["ejecting" if attempt.ejecting else attempt.area, "risky" if attempt.risky else None]
    detail = ", ".join(filter(None, details))
    return f"{attempt.attribute.label} ({detail})" if detail else attempt.attribute.label


def _sum(attempt: OpenAttempt) -> str:
    extras = {"Time Stick": attempt.time_stick, "Talent": attempt.talent_die, "influence": attempt.influence}
    return added_up(attempt.faces) + "".join(
        f" + {points} {name}" for name, points in extras.items() if points
    )
