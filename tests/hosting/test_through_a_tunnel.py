"""What a visitor meets at a shared server, through an nginx that stands in for the tunnel's edge."""

import httpx
import pytest

from tests.support.cast import soup
from tests.support.server import Server
from tests.support.tunnels import StandIns, edge_before
from tests.support.waiting import early_in_a_minute

NAME = "first.trycloudflare.com"


@pytest.fixture(scope="module")
def edge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    settings = {"PULSETABLE_RATE_LIMITS": "on", "PULSETABLE_TRUSTED_PROXIES": "10.0.0.1"}
    settings |= StandIns(folder, "cloudflared").environment
    with (
        Server(folder / "data", "--share", **settings) as server,
        edge_before(server) as edge,
    ):
        server.says(NAME)
        edge.server = server
        yield edge


def visitor(edge, address="127.0.0.1"):
    client = httpx.Client(
        base_url=edge.origin,
        transport=httpx.HTTPTransport(local_address=address, verify=False),
        headers={"Host": NAME, "Origin": f"https://{NAME}"},
        trust_env=False,
        timeout=30,
    )
    client.headers["X-CSRFToken"] = client.get("/log-in/").cookies["pulsetable_csrf"]
    return client


def test_a_stranger_starts_nothing_even_from_this_computer(edge):
    here = httpx.Client(base_url=edge.server.url, trust_env=False, verify=False)
    here.headers["X-CSRFToken"] = here.get("/log-in/").cookies["pulsetable_csrf"]
    for stranger in (visitor(edge), here):
        front = soup(stranger.get("/"))
        assert (front.h1.text, front.select("main form")) == ("This server is by invite", [])
        answers = [stranger.get(path) for path in ("/import/", "/games/tva/build/")]
        for path in ("/", "/games/tva/practice/", "/games/tva/build/", "/import/", "/api/v1/guests"):
            answers.append(stranger.post(path, data={"title": "Mine", "name": "Sam", "game": "tva"}))
        assert {(each.status_code, "Sign-ups are closed" in each.text) for each in answers} == {(403, True)}
        assert stranger.get("/games/tva/rules/").status_code == 200


def test_a_log_is_told_how_to_get_the_hosts_link_and_not_the_link(edge):
    assert "pulsetable host-link" in edge.server.said
    assert "/host/" not in edge.server.said + edge.server.errors


def test_a_cookie_is_secure_through_it_and_plain_on_localhost(edge):
    here = httpx.get(f"http://localhost:{edge.server.port}/log-in/", trust_env=False, verify=False)
    assert [each.secure for each in (*visitor(edge).cookies.jar, *here.cookies.jar)] == [True, False]


def test_plain_http_is_sent_on_to_https(edge):
    plain = f"http://127.0.0.1:{edge.plain_port}/join/abc/?x=1"
    response = httpx.get(plain, headers={"Host": NAME}, trust_env=False, verify=False)
    assert response.headers["Location"] == f"https://{NAME}/join/abc/?x=1"


def test_rates_tell_its_visitors_apart_whatever_they_claim(edge):
    guesser, neighbour = visitor(edge, "127.0.0.2"), visitor(edge, "127.0.0.3")

    def log_in(client, claiming):
        return client.post("/log-in/", headers={"X-Forwarded-For": claiming}).status_code

    early_in_a_minute()
    assert [log_in(guesser, f"127.0.1.{n}") for n in range(31)] == [200] * 30 + [429]
    assert log_in(neighbour, "127.0.0.2") == 200
