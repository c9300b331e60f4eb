"""Create or upgrade the data, then serve."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection

from characters.plumbing import addresses
from config import environment, server
from config.commands import add_data_option, set_up
from config.storage import in_use, upgrade

MOST_WORKERS = 64


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default=environment.text("PULSETABLE_HOST", "127.0.0.1"),
        help="0.0.0.0 lets friends on your network join (default: this computer only)",
    )
    parser.add_argument(
        "--port",
        type=_number(0, 65535),
        default=environment.text("PULSETABLE_PORT", "8000"),
        help="default: 8000",
    )
    parser.add_argument(
        "--workers", type=_number(1, MOST_WORKERS), default=1, metavar="N", help="more than 1 needs REDIS_URL"
    )
    add_data_option(parser)


def _number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"must be a number from {least} to {most}")
        return int(text)

    return number


def run(options: Namespace) -> None:
    if options.workers > 1 and not environment.redis_url():
        raise CommandError(
            "More than one worker needs Redis: without it, a roll on one worker would not ring the seats on "
            "another. Set REDIS_URL, or leave out --workers."
        )
    try:
        listener = server.listen(options.host, options.port)
    except OSError as error:
        raise CommandError(
            f"Can't listen on {options.host}, port {options.port}: {error.strerror}. Try another --port or --host."
        ) from None
    port = listener.getsockname()[1]
    os.environ.update(PULSETABLE_HOST=options.host, PULSETABLE_PORT=str(port))
    set_up(options)
    saved = upgrade.bring_up_to_date()
    _refuse_read_only_data()
    with in_use.by_a_server():
        if saved:
            print(f"The data has been upgraded. A backup from before is in {saved}")
        print(*_greeting(port), sep="\n", flush=True)
        server.run(listener, options.workers)


def _refuse_read_only_data() -> None:
    """SQLite would open it for reading, and stay so. A full disk is no reason not to start: it passes by itself."""
    from config.health import try_a_write

    try:
        try_a_write()
    except OperationalError as error:
        if "readonly" in str(error):
            raise CommandError(
                f"Can't write in {settings.DATA_DIR}, so nobody could play. "
                "Make it and its files writable, or choose another folder with --data."
            ) from None


def _greeting(port: int) -> Iterator[str]:
    here = f"http://{addresses.for_the_host()}:{port}/"
    if url := settings.PUBLIC_URL:
        yield f"Pulsetable is listening at {here}"
        yield f"Its public address is {url.origin}{url.path}/"
    else:
        yield f"Pulsetable is at {here}"
        if shared := addresses.for_friends():
            yield f"Friends on your network can use http://{shared[0]}:{port}/"
        else:
            yield "Only this computer can reach it. To let friends on your network join, add --host 0.0.0.0"
    place = settings.DATA_DIR if connection.vendor == "sqlite" else "PostgreSQL"
    yield f"Campaigns are kept in {place}. Press Ctrl+C to stop."
