import hashlib
import secrets

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_id() -> str:
    """80 random bits. Ids say nothing about order or number, so gaps can't betray a secret."""
    return _spelt(secrets.token_bytes(16))


def id_from(*ids: str) -> str:
    """Like a new one, but the same whenever it is made from the same ids."""
    return _spelt(hashlib.sha256(" ".join(ids).encode()).digest()[:16])


def _spelt(noise: bytes) -> str:
    return "".join(_ALPHABET[byte % 32] for byte in noise)


def new_secret() -> str:
    return secrets.token_urlsafe(24)
