"""What a character has earned, and as whom. A campaign's words go only to those who have a seat there."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from django.db.models import Exists, OuterRef

from characters.games import game_named
from characters.models import Character, LedgerLine, Person
from characters.sheets import ledger
from characters.sheets.ledger import StatementLine
from sessions.campaigns.access import SheetAccess
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.models import Entry, Seat

ELSEWHERE = "At another table"


@dataclass(frozen=True)
class Deed:
    line: StatementLine
    """As the viewer may read it."""
    entry_id: str
    campaign_id: str | None
    """Where the viewer can read the entry behind it."""
    withheld: bool


def deeds(person: Person, access: SheetAccess, only: Iterable[LedgerLine] | None = None) -> list[Deed]:
    """The ledger, newest first. Its owner keeps the reasons of tables that they have left, or that are gone."""
    lines = ledger.statement(access.character, only)
    entry_ids = {line.entry_id for line in lines if line.entry_id}
    readable = feed.campaigns_of(map(Viewer.at, person.seats.taken()), entry_ids)
    withheld = entry_ids - readable.keys()
    if access.owned:
        withheld = feed.at_tables_without(person.pk, withheld)
    return [
        Deed(replace(line, reason=ELSEWHERE, entry_id=""), line.entry_id, None, withheld=True)
        if line.entry_id in withheld
        else Deed(line, line.entry_id, readable.get(line.entry_id), withheld=False)
        for line in lines
    ]


@dataclass
class Life:
    """A companion's time with one host or, with no `name`, at tables of its own game."""

    name: str | None
    game: str = ""
    ended: bool = False
    sheet_id: str | None = None
    """Given if the viewer may open that sheet."""
    seat: Seat | None = None
    """The viewer's, at the table where the host sits."""
    seated: bool = False
    deeds: list[Deed] = field(default_factory=list)

    @property
    def earned(self) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for deed in self.deeds:
            totals[deed.line.currency] += deed.line.amount
        return dict(totals)


def lives(person: Person, access: SheetAccess) -> list[Life]:
    """Those that have ended, then its own, then those with its present hosts, oldest first."""
    seats = {seat.campaign_id: seat for seat in person.seats.taken().select_related("campaign")}
    hosts = access.character.hosts.select_related("seat").order_by("created_at")
    present = {host.id: _life_with(host, seats, owned=access.owned) for host in hosts}
    ended: dict[str, Life] = {}
    own = Life(None, game_named(access.character.game).title, seat=access.seat)

    from_play = access.character.ledger.filter(Exists(Entry.objects.filter(id=OuterRef("entry_id"))))
    oldest_first = deeds(person, access, from_play)[::-1]
    hosted_by = feed.hosts_in(deed.entry_id for deed in oldest_first)
    for deed in oldest_first:
        if deed.entry_id not in hosted_by:
            continue
        host = hosted_by[deed.entry_id]
        if host is None:
            own.deeds.append(deed)
        else:
            life = present.get(host["id"]) or ended.setdefault(host["id"], Life(host["name"], ended=True))
            life.deeds.append(deed)
    return [*ended.values(), *([own] if own.deeds else []), *present.values()]


def _life_with(host: Character, seats: dict[str, Seat], *, owned: bool) -> Life:
    its_seat = getattr(host, "seat", None)
    seat = seats.get(its_seat.campaign_id) if its_seat else None
    sheet_id = host.id if owned or seat else None
    return Life(host.name, game_named(host.game).title, sheet_id=sheet_id, seat=seat, seated=bool(its_seat))
