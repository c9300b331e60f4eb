"""Whatever let a socket in, taking it back ends the socket."""

from contextlib import suppress
from uuid import uuid4

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.cast import Caller
from tests.support.knocks import knocks_at
from tests.support.sockets import dial, page_socket, stream


def another_device(caller):
    device = httpx.Client(base_url=caller.url, trust_env=False, verify=False)
    device.get(caller.link)
    device.post(caller.link, headers={"X-CSRFToken": device.cookies["pulsetable_csrf"]})
    return device


def test_a_revoked_token_hears_nothing_more(live_party):
    with stream(live_party.ren) as line:
        assert live_party.ren.call("DELETE", "/token").status_code == 204
        live_party.gm.do("say", text="CANARY")
        assert line.close_code() == 4401
    assert line.entries == []
    assert live_party.ren.call("GET", "/campaigns").status_code == 401


def test_a_revoked_token_commands_nothing_more(live_party):
    with stream(live_party.ren) as line:
        live_party.ren.call("DELETE", "/token")
        with suppress(ConnectionClosed):
            line.send(id=str(uuid4()), action="say", text="CANARY")
        assert line.close_code() == 4401
    assert "CANARY" not in str(live_party.gm.log())


def test_logging_out_ends_that_devices_socket_and_no_other(live_party):
    ren = live_party.ren
    with page_socket(ren) as leaving, page_socket(ren, browser=another_device(ren)) as staying:
        assert ren.pages.post("/log-out/").status_code == 302
        assert leaving.close_code() == 4401
        live_party.gm.do("say", text="Still here")
        staying.until("Still here")


def test_replacing_a_private_link_ends_the_sockets_that_it_let_in(live_party):
    ren = live_party.ren
    with page_socket(ren, browser=another_device(ren)) as line:
        assert ren.pages.post("/account/new-link/").status_code == 302
        live_party.gm.do("say", text="CANARY")
        assert line.close_code() == 4401
    assert "CANARY" not in str(line.entries)
    with page_socket(ren) as line:
        line.until("CANARY")


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.example"])
def test_another_sites_page_cannot_use_the_cookie(live_party, origin):
    ren = live_party.ren
    headers = {"Cookie": f"pulsetable_session={ren.pages.cookies['pulsetable_session']}"}
    with pytest.raises(InvalidStatus, match="403"):
        dial(ren.url, f"{ren.table}socket/", origin=origin, additional_headers=headers).__enter__()


def test_signing_the_others_out_ends_their_sockets_before_they_hear_another_word(live_party):
    ren = live_party.ren
    with page_socket(ren) as staying, page_socket(ren, browser=another_device(ren)) as lost:
        assert ren.pages.post("/account/sign-out-others/").status_code == 302
        live_party.gm.do("say", text="CANARY")
        assert lost.close_code() == 4401
        staying.until("CANARY")
    assert "CANARY" not in str(lost.entries)


def test_letting_a_knock_in_ends_the_old_seats_sockets(live_party):
    gm, ren, phone = live_party.gm, live_party.ren, another_device(Caller("Ren", live_party.gm.url))
    with page_socket(ren) as page, stream(ren) as bot:
        token = {"X-CSRFToken": phone.cookies["pulsetable_csrf"]}
        phone.post(f"/join/{gm.invite}/back/", data={"seat": ren.seat}, headers=token)
        gm.do("knock.let_in", knock=knocks_at(gm)[0]["id"])
        gm.do("say", text="CANARY")
        assert (page.close_code(), bot.close_code()) == (4404, 4404)
    assert "CANARY" not in str(page.entries + bot.entries)
