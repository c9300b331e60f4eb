"""Definitions to play at once, or to start from."""

import tomllib
from importlib.resources import files

BLANK = "blank"
_ABOUT = {
    "d6_pool": "A d6 pool with stress and position, after Forged in the Dark",
    "2d6_moves": "2d6 moves, after Powered by the Apocalypse",
    "approaches": "Fudge dice and approaches, after Fate Accelerated",
    "challenge_dice": "An action die against two challenge dice, with an oracle for playing alone, after Ironsworn",
    "heart_rate": "Every roll raises your heart rate",
    BLANK: "One stat, one track and one move, to make your own",
}
PRESETS = {key: files(__name__).joinpath(f"{key}.toml").read_text("utf-8") for key in _ABOUT}
PITCHES = {key: (tomllib.loads(PRESETS[key])["title"], about) for key, about in _ABOUT.items()}
