"""`serve --share`, against stand-ins for both tunnels. The real programs are never run."""

import json
import os
import signal
import sys
from itertools import pairwise
from pathlib import Path

import psutil
import pytest
import segno

from config import terminal
from config.sharing import tunnels
from tests.support.cast import Caller
from tests.support.server import Server, pulsetable
from tests.support.tunnels import StandIns
from tests.support.waiting import eventually

FIRST = {"tailscale": "https://first.tailnet.ts.net", "cloudflared": "https://first.trycloudflare.com"}


def shared(tmp_path, stand_ins, *options, **settings):
    return Server(tmp_path / "data", "--share", *options, **stand_ins.environment, **settings)


def refusal(tmp_path, stand_ins, *options, **settings):
    result = pulsetable(
        "serve", "--port", 0, "--data", tmp_path, *options, **stand_ins.environment, **settings
    )
    assert result.returncode == 1, result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


def invite_of(gm):
    return gm.page(f"{gm.table}seats/").select_one("#shared-link")["value"]


def news_for(gm):
    return gm.page(f"{gm.table}seats/address/").text.strip()


def test_cloudflared_is_waited_for_restarted_and_followed_to_its_new_address(tmp_path):
    stand_ins = StandIns(tmp_path, "cloudflared")
    stand_ins.set("hold")
    with shared(tmp_path, stand_ins, "--sign-ups", "open") as server:
        gm = Caller("Gail", server.url).found()
        eventually(lambda: stand_ins.has("asked"))
        assert "trycloudflare" not in server.said + invite_of(gm)
        assert "can't reach this table" in news_for(gm)

        stand_ins.clear("hold")
        server.says("Friends anywhere can reach it at https://first.trycloudflare.com/")
        assert "Cloudflare carries the traffic, and can read it" in server.said
        assert "\n".join(terminal.qr_code("https://first.trycloudflare.com/")) in server.said
        assert (news_for(gm), invite_of(gm)) == ("", f"https://first.trycloudflare.com/join/{gm.invite}/")
        command = stand_ins.runs[0]["command"]
        given = dict(pairwise(command))
        assert (given["--url"], given["--protocol"]) == (server.url, "auto")
        assert "ingress" not in Path(given["--config"]).read_text()

        stand_ins.set("hold")  # It loses the network, and finds it again by itself.
        server.says("The tunnel is down")
        stand_ins.clear("hold")
        server.says("open again, at the same address")
        assert len(stand_ins.runs) == 1

        stand_ins.set("name", "second")
        stand_ins.set("fail", "no network")
        stand_ins.crash()
        eventually(lambda: len(stand_ins.runs) > 1 and not stand_ins.alive)
        assert "can't reach this table" in news_for(gm)
        stand_ins.clear("fail")
        server.says("https://second.trycloudflare.com/\nThe address has changed")
        assert "address has changed" in news_for(gm)
        assert invite_of(gm) == f"https://second.trycloudflare.com/join/{gm.invite}/"
        assert news_for(gm) == ""
    assert stand_ins.alive == []
    assert "CANARY" not in server.said
    assert server.errors == ""


def test_tailscale_is_preferred_asks_for_approval_and_keeps_its_address_until_the_carrier_changes(tmp_path):
    stand_ins = StandIns(tmp_path, "tailscale", "cloudflared")
    stand_ins.set("hold")
    with shared(tmp_path, stand_ins) as server:
        server.says("Open https://login.tailscale.com/f/funnel?node=n1")
        assert "ts.net" not in server.said
        stand_ins.clear("hold")
        server.says(
            "Friends anywhere can reach it at https://first.tailnet.ts.net/\nTailscale carries the traffic"
        )
        stand_ins.crash()
        server.says("open again, at the same address")
        assert [run["command"] for run in stand_ins.runs] == [["tailscale", "funnel", str(server.port)]] * 2
    assert "changed" not in server.said
    stand_ins.set("logged-out")
    with server:
        server.says("https://first.trycloudflare.com/")
        assert "The address has changed" in server.said


