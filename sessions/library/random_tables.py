"""A random table is a prop whose text is its rows: a Markdown table, a list, or plain lines."""

import csv
import re
from io import StringIO
from itertools import pairwise
from typing import NamedTuple

from rules import Refusal
from rules.dice.limits import MOST_SIDES

_NUMBERS = re.compile(r"(\d{1,5})(?: ?[-–—] ?(\d{1,5}))?[.):]?")
_ITEM = re.compile(rf"(?:[-*+] +)?(?:(?P<numbers>{_NUMBERS.pattern}(?<=[.):])|\d+[-–—]\d+) +)?(?P<text>.+)")
_LISTED = re.compile(r"(?:[-*+]|\d+(?:[-–—]\d+)?[.):]|\d+[-–—]\d+) ")
_RULE = re.compile(r"[\s|:-]*")
_DICE = re.compile(r"(\d{0,2})d(\d{1,4}|%)", re.IGNORECASE)
_NUMBERED_ROW = re.compile(rf'"?{_NUMBERS.pattern}"? *(?P<separator>[\t;,])')
_DICE_HEADING = re.compile(rf'"?{_DICE.pattern}"? *[;,]', re.IGNORECASE)
_CELL_BREAK = re.compile(r"(\[\[[^\[\]]*+\]\])|(?<!\\)\|")


class Row(NamedTuple):
    low: int
    high: int
    text: str


class RandomTable(NamedTuple):
    how_many: int
    sides: int
    rows: list[Row]

    @property
    def dice(self) -> str:
        return f"{self.how_many}d{self.sides}"

    def row_for(self, total: int) -> Row:
        return next(row for row in self.rows if row.low <= total <= row.high)


def _pasted(lines: list[str]) -> tuple[int, str] | None:
    """The line at which a spreadsheet's cells begin, below any title, and what parts them."""
    written = [(at, line) for at, line in enumerate(lines) if line.strip()]
    for (at, line), (_, below) in pairwise(written):
        row, heading = _NUMBERED_ROW.match(below), _DICE_HEADING.match(line)
        # Prose has commas and semicolons too, so those count only under dice.
        if row and (heading or row["separator"] == "\t") and row["separator"] in line:
            return at, row["separator"]
    return (0, "\t") if lines and re.search(r"\S *\t", lines[0]) else None


def tidied(text: str) -> str:
    """Cells pasted from a spreadsheet become a Markdown table. Anything else stays as it is."""
    lines = [line for line in text.splitlines() if not line.startswith("```")]
    if not (pasted := _pasted(lines)):
        return text
    start, separator = pasted
    try:
        cells = list(csv.reader(StringIO("\n".join(lines[start:])), delimiter=separator))
    except csv.Error:
        return text
    rows = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in cells]
    if not (rows := [row for row in rows if any(row)]):
        return text
    if _DICE.fullmatch(rows[0][-1]) and all(_NUMBERS.fullmatch(row[-1]) for row in rows[1:]):
        rows = [[row[-1], *row[:-1]] for row in rows]
    width = max(map(len, rows))
    numbered = [bool(_NUMBERS.fullmatch(row[0])) for row in rows]
    has_headings = _DICE.fullmatch(rows[0][0]) or (not numbered[0] and any(numbered))
    headings = rows.pop(0) if has_headings else ["Roll", "Result"] if numbered[0] else ["Result"]
    headings += ["…"] * (width - len(headings))
    table = "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * width, *rows))
    above = "\n".join(line.replace("\t", " ").rstrip() for line in lines[:start]).strip()
    return f"{above}\n\n{table}".lstrip()


def _cells(line: str) -> list[str]:
    marked = _CELL_BREAK.sub(lambda found: found[1] or "\0", line)
    return [cell.strip() for cell in marked.strip("\0").split("\0")]


def _entries(text: str) -> tuple[str, list[tuple[str, str]]]:
    """What heads the rows, and each row's numbers and words. Prose around a table or a list is no row."""
    lines = [line.strip() for line in tidied(text).splitlines()]
    rule = next((at for at, line in enumerate(lines) if at and "|" in line and _RULE.fullmatch(line)), 0)
    if rule:
        end = next((at for at in range(rule, len(lines)) if "|" not in lines[at]), len(lines))
        entries = []
        for first, *others in map(_cells, lines[rule + 1 : end]):
            numbers = first if others and _NUMBERS.fullmatch(first) else ""
            entries.append((numbers, " · ".join(filter(None, others if numbers else [first, *others]))))
        return _cells(lines[rule - 1])[0], entries
    lines = [line for line in lines if not _RULE.fullmatch(line) and not line.startswith("#")]
    heading = lines.pop(0) if lines and _DICE.fullmatch(lines[0]) else ""
    items = map(_ITEM.fullmatch, [line for line in lines if _LISTED.match(line)] or lines)
    return heading, [(item["numbers"] or "", item["text"]) for item in items if item]


def _numbered(numbers: str, text: str) -> Row | None:
    found = _NUMBERS.fullmatch(numbers)
    if not found:
        return None
    low, high = (100 if each == "00" else int(each) for each in (found[1], found[2] or found[1]))
    return Row(min(low, high), max(low, high), text)


def read(text: str) -> RandomTable:
    """Rows are as likely as the numbers that they cover, unless their heading is dice that fit them, like `2d6`."""
    heading, entries = _entries(text)
    if len(entries) < 2:
        raise Refusal("A table needs two rows or more. Put each on a line of its own.", field="text")
    rows = [row for each in entries if (row := _numbered(*each))]
    if len(rows) < len(entries):
        rows = [Row(1, 1, words) for _, words in entries]
    sides = sum(row.high - row.low + 1 for row in rows)
    if sides > MOST_SIDES:
        raise Refusal(f"A table is limited to {MOST_SIDES:,} numbers.", field="text")
    if (dice := _DICE.fullmatch(heading)) and dice[2] != "%":
        count, each_has = int(dice[1] or 1), int(dice[2])
        covered = sorted(number for row in rows for number in range(row.low, row.high + 1))
        if covered == list(range(count, count * each_has + 1)):
            return RandomTable(count, each_has, rows)
    flat, low = [], 1
    for row in rows:
        flat.append(Row(low, low + row.high - row.low, row.text))
        low = flat[-1].high + 1
    return RandomTable(1, sides, flat)
