"""Each client's share of a worker, so that one that floods it slows only itself."""

from collections import Counter
from http import HTTPStatus

from django.conf import settings
from django.http import parse_cookie

from characters.plumbing import rates
from config.front.bodies import LARGEST_IMPORT, limit_at
from config.front.protocol import Application, Receive, Scope, Send, header, own_path, refuse

MOST_SOCKETS_PER_ADDRESS = 1000
MOST_IMPORTS_PER_ADDRESS = 4


def _address(scope: Scope) -> str:
    return rates.network_of(scope["client"][0]) if scope.get("client") else ""


def paced(application: Application) -> Application:
    """By token or cookie where there is one, so that a group behind one address shares nothing."""

    async def pace(scope: Scope, receive: Receive, send: Send) -> None:
        cookie = parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)
        address = _address(scope)
        client = header(scope, b"authorization") or cookie or address
        try:
            if not own_path(scope).startswith("/static/"):
                # Nothing has checked the token yet, so a flood could make up a new one for each request.
                if client != address and not rates.REQUESTS.knows(client):
                    await rates.REQUESTS.wait(address)
                await rates.REQUESTS.wait(client)
        except rates.TooFast as refusal:
            await refuse(scope, send, HTTPStatus.TOO_MANY_REQUESTS, str(refusal))
        else:
            await application(scope, receive, send)

    return pace


def with_few_sockets(application: Application) -> Application:
    return _at_most(MOST_SOCKETS_PER_ADDRESS, "sockets", application)


def with_few_imports(application: Application) -> Application:
    """Each may fill half a gigabyte of disk before anyone has checked who sent it."""
    counted = _at_most(MOST_IMPORTS_PER_ADDRESS, "imports", application)

    async def choose(scope: Scope, receive: Receive, send: Send) -> None:
        await (counted if limit_at(own_path(scope)) == LARGEST_IMPORT else application)(scope, receive, send)

    return choose


def _at_most(most: int, what: str, application: Application) -> Application:
    held: Counter[str] = Counter()

    async def count(scope: Scope, receive: Receive, send: Send) -> None:
        address = _address(scope)
        if settings.RATE_LIMITS and held[address] >= most:
            sentence = f"One address can have {most} {what} going at once. Try again when one has ended."
            await refuse(scope, send, HTTPStatus.TOO_MANY_REQUESTS, sentence)
            return
        held[address] += 1
        try:
            await application(scope, receive, send)
        finally:
            held[address] -= 1
            if not held[address]:
                del held[address]

    return count
