"""Keeps this version's data folder and a backup of it: python -m tests.hosting.releases.make"""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django

from tests.hosting.load import whole_log
from tests.hosting.releases.interface import offered
from tests.support.campaigns import SCRIPTS, play_everything
from tests.support.server import Server, pulsetable

_NEVER_LOG_OUT = "UPDATE django_session SET expire_date = '2999-01-01 00:00:00'"


def _as_seen_by(caller):
    """What must still be true for this person in any later version."""
    api = f"/campaigns/{caller.campaign}"
    images = filter(None, (prop["image"] for prop in caller.get(f"{api}/props")["props"]))
    return {
        "token": caller.token,
        "cookie": caller.pages.cookies["pulsetable_session"],
        "campaign": caller.campaign,
        "character": caller.character,
        "sheet": caller.character and caller.sheet(),
        "log": [entry["text"] for entry in whole_log(caller)],
        "images": {
            image: sha256(caller.call("GET", f"{api}/props/images/{image}").content).hexdigest()
            for image in images
        },
    }


def make(kept, data):
    with Server(data) as server:
        troupes = [play_everything(game, server.url) for game in SCRIPTS]
        people = [_as_seen_by(each) for troupe in troupes for each in (troupe.gm, troupe.ren)]
    kept.mkdir(exist_ok=True)
    (kept / "people.json").write_text(json.dumps(people, ensure_ascii=False, indent=1) + "\n", "utf-8")
    (kept / "interface.json").write_text(json.dumps(offered(), separators=(",", ":")), "utf-8")
    with closing(sqlite3.connect(data / "pulsetable.sqlite3")) as database:
        database.executescript(_NEVER_LOG_OUT + "; VACUUM")
    pulsetable("backup", kept / "backup.zip", "--data", data).check_returncode()
    with ZipFile(kept / "data.zip", "w", ZIP_DEFLATED) as zipped:
        for name in ("pulsetable.sqlite3", "secret-key"):
            zipped.write(data / name, name)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as folder:
        make(Path(__file__).parent / version("pulsetable"), Path(folder))
