"""Reaching a mentor between dives, and being sought out by one."""

from rules.contract import Action
from rules.fields import Id, Name, Word
from rules.library import Prop
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva import cards
from rules.tva.agent import Sheet
from rules.tva.cards import Role
from rules.tva.deeds import Deed
from rules.tva.scene import Team, TvaPlay, between_dives
from rules.tva.tables import MENTORS, Mentor
from rules.tva.words import Attribute
from rules.wording import added_up


def may_try_others(sheet: Sheet) -> bool:
    return sheet.missed_mentor or not sheet.mentor.active


def dice_to_reach(sheet: Sheet, mentor: Mentor) -> int:
    access = sheet.rating(Attribute.ACCESS)
    return access if mentor.name in (sheet.mentor.name, *sheet.introductions) else max(1, access - 1)


def known_mentors(team: Team) -> dict[str, Mentor]:
    """The campaign's, and those of agents recruited elsewhere, by name without letter case."""
    mentors = [*MENTORS.rows(team.tables), *(agent.sheet.mentor for agent in team.characters.values())]
    return {mentor.name.casefold(): mentor for mentor in mentors}


class ReachMentor(Deed):
    """Roll Access against a mentor's status: one's own, unless another is named."""

    action = "tva.reach_mentor"
    rests_on = ("career",)

    mentor: Name | None = None

    def do(self, play: TvaPlay) -> None:
        agent = play.actor
        sheet = between_dives(agent)
        own = self.mentor is None or self.mentor.casefold() == sheet.mentor.name.casefold()
        mentor = sheet.mentor if own else known_mentors(play).get(str(self.mentor).casefold())
        if mentor is None:
            raise Refusal(f"This campaign has no mentor called {self.mentor}.", field="mentor")
        if mentor.status is None:
            raise Refusal(f"{mentor.name} is inactive, and cannot be reached.")
        if not (own or may_try_others(sheet)):
            raise Refusal(f"Try your own mentor, {sheet.mentor.name}, first.")

        faces = play.dice.roll(dice_to_reach(sheet, mentor), 6)
        reached = sum(faces) >= mentor.status
        if own:
            sheet.missed_mentor = not reached
        sheet.introductions = [name for name in sheet.introductions if name != mentor.name]
        play.tell(
            Audience.TABLE,
            self.action,
            f"{agent.name} calls on {mentor.name}: {added_up(faces)} = {sum(faces)} against {mentor.status}, "
            f"{'and gets through' if reached else 'no answer'}.",
            agent,
            mentor=mentor.name,
            status=mentor.status,
            faces=faces,
            total=sum(faces),
            reached=reached,
        )


class ArrangeMeeting(Deed):
    """Let a teammate try one's own mentor at no penalty."""

    action = "tva.arrange_meeting"
    rests_on = ("career",)

    target: Id

    def do(self, play: TvaPlay) -> None:
        agent, guest = play.actor, play.character(self.target)
        mentor = between_dives(agent).mentor
        if not mentor.active:
            raise Refusal(f"{mentor.name} is inactive, and cannot be reached.")
        if mentor.name in (between_dives(guest).mentor.name, *guest.sheet.introductions):
            raise Refusal(f"{guest.name} needs no introduction to {mentor.name}.")
        guest.sheet.introductions.append(mentor.name)
        text = f"{agent.name} arranges for {guest.name} to meet {mentor.name}."
        play.tell(Audience.TABLE, self.action, text, agent, target=guest.id, mentor=mentor.name)


class Errand(Word):
    REWARD = "reward"
    DISCIPLINE = "discipline"
    QUESTION = "question"


class SeekOut(Action):
    """A mentor comes to an agent between dives, with no roll: their own, unless another's `card` is named."""

    action = "tva.seek_out"
    gm_only = True
    rests_on = ("dive",)

    reason: Errand = Errand.QUESTION
    card: Id | None = None

    def apply(self, play: TvaPlay) -> None:
        agent = play.actor
        own = between_dives(agent).mentor
        card = cards.named(play, self.card, Role.MENTOR, "card") if self.card else _card_of(play, own)
        if card is None:
            cards.deal(play, Role.MENTOR, own.name, f"A mentor, skilled in {own.skill.label}.")
        name = (cards.introduce(play, card) or "A mentor") if card else own.name
        text = f"{name} seeks out {agent.name}, to {self.reason} them."
        play.tell(Audience.TABLE, self.action, text, agent, mentor=name, reason=self.reason)
        if card and (agenda := cards.details(card).agenda):
            play.tell(Audience.BLIND, "tva.agenda", f"{card.title}'s agenda: {agenda}", agenda=agenda)


def _card_of(play: TvaPlay, mentor: Mentor) -> Prop | None:
    name = mentor.name.casefold()
    return next((card for card in cards.playing(play, Role.MENTOR) if card.title.casefold() == name), None)
