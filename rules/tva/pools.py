"""Which dice an attempt rolls."""

from dataclasses import dataclass

from rules.refusals import Refusal
from rules.tva import commendations
from rules.tva.agent import Diver, Sheet
from rules.tva.heart_rate import Zone
from rules.tva.techniques import Technique
from rules.tva.words import REQUESTS, Area, Attribute
from rules.wording import listed

SUCCESS = 11
MOST_DICE = 20


@dataclass(frozen=True, slots=True)
class Pool:
    attribute: Attribute
    area: Area | None
    attribute_dice: int
    mentor_die: bool
    favors_die: bool
    time_stick: int
    talent: bool
    """Whether a Talent die may follow."""
    risky: bool

    @property
    def size(self) -> int:
        return self.attribute_dice + self.mentor_die + self.favors_die

    @property
    def boosts(self) -> list[str]:
        extra_dice = self.mentor_die + self.favors_die
        return [*([f"+{extra_dice}D"] if extra_dice else []), *(["Talent"] if self.talent else [])]


def check_area(attribute: Attribute, area: Area | None) -> None:
    if area and area.attribute is not attribute:
        areas = listed((area.label for area in attribute.areas), "or")
        raise Refusal(f"{area.label} is not under {attribute.label}: choose {areas}.", field="area")


def may_choose_dice(sheet: Sheet, attribute: Attribute) -> bool:
    return sheet.zone is Zone.TARGET and attribute is not Attribute.ACCESS


def is_risky(sheet: Sheet, diver: Diver, attribute: Attribute, *, declared: bool = False) -> bool:
    if attribute is Attribute.ACCESS:
        return False
    asked_as_risky = diver.request is not None and diver.request.risky and diver.was_asked_for(attribute)
    return declared or asked_as_risky or diver.next_is_risky or sheet.zone is Zone.OVER_MAXIMUM


def why_no_favors(sheet: Sheet, diver: Diver) -> str | None:
    if not sheet.has(Technique.FAVORS):
        return "You don't have Favors."
    if not sheet.mentor.active:
        return f"{sheet.mentor.name} is inactive, and can do no Favors."
    return "Favors has been used on this dive." if Technique.FAVORS in diver.spent else None


def gather(
    sheet: Sheet,
    diver: Diver,
    attribute: Attribute,
    area: Area | None = None,
    *,
    dice: int | None = None,
    time_stick: int = 0,
    favors: bool = False,
    risky: bool = False,
) -> Pool:
    check_area(attribute, area)
    if dice is not None and not may_choose_dice(sheet, attribute):
        raise Refusal(
            "You choose the number of dice only for Force or Instinct, in your target zone.", field="dice"
        )
    if time_stick:
        if not sheet.has(Technique.TIME_STICK):
            raise Refusal("You don't have a Time Stick.", field="time_stick")
        if attribute is not Attribute.FORCE:
            raise Refusal("A Time Stick helps only Force.", field="time_stick")
        commendations.check_holds(diver, time_stick)
    if favors:
        if obstacle := why_no_favors(sheet, diver):
            raise Refusal(obstacle, field="favors")
        if area not in REQUESTS:
            raise Refusal("Favors helps only Logistics or Intelligence.", field="favors")

    return Pool(
        attribute=attribute,
        area=area,
        attribute_dice=dice or sheet.rating(attribute),
        mentor_die=area is sheet.mentor.skill,
        favors_die=favors,
        time_stick=time_stick,
        talent=area in sheet.talents,
        risky=is_risky(sheet, diver, attribute, declared=risky),
    )
