"""Every way of getting a `pulsetable`, and of starting it."""

import os
import re
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from ifaddr import IP, Adapter

from characters.plumbing import addresses
from tests.support.cast import Party, soup
from tests.support.forks import Forked
from tests.support.programs import find_program
from tests.support.server import ROOT, Server, manage, pulsetable
from tests.support.services import free_port, is_open
from tests.support.sockets import stream
from tests.support.waiting import eventually

SHIPPED = ("config", "characters", "sessions", "rules", "templates", "static")


def run(*command, cwd, **environment):
    result = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def repository(folder):
    """Of the files as they are now, committed or not."""
    git = [find_program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    clone = shutil.copytree(
        ROOT, folder / "clone", ignore=shutil.ignore_patterns(".*", "__pycache__", "tests")
    )
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *step, cwd=clone)
    return f"git+{clone.as_uri()}"


def files_under(root):
    found = (path for folder in SHIPPED for path in (root / folder).rglob("*") if path.is_file())
    return {path.relative_to(root) for path in found if "__pycache__" not in path.parts}


@pytest.mark.parametrize("source", [wheel, repository])
def test_an_installed_pulsetable_has_every_file_and_opens_a_shipped_case_away_from_the_checkout(
    source, tmp_path
):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    # It borrows this environment's libraries, but not its link to the checkout, and so needs no network.
    packages = next(home.glob("lib/*/site-packages"))
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", "--no-compile"]
    run(home / "bin/python", "-m", "pip", "install", *offline, source(tmp_path), cwd=home, PYTHONPATH="")

    with Server(tmp_path / "data", command=[home / "bin/pulsetable"], cwd=home, PYTHONPATH="") as server:
        gm = Party.gather(server.url).gm
        assets = [tag.get("href") or tag["src"] for tag in gm.page().select("link[href], script[src]")]
        assert len(assets) > 5
        assert {gm.pages.get(asset).status_code for asset in assets} == {200}
        case = gm.page(gm.pages.post(f"{gm.table}cases/ready-made/").headers["Location"])
        (listed,) = gm.get(f"/campaigns/{gm.campaign}/cases")["cases"]
        assert listed["title"] in case.text
        assert any(prop["image"] for prop in gm.get(f"/campaigns/{gm.campaign}/library")["props"])
        assert server.errors == ""
    assert files_under(packages) == files_under(ROOT)
    where = run(home / "bin/python", "-c", "import config; print(config.__file__)", cwd=home, PYTHONPATH="")
    assert Path(where.strip()).is_relative_to(packages)


def test_manage_py_migrates_and_serves_with_sockets(tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "config.settings", "PULSETABLE_DATA": str(tmp_path)}
    for command in (["migrate"], ["makemigrations", "--check", "--dry-run"]):
        result = manage(*command, **settings)
        assert result.returncode == 0, result.stdout + result.stderr
    port = free_port()
    command = [sys.executable, "manage.py", "runserver", "--noreload", f"127.0.0.1:{port}"]
    with (tmp_path / "output").open("w") as output:
        process = Forked(command, cwd=ROOT, env=os.environ | settings, stdout=output, stderr=output)
    try:
        eventually(lambda: is_open(port))
        with stream(Party.gather(f"http://127.0.0.1:{port}").ren) as line:
            assert line.do("say", text="Hello")["status"] == 200
    finally:
        process.terminate()
        process.wait(30)


@pytest.fixture
def networks(monkeypatch, settings):
    """As `--host 0.0.0.0` on a laptop with Docker, a VPN and Wi-Fi."""
    settings.LISTEN_HOST = "0.0.0.0"
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "wg0": "10.8.0.2",
        "wlan0": "192.168.1.20",
    }
    adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)


def seats_page(party, host):
    return soup(party.gm.pages.get(f"{party.gm.table}seats/", headers={"Host": host}))


