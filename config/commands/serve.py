"""Create or upgrade the data, then serve."""

import os
import signal
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from characters.plumbing import addresses
from config import environment, server, terminal
from config.commands import add_data_option, add_port_option, host_link, number_between, set_up
from config.sharing import tunnels
from config.sharing.keeper import Keeper
from config.storage import in_use, upgrade

MOST_WORKERS = 64


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default=environment.text("PULSETABLE_HOST", "127.0.0.1"),
        help="0.0.0.0 lets friends on your network join (default: this computer only)",
    )
    add_port_option(parser)
    parser.add_argument(
        "--share",
        nargs="?",
        const="",
        type=str.lower,
        metavar="tailscale|cloudflare",
        help="lets friends anywhere join, through a tunnel (default: whichever is installed)",
    )
    parser.add_argument(
        "--sign-ups",
        choices=["open", "closed"],
        help="whether people with no invite get in (default: open, but closed with --share)",
    )
    parser.add_argument(
        "--workers",
        type=number_between(1, MOST_WORKERS),
        default=1,
        metavar="N",
        help="more than 1 needs REDIS_URL",
    )
    add_data_option(parser)


def run(options: Namespace) -> None:
    if options.workers > 1 and not environment.redis_url():
        raise CommandError(
            "More than one worker needs Redis: without it, a roll on one worker would not ring the seats on "
            "another. Set REDIS_URL, or leave out --workers."
        )
    tunnel = None if options.share is None else _find_a_tunnel(options)
    try:
        listener = server.listen(options.host, options.port)
    except OSError as error:
        raise CommandError(
            f"Can't listen on {options.host}, port {options.port}: {error.strerror}. Try another --port or --host."
        ) from None
    port = listener.getsockname()[1]
    os.environ.update(PULSETABLE_HOST=options.host, PULSETABLE_PORT=str(port))
    if tunnel:
        os.environ["PULSETABLE_TUNNEL_FILE"] = "tunnel.json"
    if options.sign_ups:
        os.environ["PULSETABLE_SIGN_UPS"] = options.sign_ups
    set_up(options)
    saved = upgrade.bring_up_to_date()
    _refuse_read_only_data()
    _stop_tidily_on_signals()
    with in_use.by_a_server(), ExitStack() as on_the_way_out:
        on_the_way_out.callback(_leave_one_whole_file)
        if saved:
            terminal.say(f"The data has been upgraded. A backup from before is in {saved}")
        way_in = _hosts_way_in(port)
        terminal.say(*_greeting(port, way_in))
        if tunnel:
            on_the_way_out.enter_context(Keeper(tunnel, port, way_in).keeping())
        server.run(listener, options.workers)


def _find_a_tunnel(options: Namespace) -> tunnels.Tunnel:
    if options.share not in ("", *tunnels.TUNNELS):
        raise CommandError(f"--share takes {' or '.join(tunnels.TUNNELS)}, or nothing.")
    if environment.public_url():
        raise CommandError(
            "--share gets an address of its own. Leave it out, or unset PULSETABLE_PUBLIC_URL."
        )
    if environment.switch("PULSETABLE_DEBUG", False):
        raise CommandError("Debug pages show secrets, so they can't be shared. Unset PULSETABLE_DEBUG.")
    if options.host not in ("127.0.0.1", "localhost", *addresses.EVERY_INTERFACE):
        raise CommandError(
            "A tunnel connects to 127.0.0.1. With --share, leave out --host or make it 0.0.0.0."
        )
    return tunnels.find([options.share] if options.share else tunnels.TUNNELS)


def _stop_tidily_on_signals() -> None:
    """Uvicorn passes on the signal that stopped it, which by default would end the process there and then."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    closed_terminal = getattr(signal, "SIGHUP", None)
    if closed_terminal and signal.getsignal(closed_terminal) == signal.SIG_DFL:  # `nohup` ignores it.
        signal.signal(closed_terminal, lambda *_: signal.raise_signal(signal.SIGTERM))


def _leave_one_whole_file() -> None:
    """Until then, the newest rolls are only in SQLite's `-wal` file, and so are words that were retracted."""
    if connection.vendor == "sqlite":
        with (
            suppress(DatabaseError),
            connection.cursor() as cursor,
        ):  # On a full disk they are safe where they are.
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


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


def _hosts_way_in(port: int) -> list[str]:
    if terminal.is_watched():
        with suppress(OperationalError):  # A full disk is no reason not to start.
            return host_link.new_link(port)
    if settings.SIGN_UPS:
        return []
    return [
        "To get in as the host, run `pulsetable host-link` in a terminal, with the same --port and --data."
    ]


def _greeting(port: int, way_in: list[str]) -> Iterator[str]:
    here = f"http://{addresses.for_the_host()}:{port}/"
    if url := settings.PUBLIC_URL:
        yield f"Pulsetable is listening at {here}"
        yield f"Its public address is {url.origin}{url.path}/"
    else:
        yield f"Pulsetable is at {here}"
        if shared := addresses.for_friends():
            yield f"Friends on your network can use http://{shared[0]}:{port}/"
        elif not settings.TUNNEL_FILE:
            yield "Only this computer can reach it. Add --share for friends anywhere, or --host 0.0.0.0 for your network."
    if not settings.SIGN_UPS:
        yield "Only people with an invite get in. To let anyone start a campaign, add --sign-ups open"
    elif settings.TUNNEL_FILE:
        yield "Sign-ups are open: anyone who finds the address can start campaigns on this computer."
    yield from way_in
    place = settings.DATA_DIR if connection.vendor == "sqlite" else "PostgreSQL"
    yield f"Campaigns are kept in {place}. Press Ctrl+C to stop."
