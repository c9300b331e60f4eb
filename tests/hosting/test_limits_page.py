"""`docs/limits.md` gives the figures that the code enforces."""

import re
from pydoc import locate

from tests.support.server import ROOT


def _code(name):
    return locate(name) or locate(f"sessions.{name}")


def _size(name):
    size = _code(name)
    return f"{size // 1024} KB" if size % 1024**2 else f"{size // 1024**2} MB"


def _count(name, unit=""):
    return f"{_code(name):,} {unit}".strip()


def _length(name):
    return _count(name, "characters")


RATES = {
    "Commands": "characters.plumbing.rates.COMMANDS",
    "New campaigns, seats and characters": "characters.plumbing.rates.CREATIONS",
    "New guests": "characters.plumbing.rates.NEW_GUESTS",
    "Log-ins": "characters.plumbing.rates.LOG_INS",
    "Practice tables": "characters.plumbing.rates.PRACTICE_TABLES",
    "Imports": "files.receiving.IMPORTS",
    "Exports of the log": "log.exports.EXPORTS",
    "Preview pictures of the chronicle": "log.views.reading.PREVIEWS",
    "Images": "library.images.UPLOADS",
    "New lines and veils": "library.safety.NEW_BOUNDARIES",
    "New webhooks": "log.discord.webhooks.CONNECTIONS",
    "Posts to Discord, which wait their turn": "log.discord.posting.POSTS",
}
PACES = {
    "Requests": "characters.plumbing.rates.REQUESTS",
    "Messages on sockets": "characters.plumbing.rates.MESSAGES",
}


def enforced():
    rates, paces = ({what: _code(name) for what, name in each.items()} for each in (RATES, PACES))
    pixels = _count("library.pictures.MOST_PIXELS", "pixels")
    return {
        "A command": _size("answers.LARGEST_COMMAND"),
        "A socket's message, beyond which it is closed with 1009": _size("config.server.LARGEST_MESSAGE"),
        "A request's body": _size("config.front.bodies.LARGEST_BODY"),
        "A form, without its files": _size("config.settings.DATA_UPLOAD_MAX_MEMORY_SIZE"),
        "An uploaded image": f"{_size('props.images.LARGEST_UPLOAD')}, {pixels}",
        "A roll table's CSV file": _size("files.spreadsheets.LARGEST_FILE"),
        "A campaign or character file": _size("files.unpacking.LARGEST_FILE"),
        "Nesting of JSON": _count("answers.DEEPEST_JSON", "levels"),
        "A name": _length("rules.fields.NAME_LENGTH"),
        "A title": _length("rules.fields.TITLE_LENGTH"),
        "A reason, a line or a veil": _length("rules.fields.LINE_LENGTH"),
        "A message, or an account of a session": _length("rules.fields.PROSE_LENGTH"),
        "A note on a sheet": _length("characters.sheets.notes.NOTE_LENGTH"),
        "A prop's text, and its GM's side": _length("library.fields.TEXT_LENGTH"),
        "A webhook's address": _length("log.discord.addresses.LONGEST"),
        "A number, either side of zero": _count("rules.fields.LARGEST_NUMBER"),
        "Real dice": _count("orders.MOST_FACES"),
        "GMs and players": _count("actions.roles.MOST_SEATS"),
        "Spectators": _count("actions.roles.MOST_SPECTATORS"),
        "Images, as saved": _size("library.images.STORAGE"),
        "Props": _count("library.fields.MOST_PROPS"),
        "Segments": _count("library.fields.MOST_SEGMENTS"),
        "Lines and veils": _count("library.safety.MOST_BOUNDARIES"),
        "Rows": _count("actions.settings.MOST_ROWS"),
        "Saved rolls": _count("actions.rolling.MOST_SAVED_ROLLS"),
        "Audiences rolled to": _count("actions.rolling.MOST_CHAINS"),
        "Campaigns run": _count("campaigns.MOST_CAMPAIGNS"),
        "Characters": _count("characters.sheets.rows.MOST_CHARACTERS"),
        "API tokens": _count("characters.models.MOST_TOKENS"),
        "Entries in a file": f"{_code('files.unpacking.SECTIONS')['entries'].most:,}",
        "Ledger lines in a file": _count("files.characters.MOST_LINES"),
        "Entries that a recap or replay draws on": _count("log.chronicle.MOST_READ"),
        "Static thresholds": _count("rules.tva.static.MOST_THRESHOLDS"),
        "Hostiles and pieces of intelligence": _count("rules.tva.console.MOST_NOTED"),
        "Variants": _count("rules.tva.purchases.MOST_VARIANTS"),
        "Sockets of a seat": _count("live.rooms.MOST_SOCKETS_PER_SEAT"),
        "Sockets from an address": _count("config.front.quotas.MOST_SOCKETS_PER_ADDRESS"),
        "Imports from an address": _count("config.front.quotas.MOST_IMPORTS_PER_ADDRESS"),
        "Frames not yet read, beyond which it is closed with 1013": _count("live.outbox.MOST_QUEUED_FRAMES"),
        **{what: f"{rate.most} in {rate.seconds} s" for what, rate in rates.items()},
        **{what: f"{pace.per_second} a second, after {pace.burst} at once" for what, pace in paces.items()},
    }


def test_the_table_of_limits_gives_the_figures_of_the_code():
    page = (ROOT / "docs/limits.md").read_text()
    assert dict(re.findall(r"^\| ([^|]+) \| (\d[^|]*) \|", page, re.MULTILINE)) == enforced()
    assert f"more than {_code('characters.rates.LONGEST_WAIT_SECONDS')} seconds" in page


def test_every_rate_is_in_the_table():
    source = "".join(
        file.read_text()
        for package in ("config", "sessions", "characters")
        for file in (ROOT / package).rglob("*.py")
    )
    declared = re.findall(r"^(\w+) = (?:rates\.)?(?:Rate|Pace)\(", source, re.MULTILINE)
    assert sorted(declared) == sorted(name.rpartition(".")[2] for name in (RATES | PACES).values())


def test_the_front_lets_through_what_the_views_take():
    for front, view in [
        ("LARGEST_PROP", "library.images.LARGEST_UPLOAD"),
        ("LARGEST_IMPORT", "files.unpacking.LARGEST_FILE"),
    ]:
        assert _code(f"config.front.bodies.{front}") == _code(view)
    assert _code("files.unpacking.DEEPEST") == _code("answers.DEEPEST_JSON")
