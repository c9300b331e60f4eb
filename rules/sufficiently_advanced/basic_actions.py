"""Basic Actions: four questions, and what their answers come to."""

from collections.abc import Iterable
from typing import Any

from rules.contract import Action
from rules.fields import Title, Word
from rules.intent import Intent
from rules.refusals import Refusal
from rules.sufficiently_advanced.scene import Hero, PartyPlay, tell
from rules.sufficiently_advanced.sheet import BasicAction
from rules.sufficiently_advanced.tokens import spend_reserve
from rules.sufficiently_advanced.words import Answer, Question


class Verdict(Word):
    STYLE = "style"
    SUCCESS = "success"
    FAILURE = "failure"
    GMS_CALL = "gms_call"

    @property
    def label(self) -> str:
        return {"style": "Success in style", "gms_call": "The GM's call"}.get(self, self.value.title())


def verdict_on(answers: Iterable[Answer]) -> Verdict:
    given = list(answers)
    if given.count(Answer.YES) == 4:
        return Verdict.STYLE
    if given.count(Answer.YES) == 3:
        return Verdict.SUCCESS
    return Verdict.FAILURE if given.count(Answer.NO) >= 2 else Verdict.GMS_CALL


def _under_way(hero: Hero) -> BasicAction:
    if hero.sheet.basic_action is None:
        raise Refusal(f"{hero.name} has no Basic Action under way.")
    return hero.sheet.basic_action


def _facts(attempt: BasicAction) -> dict[str, Any]:
    return attempt.model_dump(mode="json") | {
        "verdict": verdict_on(attempt.answers.values()),
        "intent": attempt.title,
    }


def _recited(attempt: BasicAction) -> str:
    return ", ".join(f"{question.label} {attempt.answers[question]}" for question in Question)


def _called(attempt: BasicAction) -> str:
    return f"Basic Action “{attempt.title}”" if attempt.title else "Basic Action"


def _put_away(hero: Hero) -> str:
    """Bad Luck that would have turned one of its answers goes with it."""
    sheet = hero.sheet
    sheet.basic_action = None
    if not (sheet.offer and sheet.offer.question):
        return ""
    sheet.offer = None
    return " The Bad Luck on offer lapses."


class Attempt(Action):
    """Put a Basic Action on the table. A question that you leave out starts at maybe."""

    action = "sufficiently_advanced.attempt"
    rests_on = ("scene",)

    intent: Intent = None
    title: Title | None = None
    answers: dict[Question, Answer] = {}

    def apply(self, play: PartyPlay) -> None:
        hero = play.actor
        if hero.sheet.basic_action:
            raise Refusal(f"{hero.name} has a Basic Action under way. The GM settles that first.")
        answers = {question: self.answers.get(question, Answer.MAYBE) for question in Question}
        title = ": ".join(filter(None, [self.title, self.intent])) or None
        attempt = hero.sheet.basic_action = BasicAction(title=title, answers=answers)
        hero.sheet.attempts_made += 1
        text = f"{hero.name} attempts a {_called(attempt)}: {_recited(attempt)}."
        tell(play, self, text, hero, **_facts(attempt))


class SetAnswer(Action):
    """Rule on one question of a `character`'s Basic Action."""

    action = "sufficiently_advanced.set_answer"
    gm_only = True
    rests_on = ("attempt:{character}",)

    question: Question
    answer: Answer

    def apply(self, play: PartyPlay) -> None:
        hero, attempt = play.actor, _under_way(play.actor)
        attempt.answers[self.question] = self.answer
        text = f"{self.question.label} is a {self.answer} for {hero.name}."
        tell(play, self, text, hero, question=self.question, **_facts(attempt))


class Push(Action):
    """Spend 1 Reserve to move an answer one step toward yes."""

    action = "sufficiently_advanced.push"
    rests_on = ("attempt:{character}", "answer:{question}")

    question: Question

    def apply(self, play: PartyPlay) -> None:
        hero, attempt = play.actor, _under_way(play.actor)
        before = attempt.answers[self.question]
        if before is Answer.YES:
            raise Refusal(f"{self.question.label} is already a yes.", field="question")
        cost = spend_reserve(hero)
        after = attempt.answers[self.question] = Answer.MAYBE if before is Answer.NO else Answer.YES
        attempt.reserve_spent += 1
        text = f"{hero.name} pushes {self.question.label} from {before} to {after}. {cost}"
        tell(play, self, text, hero, question=self.question, **_facts(attempt))


class SettleAttempt(Action):
    """End a `character`'s Basic Action as its answers stand. Say whether it `succeeds` when it is your call."""

    action = "sufficiently_advanced.settle_attempt"
    gm_only = True
    rests_on = ("attempt:{character}", "verdict:{character}")

    succeeds: bool | None = None

    def apply(self, play: PartyPlay) -> None:
        hero, attempt = play.actor, _under_way(play.actor)
        verdict = verdict_on(attempt.answers.values())
        gms_call = verdict is Verdict.GMS_CALL
        if gms_call:
            if self.succeeds is None:
                raise Refusal("These answers leave it to you. Say whether it succeeds.", field="succeeds")
            verdict = Verdict.SUCCESS if self.succeeds else Verdict.FAILURE
        elif self.succeeds is not None and self.succeeds == (verdict is Verdict.FAILURE):
            raise Refusal(
                f"These answers make it a {verdict.label.lower()}. Change one first.", field="succeeds"
            )
        working = f"{_recited(attempt)}{', so the GM decides' if gms_call else ''}.{_put_away(hero)}"
        text = f"{hero.name}'s {_called(attempt)} is a {verdict.label.lower()}. {working}"
        facts = _facts(attempt) | {"verdict": verdict, "gms_call": gms_call, "working": working}
        tell(play, self, text, hero, **facts)


class DropAttempt(Action):
    """Think better of a Basic Action. Reserve spent on it stays spent."""

    action = "sufficiently_advanced.drop_attempt"
    rests_on = ("attempt:{character}",)

    def apply(self, play: PartyPlay) -> None:
        hero, attempt = play.actor, _under_way(play.actor)
        text = f"{hero.name} drops the {_called(attempt)}.{_put_away(hero)}"
        tell(play, self, text, hero, **attempt.model_dump(mode="json"))
