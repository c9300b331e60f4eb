"""CP, XP and Psyche are sums of lines, each with its reason."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Sum

from characters.models import Character, LedgerLine


def balances(character_ids: Iterable[str]) -> defaultdict[str, dict[str, int]]:
    by_character: defaultdict[str, dict[str, int]] = defaultdict(dict)
    lines = LedgerLine.objects.filter(character_id__in=character_ids)
    for character, currency, total in lines.values_list("character", "currency").annotate(Sum("amount")):
        by_character[character][currency] = total
    return by_character


@dataclass(frozen=True)
class StatementLine:
    at: datetime
    reason: str
    currency: str
    amount: int
    balance: int
    entry_id: str


def statement(character: Character, lines: Iterable[LedgerLine] | None = None) -> list[StatementLine]:
    """These lines of its ledger or else all, newest first, each with the balance that it left."""
    chosen = {line.pk: line for line in (character.ledger.all() if lines is None else lines)}
    running: Counter[str] = Counter()
    stated = []
    for pk, currency, amount in character.ledger.order_by("pk").values_list("pk", "currency", "amount"):
        running[currency] += amount
        if line := chosen.get(pk):
            stated.append(
                StatementLine(line.at, line.reason, currency, amount, running[currency], line.entry_id)
            )
    return stated[::-1]
