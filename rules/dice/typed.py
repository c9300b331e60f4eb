"""Sorting what was typed into notation, advantage and label, before the grammar sees it."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from rules.dice.limits import BadExpression

# Joiners are not here: some scripts, and emoji, are spelled with them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_LOOKALIKES = (
    dict.fromkeys("‐‑‒–—−➖", "-") | dict.fromkeys("×✕✖⋅∗", "*") | dict.fromkeys("÷∕⁄⧸➗", "/") | {"➕": "+"}
)

_ADVANTAGE = {"adv": "adv", "advantage": "adv", "dis": "dis", "disadv": "dis", "disadvantage": "dis"}
_TAG = re.compile(r"\[[^\[\]]*\]")
_LETTERS = re.compile(r"[^\W\d_]+")
# No more than this, or `dex` and `red` would be strings of modifiers.
_NOTATION_LETTERS = re.compile(r"(df?|x)?(kh|kl|dh|dl|ph|pl|ro|rr|cs)|(df?)?ie|df[dekrx]?|[defkrx]")
# Without a number these are words: `1d6 min`.
_NUMBERED_LETTERS = re.compile(r"(df?|x)?(t|ir|min?) ?\d")
_NOTATION_SIGNS = r"\d+\-*/()\[\]{}<>=≤≥!%"
_CLEARLY_NOTATION = re.compile(
    rf"[({{]*([\d+\-*/\[}}<>=≤≥]|,[\dd]|({_NOTATION_LETTERS.pattern})[\d%]|{_NUMBERED_LETTERS.pattern})"
)
LABEL_MARK = re.compile(r"#|//(?! ?\d+\b)")  # `3d6//2` is a division elsewhere.
_TITLE = re.compile(r"\(([^()]+)\)(?= ?[\d{]| [d(+-])")
_SEMICOLON = re.compile(r";(?= *$|[^;]*(\b\d*d ?[\d%f]|\d ?d\b|\dx))")
_TIMES = re.compile(r" ?(\d+)( ?x ?(?=[\d({d])| (?=\d+ ?d|\{))")
# Other tools' modifiers that we lack. As labels they would be passed over, and another roll made.
_MISSING_MODIFIER = re.compile(
    r"(?i:(b|c|i|km|ds|rg|irg|ex|tl|adv|dis|wwc|cf|ma|max) ?\d+)\b"
    r"|([bci]|km|cpr|gbs?|hs[hkn]|mnm|ww)(?=$| ?[-+*/] ?\d| [a-z]+\d)"
)
_MORE_NOTATION = re.compile(
    r"^\W*\d|\b\d*d\d+\b|(\+|\*|\s[-/]|\b(plus|minus|times)\b)[\s(]*(\d|d[f%]?(?!\w))"
    r"|([^\W\d_]{2}|\))[-/] ?\d\d?\b",  # `fire-2` could be a sum; `B-12` and `Okafor-04417` are names.
)


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def folded(text: str) -> str:
    """`text` in lower case, with plain digits and signs. Every character keeps its place."""
    return "".join(map(_folded_character, text))


def _folded_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    # Not every compatibility form: `1d6²` is not `1d62`.
    if unicodedata.decomposition(character).startswith(("<wide>", "<small>", "<font>")):
        character = unicodedata.normalize("NFKC", character)
    return _LOOKALIKES.get(character, character).lower()[0]


@dataclass(frozen=True)
class Typed:
    text: str
    notation: str
    """The start of `text`, folded, with tags and advantage blanked so that places still agree."""
    advantage: frozenset[str]
    label: str
    label_is_marked: bool
    title: str
    """A label that comes first: `(Attack) 1d20+5`."""

    @classmethod
    def read(cls, text: str) -> "Typed":
        title, text = _titled(" ".join(visible(text).split()))
        notation, *marked = LABEL_MARK.split(_masked(text), maxsplit=1)
        advantage = set()
        for word in re.finditer(r"\S+", notation):
            if word[0] in _ADVANTAGE:
                advantage.add(_ADVANTAGE[word[0]])
                notation = notation[: word.start()] + " " * len(word[0]) + notation[word.end() :]
            elif _starts_label(word[0]) and not _goes_on(notation, word):
                start = word.start()
                return cls(text, notation[:start], frozenset(advantage), text[start:], False, title)
        label = text[len(text) - len("".join(marked)) :].strip()
        return cls(text, notation, frozenset(advantage), label, True, title)

    @property
    def is_only_notation(self) -> bool:
        """Whether this can only be meant as a roll, be it a good one or not."""
        comma = "," if "{" in self.notation else ""
        return bool(
            self.label_is_marked
            and not self.title
            and re.search(r"d[\d%]|\dd|\d d\b|\bd \d", self.notation)
            and re.fullmatch(rf"[\dd({{+\- ][{_NOTATION_SIGNS}{comma}a-z_ ]+", self.notation)
            and "[[" not in self.notation
            and not _foreign_letters(self.notation)
        )

    @property
    def _roll(self) -> str:
        return self.text[: len(self.notation)].strip()

    def check_for_dice_maidens_words(self) -> None:
        if self.label_is_marked:
            return
        if " ! " in self.notation:
            start = self.notation.rindex(" ! ")
            roll, comment = self.text[:start], self.text[start + 3 :]
            raise BadExpression(
                f"A lone “!” starts a comment in Dice Maiden, and explodes dice here. Type {roll} # {comment} "
                "for a label, or join the ! to its dice, as in 2d6!"
            )
        if missing := _MISSING_MODIFIER.match(unicodedata.normalize("NFKC", self.label)):
            raise BadExpression(
                f"“{missing[0]}” looks like another dice tool's modifier, which Pulsetable can't read. "
                f"Leave it out or, if it is a label, type {self._roll} # {self.label}"
            )

    def check_nothing_is_glued(self) -> None:
        if glued := _foreign_letters(self.notation):
            raise BadExpression(
                f"“{self.text[glued.start() : glued.end()]}” is not dice notation. "
                "Put a space or # before a label, as in 2d6 # damage, and type a bonus as a number."
            )

    def check_label_is_only_a_label(self, *, has_plain_d20: bool) -> None:
        """Without a #, the words may have been meant as part of the roll."""
        if self.label_is_marked:
            return
        label, roll = LABEL_MARK.split(folded(self.label))[0], self._roll
        if _MORE_NOTATION.search(label):
            raise BadExpression(
                f"“{self.label}” looks like more of the roll. Put labels inside a roll in square brackets, "
                f"as in 1d8 [fire] + 2, or type {roll} # {self.label}"
            )
        if lone := re.search(r" ([defkx]|ie) $", self.notation):
            raise BadExpression(
                f"The lone “{lone[1]}” could be notation or a word. Put # where the label starts, as in 3d6x # damage."
            )
        asked = [_ADVANTAGE[word] for word in _LETTERS.findall(label) if word in _ADVANTAGE]
        if asked and has_plain_d20:
            raise BadExpression(
                f"“{self.label}” could be a label or change the roll. "
                f"Type {roll} {asked[0]} to roll two d20s, or {roll} # {self.label} to roll one."
            )


