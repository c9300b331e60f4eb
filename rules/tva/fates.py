"""What lasts beyond a dive, and happens only at the GM's word."""

from rules.contract import Action
from rules.fields import Line, Title
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva import cards, commendations
from rules.tva.agent import Standing
from rules.tva.cards import Role
from rules.tva.scene import TvaPlay, in_service
from rules.tva.words import Attribute


class Injure(Action):
    """Give an agent a lasting `injury`, which may cost a point of Force or Instinct for good."""

    action = "tva.injure"
    gm_only = True
    rests_on = ("dive",)

    injury: Title
    attribute: Attribute | None = None

    def apply(self, play: TvaPlay) -> None:
        agent, attribute, cost = play.actor, self.attribute, ""
        sheet = in_service(agent)
        if attribute is Attribute.ACCESS:
            raise Refusal("An injury can cost Force or Instinct. Access is never lost.", field="attribute")
        if attribute:
            if sheet.ratings[attribute] == 1:
                raise Refusal(f"{agent.name}'s {attribute.label} can't fall below 1.", field="attribute")
            sheet.ratings[attribute] -= 1
            if sheet.dive and sheet.dive.lost.get(attribute):
                sheet.dive.lost[attribute] -= 1  # It is that loss which lasts, and not one more.
            cost = f" {attribute.label} is now rated {sheet.ratings[attribute]}."
        cards.deal(play, Role.INJURY, self.injury, f"A lasting injury of {agent.name}'s.{cost}", agent)
        text = f"{agent.name} has a lasting injury: {self.injury.rstrip('.')}.{cost}"
        play.tell(Audience.TABLE, self.action, text, agent, injury=self.injury, attribute=attribute)


class Die(Action):
    """An agent dies. Their file stays readable, and the library keeps a card in their memory."""

    action = "tva.die"
    gm_only = True
    rests_on = ("dive",)

    epitaph: Line | None = None

    def apply(self, play: TvaPlay) -> None:
        agent = play.actor
        sheet = in_service(agent)
        where = f" in {play.scene.dive.title}" if sheet.dive and play.scene.dive else ""
        if sheet.dive:
            commendations.leave_early(play, agent, sheet.dive, Standing.DOWN)
            cards.put_away(play, [agent])
        sheet.dive, sheet.dead = None, True
        text = f"{agent.name} has died{where}, aged {sheet.age}. {self.epitaph or ''}".strip()
        cards.deal(play, Role.PERSON, f"In memory of {agent.name}", text)
        play.tell(Audience.TABLE, self.action, text, agent, epitaph=self.epitaph)
