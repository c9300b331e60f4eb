"""One command in progress: what it may read, and what it will write to the journal."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, ClassVar, cast

from django.utils import timezone
from pydantic_core import to_jsonable_python

import rules
from characters.models import Character, LedgerLine
from rules import Audience, NotYourRole
from rules.contract import AnyGame, AnyPlay, AnySituation, BaseAction
from rules.wording import signed
from sessions.commands import breaches, proofs, statements
from sessions.commands.effects import Change
from sessions.commands.table import Table
from sessions.journal import audiences, calls
from sessions.journal.folding import fold
from sessions.models import Entry, Seat


class StoredLibrary(rules.Library):
    def __init__(self, context: "CommandContext") -> None:
        super().__init__()
        self.context = context

    def carry_out(self) -> None:
        """Makes the changes that a rule has asked for: all of them, or none."""


class CommandContext:
    open_library: ClassVar[type[StoredLibrary]] = StoredLibrary
    """The package above this one puts its own here when the app is ready."""

    def __init__(
        self, table: Table, seat: Seat, dice: rules.Dice, named_character: str | None, action: str = ""
    ) -> None:
        self.action = action
        self.table = table
        self.campaign = table.campaign
        self.seat = seat
        self.dice = dice
        self.named_character = named_character
        self.at = timezone.now()
        self.entries: list[Entry] = []
        self.ledger: list[LedgerLine] = []
        self.results: list[proofs.Result] = []
        self.library_changes: list[Change] = []

    def acting_seat(self) -> Seat:
        """The sender's own, unless the GM has named another's character."""
        seat = self.table.seat_of(self.named_character) if self.named_character else self.seat
        if seat != self.seat and not self.seat.is_gm:
            raise NotYourRole("Only the GM can act for someone else's character.")
        return seat

    def character_named(self) -> Character | None:
        return self.table.character_rows.get(self.named_character or "")

    def begin(self, game: AnyGame, seat: Seat | None = None) -> AnyPlay:
        actor = self.table.character_at(seat or self.acting_seat(), game)
        return self._new_play(self.table.situation(game), actor)

    def _new_play(self, situation: AnySituation, actor: str | None) -> AnyPlay:
        library = self.open_library(self)
        return rules.Play(situation, self.dice, actor=actor, by_gm=self.seat.is_gm, library=library)

    def play(self, game: AnyGame, rule: Callable[[AnyPlay], None], seat: Seat | None = None) -> None:
        """Ask a game's rules, and save what they change. Nothing is written until all of it is known to be sound."""
        situation, actor = (
            self.table.situation(game),
            self.table.character_at(seat or self.acting_seat(), game),
        )

        def run() -> AnyPlay:
            play = self._new_play(situation, actor)
            rule(play)
            return play

        play = self.dice.settle(run, self.results) if isinstance(self.dice, proofs.SeatDice) else run()
        told = self._log(play)
        scene = None if play.scene == situation.scene else _as_stored(play.scene)[0]
        sheets = {
            key: _as_stored(character.sheet)
            for key, character in play.characters.items()
            if (character.name, character.sheet)
            != (situation.characters[key].name, situation.characters[key].sheet)
        }
        if play.library.requests:
            cast(StoredLibrary, play.library).carry_out()
        if scene:
            self.campaign.scenes[game.slug] = scene
            statements.update(self.campaign, "scenes")
        rows = self.table.character_rows
        for key, character in play.characters.items():
            sheet = situation.characters[key].sheet
            if key in sheets:
                rows[key].name, (rows[key].sheet, sheet) = character.name, sheets[key]
                statements.update(rows[key], "name", "sheet")
            self.table.characters[key] = replace(character, sheet=sheet)
        self._call_on_whoever_is_next(game, situation, play, told)

    def _call_on_whoever_is_next(
        self, game: AnyGame, before: AnySituation, after: AnySituation, told: list[Entry]
    ) -> None:
        def is_newly_awaited(character: str | None) -> bool:
            need = game.waiting_on(after, character)
            return need is not None and need != game.waiting_on(before, character)

        for seat in self.table.players.values():
            character = self.table.character_at(seat, game)
            if seat is not self.seat and (
                (character in before.characters and is_newly_awaited(character))
                or (seat.is_gm and is_newly_awaited(None))
            ):
                theirs = [entry for entry in told if audiences.Viewer.at(seat).may_read(entry.readers)]
                for entry in theirs[:1]:
                    calls.call_on(entry, [seat], calls.Reason.TURN)

    def _log(self, play: AnyPlay) -> list[Entry]:
        if play.ledger and not play.entries:
            breaches.report(self.action, "must tell of what it awards or charges")
            for line in play.ledger:
                whose = play.character(line.character)
                text = f"{whose.name}: {signed(line.amount)} {line.currency} ({line.reason})."
                play.tell(Audience.GM, "award", text, whose)
        told = [
            self.tell(each.audience, each.kind, each.text, each.facts, character=each.character)
            for each in play.entries
        ]
        self.ledger += [
            LedgerLine(
                character_id=line.character,
                currency=line.currency,
                amount=line.amount,
                reason=line.reason,
                entry_id=told[min(line.entry_index, len(told) - 1)].id,
            )
            for line in play.ledger
        ]
        return told

    def tell(
        self,
        audience: Audience,
        kind: str,
        text: str,
        facts: dict[str, Any] | None = None,
        *,
        to: Iterable[str] = (),
        speaker: Seat | None = None,
        character: str | None = None,
    ) -> Entry:
        """People are never named in `text`: an entry refers to its `speaker`, by default the sender."""
        entry = Entry(
            campaign_id=self.campaign.id,
            seat=speaker or self.seat,
            character_id=character or "",
            kind=kind,
            audience=audience,
            readers=audiences.readers(audience, self.seat, to),
            text=text,
            folded_text=fold(text),
            facts=to_jsonable_python(facts or {}),
            at=self.at,
        )
        self.entries.append(entry)
        self.results += proofs.results_in(audience, facts or {}, entry.facts)
        return entry

    def use_next_secret(self) -> None:
        """Prove the rolls told so far, so that revealing one of them gives away none that follow."""
        if isinstance(self.dice, proofs.SeatDice):
            proofs.certify(self.action, self.dice, self.results)
            self.results.clear()
            self.dice.start_afresh()

    def amend(self, original: Entry, kind: str, text: str, facts: dict[str, Any] | None = None) -> Entry:
        """Tell those who could read an old entry that it has changed."""
        whispered = {"to": original.facts["to"]} if original.audience == Audience.WHISPER else {}
        entry = self.tell(Audience(original.audience), kind, text, whispered | (facts or {}))
        entry.readers, entry.amends = original.readers, original.command.key
        return entry


def _as_stored(document: rules.Document) -> tuple[dict[str, Any], rules.Document]:
    """Its JSON, and what a later read will make of that."""
    stored = document.model_dump(mode="json")
    return stored, document.model_validate(stored)


class TableAction(BaseAction):
    """Something that can be done at every table, whatever its game."""

    works_in_an_archive: ClassVar[bool] = False

    def rolls_dice(self, context: CommandContext, /) -> bool:
        return False

    @abstractmethod
    def apply(self, context: CommandContext, /) -> None:
        """Write rows and tell of it, or raise a `Refusal`."""

    def preview(self, context: CommandContext, /) -> object:
        """What a form shows about this action before it is sent."""
        raise rules.Refusal("That action has no preview.")
