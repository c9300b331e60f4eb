"""A stand-in for `tailscale` or `cloudflared`, written from their documentation. It reaches nothing but loopback.

Files in its folder steer it. `name` is the next address. While `hold` exists it is not ready, and if `fail` exists it
prints that and exits. Each run notes its process and arguments in `runs`.
"""

import json
import os
import signal
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

folder, program, *arguments = sys.argv[1:]
hold, fail, name = Path(folder, "hold"), Path(folder, "fail"), Path(folder, "name").read_text()


def begin():
    with Path(folder, "runs").open("a") as runs:
        print(json.dumps({"pid": os.getpid(), "command": [program, *arguments]}), file=runs)
    if fail.exists():
        sys.exit(fail.read_text())


def tailscale():
    if arguments == ["status", "--json"]:
        state = "NeedsLogin" if Path(folder, "logged-out").exists() else "Running"
        print(json.dumps({"BackendState": state, "Self": {"DNSName": f"{name}.tailnet.ts.net."}}))
        return
    begin()
    if hold.exists():
        print("Funnel is not enabled.\n\n\thttps://login.tailscale.com/f/funnel?node=n1\n", flush=True)
    while hold.exists():
        time.sleep(0.05)
    print(f"Available on the internet:\n\nhttps://{name}.tailnet.ts.net/", flush=True)
    signal.pause()


class Metrics(BaseHTTPRequestHandler):
    def do_GET(self):
        waiting = self.path == "/ready" and hold.exists()
        self.send_response(503 if waiting else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"hostname": f"{name}.trycloudflare.com"}).encode())
        if waiting:
            Path(folder, "asked").touch()

    def log_message(self, *arguments):
        pass


def cloudflared():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # The real one lingers for up to 30 seconds.
    begin()
    print(f"INF |  https://{name}.trycloudflare.com  |", file=sys.stderr)
    print("ERR Request failed dest=/continue/CANARY/", file=sys.stderr, flush=True)
    host, port = arguments[arguments.index("--metrics") + 1].split(":")
    assert host == "127.0.0.1"
    HTTPServer((host, int(port)), Metrics).serve_forever()


{"tailscale": tailscale, "cloudflared": cloudflared}[program]()
