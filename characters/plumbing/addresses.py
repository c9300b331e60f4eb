"""Which address another device should use to reach this server."""

import re
from dataclasses import dataclass, field
from ipaddress import IPv4Address, ip_address

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from characters.plumbing.public_address import PublicAddress, public_address

EVERY_INTERFACE = ("0.0.0.0", "::")
# Unix names an adapter by a short prefix, and Windows by its maker's description.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|lx[cd]|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vpn|tunnel|vmware|tailscale|zerotier|hamachi|nordlynx",
    re.IGNORECASE,
)


def _is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_made_here(request: HttpRequest) -> bool:
    """Whether its browser seems to be on this computer. Anyone can claim that, so it must never let them in."""
    forwarded = any(name.startswith(("X-Forwarded-", "Forwarded")) for name in request.headers)
    return not forwarded and _is_this_computer(split_domain_port(request.headers.get("Host", ""))[0])


def for_the_host() -> str:
    """The same with `--host 0.0.0.0` as without, because a browser keeps its cookies by name."""
    return "127.0.0.1" if settings.LISTEN_HOST in EVERY_INTERFACE else _in_a_url(settings.LISTEN_HOST)


def for_friends() -> list[str]:
    """This computer's addresses on its networks, likeliest first. Empty if it listens on loopback alone."""
    if settings.LISTEN_HOST not in EVERY_INTERFACE:
        return [] if _is_this_computer(settings.LISTEN_HOST) else [_in_a_url(settings.LISTEN_HOST)]
    found = [
        (_doubts(adapter, ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return [address for _, address in sorted(found)]


def _doubts(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, ...]:
    """Reasons why a phone in the room might not reach it, the gravest first."""
    address = IPv4Address(ip.ip)
    return (
        bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)) or ip.network_prefix == 32,
        address.packed[-1] == 1,  # On a real network that is the router.
        not address.is_private,
        not str(address).startswith("192.168."),
    )


@dataclass(frozen=True)
class SharedLink:
    url: str
    reachable: bool
    alternatives: list[str] = field(default_factory=list)
    """The same page on this computer's networks."""
    public: PublicAddress | None = None
    """Set if the link works from anywhere."""
    is_nearby_only: bool = False

    @property
    def awaits_a_tunnel(self) -> bool:
        return bool(settings.TUNNEL_FILE) and not (self.public and self.public.up)

    @property
    def qr_code(self) -> SafeString:
        code = segno.make(self.url, error="m")
        return mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff", title="QR code of the link"))

    @property
    def qr_file(self) -> str:
        return self.qr_code.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)


def shared_link(request: HttpRequest, path: str) -> SharedLink:
    """A link for another device, even if this browser says `localhost`."""
    here = request.build_absolute_uri(path)
    host, port = split_domain_port(request.get_host())
    nearby = []
    if _is_this_computer(host) and not settings.PUBLIC_URL:
        nearby = [f"{request.scheme}://{address}{port and ':' + port}{path}" for address in for_friends()]
    public = public_address()
    if public and (public.up or public.lasts):
        return SharedLink(public.origin + path, True, nearby[:1], public)
    if nearby:
        return SharedLink(nearby[0], True, nearby[1:], is_nearby_only=True)
    return SharedLink(here, not _is_this_computer(host), is_nearby_only=_is_on_a_private_network(host))


def _is_on_a_private_network(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_private and not _is_this_computer(host)
    except ValueError:
        return host.endswith(".local")
