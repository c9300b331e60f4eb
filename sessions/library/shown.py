"""The one place that decides which props a viewer gets, and how much of each."""

import hashlib
from typing import Literal

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from characters.plumbing.markup import words_of
from rules.fields import LINE_LENGTH, on_one_line
from sessions.journal.audiences import Viewer
from sessions.library.circles import Circle
from sessions.models import Prop

EDITABLE = ("title", "text", "gm_text", "image", "segments")


class PropLine(BaseModel):
    """A prop without its text."""

    id: str
    kind: Prop.Kind
    title: str
    audience: Literal["table", "some", "gm"]
    summary: str = Field(description="How a scene's description begins, as plain text.")
    image: str | None
    segments: int
    filled: int


class PropView(PropLine):
    text: str


class GmPropView(PropView):
    gm_text: str
    to: list[str] = Field(description="The seats that see it, if its audience is `some`.")
    revisions: dict[str, str] = Field(description="Of each field, for `based_on` in `prop.edit`.")


def revision_of(value: object) -> str:
    return hashlib.blake2s(str(value or "").encode(), digest_size=8).hexdigest()


def revisions(prop: Prop) -> dict[str, str]:
    return {field: revision_of(prop.serializable_value(field)) for field in EDITABLE}


def visible(viewer: Viewer) -> QuerySet[Prop]:
    return Prop.objects.filter(viewer.readable()).order_by("created_at", "id")


def find(viewer: Viewer, prop_id: str) -> Prop | None:
    return visible(viewer).filter(id=prop_id).first() if prop_id.isalnum() else None


def _summary(text: str) -> str:
    words = on_one_line(words_of(text[: 2 * LINE_LENGTH]))
    if len(words) <= LINE_LENGTH and len(text) <= 2 * LINE_LENGTH:
        return words
    return f"{words[: LINE_LENGTH - 1]}…"


def line_of(prop: Prop) -> PropLine:
    return PropLine(
        id=prop.id,
        kind=Prop.Kind(prop.kind),
        title=prop.title,
        audience=Circle.of(prop).name,
        summary=_summary(prop.text) if prop.kind == Prop.Kind.SCENE else "",
        image=prop.image_id,
        segments=prop.segments,
        filled=prop.filled,
    )


def lines(viewer: Viewer) -> list[PropLine]:
    return [line_of(prop) for prop in visible(viewer).defer("gm_text")]


def view_of(prop: Prop, *, gm: bool) -> PropView:
    public = PropView(**dict(line_of(prop)), text=prop.text)
    if not gm:
        return public
    return GmPropView(
        **dict(public), gm_text=prop.gm_text, to=sorted(Circle.of(prop).seats), revisions=revisions(prop)
    )
