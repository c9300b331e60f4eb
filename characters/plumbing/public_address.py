"""Where the internet reaches this server: the host's setting, or a tunnel's address, which may change as it runs."""

import json
from dataclasses import dataclass

from django.conf import settings

_QUICK_TUNNELS = ".trycloudflare.com"


@dataclass(frozen=True)
class PublicAddress:
    origin: str
    """Such as `https://example.org`."""
    path: str = ""
    """The site's sub-path, with no slash at its end."""
    carrier: str = ""
    """Whose tunnel it is, if `serve --share` opened it."""
    up: bool = True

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
    except OSError:
        return None
