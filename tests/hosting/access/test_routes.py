"""Every route, against every standing that a person can have."""

import json
import re
from dataclasses import dataclass

import pytest
from django.db import connection
from django.test import Client
from django.urls import get_resolver

from sessions.api import api
from sessions.models import Campaign
from tests.hosting.access.doors import DOORS
from tests.hosting.access.world import ANYONE, GM, SEATED, SECRETS, TITLE, canary, rows, undone

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")]


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(each.pattern))
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


ROUTES = sorted(set(routes(get_resolver().url_patterns)))


@dataclass
class Answer:
    status: int
    text: str
    changed: set
    headers: dict

    def admits(self, method, door):
        if method != "GET" and door.saves:
            return bool(self.changed)
        if door.leads_on:
            return self.status == 302
        # A page's script gets its verdict in the body, and a GET that is sent elsewhere has been shown nothing.
        refused = self.text.startswith('{"status": 4') or (method == "GET" and self.status == 302)
        return self.status < 400 and not refused


def ask(world, standing, method, route, door, /, **ids):
    ids = world.ids | {part: world.ids.get(name, name) for part, name in door.using.items()} | ids
    path, body = route.format(**ids), door.body(world) if callable(door.body) else door.body
    client, writes = Client(), []

    def noting_writes(execute, sql, *rest):
        if not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")):
            writes.append(sql)
        return execute(sql, *rest)

    with undone(), connection.execute_wrapper(noting_writes):
        if door.given:
            Campaign.objects.filter(id=ids["campaign_id"]).update(**door.given)
        before = rows() if door.given else world.rows
        if path.startswith("/api/"):
            person = world.people.get(standing)
            headers = {"Authorization": f"Bearer {person.token}"} if person else {}
            content = body if isinstance(body, bytes) else json.dumps(body)
            response = client.generic(method, path, content, "application/json", headers=headers)
        else:
            if standing in world.cookies:
                client.cookies["pulsetable_session"] = world.cookies[standing]
            response = getattr(client, method.lower())(path, body)
        text = b"".join(response).decode(errors="replace")
        return Answer(response.status_code, text, rows() ^ before if writes else set(), response.headers)


def test_every_route_and_every_call_of_the_api_has_its_row():
    assert sorted({name.split()[1] for name in DOORS}) == ROUTES
    paths = api.get_openapi_schema()["paths"]
    assert {f"{method.upper()} {path}" for path in paths for method in paths[path]} <= DOORS.keys()


@pytest.mark.parametrize("route", [route for route in ROUTES if not route.startswith("/api/")])
def test_a_page_has_a_row_for_each_method_that_does_anything(world, route):
    listed = {method: DOORS.get(f"{method} {route}") for method in ("GET", "POST")}
    door = next(filter(None, listed.values()))[0]
    for method in [method for method, doors in listed.items() if not doors]:
        answer = ask(world, min(door.who), method, route, door)
        assert answer.status == 405 or answer.text == ask(world, min(door.who), "GET", route, door).text
        assert not answer.changed


@pytest.mark.parametrize("name", DOORS)
def test_a_route_admits_those_it_is_for_and_shows_and_saves_nothing_for_anyone_else(world, name):
    method, route = name.split()
    for door in DOORS[name]:
        answers = {standing: ask(world, standing, method, route, door) for standing in sorted(ANYONE)}
        statuses = {standing: answer.status for standing, answer in answers.items()}
        admitted = {standing for standing, answer in answers.items() if answer.admits(method, door)}
        assert admitted == door.who, statuses
        for standing, answer in answers.items():
            assert answer.status < (400 if standing in door.who else 500), standing
            assert not answer.changed or (standing in door.who and method != "GET"), standing
            _check_keeps_secrets(world, standing, answer, door, route)
            if "text/html" in answer.headers.get("Content-Type", "") and answer.text:
                _check_runs_only_its_own_scripts(answer)
        if route.startswith(("/campaigns/{", "/characters/{", "/api/v1/campaigns/{", "/api/v1/characters/{")):
            strangers = [statuses[standing] for standing in ("removed", "outsider", "anonymous")]
            assert strangers == [404, 404, 401 if route.startswith("/api/") else 404]


def _check_keeps_secrets(world, standing, answer, door, route):
    kept = {canary(secret): who for secret, who in SECRETS.items()}
    kept["CANARYKNOCK"] = GM
    if "{invite}" not in route:
        kept[world.ids["invite"]] = GM
    if not (door.tells_title or answer.changed):
        kept[TITLE] = SEATED
    if route.startswith(("/shared/", "/overlay/", "/display/")):
        assert "CANARY" not in answer.text, standing
    assert [text for text, who in kept.items() if standing not in who and text in answer.text] == [], standing


def _check_runs_only_its_own_scripts(answer):
    policy = dict(each.split(maxsplit=1) for each in answer.headers["Content-Security-Policy"].split("; "))
    assert policy.get("script-src", policy["default-src"]) in ("'self'", "'none'")


def test_each_secret_does_reach_those_who_may_see_it(world):
    """Or the search for it above could never fail."""
    route = "/api/v1/campaigns/{campaign_id}/export"
    for standing in SEATED:
        text = ask(world, standing, "GET", route, DOORS[f"GET {route}"][0]).text
        assert {each for each in SECRETS if canary(each) in text} == {
            each for each, who in SECRETS.items() if standing in who
        }


@pytest.mark.parametrize("name", [name for name in DOORS if re.search(r"/campaigns/{.*{\w+_id}", name)])
def test_a_gm_cannot_reach_another_campaigns_things_through_their_own(world, name):
    own = world.people["outsider"].campaign
    for door in DOORS[name]:
        answer = ask(world, "outsider", *name.split(), door, campaign_id=own, door=own)
        assert [row for row in answer.changed if own not in row] == []
        assert "CANARY" not in answer.text
        assert "The telegram" not in answer.text
        assert answer.status in (302, 404) or not re.search("image_id|session_id|part_id|entry_id", name)
