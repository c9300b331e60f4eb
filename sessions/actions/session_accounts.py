"""People's own accounts of a session."""

from django.db.models import Q
from pydantic import Field

from rules import Audience, Refusal
from rules.fields import Id, Prose
from sessions.actions.amending import RETRACTED, Retract
from sessions.commands.context import CommandContext, TableAction
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.journal.outline import ACCOUNT, Session, sessions_of
from sessions.models import Command


class WriteAccount(TableAction):
    """Tell a session in your own words, in place of any account that you gave. With no `text`, remove it."""

    action = ACCOUNT

    session: Id | None = Field(default=None, description="By default, the latest.")
    text: Prose | None = None

    def apply(self, context: CommandContext) -> None:
        session, viewer = self._session(context), Viewer.at(context.seat)
        mine = feed.of_kinds(
            viewer, [ACCOUNT], Q(seat__in=context.seat.ids_of_its_person(), facts__session=session.id)
        )
        earlier = [entry for _, entry in mine if entry.stands]
        if not (self.text or earlier):
            raise Refusal("Write a few words about the session first.", field="text")
        for entry in earlier:
            _erase(context, viewer, entry.id)
        if self.text:
            context.tell(Audience.TABLE, ACCOUNT, self.text, {"session": session.id, "title": session.title})

    def _session(self, context: CommandContext) -> Session:
        for session in reversed(sessions_of(context.campaign.id, context.table.games)):
            if (self.session or session.id).lower() == session.id:
                return session
        if self.session:
            raise Refusal("That is not a session of this campaign.", field="session")
        raise Refusal("Nothing has been played yet, so there is no session to tell of.")


def _erase(context: CommandContext, viewer: Viewer, entry_id: str) -> None:
    """The old words are left nowhere, not even as a hash to guess against."""
    account = feed.to_amend(viewer, entry_id)
    account.text, account.folded_text, account.facts["retracted"] = RETRACTED, fold(RETRACTED), True
    account.save(update_fields=["text", "folded_text", "facts"])
    Command.objects.filter(pk=account.command_id).update(fingerprint="")
    context.amend(account, Retract.action, "Retracted an account.", {"entry": account.id})


ACTIONS: tuple[type[TableAction], ...] = (WriteAccount,)
