"""Changing an old entry. Each change appends an amendment, so that every cursor hears of it."""

from rules import Audience, NotYourRole, Refusal, dice
from rules.fields import Id, Prose
from sessions.actions import mentions
from sessions.commands.context import CommandContext, TableAction
from sessions.journal import calls, feed
from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.library import links, wikilinks
from sessions.models import Command, Entry

RETRACTED = "(retracted)"


class _Amendment(TableAction):
    entry: Id

    def original(self, context: CommandContext) -> Entry:
        return feed.to_amend(Viewer.at(context.seat), self.entry)


def _is_own(context: CommandContext, entry: Entry) -> bool:
    """By person, since a knock gives them a new seat."""
    return entry.seat.person_id == context.seat.person_id


def _own_message(context: CommandContext, entry: Entry) -> list[Entry]:
    """The message, and the copy that revealing it made."""
    if entry.kind != "say":
        raise Refusal("Only a message can be edited or retracted. The GM can undo a roll.")
    if not _is_own(context, entry):
        raise NotYourRole("You can change only your own messages.")
    if entry.facts.get("retracted"):
        raise Refusal("That message has been retracted.")
    key = entry.amends or entry.command.key
    first = Entry.objects.filter(command=context.campaign.commands.get(key=key), kind="say")
    return [*first, *Entry.objects.filter(amends=key, campaign=context.campaign, kind="say")]


def _rewrite(context: CommandContext, message: Entry, text: str, mark: str) -> None:
    """The old words are left nowhere: not in earlier edits, and not as a hash to guess against."""
    message.text, message.facts[mark] = text, True
    _mention_afresh(context, message)
    message.folded_text = fold(f"{message.facts.get('voice', '')} {text}")
    message.save(update_fields=["text", "folded_text", "facts"])
    edits = list(
        Entry.objects.filter(amends=message.command.key, campaign=message.campaign_id, kind=Edit.action)
    )
    for edit in edits:
        edit.facts.pop("text", None)
    Entry.objects.bulk_update(edits, ["facts"])
    Command.objects.filter(pk__in=[each.command_id for each in (message, *edits)]).update(fingerprint="")


def _mention_afresh(context: CommandContext, message: Entry) -> None:
    """New words call on nobody new, and no longer on those whom they leave out."""
    now = mentions.facts_of(
        mentions.mentions_in(message.text, context.table.players.values()), message.readers
    )
    message.facts = {name: fact for name, fact in message.facts.items() if name not in mentions.FACTS} | now
    left_out = [
        seat
        for seat, reason in calls.called_by(message).items()
        if message.facts.get("retracted")
        or (reason is calls.Reason.MENTION and seat not in now.get("mentions", []))
    ]
    if left_out:
        calls.withdraw(message, left_out)


class Edit(_Amendment):
    """Replace the words of your own message."""

    action = "say.edit"

    text: Prose

    def apply(self, context: CommandContext) -> None:
        messages, text = _own_message(context, self.original(context)), dice.read_edit(self.text)
        links.say(context.seat, messages[0].id, text)
        text = wikilinks.as_said(text)
        for message in messages:
            _rewrite(context, message, text, "edited")
            context.amend(message, self.action, "Edited a message.", {"entry": message.id, "text": text})


class Retract(_Amendment):
    """Take back your own message. Its words are deleted."""

    action = "say.retract"

    def apply(self, context: CommandContext) -> None:
        for message in _own_message(context, self.original(context)):
            links.say(context.seat, message.id, RETRACTED)
            _rewrite(context, message, RETRACTED, "retracted")
            context.amend(message, self.action, "Retracted a message.", {"entry": message.id})


class Reveal(_Amendment):
    """Show the table your own secret roll or message or, as the GM, a blind one. A message brings its rolls."""

    action = "reveal"

    def apply(self, context: CommandContext) -> None:
        secret = self.original(context)
        if secret.audience == Audience.TABLE or secret.facts.get("revealed"):
            raise Refusal("The whole table can already see that.")
        if secret.kind not in ("say", "roll") or secret.undone:
            raise Refusal("Only a message or a free roll that still stands can be revealed.")
        if not _is_own(context, secret) and secret.audience != Audience.BLIND:
            raise NotYourRole("Only its sender can reveal that.")
        rolls = secret.command.entries.filter(kind="roll").order_by("position")
        hidden = [roll for roll in rolls if roll != secret and not roll.facts.get("revealed")]
        if secret.kind == "say":
            for roll in hidden:
                _copy_to_the_table(context, roll)
        elif _secret_of(secret) and _secret_of(secret) in map(_secret_of, hidden):
            raise Refusal(
                "That roll's proof would give away the other rolls in its message. "
                "Reveal the message, and they all come with it."
            )
        _copy_to_the_table(context, secret)


def _secret_of(roll: Entry) -> str:
    return str(roll.facts.get("proof", {}).get("secret", ""))


def _copy_to_the_table(context: CommandContext, secret: Entry) -> None:
    """At today's end of the log: the original's place would show what else was secret, and when."""
    facts = {name: value for name, value in secret.facts.items() if name != "to"} | {"reveals": secret.id}
    public = feed.visible(Viewer.of_the_public(context.campaign.id))
    if "reply_to" in facts and not public.filter(id=facts["reply_to"]).exists():
        del facts["reply_to"]
    if "proof" in facts:
        facts["proof"] = {name: value for name, value in secret.facts["proof"].items() if name != "next"}
    copy = context.tell(
        Audience.TABLE, secret.kind, secret.text, facts, speaker=secret.seat, character=secret.character_id
    )
    copy.amends, copy.folded_text = secret.command.key, secret.folded_text
    secret.facts["revealed"] = True
    secret.save(update_fields=["facts"])


class Star(_Amendment):
    """Mark an entry for the session's recap, or take the mark off."""

    action = "star"

    starred: bool = True

    def apply(self, context: CommandContext) -> None:
        entry = self.original(context)
        if entry.starred != self.starred:
            entry.starred = self.starred
            entry.save(update_fields=["starred"])
            text = "Starred an entry." if self.starred else "Took the star off an entry."
            context.amend(entry, self.action, text, {"entry": entry.id, "starred": self.starred})


QUIET_KINDS = (Edit.action, Retract.action, Star.action)
"""Amendments that a page shows only by their effect."""
