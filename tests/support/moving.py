"""Taking files out and putting them in."""

import json
import re
from pathlib import Path

from django.apps import apps

from tests.support.cast import Caller

_ID = re.compile(r'"[a-km-np-z2-9]{16}"')
VERSION_1 = Path(__file__).parents[1] / "files" / "version_1"


def kept(name):
    """A file as version 1 of the format wrote it. People hold such files, so these are never made again."""
    return json.loads((VERSION_1 / f"{name}.json").read_bytes())


def every_row():
    return {model.__name__: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def body_of(response):
    assert response.status_code == 200, response.status_code
    return response.getvalue() if hasattr(response, "getvalue") else response.content


def exported(caller, what=None):
    """Their campaign's file, unless a path such as `/characters/ID` is given."""
    return json.loads(body_of(caller.call("GET", f"{what or f'/campaigns/{caller.campaign}'}/export")))


def imported(file, url=None):
    """The GM of a new campaign, made from the file."""
    gm = Caller("Importer", url)
    response = gm.call("POST", "/campaigns/import", file)
    assert response.status_code == 201, response.text
    campaign = response.json()
    gm.campaign, gm.invite = campaign["id"], campaign["invite"]
    gm.seat = next(seat["id"] for seat in campaign["seats"] if seat["role"] == "gm")
    return gm


def claims_of(gm):
    return {each["name"]: each for each in gm.get(f"/campaigns/{gm.campaign}/claims")["claims"]}


def claimed(gm, name):
    player = Caller("Newcomer", gm.url)
    seated = player.post(f"/claims/{claims_of(gm)[name]['claim']}")
    player.campaign, player.seat = seated["campaign"], seated["seat"]
    seats = player.get(f"/campaigns/{player.campaign}")["seats"]
    player.character = next(seat["character"] for seat in seats if seat["id"] == player.seat)
    return player


def ids_in(file):
    return set(_ID.findall(json.dumps(file)))


def with_ids_numbered(file):
    """Each id replaced by the place of its first use as a value, so two servers' files can be compared."""
    text, numbers = json.dumps(file), {}
    for match in re.finditer(_ID.pattern + "(?!:)", text):
        numbers.setdefault(match[0], f'"#{len(numbers)}"')
    return json.loads(_ID.sub(lambda match: numbers[match[0]], text))
