"""The cases that a game brings with it. They come in as any other folder of notes does."""

import inspect
from pathlib import Path
from tempfile import TemporaryDirectory

from characters.games import game_named
from characters.sheets.rows import server_dice
from rules import Refusal
from sessions.files.cases.importing import Imported, import_case
from sessions.models import Seat


def add_shipped_case(gm: Seat) -> Imported:
    game = game_named(gm.campaign.game)
    if game.shipped_case is None:
        raise Refusal(f"{game.title} has no ready-made case.")
    return import_case(gm, Path(inspect.getfile(type(game))).with_name(game.shipped_case))


def add_drafted_case(gm: Seat) -> Imported:
    game = game_named(gm.campaign.game)
    if game.draft_case is None:
        raise Refusal(f"{game.title} has no tables to roll a case on.")
    with TemporaryDirectory() as folder:
        for title, markdown in game.draft_case(server_dice()).items():
            Path(folder, f"{title}.md").write_text(markdown, encoding="utf-8")
        return import_case(gm, Path(folder))
