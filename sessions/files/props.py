"""A file's cases, props and images, held to the same rules as those made at the table."""

from base64 import b64decode
from collections.abc import Iterable, Iterator
from io import BytesIO

import PIL.Image
from django.db.models import QuerySet

from characters.plumbing.bulk import batches
from rules import Input, Refusal
from rules.refusals import read
from sessions.files.new_ids import NewIds
from sessions.files.records import CaseRecord, ImageRecord, PropRecord
from sessions.library import fields, saving, wikilinks
from sessions.library.actions import Create
from sessions.library.circles import EVERYONE, GMS, Circle
from sessions.library.images import MEGABYTE, STORAGE
from sessions.library.pictures import LONGEST_SIDE, Picture
from sessions.models import Campaign, Case, Image, Prop

_CHUNKS_OF_PIXELS = ([b"VP8 "], [b"VP8L"], [b"VP8X", b"ALPH", b"VP8 "])
_PROPS_AT_ONCE = 25
_CHARACTERS_AT_ONCE = 50_000


class _FreeKeys(Input):
    extra: fields.Extra


def in_small_batches(props: Iterable[Prop]) -> Iterator[list[Prop]]:
    """Each is quick enough to index while other tables wait to write."""
    batch: list[Prop] = []
    for prop in props:
        batch.append(prop)
        length = sum(len(each.text) + len(each.gm_text) for each in batch)
        if len(batch) >= _PROPS_AT_ONCE or length > _CHARACTERS_AT_ONCE:
            yield batch
            batch = []
    if batch:
        yield batch


def a_few_at_a_time(props: QuerySet[Prop], ids: Iterable[str]) -> Iterator[Prop]:
    """In the order of `ids`. Each few are a query of their own, so a slow download holds no cursor open."""
    lean = props.defer("folded_text", "folded_gm_text")
    for batch in batches(ids):
        found = lean.in_bulk(batch)
        yield from (found[key] for key in batch if key in found)


def case_row(record: CaseRecord, ids: NewIds, campaign: Campaign) -> Case:
    """Unsaved, and with no briefing yet."""
    return Case(
        **record.model_dump(exclude={"id", "readers", "briefing", "setup", "extra"}),
        extra=read(_FreeKeys, {"extra": record.extra}).extra,
        id=ids[record.id],
        campaign=campaign,
        readers=(EVERYONE if "table" in record.readers else GMS).readers,
        setup=saving.checked_setup(campaign, ids.throughout(record.setup)),
    )


def _circle(keys: list[str], ids: NewIds) -> Circle:
    return EVERYONE if "table" in keys else Circle(seats=frozenset(ids[key] for key in keys if key in ids))


def prop_row(record: PropRecord, ids: NewIds, campaign: Campaign) -> Prop:
    """Unsaved. Whatever it names must already be among the `ids`."""
    written = record.model_dump(include={"kind", "title", "text", "gm_text", "aliases"})
    new = read(Create, written | {"segments": record.segments or None, "grade": record.grade})
    if bool(record.segments) != (new.kind == Prop.Kind.CLOCK) or record.filled > record.segments:
        raise Refusal("Only a clock has segments, and it can't have more filled than it has.")
    prop = Prop(
        **record.model_dump(include={"segments", "filled", "order", "done"}),
        extra=read(_FreeKeys, {"extra": record.extra}).extra,
        aliases=new.aliases or [],
        grade=new.grade or "",
        id=ids[record.id],
        campaign=campaign,
        kind=new.kind.value,
        title=new.title,
        text=_with_new_images(new.text, ids),
        gm_text=_with_new_images(new.gm_text, ids),
        case_id=ids.throughout(record.case),
        author_id=ids.throughout(record.author),
        finder=ids.throughout(record.finder or ""),
        holder=ids.throughout(record.holder or ""),
        details=ids.throughout(record.details),
    )
    saving.check(campaign, prop)
    prop.image_id = ids.throughout(record.image)
    prop.readers, prop.laid_for = _own_notes_readers(record, prop) if record.author else _readers(record, ids)
    return prop


def _with_new_images(text: str, ids: NewIds) -> str:
    for image in wikilinks.images_in(text):
        text = text.replace(f"(image:{image})", f"(image:{ids.get(image, image)})")
    return text


def _own_notes_readers(record: PropRecord, note: Prop) -> tuple[str, str]:
    if (
        note.kind != Prop.Kind.NOTE
        or note.gm_text
        or note.image_id
        or len(note.text) > 2 * fields.NOTE_LENGTH
    ):
        raise Refusal("What a seat keeps for itself is a short note, with one side and no image.")
    return EVERYONE.readers if "table" in record.readers else f"|{note.author_id}|", ""


def _readers(record: PropRecord, ids: NewIds) -> tuple[str, str]:
    """Who knows it, and who has it on the table."""
    circle = _circle(record.readers, ids)
    if record.kind == Prop.Kind.NOTE and circle != GMS:
        raise Refusal("A note is for GMs alone.")
    if record.laid_for is None:  # In version 1, whatever was known was on the table.
        return circle.readers, circle.readers if circle != GMS or record.segments else ""
    if not (circle.everyone or set(record.laid_for) <= {"gm", *record.readers}):
        raise Refusal("It is on the table for someone who does not know it.")
    return circle.readers, _circle(record.laid_for, ids).readers if record.laid_for else ""


def check_storage(size: int) -> None:
    if size > STORAGE:
        raise Refusal(f"A campaign holds {STORAGE // MEGABYTE} MB of images.")


def image_row(record: ImageRecord) -> Image:
    picture = from_base64(record.base64)
    return Image(size=len(picture.content), **vars(picture))


def from_base64(spelled: str) -> Picture:
    try:
        return already_redrawn(b64decode(spelled, validate=True))
    except ValueError:
        raise Refusal("It can't be read as an image.") from None


def already_redrawn(content: bytes) -> Picture:
    """Redrawing it as an upload is would blur it at every move, so it must already be what redrawing makes."""
    if not _holds_only_pixels(content):
        raise Refusal("It is not a plain WebP image.")
    try:
        with PIL.Image.open(BytesIO(content), formats=["WEBP"]) as picture:
            if max(picture.size) > LONGEST_SIDE:
                raise Refusal(f"An image is limited to {LONGEST_SIDE:,} pixels a side.")
            picture.load()
    except (OSError, ValueError, PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning):
        raise Refusal("It can't be read as an image.") from None
    return Picture(content, *picture.size)


def _holds_only_pixels(webp: bytes) -> bool:
    """No metadata, no animation, and nothing after its end."""
    chunks: list[bytes] = []
    at = 12
    while at < len(webp) and len(chunks) < 4:
        chunks.append(webp[at : at + 4])
        size = int.from_bytes(webp[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return at == len(webp) and chunks in _CHUNKS_OF_PIXELS
