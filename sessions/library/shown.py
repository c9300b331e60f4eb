"""The one rule that decides which props and cases a viewer gets, and how much of each."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any, Literal

from django.db.models import Case as IfThen
from django.db.models import F, Q, QuerySet, TextField, Value, When
from pydantic import BaseModel, Field

from characters.plumbing.markup import words_of
from rules.fields import LINE_LENGTH, on_one_line
from sessions.journal.audiences import Viewer
from sessions.library import wikilinks
from sessions.library.circles import Circle
from sessions.models import Case, Prop

REVISED = (
    *("title", "text", "gm_text", "image", "segments"),
    *("kind", "case", "aliases", "grade", "details", "extra"),
)
IN_ORDER = ("order", "created_at", "id")
_OF_A_LINE = (
    *("id", "kind", "title", "readers", "laid_for", "image", "segments", "filled"),
    *("case", "done", "holder", "finder", "author"),
)


class PropLine(BaseModel):
    """A prop without its text."""

    id: str
    kind: Prop.Kind
    title: str
    audience: Literal["table", "some", "gm", "self"] = Field(description="Who knows it.")
    summary: str = Field(description="How a scene's description begins, as plain text.")
    image: str | None
    segments: int
    filled: int
    on_table: bool
    case: str | None = Field(description="For a player, null until the case has started.")
    done: bool = Field(description="Of an objective.")
    holder: str | None = Field(description="The character who has an item.")
    finder: str | None = Field(description="The character who found a clue.")
    author: str | None = Field(description="The seat whose own note it is.")


class CaseView(BaseModel):
    id: str
    title: str
    state: Case.State
    briefing: str | None = Field(description="A prop.")


class GmCaseView(CaseView):
    setup: dict[str, Any]


def revision_of(value: object) -> str:
    spelled = json.dumps(value, sort_keys=True) if value and isinstance(value, dict) else str(value or "")
    return hashlib.blake2s(spelled.encode(), digest_size=8).hexdigest()


def revisions(prop: Prop) -> dict[str, str]:
    return {field: revision_of(prop.serializable_value(field)) for field in REVISED}


def visible(viewer: Viewer) -> QuerySet[Prop]:
    """All that they know, on the table or not."""
    return Prop.objects.filter(viewer.readable()).order_by("created_at", "id")


def sides(viewer: Viewer) -> Q:
    """The links or illustrations that they may see, of a prop that they know."""
    return Q() if viewer.is_gm else Q(gm_side=False)


def find(viewer: Viewer, prop_id: str) -> Prop | None:
    return visible(viewer).filter(id=prop_id).first() if prop_id.isalnum() else None


def visible_cases(viewer: Viewer) -> QuerySet[Case]:
    return Case.objects.filter(viewer.readable()).order_by(*IN_ORDER)


def find_case(viewer: Viewer, case_id: str) -> Case | None:
    return visible_cases(viewer).filter(id=case_id).first() if case_id.isalnum() else None


def cases(viewer: Viewer) -> list[CaseView]:
    return [
        GmCaseView(
            id=case.id, title=case.title, state=case.state, briefing=case.briefing_id, setup=case.setup
        )
        if viewer.is_gm
        else CaseView(
            id=case.id,
            title=case.title,
            state=case.state,
            briefing=case.briefing_id if viewer.may_read(case.briefing_readers or "") else None,
        )
        for case in visible_cases(viewer).annotate(briefing_readers=F("briefing__readers"))
    ]


def summary_of(text: str) -> str:
    text = wikilinks.as_words(text)
    words = on_one_line(words_of(text[: 2 * LINE_LENGTH]))
    if len(words) <= LINE_LENGTH and len(text) <= 2 * LINE_LENGTH:
        return words
    return f"{words[: LINE_LENGTH - 1]}…"


def rows_of(props: QuerySet[Prop], *more: str) -> Iterator[dict[str, Any]]:
    """What `line_of` needs."""
    scene = IfThen(When(kind=Prop.Kind.SCENE, then="text"), default=Value(""), output_field=TextField())
    for row in props.values(*_OF_A_LINE, *more, summary=scene, case_readers=F("case__readers")).iterator(50):
        yield row | {"summary": row["summary"] and summary_of(row["summary"])}


def line_of(viewer: Viewer, row: dict[str, Any]) -> PropLine:
    audience = Circle.read(row["readers"]).name
    return PropLine(
        **{name: row[name] for name in ("id", "kind", "title", "image", "segments", "filled", "done")},
        **{name: row[name] or None for name in ("holder", "finder", "author")},
        audience="self" if row["author"] and audience != "table" else audience,
        summary=row["summary"],
        on_table=viewer.may_read(row["laid_for"]),
        case=row["case"] if viewer.may_read(row["case_readers"] or "") else None,
    )


def lines_of(viewer: Viewer, props: QuerySet[Prop]) -> list[PropLine]:
    return [line_of(viewer, row) for row in rows_of(props.filter(viewer.readable()))]


def lines(viewer: Viewer) -> list[PropLine]:
    """What is on the table and, for a GM, all the rest."""
    if viewer.is_gm:
        return lines_of(viewer, visible(viewer))
    return [line for line in lines_of(viewer, visible(viewer).filter(laid_for__gt="")) if line.on_table]


def of_case(viewer: Viewer, case_id: str | None) -> Q:
    """To those who don't know a case, its props are the campaign's."""
    known = visible_cases(viewer)
    return Q(case__in=known.filter(id=case_id)) if case_id else Q(case=None) | ~Q(case__in=known)


def held_by(viewer: Viewer, character_id: str) -> list[PropLine]:
    return lines_of(viewer, visible(viewer).filter(holder=character_id))
