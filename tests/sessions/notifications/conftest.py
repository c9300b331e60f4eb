import pytest

from tests.sessions.notifications.rounds import notify_all


@pytest.fixture
def phone(party, push):
    """Ren's, once it has been greeted."""
    phone = push.subscribe(party.ren)
    notify_all()
    return phone
