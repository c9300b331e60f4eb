"""Taking a file apart in one pass, in bounded memory, whatever it holds and in whatever order."""

import io
import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any, NamedTuple

import ijson
from pydantic_core import from_json, to_json

from rules import Refusal

CAMPAIGN = "pulsetable-campaign"
CHARACTER = "pulsetable-character"
VERSIONS = {CAMPAIGN: 2, CHARACTER: 2}

KB, MB = 1024, 1024 * 1024
LARGEST_FILE = 512 * MB
DEEPEST = 32
_MOST_VALUES = 100_000
_MOST_PARTS = 30
_CHUNK = 256 * KB
_LARGEST_IN_THE_HEAD = 2 * MB


class Section(NamedTuple):
    """A list that may be too long to hold."""

    noun: str
    most: int
    largest: int
    """In bytes, of one item."""
    since: int = 1
    """The first version of the format that has it."""


SECTIONS = {
    "seats": Section("seat", 10_000, 16 * KB),
    "characters": Section("character", 100, MB),
    "ledger": Section("ledger line", 1_000_000, 16 * KB),
    "boundaries": Section("line or veil", 1000, 4 * KB),
    "images": Section("image", 10_000, 15 * MB),
    "props": Section("prop", 30_000, 4 * MB),
    "cases": Section("case", 1000, 256 * KB, since=2),
    "entries": Section("entry", 1_000_000, 256 * KB),
}
_LARGEST_ITEM = max(section.largest for section in SECTIONS.values())

Events = Iterator[tuple[str, Any]]


class Damaged(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The file is damaged. {cause}")


class Foreign(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"That is not a Pulsetable campaign or character file. {cause}")


class Newer(Refusal):
    def __init__(self, what: str, found: int, known: int) -> None:
        super().__init__(
            f"The file is from a newer Pulsetable: {what} is version {found}, "
            f"and this one reads up to version {known}. Upgrade Pulsetable first."
        )


class _Unreadable(Exception):
    pass


class _Meter:
    """The parser holds a whole string before it reports one, so only its input can bound that."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.since_last_item = 0

    def read(self, size: int) -> bytes:
        chunk = self._text.read(size).encode()
        self.since_last_item += len(chunk)
        if self.since_last_item > _LARGEST_ITEM + MB:
            raise _Unreadable(f"One part of it is larger than {_LARGEST_ITEM // MB} MB.")
        return chunk


class Unpacked:
    """A file's small parts in `head`, and each of its sections on disk, an item a line."""

    def __init__(self, cleanup: ExitStack) -> None:
        self.head: dict[str, Any] = {}
        self.counts: Counter[str] = Counter()
        self._spools: dict[str, IO[bytes]] = {}
        self._cleanup = cleanup
        self._last_read = ""

    def items(self, section: str) -> Iterator[Any]:
        if self.head["version"] < SECTIONS[section].since:
            return iter(())
        if section not in self._spools:
            raise Damaged(f"It has no list of {section}.")
        self._spools[section].seek(0)
        return map(from_json, self._spools[section])

    def expect(self, kind: str) -> None:
        if self.head["format"] != kind:
            found, wanted = (name.removeprefix("pulsetable-") for name in (self.head["format"], kind))
            raise Refusal(f"That is a {found} file, and this takes a {wanted} file.")

    def read(self, text: IO[str]) -> None:
        fault = None
        try:
            self._parse(_Meter(text))
        except (_Unreadable, ijson.JSONError, UnicodeError) as error:
            fault = _cause(error, self._last_read)
        version = self.head.get("version")
        if self.head.get("format") not in (CAMPAIGN, CHARACTER):
            raise Foreign(fault or "It does not name either format.")
        if type(version) is int and version > (known := VERSIONS[self.head["format"]]):
            raise Newer("its format", version, known)
        if fault or type(version) is not int or version < 1:
            raise Damaged(fault or "Its “version” must be a whole number, from 1.")

    def _parse(self, meter: _Meter) -> None:
        events: Events = ijson.basic_parse(meter, use_float=True, buf_size=_CHUNK)
        if next(events)[0] != "start_map":
            raise _Unreadable("It is not one JSON object.")
        for event, name in events:
            if event == "end_map":
                continue  # Reading on finds whatever follows the document.
            if name in self.head or name in self._spools or len(self.head) >= _MOST_PARTS:
                raise _Unreadable("It has a part twice, or too many parts.")
            first = next(events)
            if name in SECTIONS and first[0] == "start_array":
                self._spool(name, events, meter)
            else:
                what = f"The part {name[:40]!r}"
                self.head[name] = from_json(_line(_value(first, events), _LARGEST_IN_THE_HEAD, what))
                self._last_read = what

    def _spool(self, name: str, events: Events, meter: _Meter) -> None:
        noun, most, largest, _ = SECTIONS[name]
        spool = self._spools[name] = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        while (first := next(events))[0] != "end_array":
            self.counts[name] += 1
            if self.counts[name] > most:
                raise _Unreadable(f"It has more than {most:,} {name}.")
            what = f"{noun.capitalize()} {self.counts[name]:,}"
            spool.write(_line(_value(first, events), largest, what))
            self._last_read, meter.since_last_item = what, 0


def _line(value: Any, largest: int, what: str) -> bytes:
    line = to_json(value)
    if len(line) > largest:
        raise _Unreadable(f"{what} is larger than {largest // KB:,} KB.")
    # No database column takes it. Escaped backslashes go first, or a typed `\u0000` would look like one.
    if rb"\u0000" in line.replace(rb"\\", b""):
        raise _Unreadable(f"{what} holds a null character.")
    return line + b"\n"


def _value(first: tuple[str, Any], events: Events) -> Any:
    """The value that begins with this event."""
    builder, depth = ijson.ObjectBuilder(), 0
    event, value = first
    for _ in range(_MOST_VALUES):
        builder.event(event, value)
        if event in ("start_map", "start_array"):
            depth += 1
            if depth > DEEPEST:
                raise _Unreadable(f"It is nested more than {DEEPEST} levels deep.")
        elif event in ("end_map", "end_array"):
            depth -= 1
        if not depth:
            return builder.value
        event, value = next(events)
    raise _Unreadable(f"One part of it holds more than {_MOST_VALUES:,} values.")


def _cause(error: Exception, last_read: str) -> str:
    if isinstance(error, _Unreadable):
        return str(error)
    if isinstance(error, UnicodeError):
        return "It is not Unicode text."
    if "premature EOF" in str(error):
        return "It ends too soon, as a download that was cut short does."
    return f"It is not valid JSON{f' after {last_read.lower()}' if last_read else ''}."


@contextmanager
def unpack(file: IO[bytes]) -> Iterator[Unpacked]:
    """Refuses whatever is not one of our files, in a version that this code reads."""
    file.seek(0)
    if not (start := file.read(4)):
        raise Foreign("It is empty.")
    file.seek(0)
    with ExitStack() as cleanup:
        unpacked = Unpacked(cleanup)
        unpacked.read(cleanup.enter_context(io.TextIOWrapper(file, json.detect_encoding(start))))
        yield unpacked
