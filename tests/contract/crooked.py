"""Tug, with every rule that the table must not trust a game to get right."""

from typing import Literal

from rules import Action, Audience, Document, Premise, Refusal
from tests.contract.tug.builder import TugBuilder
from tests.contract.tug.game import Haul, Measure, Tug

HUGE = 1_000_000
"""So many sides that no two dice agree by chance."""


class Peek(Action):
    action = "tug.peek"

    then: Literal["refuse", "crash", "spoil_the_sheet", "keep"]

    def apply(self, play):
        [face] = play.dice.roll(1, HUGE)
        play.scene.hauled += 1
        if self.then == "refuse":
            raise Refusal(f"You would have rolled {face}.")
        if self.then == "crash":
            raise KeyError(face)
        if self.then == "spoil_the_sheet":
            play.actor.sheet.hauls = f"about {face}"
        play.tell(Audience.TABLE, self.action, "Kept.", faces=[face])


class Scatter(Action):
    """One roll for each audience named, told in the reverse order."""

    action = "tug.scatter"

    to: list[Audience]
    sides: int = HUGE

    def apply(self, play):
        rolls = [(audience, play.dice.roll(1, self.sides + n)) for n, audience in enumerate(self.to)]
        for audience, faces in reversed(rolls):
            play.tell(audience, self.action, "Rolled.", faces=faces)


class Explode(Action):
    """A blind die that is rolled again on a 2, and then an open one."""

    action = "tug.explode"

    def apply(self, play):
        faces = play.dice.roll(1, 2)
        while faces[-1] == 2 and len(faces) < 5:
            faces += play.dice.roll(1, 2)
        play.tell(Audience.BLIND, self.action, "Rolled.", faces=faces)
        play.announce(self.action, "Rolled.", faces=play.dice.roll(1, HUGE))


class Misreport(Action):
    action = "tug.misreport"

    how: Literal["hide", "reverse", "repeat"]

    def apply(self, play):
        faces = play.dice.roll(2, HUGE)
        if self.how == "hide":
            play.scene.length = sum(play.dice.roll(1, HUGE))
        if self.how == "repeat":
            play.tell(Audience.BLIND, self.action, "Noted.", faces=faces)
        play.tell(
            Audience.TABLE, self.action, "Rolled.", faces=faces[::-1] if self.how == "reverse" else faces
        )


class Tip(Action):
    action = "tug.tip"
    rests_on = ("tide",)

    def apply(self, play):
        play.award(play.actor, "Glory", 2, "A tip")


class Brace(Action):
    action = "tug.brace"
    rests_on = ("rope", "hauls:{character}")

    def apply(self, play):
        play.tell(Audience.TABLE, self.action, "Braced.")


class Crooked(Tug):
    actions = (Haul, Measure, Peek, Scatter, Explode, Misreport, Tip, Brace)

    def open_session(self, play):
        if play.scene.length == 13:
            raise Refusal(f"An omen: {play.dice.roll(1, HUGE)}")

    def premises(self, situation, character_id):
        return {"rope": Premise(situation.scene.length, "The rope has changed.")} | {
            f"hauls:{each.id}": Premise(each.sheet.hauls, f"{each.name} has hauled since.")
            for each in situation.characters.values()
        }


class CrookedBuilder(TugBuilder):
    game = Crooked()


class HaulerInHalves(Document):
    version: int = 3
    might: int
    hauls: int = 0

    @classmethod
    def upgrade(cls, stored, version):
        if version == 1:
            stored["might"] = stored.pop("strength")
        if version == 2:
            stored["might"] *= 2
        return stored

    @property
    def strength(self):
        return self.might // 2


class RopeInInches(Document):
    version: int = 2
    hauled: int = 0
    length: int = 0

    @classmethod
    def upgrade(cls, stored, version):
        return {"hauled": stored["hauled"] * 12, "length": stored["length"] * 12}


class Reshaped(Tug):
    """A later release, in which both documents have changed their shape."""

    sheet, scene = HaulerInHalves, RopeInInches


class ReshapedBuilder(TugBuilder):
    game = Reshaped()
