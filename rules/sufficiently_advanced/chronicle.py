"""Scenes as the chronicle tells them. There are no dice, so its story is of Twists and what they cost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from rules.chronicle import Chronicler, Gain, Highlight, Told
from rules.sufficiently_advanced.basic_actions import SettleAttempt, Verdict
from rules.sufficiently_advanced.conflicts import SettleConflict
from rules.sufficiently_advanced.effects import UseTheme
from rules.sufficiently_advanced.import_and_tech import MOST_TWISTS
from rules.sufficiently_advanced.pacing import NewScene
from rules.sufficiently_advanced.plots import ClosePlot
from rules.sufficiently_advanced.projects import EndProject
from rules.sufficiently_advanced.words import Kind, Level


@dataclass
class Tokens:
    name: str
    reserve: int = 0
    max_reserve: int = 0
    trace: list[int] = field(default_factory=list)
    """Their Twists, after each change to anyone's, so that the party's lines keep time."""

    @property
    def twists(self) -> int:
        return self.trace[-1]

    @property
    def changes(self) -> list[int]:
        return [twists for twists, _ in groupby(self.trace)]

    @property
    def line(self) -> str:
        """Steps, in percentages from the top left."""
        width = 100 / len(self.trace)
        heights = (round(92 - 84 * twists / MOST_TWISTS, 1) for twists in self.trace)
        return " ".join(f"{n * width:.1f},{y} {(n + 1) * width:.1f},{y}" for n, y in enumerate(heights))


@dataclass
class RecordedParty:
    scene: str | None = None
    heroes: dict[str, Tokens] = field(default_factory=dict)

    def record(self, standings: Sequence[Mapping[str, Any]]) -> None:
        steps = max((len(hero.trace) for hero in self.heroes.values()), default=1)
        for each in standings:
            hero = self.heroes.setdefault(
                each["character"], Tokens(each["name"], trace=[each["twists"]] * steps)
            )
            hero.reserve, hero.max_reserve = each["reserve"], each["max_reserve"]
        twists = {each["character"]: each["twists"] for each in standings}
        if any(self.heroes[key].twists != now for key, now in twists.items()):
            for key, hero in self.heroes.items():
                hero.trace.append(twists.get(key, hero.twists))


class SufficientlyAdvancedChronicler(Chronicler):
    chapter_noun = "Scene"
    opens_chapter = NewScene.action

    def highlights(self, entries: Sequence[Told]) -> Iterator[Highlight]:
        settled = [entry for entry in entries if entry.kind == SettleAttempt.action and entry.facts["title"]]
        for entry in [each for each in settled if each.facts["verdict"] == Verdict.STYLE][-1:]:
            text = f"{entry.facts['name']} carried off “{entry.facts['title']}”."
            yield Highlight(entry.id, Verdict.STYLE.label, text, "sparkles", "good")
        for entry in _ours(entries):
            facts = entry.facts
            if _places_an_effect(entry) and facts["level"] in (Level.MAJOR, Level.CRITICAL):
                yield _of_an_effect(entry)
            elif entry.kind == SettleConflict.action:
                yield _of_a_conflict(entry)
            elif entry.kind == ClosePlot.action and facts["achieved"]:
                yield Highlight(entry.id, "A Plot comes to pass", entry.text, "flag", "good")
            elif entry.kind == EndProject.action and facts["finished"]:
                yield Highlight(entry.id, "A Project is finished", entry.text, "hammer", "good")

    def gains(self, entries: Sequence[Told]) -> Iterator[Gain]:
        earned: dict[str, int] = {}
        for entry in _ours(entries):
            facts = entry.facts
            earned[entry.character] = earned.get(entry.character, 0) + facts.get("gained", 0)
            if entry.kind == EndProject.action and facts["finished"]:
                yield Gain(entry.character, facts["title"])
            elif _places_an_effect(entry) and facts["kind"] == Kind.ADVANTAGE and not facts.get("target"):
                yield Gain(entry.character, facts["text"] or f"{Level(facts['level']).label} Advantage")
        for character, twists in earned.items():
            if twists:
                yield Gain(character, "Twist" if twists == 1 else "Twists", twists)

    def chart(self, entries: Sequence[Told]) -> RecordedParty | None:
        party = RecordedParty()
        for entry in _ours(entries):
            if entry.kind == NewScene.action:
                party.scene = entry.facts["title"]
            party.record(_standings(entry.facts))
        return party if party.heroes else None

    def moment(self, entries: Sequence[Told]) -> RecordedParty | None:
        return self.chart(entries)

    def traces(self, entries: Sequence[Told]) -> list[list[int]]:
        party = self.chart(entries)
        return [hero.trace for hero in party.heroes.values()] if party else []

    def is_result(self, entry: Told) -> bool:
        return _places_an_effect(entry) or entry.kind in (SettleAttempt.action, SettleConflict.action)

    def drama(self, entry: Told) -> Highlight | None:
        critical = _places_an_effect(entry) and entry.facts["level"] == Level.CRITICAL
        return _of_an_effect(entry) if critical else None


def _ours(entries: Sequence[Told]) -> list[Told]:
    return [
        each for each in entries if each.kind.startswith("sufficiently_advanced.") or "twists" in each.facts
    ]


def _standings(facts: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    return [
        each for each in (facts, *facts.get("party", ()), *facts.get("sides", ())) if "max_reserve" in each
    ]


def _places_an_effect(entry: Told) -> bool:
    return "effect" in entry.facts and "level" in entry.facts


def _of_an_effect(entry: Told) -> Highlight:
    facts = entry.facts
    effect = f"{facts['level']} {Kind(facts['kind']).label}"
    if entry.kind == UseTheme.action:
        deed = f"made a {effect}" + (f" for {facts['target']}" if facts["target"] else "")
    else:
        deed = f"took a {effect}"
    text = f"{facts['name']} {deed}" + (f": “{facts['text']}”." if facts["text"] else ".")
    if facts["kind"] == Kind.COMPLICATION:
        return Highlight(entry.id, effect.title(), text, "triangle-alert", "bad")
    return Highlight(entry.id, effect.title(), text, "sparkles", "good")


def _of_a_conflict(entry: Told) -> Highlight:
    facts = entry.facts
    result = (
        f"{facts['winner']} won “{facts['title']}”." if facts["winner"] else f"Nobody won “{facts['title']}”."
    )
    costs = (
        f"{side['name']} took a {side['takes']} Complication." for side in facts["sides"] if side["takes"]
    )
    return Highlight(entry.id, "Conflict", " ".join([result, *costs]), "swords")
