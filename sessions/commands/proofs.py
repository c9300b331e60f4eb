"""Each seat's secrets for its next rolls, and the proof that goes out with a result."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from rules import Audience, Dice, RealDice
from rules.contract import AnyPlay
from rules.dice import proof
from sessions.commands import breaches, statements
from sessions.journal import audiences
from sessions.journal.audiences import Viewer
from sessions.models import Seat
from sessions.models.campaigns import new_dice_secret

_OPEN_CHAINS = (Audience.TABLE, Audience.GM, Audience.BLIND, Audience.SELF)
"""From the widest audience to the narrowest."""
_MOST_RUNS = 12


class _Face(int):
    """An object of its own, so that two dice that both show 3 can be told apart."""


@dataclass(frozen=True)
class Result:
    """An entry that shows faces."""

    chain: str
    faces: Sequence[int]
    """The very ones that the rule gave, not their copies in `facts`."""
    facts: dict[str, Any]


def results_in(audience: Audience, given: dict[str, Any], stored: dict[str, Any]) -> list[Result]:
    faces, to = given.get("faces"), given.get("to") if audience == Audience.WHISPER else None
    return [Result(proof.chain_name(audience, to), faces, stored)] if faces else []


@dataclass(frozen=True)
class _Source:
    handful: int
    """Which call of `roll` it came from."""
    chain: str
    index: int
    """Counted on its own chain, so that a proof doesn't show how many dice others got."""


class SeatDice(Dice):
    """The seat can't foresee these, and the server, having committed to its secret, can't pick them."""

    def __init__(self, seat: Seat, command: UUID) -> None:
        super().__init__()
        self._seat, self._command = seat, str(command)
        self.chain = proof.chain_name(Audience.TABLE)
        self._plan: list[str] = []
        """The chain for each handful, where a rule's audiences are known from an earlier run."""
        self._chains: list[str] = []
        self._sources: list[_Source] = []

    def draw(self, count: int, sides: int) -> list[int]:
        handful = len(self._chains)
        chain = self._plan[min(handful, len(self._plan) - 1)] if self._plan else self.chain
        secret = self._seat.dice_secrets.setdefault(chain, new_dice_secret())
        first = next((each.index + 1 for each in reversed(self._sources) if each.chain == chain), 0)
        indexes = range(first, first + count)
        self._chains.append(chain)
        self._sources += [_Source(handful, chain, index) for index in indexes]
        return [_Face(proof.face(secret, self._command, index, sides)) for index in indexes]

    def settle(self, run: Callable[[], AnyPlay], earlier: list[Result]) -> AnyPlay:
        """Run a rule until each handful comes from the chain of those who are told of it.

        A rule names its audience only after it has rolled, so the first run takes all its dice to be the table's.
        """
        dice, handfuls = len(self.rolled), len(self._chains)

        def run_by(plan: list[str]) -> AnyPlay:
            del self.rolled[dice:], self._sources[dice:], self._chains[handfuls:]
            self._plan = plan
            play, self._plan = run(), []
            return play

        play = run()
        for _ in range(_MOST_RUNS):
            told = [
                found for each in play.entries for found in results_in(each.audience, each.facts, each.facts)
            ]
            if (wanted := self._wanted([*earlier, *told])) == self._chains:
                return play
            if wanted is None:
                break
            play = run_by(wanted)
        return run_by([])  # The first run stands. To pick among the others would load the dice.

    def _wanted(self, results: list[Result]) -> list[str] | None:
        """For each handful, the chain of its widest audience. None if one is shown to nobody."""
        widest: dict[int, str] = {}
        for result, places in sorted(_traced(self, results), key=lambda pair: _narrowness(pair[0].chain)):
            for place in places:
                widest.setdefault(self._sources[place].handful, result.chain)
        if any(source.handful not in widest for source in self._sources):
            return None
        return [widest.get(handful, chain) for handful, chain in enumerate(self._chains)]

    def prove(self, action: str, results: list[Result]) -> None:
        if (
            self._wanted(results) != self._chains
        ):  # A secret would give away dice that its readers may not see.
            breaches.report(
                action, "must show every roll as `faces`, to an audience that the roll doesn't decide"
            )
            return
        spent: dict[str, dict[str, str]] = {}
        for result, places in _traced(self, results):
            sources = [self._sources[place] for place in places]
            if any(source.chain != result.chain for source in sources):
                continue  # A wider audience sees these dice too, and has their proof.
            if not sources or any(
                each.index != index for index, each in enumerate(sources, sources[0].index)
            ):
                breaches.report(action, "must show its `faces` as they were rolled, and in that order")
                continue
            if result.chain not in spent:
                spent[result.chain] = self._spend_secret(result.chain)
            result.facts.setdefault("sides", [self.rolled[place][0] for place in places])
            result.facts.update(real_dice=False, proof=spent[result.chain] | {"first": sources[0].index})
        statements.update(self._seat, "dice_secrets")

    def start_afresh(self) -> None:
        """Once the dice so far are proven."""
        del self.rolled[:], self._sources[:], self._chains[:]

    def _spend_secret(self, chain: str) -> dict[str, str]:
        secrets = self._seat.dice_secrets
        spent, secrets[chain] = secrets[chain], new_dice_secret()
        return {
            "secret": spent,
            "commitment": proof.commitment_to(spent),
            "next": proof.commitment_to(secrets[chain]),
        }


def _narrowness(chain: str) -> int:
    return _OPEN_CHAINS.index(Audience(chain)) if chain in _OPEN_CHAINS else len(_OPEN_CHAINS)


def _traced(dice: Dice, results: list[Result]) -> list[tuple[Result, Sequence[int]]]:
    """Each result with its dice's places in `dice.rolled`: none, if its faces are not among them."""
    drawn = [face for _, face in dice.rolled]
    known = {id(face): place for place, face in enumerate(drawn) if isinstance(face, _Face)}
    traced: list[tuple[Result, Sequence[int]]] = []
    taken: set[int] = set()
    for result in results:
        places: Sequence[int] = [known[id(face)] for face in result.faces if id(face) in known]
        if len(places) < len(result.faces):  # They are copies, so the first like them that is free will do.
            sides = result.facts.get("sides") or [0] * len(result.faces)
            faces = [
                face + 2 if die == proof.FUDGE else face
                for face, die in zip(result.faces, sides, strict=False)
            ]
            starts = sorted(range(len(drawn)), key=taken.__contains__)
            runs = (range(start, start + len(faces)) for start in starts)
            places = next((run for run in runs if drawn[run.start : run.stop] == faces), ())
        taken.update(places)
        traced.append((result, places))
    return traced


def certify(action: str, dice: Dice, results: list[Result]) -> None:
    """Say, on each entry that shows faces, where they came from."""
    if isinstance(dice, RealDice):
        dice.check_all_used()
    if not dice.rolled:
        return
    if isinstance(dice, SeatDice):
        dice.prove(action, results)
        return
    for result, places in _traced(dice, results):
        result.facts.setdefault("sides", [dice.rolled[place][0] for place in places])
        result.facts["real_dice"] = True


def commitments(viewer: Viewer, seats: Iterable[Seat]) -> dict[str, str]:
    """The hash of the next secret on each chain whose results the viewer would see, by `seat:audience`."""
    return {
        f"{seat.id}:{audience}": proof.commitment_to(seat.dice_secrets[audience])
        for seat in seats
        for audience in _OPEN_CHAINS
        if viewer.may_read(audiences.readers(audience, seat))
    }
