"""What an agent can do between dives."""

from dataclasses import dataclass, replace

from rules.tva import careers, mentors, purchases
from rules.tva.agent import Preparation
from rules.tva.dive import most_carried
from rules.tva.purchases import Item, Price
from rules.tva.scene import Agent, Team
from rules.tva.tables import Mentor
from rules.tva.techniques import Technique
from rules.tva.words import CP, XP, Area, Attribute
from rules.wording import counted, listed


@dataclass(frozen=True, slots=True)
class Offer:
    item: Item
    label: str
    price: Price
    obstacle: str | None
    warning: str | None = None


@dataclass(frozen=True, slots=True)
class Lesson:
    technique: Technique
    teachers: list[str]


@dataclass(frozen=True, slots=True)
class Call:
    mentor: Mentor
    dice: int

    @property
    def terms(self) -> str:
        return f"{counted(self.dice, 'die', 'dice')}, need {self.mentor.status}"


@dataclass(frozen=True, slots=True)
class AtTheOffice:
    cp: int
    xp: int
    preparation: Preparation
    most_carried: int
    endurance: bool
    talents_to_choose: list[Area]
    techniques_to_choose: list[Technique]
    offers: list[Offer]
    mentor_lesson: Offer
    syllabus: list[Technique]
    outside_lesson: Offer
    outside_lessons: list[Lesson]
    variant: Offer
    own_mentor: Call
    other_mentors: list[Call]
    could_introduce: dict[str, str]
    former_life: str | None
    gender: str | None


def at_the_office(team: Team, agent: Agent) -> AtTheOffice:
    sheet = agent.sheet
    unlearned = [each for each in Technique if each not in (*sheet.techniques, *sheet.syllabus)]
    others = [
        each
        for each in mentors.known_mentors(team).values()
        if each.active and each.name != sheet.mentor.name
    ]
    return AtTheOffice(
        cp=agent.balance(CP),
        xp=agent.balance(XP),
        preparation=sheet.preparation,
        most_carried=min(most_carried(sheet), agent.balance(CP)),
        endurance=sheet.has(Technique.ENDURANCE),
        talents_to_choose=[area for area in Area if sheet.talents_to_choose and area not in sheet.talents],
        techniques_to_choose=sheet.syllabus if sheet.techniques_to_choose else [],
        offers=_offers(team, agent),
        mentor_lesson=_offer(
            agent, Item.TECHNIQUE, "A technique from your mentor", Price(purchases.MENTOR_LESSON_XP, XP)
        ),
        syllabus=sheet.syllabus,
        outside_lesson=_offer(
            agent, Item.TECHNIQUE, "A technique from someone else", Price(purchases.OUTSIDE_LESSON_XP, XP)
        ),
        outside_lessons=[
            Lesson(each, able) for each in unlearned if (able := purchases.teachers(team, each))
        ],
        variant=_offer(agent, Item.VARIANT, "Document a Variant", Price(purchases.VARIANT_XP, XP)),
        own_mentor=Call(sheet.mentor, mentors.dice_to_reach(sheet, sheet.mentor)),
        other_mentors=[
            Call(each, mentors.dice_to_reach(sheet, each)) for each in others if mentors.may_try_others(sheet)
        ],
        former_life=sheet.former_life,
        gender=sheet.gender,
        could_introduce={
            mate.id: mate.name
            for mate in team.characters.values()
            if sheet.mentor.active
            and mate.sheet.serving
            and not mate.sheet.dive
            and mentors.may_try_others(mate.sheet)
            and sheet.mentor.name not in (mate.sheet.mentor.name, *mate.sheet.introductions)
        },
    )


def _offers(team: Team, agent: Agent) -> list[Offer]:
    sheet = agent.sheet
    offers = [
        _offer(
            agent,
            Item(each.value),
            f"Raise {each.label} to {sheet.ratings[each] + 1}",
            purchases.price_to_raise(sheet, each),
        )
        for each in Attribute
        if sheet.ratings[each] < team.house_rules.attribute_cap
    ]
    if promotion := careers.next_promotion(sheet):
        offer = _offer(agent, Item.PROMOTION, f"Promotion to {promotion.title}", Price(promotion.price, CP))
        lost = listed(each.label for each in careers.cover_lost(sheet, promotion))
        offers.append(replace(offer, warning=f"{agent.name} will lose {lost}.") if lost else offer)
    return offers


def _offer(agent: Agent, item: Item, label: str, price: Price) -> Offer:
    short = price.amount - agent.balance(price.currency)
    return Offer(item, label, price, f"{short} {price.currency} short" if short > 0 else None)
