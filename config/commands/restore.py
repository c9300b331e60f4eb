"""Load a backup, into SQLite or PostgreSQL. Stop the server first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from config import environment
from config.commands import add_data_option, set_up
from config.data_folder import keep_secret_key
from config.storage import archive, in_use, schema


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--replace", action="store_true", help="replace the data that is there, after backing it up"
    )
    add_data_option(parser)


def run(options: Namespace) -> None:
    set_up(options)
    from sessions.actions.reseeding import replace_pending_secrets

    with archive.opened(options.file.expanduser()) as backup, in_use.by_nobody_else():
        if schema.holds_data():
            if not options.replace:
                raise CommandError(
                    "There is data here already, and it is left alone. To replace it, add --replace. "
                    "To keep both, restore to another folder with --data."
                )
            print(f"The data that was here is saved in {archive.set_aside('before-restore')}")
        with schema.all_or_nothing():
            backup.load()
            schema.migrate()
            # The log has revealed these since the backup was made, so the next rolls could be foreseen.
            replace_pending_secrets()
        keep_secret_key(settings.DATA_DIR, backup.manifest.secret_key)
    print(f"Restored the backup of {backup.manifest.made_at:%Y-%m-%d %H:%M} UTC.")
    if environment.text("PULSETABLE_SECRET_KEY") not in ("", backup.manifest.secret_key):
        print("PULSETABLE_SECRET_KEY is not the backup's key. Unset it, or everyone will be signed out.")
