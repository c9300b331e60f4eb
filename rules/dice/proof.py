"""Dice that can be checked. `docs/dice-proofs.md` gives the method, and `static/js/proof.js` repeats it."""

import hashlib
import hmac
from collections.abc import Mapping
from itertools import count
from typing import Any

from rules.fields import Word

FUDGE = "F"
NEW_SECRETS = "dice.new_secrets"
"""The kind of entry after which no earlier commitment holds."""
_RANGE = 2**32


def commitment_to(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def face(secret: str, command: str, index: int, sides: int) -> int:
    digests = (
        hmac.digest(bytes.fromhex(secret), f"{command}:{index}:{n}".encode(), "sha256") for n in count()
    )
    numbers = (int.from_bytes(digest[:4]) for digest in digests)
    # The numbers past the last whole run of faces would favour the low ones.
    return next(number for number in numbers if number < _RANGE - _RANGE % sides) % sides + 1


def chain_name(audience: str, to: list[str] | None = None) -> str:
    """A seat has one chain of secrets for each audience, so that no reader's chain has gaps."""
    return ":".join([audience, *sorted(set(to or []))])


def faces_follow(command: str, facts: Mapping[str, Any]) -> bool:
    """Whether a roll's secret is the one that it names, and gives the faces that it shows."""
    proof = facts["proof"]
    secret = proof["secret"]
    expected = [
        face(secret, command, index, 3) - 2 if sides == FUDGE else face(secret, command, index, sides)
        for index, sides in enumerate(facts["sides"], proof["first"])
    ]
    return bool(commitment_to(secret) == proof["commitment"] and expected == facts["faces"])


class Finding(Word):
    PROVEN = "proven"
    CONSISTENT = "consistent"  # the faces follow, but the earlier commitment was not among the entries
    WRONG = "wrong"


class Auditor:
    """Reads a log's entries in order, as the API gives them."""

    def __init__(self) -> None:
        self._promised: dict[tuple[str, str], str] = {}
        self._last: dict[tuple[str, str], tuple[str, str, Finding]] = {}

    def check(self, entry: Mapping[str, Any]) -> Finding | None:
        """None for an entry that carries no proof."""
        facts = entry["facts"]
        if entry["kind"] == NEW_SECRETS:
            self._promised.clear()
        if "proof" not in facts:
            return None
        # A revealed roll is a copy: it was made by the command that it amends, on a chain of its own audience.
        revealed = entry["amends"]
        link = Finding.CONSISTENT if revealed else self._link(entry)
        return link if faces_follow(str(revealed or entry["command"]), facts) else Finding.WRONG

    def _link(self, entry: Mapping[str, Any]) -> Finding:
        command, proof = str(entry["command"]), entry["facts"]["proof"]
        to = entry["facts"].get("to") if entry["audience"] == "whisper" else None
        chain = (entry["seat"], chain_name(entry["audience"], to))
        if chain not in self._last or self._last[chain][:2] != (command, proof["commitment"]):
            promised, self._promised[chain] = self._promised.get(chain), proof["next"]
            kept = Finding.PROVEN if promised == proof["commitment"] else Finding.WRONG
            self._last[chain] = (command, proof["commitment"], kept if promised else Finding.CONSISTENT)
        return self._last[chain][2]
