"""Whatever a release offered still works: `releases/*/interface.json` was taken from that release's own code."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from tests.hosting.releases.interface import api_breaks, offered

KEPT = sorted(Path(__file__).parent.glob("releases/*/interface.json"))


@pytest.fixture(scope="module", params=KEPT, ids=lambda file: file.parent.name)
def released(request):
    kept = json.loads(request.param.read_text("utf-8"))
    if request.param.parent.name == "0.1.0":
        # Two types shared a name, so its schema said that a prop's kind was `line` or `veil`, which none ever was.
        models = kept["api"]["components"]["schemas"]
        for name in ("PropLine", "PropView", "GmPropView"):
            models[name]["properties"]["kind"] = models["sessions__models__props__Prop__Kind"]
    return kept


@pytest.fixture(scope="module")
def today():
    return offered()


@pytest.mark.parametrize("part", ["routes", "flags", "settings", "names"])
def test_nothing_that_was_released_is_gone(released, today, part):
    assert released[part]
    assert sorted(set(released[part]) - set(today[part])) == []


def test_the_tug_that_the_contract_suite_plays_is_the_released_one_byte_for_byte(released, today):
    assert today["tug"] == released["tug"]


def test_the_api_takes_and_gives_all_that_it_did(released, today):
    assert list(api_breaks(released["api"], today["api"])) == []


def test_a_change_that_would_break_a_program_is_noticed(released):
    changed = deepcopy(released["api"])
    models = changed["components"]["schemas"]
    del changed["paths"]["/api/v1/token"], models["SeatOut"]["properties"]["role"]
    models["RollAction"]["required"].append("audience")
    models["NewGuest"]["properties"]["name"]["maxLength"] = 5
    assert set(api_breaks(released["api"], changed)) >= {
        "DELETE /api/v1/token is gone",
        "GET /api/v1/campaigns/{campaign_id} 200 application/json seats has lost role",
        "POST /api/v1/campaigns/{campaign_id}/commands application/json roll now needs audience",
        "POST /api/v1/guests application/json name has a tighter maxLength",
    }
