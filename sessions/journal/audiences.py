"""Who may read an entry. Its `readers` are keys between bars, and a viewer needs one of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from django.db.models import Q

from rules import Audience
from sessions.models import Seat

_EVERYONE = "table"
_GMS = "gm"


def readers(audience: Audience, sender: Seat, to: Iterable[str] = ()) -> str:
    keys = {
        Audience.TABLE: [_EVERYONE],
        Audience.GM: [_GMS, sender.id],
        Audience.BLIND: [_GMS],
        Audience.SELF: [sender.id],
        Audience.WHISPER: [sender.id, *to],
    }[audience]
    return f"|{'|'.join(keys)}|"


@dataclass(frozen=True)
class Viewer:
    campaign_id: str
    seat_id: str
    is_gm: bool

    @classmethod
    def at(cls, seat: Seat) -> Self:
        return cls(seat.campaign_id, seat.id, seat.is_gm)

    @classmethod
    def of_the_public(cls, campaign_id: str) -> Self:
        """Sees what the whole table saw, and no more."""
        return cls(campaign_id, _EVERYONE, is_gm=False)

    @property
    def _keys(self) -> list[str]:
        return [f"|{key}|" for key in (_EVERYONE, self.seat_id, *([_GMS] if self.is_gm else []))]

    def may_read(self, entry_readers: str) -> bool:
        return any(key in entry_readers for key in self._keys)

    def holds_a_key(self) -> Q:
        """`may_read`, as a filter."""
        return Q(*(Q(readers__contains=key) for key in self._keys), _connector=Q.OR)

    def readable(self) -> Q:
        return Q(campaign_id=self.campaign_id) & self.holds_a_key()
