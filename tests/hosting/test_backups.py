"""Backups, restores, upgrades and the move between databases, by the command line."""

import json
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.hosting.load import Load, whole_log
from tests.support.cast import Party
from tests.support.server import PULSETABLE, ROOT, Server, pulsetable

PICTURE = bytes(range(256))


def succeeds(*arguments, **environment):
    result = pulsetable(*arguments, **environment)
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return result.stdout


def refusal(*arguments, **environment):
    result = pulsetable(*arguments, **environment)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def sql(data, statement, *values):
    with closing(sqlite3.connect(data / "pulsetable.sqlite3", isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()


def contents(data):
    with closing(sqlite3.connect(data / "pulsetable.sqlite3")) as database:
        return list(database.iterdump())


def tampered(backup, copy, member, change):
    with ZipFile(backup) as source, ZipFile(copy, "w") as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == member else source.read(name))
    return copy


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A data folder, and a backup of it that was made in the middle of play."""
    data, file = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("backups") / "friday.zip"
    with Server(data) as server:
        party = Party.gather(server.url).dive()
        party.ren.do("tva.attempt", attribute="force")
        party.ren.do("say", text="Zoë to 李雷:\n'psst'", audience="gm")
        party.ren.page()
        columns = "id, campaign_id, content_type, width, height, size, content"
        image = f"INSERT INTO play_image ({columns}) VALUES ('map', ?, 'image/png', 1, 1, 256, ?)"
        sql(data, image, party.gm.campaign, PICTURE)
        with Load(server.url) as load:
            load.goes_on()
            succeeds("backup", file, "--data", data)
            refused = refusal("restore", file, "--replace", "--data", data)
            load.audit()
        return SimpleNamespace(
            data=data, file=file, party=party, port=server.port, log=party.gm.log(), sheet=party.ren.sheet(),
            next_roll=party.ren.do("roll", expression="1d6")[0], busy=load.clients[0], refused=refused,
        )  # fmt: skip


@pytest.fixture
def data(played, tmp_path):
    return shutil.copytree(played.data, tmp_path / "data")


def test_a_backup_restores_into_either_database_and_play_goes_on(played, install, tmp_path):
    succeeds("restore", played.file, "--data", tmp_path, **install)
    server, party = Server(tmp_path, **install), played.party
    server.port = played.port
    with server:
        *log, notice = party.gm.log()
        assert (log, party.ren.sheet()) == (played.log, played.sheet)
        assert "restored from a backup" in notice["text"]
        assert "psst" in party.ren.page().text, "A guest's cookie still works"

        roll = party.ren.do("roll", expression="1d6")[0]
        assert party.gm.log()[-1] == roll
        assert roll["facts"]["proof"]["secret"] != played.next_roll["facts"]["proof"]["secret"]

        # The busy table was caught at one moment: its log and its ledger agree.
        gm = played.busy.caller
        *saved, _ = whole_log(gm)
        assert saved == played.busy.entries[: len(saved)]
        awards = [entry for entry in saved if entry["kind"] == "adjust"]
        assert gm.get(f"/characters/{awards[0]['character']}")["sheet"]["xp"] == len(awards)
        assert server.errors == ""


def test_every_row_comes_back_the_same_from_postgresql(played, services, tmp_path):
    hosted, there, back = services.new_install(), tmp_path / "there", tmp_path / "back"
    succeeds("restore", played.file, "--data", there, **hosted)
    succeeds("restore", played.file, "--replace", "--data", there, **hosted)
    succeeds("backup", tmp_path / "moved.zip", "--data", there, **hosted)
    succeeds("restore", tmp_path / "moved.zip", "--data", back)
    assert sql(back, "SELECT content FROM play_image") == [(PICTURE,)]
    for query in (
        "SELECT * FROM characters_person ORDER BY id",
        "SELECT * FROM django_session ORDER BY session_key",
        "SELECT id, key, at, undone, effects IS NULL FROM play_command ORDER BY id LIMIT 15",
    ):
        assert sql(back, query) == sql(played.data, query)


def test_a_backup_is_readable_by_its_owner_alone(played):
    assert stat.S_IMODE(played.file.stat().st_mode) == 0o600


def test_a_restore_is_refused_under_a_running_server(played):
    assert "Stop it first" in played.refused


def test_a_restore_is_refused_under_a_server_on_another_machine(played, two_machines, tmp_path):
    url = two_machines[0].environment["DATABASE_URL"]
    assert "Stop it first" in refusal(
        "restore", played.file, "--replace", "--data", tmp_path, DATABASE_URL=url
    )


def test_a_restore_replaces_data_only_when_asked_and_keeps_what_it_replaced(played, data):
    before, [(entries,)] = contents(data), sql(data, "SELECT count(*) FROM play_entry")
    assert "--replace" in refusal("restore", played.file, "--data", data)
    assert contents(data) == before

    said = succeeds("restore", played.file, "--replace", "--data", data)
    [kept] = (data / "backups").iterdir()
    assert str(kept) in said
    with ZipFile(kept) as zipped:
        assert json.loads(zipped.read("manifest.json"))["rows"]["play_entry"] == entries
    assert sql(data, "SELECT * FROM play_entry WHERE id = ?", played.next_roll["id"]) == []


@pytest.mark.parametrize(
    ("member", "change", "reason"),
    [
        ("tables/play_entry.jsonl", lambda text: b"".join(text.splitlines(True)[:-1]), "damaged"),
        ("manifest.json", lambda text: b'{"pulsetable_backup": 2}', "newer Pulsetable"),
        ("manifest.json", lambda text: text.replace(b"0001_initial", b"0099_later"), "newer Pulsetable"),
    ],
)
def test_a_damaged_or_newer_backup_changes_nothing(played, data, tmp_path, member, change, reason):
    before, file = contents(data), tampered(played.file, tmp_path / "bad.zip", member, change)
    assert reason in refusal("restore", file, "--replace", "--data", data)
    assert contents(data) == before


def test_a_backup_never_overwrites_anything_but_a_backup(played, data):
    assert "is not a backup" in refusal("backup", data / "secret-key", "--data", data)
    assert (data / "secret-key").read_text() == (played.data / "secret-key").read_text()


def test_a_mistyped_folder_makes_no_empty_backup(tmp_path):
    assert "nothing to back up" in refusal("backup", tmp_path / "file.zip", "--data", tmp_path / "typo")
    assert not (tmp_path / "file.zip").exists()


def test_an_upgrade_backs_up_first_and_that_backup_restores(tmp_path):
    data = tmp_path / "older"
    shutil.unpack_archive(ROOT / "tests/hosting/releases/0.1.0/data.zip", data)
    with Server(data) as server:
        [saved] = (data / "backups").iterdir()
        assert str(saved) in server.greeting
    with ZipFile(saved) as zipped:
        assert "tables/characters_device.jsonl" not in zipped.namelist()

    succeeds("restore", saved, "--data", tmp_path / "again")
    for query in ("SELECT * FROM characters_character ORDER BY id", "SELECT * FROM django_session"):
        assert sql(tmp_path / "again", query) == sql(data, query)


def test_data_from_a_newer_version_is_refused_untouched(data):
    sql(
        data, "INSERT INTO django_migrations (app, name, applied) VALUES ('play', '0099_later', '2030-01-01')"
    )
    before = {file.name: file.read_bytes() for file in data.iterdir()}
    # Not forked: SQLite clears its side files away as Python exits, which a fork skips.
    result = subprocess.run(
        [*PULSETABLE, "serve", "--port", "0", "--data", data], cwd=ROOT, capture_output=True
    )
    assert (result.returncode, b"Traceback" in result.stderr) == (1, False)
    assert b"newer Pulsetable" in result.stderr
    assert {file.name: file.read_bytes() for file in data.iterdir()} == before