def separated(text: str) -> list[tuple[int, str]]:
    """Each roll in `text`, after the number of times that it is to be made."""
    text = " ".join(visible(text).split())
    semicolons = [found.start() for found in _SEMICOLON.finditer(LABEL_MARK.split(_masked(text))[0])]
    pieces = [text[start + 1 : end].strip() for start, end in pairwise([-1, *semicolons, len(text)])]
    return [_repeated(piece) for piece in pieces if piece] or [(1, "")]


def _repeated(text: str) -> tuple[int, str]:
    title, rest = _titled(text)
    times = _TIMES.match(folded(rest))
    if not times:
        return 1, text
    return int(times[1]), (f"({title}) " if title else "") + rest[times.end() :]


def _titled(text: str) -> tuple[str, str]:
    found = _TITLE.match(folded(text))
    if found and _starts_label(found[1].strip().partition(" ")[0]):
        return text[1 : found.end() - 1].strip(), text[found.end() :].lstrip()
    return "", text


def _masked(text: str) -> str:
    return _TAG.sub(lambda tag: f"[{'_' * (len(tag[0]) - 2)}]", folded(text))


def _foreign_letters(text: str) -> re.Match[str] | None:
    runs = _LETTERS.finditer(text)
    return next(
        (
            run
            for run in runs
            if not (_NOTATION_LETTERS.fullmatch(run[0]) or _NUMBERED_LETTERS.match(text, run.start()))
        ),
        None,
    )


def _goes_on(notation: str, word: re.Match[str]) -> bool:
    """A word that is notation only for what is around it: the `t` of `6d10 t 8`, or the comma of `{d20 , d12}`."""
    return bool(_NUMBERED_LETTERS.match(notation, word.start())) or (word[0] == "," and "{" in notation)


def _starts_label(word: str) -> bool:
    if _CLEARLY_NOTATION.match(word):
        return False
    return bool(_foreign_letters(word)) or not re.search(rf"[{_NOTATION_SIGNS}a-z]", word)
