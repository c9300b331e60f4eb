"""The chronicle, as the API takes and gives it."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, Field
from pydantic_core import to_jsonable_python

from rules import Input
from rules.chronicle import Highlight
from rules.fields import Id
from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.exports.markdown import recap_markdown
from sessions.chronicle.recap import Attendee, Earner, recap_of
from sessions.chronicle.replay import Replay
from sessions.chronicle.story import Mention
from sessions.journal.feed import EntryView
from sessions.journal.outline import Session


class ChapterOut(BaseModel):
    id: str
    game: str
    number: int
    title: str


class SessionOut(BaseModel):
    id: str
    number: int | None = Field(description="Null for play that no one opened a session for.")
    title: str
    began: datetime
    open: bool
    chapters: list[ChapterOut]

    @classmethod
    def of(cls, session: Session) -> Self:
        return cls(
            id=session.id,
            number=session.number,
            title=session.title,
            began=session.began,
            open=session.is_open,
            chapters=[
                ChapterOut(id=each.id, game=each.game.slug, number=each.number, title=each.title)
                for each in session.chapters
            ],
        )


class SessionsOut(BaseModel):
    sessions: list[SessionOut]
    next: datetime | None = Field(description="When the table meets next, if the GM has said.")


class ChartOut(BaseModel):
    game: str
    chapter: str | None
    chart: Any = Field(description="In the game's own terms.")


class RecapOut(BaseModel):
    session: SessionOut
    attendees: list[Attendee]
    minutes: int
    went: list[Mention]
    met: list[Mention]
    found: list[Mention]
    achieved: list[Mention]
    still_open: list[Mention] = Field(description="Objectives and clocks, as they stood when it ended.")
    charts: list[ChartOut]
    highlights: list[Highlight]
    starred: list[EntryView]
    gains: list[Earner]
    accounts: list[EntryView]
    cut_short: bool
    markdown: str


def recap_out(chronicle: Chronicle, session_id: str) -> RecapOut:
    recap = recap_of(chronicle, chronicle.session(session_id))
    return RecapOut(
        session=SessionOut.of(recap.session),
        attendees=recap.attendees,
        minutes=recap.minutes,
        **vars(recap.story),
        charts=[
            ChartOut(
                game=each.game.slug,
                chapter=each.chapter.id if each.chapter else None,
                chart=to_jsonable_python(each.view),
            )
            for each in recap.charts
        ],
        highlights=recap.highlights,
        starred=recap.starred,
        gains=recap.earners,
        accounts=recap.accounts,
        cut_short=recap.cut_short,
        markdown=recap_markdown(recap),
    )


class FoundOut(BaseModel):
    entries: list[EntryView]
    next: str | None = Field(description="Pass it as `past` for the next page.")


class MomentWanted(BaseModel):
    moment: int = Field(default=1, ge=1)


class MomentOut(BaseModel):
    moment: int
    moments: int
    centrepieces: dict[str, Any] = Field(description="By game, in its own terms.")
    entries: list[EntryView] = Field(description="The latest at that moment, newest first.")


def moment_out(chronicle: Chronicle, part_id: str, number: int) -> MomentOut:
    replay = Replay(chronicle, part_id)
    moment = replay.moment(number)
    return MomentOut(
        moment=moment.number,
        moments=len(replay.entries),
        centrepieces={each.game.slug: to_jsonable_python(each.view) for each in moment.centrepieces},
        entries=moment.entries,
    )


class NewShare(Input):
    kind: Literal["log", "overlay", "display"] = "log"
    session: Id | None = Field(default=None, description="For a log. With none, the whole campaign.")
    library: bool = Field(default=False, description="For a log: with the props that the table was shown.")


class ShareOut(BaseModel):
    id: str
    kind: str
    session: str | None
    library: bool
    url: str


class SharesOut(BaseModel):
    shares: list[ShareOut]
