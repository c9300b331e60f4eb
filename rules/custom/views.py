"""What the table and the sheet show."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from rules import Refusal
from rules.custom.attempts import Attempt
from rules.custom.definition import Ask, Move, Tone
from rules.custom.odds import MOST_STEPS, Question, odds
from rules.custom.presets import PITCHES
from rules.custom.standing import Gauge, Standing
from rules.custom.state import Hero, OwnMove, Sheet, Table, Writing, moves_of, standing_at

# All tables' panels are drawn on one thread. Odds that cost more wait until they are asked for.
_STEPS_FOR_A_BUTTON = 10_000
_STEPS_FOR_A_PANEL = 40_000
_STEPS_TO_READ_A_ROLL = 300


@dataclass(frozen=True, slots=True)
class Option:
    """One button of a move."""

    label: str
    answer: int | None
    """To the move's first question, if that has choices."""
    notation: str = ""
    chances: tuple[Fraction, ...] | None = None
    """In the order of the card's outcomes."""
    odds_wait: bool = False
    refusal: str = ""


@dataclass(frozen=True, slots=True)
class MoveCard:
    key: str
    label: str
    text: str | None
    chooses: str | None
    """The question that its buttons answer."""
    asks: tuple[tuple[str, Ask], ...]
    outcomes: tuple[tuple[str, Tone | None], ...]
    options: tuple[Option, ...]
    buttons_before: int = 0
    """The first three of a panel have a key on the keyboard."""

    @property
    def odds_wait(self) -> bool:
        return any(option.odds_wait for option in self.options)


class Allowance:
    """Counts what odds cost whether or not they are remembered, so that a panel is the same either way."""

    def __init__(self) -> None:
        self.steps_left = _STEPS_FOR_A_PANEL
        self._asked: set[Question] = set()

    def covers(self, attempt: Attempt) -> bool:
        answer = odds(question := attempt.question, _STEPS_FOR_A_BUTTON)
        self.steps_left -= _STEPS_TO_READ_A_ROLL * len(attempt.rolls) + answer.steps * (
            question not in self._asked
        )
        self._asked.add(question)
        return answer.chances is not None


def move_card(
    key: str,
    move: Move,
    figures: Mapping[str, int],
    answers: Mapping[str, int],
    allowance: Allowance | None = None,
) -> MoveCard:
    def option(label: str, chosen: dict[str, int]) -> Option:
        answer = next(iter(chosen.values()), None)
        if allowance and allowance.steps_left <= 0:
            return Option(label, answer, odds_wait=True)
        try:
            attempt = Attempt.of(move, figures, {**answers, **chosen})
        except Refusal as refusal:
            if allowance:
                allowance.steps_left -= _STEPS_TO_READ_A_ROLL
            return Option(label, answer, refusal=str(refusal))
        if allowance and not allowance.covers(attempt):
            return Option(label, answer, attempt.notation, odds_wait=True)
        chances = attempt.chances(_STEPS_FOR_A_BUTTON if allowance else MOST_STEPS)
        return Option(label, answer, attempt.notation, tuple(chances.values()) if chances else None)

    asks, chooses, options = list(move.ask.items()), None, []
    if asks and asks[0][1].choices:
        chooses, first = asks.pop(0)
        options = [option(choice.label, {chooses: n}) for n, choice in enumerate(first.choices)]
    outcomes = tuple({outcome.label: outcome.tone for outcome in move.outcomes}.items())
    return MoveCard(
        key, move.label, move.text, chooses, tuple(asks), outcomes, tuple(options or [option(move.label, {})])
    )


def placed(card: MoveCard, moves: Mapping[str, Move]) -> MoveCard:
    earlier = list(moves.values())[: list(moves).index(card.key)]
    first_asks = (next(iter(move.ask.values()), None) for move in earlier)
    return replace(
        card, buttons_before=sum(len(ask.choices) if ask and ask.choices else 1 for ask in first_asks)
    )


def move_cards(standing: Standing, sheet: Sheet) -> tuple[MoveCard, ...]:
    allowance, moves = Allowance(), moves_of(standing.definition, sheet)
    return tuple(
        placed(move_card(key, move, standing.values, {}, allowance), moves) for key, move in moves.items()
    )


@dataclass(frozen=True, slots=True)
class Card:
    """A character at the table."""

    id: str
    name: str
    numbers: tuple[tuple[str, int], ...]
    gauges: tuple[Gauge, ...]
    own_moves: tuple[OwnMove, ...]


def _numbers(standing: Standing) -> tuple[tuple[str, int], ...]:
    parts = {**standing.definition.stats, **standing.definition.figures}
    return tuple((part.label, standing.values[key]) for key, part in parts.items())


def _card(hero: Hero, standing: Standing) -> Card:
    return Card(
        hero.id, hero.name, _numbers(standing), standing.gauges(shared=False), tuple(hero.sheet.own_moves)
    )


@dataclass(frozen=True, slots=True)
class Board:
    title: str
    shared: tuple[Gauge, ...]
    cards: tuple[Card, ...]


def board(table: Table, *, secrets: bool = False) -> Board:
    cards = (_card(hero, standing_at(table, hero, secrets=secrets)) for hero in table.characters.values())
    shared = standing_at(table, None, secrets=secrets).gauges(shared=True)
    return Board(table.scene.definition.title, shared, tuple(cards))


@dataclass(frozen=True, slots=True)
class Actions:
    card: Card
    moves: tuple[MoveCard, ...]
    may_add_moves: bool
    example: str


def actions(table: Table, hero: Hero) -> Actions:
    standing = standing_at(table, hero)
    moves = move_cards(standing, hero.sheet)
    return Actions(
        _card(hero, standing), moves, table.house_rules.own_moves, standing.definition.example_roll
    )


@dataclass(frozen=True, slots=True)
class Console:
    board: Board
    cast: tuple[tuple[str, str], ...]
    adjustable: tuple[tuple[str, str], ...]
    tracks: tuple[tuple[str, str], ...]
    example: str
    presets: tuple[tuple[str, str], ...] = tuple(
        (key, f"{title}: {about}") for key, (title, about) in PITCHES.items()
    )


def console(table: Table) -> Console:
    definition = table.scene.definition
    adjustable = tuple((key, part.label) for key, part in {**definition.stats, **definition.tracks}.items())
    tracks = tuple((key, track.label) for key, track in definition.tracks.items())
    cast = tuple((key, hero.name) for key, hero in table.characters.items())
    return Console(board(table, secrets=True), cast, adjustable, tracks, definition.example_roll)


@dataclass(frozen=True, slots=True)
class Page:
    """A character's sheet."""

    title: str
    credit: str | None
    numbers: tuple[tuple[str, int], ...]
    gauges: tuple[Gauge, ...]
    writings: tuple[tuple[str, list[str]], ...]
    moves: tuple[MoveCard, ...]
    kept: tuple[tuple[str, list[str]], ...]
    """What it holds from other tables, or from earlier rules."""


def _lines(held: int | str | list[str] | None) -> list[str]:
    return held if isinstance(held, list) else [] if held is None else [str(held)]


def page(sheet: Sheet) -> Page:
    standing = sheet.standing
    definition = standing.definition
    held: dict[str, int | Writing] = {**sheet.writings, **sheet.values}
    return Page(
        definition.title,
        definition.credit,
        _numbers(standing),
        standing.gauges(shared=False),
        tuple((field.label, _lines(sheet.written(key, field))) for key, field in definition.fields.items()),
        move_cards(standing, sheet),
        tuple(sorted((label, _lines(held[key])) for key, label in sheet.labels.items() if key in held)),
    )
