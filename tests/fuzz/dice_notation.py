"""Fuzzes dice notation and the composer's commands. See docs/contributing.md for the command."""

import sys
import time

import atheris

with atheris.instrument_imports(include=["rules", "lark"]):
    from tests.rules.dice.promises import PIECES, check_any_text

check_any_text("1d20")  # Builds the parser, so that the first input isn't charged for it.
slowest = 0.0


def check(data):
    """Reads the bytes as text, then as pieces of notation, which reach further into the grammar."""
    global slowest
    for text in (data.decode(errors="replace"), "".join(PIECES[byte % len(PIECES)] for byte in data)):
        started = time.process_time()
        check_any_text(text)
        if (spent := time.process_time() - started) > slowest:
            slowest = spent
            print(f"Slowest so far, {spent * 1000:.1f} ms: {text!r}", flush=True)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
