"""Checking the dice of a campaign file. It needs no database."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache, partial

from rules import RealDice, Refusal, dice
from rules.dice.proof import FUDGE, NEW_SECRETS, Auditor, Finding
from sessions.files.records import EntryRecord, numbered
from sessions.files.unpacking import CAMPAIGN, Unpacked

MOST_NAMED = 20

_NUMBER = re.compile(r"\d+")
_parse = lru_cache(1024)(partial(dice.parse, logged=True))


@dataclass
class Audit:
    findings: Counter[Finding] = field(default_factory=Counter)
    real_dice: int = 0
    new_secrets: list[datetime] = field(default_factory=list)
    first_wrong: list[EntryRecord] = field(default_factory=list)


def audit(file: Unpacked) -> Audit:
    file.expect(CAMPAIGN)
    auditor, result = Auditor(), Audit()
    for _, entry in numbered(file, "entries", EntryRecord):
        finding = auditor.check(vars(entry))
        if _shows_another_result(entry) if finding else _lost_its_proof(entry):
            finding = Finding.WRONG
        if entry.kind == NEW_SECRETS:
            result.new_secrets.append(entry.at)
        if finding:
            result.findings[finding] += 1
        elif entry.facts.get("real_dice"):
            result.real_dice += 1
        if finding is Finding.WRONG and len(result.first_wrong) < MOST_NAMED:
            result.first_wrong.append(entry)
    return result


def _lost_its_proof(entry: EntryRecord) -> bool:
    facts = entry.facts
    rolled = "real_dice" in facts or (entry.kind == "roll" and bool(facts.get("faces")))
    return rolled and not facts.get("real_dice")


def _shows_another_result(entry: EntryRecord) -> bool:
    """A free roll is worked out again from its faces. What a game makes of its own is not."""
    if entry.kind != "roll":
        return False
    facts = entry.facts
    drawn = [
        face + 2 if sides == FUDGE else face
        for sides, face in zip(facts["sides"], facts["faces"], strict=True)
    ]
    try:
        again = _parse(str(facts.get("expression"))).roll(RealDice(drawn))
    except Refusal:
        return True
    working = str(facts.get("working"))
    return not (
        facts.get("total") == again.total
        and facts.get("success") == again.success
        and facts["sides"] == [die.sides for die in again.dice]
        and _faces_drawn(facts.get("dice")) == again.faces
        and _NUMBER.findall(working) == _NUMBER.findall(again.working)
        and entry.text.endswith(working)
    )


def _faces_drawn(dice: object) -> list[object]:
    return [die.get("face") for die in dice if isinstance(die, dict)] if isinstance(dice, list) else []
