"""Every roll that an agent could make now, with its odds."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.tva import commendations, pools
from rules.tva.agent import Diver, Sheet
from rules.tva.odds import Odds, chance_of, odds
from rules.tva.pools import SUCCESS, Pool
from rules.tva.scene import Agent, Team, still_diving
from rules.tva.words import REQUESTS, Area, Attribute
from rules.wording import counted, percent


@dataclass(frozen=True, slots=True)
class Roll:
    pool: Pool
    success: Fraction | None
    """Absent where the GM has turned odds off."""

    @property
    def extras(self) -> list[str]:
        """The attempt's optional fields that bear on this roll."""
        if self.pool.attribute is Attribute.ACCESS:
            return ["favors"] if self.pool.area in REQUESTS else []
        return ["dice", "time_stick"] if self.pool.attribute is Attribute.FORCE else ["dice"]


@dataclass(frozen=True, slots=True)
class AttributeRolls:
    plain: Roll
    areas: list[Roll]


@dataclass(frozen=True, slots=True)
class Forecast:
    pool: Pool
    odds: Odds | None


@dataclass(frozen=True, slots=True)
class Choices:
    """Each extra is applied to the rolls that can take it, as far as the agent can afford it.

    Nothing is worked out until it is asked for, so a teammate's roll costs this agent only a comparison.
    """

    sheet: Sheet
    diver: Diver
    shows_odds: bool
    dice: int | None
    time_stick: int
    favors: bool

    @property
    def attributes(self) -> list[AttributeRolls]:
        return [
            AttributeRolls(self._roll(each), [self._roll(each, area) for area in each.areas])
            for each in Attribute
        ]

    @property
    def distinct(self) -> list[Forecast]:
        """Each attribute, and those of its areas that roll differently."""
        return [
            self.forecast(roll.pool)
            for each in self.attributes
            for roll in (each.plain, *each.areas)
            if roll is each.plain or roll.pool.boosts
        ]

    @property
    def sizes(self) -> range:
        """In the target zone, the numbers of dice to choose from."""
        return range(1, pools.MOST_DICE + 1 if pools.may_choose_dice(self.sheet, Attribute.INSTINCT) else 0)

    @property
    def ladder(self) -> list[Forecast]:
        """A plain roll of each of those."""
        return [
            self.forecast(pools.gather(self.sheet, self.diver, Attribute.INSTINCT, dice=n))
            for n in self.sizes
        ]

    @property
    def rungs(self) -> list[tuple[int, str]]:
        """The ladder, in a few words for each number of dice."""
        headroom = self.sheet.zones.maximum - self.diver.heart_rate if self.shows_odds else None
        return [(size, _rung(size, headroom)) for size in self.sizes]

    def forecast(self, pool: Pool) -> Forecast:
        if not self.shows_odds:
            return Forecast(pool, None)
        chances = odds(
            pool.size,
            talent=pool.talent,
            bonus=pool.time_stick,
            heart_rate=self.diver.heart_rate,
            zones=self.sheet.zones,
            room_for_cp=commendations.room_for_cp(self.diver) + pool.time_stick,
        )
        return Forecast(pool, chances)

    def roll_of(self, pool: Pool) -> Roll:
        return Roll(
            pool,
            chance_of(SUCCESS - pool.time_stick, pool.size, talent=pool.talent) if self.shows_odds else None,
        )

    def _roll(self, attribute: Attribute, area: Area | None = None) -> Roll:
        sheet, diver = self.sheet, self.diver
        pool = pools.gather(
            sheet,
            diver,
            attribute,
            area,
            dice=self.dice if self.dice is not None and pools.may_choose_dice(sheet, attribute) else None,
            time_stick=min(self.time_stick, diver.mission_cp) if attribute is Attribute.FORCE else 0,
            favors=self.favors and area in REQUESTS and pools.why_no_favors(sheet, diver) is None,
        )
        return self.roll_of(pool)


@cache
def _rung(size: int, headroom: int | None) -> str:
    dice = counted(size, "die", "dice")
    if headroom is None:
        return dice
    succeed, over = chance_of(SUCCESS, size), chance_of(headroom + 1, size)
    return f"{dice}: {percent(succeed)} succeed, {percent(over)} over max"


def choices(
    team: Team, agent: Agent, *, dice: int | None = None, time_stick: int = 0, favors: bool = False
) -> Choices:
    return Choices(
        agent.sheet, still_diving(team, agent), team.house_rules.show_odds, dice, time_stick, favors
    )
