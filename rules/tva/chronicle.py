"""Dives as the chronicle tells them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from rules.chronicle import Chronicler, Gain, Highlight, RollLine, Told
from rules.tva.agent import Standing
from rules.tva.chronicle_monitor import RecordedDive, last_dive
from rules.tva.heart_rate import Zone
from rules.tva.pools import SUCCESS
from rules.tva.techniques import Technique
from rules.tva.verdicts import ON_ENTERING, Verdict
from rules.tva.words import CP, XP, Area, Clearance, Rank
from rules.wording import counted

_A_SURE_THING = Fraction(19, 20)
_STEPS = {
    "tva.attempt": "",
    "tva.talent": ", Talent die",
    "tva.influence": ", influence",
    "tva.accept": ", accepted",
}


class TvaChronicler(Chronicler):
    chapter_noun = "Dive"
    opens_chapter = "tva.start_dive"
    closes_chapter = "tva.debrief"
    roll_columns = ("Heart rate before", "Heart rate after", "Zone", "CP earned")

    def highlights(self, entries: Sequence[Told]) -> Iterator[Highlight]:
        told: set[tuple[str, str]] = set()
        deeds = dict(self._deeds(entries))
        for entry in entries:
            if entry.kind == self.opens_chapter:
                told.clear()
            for highlight in _turning_points(entry, deeds.get(entry.id, "")):
                if (entry.character, highlight.title) not in told:
                    told.add((entry.character, highlight.title))
                    yield highlight
        successes = [
            each for each in entries if each.kind in _STEPS and each.facts["verdict"] == Verdict.SUCCESS
        ]
        luckiest = min(successes, key=_chance, default=None)
        if luckiest and _chance(luckiest) < _A_SURE_THING:
            facts = luckiest.facts
            text = (
                f"{facts['name']} succeeded at {deeds[luckiest.id]}, "
                f"with a chance of {float(_chance(luckiest)):.0%} on {counted(_dice(luckiest), 'die', 'dice')}."
            )
            yield Highlight(luckiest.id, "Unlikeliest success", text, "dices")

    def drama(self, entry: Told) -> Highlight | None:
        facts = entry.facts
        if entry.kind not in _STEPS:
            return None
        # Every step of an attempt has the zone that it began in, but only one of them crosses the line.
        crossed = ON_ENTERING.get(facts["zone_after"]) in facts["consequences"]
        points = [each for each in _turning_points(entry, "") if each.tone != "figure"]
        return points[-1] if points and (crossed or facts["standing"] == Standing.DOWN) else None

    def _deeds(self, entries: Sequence[Told]) -> Iterator[tuple[str, str]]:
        """What each step of an attempt was for, by entry: its intent or, with none, the dive that it was in."""
        dive, intents = "", dict[str, str]()
        for entry in entries:
            facts = entry.facts
            if entry.kind == self.opens_chapter:
                dive = f" in “{facts['title']}”" if facts.get("title") else ""
            elif entry.kind == "tva.attempt":
                intents[entry.character] = facts.get("intent") or ""
            if entry.kind in _STEPS:
                intent = facts.get("intent") or intents.get(entry.character)
                yield entry.id, f"“{intent}” ({facts['title']})" if intent else f"{facts['title']}{dive}"

    def gains(self, entries: Sequence[Told]) -> Iterator[Gain]:
        for entry in entries:
            facts = entry.facts
            match entry.kind:
                case "tva.debrief":
                    for account in facts["accounts"]:
                        yield Gain(account["character"], CP, account["cp"], account["name"])
                        yield Gain(account["character"], XP, account["xp"], account["name"])
                case "tva.choose_talent":
                    yield Gain(entry.character, f"{Area(facts['talent']).label} Talent")
                case "tva.choose_technique":
                    yield Gain(entry.character, Technique(facts["technique"]).label)
                case "tva.promotion":
                    rank, clearance = Rank(facts["rank"]), Clearance(facts["clearance"])
                    yield Gain(entry.character, f"{rank.label}, {clearance.label} clearance")
                case "tva.buy" if facts["item"] != "promotion":
                    yield Gain(entry.character, facts["item"].capitalize(), 1)

    def chart(self, entries: Sequence[Told]) -> RecordedDive | None:
        return last_dive(entries)

    def moment(self, entries: Sequence[Told]) -> RecordedDive | None:
        return last_dive(entries)

    def traces(self, entries: Sequence[Told]) -> list[list[int]]:
        dive = last_dive(entries)
        return [pulse.trace for pulse in dive.pulses.values()] if dive else []

    def roll(self, entry: Told) -> RollLine | None:
        facts = entry.facts
        if entry.kind in _STEPS:
            outcome = "short" if facts["verdict"] == Verdict.WAITING else facts["verdict"]
            return RollLine(facts["title"] + _STEPS[entry.kind], outcome, self._vitals(entry))
        if entry.kind == "tva.reach_mentor":
            return RollLine(f"Reach {facts['mentor']}", "success" if facts["reached"] else "failure")
        if entry.kind == "tva.use" and facts.get("faces"):
            return RollLine(Technique(facts["technique"]).label, "", self._vitals(entry))
        return super().roll(entry)

    def _vitals(self, entry: Told) -> dict[str, object]:
        facts = entry.facts
        cells = (
            facts["heart_rate_before"],
            facts["heart_rate"],
            Zone(facts["zone_after"]).label,
            facts.get("cp_earned", 0),
        )
        return dict(zip(self.roll_columns, cells, strict=True))


def _turning_points(entry: Told, deed: str) -> Iterator[Highlight]:
    facts = entry.facts
    if entry.kind == "tva.retire":
        yield Highlight(entry.id, "Retirement", entry.text, "flag")
    if entry.kind not in _STEPS:
        return
    name, bpm = facts["name"], facts["heart_rate"]
    trying = f" The attempt: {deed}." if deed.startswith("“") else ""
    if facts["zone_after"] != facts["zone"] and facts["zone_after"] == Zone.TARGET:
        yield Highlight(
            entry.id, "In the zone", f"{name} entered the target zone at {bpm} bpm.{trying}", "heart", "good"
        )
    if facts["zone_after"] != facts["zone"] and facts["zone_after"] == Zone.OVER_MAXIMUM:
        yield Highlight(
            entry.id, "Over maximum", f"{name} passed the maximum, at {bpm} bpm.{trying}", "activity", "bad"
        )
    if facts["standing"] == Standing.DOWN:
        text = f"{name} failed at {deed}, and was out of the dive."
        yield Highlight(entry.id, "Agent down", text, "circle-x", "bad")
    if facts["standing"] == Standing.EJECTED:
        yield Highlight(entry.id, "Ejected", f"{name} ejected at {bpm} bpm.{trying}", "log-out")


def _dice(success: Told) -> int:
    return len(success.facts["pool"]) + bool(success.facts["talent_die"])


def _chance(success: Told) -> Fraction:
    """That its dice would be enough, with the CP that were spent on it."""
    return _at_least(SUCCESS - success.facts["time_stick"] - success.facts["influence"], _dice(success))


@cache
def _at_least(total: int, dice: int) -> Fraction:
    if total <= 0 or dice == 0:
        return Fraction(total <= 0)
    return sum((_at_least(total - face, dice - 1) for face in range(1, 7)), Fraction()) / 6
