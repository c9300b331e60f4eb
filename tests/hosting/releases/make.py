"""Keeps this version's data folder, backup, files and interface: python -m tests.hosting.releases.make"""

import json
import os
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

import django

from tests.hosting.load import whole_log
from tests.hosting.releases import leftovers
from tests.hosting.releases.interface import ROOT, offered
from tests.support.campaigns import SCRIPTS, play_everything
from tests.support.moving import body_of, exported
from tests.support.server import Server, pulsetable
from tests.support.vaults import taken_out, zipped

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
        "file": _kept_of(exported(caller)),
        "links": [
            urlsplit(each["url"]).path for each in caller.get(f"{api}/shares")["shares"] if each.get("url")
        ],
    }


def _kept_of(file):
    """The parts of their campaign file that show what a release keeps besides sheets and the log."""
    return {
        "campaign": {name: file["campaign"][name] for name in ("pitch", "next_session")},
        "characters": [{"portrait": each.get("portrait")} for each in file["characters"]],
        "cases": [{name: each[name] for name in ("title", "state")} for each in file["cases"]],
        "props": [{name: value for name, value in each.items() if value} for each in file["props"]],
        "entries": [
            {"facts": each["facts"]} if "mentions" in each["facts"] else {} for each in file["entries"]
        ],
    }


def _files_of(troupe, case):
    gm, ren = troupe.gm, troupe.ren
    files = {
        "campaign.json": body_of(gm.call("GET", f"/campaigns/{gm.campaign}/export")),
        "character.json": body_of(ren.call("GET", f"/characters/{ren.character}/export")),
    }
    if troupe.game == "custom":
        files |= {
            "case.zip": taken_out(gm, case),
            "rules.toml": body_of(gm.pages.get(f"{gm.table}rules/file/")),
        }
    return {f"{troupe.game}/{name}": content for name, content in files.items()}


def make(kept, data):
    with Server(data) as server:
        troupes = [play_everything(game, server.url) for game in SCRIPTS]
        files = {}
        for troupe in troupes:
            files |= _files_of(troupe, leftovers.leave(troupe))
        people = [_as_seen_by(each) for troupe in troupes for each in (troupe.gm, troupe.ren)]
    kept.mkdir(exist_ok=True)
    (kept / "files.zip").write_bytes(zipped(files))
    (kept / "people.json").write_text(json.dumps(people, ensure_ascii=False) + "\n", "utf-8")
    (kept / "interface.json").write_text(json.dumps(offered(), separators=(",", ":")), "utf-8")
    with closing(sqlite3.connect(data / "pulsetable.sqlite3")) as database:
        database.executescript(_NEVER_LOG_OUT + "; VACUUM")
    pulsetable("backup", kept / "backup.zip", "--data", data).check_returncode()
    with ZipFile(kept / "data.zip", "w", ZIP_DEFLATED) as archive:
        for name in ("pulsetable.sqlite3", "secret-key"):
            archive.write(data / name, name)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    # Not the installed metadata: it may still name the last release, whose folder must not change.
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with tempfile.TemporaryDirectory() as folder:
        make(Path(__file__).parent / version, Path(folder))
