from uuid import uuid4

import pytest
from django.apps import apps
from django.core.cache import cache

from sessions.library import safety
from sessions.models import Boundary
from tests.support.cast import Caller
from tests.support.props import next_frame, prepare


def use(caller, tool, method="POST", **body):
    return caller.call(method, f"/campaigns/{caller.campaign}/safety/{tool}", body)


def listed(caller):
    boundaries = caller.get(f"/campaigns/{caller.campaign}/safety")["boundaries"]
    return [(each["kind"], each["text"]) for each in boundaries]


def every_stored_value():
    return {
        (model.__name__, row["pk"], field): value
        for model in apps.get_models()
        for row in model.objects.values("pk", *(field.attname for field in model._meta.concrete_fields))
        for field, value in row.items()
    }


def test_safety_tools_store_nothing_that_points_at_a_person_or_a_time(party, settings, caplog):
    ren = party.ren
    ren.page()
    settings.RATE_LIMITS = True
    before = every_stored_value()
    use(ren, "pause")
    use(ren, "boundaries", kind="line", text="Spiders")
    ren.pages.post(f"{ren.table}safety/pause/")
    ren.pages.post(f"{ren.table}safety/boundaries/", {"kind": "veil", "text": "Surgery"})
    changed = {
        (key[0], key[2]) for key, value in every_stored_value().items() if before.get(key, ...) != value
    }
    assert changed == {
        *(("Campaign", field) for field in ("paused", "revision", "props_revision")),
        *(("Boundary", field) for field in ("pk", "id", "campaign_id", "kind", "text")),
    }
    assert not [key for key in cache._cache if ren.seat in key or ren.id in key]
    assert not caplog.records


def test_a_pause_looks_the_same_whoever_asked_for_it(party):
    frame, seen = next_frame(party.gm), set()
    for caller in (party.gm, party.ren, party.mika):
        use(caller, "pause")
        seen.add(frame().text)
        use(party.gm, "resume")
    assert len(seen) == 1
    assert "The table is paused" in seen.pop()


def test_a_pause_stops_game_actions_and_all_dice_until_the_gm_resumes(party):
    gm, ren = party.dive().gm, party.ren
    assert use(party.mika, "pause").json()["paused"]
    assert "paused" in ren.refused("tva.attempt", attribute="force")
    assert "paused" in gm.refused("tva.debrief", completed=True)
    assert "paused" in gm.refused("roll", expression="1d6", faces=[3])
    for line in ("/r 1d6", "I hit for [[1d8]]"):
        assert "paused" in ren.refused("say", text=line)
    assert use(ren, "resume").status_code == 403
    assert not use(gm, "resume").json()["paused"]
    assert ren.do("tva.attempt", attribute="force")


def test_a_pause_leaves_talk_undo_and_props_open(party):
    roll, prop = party.ren.do("roll", expression="1d6")[0], prepare(party.gm, revealed=True)
    use(party.ren, "pause")
    assert party.ren.do("say", text="/w Gail Can we skip this?")
    assert party.gm.do("undo", command=roll["command"])
    assert party.gm.do("prop.hide", prop=prop)


def test_a_roll_made_before_a_pause_still_gets_its_answer_when_sent_again(party):
    roll = {"id": str(uuid4()), "expression": "1d6"}
    first = party.ren.do("roll", **roll)
    use(party.mika, "pause")
    assert party.ren.do("roll", **roll) == first


def test_a_subject_is_listed_once_as_the_stricter_and_in_alphabetical_order(party):
    for kind, text in [("veil", "Surgery"), (" Line", "Spiders"), ("line", " SURGERY "), ("veil", "spiders")]:
        assert use(party.ren, "boundaries", kind=kind, text=text).status_code == 200
    use(party.mika, "boundaries", kind="veil", text="Drowning")
    assert listed(party.gm) == [("line", "Spiders"), ("line", "Surgery"), ("veil", "Drowning")]


def test_only_the_gm_removes_a_line_and_open_pages_follow(party):
    frame = next_frame(party.mika)
    line = use(party.ren, "boundaries", kind="line", text="<b>Spiders</b>").json()["boundaries"][0]["id"]
    assert "&lt;b&gt;Spiders" in frame().json()["panels"]["boundaries"]["html"]
    assert use(party.mika, f"boundaries/{line}", "DELETE").status_code == 403
    use(Caller("Sol").found(), f"boundaries/{line}", "DELETE")
    assert Boundary.objects.count() == 1
    assert use(party.gm, f"boundaries/{line}", "DELETE").json()["boundaries"] == []
    assert frame().status_code == 204


def test_lines_and_veils_have_limits(party, monkeypatch):
    monkeypatch.setattr(safety, "MOST_BOUNDARIES", 1)
    assert "limited to 200" in use(party.ren, "boundaries", kind="line", text="x" * 201).json()["detail"]
    use(party.ren, "boundaries", kind="line", text="Spiders")
    assert "can remove one" in use(party.ren, "boundaries", kind="line", text="Moths").json()["detail"]


@pytest.mark.parametrize("tool", ["pause", "resume", "boundaries"])
def test_spectators_and_strangers_have_no_safety_tools(party, tool):
    use(party.ren, "boundaries", kind="line", text="Spiders")
    watcher, stranger = Caller("Wen").join(party.gm), Caller("Sol")
    party.gm.do("seat.role", seat=watcher.seat, role="spectator")
    stranger.campaign = watcher.campaign
    assert [use(each, tool, kind="line", text="Moths").status_code for each in (watcher, stranger)] == [
        403,
        404,
    ]
    assert listed(watcher) == []
    assert "Spiders" not in watcher.page().text
