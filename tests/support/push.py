"""A stand-in for a push service, on loopback, and for the browsers that subscribe with it.

It checks signatures by RFC 8292 and decrypts by RFC 8291, with none of the libraries that the server sends with.
"""

import json
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

SITE = "https://table.example.org"
TOPICS = ["requests", "whispers", "mentions", "sessions"]
HANG_UP = object()


def tunnel_file(folder, origin=SITE):
    (path := folder / "tunnel.json").write_text(json.dumps({"origin": origin}))
    return path


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text):
    return urlsafe_b64decode(text + "==")


def _key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Phone:
    def __init__(self, origin, server_key=None):
        self.path, self.server_key = f"/send/{secrets.token_urlsafe()}", server_key
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.fields = {
            "endpoint": origin + self.path,
            "p256dh": encoded(self._point),
            "auth": encoded(self._auth),
        }
        self.received = []

    @property
    def shown(self):
        """After the greeting."""
        return [each["body"] for each in self.received[1:]]

    def receive(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _key_at(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        record = AESGCM(key).decrypt(nonce, sealed, None)
        self.received.append(json.loads(record.rstrip(b"\0").removesuffix(b"\2")))


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.phones, self.requests, self.claims = {}, [], []
        self.answers = []
        """For the next requests: each `HANG_UP`, or a status and headers."""
        self.listening = threading.Event()
        self.listening.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.listening.set()
        self.shutdown()
        self.server_close()

    def new_phone(self, server_key):
        phone = Phone(self.origin, server_key)
        self.phones[phone.path] = phone
        return phone

    def subscribe(self, caller, topics=TOPICS, browser=None):
        """As the page's script does."""
        page = f"{caller.table}notifications/"
        phone = self.new_phone(caller.page(page).select_one("#subscribe")["data-key"])
        response = (browser or caller.pages).post(page, data=phone.fields | {"topics": topics})
        assert response.status_code == 302, response.text
        return phone

    def deliver(self, path, headers, body):
        phone = self.phones[path]
        signed, signature, key = re.fullmatch(
            r"vapid t=(.+)\.(.+), ?k=(.+)", headers["Authorization"]
        ).groups()
        r, s = (int.from_bytes(half) for half in (_decoded(signature)[:32], _decoded(signature)[32:]))
        _key_at(_decoded(key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        self.claims.append(claims := json.loads(_decoded(signed.split(".")[1])))
        if (
            key != phone.server_key
            or claims["aud"] != self.origin
            or not 0 < claims["exp"] - time.time() < 86400
        ):
            return 403
        if headers["Content-Encoding"] != "aes128gcm" or not headers["TTL"] or len(body) > 4096:
            return 400
        phone.receive(body)
        return 201


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        service.requests.append((self.path, self.headers, body))
        service.listening.wait(30)
        answer = (
            service.answers.pop(0)
            if service.answers
            else (service.deliver(self.path, self.headers, body), {})
        )
        if answer is not HANG_UP:
            self.send_response(answer[0])
            for name, value in answer[1].items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *arguments):
        pass
