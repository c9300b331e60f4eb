"""Finding a typed `/command`, however it is spelled. One that is missed could send a secret to the table."""

import re
import unicodedata
from collections.abc import Iterator

from rules.dice.typed import folded
from rules.refusals import Refusal

ROLLS = {
    **dict.fromkeys(["/r", "/roll", "!r", "!roll"]),
    **dict.fromkeys(["/gr", "/gmroll"], "gm"),
    **dict.fromkeys(["/br", "/blindroll"], "blind"),
    **dict.fromkeys(["/sr", "/selfroll"], "self"),
}
"""With the audience that each names."""
WHISPERS = ("/w", "/whisper")
EMOTE = "/me"

# The last are other chat programs' whispers.
_SECRET = {*WHISPERS, *filter(ROLLS.get, ROLLS), "/gm", "/dm", "/pm", "/msg", "/tell"}
_COMMAND = re.compile(r"[/!\\][^\W\d_]{0,40}")
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def _is_unseen(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Mn") or character in _BLANK_LETTERS


def trimmed(text: str) -> str:
    """An unseen character before `/w` must not turn a whisper into talk."""
    seen = (place for place, each in enumerate(text) if not (each.isspace() or _is_unseen(each)))
    return text[next(seen, len(text)) :].rstrip()


def unescaped(text: str) -> str:
    return text[1:] if folded(text[:2]) == "//" else text


def split_command(text: str) -> tuple[str | None, str]:
    """The command that starts `text`, known or not, and the rest."""
    start = folded(text[:41])
    found = _COMMAND.match(start)
    if not found or start.startswith("//"):
        return None, text
    command = found[0]
    if not (command.startswith("/") or command in ROLLS or f"/{command[1:]}" in _SECRET):
        return None, text
    return command, trimmed(text[found.end() :])


def check_later_lines(text: str) -> None:
    for line in _outside_code_blocks(text.splitlines()):
        seen = "".join(each for each in trimmed(line)[:80] if each.isspace() or not _is_unseen(each))
        command, _ = split_command(seen)
        is_known = command and (command in (*ROLLS, EMOTE) or f"/{command[1:]}" in _SECRET)
        if is_known and not seen.startswith(f"{command}/"):  # `/r/rpg` is a place.
            raise Refusal(
                f"{command} works only at the start of a message, so nothing was sent. "
                "Send that line by itself, or quote it between two lines of ```.",
                field="text",
            )


def _outside_code_blocks(lines: list[str]) -> Iterator[str]:
    """After the first. A block that is never closed shields nothing."""
    fence = ""
    held: list[str] = []
    for number, line in enumerate(lines):
        found = _FENCE.match(line)
        if not fence and found:
            fence = found[1]
        elif fence and found and found[1].startswith(fence) and line.strip() == found[1]:
            fence, held = "", []
        elif fence:
            held.append(line)
        elif number:
            yield line
    yield from held
