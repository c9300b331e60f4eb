"""What the form of each part of a game asks for. The names are the definition's own keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from annotated_types import MaxLen

from rules.custom.definition import MOST_ROLLS, Ask, Definition, Move, Outcome, Part, Track

Typed = int | str


@dataclass(frozen=True)
class Input:
    name: str
    label: str
    kind: Literal["line", "prose", "lines", "number", "formula", "dice", "key", "choice", "flag", "track"]
    hint: str = ""
    blank: str = ""
    """What leaving it empty means."""
    choices: Mapping[str, str] = field(default_factory=dict)
    folded: bool = False


@dataclass(frozen=True, eq=False)
class Shape:
    noun: str
    inputs: tuple[Input, ...]
    lists: tuple["Listing", ...] = ()
    new: Mapping[str, Typed] = field(default_factory=dict)
    """A new one is already valid, so that the preview goes on."""

    @property
    def keyed(self) -> bool:
        return any(each.kind == "key" for each in self.inputs)


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    shape: Shape
    most: int
    hint: str = ""
    folded: bool = False


def _of(
    part: type[Part], name: str, title: str, shape: Shape, hint: str = "", *, folded: bool = False
) -> Listing:
    most = next(each.max_length for each in part.model_fields[name].metadata if isinstance(each, MaxLen))
    return Listing(name, title, shape, most, hint, folded)


COMPARISONS = {">=": "The total is at least", "<=": "The total is at most", "==": "The total is exactly"}

_LABEL = Input("label", "Name", "line")
_TEXT = Input("text", "Description", "prose", folded=True)
_KEY = Input(
    "key", "Key", "key", "Its name in formulas and files. They follow if you change it.", folded=True
)
_MIN = Input("min", "Lowest", "number", blank="0")
_MAX = Input("max", "Highest", "number")
_TONE = Input(
    "tone", "Colour", "choice", choices={"": "Plain", "good": "Good", "mixed": "Mixed", "bad": "Bad"}
)

STAT = Shape(
    "stat",
    (_LABEL, _MIN, _MAX, Input("start", "Starts at", "number"), _TEXT, _KEY),
    new={"label": "New stat", "max": 3},
)
ZONE = Shape("zone", (_LABEL, Input("from", "From", "formula"), _TONE), new={"label": "New zone", "from": 1})
TRACK = Shape(
    "track",
    (
        _LABEL,
        _MIN,
        Input("max", "Highest", "formula"),
        Input("start", "Starts at", "formula", blank="0"),
        Input("style", "Drawn as", "choice", choices={"": "What fits", "boxes": "Boxes", "meter": "A meter"}),
        Input("shared", "Belongs to", "flag", choices={"": "Each character", "yes": "The table"}),
        Input("secret", "Seen by", "flag", choices={"": "Everyone", "yes": "The GM alone"}),
        _TEXT,
        _KEY,
    ),
    (_of(Track, "zones", "Zones", ZONE, "A name for a stretch of the track, such as Frayed from 5."),),
    {"label": "New track", "max": 6},
)
FIGURE = Shape(
    "figure",
    (_LABEL, Input("formula", "Formula", "formula"), _TEXT, _KEY),
    new={"label": "New figure", "formula": 0},
)
FIELD = Shape(
    "field",
    (
        _LABEL,
        Input("kind", "Holds", "choice", choices={"": "Text", "list": "A list"}),
        Input("suggestions", "Suggestions", "lines", "One to a line. Players can roll for one."),
        _TEXT,
        _KEY,
    ),
    new={"label": "New field"},
)
CHOICE = Shape(
    "choice", (_LABEL, Input("value", "Counts as", "formula")), new={"label": "New choice", "value": 0}
)
ASK = Shape(
    "question",
    (_LABEL, _MIN, _MAX, _KEY),
    (_of(Ask, "choices", "Choices", CHOICE, "With none, the answer is a number."),),
    {"label": "Bonus", "max": 2},
)
LET = Shape("step", (Input("key", "Key", "key"), Input("value", "Formula", "formula")), new={"value": 0})
_DICE = Input("value", "Dice", "dice", blank="No roll")
ROLL = Shape("roll", (_DICE, Input("key", "Key", "key")), new={"value": "1d6"})
OTHER_DICE = Shape("roll", (_DICE,), new={"value": "1d6"})
INSTEAD = Shape(
    "exception",
    (Input("when", "When", "formula"),),
    (Listing("roll", "Roll instead", OTHER_DICE, MOST_ROLLS),),
    {"when": 0},
)
CHANGE = Shape(
    "change", (Input("track", "Track", "track"), Input("value", "Add", "formula")), new={"value": 1}
)
OUTCOME = Shape(
    "outcome",
    (
        _LABEL,
        _TONE,
        Input("test", "When", "choice", choices=COMPARISONS | {"": "This formula holds"}),
        Input("when", "Number or formula", "formula"),
        Input("text", "What happens", "prose"),
    ),
    (_of(Outcome, "change", "Changes", CHANGE),),
    {"label": "New outcome", "test": ">=", "when": 4, "tone": "mixed"},
)
MOVE = Shape(
    "move",
    (_LABEL, _TEXT, _KEY),
    (
        _of(Move, "ask", "Asked first", ASK, "A bonus, say, or which stat to roll with."),
        Listing(
            "roll", "Roll", ROLL, MOST_ROLLS, "Such as 2d6 + @stat, or (@stat)d6kh1 for the best of a pool."
        ),
        _of(Move, "outcomes", "Outcomes", OUTCOME, "The first that holds is what happens."),
        _of(Move, "let", "Steps", LET, "Numbers to work out before the roll.", folded=True),
        _of(Move, "instead", "Exceptions", INSTEAD, "Other dice for a special case.", folded=True),
    ),
    {"label": "New move"},
)
GAME = Shape(
    "game",
    (
        Input("title", "Title", "line"),
        Input("text", "Pitch", "prose", "For the invite and the rules page.", folded=True),
        Input("credit", "Credit", "prose", "Whose work it builds on.", folded=True),
        Input("points", "Points", "number", "The most that a new character's stats add up to.", folded=True),
    ),
    (
        _of(Definition, "stats", "Stats", STAT, "Numbers that a player chooses."),
        _of(Definition, "tracks", "Tracks", TRACK, "Numbers that play moves: harm, stress, a clock."),
        _of(Definition, "figures", "Figures", FIGURE, "Numbers that are worked out from others."),
        _of(Definition, "fields", "Fields", FIELD, "Words on the sheet: a look, a vow, gear."),
        _of(Definition, "moves", "Moves", MOVE, "What a player can roll, and what comes of it."),
    ),
)
