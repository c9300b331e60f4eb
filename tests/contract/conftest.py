from copy import deepcopy
from pathlib import Path

import pytest

from characters.games import all_games, builders
from sessions.commands import breaches
from tests.support.dice import seed_the_server

SLUGS = [*(game.slug for game in all_games()), "tug"]


@pytest.fixture
def install(settings, db, monkeypatch):
    """Adds a game that is drawn with Tug's templates, by settings alone."""
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(Path(__file__).parent / "tug" / "templates")
    settings.TEMPLATES = templates
    shipped = settings.GAMES
    seed_the_server(monkeypatch)

    def install(builder):
        settings.GAMES = [*shipped, builder]
        builders.cache_clear()
        return builders()

    yield install
    builders.cache_clear()


@pytest.fixture
def breached(caplog):
    """Says how the contract has been broken since it was last asked. What nobody asks about fails the test."""

    def breached():
        records = caplog.get_records("call")
        found = [record.getMessage() for record in records if record.name == breaches.logger.name]
        records.clear()
        return found

    yield breached
    assert breached() == []


@pytest.fixture(params=SLUGS)
def game(request, install, breached):
    """Each game in turn."""
    return install("tests.contract.tug.builder.TugBuilder")[request.param].game
