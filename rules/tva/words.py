"""The game's fixed vocabulary."""

from rules.fields import Word

CP = "CP"
XP = "XP"


class Attribute(Word):
    FORCE = "force"
    INSTINCT = "instinct"
    ACCESS = "access"

    @property
    def areas(self) -> tuple["Area", ...]:
        return _AREAS[self]


class Area(Word):
    """One application of an attribute. Talents and mentors' skills are each in one area."""

    AGGRESSION = "aggression"
    ATHLETICS = "athletics"
    STRATEGY = "strategy"
    INVESTIGATION = "investigation"
    COMMUNICATION = "communication"
    INTUITION = "intuition"
    LOGISTICS = "logistics"
    INTELLIGENCE = "intelligence"
    NAVIGATION = "navigation"

    @property
    def attribute(self) -> Attribute:
        return next(attribute for attribute in Attribute if self in attribute.areas)

    @property
    def covers(self) -> str:
        return _COVERS[self]

    @property
    def effect(self) -> str:
        """Of having its Talent."""
        return f"Under {self.attribute.label}: {self.covers}. When you fall short there, you may add a die."


_AREAS = {
    Attribute.FORCE: (Area.AGGRESSION, Area.ATHLETICS, Area.STRATEGY),
    Attribute.INSTINCT: (Area.INVESTIGATION, Area.COMMUNICATION, Area.INTUITION),
    Attribute.ACCESS: (Area.LOGISTICS, Area.INTELLIGENCE, Area.NAVIGATION),
}

_COVERS = {
    Area.AGGRESSION: "harm and wreck",
    Area.ATHLETICS: "chase and flee",
    Area.STRATEGY: "subdue and process",
    Area.INVESTIGATION: "study a scene",
    Area.COMMUNICATION: "question, charm, lie",
    Area.INTUITION: "feel that something is off",
    Area.LOGISTICS: "get kit",
    Area.INTELLIGENCE: "get files",
    Area.NAVIGATION: "know the reality, and leave it",
}

REQUESTS = (Area.LOGISTICS, Area.INTELLIGENCE)
"""The areas that ask head office for something, where influence and Favors help."""


class Rank(Word):
    EMPLOYEE = "employee"
    SENIOR_EMPLOYEE = "senior_employee"
    SPECIAL_AGENT = "special_agent"


class Clearance(Word):
    BLUE = "blue"
    PURPLE = "purple"
    BLACK = "black"
    YELLOW = "yellow"


class Retirement(Word):
    YELLOW = "yellow"
    HOME = "home"


class Grade(Word):
    """How much a piece of intelligence matters."""

    VITAL = "vital"
    USEFUL = "useful"
    CURIOUS = "curious"


class Security(Word):
    """How far a reality can be trusted."""

    GREEN = "green"
    AMBER = "amber"
    RED = "red"
    BLACK = "black"
