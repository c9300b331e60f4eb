"""The two programs that can open a tunnel: how to start each, and how it says that it is ready."""

import json
import shutil
import socket
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

import httpx
from django.conf import settings
from django.core.management import CommandError


class NoTunnel(CommandError):
    pass


class Tunnel(ABC):
    carrier: ClassVar[str]
    program: ClassVar[str]
    terms: ClassVar[str]
    """Who carries the traffic, and what they can see."""
    offer: ClassVar[str]
    installing: ClassVar[dict[str, str]]
    """By `sys.platform`, with Linux standing for all the others."""
    patience_seconds: ClassVar[float]
    """How long it may go without being ready before it is given up."""

    def __init__(self) -> None:
        path = shutil.which(self.program)
        if path is None:
            how = self.installing.get(sys.platform, self.installing["linux"])
            raise NoTunnel(f"{self.program} is not on the PATH. {self.offer} To get it:\n    {how}")
        self.path = path

    @abstractmethod
    def command(self, port: int) -> list[str]: ...

    @abstractmethod
    def origin(self, said: Iterable[str]) -> str | None:
        """Its address, for as long as it is ready. `said` is the last lines that it printed."""

    def request(self, said: Iterable[str]) -> str | None:
        """What the host must do before it can be ready, if anything."""
        return None


class Tailscale(Tunnel):
    carrier, program = "Tailscale", "tailscale"
    terms = "Tailscale carries the traffic, still encrypted. The address is the same every time."
    offer = "It needs a free account, and its address is the same every time."
    installing = {
        "win32": "winget install --id Tailscale.Tailscale",
        "darwin": "https://tailscale.com/download/mac, then install its command line from its settings",
        "linux": "https://tailscale.com/download/linux, then: sudo tailscale up --operator=$USER",
    }
    patience_seconds = 15 * 60  # Its first use waits for the host to approve it.

    def __init__(self) -> None:
        super().__init__()
        self._name = self._own_name()

    def _own_name(self) -> str:
        try:
            asked = subprocess.run([self.path, "status", "--json"], capture_output=True, timeout=20)
            status = json.loads(asked.stdout)
            name = str(status["Self"]["DNSName"]).removesuffix(".")
            if name and status.get("BackendState", "Running") == "Running":
                return name
        except (OSError, subprocess.TimeoutExpired, ValueError, LookupError, TypeError):
            pass
        raise NoTunnel(
            "Tailscale is installed, but not connected. Open its app and log in, or run: tailscale up"
        )

    def command(self, port: int) -> list[str]:
        self._name = self._own_name()
        return [self.path, "funnel", str(port)]

    def origin(self, said: Iterable[str]) -> str | None:
        origin = f"https://{self._name}"
        ready = any(line.startswith(("Available on the internet", origin)) for line in said)
        return origin if ready else None

    def request(self, said: Iterable[str]) -> str | None:
        links = (word for line in said for word in line.split() if word.startswith("https://login."))
        return next((f"Tailscale needs you to allow this, once. Open {link}" for link in links), None)


class Cloudflare(Tunnel):
    carrier, program = "Cloudflare", "cloudflared"
    terms = (
        "Cloudflare carries the traffic, and can read it, whispers included. The address is new every time, "
        "and Cloudflare does not promise that it stays up."
    )
    offer = "It needs no account, and its address is new every time."
    installing = {
        "win32": "winget install --id Cloudflare.cloudflared",
        "darwin": "brew install cloudflared",
        "linux": "https://pkg.cloudflare.com has a package for your distribution",
    }
    patience_seconds = 120  # It reconnects by itself, and starting it again costs the address.

    def command(self, port: int) -> list[str]:
        # Ingress rules in the host's own config.yml would override --url.
        config = settings.DATA_DIR / "cloudflared.yml"
        config.write_text("no-autoupdate: true\n")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._metrics = f"127.0.0.1:{spare.getsockname()[1]}"
        return [
            *(self.path, "tunnel", "--config", str(config), "--no-autoupdate"),
            *("--protocol", "auto"),  # Otherwise it tries only QUIC, which many networks block.
            *("--metrics", self._metrics, "--url", f"http://127.0.0.1:{port}"),
        ]

    def origin(self, said: Iterable[str]) -> str | None:
        """It prints its address before that works, so this asks instead."""
        try:
            with httpx.Client(base_url=f"http://{self._metrics}", trust_env=False, verify=False) as metrics:
                metrics.get("/ready").raise_for_status()
                name = metrics.get("/quicktunnel").json()["hostname"]
        except (httpx.HTTPError, ValueError, LookupError):
            return None
        return f"https://{name}" if name else None


TUNNELS: dict[str, type[Tunnel]] = {"tailscale": Tailscale, "cloudflare": Cloudflare}
"""The better first: an address that lasts keeps everyone signed in."""


def find(names: Iterable[str]) -> Tunnel:
    """The first of these that can be used."""
    reasons = []
    for name in names:
        try:
            return TUNNELS[name]()
        except NoTunnel as reason:
            reasons.append(str(reason))
    heading = "--share needs a program that opens a tunnel to this computer."
    raise NoTunnel("\n\n".join([heading, *reasons, "Then run this again, in a new terminal."]))
