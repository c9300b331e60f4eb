"""A disk that is full or read-only stops writing, says so, and stops nothing else."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from io import BytesIO
from random import Random

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError
from django.db.utils import ConnectionHandler
from PIL import Image

from config import environment
from tests.support.cast import Party
from tests.support.faults import full_disk
from tests.support.server import PULSETABLE, ROOT, Server

# Root would write to a read-only file all the same.
HEEDING_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="module")
def party(own_server):
    return Party.gather(own_server.url)


def test_the_manuals_upload_takes_an_image_of_several_megabytes(party):
    photo = BytesIO()
    Image.frombytes("RGB", (1400, 1400), Random(1).randbytes(3 * 1400**2)).save(photo, "JPEG", quality=95)
    assert photo.tell() > 1_600_000
    assert (
        party.gm.call("POST", f"/campaigns/{party.gm.campaign}/props/images", photo.getvalue()).status_code
        == 201
    )


def test_the_health_check_fails_for_just_as_long_as_nothing_can_be_saved(own_server, party):
    pages = party.gm.pages
    with full_disk(own_server):
        assert pages.get("/healthz").status_code == 503
    assert pages.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/campaigns/{campaign}/",
        "/campaigns/{campaign}/chronicle/",
        "/campaigns/{campaign}/chronicle/export/html/",
        "/characters/{character}/",
        "/api/v1/campaigns/{campaign}/export",
        "/api/v1/characters/{character}/export",
    ],
)
def test_reading_and_downloading_go_on_with_a_full_disk(own_server, party, path):
    ren = party.ren
    pages, token = ren.pages, {"Authorization": f"Bearer {ren.token}"}
    with full_disk(own_server):
        assert pages.get(path.format(**vars(ren)), headers=token).status_code == 200


def test_a_log_in_that_is_due_for_renewal_still_reads_with_a_full_disk(own_server, party, settings):
    settings.SECRET_KEY = (own_server.data / "secret-key").read_text()
    pages, codec = party.mika.pages, SessionStore()
    with closing(sqlite3.connect(own_server.data / "pulsetable.sqlite3")) as data, data:
        where, key = "WHERE session_key = ?", pages.cookies["pulsetable_session"]
        [(stored,)] = data.execute(f"SELECT session_data FROM django_session {where}", [key])
        stale = codec.encode(codec.decode(stored) | {"renewed": "2020-01"})
        data.execute(f"UPDATE django_session SET session_data = ? {where}", [stale, key])
    with full_disk(own_server):
        assert pages.get(party.mika.table).status_code == 200


@pytest.mark.parametrize("padding", [0, 3_000_000], ids=["held in memory", "spooled to disk"])
def test_an_import_with_no_room_says_so_and_works_once_there_is(own_server, party, padding):
    gm, pages = party.gm, party.gm.pages
    file = json.dumps(gm.get(f"/campaigns/{gm.campaign}/export")).encode() + b" " * padding
    with full_disk(own_server):
        answers = [gm.call("POST", "/campaigns/import", file), pages.post("/import/", files={"file": file})]
    assert [(each.status_code, "no room on its disk" in each.text) for each in answers] == [(503, True)] * 2
    assert gm.call("POST", "/campaigns/import", file).status_code == 201


def test_a_server_does_not_start_on_read_only_data_and_plays_on_once_it_is_writable(tmp_path):
    server = Server(tmp_path).start()
    try:
        gm = Party.gather(server.url).gm
    finally:
        server.kill()  # which leaves the files that let SQLite open the data read-only
    modes = {path: path.stat().st_mode for path in [*tmp_path.iterdir(), tmp_path]}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    serve = [*HEEDING_PERMISSIONS, *PULSETABLE, "serve", "--data", tmp_path, "--port", "0"]
    refused = subprocess.run(serve, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert f"Can't write in {tmp_path}" in refused.stderr
    for path, mode in modes.items():
        path.chmod(mode)
    with server:
        assert gm.do("say", text="Back again")


@pytest.mark.django_db
def test_a_connection_to_sqlite_that_has_failed_is_opened_afresh(tmp_path):
    database = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
    with closing(database):
        database.cursor().execute("PRAGMA query_only = ON")
        with pytest.raises(OperationalError, match="readonly"):
            database.cursor().execute("CREATE TABLE trial (n)")
        database.close_if_unusable_or_obsolete()
        assert database.cursor().execute("CREATE TABLE trial (n)")
