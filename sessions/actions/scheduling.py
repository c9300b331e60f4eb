"""When the table meets next."""

from datetime import UTC, timedelta

from django.utils import timezone
from pydantic import AwareDatetime, Field

from rules import Audience, Refusal
from sessions.commands.context import CommandContext, TableAction

FURTHEST_AHEAD = timedelta(days=2 * 366)


class Schedule(TableAction):
    """Set the date of the next session. With no `at`, call it off."""

    action = "session.schedule"
    gm_only = True

    at: AwareDatetime | None = Field(default=None, description="With its offset: `2030-01-05T19:00+01:00`.")

    def apply(self, context: CommandContext) -> None:
        campaign, now = context.campaign, timezone.now()
        if self.at and not now < self.at < now + FURTHEST_AHEAD:
            raise Refusal("The next session must be in the future, and within two years.", field="at")
        at = self.at and self.at.astimezone(UTC).replace(second=0, microsecond=0)
        if at == campaign.next_session:
            return
        campaign.next_session = at
        campaign.save(update_fields=["next_session"])
        when = f"is on {at.day} {at:%b %Y, %H:%M} UTC" if at else "has no date now"
        context.tell(Audience.TABLE, self.action, f"The next session {when}.", {"at": at and at.isoformat()})
