"""The one way that play changes anything."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any
from uuid import uuid4

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import QuerySet

from characters import prepared
from rules import Action, Audience, Dice, NotYourRole, RealDice, Refusal
from sessions import breaches, effects, import_mark, other_tables, premises, proofs
from sessions.kept_table import KeptTable
from sessions.live.bell import ring
from sessions.models import Campaign, Command, Seat
from sessions.orders import Envelope, Order, read_order
from sessions.table import NotSeated, Table, campaign_with
from sessions.turn import Turn

VOID = "void"
"""In place of a fingerprint, and as a kind of entry: a command that broke off after its dice were drawn."""
_WHY_VOID = "The game's rules broke off after the dice were drawn, so nothing was done and nobody saw them."


class CommandConflict(Refusal):
    """A command's id was used before, for something else."""


@contextmanager
def locked(campaign_id: str) -> Iterator[Campaign]:
    """A transaction in which nobody else writes to the campaign. Once it commits, the table is told."""
    with transaction.atomic():
        # An update, because SQLite has no select_for_update.
        prepared.increment(Campaign, campaign_id, "revision")
        if (campaign := campaign_with(campaign_id)) is None:
            raise NotSeated
        yield campaign
        transaction.on_commit(lambda: ring(campaign_id), robust=True)


@prepared.prepared
def _commands(campaign_id: str, keys: list[str]) -> QuerySet[Command]:
    return Command.objects.filter(campaign_id=campaign_id, key__in=keys)


def submit(
    campaign_id: str, seat_id: str, fields: Mapping[str, Any], kept: KeptTable | None = None
) -> Command:
    """Carry out a seat's command, once however often it is sent. A `Refusal` changes nothing in play."""
    with locked(campaign_id) as campaign:
        # A game's rules change nothing but sheets, scene and ledger. The table's own actions may change any row.
        kept = kept if str(fields.get("action")).startswith(f"{campaign.game}.") else None
        table = kept.take(campaign, as_of=campaign.revision - 1) if kept else Table(campaign)
        seat = table.seat(seat_id)
        order = read_order(table, seat, fields)
        mark = import_mark.key_in(campaign_id)
        found = {each.key: each for each in _commands(campaign_id, [order.envelope.id.hex, mark.hex])}
        if command := found.get(order.envelope.id):
            _check_is_a_repeat(command, seat, order)
        else:
            import_mark.announce(table, found.get(mark))
            command = _carry_out(table, seat, order)
    _refuse_if_void(command)
    if kept:
        kept.keep(table)
    return command


def _refuse_if_void(command: Command) -> None:
    if command.fingerprint == VOID:
        raise Refusal(_WHY_VOID)


def _check_is_a_repeat(earlier: Command, seat: Seat, order: Order) -> None:
    same_input = earlier.fingerprint in (order.fingerprint, "", VOID)
    if not (same_input and earlier.seat_id == seat.id and earlier.action == order.envelope.action):
        raise CommandConflict("That command id has already been used for a different command.")


def submit_for(seat: Seat, action: Action, character: str | None = None) -> Command:
    """An action of the table that the server itself sends, for a seat that it has already authorised."""
    with locked(seat.campaign_id) as campaign:
        table = Table(campaign)
        envelope = Envelope(id=uuid4(), action=action.action, character=character)
        seat = table.seat(seat.id)
        if action.gm_only and not seat.is_gm:  # It may have stepped down while this waited for the lock.
            raise NotYourRole("Only the GM can do that.")
        import_mark.announce(table, campaign.commands.filter(key=import_mark.key_in(campaign.id)).first())
        command = _carry_out(table, seat, Order(envelope, action))
    _refuse_if_void(command)
    return command


def _carry_out(table: Table, seat: Seat, order: Order) -> Command:
    envelope, before = order.envelope, effects.snapshot(table)
    turn = Turn(table, seat, _dice(table, seat, order), envelope.character, envelope.action)
    premises.check(turn, order)
    try:
        # A game's rule writes nothing until it has succeeded, so it needs no savepoint.
        with nullcontext() if order.game else transaction.atomic():
            order.apply(turn)
    except Exception as error:
        if isinstance(error, DatabaseError) or not (
            isinstance(turn.dice, proofs.SeatDice) and turn.dice.rolled
        ):
            raise
        # The faces follow from the command's id. Using the id up, in the log, leaves nothing to learn of them.
        breaches.report(envelope.action, "must neither refuse nor fail once it has drawn a die", error)
        turn = Turn(table, seat, RealDice([]), None)
        turn.tell(Audience.GM, VOID, f"A roll is void. {_WHY_VOID}")
        return _record(turn, envelope, VOID, None)
    proofs.certify(envelope.action, turn.dice, turn.results)
    return _record(turn, envelope, order.fingerprint, effects.since(before, table, turn.ledger))


def _record(turn: Turn, envelope: Envelope, fingerprint: str, done: effects.Effects | None) -> Command:
    table = turn.table
    command = Command(
        campaign=table.campaign,
        key=envelope.id,
        seat=turn.seat,
        action=envelope.action,
        fingerprint=fingerprint,
        effects=done,
        at=turn.at,
    )
    prepared.insert(command)
    for entry in turn.entries:
        entry.command = command
    for row in (*turn.entries, *turn.ledger):
        prepared.insert(row)
    other_tables.refresh(other_tables.travellers_changed(table, command.effects), besides=table.campaign.id)
    return command


def _dice(table: Table, seat: Seat, order: Order) -> Dice:
    if order.envelope.faces is None:
        return proofs.SeatDice(seat, order.envelope.id)
    if not (seat.is_gm or table.campaign.players_enter_dice):
        raise NotYourRole("In this campaign only the GM can enter real dice.", field="faces")
    return RealDice(order.envelope.faces)
