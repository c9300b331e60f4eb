"""Promotion and retirement."""

from dataclasses import dataclass

from rules.play import Audience
from rules.tva.agent import Sheet
from rules.tva.deeds import Deed
from rules.tva.scene import Agent, TvaPlay, between_dives
from rules.tva.techniques import Group, Technique
from rules.tva.words import Attribute, Clearance, Rank, Retirement


@dataclass(frozen=True)
class Promotion:
    title: str
    price: int
    rank: Rank
    clearance: Clearance


SENIOR = Promotion("Senior Employee, with Purple clearance", 100, Rank.SENIOR_EMPLOYEE, Clearance.PURPLE)
SPECIAL = Promotion("Special Agent", 200, Rank.SPECIAL_AGENT, Clearance.PURPLE)
BLACK = Promotion("Black clearance", 250, Rank.SPECIAL_AGENT, Clearance.BLACK)


def next_promotion(sheet: Sheet) -> Promotion | None:
    if sheet.clearance is Clearance.BLACK:
        return None
    return {Rank.EMPLOYEE: SENIOR, Rank.SENIOR_EMPLOYEE: SPECIAL, Rank.SPECIAL_AGENT: BLACK}[sheet.rank]


def cover_lost(sheet: Sheet, promotion: Promotion) -> list[Technique]:
    return [each for each in sheet.techniques if each.group is Group.COVER and promotion is BLACK]


def promote(play: TvaPlay, agent: Agent, promotion: Promotion, how: str) -> None:
    sheet = agent.sheet
    sheet.rank, sheet.clearance = promotion.rank, promotion.clearance
    lost = cover_lost(sheet, promotion)
    sheet.techniques = [each for each in sheet.techniques if each not in lost]
    text = f"{agent.name} is promoted to {promotion.title}, {how}." + (
        " Their Cover is gone." if lost else ""
    )
    play.tell(
        Audience.TABLE, "tva.promotion", text, agent, rank=sheet.rank, clearance=sheet.clearance, lost=lost
    )


def promote_on_merit(play: TvaPlay, agent: Agent) -> None:
    """An Employee whose Talents fill one attribute, or touch all three, is promoted for nothing."""
    held = [sum(area in agent.sheet.talents for area in attribute.areas) for attribute in Attribute]
    if agent.sheet.rank is Rank.EMPLOYEE and (max(held) == 3 or min(held) >= 1):
        promote(play, agent, SENIOR, "for their Talents")


def retire(play: TvaPlay, agent: Agent, to: Retirement) -> None:
    sheet = agent.sheet
    sheet.retired = to
    if to is Retirement.YELLOW:
        sheet.clearance = Clearance.YELLOW
    where = "stays on with Yellow clearance" if to is Retirement.YELLOW else "goes home"
    play.tell(
        Audience.TABLE,
        Retire.action,
        f"{agent.name} retires at {sheet.age}, and {where}.",
        agent,
        destination=to,
    )


class Retire(Deed):
    """Leave the service, for Yellow clearance or for home. A Yellow retiree may still go home."""

    action = "tva.retire"
    rests_on = ("career",)

    to: Retirement = Retirement.YELLOW

    def do(self, play: TvaPlay) -> None:
        agent = play.actor
        if (agent.sheet.retired, self.to) != (Retirement.YELLOW, Retirement.HOME):
            between_dives(agent)
        retire(play, agent, self.to)
