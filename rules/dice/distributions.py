"""Every way that a roll can fall, counted in whole numbers, within a budget."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from itertools import product
from math import ceil, comb, lcm, log, prod

from rules.dice.pools import Digits, Pool
from rules.dice.terms import OPERATIONS, Group, Negated, Operation, RolledCount, Term, kept_total, parts_of

Ways = dict[tuple[int, int], int]
"""How many ways lead to each total and tally. A tally packs how many dice show each watched face."""

_BITS = 10
_NEGLIGIBLE = 1e-15
_MOST_OPEN_ENDED_DICE = 40
"""With more, or with most faces rolled again, the limit on a roll's dice would begin to tell."""


class TooCostly(Exception):
    """There is no exact answer within the budget."""


class Counting:
    def __init__(self, steps: int) -> None:
        self.steps_left = steps
        self._shifts: dict[int, int] = {}

    def _expect(self, least_steps: int) -> None:
        """Gives up before starting on what can't be finished."""
        if least_steps > self.steps_left:
            raise TooCostly

    def spend(self, steps: int) -> None:
        self._expect(steps)
        self.steps_left -= steps

    def watch(self, faces: Iterable[int]) -> None:
        for face in faces:
            self.spend(1 + len(self._shifts))
            self._shifts.setdefault(face, _BITS * len(self._shifts))

    def shown(self, tally: int) -> Mapping[int, int]:
        """How many dice show each watched face, dropped ones included."""
        return {face: (tally >> shift) % (1 << _BITS) for face, shift in self._shifts.items()}

    def of_a_roll(self, term: Term) -> Ways:
        pools = [part for part in parts_of(term) if isinstance(part, Pool)]
        open_ended = any(pool.explosion or (pool.reroll and pool.reroll.repeats) for pool in pools)
        if open_ended and sum(pool.count for pool in pools) > _MOST_OPEN_ENDED_DICE:
            raise TooCostly
        return self._of(term)

    def together(self, each: Sequence[Ways], weight: int = 1) -> Iterable[tuple[tuple[int, ...], int, int]]:
        """For every combination: the totals, their tally and its ways. Each costs `weight` steps."""
        self.spend(weight * prod(map(len, each)))
        for combination in product(*(ways.items() for ways in each)):
            falls, ways = zip(*combination, strict=True)
            totals, tallies = zip(*falls, strict=True)
            yield totals, sum(tallies), prod(ways)

    def _of(self, term: Term) -> Ways:
        match term:
            case int():
                return {(term, 0): 1}
            case Pool():
                return self._of_a_pool(term)
            case Operation(left, sign, right):
                return self._joined(self._of(left), self._of(right), OPERATIONS[sign])
            case Negated(inner):
                return self._joined(self._of(0), self._of(inner), OPERATIONS["-"])
            case Group(members, selection) if selection.keeps and selection.count == 1:
                best = partial(self._joined, by=max if selection.highest else min)
                return reduce(best, map(self._of, members))
            case Group(members, selection):
                ways: Ways = defaultdict(int)
                for totals, tally, count in self.together([self._of(each) for each in members], weight=12):
                    ways[kept_total(totals, selection), tally] += count
                return ways
            case RolledCount(count):
                return self._mixed(
                    (ways, self._joined({(0, tally): 1}, self._of_a_pool(term.pool_of(dice))))
                    for (dice, tally), ways in self._of(count).items()
                )
        return self._of(term.inner)

    def _joined(self, one: Ways, other: Ways, by: Callable[[int, int], int] = OPERATIONS["+"]) -> Ways:
        self.spend(len(one) * len(other))
        joined: Ways = defaultdict(int)
        for (total, tally), ways in one.items():
            for (next_total, next_tally), next_ways in other.items():
                joined[by(total, next_total), tally + next_tally] += ways * next_ways
        return joined

    def _mixed(self, branches: Iterable[tuple[int, Ways]]) -> Ways:
        """One of them happens, each as often as its weight."""
        sized = [(weight, ways, sum(ways.values())) for weight, ways in branches]
        common = lcm(*(size for _, _, size in sized))
        mixed: Ways = defaultdict(int)
        for weight, ways, size in sized:
            self.spend(len(ways))
            scale = weight * (common // size)
            for fall, count in ways.items():
                mixed[fall] += count * scale
        return mixed

    def _of_a_pool(self, pool: Pool) -> Ways:
        if pool.explosion and (pool.selection or pool.reroll):
            raise TooCostly
        self.spend(4 * len(pool.faces))
        faces = _faces(pool)
        if pool.selection:
            return self._selected(pool, faces)
        die, ways = self._die(pool, faces), self._of(0)
        self._expect(len(die) * (len(die) - 1) * comb(pool.count, 2))
        add = (lambda digits, digit: 10 * digits + digit) if isinstance(pool, Digits) else OPERATIONS["+"]
        for _ in range(pool.count):
            ways = self._joined(ways, die, add)
        return ways

    def _fall(self, pool: Pool, face: int) -> tuple[int, int]:
        worth = face if pool.least is None else max(face, pool.least)
        if pool.success:
            worth = (worth in pool.success) - bool(pool.failure and worth in pool.failure)
        return worth, 1 << self._shifts[face] if face in self._shifts else 0

    def _die(self, pool: Pool, faces: Mapping[int, int]) -> Ways:
        """With all that it earns by exploding, followed until the chance of going on is negligible."""
        stops: Ways = defaultdict(int)
        goes_on: Ways = defaultdict(int)
        for face, ways in faces.items():
            (goes_on if pool.explosion and face in pool.explosion else stops)[self._fall(pool, face)] += ways
        stopping, going_on = sum(stops.values()), sum(goes_on.values())
        if going_on > stopping:
            raise TooCostly
        die = stops
        for _ in range(ceil(log(_NEGLIGIBLE, going_on / len(faces))) if going_on else 0):
            die = self._mixed([(stopping, stops), (going_on, self._joined(goes_on, die))])
        return die

    def _selected(self, pool: Pool, faces: Mapping[int, int]) -> Ways:
        """Deals out the faces from the best down, so the dice that are dealt first are those that are kept."""
        assert pool.selection
        keeps, highest, count = pool.selection.keeps, pool.selection.highest, pool.selection.count
        kept = count if keeps else pool.count - count
        self._expect((len(faces) - 1) * pool.count**2)
        dealt = {(0, 0, 0): 1}
        for face in sorted(faces, reverse=keeps == highest):
            (worth, mark), after = self._fall(pool, face), defaultdict[tuple[int, int, int], int](int)
            for (dice, total, tally), ways in dealt.items():
                left = pool.count - dice
                self.spend(2 * left + 2)
                for more in range(left + 1):
                    gained = worth * max(0, min(more, kept - dice))
                    orders = comb(left, more) * faces[face] ** more
                    after[dice + more, total + gained, tally + mark * more] += ways * orders
            dealt = after
        return {(total, tally): ways for (dice, total, tally), ways in dealt.items() if dice == pool.count}


def _faces(pool: Pool) -> dict[int, int]:
    """The ways that one die ends on each face, after its rerolls."""
    if not pool.reroll:
        return dict.fromkeys(pool.faces, 1)
    spared = {face for face in pool.faces if face not in pool.reroll.target}
    sides, again = len(pool.faces), len(pool.faces) - len(spared)
    if not pool.reroll.repeats:
        return {face: again + sides * (face in spared) for face in pool.faces}
    if again > len(spared):
        raise TooCostly
    return dict.fromkeys(spared, 1)
