"""Making a move, and keeping moves of one's own."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from rules import Action, Audience, Id, Intent, Line, Name, Refusal, Title, Whole, trying
from rules.custom import views
from rules.custom.attempts import Attempt
from rules.custom.checking import faults_in_move
from rules.custom.definition import TOTAL, Move
from rules.custom.state import MOST_OWN_MOVES, CustomPlay, OwnMove, moves_of, standing_at
from rules.custom.tracks import in_the_open, shift, tell_of

RULES = "rules"


class MakeMove(Action):
    """Make a `move`, by its key. An answer that is left out is 0, or else its least."""

    action = "custom.move"
    rests_on = (RULES,)

    move: Title
    answers: Annotated[dict[Id, Whole], Field(max_length=10)] = {}
    intent: Intent = None

    def _move(self, play: CustomPlay) -> Move:
        if move := moves_of(play.scene.definition, play.actor.sheet).get(self.move):
            return move
        raise Refusal(f"There is no move called {self.move}.", field="move")

    def preview(self, play: CustomPlay) -> views.MoveCard:
        move, figures = self._move(play), standing_at(play, play.actor).values
        card = views.move_card(self.move, move, figures, self.answers)
        return views.placed(card, moves_of(play.scene.definition, play.actor.sheet))

    def apply(self, play: CustomPlay) -> None:
        hero, move = play.actor, self._move(play)
        # Only a change to a secret track reads secrets, and a move of one's own has none.
        figures = standing_at(play, hero, secrets=self.move in play.scene.definition.moves).values
        attempt = Attempt.of(move, figures, self.answers)
        chances = attempt.chances()
        result = attempt.roll(play.dice)
        changes = shift(play, hero, result.changes)

        outcome, rolls = result.outcome, result.rolls
        dice = [die for roll in rolls.values() for die in roll.dice]
        asked = _in_words(attempt)
        working = "; ".join(
            roll.working if name == TOTAL else f"{name.replace('_', ' ')} {roll.working}"
            for name, roll in rolls.items()
        )
        heading = f"{hero.name}, {move.label}{f' ({asked})' if asked else ''}{trying(self.intent)}:"
        sentences = [
            working and f"{working}.",
            f"{outcome.label}.",
            outcome.text,
            *map(str, in_the_open(changes)),
        ]
        play.tell(
            Audience.TABLE,
            self.action,
            " ".join(filter(None, [heading, *sentences])),
            hero,
            name=hero.name,
            move=self.move,
            label=move.label,
            answers=attempt.answers,
            asked=asked,
            intent=self.intent,
            total=next((roll.total for roll in rolls.values()), None),
            faces=[die.face for die in dice],
            sides=[die.sides for die in dice],
            rolls=[
                {"name": name, "total": roll.total, "dice": [asdict(die) for die in roll.dice]}
                for name, roll in rolls.items()
            ],
            working=working,
            outcome=outcome.label,
            tone=outcome.tone,
            outcome_text=outcome.text,
            chances=chances and {label: float(chance) for label, chance in chances.items()},
            changes=[change.facts for change in in_the_open(changes)],
        )
        tell_of(play, hero, changes, secret=True)


def _in_words(attempt: Attempt) -> str:
    answered = ((ask, attempt.answers[key]) for key, ask in attempt.move.ask.items())
    return ", ".join(
        ask.choices[answer].label
        if ask.choices
        else ask.label
        if ask.is_a_switch
        else f"{ask.label} {answer}"
        for ask, answer in answered
        if ask.choices or answer
    )


class KeepMove(Action):
    """Give a character a move of its own, which is made as `own:<label>`. With no `roll`, remove it."""

    action = "custom.own_move"

    label: Name
    roll: Line | None = None
    success: Whole | None = Field(default=None, description="The least total that succeeds.")
    partial: Whole | None = Field(default=None, description="The least total that partly succeeds.")

    def apply(self, play: CustomPlay) -> None:
        hero = play.actor
        moves = {own.label: own for own in hero.sheet.own_moves}
        if self.roll is None:
            if not moves.pop(self.label, None):
                raise Refusal(
                    f"{hero.name} has no move called {self.label}. To add it, give it a roll.", field="roll"
                )
            text = f"{hero.name} gives up the move {self.label}."
        else:
            moves[self.label] = self._checked(play)
            text = f"{hero.name} gains the move {self.label}: {self.roll}."
        if len(moves) > MOST_OWN_MOVES:
            raise Refusal(f"A character can have {MOST_OWN_MOVES} moves of its own. Remove one first.")
        hero.sheet.own_moves = list(moves.values())
        play.tell(Audience.TABLE, self.action, text, hero, name=hero.name, label=self.label, roll=self.roll)

    def _checked(self, play: CustomPlay) -> OwnMove:
        if not play.house_rules.own_moves:
            play.require_gm("add a move, unless the campaign's settings let players")
        if self.success is not None and self.partial is not None and self.partial >= self.success:
            raise Refusal("A partial success must need less than a full one.", field="partial")
        own = OwnMove(**self.model_dump())
        for fault in faults_in_move(play.scene.definition.public, own.move, ()):
            raise Refusal(fault.problem, field="roll")
        return own
