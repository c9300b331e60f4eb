"""Taking in a vault as a case. It is written a little at a time, with no readers until its last step."""

import gc
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet, Sum
from django.utils import timezone
from pydantic import BaseModel

from characters.ids import new_id
from characters.plumbing import heavy
from characters.plumbing.bulk import brief_transaction, delete_gradually
from rules import Refusal
from sessions.commands.seat_lock import holding_seat
from sessions.commands.table import Archived
from sessions.files import props
from sessions.files.cases import vaults
from sessions.files.cases.drafting import Draft
from sessions.files.cases.vaults import File, Skipped, Vault
from sessions.files.receiving import spooled
from sessions.library import cases, images, links, pictures, saving
from sessions.library.circles import GMS
from sessions.models import Campaign, Case, Image, Prop, Seat

LONGEST_SECONDS = 30 * 60
_NOBODY = ""
_MOST_RESTARTS = 10


class Imported(BaseModel):
    case: str
    skipped: list[Skipped]
    notes: int
    pictures: int


class Progress(NamedTuple):
    doing: str
    done: int
    of: int
    picture: tuple[str, str] | None = None
    """The path and id of the one that is about to be stored."""


@dataclass
class _Import:
    """All that is needed to clear up after a job that was killed, or to go on from where it was."""

    gm: Seat
    source: Path
    name: str
    case_id: str = field(default_factory=new_id)
    images: dict[str, str] = field(default_factory=dict)
    too_heavy: list[str] = field(default_factory=list)


def import_case(gm: Seat, source: Path, name: str = "") -> Imported:
    """From a folder or zip of our own, in this process. `name` is the title if no note gives one."""
    return _followed(_Import(gm, source, name), _steps, lambda step: None)


def receive_case(gm: Seat, chunks: Iterable[bytes], name: str = "") -> Imported:
    """From an upload, as heavy work."""
    told = 0.0

    def tell(step: Progress) -> None:
        nonlocal told
        if time.monotonic() - told > 0.5:
            told = time.monotonic()
            cache.set(f"importing:{gm.id}", step, heavy.LONGEST_WAIT_SECONDS)

    def as_a_job(job: _Import) -> Iterator[Progress | Imported]:
        steps = partial(_steps_in_a_job, job)
        return heavy.stream(
            steps, gm.campaign_id, megabytes=2 * heavy.MEGABYTES // 3, seconds=LONGEST_SECONDS
        )

    with spooled(chunks) as source:
        with vaults.opened(source) as vault:  # What can be refused by its list of files waits for no turn.
            _check_room(gm.campaign, len(vault.notes))
        try:
            return _followed(_Import(gm, source, name), as_a_job, tell)
        finally:
            cache.delete(f"importing:{gm.id}")


def progress_of(gm: Seat) -> Progress | None:
    step: Progress | None = cache.get(f"importing:{gm.id}")
    return step


def _followed(
    job: _Import, run: Callable[[_Import], Iterator[Progress | Imported]], tell: Callable[[Progress], None]
) -> Imported:
    long_ago = timezone.now() - timedelta(seconds=2 * LONGEST_SECONDS)  # The server itself stopped in those.
    _erase(job.gm.campaign.cases.filter(readers=_NOBODY, created_at__lt=long_ago), [])
    try:
        while True:
            picture = None
            try:
                for step in run(job):
                    if isinstance(step, Imported):
                        return step
                    picture = step.picture
                    job.images.update([picture] if picture else [])
                    tell(step)
            except heavy.TooHeavy:
                if not picture or len(job.too_heavy) >= _MOST_RESTARTS:
                    raise
                job.too_heavy.append(picture[0])
    except Exception:
        _erase(Case.objects.filter(id=job.case_id), job.images.values())
        raise


def _erase(unfinished: QuerySet[Case], image_ids: Iterable[str]) -> None:
    written = Prop.objects.filter(case__in=unfinished)
    borne = [*image_ids, *saving.images_of(written)]
    delete_gradually(written, 50)
    delete_gradually(Image.objects.filter(id__in=borne), 10)
    delete_gradually(unfinished, 1)


