"""Opening and closing an evening's session."""

from rules import Audience, Refusal
from rules.fields import Title
from sessions.turn import TableAction, Turn


def _close(turn: Turn, title: str | None = None) -> None:
    campaign = turn.campaign
    title = title or campaign.open_session
    turn.tell(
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

    def apply(self, turn: Turn) -> None:
        campaign = turn.campaign
        if campaign.open_session:
            _close(turn)
        number = campaign.sessions_opened = campaign.sessions_opened + 1
        title = campaign.open_session = self.title or f"Session {number}"
        campaign.save(update_fields=["sessions_opened", "open_session"])
        turn.tell(Audience.TABLE, self.action, f"{title} begins.", {"title": title, "number": number})
        for game in turn.table.games:
            turn.play(game, game.open_session)


class CloseSession(TableAction):
    """End the open session, under a new `title` if it has earned one."""

    action = "session.close"
    gm_only = True
    rests_on = ("session",)

    title: Title | None = None

    def apply(self, turn: Turn) -> None:
        if not turn.campaign.open_session:
            raise Refusal("No session is open.")
        _close(turn, self.title)
        turn.campaign.save(update_fields=["open_session"])
