"""The `pulsetable` command."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import Error as DatabaseError

from config.commands import backup, host_link, reset_password, restore, serve, verify

# A command is a module: its docstring is its help, and it has `add_arguments(parser)` and `run(options)`.
COMMANDS = {
    "serve": serve,
    "host-link": host_link,
    "backup": backup,
    "restore": restore,
    "verify": verify,
    "reset-password": reset_password,
}


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        with suppress(KeyboardInterrupt):
            options.run(options)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(f"Can't use the database: {str(error).strip()}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pulsetable", description="Tabletop RPGs at one live, shared table."
    )
    parser.add_argument("--version", action="version", version=version("pulsetable"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