@pytest.mark.parametrize(
    ("browser_says", "invite_says"),
    [
        ("localhost:8000", "192.168.1.20:8000"),
        ("0.0.0.0:8000", "192.168.1.20:8000"),
        ("laptop.local:8000",) * 2,
    ],
)
def test_on_every_interface_the_invite_has_an_address_that_friends_can_reach(
    party, networks, browser_says, invite_says
):
    link = seats_page(party, browser_says).select_one("#shared-link")["value"]
    assert link == f"http://{invite_says}/join/{party.gm.invite}/"


@pytest.mark.parametrize(
    ("name", "address", "prefix"),
    [
        ("wg0", "192.168.2.2", 24),
        ("WireGuard Tunnel", "192.168.2.2", 24),
        ("TAP-Windows Adapter V9", "192.168.2.2", 24),
        ("Cisco AnyConnect Virtual Miniport Adapter", "192.168.2.2", 24),
        ("bridge100", "192.168.64.1", 24),
        ("Ethernet 2", "192.168.56.1", 24),
        ("office", "192.168.2.2", 32),
        ("en7", "100.101.102.103", 10),
    ],
)
def test_a_vpn_or_a_virtual_adapter_comes_after_the_wifi(monkeypatch, settings, name, address, prefix):
    settings.LISTEN_HOST = "::"
    found = [
        Adapter(name, name, [IP(address, prefix, name)]),
        Adapter("en0", "en0", [IP("172.20.1.9", 24, "en0")]),
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    assert addresses.for_friends() == ["172.20.1.9", address]


def test_with_a_tunnel_and_a_network_the_invite_says_which_link_works_from_where(
    party, networks, settings, tmp_path
):
    assert "works on your network only" in seats_page(party, "localhost:8000").text
    settings.TUNNEL_FILE = tmp_path / "tunnel.json"
    settings.TUNNEL_FILE.write_text('{"origin": "https://laptop.tailnet.ts.net", "carrier": "Tailscale"}')
    page, path = seats_page(party, "localhost:8000"), f"/join/{party.gm.invite}/"
    assert [field["value"] for field in page.select(".shared-link input")] == [
        f"https://laptop.tailnet.ts.net{path}",
        f"http://192.168.1.20:8000{path}",
    ]
    assert "works from anywhere" in page.text
    assert "same next time" in page.text
    assert "192.168" not in str(seats_page(party, "laptop.tailnet.ts.net"))


def test_on_loopback_the_invite_says_that_it_reaches_nobody_else(party):
    assert "works only on this computer" in seats_page(party, "localhost:8000").text


def test_the_host_option_reaches_the_invite_and_the_greeting(tmp_path):
    wifi = "ifaddr.get_adapters = lambda: [ifaddr.Adapter('w', 'w', [ifaddr.IP('192.168.1.20', 24, 'w')])]"
    stay_on_loopback = "listen = server.listen; server.listen = lambda host, port: listen('127.0.0.1', port)"
    program = f"import ifaddr; from config import cli, server; {wifi}; {stay_on_loopback}; cli.main()"
    with Server(tmp_path, "--host", "0.0.0.0", command=[sys.executable, "-c", program]) as server:
        gm = Party.gather(server.url).gm
        link = gm.page(f"{gm.table}seats/").select_one("#shared-link")["value"]
    assert link == f"http://192.168.1.20:{server.port}/join/{gm.invite}/"
    assert (
        f"Pulsetable is at {server.url}/" in server.greeting
    )  # As without it, so the GM's cookie still works.
    assert f"Friends on your network can use http://192.168.1.20:{server.port}/" in server.greeting


@pytest.mark.parametrize(
    ("setting", "sentence"),
    [
        ({"PULSETABLE_SIGN_UPS": "maybe"}, "PULSETABLE_SIGN_UPS must be on or off"),
        ({"DATABASE_URL": "mysql://localhost/x"}, "DATABASE_URL must look like"),
        (
            {"DATABASE_URL": "postgres://me:CANARY@%2Fno-such-folder/x"},
            "Can't use the database: .*no-such-folder",
        ),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_reason(tmp_path, setting, sentence):
    result = pulsetable("serve", "--port", 0, "--data", tmp_path, **setting)
    assert result.returncode == 1
    assert re.match(sentence, result.stderr), result.stderr
    assert "CANARY" not in result.stderr
