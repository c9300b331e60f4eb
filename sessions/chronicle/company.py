"""Who sat at the table, under what name, in what role and with which character, at each point of the log."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import Q

from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.feed import EntryView, Placed
from sessions.journal.spans import Span
from sessions.models import Role, Seat

_MOST_TENURES = 200  # SQLite takes only so many conditions.
_JOINS = " joins the party."
_SEATING = ("arrive", "role", "rename", "character", "companion", "hand_over", "remove", "leave")
_KINDS = (*(f"seat.{kind}" for kind in _SEATING), "knock.let_in")


@dataclass
class Tenure:
    """A character's time at one seat."""

    character: str
    name: str
    seat: str
    span: Span
    companions: dict[str, str]
    """Names, by id."""


class Company:
    """Drawn from the log, so nothing that happens later changes how an old session is told."""

    def __init__(self, campaign_id: str) -> None:
        seats = Seat.objects.filter(campaign=campaign_id).order_by("created_at")
        self._founder = seats.values_list("id", flat=True).first()
        self._roles: defaultdict[str, list[tuple[int, object]]] = defaultdict(list)
        self._former_names: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        self.tenures: list[Tenure] = []
        self._seated: dict[str, Tenure] = {}
        for each in feed.of_kinds(Viewer.of_the_public(campaign_id), _KINDS):
            self._follow(*each)

    def _follow(self, position: int, entry: EntryView) -> None:
        facts, seat, seated = entry.facts, entry.seat, self._seated
        match entry.kind.removeprefix("seat."), facts:
            case "arrive" | "role", _:
                self._roles[seat].append((position, facts.get("role")))
            case "rename", {"was": str(name)}:
                self._former_names[seat].append((position, name))
            case "character", _ if entry.text.endswith(_JOINS):
                self._sit(entry.character, entry.text.removesuffix(_JOINS), seat, position)
            case "character" | "remove" | "leave", _ if seat in seated:
                seated.pop(seat).span &= Span(last=position)
            case "hand_over" | "knock.let_in", _:
                for given in [each for each in seated.values() if each.character == entry.character]:
                    seated.pop(given.seat).span &= Span(last=position)
                    self._sit(given.character, given.name, seat, position)
            case "companion", {"companion": {"id": str(companion), "name": str(name)}} if seat in seated:
                seated[seat].companions[companion] = name

    def _sit(self, character: str, name: str, seat: str, position: int) -> None:
        self._seated[seat] = Tenure(character, name, seat, Span(position), {})
        self.tenures.append(self._seated[seat])

    def was_gm(self, placed: Placed) -> bool:
        """Of the entry's speaker. Only the founder has a role that no entry tells of."""
        seat = placed.entry.seat
        roles = [role for position, role in self._roles[seat] if position <= placed.position]
        return roles[-1] == Role.GM if roles else seat == self._founder

    def as_then(self, placed: Placed) -> Placed:
        """With the name that its speaker had at the time."""
        position, entry = placed
        for renamed, name in self._former_names[entry.seat]:
            if position < renamed:
                return Placed(position, replace(entry, speaker=name))
        return placed

    def cast(self, span: Span) -> dict[str, str]:
        """The characters who sat at the table during a span, by id, with the names that they came under."""
        present = (each for each in self.tenures if each.span & span)
        return {
            key: name
            for each in present
            for key, name in {each.character: each.name, **each.companions}.items()
        }

    def entries_of(self, character: str) -> Q:
        """Its own, and the free rolls that its player made while playing it."""
        playing = [
            Q(seat=each.seat, position__range=(each.span.first, each.span.last))
            for each in self.tenures
            if each.character == character
        ][-_MOST_TENURES:]
        free_rolls = Q(kind="roll", character_id="") & ~Q(facts__has_key="voice")
        return Q(character_id=character) | (free_rolls & Q(*playing, _connector=Q.OR) if playing else Q())

    def character_behind(self, placed: Placed) -> str:
        """The entry's own or, failing that, the one that its speaker was playing."""
        position, entry = placed
        playing = (
            each.character for each in self.tenures if each.seat == entry.seat and position in each.span
        )
        return entry.character or next(playing, "")
