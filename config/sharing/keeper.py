"""Keeps a tunnel open, and tells the terminal and the workers where it is."""

import json
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from threading import Event, Thread

from django.conf import settings

from characters.plumbing.public_address import PublicAddress, public_address
from config import terminal
from config.data_folder import written_whole
from config.sharing import leash
from config.sharing.tunnels import NoTunnel, Tunnel

_LOOK_SECONDS = 0.5
_LONGEST_REST_SECONDS = 30
_LINES_KEPT = 12


class Running:
    """A program on a leash, and the last lines that it printed."""

    def __init__(self, command: list[str]) -> None:
        self._said: deque[str] = deque(maxlen=_LINES_KEPT)
        self._process = subprocess.Popen(
            [sys.executable, "-P", leash.__file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # Out of the reach of Ctrl+C, which would look like a failure.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in filter(None, map(bytes.strip, lines)):
                self._said.append(line.decode(errors="replace"))

    @property
    def said(self) -> deque[str]:
        return self._said.copy()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()
        self._listener.join(1)


class Keeper:
    def __init__(self, tunnel: Tunnel, port: int, host_link: list[str]) -> None:
        self._tunnel, self._port, self._host_link = tunnel, port, host_link
        self._stopping = Event()
        self._was_ever_up = False
        self._failure: NoTunnel | None = None
        self._written = last = public_address()
        self._address = last and replace(last, up=False, moved=False)

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """A tunnel that never opens stops the server, and raises. One that has been open is tried for ever."""
        self._publish()
        terminal.say(f"Opening a tunnel with {self._tunnel.program}...")
        thread = Thread(target=self._keep, name="tunnel", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()
            if self._failure:
                raise self._failure

    def _keep(self) -> None:
        rest = 0.5
        while not self._stopping.is_set():
            began = time.monotonic()
            try:
                self._run_once()
            except (NoTunnel, OSError) as failure:
                # Once it has carried requests, its words may hold private links, so they are not repeated.
                if not self._was_ever_up:
                    self._failure = NoTunnel(f"Can't share: {failure}")
                    signal.raise_signal(signal.SIGTERM)
                    return
            self._note_down()
            was_steady = time.monotonic() - began > _LONGEST_REST_SECONDS
            rest = 1 if was_steady else min(2 * rest, _LONGEST_REST_SECONDS)
            self._stopping.wait(rest)

    def _run_once(self) -> None:
        running = Running(self._tunnel.command(self._port))
        try:
            fault = self._watch(running)
        finally:
            running.stop()
        if fault:
            words = "".join(f"\n    {line}" for line in running.said)
            raise NoTunnel(f"{self._tunnel.program} {fault}.{words and ' It said:' + words}")

    def _watch(self, running: Running) -> str | None:
        """Until the server stops, or else until there is a fault to return."""
        ready_at, asked = time.monotonic(), None
        while not self._stopping.wait(_LOOK_SECONDS):
            if running.has_ended:
                return "stopped"
            if origin := self._tunnel.origin(running.said):
                ready_at = time.monotonic()
                self._note_up(origin)
                continue
            self._note_down()
            if (request := self._tunnel.request(running.said)) and request != asked:
                terminal.say(asked := request)
            if time.monotonic() - ready_at > self._tunnel.patience_seconds:
                return f"was not ready after {self._tunnel.patience_seconds:g} seconds"
        return None

    def _note_up(self, origin: str) -> None:
        old = self._address
        is_new = old is not None and old.origin != origin
        moved = is_new or bool(old and old.moved)
        self._address = PublicAddress(origin, carrier=self._tunnel.carrier, moved=moved)
        self._publish()
        if is_new or not self._was_ever_up:
            self._announce(origin, is_new)
        elif old != self._address:
            terminal.say("The tunnel is open again, at the same address.")
        self._was_ever_up = True

    def _announce(self, origin: str, is_new: bool) -> None:
        lines = ["", *terminal.qr_code(f"{origin}/"), f"Friends anywhere can reach it at {origin}/"]
        if not self._was_ever_up:
            lines.append(self._tunnel.terms)
        if is_new:
            lines.append(
                "The address has changed, and old links no longer work. Send your players the invite again."
            )
        else:
            lines.append("Send your players the link on your campaign's invite page.")
        if not self._was_ever_up:
            lines += self._host_link  # Again, since the QR code has pushed it off a small terminal.
        terminal.say(*lines)

    def _note_down(self) -> None:
        was_up = self._address and self._address.up
        self._address = self._address and replace(self._address, up=False)
        self._publish()
        if was_up and not self._stopping.is_set():
            terminal.say("The tunnel is down, so friends elsewhere are cut off. Trying to open it again...")

    def _publish(self) -> None:
        if self._address and self._address != self._written and settings.TUNNEL_FILE:
            # A full disk passes, as does a reader's hold on the file under Windows. The next look tries again.
            with suppress(OSError):
                with written_whole(settings.TUNNEL_FILE) as file:
                    file.write(json.dumps(asdict(self._address)).encode())
                self._written = self._address