def _check_room(campaign: Campaign, more_props: int) -> None:
    if campaign.archived:
        raise Archived
    cases.check_room(campaign)
    saving.check_room(campaign, more_props)


@contextmanager
def _a_moment(gm: Seat) -> Iterator[Campaign]:
    with brief_transaction(), holding_seat(gm, gm=True) as held:
        if held.campaign.archived:
            raise Archived
        yield held.campaign


def _steps_in_a_job(job: _Import) -> Iterator[Progress | Imported]:
    gc.freeze()  # Collecting all that Django loaded could fall inside a transaction.
    return _steps(job)


def _steps(job: _Import) -> Iterator[Progress | Imported]:
    with vaults.opened(job.source) as vault:
        draft = Draft(vault, job.gm.campaign)
        for done, file in enumerate(vault.notes):
            yield Progress("Reading notes", done, len(vault.notes))
            draft.read(file)
        case, wanted, stored = draft.case(job.name), draft.pictures(), dict[str, str]()
        for done, file in enumerate(wanted):
            image_id = job.images.get(file.path) or new_id()
            yield Progress("Preparing pictures", done, len(wanted), (file.path, image_id))
            if Image.objects.filter(id=image_id).exists() or _store(job, vault, file, image_id):
                stored[file.path] = image_id
    yield Progress("Saving notes", 0, len(draft.notes))
    rows = draft.finish(stored)
    case.id = job.case_id
    yield from _write(job.gm, case, rows, draft.pins())
    yield Imported(case=case.id, skipped=vault.skipped, notes=len(rows), pictures=len(stored))


def _store(job: _Import, vault: Vault, file: File, image_id: str) -> bool:
    try:
        if file.path in job.too_heavy:
            raise Refusal("It takes too much memory to read. Scale it down.")
        picture = _plain(file.read())
    except Refusal as refusal:
        vault.skip(file.path, str(refusal))
        return False
    with _a_moment(job.gm) as campaign:
        held = campaign.images.aggregate(size=Sum("size", default=0))["size"]
        props.check_storage(held + len(picture.content))
        if campaign.images.count() >= images.MOST_IMAGES:
            raise Refusal(f"A campaign holds {images.MOST_IMAGES:,} images.")
        campaign.images.create(id=image_id, size=len(picture.content), **vars(picture))
    return True


def _plain(content: bytes) -> pictures.Picture:
    """One that we exported is not redrawn, which would blur it at every move."""
    try:
        return props.already_redrawn(content)
    except Refusal:
        return pictures.redraw(content)


def _write(gm: Seat, case: Case, rows: list[Prop], pins: links.Pins) -> Iterator[Progress]:
    briefing_id, case.briefing_id, case.readers = case.briefing_id, None, _NOBODY
    with _a_moment(gm) as campaign:
        _check_room(campaign, len(rows))
        case.order = cases.next_order(campaign)
        case.save(force_insert=True)
        for order, prop in enumerate(rows, saving.next_order(campaign)):
            prop.case, prop.order, prop.readers = case, order, _NOBODY
    batches = list(props.in_small_batches(rows))
    for done, batch in enumerate(batches):
        yield Progress("Saving notes", done, len(batches))
        with _a_moment(gm) as campaign:
            saving.check_room(campaign, len(batch))
            saving.add_many(campaign, batch)
    for done, batch in enumerate(batches):  # A link can lead only to what has been written.
        yield Progress("Linking notes", done, len(batches))
        with _a_moment(gm) as campaign:
            links.index(campaign.id, batch, pins)
    with _a_moment(gm) as campaign:
        case.briefing_id = briefing_id if any(prop.id == briefing_id for prop in rows) else None
        case.readers = GMS.readers
        case.save(update_fields=["briefing", "readers"])
        case.props.update(readers=GMS.readers)
        links.adopt(campaign.id, rows)
        campaign.note_props_changed()
