"""Give an account a new password, and sign it out everywhere."""

from argparse import ArgumentParser, Namespace

from django.core.management import CommandError, call_command

from config.commands import add_data_option, set_up
from config.storage import schema


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("username", metavar="USERNAME")
    add_data_option(parser)


def run(options: Namespace) -> None:
    set_up(options)
    from characters.models import Person

    schema.refuse_unless_served()
    username = Person.normalize_username(options.username.strip()).casefold()
    if not Person.objects.filter(username=username).exists():
        raise CommandError(f"No account has the username {username!r}. A guest has a private link instead.")
    call_command("changepassword", username)
