"""The subcommands. Each is imported before Django is set up, so none imports a model at its top."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

import django
from django.core.management import CommandError
from django.db import connection

from config import environment


def add_data_option(parser: ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help="where campaigns are kept (default: your data folder)")


def add_port_option(parser: ArgumentParser) -> None:
    default = environment.text("PULSETABLE_PORT", "8000")
    parser.add_argument("--port", type=number_between(0, 65535), default=default, help="default: 8000")


def number_between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"must be a number from {least} to {most}")
        return int(text)

    return number


def set_up(options: Namespace) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if options.data:
        os.environ["PULSETABLE_DATA"] = options.data
    try:
        django.setup()
    except OSError as error:
        raise CommandError(f"Can't use the data folder: {error}. Choose another with --data.") from None
    if connection.vendor == "postgresql":
        # The pool would only say that it timed out. A connection of our own says why.
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
