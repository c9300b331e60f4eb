"""Getting onto a dive: preparing, starting, benching and arriving late."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules import cases
from rules.contract import Action
from rules.fields import Id, Title, Whole
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva import cards, commendations, missions
from rules.tva.agent import Diver, Preparation, Sheet, Standing
from rules.tva.deeds import Deed
from rules.tva.scene import Agent, Dive, Team, TvaPlay, between_dives, current_dive, in_service
from rules.tva.static import change_static
from rules.tva.techniques import Technique
from rules.tva.words import CP, XP
from rules.wording import listed, signed

ACHIEVEMENT_CP = 2
CONDITIONING_BPM = 7
TALENT_XP = 2
TRAINING_STATIC = 3


def _five_either_way(shift: int) -> int:
    if shift not in (-5, 0, 5):
        raise ValueError("must be -5, 0 or 5")
    return shift


EnduranceShift = Annotated[Whole, AfterValidator(_five_either_way)]


def most_carried(sheet: Sheet) -> int:
    return commendations.MISSION_CP_CAP - (ACHIEVEMENT_CP if sheet.has(Technique.ACHIEVEMENT) else 0)


def take_effect(play: TvaPlay, agent: Agent, diver: Diver, technique: Technique, endurance: int) -> None:
    """What a standard technique does as a dive starts."""
    match technique:
        case Technique.ACHIEVEMENT:
            commendations.gain(diver, ACHIEVEMENT_CP)
        case Technique.CONDITIONING:
            diver.rest -= CONDITIONING_BPM
        case Technique.ENDURANCE:
            diver.zone_shift = endurance
        case Technique.TALENT:
            play.award(agent, XP, TALENT_XP, "Talent technique")
        case Technique.TRAINING:
            change_static(play, -TRAINING_STATIC, f"{agent.name}'s Training")


def _go_under(play: TvaPlay, agent: Agent, dive: Dive) -> None:
    sheet = agent.sheet
    plan, sheet.preparation = sheet.preparation, Preparation()
    carry = min(plan.carry, agent.balance(CP), most_carried(sheet))
    play.charge(agent, CP, carry, f"Carried into {dive.title}")
    diver = sheet.dive = Diver(rest=sheet.rest, heart_rate=sheet.rest, carried_cp=carry)
    sheet.benched = sheet.missed_mentor = False
    sheet.introductions = []
    for technique in sheet.techniques:
        take_effect(play, agent, diver, technique, plan.endurance)
    diver.beat_at(diver.rest)


def withdraw(play: TvaPlay, agent: Agent) -> None:
    """An agent whose seat is going takes no dive with them. Only the GM can pull them out of one."""
    if diver := agent.sheet.dive:
        if not play.by_gm:
            raise Refusal(f"{agent.name} is on a dive. Wait until after the debrief.")
        commendations.leave_early(play, agent, diver, Standing.EJECTED)
        play.tell(Audience.TABLE, "tva.withdrawn", f"{agent.name} is pulled out of the dive.", agent)
    agent.sheet.dive = None
    agent.sheet.benched = False


def vitals(agent: Agent) -> dict[str, object]:
    zones = agent.sheet.zones
    return {
        "character": agent.id,
        "name": agent.name,
        "heart_rate": zones.rest,
        "thr_min": zones.target_low,
        "thr_max": zones.target_high,
        "hr_max": zones.maximum,
    }


class Prepare(Deed):
    """Choose how many banked CP to carry into the next dive, and which way Endurance moves the zone."""

    action = "tva.prepare"
    rests_on = ("career",)

    carry: Whole | None = Field(default=None, ge=0)
    endurance: EnduranceShift | None = None

    def do(self, play: TvaPlay) -> None:
        agent = play.actor
        sheet = between_dives(agent)
        plan = sheet.preparation
        if self.carry is not None:
            if self.carry > most_carried(sheet):
                raise Refusal(f"{agent.name} can carry at most {most_carried(sheet)} CP.", field="carry")
            if self.carry > agent.balance(CP):
                raise Refusal(f"{agent.name} has only {agent.balance(CP)} CP banked.", field="carry")
            plan.carry = self.carry
        if self.endurance is not None:
            if self.endurance and not sheet.has(Technique.ENDURANCE):
                raise Refusal("Moving the target zone takes Endurance.", field="endurance")
            plan.endurance = self.endurance
        shift = f", with the target zone at {signed(plan.endurance)}" if plan.endurance else ""
        text = f"{agent.name} will carry {plan.carry} CP into the next dive{shift}."
        play.tell(Audience.TABLE, self.action, text, agent, carry=plan.carry, endurance=plan.endurance)


def ready_to_dive(team: Team) -> list[Agent]:
    return [agent for agent in team.characters.values() if agent.sheet.serving and not agent.sheet.benched]


class StartDive(Action):
    """Send every seated agent who is not benched or retired on a dive, from a `case` if one is named."""

    action = "tva.start_dive"
    gm_only = True
    milestone = True
    rests_on = ("dive",)

    title: Title | None = Field(default=None, description="By default, the case's.")
    lead: Id | None = None
    case: Id | None = None
    reality: Id | None = Field(default=None, description="A card. By default, the case's first reality.")

    def apply(self, play: TvaPlay) -> None:
        if play.scene.dive:
            raise Refusal(f"{play.scene.dive.title} is still under way. Debrief it first.")
        team = ready_to_dive(play)
        if not team:
            raise Refusal("A dive needs at least one agent who is seated and not benched.")
        lead = play.character(self.lead) if self.lead else None
        if lead and lead not in team:
            raise Refusal(f"{lead.name} is not on this dive, so cannot lead it.", field="lead")

        title = cases.start(play.library, self.case, self.title)
        dive = play.scene.dive = Dive(title=title, lead=self.lead, case=self.case)
        missions.set_out(play, dive, self.reality)
        play.scene.dives += 1
        play.scene.static = 0
        for agent in team:
            _go_under(play, agent, dive)
        cards.bring_along(play, team)
        names = listed(agent.name + (" (lead)" if agent is lead else "") for agent in team)
        play.announce(
            self.action,
            f"Dive {play.scene.dives} begins: {title}. Going under: {names}.",
            title=title,
            case=self.case,
            reality=dive.reality and dive.reality.model_dump(exclude={"card"}),
            number=play.scene.dives,
            lead=self.lead,
            team=[vitals(agent) for agent in team],
        )


class Bench(Action):
    """Keep an agent out of dives until they are called back."""

    action = "tva.bench"
    gm_only = True
    rests_on = ("dive",)

    benched: bool = True

    def apply(self, play: TvaPlay) -> None:
        agent = play.actor
        if agent.sheet.dive:
            raise Refusal(f"{agent.name} is already on this dive. You can act for them, or eject them.")
        in_service(agent).benched = self.benched
        text = f"{agent.name} is {'benched' if self.benched else 'back on the roster'}."
        play.tell(Audience.TABLE, self.action, text, agent, benched=self.benched)


class JoinDive(Action):
    """Add a latecomer, who starts as the others did."""

    action = "tva.join_dive"
    gm_only = True
    rests_on = ("dive",)

    def apply(self, play: TvaPlay) -> None:
        agent, dive = play.actor, current_dive(play)
        if in_service(agent).dive:
            raise Refusal(f"{agent.name} has already gone on this dive.")
        _go_under(play, agent, dive)
        cards.bring_along(play, [agent])
        text = f"{agent.name} joins the dive at {agent.sheet.heart_rate} bpm."
        play.announce(self.action, text, agent, team=[vitals(agent)])
