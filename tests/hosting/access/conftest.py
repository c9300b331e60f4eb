import httpx
import pytest

from tests.hosting.access.doors import PUSH_ORIGIN
from tests.hosting.access.world import World, undone
from tests.support.push import tunnel_file


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield World()


@pytest.fixture(autouse=True)
def _no_webhook_posts(monkeypatch):
    """Only a server's background job posts, and none runs in this process. This keeps it so."""

    def refuse(transport, request):
        pytest.fail(f"A request tried to reach {request.url.host}")

    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", refuse)
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", refuse)


@pytest.fixture(autouse=True)
def _notifications_are_offered(settings, tmp_path):
    settings.PUSH_ORIGINS, settings.TUNNEL_FILE = [PUSH_ORIGIN], tunnel_file(tmp_path)
