"""A stand-in for Discord, on loopback. Like Discord, it refuses a message that is over a documented limit."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "s3cret-Key_of-the-hook"
HANG_UP = object()


def _length(text):
    return len(text.encode("utf-16-le")) // 2


def within_limits(message):
    texts = []
    for embed in message.get("embeds", []):
        texts += [(embed["title"], 256), (embed["description"], 4096), (embed["footer"]["text"], 2048)]
        texts += [pair for each in embed["fields"] for pair in ((each["name"], 256), (each["value"], 1024))]
    return (
        bool(message.get("content") or message.get("embeds"))
        and _length(message.get("content", "")) <= 2000
        and all(_length(text) <= limit for text, limit in texts)
        and sum(_length(text) for text, _ in texts) <= 6000
    )


def as_shown(markdown):
    return re.sub(r"\\(\W|_)|\*\*", lambda found: found[1] or "", markdown)


class Discord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/api/webhooks/1234/{KEY}"
        self.requests, self.posts = [], []
        self.answers = []
        """For the next requests: each `HANG_UP`, or a status, headers and a body."""
        self.listening = threading.Event()
        self.listening.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.listening.set()
        self.shutdown()
        self.server_close()

    @property
    def lines(self):
        """What the channel shows after the greeting. A recap is its title."""
        return [as_shown(post.get("content") or post["embeds"][0]["title"]) for post in self.posts[1:]]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord, message = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.requests.append((self.path, self.headers))
        discord.listening.wait(30)
        answer = (
            discord.answers.pop(0) if discord.answers else (200 if within_limits(message) else 400, {}, {})
        )
        if answer is HANG_UP or answer[0] == 200:
            discord.posts.append(message)
        if answer is not HANG_UP:
            status, headers, body = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass
