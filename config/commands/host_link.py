"""Print a new single-use link that lets the host in."""

from argparse import ArgumentParser, Namespace

from django.conf import settings
from django.core.management import CommandError

from characters.plumbing import addresses
from config import terminal
from config.commands import add_data_option, add_port_option, set_up
from config.storage import schema


def add_arguments(parser: ArgumentParser) -> None:
    add_port_option(parser)
    add_data_option(parser)


def run(options: Namespace) -> None:
    if not terminal.is_watched():
        raise CommandError("The host's link is printed only to a terminal, so that no log keeps it.")
    set_up(options)
    schema.refuse_unless_served()
    terminal.say(*new_link(options.port))


def new_link(port: int) -> list[str]:
    from characters.accounts import hosting

    url = settings.PUBLIC_URL
    site = url.origin + url.path if url else f"http://{addresses.for_the_host()}:{port}"
    return [
        "Open this link to get in as the host. It works once, and is for you alone:",
        f"    {site}/host/{hosting.new_key()}/",
    ]
