"""Every roll, as a row of a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from django.db.models import Q

from rules.chronicle import RollLine
from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.exports.stretches import audience_of, stretches
from sessions.files.spreadsheets import as_text
from sessions.journal import feed
from sessions.journal.feed import EntryView, Placed

_FIRST = ("Time (UTC)", "Session", "Player", "Character", "For", "Faces", "Total", "Outcome")
_LAST = ("Dice", "Seen by", "Undone", "Text", "Entry", "Intent")
_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel misreads every name that is not ASCII.


def write(chronicle: Chronicle) -> Iterator[str]:
    own = dict.fromkeys(heading for game in chronicle.games for heading in game.chronicler.roll_columns)
    headings = [*_FIRST, *own, *_LAST]
    yield _BYTE_ORDER_MARK + _lines([headings])
    for session, span in stretches(chronicle):
        for batch in feed.batches(chronicle.viewer, ~Q(kind="say") & Q(facts__has_key="faces"), span):
            rolls = [(each, line) for each in batch if (line := _roll(chronicle, each.entry))]
            rows = [
                _cells(chronicle, *roll) | {"Session": session.title if session else ""} for roll in rolls
            ]
            yield _lines([row.get(heading, "") for heading in headings] for row in rows)


def _roll(chronicle: Chronicle, entry: EntryView) -> RollLine | None:
    facts = entry.facts
    if not facts["faces"] or facts.get("revealed"):  # A revealed roll has its row as the table's copy.
        return None
    if game := chronicle.game_of(entry):
        return chronicle.chroniclers[game].roll(entry)
    outcome = ("success" if facts["success"] else "failure") if "success" in facts else ""
    return RollLine(facts.get("label") or facts.get("expression", ""), outcome)


def _cells(chronicle: Chronicle, placed: Placed, line: RollLine) -> dict[str, object]:
    entry, facts = placed.entry, placed.entry.facts
    character = chronicle.cast.get(chronicle.company.character_behind(placed), "")
    return {
        "Time (UTC)": f"{entry.at:%Y-%m-%d %H:%M:%S}",
        "Player": entry.speaker,
        "Character": facts.get("name") or facts.get("voice") or character,
        "For": line.purpose,
        "Faces": _bracketed(facts["faces"]),
        "Total": facts.get("total", ""),
        "Outcome": line.outcome,
        **line.columns,
        "Dice": {True: "real", False: "server"}.get(facts.get("real_dice", ""), ""),
        "Seen by": audience_of(entry) or "The table",
        "Undone": "yes" if entry.undone else "",
        "Text": entry.text,
        "Entry": entry.id,
        "Intent": facts.get("intent") or "",
    }


def _bracketed(faces: list[int]) -> str:
    """A spreadsheet would take `6 2 4` for a date."""
    return f"[{' '.join(map(str, faces))}]"


def _lines(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows([as_text(str(cell)) for cell in row] for row in rows)
    return file.getvalue()
