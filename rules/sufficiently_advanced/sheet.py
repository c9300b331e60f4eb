"""A character's sheet, with the steps that wait on them."""

from typing import Any, Self

from pydantic import model_validator

from rules.play import Document, State
from rules.sufficiently_advanced.approach import Approach, without_ratings
from rules.sufficiently_advanced.import_and_tech import Figures, work_out
from rules.sufficiently_advanced.traits import Traits
from rules.sufficiently_advanced.words import (
    Answer,
    Complexity,
    Kind,
    Level,
    Neuroform,
    Question,
    Scale,
    Theme,
)


class Authorship(State):
    """Who made an Effect through a Theme, and what they get back if it is overruled."""

    character: str
    theme: Theme
    paid: int
    scene: int


class Effect(State):
    kind: Kind
    level: Level
    text: str | None = None
    core_value: str | None = None
    inflicted: bool = False
    """A Complication for someone who has no sheet is kept on its maker's."""
    made: Authorship | None = None

    @property
    def title(self) -> str:
        return f"{self.level} {self.kind.label}"

    @property
    def described(self) -> str:
        return f"{self.title} ({self.text})" if self.text else self.title

    @property
    def can_be_overruled(self) -> bool:
        return self.made is not None and self.level is Level.TRIVIAL


class Pay(State):
    twists: int
    working: str


class Offer(State):
    """Bad Luck. Its pay is fixed when it is offered, so the player gets what they were shown."""

    effect: Effect
    pay: Pay
    question: Question | None = None


class BasicAction(State):
    title: str | None = None
    answers: dict[Question, Answer]
    reserve_spent: int = 0


class Project(Approach):
    title: str
    scale: Scale
    minimum: int
    outside_resources: bool
    complexity: Complexity
    infrastructure: int
    steps_bought: int = 0


class Sheet(Document):
    version: int = 2
    traits: Traits
    twists: int = 0
    reserve: int = 0
    reserve_set_aside: int = 0
    """What a lowered maximum had no room for. It comes back if the maximum does."""
    overruled: dict[str, int] = {}
    has_played: bool = False
    """Until then, an edit deals Twists and Reserve afresh."""
    effects: dict[str, Effect] = {}
    effects_made: int = 0
    free_effect_used: bool = False
    overruled_this_session: bool = False
    offer: Offer | None = None
    basic_action: BasicAction | None = None
    attempts_made: int = 0
    project: Project | None = None

    @classmethod
    def upgrade(cls, stored: dict[str, Any], version: int) -> dict[str, Any]:
        project = stored.get("project")
        return stored | {"project": project and without_ratings(project)}

    @model_validator(mode="after")
    def _holds_no_more_than_its_maximum(self) -> Self:
        """Undoing an edit can lower the maximum without asking the rules."""
        self.reserve = min(self.reserve, self.max_reserve)
        return self

    def fit_reserve(self, former_maximum: int) -> None:
        whole = self.reserve + self.reserve_set_aside
        new_room = max(0, self.max_reserve - former_maximum)
        self.reserve = min(whole, self.reserve + new_room, self.max_reserve)
        self.reserve_set_aside = whole - self.reserve

    @property
    def figures(self) -> Figures:
        return work_out(self.traits, self.overruled)

    @property
    def tech(self) -> int:
        return self.figures.tech.value

    @property
    def max_reserve(self) -> int:
        return self.figures.max_reserve.value

    @property
    def burdens(self) -> list[Neuroform]:
        """The neuroforms that pay Twists when the character suffers for them."""
        return [each for each in (Neuroform.PARASITIC, Neuroform.SLAVED) if each in self.traits.neuroform]

    @property
    def standing_effects(self) -> list[tuple[str, Effect]]:
        """Oldest first, whatever order the database keeps keys in."""
        return sorted(self.effects.items(), key=lambda pair: int(pair[0]))
