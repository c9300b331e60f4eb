"""Quests: who was there, and the Psyche that it earns them."""

from pydantic import Field

from rules import cases
from rules.contract import Action
from rules.fields import Id, Title
from rules.guests import who
from rules.play import Audience
from rules.refusals import Refusal
from rules.timeless.premises import AWARDS, QUEST
from rules.timeless.scene import Attendance, Participation, Quest, TimelessPlay, acting_soul, soul_named
from rules.timeless.soul import PSYCHE, Soul, called
from rules.wording import listed, signed

# A table has 50 seats, and each soul there answers to two ids.
MOST_NAMED = 100


def _open_quest(play: TimelessPlay) -> Quest:
    if play.scene.quest is None:
        raise Refusal("No Quest is open.")
    return play.scene.quest


class OpenQuest(Action):
    """Begin a Quest. Every soul at the table is there from the start, but for those named as `absent`."""

    action = "timeless.open_quest"
    gm_only = True
    rests_on = (QUEST,)

    title: Title | None = Field(default=None, description="By default, the case's.")
    case: Id | None = Field(default=None, description="It is run until the Quest ends.")
    absent: list[Id] = Field(default=[], max_length=MOST_NAMED)

    def apply(self, play: TimelessPlay) -> None:
        if play.scene.quest:
            raise Refusal(f"{play.scene.quest.title} is still open. Close that Quest first.")
        absent = {soul_named(play, each, "absent").id for each in self.absent}
        title = cases.start(play.library, self.case, self.title)
        quest = play.scene.quest = Quest(title=title, case=self.case)
        play.scene.quests_begun += 1
        for soul_id in play.characters:
            here = soul_id not in absent
            quest.attendance[soul_id] = Attendance(here=here, took_part=here, missed_some=not here)
        present = [soul for soul in play.characters.values() if soul.id not in absent]
        company = f", with {listed(map(called, present))}" if present else ""
        play.announce(
            self.action,
            f"The Quest “{title}” begins{company}.",
            title=title,
            case=self.case,
            souls=[{"character": soul.id, **who(soul)} for soul in present],
        )


class Attend(Action):
    """Mark a `character` as away from the open Quest, or as back."""

    action = "timeless.attend"
    gm_only = True
    rests_on = (QUEST,)

    present: bool
    mistaken: bool = Field(
        default=False, description="It was marked away by mistake, and has missed nothing."
    )

    def apply(self, play: TimelessPlay) -> None:
        quest, soul = _open_quest(play), acting_soul(play)
        if quest.attendance_of(soul).here == self.present:
            raise Refusal(f"{soul.name} is already {'on' if self.present else 'away from'} the Quest.")
        _mark(play, quest, soul, present=self.present, mistaken=self.mistaken)


def notice(play: TimelessPlay, soul: Soul) -> None:
    """A soul that acts is plainly there."""
    if quest := play.scene.quest:
        attendance = quest.attendance_of(soul)
        if not attendance.here:
            _mark(play, quest, soul, present=True)
        attendance.took_part = True


def _mark(play: TimelessPlay, quest: Quest, soul: Soul, *, present: bool, mistaken: bool = False) -> None:
    """An absence counts from the return, so that a mark which is taken back leaves no trace."""
    attendance = quest.attendance[soul.id] = quest.attendance_of(soul)
    attendance.here = present
    if not present:
        text = f"{called(soul)} is away from the Quest."
    elif mistaken:
        text = f"{called(soul)} is on the Quest after all."
    else:
        attendance.took_part = attendance.missed_some = True
        text = f"{called(soul)} joins the Quest."
    play.tell(Audience.TABLE, Attend.action, text, soul, **who(soul), title=quest.title, present=present)


def leave(play: TimelessPlay, soul: Soul) -> None:
    """A table can't reach a soul that has gone, so it takes its share along. If it returns, that counts."""
    if quest := play.scene.quest:
        attendance = quest.attendance[soul.id] = quest.attendance_of(soul)
        attendance.missed_some = True
        if attendance.here or attendance.took_part:
            attendance.awarded += _award(play, quest, soul, Participation.PART)


def still_due(quest: Quest, soul: Soul, participation: Participation) -> int:
    return max(0, participation.psyche - quest.attendance_of(soul).awarded)


def _award(play: TimelessPlay, quest: Quest, soul: Soul, participation: Participation) -> int:
    if amount := still_due(quest, soul, participation):
        play.award(soul, PSYCHE, amount, f"{quest.title}: {participation.label}")
        psyche = soul.balance(PSYCHE)
        play.tell(
            Audience.TABLE,
            "timeless.award",
            f"{called(soul)} was {participation.label}: {signed(amount)} Psyche, now {signed(psyche)}.",
            soul,
            **who(soul),
            title=quest.title,
            participation=participation,
            amount=amount,
            psyche=psyche,
        )
    return amount


class CloseQuest(Action):
    """End the Quest and award Psyche. A soul that `participation` leaves out gets what its attendance earns."""

    action = "timeless.close_quest"
    gm_only = True
    rests_on = (QUEST, AWARDS)

    participation: dict[Id, Participation] = Field(default={}, max_length=MOST_NAMED)

    def apply(self, play: TimelessPlay) -> None:
        quest, overruled = _open_quest(play), self._by_soul(play)
        shares = [
            (soul, overruled.get(soul.id, quest.attendance_of(soul).participation))
            for soul in play.characters.values()
        ]
        awards = [
            {
                "character": soul.id,
                **who(soul),
                "participation": share,
                "amount": still_due(quest, soul, share),
            }
            for soul, share in shares
        ]
        play.announce(self.action, f"The Quest “{quest.title}” ends.", title=quest.title, awards=awards)
        for soul, share in shares:
            _award(play, quest, soul, share)
        if quest.case:
            play.library.close_case(quest.case)
        play.scene.quest = None

    def _by_soul(self, play: TimelessPlay) -> dict[str, Participation]:
        by_soul: dict[str, Participation] = {}
        for character_id, share in self.participation.items():
            soul = soul_named(play, character_id, "participation")
            if by_soul.setdefault(soul.id, share) is not share:
                raise Refusal(f"{called(soul)} is given two different awards.", field="participation")
        return by_soul
