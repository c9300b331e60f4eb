"""The notes and pictures in a zip or a folder, named alike whichever system packed them. Nothing is unpacked to disk."""

import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import BufferedReader, FileIO
from itertools import takewhile
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bs4 import UnicodeDammit
from pydantic import BaseModel

from rules import Refusal
from sessions.files.unpacking import MB

MOST_FILES = 20_000
LARGEST_UNPACKED = 1024 * MB
LARGEST_RATIO = 100
ALL_NOTES = 32 * MB
LARGEST_NOTE = 2 * MB
LARGEST_PICTURE = 32 * MB
NOTES = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_LONGEST_PATH = 1000
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_HIDDEN = re.compile(r"(?:^|/)(?:\.[^/]+|__MACOSX)(?:/|$)", re.IGNORECASE)
_LITTER = re.compile(r"__MACOSX/|(?:^|/)(?:\.DS_Store$|\._|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_TOO_MANY = f"A zip is limited to {MOST_FILES:,} files. Zip one folder of the vault at a time."


class Skipped(BaseModel):
    name: str
    reason: str


@dataclass(frozen=True, eq=False)
class File:
    path: str
    size: int
    read: Callable[[], bytes]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path).stem


class Vault:
    def __init__(self, files: Iterable[File]) -> None:
        listed = sorted(files, key=lambda file: (_as_people_sort(file.path), file.path))
        folders = zip(
            *(file.path.split("/")[:-1] for file in listed if not _LITTER.search(file.path)), strict=False
        )
        self.wrapper = "".join(
            f"{names[0]}/" for names in takewhile(lambda names: len(set(names)) == 1, folders)
        )
        self.notes: list[File] = []
        self.pictures: list[File] = []
        self._skipped: set[tuple[str, str]] = set()
        for file in listed:
            self._sort(file)
        if sum(note.size for note in self.notes) > ALL_NOTES:
            raise Refusal(f"A case's notes are limited to {ALL_NOTES // MB} MB in all.")

    def _sort(self, file: File) -> None:
        is_note = file.path.lower().endswith(NOTES)
        largest = LARGEST_NOTE if is_note else LARGEST_PICTURE
        if ".." in file.path.split("/") or len(file.path) > _LONGEST_PATH:
            self.skip(file.path, "Its path leads out of the vault, or is too long.")
        elif hidden := _HIDDEN.search(file.path):
            self.skip(file.path[: hidden.end()], "It is a program's own, and holds no notes.")
        elif not (is_note or file.path.lower().endswith(PICTURES)):
            self.skip(file.path, "It is not a Markdown note, nor a JPEG, PNG, WebP or GIF picture.")
        elif file.size > largest:
            self.skip(file.path, f"It is larger than {largest // MB} MB.")
        else:
            (self.notes if is_note else self.pictures).append(file)

    def skip(self, path: str, reason: str) -> None:
        self._skipped.add((path.removeprefix(self.wrapper)[:_LONGEST_PATH] or path, reason))

    @property
    def skipped(self) -> list[Skipped]:
        return [Skipped(name=name, reason=reason) for name, reason in sorted(self._skipped)]


def _as_people_sort(path: str) -> str:
    """`Scene 2` comes before `scene 10`."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(8), path.casefold())


def tidy_path(name: str) -> str:
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    path = "/".join(part for part in parts if part not in ("", "."))
    return re.sub(r"[\x00-\x1f\x7f\u202d\u202e]", " ", path)


def as_text(content: bytes, older_encoding: str) -> str:
    """Unicode in any of its forms, or else what Windows wrote before that."""
    known = ["utf-8", older_encoding]
    decoded = UnicodeDammit(content or b"\n", user_encodings=known)
    text = decoded.unicode_markup or ""
    if "\0" in text or decoded.original_encoding not in (*known, decoded.detector.sniffed_encoding or ""):
        raise Refusal("It can't be read as text. Save it as UTF-8.")
    return text


class _Upload(BufferedReader):
    def read(self, size: int | None = -1, /) -> bytes:
        """`zipfile` reads its whole list of files at once, before anyone can count them."""
        if (size or 0) > 4 * MB:
            raise Refusal(_TOO_MANY)
        return super().read(size)


def _name_of(member: ZipInfo) -> str:
    if (
        member.flag_bits & _NAMED_IN_UTF_8
        or member.filename.isascii()
        or tidy_path(member.filename) != tidy_path(member.orig_filename)
    ):
        return member.filename
    return as_text(member.filename.encode("cp437"), "cp850")


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    if stat.S_ISLNK(member.external_attr >> 16):
        raise Refusal("It is only a shortcut to another file.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others can't be unpacked within a bound.
        raise Refusal("It is packed in an unusual way. Zip it again with Deflate.")
    try:
        with archive.open(member) as packed:
            return b"".join(iter(partial(packed.read, MB), b""))
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError):
        raise Refusal("It is damaged in the zip.") from None


def _check(members: list[ZipInfo], size: int) -> None:
    unpacked = sum(member.file_size for member in members)
    if len(members) > MOST_FILES:
        raise Refusal(_TOO_MANY)
    if unpacked > LARGEST_UNPACKED:
        raise Refusal(f"A zip is limited to {LARGEST_UNPACKED // MB:,} MB once it is unpacked.")
    if unpacked > max(LARGEST_RATIO * size, 16 * MB):
        raise Refusal(f"A zip is limited to unpacking to {LARGEST_RATIO} times its size.")
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise Refusal("That zip has a password. Zip the folder again without one.")


@contextmanager
def opened(source: Path) -> Iterator[Vault]:
    """A zip that is past a limit is refused by its list of files alone."""
    if source.is_dir():
        yield Vault(
            File(tidy_path(path.relative_to(source.parent).as_posix()), path.stat().st_size, path.read_bytes)
            for path in source.rglob("*")
            if path.is_file()
        )
        return
    with _Upload(FileIO(source)) as upload:
        try:
            archive = ZipFile(upload)
        except (BadZipFile, OSError, ValueError, NotImplementedError):
            raise Refusal("That is not a zip, or it was cut short. Zip the vault's folder again.") from None
        members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
        _check(members, source.stat().st_size)
        yield Vault(
            File(tidy_path(_name_of(member)), member.file_size, partial(_read, archive, member))
            for member in members
        )
