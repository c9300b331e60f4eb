"""Schemathesis draws requests from `openapi.json`, valid and not, and none may meet a fault.

They go to Django's test client, and each is rolled back. For a longer run, set EXAMPLES.
"""

import json
import os
import re
from collections import Counter

import pytest
import requests
import schemathesis
from django.test import Client
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from sessions.api import api
from tests.hosting.access import rehearsal
from tests.hosting.access.doors import DOORS
from tests.hosting.access.world import undone
from tests.support.campaigns import SCRIPTS

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")]

EXAMPLES = int(os.environ.get("EXAMPLES", 3))
COMMANDS = "/api/v1/campaigns/{campaign_id}/commands"

schemathesis.serializer.alias("application/zip", "application/octet-stream")
drawing = settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
mostly = st.sampled_from([True, True, True, False])


@pytest.fixture(scope="module")
def document():
    return json.loads(json.dumps(api.get_openapi_schema()))


def cases(operation):
    """Some operations have no input that could be wrong, and Schemathesis then gives a valid case."""
    return st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))


def status_of(case, caller):
    request = requests.Request(**case.as_transport_kwargs(base_url="http://testserver")).prepare()
    with undone():
        response = Client().generic(
            request.method,
            request.path_url,
            request.body or b"",
            request.headers.get("Content-Type", "application/json"),
            headers={"Authorization": f"Bearer {caller.token}"},
        )
        content = b"".join(response)
    assert response.status_code < 500, content
    assert response.status_code < 400 or json.loads(content)["detail"]
    return response.status_code


def test_no_call_meets_a_fault(world, document, subtests):
    statuses, succeeded = Counter(), set()
    paths = {path: methods for path, methods in document["paths"].items() if path != COMMANDS}
    schema = schemathesis.openapi.from_dict(document | {"paths": paths})

    def fuzz(method, path):
        door = DOORS[f"{method} {path}"][0]
        ids = world.ids | {part: world.ids.get(name, name) for part, name in door.using.items()}
        caller = world.people[min(door.who & world.people.keys())]

        @drawing
        @given(cases(schema[path][method]), st.data())
        def call(case, data):
            for part in case.path_parameters or ():
                if data.draw(mostly):
                    case.path_parameters[part] = ids[part]
            statuses[status := status_of(case, caller)] += 1
            succeeded.update([path] if status < 300 else [])

        call()

    for path, methods in paths.items():
        for method in methods:
            with subtests.test(f"{method} {path}"):
                fuzz(method.upper(), path)
    print(f"{statuses.total()} requests: {dict(statuses)}")
    assert len(succeeded) > len(paths) * 0.8, "Most calls must get past their checks"


def _schema_of_each_action(document):
    """One path for each, since drawing from the union of them all is slow, and could pass one over."""
    models, paths = document["components"]["schemas"], {}
    for member in models["Command"]["oneOf"]:
        action = models[member["$ref"].rpartition("/")[2]]["properties"]["action"]["const"]
        body = {"required": True, "content": {"application/json": {"schema": member}}}
        paths[f"/{action}"] = {"post": {"requestBody": body, "responses": {}}}
    return schemathesis.openapi.from_dict(document | {"paths": paths}), {path[1:] for path in paths}


def test_no_command_meets_a_fault(document, subtests):
    """Drawn fields are mixed into a command that is valid at that moment, so that they reach the rules."""
    (schema, untried), statuses = _schema_of_each_action(document), Counter()

    def fuzz(sender, action, fields):
        if action not in untried:
            return
        untried.remove(action)

        @drawing
        @given(cases(schema[f"/{action}"]["POST"]), st.data())
        def send(case, data):
            body = case.body
            if isinstance(body, dict):
                drawn = {name: value for name, value in body.items() if not _keeps(name, fields, data)}
                body = {"id": "0" * 32, "action": action} | fields | drawn
            with undone():
                response = sender.call("POST", f"/campaigns/{sender.campaign}/commands", body)
            assert response.status_code in (200, 403, 409, 413, 422), response.text
            statuses[response.status_code] += 1

        with subtests.test(action):
            send()

    for game in SCRIPTS:
        rehearsal.rehearse(rehearsal.gather(game), fuzz)
    print(f"{statuses.total()} commands: {dict(statuses)}")
    assert untried == set()
    assert statuses[200] > statuses.total() / 10, "Many commands must be carried out"


def _keeps(name, fields, data):
    """Whether the valid command's value stands. A drawn id names nothing, and drawn dice seldom fit."""
    if name in ("character", "faces") or re.fullmatch(r"[a-z2-9]{16}", str(fields.get(name))):
        return data.draw(mostly)
    return name in fields and data.draw(st.booleans())
