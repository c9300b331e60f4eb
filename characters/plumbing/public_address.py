"""Where the internet reaches this server: the host's setting, or a tunnel's address, which may change as it runs."""

import json
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest

_QUICK_TUNNELS = ".trycloudflare.com"
_LARGEST_THROUGH_CLOUDFLARE = 95 * 1024 * 1024  # It takes 100 million bytes, with the rest of the form.


@dataclass(frozen=True)
class PublicAddress:
    origin: str
    """Such as `https://example.org`."""
    path: str = ""
    """The site's sub-path, with no slash at its end."""
    carrier: str = ""
    """Whose tunnel it is, if `serve --share` opened it."""
    up: bool = True
    moved: bool = False
    """Whether it has taken the place of another, to which old links still point."""

    @property
    def is_a_quick_tunnel(self) -> bool:
        return self.carrier == "Cloudflare" or self.origin.endswith(_QUICK_TUNNELS)

    @property
    def lasts(self) -> bool:
        """Whether it is https and will be the same next week, as an installed site and its notifications need."""
        return self.origin.startswith("https://") and not self.is_a_quick_tunnel


def public_address() -> PublicAddress | None:
    """Ask each time. A tunnel's keeper writes it to a file, so that every worker hears of a change."""
    if url := settings.PUBLIC_URL:
        return PublicAddress(url.origin, url.path)
    if not settings.TUNNEL_FILE:
        return None
    try:
        return PublicAddress(**json.loads(settings.TUNNEL_FILE.read_bytes()))
    except (OSError, ValueError):
        return None


def tunnel_taken_by(request: HttpRequest) -> PublicAddress | None:
    """The tunnel that `serve --share` opened, if the request names it."""
    address = public_address()
    named = address and address.carrier and address.origin == f"https://{request.headers.get('Host')}"
    return address if named else None


def largest_upload(request: HttpRequest, ours: int) -> int:
    """Cloudflare, which marks what it carries, refuses a larger one with a page of its own."""
    return min(ours, _LARGEST_THROUGH_CLOUDFLARE) if "CF-Ray" in request.headers else ours
