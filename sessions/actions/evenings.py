"""Opening and closing an evening's session."""

from rules import Audience, Refusal
from rules.fields import Id, Title
from sessions.actions import floor
from sessions.commands.context import CommandContext, TableAction
from sessions.library import cases, laying
from sessions.models import Campaign, Case, Entry


def _case_of_the_evening(campaign: Campaign) -> Case | None:
    """By number, since a later opening may have been undone."""
    openings = Entry.objects.filter(
        campaign=campaign, kind=OpenSession.action, facts__number=campaign.sessions_opened
    )
    opening = openings.order_by("pk").last()
    case_id = opening.facts.get("case", "") if opening else ""
    return campaign.cases.filter(id=str(case_id), state=Case.State.RUNNING).first()


def _close(context: CommandContext, title: str | None = None, *, keep_case: bool = False) -> None:
    campaign = context.campaign
    title = title or campaign.open_session
    if not keep_case and (case := _case_of_the_evening(campaign)):
        laying.close_case(context, case)
    context.tell(
        Audience.TABLE,
        CloseSession.action,
        f"{title} ends.",
        {"title": title, "number": campaign.sessions_opened},
    )
    campaign.open_session = ""
    floor.clear(context)


class OpenSession(TableAction):
    """Begin an evening's session, closing one that was left open. A `case` is run until the session ends."""

    action = "session.open"
    gm_only = True
    rests_on = ("session",)

    title: Title | None = None
    case: Id | None = None

    def apply(self, context: CommandContext) -> None:
        campaign = context.campaign
        if campaign.open_session:
            _close(context)
        case = cases.named(context, self.case) if self.case else None
        number = campaign.sessions_opened = campaign.sessions_opened + 1
        title = campaign.open_session = self.title or (case.title if case else f"Session {number}")
        campaign.save(update_fields=["sessions_opened", "open_session"])
        facts = {"title": title, "number": number} | ({"case": case.id} if case else {})
        context.tell(Audience.TABLE, self.action, f"{title} begins.", facts)
        for game in context.table.games:
            context.play(game, game.open_session)
        if case:
            laying.start_case(context, case)


class CloseSession(TableAction):
    """End the open session, under a new `title` if it has earned one. With `keep_case`, its case runs on."""

    action = "session.close"
    gm_only = True
    rests_on = ("session",)

    title: Title | None = None
    keep_case: bool = False

    def apply(self, context: CommandContext) -> None:
        if not context.campaign.open_session:
            raise Refusal("No session is open.")
        _close(context, self.title, keep_case=self.keep_case)
        context.campaign.save(update_fields=["open_session"])
