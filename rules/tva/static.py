"""Static: the team's one hidden number."""

from bisect import insort

from pydantic import Field

from rules.contract import Action
from rules.fields import Line, Whole
from rules.play import Audience
from rules.refusals import Refusal
from rules.tva.scene import Threshold, TvaPlay, current_dive

MOST_THRESHOLDS = 20


def change_static(play: TvaPlay, by: int, reason: str) -> None:
    before = play.scene.static
    after = play.scene.static = before + by
    audience = Audience.TABLE if play.house_rules.open_static else Audience.BLIND
    play.tell(audience, "tva.static", f"Static {before} → {after}: {reason}.", before=before, after=after)
    for threshold in play.scene.prompts:
        if _crossed(threshold.level, before, after):
            text = f"Static has reached {threshold.level}: {threshold.note}"
            play.tell(Audience.BLIND, "tva.threshold", text, level=threshold.level, note=threshold.note)


def _crossed(level: int, before: int, after: int) -> bool:
    """A dive starts at 0, so a negative threshold is crossed on the way down."""
    return after <= level < before if level < 0 else before < level <= after


class ChangeStatic(Action):
    """Raise or lower Static."""

    action = "tva.change_static"
    gm_only = True
    rests_on = ("dive",)

    by: Whole = Field(ge=-1000, le=1000)

    def apply(self, play: TvaPlay) -> None:
        current_dive(play)
        change_static(play, self.by, "the GM's call")


class SetThreshold(Action):
    """Write the note that prompts the GM when Static reaches `level`. With no note, remove it.

    One written while a case is being run goes when that dive ends.
    """

    action = "tva.set_threshold"
    gm_only = True

    level: Whole = Field(ge=-1000, le=1000)
    note: Line | None = None

    def apply(self, play: TvaPlay) -> None:
        scene = play.scene
        old = next((threshold for threshold in scene.prompts if threshold.level == self.level), None)
        if not (old or self.note):
            raise Refusal(f"Write what happens at Static {self.level}.", field="note")
        kept = scene.case_thresholds if scene.dive and scene.dive.case else scene.thresholds
        for thresholds in (kept,) if self.note else (scene.case_thresholds, scene.thresholds):
            thresholds[:] = [threshold for threshold in thresholds if threshold.level != self.level]
        if self.note:
            insort(kept, Threshold(level=self.level, note=self.note), key=lambda threshold: threshold.level)
        if len(kept) > MOST_THRESHOLDS:
            raise Refusal(f"A campaign holds at most {MOST_THRESHOLDS} thresholds.")
        text = f"Prompt at Static {self.level}" + (f": {self.note}" if self.note else " removed.")
        if old and self.note:
            text += f" (in place of: {old.note})"
        play.tell(Audience.BLIND, "tva.threshold_set", text, level=self.level, note=self.note)
