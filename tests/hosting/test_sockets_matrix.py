"""The two sockets, against every standing. `access/` does the same for requests."""

from types import SimpleNamespace

from sessions.routing import sockets
from tests.hosting.access.world import onlookers
from tests.support.sockets import Line, dial


def test_every_socket_is_tried_here():
    assert [str(route.pattern) for route in sockets.routes] == [
        "campaigns/<slug:campaign_id>/socket/",
        "campaigns/<slug:campaign_id>/socket/<path:holding>",
        "display/<slug:key>/socket/<path:holding>",  # It has no seat, and is tried in `test_display.py`.
        "api/v1/campaigns/<slug:campaign_id>/stream",
        "",  # Any other path is refused.
    ]


def test_a_socket_opens_for_the_seated_and_obeys_only_those_who_play(live_party):
    gm = live_party.gm
    nobody = SimpleNamespace(token="", pages=SimpleNamespace(cookies={"pulsetable_session": ""}))
    people = {"gm": gm, "player": live_party.ren, **onlookers(gm), "anonymous": nobody}
    verdicts = {}
    for standing, caller in people.items():
        cookie = {"Cookie": f"pulsetable_session={caller.pages.cookies['pulsetable_session']}"}
        with (
            dial(gm.url, f"/api/v1/campaigns/{gm.campaign}/stream") as stream,
            dial(gm.url, f"{gm.table}socket/after=", origin=gm.url, additional_headers=cookie) as page,
        ):
            program, browser = Line(stream), Line(page)
            program.send(token=caller.token)
            verdicts[standing] = [
                program.hear().get("status") or program.do("say", text="Hello")["status"],
                browser.hear().get("status") or browser.post("say", text="Hello")["status"],
            ]
    assert verdicts == {
        "gm": [200, 200],
        "player": [200, 200],
        "spectator": [403, 403],
        "removed": [404, 404],
        "outsider": [404, 404],
        "anonymous": [401, 404],
    }
