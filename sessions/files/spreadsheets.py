"""A game's table as rows of text: in a CSV file, or in the browser's grid."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules import Refusal
from rules.fields import Word
from rules.tables import RollTable, Row, plainly
from rules.wording import listed

ROLL = "roll"
LARGEST_FILE = 256 * 1024

_FORMULA_SIGNS = ("=", "+", "-", "@")
_SPAN = re.compile(r"(\d{1,6})(?:\.0+)?(?:\s*(?:-|—|to|\.\.)\s*(\d{1,6}))?", re.IGNORECASE)
_DICE = re.compile(r"\W*(roll\b|die\b|dice\b|\d* ?d ?(\d+\b|%))", re.IGNORECASE)

Cells = Mapping[str, str]


def columns(table: RollTable[Any]) -> dict[str, str]:
    """Each column's heading, by field."""
    fields = {name: field for name, field in table.row.model_fields.items() if name not in Row.model_fields}
    return {ROLL: "Roll"} | {
        name: field.title or name.replace("_", " ").capitalize() for name, field in fields.items()
    }


def cells_of(table: RollTable[Any], row: Row) -> dict[str, str]:
    return {name: row.span if name == ROLL else _text(getattr(row, name)) for name in columns(table)}


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return value.label if isinstance(value, Word) else "" if value is None else str(value)


def rows_from(table: RollTable[Any], lines: Mapping[int, Cells]) -> list[Row]:
    """`lines` are keyed by the row number that their author sees. Empty ones are passed over."""
    typed = {
        number: {name: cell.strip() for name, cell in cells.items() if cell.strip()}
        for number, cells in lines.items()
    }
    return table.checked({number: _fields(table, number, cells) for number, cells in typed.items() if cells})


def _fields(table: RollTable[Any], number: int, cells: Cells) -> dict[str, Any]:
    if ROLL not in cells:
        raise Refusal(f"Row {number} has no roll.")
    span = _SPAN.fullmatch(str(plainly(cells[ROLL])))
    if span is None:
        raise Refusal(
            f"Row {number}: the roll is {cells[ROLL][:20]!r}. Type a number, or a range such as 2 to 5. "
            "(Spreadsheets turn 2-5 into a date.)"
        )
    # A d% shows 100 as 00.
    low, high = (
        100 if end == "00" and table.highest == 100 else int(end) for end in (span[1], span[2] or span[1])
    )
    return {"low": low, "high": high} | {name: cell for name, cell in cells.items() if name != ROLL}


def write_csv(table: RollTable[Any], rows: Iterable[Row]) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(columns(table).values())
    for row in rows:
        cells = cells_of(table, row) | {ROLL: row.span.replace("-", " to ")}  # or it would open as a date
        writer.writerow(map(as_text, cells.values()))
    return file.getvalue()


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    is_formula = cell.lstrip("'").startswith(_FORMULA_SIGNS) and not re.fullmatch(r"-\d+", cell)
    return f"'{cell}" if is_formula else cell


def _as_typed(cell: str) -> str:
    return cell.removeprefix("'") if cell.lstrip("'").startswith(_FORMULA_SIGNS) else cell


def read_csv(table: RollTable[Any], content: bytes) -> dict[int, Cells]:
    """The cells under the heading row, wherever that is, keyed by the spreadsheet's own row numbers."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal('This file is not UTF-8 text. In your spreadsheet, save it as "CSV UTF-8".') from None
    known = {_key(spelling): name for name, heading in columns(table).items() for spelling in (name, heading)}
    for separator in ",;\t|":
        lines = _lines(text, separator)
        for index, line in enumerate(lines):
            names = _names(line, known)
            if ROLL in names and len(set(names) - {None}) > 1:
                _check_headings(table, names)
                return {n: _under(names, n, cells) for n, cells in enumerate(lines[index + 1 :], index + 2)}
    raise Refusal(f"No heading row was found. It should name the columns {listed(columns(table).values())}.")


def _names(line: Sequence[str], known: Mapping[str, str]) -> list[str | None]:
    """Unless a column is headed Roll, the first that is headed with dice is the roll's, as in a rulebook."""
    names = [known.get(_key(cell)) for cell in line]
    dice = [place for place, cell in enumerate(line) if not names[place] and _DICE.match(str(plainly(cell)))]
    if dice and ROLL not in names:
        names[dice[0]] = ROLL
    return names


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _lines(text: str, separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Refusal(f"This is not a CSV file: {error}.") from None


def _check_headings(table: RollTable[Any], names: Sequence[str | None]) -> None:
    headings = columns(table)
    for name, heading in headings.items():
        if names.count(name) > 1:
            raise Refusal(f"Two columns are headed {heading}.")
        # A column that may be empty must still be there: a misspelt Status would retire every mentor.
        if name not in names:
            raise Refusal(
                f"There is no {heading} column. The heading row should name {listed(headings.values())}."
            )


def _under(names: Sequence[str | None], number: int, cells: Sequence[str]) -> Cells:
    if any(cell.strip() for cell in cells[len(names) :]):
        raise Refusal(
            f"Row {number} has more cells than there are headings. Put quotes round a cell that holds a separator."
        )
    return {name: _as_typed(cell) for name, cell in zip(names, cells, strict=False) if name}