@pytest.mark.parametrize(
    ("program", "ending"),
    [
        ("cloudflared", signal.SIGINT),
        ("tailscale", signal.SIGTERM),
        ("tailscale", signal.SIGHUP),
        ("tailscale", signal.SIGKILL),
    ],
)
def test_however_the_server_ends_it_leaves_no_process_behind(tmp_path, program, ending):
    stand_ins = StandIns(tmp_path, program)
    with shared(tmp_path, stand_ins) as server:
        server.says(FIRST[program])
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert stand_ins.alive[0] in [each.pid for each in family]
        os.killpg(server.process.pid, ending)  # The whole group, as a terminal does.
        status = server.process.wait(30)
        if ending == signal.SIGKILL:
            eventually(lambda: not stand_ins.alive)
        else:
            assert (status, [each for each in family if each.is_running()]) == (0, [])
            assert json.loads((server.data / "tunnel.json").read_text())["up"] is False
    assert "is down" not in server.said
    assert server.errors == ""


def test_several_workers_know_the_address_and_take_the_tunnel_with_them(tmp_path, services):
    stand_ins = StandIns(tmp_path, "tailscale")
    with shared(
        tmp_path, stand_ins, "--workers", "2", "--sign-ups", "open", **services.new_install()
    ) as server:
        server.says(FIRST["tailscale"])
        assert invite_of(Caller("Gail", server.url).found()).startswith(FIRST["tailscale"])
    assert (stand_ins.alive, server.errors) == ([], "")


@pytest.mark.parametrize("program", FIRST)
def test_a_tunnel_that_fails_at_the_start_stops_the_server_with_its_own_words(tmp_path, program):
    stand_ins = StandIns(tmp_path, program)
    stand_ins.set("fail", "Access denied")
    assert (
        refusal(tmp_path, stand_ins, "--share")
        == f"Can't share: {program} stopped. It said:\n    Access denied\n"
    )


def test_a_tunnel_that_is_never_ready_is_given_up(tmp_path):
    stand_ins = StandIns(tmp_path, "tailscale")
    stand_ins.set("hold")
    hasty = "from config import cli, sharing; sharing.tunnels.Tailscale.patience_seconds = 2; cli.main()"
    server = shared(tmp_path, stand_ins, command=[sys.executable, "-c", hasty])
    server.begin()
    assert server.process.wait(60) == 1
    assert "tailscale was not ready after 2 seconds" in server.errors
    assert stand_ins.alive == []


@pytest.mark.parametrize(
    ("options", "settings", "sentence"),
    [
        (["--share", "tailscale"], {}, "tailscale is not on the PATH"),
        (["--share", "ngrok"], {}, "--share takes tailscale or cloudflare"),
        (["--share", "--host", "127.0.0.2"], {}, "leave out --host"),
        (["--share"], {"PULSETABLE_PUBLIC_URL": "https://example.org"}, "unset PULSETABLE_PUBLIC_URL"),
        (["--share"], {"PULSETABLE_DEBUG": "on"}, "Debug pages show secrets"),
    ],
)
def test_what_cannot_be_shared_is_refused_before_any_tunnel_starts(tmp_path, options, settings, sentence):
    stand_ins = StandIns(tmp_path, "cloudflared")
    assert sentence in refusal(tmp_path, stand_ins, *options, **settings)
    assert stand_ins.runs == []


@pytest.mark.parametrize(
    ("platform", "ways"),
    [
        ("win32", ["winget install --id Tailscale.Tailscale", "winget install --id Cloudflare.cloudflared"]),
        ("darwin", ["tailscale.com/download/mac", "brew install cloudflared"]),
        ("linux", ["tailscale.com/download/linux", "pkg.cloudflare.com"]),
    ],
)
def test_with_neither_installed_it_says_how_to_get_each_on_this_system(monkeypatch, platform, ways):
    monkeypatch.setattr(tunnels.shutil, "which", lambda program: None)
    with monkeypatch.context() as patch, pytest.raises(tunnels.NoTunnel) as refused:  # noqa: PT012
        patch.setattr(sys, "platform", platform)
        tunnels.find(tunnels.TUNNELS)
    assert [way for way in ways if way not in str(refused.value)] == []


def test_the_terminals_qr_code_has_the_squares_of_its_link():
    light = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}
    lines = terminal.qr_code(FIRST["tailscale"])
    rows = [[light[block][half] for block in line] for line in lines for half in (0, 1)]
    expected = [list(row) for row in segno.make(FIRST["tailscale"], error="m").matrix_iter(border=2)]
    assert rows[: len(expected)] == expected
