"""Taking back a whole command. Stored values are put back, so no game needs code for it."""

from collections import Counter
from uuid import UUID

from django.db.models import Q
from django.utils.text import Truncator

from characters.models import LedgerLine
from rules import Audience, Refusal
from sessions.actions.revising import Revise
from sessions.commands import effects, import_mark
from sessions.commands.context import CommandContext, TableAction
from sessions.commands.effects import Effects, may_be_undone
from sessions.commands.table import Table
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.library import laying
from sessions.models import Command, Entry


class Undo(TableAction):
    """Put back all that a `command` changed. Its entries stay, struck through. Its dice secret stays spent."""

    action = "undo"
    gm_only = True

    command: UUID

    def apply(self, context: CommandContext) -> None:
        command = context.campaign.commands.filter(key=self.command).first()
        # A secret that the GM can't read gets the same answer as a command that never was.
        if command is None or not feed.of_command(Viewer.at(context.seat), command):
            raise Refusal("That command is not in your log.", field="command")
        if command.undone:
            raise Refusal("That has already been undone.")
        if import_mark.is_from_the_file(command):
            raise Refusal(
                "That was before the campaign was imported, and a file does not record how to undo it. "
                "Adjust the figures instead."
            )
        if not may_be_undone(command.action, [game.slug for game in context.table.games]):
            raise Refusal("Undo is for play. That can be changed back where it was set.")
        notice = _strike_through(context, command)
        if command.effects:
            _check_nothing_rests_on(context, command)
            _reverse(context, command.effects, notice)


def _strike_through(context: CommandContext, command: Command) -> Entry:
    copies = Q(
        amends=command.key, campaign=context.campaign, kind__in=("say", "roll")
    )  # made by revealing it
    own = Entry.objects.filter(command=command)
    rows = [*own.order_by("position"), *Entry.objects.filter(copies)]
    Entry.objects.filter(pk__in=[row.pk for row in rows]).update(undone=True)
    Command.objects.filter(pk=command.pk).update(undone=True)
    # One notice for each circle of readers, unless the whole table is being told anyway.
    in_the_open = {row.command_id for row in rows if row.audience == Audience.TABLE}
    circles: dict[tuple[int, str], Entry] = {}
    for row in rows:
        if row.audience == Audience.TABLE or row.command_id not in in_the_open:
            circles.setdefault((row.command_id, row.readers), row)
    notices = [
        context.amend(row, Undo.action, f"Undone: {_named(row.kind, row.text)}", {"command": row.command.key})
        for row in circles.values()
    ]
    return notices[0]


def _named(kind: str, text: str) -> str:
    """People's own words are not quoted, so that they can still be retracted."""
    return {"say": "a message.", "roll": "a free roll."}.get(kind) or Truncator(text).chars(90)


def _check_nothing_rests_on(context: CommandContext, command: Command) -> None:
    later = context.campaign.commands.filter(pk__gt=command.pk, undone=False, effects__isnull=False)
    # Newest first, which is the order to undo them in.
    for each in later.exclude(action=Undo.action).order_by("-pk").iterator(200):
        if _rests_on(each, command, context.table):
            seen = feed.of_command(Viewer.at(context.seat), each)
            obstacle = _named(seen[0].kind, seen[0].text) if seen else "a later command."
            if may_be_undone(each.action, [game.slug for game in context.table.games]):
                raise Refusal(f"Something later rests on that. First undo this: {obstacle}")
            raise Refusal(f"Something later rests on that, and can't be undone: {obstacle}")


def _rests_on(later: Command, earlier: Command, table: Table) -> bool:
    actions = {later.action, earlier.action}
    if any(action.milestone and action.action in actions for game in table.games for action in game.actions):
        return True
    ours, theirs = ((command.effects or {})["changes"] for command in (earlier, later))
    if actions == {Revise.action}:  # The rules passed the later edit as a whole sheet.
        return bool(effects.characters_in(ours) & effects.characters_in(theirs))
    return any(
        effects.overlap(one, other)
        for one in ours
        if not effects.is_to_a_counter(one, table)
        for other in theirs
    )


def _reverse(context: CommandContext, done: Effects, notice: Entry) -> None:
    characters = context.table.characters
    taken: Counter[tuple[str, str]] = Counter()
    for character, currency, amount, _ in done["ledger"]:
        taken[character, currency] += amount
    touched = effects.characters_in(done["changes"])
    if not touched | {character for character, _ in taken} <= characters.keys():
        raise Refusal("That changed a character who is no longer at this table.")
    for (key, currency), amount in taken.items():
        if amount > (held := characters[key].balance(currency)) and amount > 0:
            raise Refusal(
                f"That would take back {amount} {currency}, and {characters[key].name} has only {held}."
            )
    in_the_library = [change for change in done["changes"] if change["path"][0] == laying.LIBRARY]
    laying.put_back(context.campaign, in_the_library)
    try:
        effects.put_back(
            context.table, [each for each in done["changes"] if each["path"][0] != laying.LIBRARY]
        )
    except effects.Overtaken:
        raise Refusal("What that changed has since been changed again, away from this table.") from None
    except effects.Upgraded:
        raise Refusal(
            "That was before Pulsetable was upgraded, and play has gone on since. Adjust the figures instead."
        ) from None
    context.ledger += [
        LedgerLine(
            character_id=character,
            currency=currency,
            amount=-amount,
            reason=f"Undone: {reason}",
            entry_id=notice.id,
        )
        for character, currency, amount, reason in reversed(done["ledger"])
    ]
