"""One setting, the public URL, behind a real nginx. `tests/browser/test_hosted.py` plays through one."""

from socket import create_connection

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from websockets.exceptions import InvalidStatus

from config import environment
from tests.support.cast import soup
from tests.support.nginx import Nginx, behind_nginx
from tests.support.server import manage
from tests.support.sockets import dial
from tests.support.waiting import early_in_a_minute


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("data"), PULSETABLE_RATE_LIMITS="on") as both:
        yield both


def visitor(nginx, address="127.0.0.1"):
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    return httpx.Client(base_url=nginx.public_url, transport=transport, trust_env=False, timeout=30)


def test_cookies_are_secure_and_stay_under_the_sub_path(hosted):
    nginx, _ = hosted
    gm = visitor(nginx)
    gm.get("/")
    form = {
        "title": "Trieste",
        "name": "Gail",
        "game": "tva",
        "csrfmiddlewaretoken": gm.cookies["pulsetable_csrf"],
    }
    seats = gm.post("/", data=form, headers={"Origin": nginx.origin}, follow_redirects=True)
    assert soup(seats).select_one("#shared-link")["value"].startswith(f"{nginx.public_url}/join/")
    assert {(each.name, each.secure, each.path) for each in gm.cookies.jar} == {
        ("pulsetable_csrf", True, "/table"),
        ("pulsetable_session", True, "/table"),
    }
    assert seats.headers["Strict-Transport-Security"] == "max-age=15552000"


def test_plain_http_is_sent_to_the_public_url(hosted):
    nginx, _ = hosted
    response = httpx.get(f"http://127.0.0.1:{nginx.plain_port}/table/log-in/", trust_env=False, verify=False)
    assert (response.status_code, response.headers["Location"]) == (301, f"{nginx.public_url}/log-in/")


def test_a_proxy_that_strips_the_sub_path_and_sends_no_headers_works_too(hosted):
    _, server = hosted
    page = soup(httpx.get(f"{server.url}/log-in/", trust_env=False, verify=False))
    assert page.select_one("a.brand")["href"] == "/table/"


def test_another_host_name_is_refused_and_the_log_names_it(hosted):
    nginx, server = hosted
    assert visitor(nginx).get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert "elsewhere.example" in server.errors


def test_a_socket_must_come_from_the_public_origin(hosted):
    nginx, server = hosted
    with dial(server.url, "/table/campaigns/abc/socket/", origin=nginx.origin) as socket:
        assert "no seat" in socket.recv(30)
    with pytest.raises(InvalidStatus, match="403"):
        dial(
            server.url, "/table/campaigns/abc/socket/", origin=nginx.origin.replace("https", "http")
        ).__enter__()


def test_rates_are_counted_by_the_clients_own_address_whatever_it_claims(hosted):
    nginx, _ = hosted
    guesser, neighbour = visitor(nginx, "127.0.0.2"), visitor(nginx, "127.0.0.3")

    def log_in(client, claiming):
        headers = {"Origin": nginx.origin, "X-CSRFToken": client.cookies["pulsetable_csrf"]}
        return client.post("/log-in/", headers=headers | {"X-Forwarded-For": claiming}).status_code

    guesser.get("/log-in/")
    neighbour.get("/log-in/")
    early_in_a_minute()
    assert [log_in(guesser, f"127.0.1.{n}") for n in range(31)] == [200] * 30 + [429]
    assert log_in(neighbour, "127.0.0.2") == 200


@pytest.mark.parametrize(("url", "clean"), [("https://example.org/table", True), ("", False)])
def test_djangos_deployment_check_is_clean_behind_https(url, clean):
    result = manage("check", "--deploy", "--fail-level", "WARNING", PULSETABLE_PUBLIC_URL=url)
    assert (result.returncode == 0, "security.W" not in result.stderr) == (clean, clean), result.stderr


@pytest.mark.parametrize(
    ("typed", "origin", "path"),
    [
        (" HTTPS://Example.org:443/table/ ", "https://example.org", "/table"),
        ("http://example.org:8080/", "http://example.org:8080", ""),
        ("https://würfel.example/a/b", "https://xn--wrfel-kva.example", "/a/b"),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000", ""),
    ],
)
def test_the_public_url_is_read_as_a_browser_would_write_it(monkeypatch, typed, origin, path):
    monkeypatch.setenv("PULSETABLE_PUBLIC_URL", typed)
    url = environment.public_url()
    assert (url.origin, url.path) == (origin, path)


@pytest.mark.parametrize(
    "typed", ["example.org", "ftp://example.org", "https://", "https://a:b", "https://a/?x=1"]
)
def test_a_public_url_that_is_not_one_is_refused_by_name(monkeypatch, typed):
    monkeypatch.setenv("PULSETABLE_PUBLIC_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="PULSETABLE_PUBLIC_URL must look like"):
        environment.public_url()


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1"])
def test_a_browser_on_the_servers_own_computer_gets_cookies_that_safari_keeps(hosted, name):
    _, server = hosted
    response = httpx.get(f"http://{name}:{server.port}/table/log-in/", trust_env=False, verify=False)
    assert [each.secure for each in response.cookies.jar] == [False]


def test_a_host_that_is_named_in_no_header_as_in_http_3_reaches_the_server(hosted):
    nginx, server = hosted
    tls = httpx.create_ssl_context(verify=False)
    with tls.wrap_socket(create_connection(("127.0.0.1", nginx.port), 30)) as line:
        line.sendall(b"GET https://unheaded.example/table/healthz HTTP/1.0\r\n\r\n")
        assert b" 400 " in line.recv(100)
    assert "'unheaded.example'" in server.errors


def test_nginx_logs_no_private_link_even_while_the_server_is_down():
    with Nginx() as nginx:
        assert visitor(nginx).get("/continue/CANARY/").status_code == 502
        assert "CANARY" not in (nginx.folder / "output").read_text()
