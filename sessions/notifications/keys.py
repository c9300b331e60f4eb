"""Signing a push as this server, and encrypting it for one browser.

Import it only where it is used: its libraries are large and slow to load, and most servers never push.
"""

import time
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid
from pywebpush import WebPusher

from sessions.models import Subscription

PAYLOAD_BYTES = 1024
"""Each is padded to this, so that its length tells the service nothing."""
_SIGNED_FOR_SECONDS = 12 * 60 * 60
_POINT_BYTES, _AUTH_BYTES = 65, 16


def public_key() -> str:
    """A browser subscribes with this, and its service then takes only what this server signs."""
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def _private_key() -> ec.EllipticCurvePrivateKey:
    """It follows from the secret key, so every worker has it and a backup keeps it."""
    # One bit short, so that it is always less than the curve's order.
    number = int.from_bytes(salted_hmac("web push", "signing", algorithm="sha256").digest()) >> 1
    return ec.derive_private_key(number, ec.SECP256R1())


def are_usable(p256dh: str, auth: str) -> bool:
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (_POINT_BYTES, _AUTH_BYTES)


def authorization(subscription: Subscription) -> str:
    service = urlsplit(subscription.endpoint)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "sub": f"https://{urlsplit(subscription.site).hostname}",  # Apple refuses a made-up contact.
        "exp": int(time.time()) + _SIGNED_FOR_SECONDS,
    }
    # Its strict check would refuse a site whose name has no dot.
    return str(Vapid(_private_key(), {"no-strict": True}).sign(claims)["Authorization"])


def encrypted(subscription: Subscription, payload: bytes) -> bytes:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys})
    return bytes(pusher.encode(payload.ljust(PAYLOAD_BYTES))["body"])
