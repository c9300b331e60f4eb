import gc

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests.support.cast import Party
from tests.support.discord import Discord
from tests.support.forks import Forked
from tests.support.push import PushService, tunnel_file
from tests.support.server import Server
from tests.support.services import Services

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # A test process is large, and collecting it as often as usual is slow.
Server.launch = Forked

SLOW = (
    "tests/browser/",
    "tests/hosting/test_",
    "tests/hosting/access/test_schemathesis",
    "tests/contract/test_every_game.py::test_in_generated_play",
)
EVEN_SO_QUICK = ("tests/browser/test_first_night", "tests/hosting/test_released_interface")


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW) and not item.nodeid.startswith(EVEN_SO_QUICK):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def services():
    """PostgreSQL and Redis, started for this run."""
    with django_settings.SERVICES or Services() as services:
        yield services


@pytest.fixture(scope="session", autouse=True)
def _set_up(request):
    """The services that the settings name, if any."""
    return django_settings.SERVICES and request.getfixturevalue("services")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings, _set_up):
    """The database must be running before its tables are made."""


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def party(db):
    return Party.gather()


@pytest.fixture(scope="session")
def _running_server(tmp_path_factory, _set_up):
    options, environment = (["--workers", "2"], _set_up.new_install()) if _set_up else ([], {})
    with Server(tmp_path_factory.mktemp("data"), *options, **environment) as server:
        yield server


@pytest.fixture
def server(_running_server):
    """One real server, shared by many tests. A test fails if it makes the server log an error."""
    before = _running_server.errors
    yield _running_server
    assert _running_server.errors.removeprefix(before) == ""


@pytest.fixture
def live_party(server):
    return Party.gather(server.url)


@pytest.fixture(params=["sqlite", "postgres"])
def install(request):
    """The environment of an empty install, on each set-up."""
    return {} if request.param == "sqlite" else request.getfixturevalue("services").new_install()


@pytest.fixture(scope="session")
def limited(tmp_path_factory):
    """A server with its rate limits on."""
    with Server(tmp_path_factory.mktemp("data"), PULSETABLE_RATE_LIMITS="on") as server:
        yield server
        assert server.errors == ""


@pytest.fixture(scope="session")
def two_machines(services, tmp_path_factory):
    """Two servers with only PostgreSQL, Redis and a key in common, so a test can choose which it talks to."""
    shared = services.new_install() | {"PULSETABLE_SECRET_KEY": "k" * 50, "PULSETABLE_RATE_LIMITS": "on"}
    with (
        Server(tmp_path_factory.mktemp("one"), **shared) as one,
        Server(tmp_path_factory.mktemp("other"), **shared) as other,
    ):
        yield one, other


@pytest.fixture
def discord(settings):
    with Discord() as discord:
        settings.WEBHOOK_ORIGINS = [discord.origin]
        yield discord


@pytest.fixture
def push(settings, tmp_path):
    """A push service, for a server whose tunnel has an address that lasts."""
    with PushService() as push:
        settings.PUSH_ORIGINS, settings.TUNNEL_FILE = [push.origin], tunnel_file(tmp_path)
        yield push
