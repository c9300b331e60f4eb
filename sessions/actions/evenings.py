"""Opening and closing an evening's session."""

from rules import Audience, Refusal
from rules.fields import Title
from sessions.commands.context import CommandContext, TableAction


def _close(context: CommandContext, title: str | None = None) -> None:
    campaign = context.campaign
    title = title or campaign.open_session
    context.tell(
        Audience.TABLE,
        CloseSession.action,
        f"{title} ends.",
        {"title": title, "number": campaign.sessions_opened},
    )
    campaign.open_session = ""


class OpenSession(TableAction):
    """Begin an evening's session, closing one that was left open."""

    action = "session.open"
    gm_only = True
    rests_on = ("session",)

    title: Title | None = None

    def apply(self, context: CommandContext) -> None:
        campaign = context.campaign
        if campaign.open_session:
            _close(context)
        number = campaign.sessions_opened = campaign.sessions_opened + 1
        title = campaign.open_session = self.title or f"Session {number}"
        campaign.save(update_fields=["sessions_opened", "open_session"])
        context.tell(Audience.TABLE, self.action, f"{title} begins.", {"title": title, "number": number})
        for game in context.table.games:
            context.play(game, game.open_session)


class CloseSession(TableAction):
    """End the open session, under a new `title` if it has earned one."""

    action = "session.close"
    gm_only = True
    rests_on = ("session",)

    title: Title | None = None

    def apply(self, context: CommandContext) -> None:
        if not context.campaign.open_session:
            raise Refusal("No session is open.")
        _close(context, self.title)
        context.campaign.save(update_fields=["open_session"])
