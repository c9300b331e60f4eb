"""The data folder and the backup of every release still open, and play goes on in them."""

import json
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

import httpx
import pytest

from tests.hosting.load import whole_log
from tests.hosting.releases.playing_on import play_on
from tests.support.cast import Caller
from tests.support.moving import exported
from tests.support.server import Server, pulsetable

RELEASES = {file.parent.name: file.parent for file in Path(__file__).parent.glob("releases/*/data.zip")}


class Returning(Caller):
    def __init__(self, url, kept):
        self.url, self.token, self.campaign, self.character = (
            url,
            kept["token"],
            kept["campaign"],
            kept["character"],
        )
        self.pages = self._http
        self.pages.cookies["pulsetable_session"] = kept["cookie"]


def as_far_as(kept, now):
    """`now`, without the keys that a later version has added."""
    if isinstance(kept, dict) and isinstance(now, dict):
        return {name: as_far_as(value, now.get(name)) for name, value in kept.items()}
    if isinstance(kept, list) and isinstance(now, list) and len(kept) == len(now):
        return list(map(as_far_as, kept, now))
    return now


def check_everyone_finds_their_campaign(server, release):
    people = json.loads((release / "people.json").read_text("utf-8"))
    callers = [Returning(server.url, kept) for kept in people]
    for caller, kept in zip(callers, people, strict=True):
        assert [entry["text"] for entry in whole_log(caller)][: len(kept["log"])] == kept["log"]
        if caller.character:
            assert caller.sheet().items() >= kept["sheet"].items()
        for image, digest in kept["images"].items():
            content = caller.call("GET", f"/campaigns/{caller.campaign}/props/images/{image}").content
            assert sha256(content).hexdigest() == digest
        assert caller.pages.get(caller.table).status_code == 200
        if "file" in kept:
            file = exported(caller)
            del file["entries"][len(kept["file"]["entries"]) :]  # A restore is told to the table.
            assert as_far_as(kept["file"], file) == kept["file"]
        for link in kept.get("links", ()):
            assert "The Trieste Files" in httpx.get(server.url + link, trust_env=False).text
    for gm, ren in zip(callers[::2], callers[1::2], strict=True):
        play_on(gm, ren)
    assert any(kept["images"] for kept in people)
    assert server.errors == ""


def test_this_release_is_kept():
    assert version("pulsetable") in RELEASES, "Run python -m tests.hosting.releases.make"


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_data_folder_opens(release, tmp_path):
    with ZipFile(RELEASES[release] / "data.zip") as zipped:
        zipped.extractall(tmp_path)
    with Server(tmp_path) as server:
        check_everyone_finds_their_campaign(server, RELEASES[release])


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_backup_restores(release, install, tmp_path):
    restored = pulsetable("restore", RELEASES[release] / "backup.zip", "--data", tmp_path, **install)
    assert restored.returncode == 0, restored.stderr
    with Server(tmp_path, **install) as server:
        check_everyone_finds_their_campaign(server, RELEASES[release])
