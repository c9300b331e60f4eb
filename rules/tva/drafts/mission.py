"""A mission's notes, in the format of a case's files."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from rules.dice.sources import Dice
from rules.tva.drafts import plots
from rules.tva.drafts.settings import SETTINGS, Setting

T = TypeVar("T")

_PROMPT_LEVELS = (3, 6, 9)
_TRACE, _FLAW, _TWIST = "Something is off", "How to beat it", "What the briefing left out"
_CLOCK, _TABLE, _GUIDE = "The moment nears", "Complications", "Running this mission"


class _Rolled(NamedTuple):
    setting: Setting
    motive: plots.Motive
    method: plots.Method
    twist: plots.Twist
    hostile: str
    witness: str


class _Note(NamedTuple):
    title: str
    kind: str
    text: str
    gm_side: Sequence[str] = ()
    """Paragraphs."""
    fields: dict[str, object] | None = None

    def markdown(self, order: int) -> str:
        fields = {"kind": self.kind} | ({} if self.kind == "case" else {"order": order}) | (self.fields or {})
        front = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
        secret = "\n\n%%\n" + "\n\n".join(self.gm_side) + "\n%%" if self.gm_side else ""
        return f"---\n{front}---\n{self.text}{secret}\n"


def _some(dice: Dice, rows: Sequence[T], count: int) -> list[T]:
    left = list(rows)
    return [left.pop(dice.roll(1, len(left))[0] - 1) for _ in range(count)]


def _one(dice: Dice, rows: Sequence[T]) -> T:
    return _some(dice, rows, 1)[0]


def draft(dice: Dice) -> dict[str, str]:
    setting = _one(dice, SETTINGS)
    plot = _one(dice, plots.MOTIVES), _one(dice, plots.METHODS), _one(dice, plots.TWISTS)
    rolled = _Rolled(setting, *plot, *_some(dice, setting.names, 2))
    notes = [*_outline(rolled), *_scenes(rolled), *_cards(rolled, dice), *_props(rolled, dice)]
    return {note.title: note.markdown(order) for order, note in enumerate(notes)}


def _outline(rolled: _Rolled) -> Iterator[_Note]:
    setting, motive, method, twist, hostile, witness = rolled
    prompts = [f"{level}: {prompt}" for level, prompt in zip(_PROMPT_LEVELS, method.prompts, strict=True)]
    yield _Note(
        f"{method.title} ({setting.where})",
        "case",
        f"**{setting.where}.** According to the file, {setting.on_file}. Somebody is seeing to it that "
        "things go otherwise, and they are nearly done.\n\nFind them, process them, and keep the file true.",
        [f"Read [[{_GUIDE}]] first."],
        {"static_prompts": prompts},
    )
    paragraphs = (
        "## What is going on",
        f"According to the file, {setting.on_file}. [[{hostile}]], the {setting.trade}, means to change "
        f"that, and wants {motive.wants}. The tool: [[{method.device}]]. {method.does}",
        f"**The twist.** {twist.meaning}",
        "## The evening",
        f"[[{setting.arrival.name}]], [[{setting.lair.name}]], [[{setting.chase.name}]], then "
        f"[[{setting.finale.name}]]. A failure never hides a clue, but watch [[{_CLOCK}]]. "
        f"When talk flags, roll on [[{_TABLE}]].",
        "## How it ends",
        f"- **By the book.** {hostile} is processed, and the file holds. *Completed.*\n"
        f"- **Off the record.** {hostile} gives up, in return for {motive.yields}. *Completed.*\n"
        f"- **A new branch.** The moment passes, and only {witness} remembers why. *Not completed.*",
    )
    yield _Note(_GUIDE, "note", "\n\n".join(paragraphs))


def _scenes(rolled: _Rolled) -> Iterator[_Note]:
    setting, motive, method, twist, hostile, witness = rolled
    lair, chase, finale = (f"[[{place.name}]]" for place in (setting.lair, setting.chase, setting.finale))
    arrival_side = (
        f"[[{witness}]] notices the team at once. Any of these gives [[{_TRACE}]], and leads to {lair}.",
        "- **Look around,** Instinct (investigation). *Failure:* the Hostile sees them first.\n"
        f"- **Talk to {witness},** Instinct (communication). *Failure:* the favour must be done first.\n"
        "- **Ring the office,** Access (intelligence). *Failure:* the answer takes an hour.",
    )
    lair_side = (
        f"[[{hostile}]] hides here. Anyone who looks finds [[{motive.keepsake}]].",
        "- **Get in,** Force (athletics) or Access (logistics). *Failure:* they are heard.\n"
        f"- **Search,** Instinct (investigation): [[{_FLAW}]]. *Failure:* it is found as a trap goes off.\n"
        f"- **Follow a hunch,** Instinct (intuition): [[{_TWIST}]]. *Failure:* it comes a scene late.",
        f"Then the Hostile walks in, sees them, and runs for {chase}.",
    )
    chase_side = (
        "The team needs **three successes before two failures**: Force (athletics) to gain, Force (strategy) "
        f"to cut off, Instinct (intuition) to guess the way. One roll is risky, for {setting.hazard}.",
        f"[[{hostile}]] uses [[{method.device}]] once, where they can see how. *They win:* there is time to "
        f"talk, but the harm is already in motion. *They lose:* fill two segments. On to {finale}.",
    )
    finale_side = (
        f"Unless the team acts, the file is about to be wrong. Bring in the twist now. {twist.meaning}",
        f"- **Undo the harm:** two successes, by any plan, or one with [[{_FLAW}]].\n"
        f"- **Process [[{hostile}]],** Force (strategy), which is risky while they hold the device.\n"
        f"- **Or talk them down,** Instinct (communication). Offering {motive.yields} needs no roll.",
        f"If [[{_CLOCK}]] is full, each agent gets one attempt.",
    )
    yield _Note(setting.arrival.name, "scene", setting.arrival.read_out, arrival_side)
    yield _Note(setting.lair.name, "scene", setting.lair.read_out, lair_side)
    yield _Note(setting.chase.name, "scene", setting.chase.read_out, chase_side)
    yield _Note(setting.finale.name, "scene", setting.finale.read_out, finale_side)


def _cards(rolled: _Rolled, dice: Dice) -> Iterator[_Note]:
    setting, motive, method, _, hostile, witness = rolled
    hostile_voice, witness_voice = _some(dice, plots.VOICES, 2)
    yield _Note(
        hostile,
        "card",
        f"The {setting.trade}, who has not slept for some time.",
        [f"**Wants** {motive.wants}. **Voice:** {hostile_voice}.", f"Carries [[{method.device}]]."],
        {"role": "hostile"},
    )
    yield _Note(
        witness,
        "card",
        f"The {setting.witness}, who misses nothing.",
        [
            f"**Wants** {_one(dice, plots.FAVOURS)}. **Voice:** {witness_voice}.",
            f"Has followed [[{hostile}]] to [[{setting.lair.name}]], and can tell a friend [[{_FLAW}]].",
        ],
    )
    yield _Note(
        "Earth-" + "".join(str(face % 10) for face in dice.roll(5, 10)),
        "card",
        f"{setting.where}, and all that follows from it.",
        fields={"role": "reality", "security": _one(dice, ("green", "amber", "red"))},
    )


def _props(rolled: _Rolled, dice: Dice) -> Iterator[_Note]:
    setting, motive, method, twist, hostile, _ = rolled
    yield _Note(_TRACE, "clue", method.trace, fields={"grade": "curious"})
    yield _Note(motive.keepsake, "clue", motive.found, [f"It is [[{hostile}]]'s."], {"grade": "useful"})
    yield _Note(_FLAW, "clue", f"[[{method.device}]] has a flaw. {method.flaw}", fields={"grade": "vital"})
    yield _Note(_TWIST, "clue", twist.clue, [twist.meaning], {"grade": "vital"})
    yield _Note(method.device, "item", method.does, [method.flaw])
    yield _Note(_CLOCK, "clock", "", ["Fill one for each scene, and each failed search."], {"segments": 8})
    yield _Note("Process the Hostile", "objective", "Find out who is meddling, and bring them in.")
    yield _Note("Keep the file true", "objective", f"See to it that {setting.on_file}.")
    yield _Note(_TABLE, "table", "\n".join(f"- {row}" for row in _some(dice, plots.COMPLICATIONS, 6)))
