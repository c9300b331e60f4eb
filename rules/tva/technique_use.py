"""Techniques that an agent chooses to use during a dive, and borrowing one."""

from rules.fields import Id, Name
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva import cards, commendations, verdicts
from rules.tva.agent import Diver
from rules.tva.deeds import Deed
from rules.tva.dive import EnduranceShift, take_effect, vitals
from rules.tva.scene import Agent, Team, TvaPlay, current_dive, still_diving
from rules.tva.techniques import Group, Technique
from rules.tva.words import XP, Attribute

BORROWING_XP = 5
MEDITATION_CP = 1

_DECLARED_WITH_A_ROLL = (Technique.TIME_STICK, Technique.FAVORS)
_NEED_SAFETY = (Technique.MEDITATION, Technique.DOCTOR)


def is_used_on_its_own(technique: Technique) -> bool:
    if technique.group is Group.STANDARD:
        return technique is Technique.MEDITATION
    return technique not in (*_DECLARED_WITH_A_ROLL, *verdicts.PROTECTION.values())


def is_shareable(technique: Technique) -> bool:
    return technique.group is Group.COVER and technique is not Technique.IDENTITY


FOR_TEAMMATES = (Technique.DOCTOR, *filter(is_shareable, Technique))


def xp_cost(technique: Technique) -> int:
    return int(technique.group is Group.TRADES and technique is not Technique.REPORTER)


def wounds(patient: Agent) -> list[Attribute]:
    """What Doctor could restore, weakest attribute first."""
    diver = patient.sheet.dive
    if diver is None or diver.doctored or not patient.sheet.diving:
        return []
    return sorted((attribute for attribute, lost in diver.lost.items() if lost), key=patient.sheet.rating)


def why_not_usable(team: Team, agent: Agent, diver: Diver, technique: Technique) -> str | None:
    if not agent.sheet.has(technique):
        return f"{agent.name} doesn't have {technique.label}."
    if technique in _DECLARED_WITH_A_ROLL:
        return f"{technique.label} is declared as part of an attempt."
    if not is_used_on_its_own(technique):
        return f"{technique.label} works by itself. {technique.effect}"
    if technique in _NEED_SAFETY and not current_dive(team).safe:
        return f"{technique.label} needs a safe place, and this scene is unsafe."
    if technique is Technique.MEDITATION and diver.mission_cp < MEDITATION_CP:
        return f"Meditation takes {MEDITATION_CP} mission CP, and you hold none."
    if agent.balance(XP) < xp_cost(technique):
        return f"{technique.label} takes {xp_cost(technique)} XP, and you have none."
    return None


_ON_LOAN = [each for each in Technique if each.group is not Group.COVER]


def borrowable(agent: Agent) -> list[Technique]:
    return [each for each in _ON_LOAN if not agent.sheet.has(each)]


class UseTechnique(Deed):
    """Use a technique. `target` is Doctor's patient, or the teammate that Cover benefits.

    The first use of a Contact, an Identity or a Safe House makes its card, under the `name` given.
    """

    action = "tva.use"
    rests_on = ("dive",)

    technique: Technique
    target: Id | None = None
    attribute: Attribute | None = None
    name: Name | None = None

    def do(self, play: TvaPlay) -> None:
        agent, technique = play.actor, self.technique
        diver = still_diving(play, agent)
        if obstacle := why_not_usable(play, agent, diver, technique):
            raise Refusal(obstacle)
        target = play.character(self.target) if self.target else agent
        if target is not agent and technique not in FOR_TEAMMATES:
            raise Refusal(f"{technique.label} can't be used for someone else.", field="target")
        target_diver = still_diving(play, target)
        play.charge(agent, XP, xp_cost(technique), f"Used {technique.label}")

        if technique is Technique.MEDITATION:
            self._meditate(play, agent, diver)
        elif technique is Technique.DOCTOR:
            self._treat(play, target, target_diver)
        else:
            name = cards.show_cover(play, agent, technique, self.name) if technique in cards.COVER else None
            for_whom = f" for {target.name}" if target is not agent else ""
            self._tell(play, f"{for_whom}: {name}." if name else f"{for_whom}.", target=target.id)

    def _meditate(self, play: TvaPlay, agent: Agent, diver: Diver) -> None:
        commendations.spend(diver, MEDITATION_CP)
        before, (face,) = diver.heart_rate, play.dice.roll(1, 6)
        diver.beat_at(max(min(diver.rest, before), before - face))
        self._tell(
            play,
            f": rolled {face}. Heart rate {before} → {diver.heart_rate}. −{MEDITATION_CP} CP.",
            faces=[face],
            total=face,
            heart_rate_before=before,
            heart_rate=diver.heart_rate,
            zone_after=agent.sheet.zone,
        )
        verdicts.stop_waiting_in_vain(play, agent, diver)

    def _treat(self, play: TvaPlay, patient: Agent, diver: Diver) -> None:
        if diver.doctored:
            raise Refusal(f"{patient.name} has already been treated on this dive.")
        treatable = [wound for wound in wounds(patient) if self.attribute in (None, wound)]
        if not treatable:
            raise Refusal(
                f"{patient.name} has lost no {self.attribute.label if self.attribute else 'point'}."
            )
        wound = treatable[0]
        diver.lost[wound] -= 1
        diver.doctored = True
        effect = f": {patient.name}'s {wound.label} is back to {patient.sheet.rating(wound)}."
        self._tell(play, effect, target=patient.id, attribute=wound)

    def _tell(self, play: TvaPlay, effect: str, **facts: object) -> None:
        cost = f" −{xp} XP." if (xp := xp_cost(self.technique)) else ""
        text = f"{play.actor.name} uses {self.technique.label}{effect}{cost}"
        play.tell(Audience.TABLE, self.action, text, play.actor, technique=self.technique, **facts)


class Borrow(Deed):
    """Once a dive, pay XP to have any technique but Cover until the dive ends."""

    action = "tva.borrow"
    rests_on = ("dive",)

    technique: Technique
    endurance: EnduranceShift = 0

    def do(self, play: TvaPlay) -> None:
        agent, technique = play.actor, self.technique
        diver = still_diving(play, agent)
        if diver.borrowed:
            raise Refusal(f"{agent.name} has already borrowed {diver.borrowed.label} on this dive.")
        if technique not in borrowable(agent):
            has_it = agent.sheet.has(technique)
            raise Refusal(
                f"{agent.name} already has {technique.label}." if has_it else "Cover is never borrowed."
            )
        if technique is Technique.ENDURANCE and not self.endurance:
            raise Refusal("Say which way Endurance moves the target zone: -5 or 5.", field="endurance")
        play.charge(agent, XP, BORROWING_XP, f"Borrowed {technique.label}")
        diver.borrowed = technique
        text = f"{agent.name} borrows {technique.label} for this dive. −{BORROWING_XP} XP."
        take_effect(play, agent, diver, technique, self.endurance)
        play.announce(self.action, text, agent, technique=technique, team=[vitals(agent)])
