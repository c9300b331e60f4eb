"""Taking in a file of either kind.

It is written under placeholders, where nobody can reach it, and becomes someone's in one last small transaction.
"""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from characters.ids import new_id
from characters.models import Character, Person
from characters.plumbing import heavy
from characters.plumbing.rates import Rate, network_of
from characters.sheets.erasing import erase_people
from sessions.campaigns.leaving.campaigns import erase
from sessions.commands.answers import TooLarge
from sessions.files import characters, importing
from sessions.files.unpacking import CHARACTER, KB, LARGEST_FILE, MB, unpack
from sessions.models import Campaign, Seat

IMPORTS = Rate("imports", 10, 60)
LIGHT_FILE = 128 * KB
"""Any that is larger is read by a heavy job."""
_LONG_FILE = 64 * MB
_LONGEST_SECONDS = 60 * 60


def receive(
    chunks: Iterable[bytes], address: str, taker: Callable[[], Person], kind: str = ""
) -> Character | Seat:
    """A character, or the seat of a campaign's GM. `taker` is asked for only once the file has proved sound."""
    # The id of the campaign or the character's placeholder: even a job that is killed is cleared up.
    key = new_id()
    try:
        with spooled(chunks) as path:
            size = path.stat().st_size
            if size <= LIGHT_FILE:
                written = _write(path, kind, key)
            else:
                megabytes = heavy.MEGABYTES if size > _LONG_FILE else heavy.MEGABYTES // 2
                job = partial(_write_in_a_job, path, kind, key)
                written = heavy.run(job, network_of(address), megabytes=megabytes, seconds=_LONGEST_SECONDS)
        with taker().held() as person:
            if isinstance(written, Character):
                return characters.give(written, person)
            return importing.open_campaign(written, person)
    except Exception:
        for campaign in Campaign.objects.filter(pk=key):
            erase(campaign)
        erase_people([key])
        raise


@contextmanager
def spooled(chunks: Iterable[bytes]) -> Iterator[Path]:
    """An upload on disk, where a heavy job can read it."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        with path.open("wb") as file:
            for chunk in chunks:
                file.write(chunk)
                if file.tell() > LARGEST_FILE:
                    raise TooLarge(LARGEST_FILE)
        yield path


def _write(path: Path, kind: str, key: str) -> Character | Seat:
    with path.open("rb") as upload, unpack(upload) as file:
        if (kind or file.head["format"]) == CHARACTER:
            return characters.write_character(file, owner_id=key)
        return importing.write_campaign(file, campaign_id=key)


def _write_in_a_job(path: Path, kind: str, key: str) -> Character | Seat:
    gc.freeze()  # Collecting all that Django loaded takes 100 ms, and could fall inside a transaction.
    return _write(path, kind, key)
