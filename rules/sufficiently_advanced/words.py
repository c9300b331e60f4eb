"""The game's fixed words."""

from rules.fields import Word


class Capability(Word):
    BIOTECH = "biotech"
    COGNITECH = "cognitech"
    METATECH = "metatech"
    NANOTECH = "nanotech"
    STRINGTECH = "stringtech"
    CHRONOTECH = "chronotech"


class Theme(Word):
    ACTION = "action"
    COMPREHENSION = "comprehension"
    EMPATHY = "empathy"
    INTRIGUE = "intrigue"
    MAGNETISM = "magnetism"
    ROMANCE = "romance"
    TERROR = "terror"
    WONDER = "wonder"


class Neuroform(Word):
    DYNAMIC = "dynamic"
    STATIC = "static"
    PHYSICAL = "physical"
    DATAFORM = "dataform"
    SINGLE = "single"
    MULTIPLE = "multiple"
    AUTONOMOUS = "autonomous"
    PARASITIC = "parasitic"
    SOVEREIGN = "sovereign"
    SLAVED = "slaved"


NEUROFORM_PAIRS = (
    (Neuroform.DYNAMIC, Neuroform.STATIC),
    (Neuroform.PHYSICAL, Neuroform.DATAFORM),
    (Neuroform.SINGLE, Neuroform.MULTIPLE),
    (Neuroform.AUTONOMOUS, Neuroform.PARASITIC),
    (Neuroform.SOVEREIGN, Neuroform.SLAVED),
)
"""The usual one of each comes first."""


class Baseline(Word):
    PROFESSIONAL = "professional"
    AMATEUR = "amateur"
    MASTER = "master"

    @property
    def ratings(self) -> tuple[int, ...]:
        """Of its Professions, best first."""
        return {"professional": (3, 2, 1), "amateur": (2, 1, 1), "master": (3, 3, 2, 2)}[self]


class Level(Word):
    TRIVIAL = "trivial"
    MINOR = "minor"
    MODERATE = "moderate"
    MAJOR = "major"
    CRITICAL = "critical"

    @property
    def twists(self) -> int:
        return {"trivial": 1, "minor": 3, "moderate": 5, "major": 7, "critical": 9}[self]


class Kind(Word):
    ADVANTAGE = "advantage"
    COMPLICATION = "complication"


class Question(Word):
    CORE_VALUES = "core_values"
    EXPERTISE = "expertise"
    CAPABILITIES = "capabilities"
    INGENUITY = "ingenuity"


class Answer(Word):
    NO = "no"
    MAYBE = "maybe"
    YES = "yes"


class Corner(Word):
    """Which side of a Conflict."""

    FIRST = "first"
    SECOND = "second"


class Scale(Word):
    CRAFT = "craft"
    MINOR = "minor"
    MAJOR = "major"
    GREAT_WORK = "great_work"

    @property
    def base_time(self) -> str:
        return {"craft": "12 hours", "minor": "3 months", "major": "5 years", "great_work": "50 years"}[self]


class Complexity(Word):
    SIMPLE = "simple"
    ORDINARY = "ordinary"
    COMPLEX = "complex"


MENUS = {
    "answers": list(Answer),
    "complexities": list(Complexity),
    "levels": list(Level),
    "questions": list(Question),
    "scales": list(Scale),
}
"""The words that forms offer."""


def spelling(name: str) -> str:
    """One form for all the ways in which people type a name."""
    return " ".join(name.casefold().replace("-", " ").replace("_", " ").split())
