"""The one way that play changes anything."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple
from uuid import uuid4

from django.db import Error as DatabaseError
from django.db import transaction

from rules import Audience, Dice, NotYourRole, RealDice, Refusal
from sessions.commands import breaches, changes, effects, import_mark, premises, proofs, statements
from sessions.commands.context import CommandContext, TableAction
from sessions.commands.parsing import Envelope, ParsedCommand, parse_command
from sessions.commands.table import NotSeated, Table
from sessions.models import Campaign, Command, Entry, Seat

VOID = "void"
"""In place of a fingerprint, and as a kind of entry: a command that broke off after its dice were drawn."""
_WHY_VOID = "The game's rules broke off after the dice were drawn, so nothing was done and nobody saw them."


class CommandConflict(Refusal):
    """A command's id was used before, for something else."""


class Committed(NamedTuple):
    command: Command
    entries: list[Entry]
    follows: int
    """The revision that it was built on."""
    table: Table | None
    """As it now stands, unless the command wrote rows that a table in memory doesn't follow."""


@contextmanager
def locked(campaign_id: str) -> Iterator[Campaign]:
    """A transaction in which nobody else writes to the campaign. Once it commits, the table is told."""
    with transaction.atomic():
        yield _lock(campaign_id)
        changes.announce(campaign_id)


def _lock(campaign_id: str) -> Campaign:
    if not statements.lock(campaign_id):
        raise NotSeated
    return Campaign.objects.get(pk=campaign_id)


def submit(campaign_id: str, seat_id: str, fields: Mapping[str, Any]) -> Command:
    """Carry out a seat's command, once however often it is sent. A `Refusal` changes nothing in play."""
    return commit(campaign_id, seat_id, fields).command


def commit(
    campaign_id: str, seat_id: str, fields: Mapping[str, Any], known: Table | None = None
) -> Committed:
    """As `submit`. A `known` table spares reading it again, if the database agrees that nothing has changed."""
    with transaction.atomic():
        if known and statements.lock(campaign_id, known.campaign.revision):
            table = known
            table.campaign.revision += 1
        else:
            table = Table(_lock(campaign_id))
        seat = table.seat(seat_id)
        parsed = parse_command(table, seat, fields)
        done = _repeat(table, seat, parsed) or _carry_out(table, seat, parsed)
        changes.announce(campaign_id, by_its_owner=known is not None)
    _refuse_if_void(done.command)
    return done


def _repeat(table: Table, seat: Seat, parsed: ParsedCommand) -> Committed | None:
    campaign = table.campaign
    if not statements.action_of(campaign.id, parsed.envelope.id):
        return None
    earlier = campaign.commands.get(key=parsed.envelope.id)
    same_input = earlier.fingerprint in (parsed.fingerprint, "", VOID)
    if not (same_input and earlier.seat_id == seat.id and earlier.action == parsed.envelope.action):
        raise CommandConflict("That command id has already been used for a different command.")
    return Committed(earlier, [], campaign.revision - 1, table)


def _refuse_if_void(command: Command) -> None:
    if command.fingerprint == VOID:
        raise Refusal(_WHY_VOID)


def submit_for(seat: Seat, action: TableAction, character: str | None = None) -> Command:
    """An action of the table that the server itself sends, for a seat that it has already authorised."""
    with locked(seat.campaign_id) as campaign:
        table = Table(campaign)
        envelope = Envelope(id=uuid4(), action=action.action, character=character)
        seat = table.seat(seat.id)
        if action.gm_only and not seat.is_gm:  # It may have stepped down while this waited for the lock.
            raise NotYourRole("Only the GM can do that.")
        command = _carry_out(table, seat, ParsedCommand(envelope, action)).command
    _refuse_if_void(command)
    return command


def _carry_out(table: Table, seat: Seat, parsed: ParsedCommand) -> Committed:
    locked_at = table.campaign.revision
    told_first = import_mark.announce(table)
    envelope, before = parsed.envelope, effects.snapshot(table)
    context = CommandContext(table, seat, _dice(table, seat, parsed), envelope.character, envelope.action)
    premises.check(context, parsed)
    try:
        # A game's rule writes nothing until it has succeeded, so it needs no savepoint.
        with nullcontext() if parsed.game else transaction.atomic():
            parsed.apply(context)
    except Exception as error:
        if isinstance(error, DatabaseError) or not (
            isinstance(context.dice, proofs.SeatDice) and context.dice.rolled
        ):
            raise
        # The faces follow from the command's id. Using the id up, in the log, leaves nothing to learn of them.
        breaches.report(envelope.action, "must neither refuse nor fail once it has drawn a die", error)
        context = CommandContext(table, seat, RealDice([]), None)
        context.tell(Audience.GM, VOID, f"A roll is void. {_WHY_VOID}")
        return Committed(_record(context, envelope, VOID, None), context.entries, locked_at - 1, None)
    # A rule changes only what `CommandContext` keeps in step. The table's own actions may write any row.
    in_step = parsed.game or _revision(table) == locked_at
    proofs.certify(envelope.action, context.dice, context.results)
    # What can't be undone must not stand in the way of what can.
    undoable = parsed.game or effects.may_be_undone(envelope.action, [])
    done = effects.since(before, table, context.ledger, context.library_changes if undoable else ())
    command = _record(context, envelope, parsed.fingerprint, done)
    table.campaign.revision = _revision(table)
    return Committed(command, told_first + context.entries, locked_at - 1, table if in_step else None)


def _revision(table: Table) -> int:
    return statements.revision_of(table.campaign.id)


def _record(
    context: CommandContext, envelope: Envelope, fingerprint: str, done: effects.Effects | None
) -> Command:
    table = context.table
    command = Command(
        campaign_id=table.campaign.id,
        key=envelope.id,
        seat=context.seat,
        action=envelope.action,
        fingerprint=fingerprint,
        effects=done,
        at=context.at,
    )
    statements.insert(command)
    for entry in context.entries:
        entry.command = command
    for row in (*context.entries, *context.ledger):
        statements.insert(row)
    changes.announce_to_tables_of(changes.travellers_in(table, done), besides=table.campaign.id)
    return command


def _dice(table: Table, seat: Seat, parsed: ParsedCommand) -> Dice:
    if parsed.envelope.faces is None:
        return proofs.SeatDice(seat, parsed.envelope.id)
    if not (seat.is_gm or table.campaign.players_enter_dice):
        raise NotYourRole("In this campaign only the GM can enter real dice.", field="faces")
    return RealDice(parsed.envelope.faces)
