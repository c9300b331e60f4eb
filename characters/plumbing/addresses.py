"""Which address another device should use to reach this server."""

from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

_EVERY_INTERFACE = ("0.0.0.0", "::")
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "utun",
    "tun",
    "hyper-v",
    "virtualbox",
    "vmware",
)


def _is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def for_the_host() -> str:
    return "localhost" if settings.LISTEN_HOST in _EVERY_INTERFACE else _in_a_url(settings.LISTEN_HOST)


def for_friends() -> list[str]:
    """This computer's addresses on its networks, likeliest first. Empty if it listens on loopback alone."""
    if settings.LISTEN_HOST not in _EVERY_INTERFACE:
        return [] if _is_this_computer(settings.LISTEN_HOST) else [_in_a_url(settings.LISTEN_HOST)]
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return [address for _, _, address in sorted(found)]


@dataclass(frozen=True)
class SharedLink:
    url: str
    reachable: bool
    alternatives: list[str]

    @property
    def qr_code(self) -> SafeString:
        code = segno.make(self.url, error="m")
        return mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff", title="QR code of the link"))


def shared_link(request: HttpRequest, path: str) -> SharedLink:
    """A link for another device, even if this browser says `localhost`."""
    if settings.PUBLIC_URL:
        return SharedLink(settings.PUBLIC_URL.origin + path, True, [])
    host, port = split_domain_port(request.get_host())
    if not _is_this_computer(host):
        return SharedLink(request.build_absolute_uri(path), True, [])
    urls = [f"{request.scheme}://{address}{port and ':' + port}{path}" for address in for_friends()]
    return (
        SharedLink(urls[0], True, urls[1:])
        if urls
        else SharedLink(request.build_absolute_uri(path), False, [])
    )
