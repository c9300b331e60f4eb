"""What CP and XP buy between dives."""

from dataclasses import dataclass

from rules.fields import Name, Word
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva import cards, careers
from rules.tva.agent import Sheet
from rules.tva.deeds import Deed
from rules.tva.mentors import known_mentors
from rules.tva.scene import Agent, Team, TvaPlay, between_dives
from rules.tva.techniques import Group, Technique
from rules.tva.words import CP, XP, Attribute, Clearance
from rules.wording import listed

MENTOR_LESSON_XP = 15
OUTSIDE_LESSON_XP = 25
VARIANT_XP = 10
MOST_VARIANTS = 100


class Item(Word):
    FORCE = "force"
    INSTINCT = "instinct"
    ACCESS = "access"
    PROMOTION = "promotion"
    TECHNIQUE = "technique"
    VARIANT = "variant"


@dataclass(frozen=True)
class Price:
    amount: int
    currency: str

    def __str__(self) -> str:
        return f"{self.amount} {self.currency}"


def price_to_raise(sheet: Sheet, attribute: Attribute) -> Price:
    rating = sheet.ratings[attribute]
    return Price(20 * rating, CP) if attribute is Attribute.ACCESS else Price(5 * rating, XP)


def teachers(team: Team, technique: Technique) -> list[str]:
    """Who, other than one's own mentor, could teach it."""
    if technique.group is Group.COVER:
        return []
    agents = [
        agent.name
        for agent in team.characters.values()
        if technique in agent.sheet.techniques and not agent.sheet.dead
    ]
    return agents + [mentor.name for mentor in known_mentors(team).values() if mentor.has(technique)]


class Buy(Deed):
    """Spend CP or XP. `name` is a Variant's, or the teacher's of a technique that one's mentor doesn't teach."""

    action = "tva.buy"
    rests_on = ("price-{item}",)

    item: Item
    technique: Technique | None = None
    name: Name | None = None

    def do(self, play: TvaPlay) -> None:
        agent = play.actor
        between_dives(agent)
        match self.item:
            case Item.PROMOTION:
                self._promotion(play, agent)
            case Item.TECHNIQUE:
                self._technique(play, agent)
            case Item.VARIANT:
                self._variant(play, agent)
            case _:
                self._attribute(play, agent, Attribute(self.item.value))

    def _attribute(self, play: TvaPlay, agent: Agent, attribute: Attribute) -> None:
        ratings, cap = agent.sheet.ratings, play.house_rules.attribute_cap
        if ratings[attribute] >= cap:
            raise Refusal(f"{attribute.label} stops at {cap}.")
        price = price_to_raise(agent.sheet, attribute)
        ratings[attribute] += 1
        self._pay(play, price, f"Raised {attribute.label} to {ratings[attribute]}")

    def _promotion(self, play: TvaPlay, agent: Agent) -> None:
        promotion = careers.next_promotion(agent.sheet)
        if promotion is None:
            raise Refusal("There is nothing above Black clearance.")
        play.charge(agent, CP, promotion.price, f"Promotion to {promotion.title}")
        careers.promote(play, agent, promotion, f"for {promotion.price} CP")

    def _technique(self, play: TvaPlay, agent: Agent) -> None:
        sheet, technique = agent.sheet, self.technique
        if technique is None:
            raise Refusal("Say which technique to learn.", field="technique")
        if technique in sheet.techniques:
            raise Refusal(f"{agent.name} already has {technique.label}.", field="technique")
        if technique in sheet.syllabus:
            teacher, price = sheet.mentor.name, MENTOR_LESSON_XP
        elif technique.group is Group.COVER:
            black = sheet.clearance is Clearance.BLACK
            raise Refusal(
                "Black clearance has no Cover." if black else "Cover is learned only from your own mentor."
            )
        else:
            teacher, price = self._teacher(play, technique), OUTSIDE_LESSON_XP
        sheet.techniques.append(technique)
        self._pay(play, Price(price, XP), f"Learned {technique.label} from {teacher}")

    def _teacher(self, play: TvaPlay, technique: Technique) -> str:
        able = teachers(play, technique)
        named = play.characters[self.name].name if self.name in play.characters else self.name or ""
        for teacher in able:
            if teacher.casefold() == named.casefold():
                return teacher
        if not able:
            raise Refusal(f"Nobody in this campaign can teach {technique.label}.", field="technique")
        raise Refusal(f"Name a teacher who has {technique.label}: {listed(able, 'or')}.", field="name")

    def _variant(self, play: TvaPlay, agent: Agent) -> None:
        if self.name is None:
            raise Refusal("Name the Variant.", field="name")
        if len(agent.sheet.variants) >= MOST_VARIANTS:
            raise Refusal(f"A file holds at most {MOST_VARIANTS} Variants.")
        agent.sheet.variants.append(self.name)
        self._pay(play, Price(VARIANT_XP, XP), f"Documented the Variant {self.name}")
        text = f"A Variant documented by {agent.name}: the same person on every dive, who remembers."
        cards.deal(play, cards.Role.VARIANT, self.name, text, agent)

    def _pay(self, play: TvaPlay, price: Price, deed: str) -> None:
        agent = play.actor
        play.charge(agent, price.currency, price.amount, deed)
        text = f"{agent.name} {deed[0].lower()}{deed[1:]}, for {price}."
        play.tell(
            Audience.TABLE,
            self.action,
            text,
            agent,
            item=self.item,
            price=price.amount,
            currency=price.currency,
        )
