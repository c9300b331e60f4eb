"""Moving tracks, by hand or by a move, and keeping each sheet in step with its table."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from rules import Action, Audience, Id, Refusal, Whole
from rules.custom.formulas import formula
from rules.custom.standing import Gauge, Standing, between
from rules.custom.state import CustomPlay, Hero, home_of, standing_at


@dataclass(frozen=True)
class Change:
    before: int
    gauge: Gauge
    shared: bool

    @property
    def entered(self) -> str | None:
        """The zone that it has just come into."""
        band = self.gauge.band
        return band.label if band and band != self.gauge.band_at(self.before) else None

    def __str__(self) -> str:
        label, value = self.gauge.label, self.gauge.value
        if value == self.before:
            return f"{label} stays at {value}."
        return f"{label} {self.before} → {value}{f': {self.entered}' if self.entered else ''}."

    @property
    def facts(self) -> dict[str, object]:
        more = {"before": self.before, "shared": self.shared, "entered": self.entered, "sentence": str(self)}
        return asdict(self.gauge) | more


def adopt(play: CustomPlay, hero: Hero) -> None:
    """Give a sheet the table's definition, and the starting value of whatever is new to it."""
    sheet, definition = hero.sheet, play.scene.definition.public
    if sheet.text != definition.toml:
        old, held = sheet.definition, {*sheet.values, *sheet.writings}
        labels = sheet.labels | {key: part.label for key, part in {**old.numbers, **old.fields}.items()}
        named = {*definition.stats, *definition.fields} | definition.tracks.keys() - definition.shared
        sheet.labels = {key: label for key, label in labels.items() if key in held - named}
        sheet.text = definition.toml
    standing = standing_at(play, hero, secrets=True)
    for key in (*definition.stats, *standing.tops):
        home_of(play, hero, key).setdefault(key, standing.values[key])
    if definition.shared or sheet.shared:
        own = definition.numbers.keys() - definition.shared
        zones = [zone for key in own & definition.tracks.keys() for zone in definition.tracks[key].zones]
        read = set[str]().union(
            *(definition.reads[key] for key in own), *(formula(z.start).names for z in zones)
        )
        sheet.shared = {key: standing.values[key] for key in sorted(read & definition.shared)}


def shift(play: CustomPlay, hero: Hero | None, amounts: Mapping[str, int]) -> list[Change]:
    """Add to stats or tracks, each as far as its ends stood. Returns what became of the tracks."""
    definition = play.scene.definition
    before = standing_at(play, hero, secrets=True)
    for key, amount in amounts.items():
        low, high = before.ends(key)
        if (value := between(low, before.values[key] + amount, high)) != before.values[key]:
            home_of(play, hero, key)[key] = value
    after = standing_at(play, hero, secrets=True)
    moved = [
        key
        for key, track in definition.tracks.items()
        if (hero or track.shared) and (amounts.get(key) or after.values[key] != before.values[key])
    ]
    for key in moved:
        if after.values[key] != before.values[key]:  # Also one whose `max` has come down on it.
            home_of(play, hero, key)[key] = after.values[key]
    for each in play.characters.values():
        if each is hero or each.sheet.shared:
            adopt(play, each)
    return [Change(before.values[key], after.gauge(key), key in definition.shared) for key in moved]


def in_the_open(changes: Sequence[Change]) -> list[Change]:
    return [change for change in changes if not change.gauge.secret]


def tell_of(play: CustomPlay, hero: Hero | None, changes: Sequence[Change], *, secret: bool) -> None:
    if told := [change for change in changes if change.gauge.secret == secret]:
        whose = None if all(change.shared for change in told) else hero
        text = " ".join(map(str, told))
        play.tell(
            Audience.BLIND if secret else Audience.TABLE,
            MoveTrack.action,
            f"{whose.name}: {text}" if whose else text,
            whose,
            name=whose.name if whose else None,
            changes=[change.facts for change in told],
        )


class MoveTrack(Action):
    """Add `by` to a `track`, as far as its ends. A player moves their own; the GM moves any, and alone the shared ones."""

    action = "custom.track"

    track: Id
    by: Whole

    def apply(self, play: CustomPlay) -> None:
        definition = play.scene.definition if play.by_gm else play.scene.definition.public
        if (track := definition.tracks.get(self.track)) is None:
            raise Refusal(f"There is no track called {self.track}.", field="track")
        if track.shared:
            play.require_gm(f"move {track.label}, which is the table's")
        if not self.by:
            raise Refusal("Say how far it moves, such as 1 or -1.", field="by")
        hero = None if track.shared else play.actor
        changes = shift(play, hero, {self.track: self.by})
        for secret in (False, True):
            tell_of(play, hero, changes, secret=secret)


def check_within(standing: Standing, key: str, value: int, field: str) -> None:
    low, high = standing.ends(key)
    if not low <= value <= high:
        raise Refusal(f"{standing.definition.numbers[key].label} must be from {low} to {high}.", field=field)


def adjust(play: CustomPlay, key: str, value: int, reason: str) -> None:
    definition = play.scene.definition
    if key not in definition.stats and key not in definition.tracks:
        raise Refusal(f"There is no stat or track called {key}.", field="field")
    hero = None if key in definition.shared else play.actor
    standing = standing_at(play, hero, secrets=True)
    check_within(standing, key, value, "value")
    before, label = standing.values[key], definition.numbers[key].label
    changes = shift(play, hero, {key: value - before})
    whose = f"{hero.name}'s " if hero else ""
    play.tell(
        Audience.BLIND if key in definition.secrets else Audience.TABLE,
        "adjust",
        f"The GM sets {whose}{label} from {before} to {value}: {reason}",
        hero,
        name=hero.name if hero else None,
        field=key,
        value=value,
        reason=reason,
        changes=[change.facts for change in changes if change.gauge.key == key],
    )
    for secret in (False, True):
        tell_of(play, hero, [change for change in changes if change.gauge.key != key], secret=secret)
