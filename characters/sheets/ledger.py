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


def statement(character: Character) -> list[StatementLine]:
    """Newest first, each line with the balance that it left."""
    running: Counter[str] = Counter()
    lines = []
    for line in character.ledger.order_by("pk"):
        running[line.currency] += line.amount
        lines.append(
            StatementLine(
                line.at, line.reason, line.currency, line.amount, running[line.currency], line.entry_id
            )
        )
    return lines[::-1]
