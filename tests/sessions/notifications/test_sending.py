import time

import pytest
from django.utils.http import http_date

from sessions.models import Subscription
from sessions.notifications import notifying, services
from tests.sessions.notifications.rounds import MESSAGE, let_pass, notify_all, whisper
from tests.support.cast import Party
from tests.support.push import HANG_UP, SITE, PushService, tunnel_file
from tests.support.server import Server, manage
from tests.support.waiting import eventually


def problem_shown(caller):
    return caller.page(f"{caller.table}notifications/").select_one("#subscribe > .error")


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:B-c_9", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA==", True),
        ("https://web.push.apple.com/QGx", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%3d", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://xn--.push.apple.com/a", False),
        (f"https://{'a' * 64}.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
    ],
)
def test_only_the_four_push_services_are_known(endpoint, known):
    assert services.is_known(endpoint) is known


def test_a_push_is_kept_for_a_day_and_gives_the_site_as_its_contact(push, phone):
    assert (push.requests[0][1]["TTL"], push.claims[0]["sub"]) == ("86400", SITE)


@pytest.mark.parametrize("as_a_date", [False, True])
def test_after_a_429_it_waits_as_long_as_the_service_asks(party, push, phone, as_a_date):
    push.answers = [(429, {"Retry-After": http_date(time.time() + 600) if as_a_date else "600"})]
    whisper(party)
    notify_all()
    let_pass(500)
    assert phone.shown == []
    let_pass(100)
    assert phone.shown == [MESSAGE]


@pytest.mark.parametrize("answer", [HANG_UP, (503, {"Retry-After": "soon"})])
def test_an_outage_is_shown_and_outlasted(party, push, phone, answer):
    push.answers = [answer] * 3
    whisper(party)
    for _ in range(3):
        let_pass(3600)
    assert "push service" in problem_shown(party.ren).text
    let_pass(3600)
    assert (phone.shown, problem_shown(party.ren)) == ([MESSAGE], None)


def test_a_push_is_given_up_after_ten_tries(party, push, phone):
    push.answers = [(500, {})] * 20
    whisper(party)
    for _ in range(15):
        let_pass(3600)
    assert len(push.requests) == 1 + 10


@pytest.mark.parametrize("status", [307, 400, 403])
def test_a_refusal_is_shown_and_not_repeated_and_a_redirect_is_not_followed(party, push, phone, status):
    push.answers = [(status, {"Location": f"{push.origin}/elsewhere"})]
    whisper(party)
    notify_all()
    let_pass(3600)
    assert len(push.requests) == 2
    assert f"({status})" in problem_shown(party.ren).text


def test_of_two_workers_one_takes_the_turn_and_its_death_loses_nothing(party, phone):
    whisper(party)
    one, other = Subscription.objects.get(), Subscription.objects.get()
    assert notifying.take_turn(one)
    assert notifying.take_turn(other) is None
    notify_all()
    assert phone.shown == []
    let_pass(60)
    assert phone.shown == [MESSAGE]


def test_a_server_that_has_not_pushed_has_not_loaded_pywebpush(tmp_path):
    look = "import sys, config.asgi; print(sorted({'py_vapid', 'pywebpush', 'config'} & set(sys.modules)))"
    started = manage("shell", "--no-imports", "-c", look, PULSETABLE_DATA=str(tmp_path))
    assert started.stdout.splitlines()[-1] == "['config']"


@pytest.mark.slow
def test_a_real_server_pushes_by_itself_and_play_does_not_wait_for_the_service(tmp_path, install):
    shared = {"PULSETABLE_TUNNEL_FILE": str(tunnel_file(tmp_path)), "PULSETABLE_SIGN_UPS": "open"}
    workers = ["--workers", "2"] if install else []
    with (
        PushService() as push,
        Server(
            tmp_path / "data", *workers, PULSETABLE_PUSH_ORIGINS=push.origin, **shared, **install
        ) as server,
    ):
        party = Party.gather(server.url)
        push.listening.clear()
        phone = push.subscribe(party.ren)
        eventually(lambda: push.requests)
        whisper(party)
        assert phone.received == []  # The service has not answered, and play went on.
        push.listening.set()
        eventually(lambda: phone.shown)
        assert server.errors == ""
    assert phone.shown == [MESSAGE]
