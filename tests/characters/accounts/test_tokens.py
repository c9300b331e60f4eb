from copy import copy

import pytest

from characters.models import MOST_TOKENS, Person, Token
from tests.support.cast import Caller, soup
from tests.support.moving import every_row

pytestmark = pytest.mark.django_db


def holding(token, caller):
    program = copy(caller)
    program.token = token
    return program


def test_a_token_acts_as_its_maker_until_it_is_revoked_and_is_never_stored(party):
    ren = party.ren
    issued = ren.post("/tokens", name="Dice bot")
    bot = holding(issued["token"], ren)
    assert bot.do("say", text="Beep")[0]["speaker"] == "Ren"
    assert issued["token"] not in f"{every_row()}{ren.get('/tokens')}"

    assert party.mika.call("DELETE", f"/tokens/{issued['id']}").status_code == 404
    party.mika.pages.post(f"/account/tokens/{issued['id']}/revoke/")
    assert bot.log()
    assert ren.call("DELETE", f"/tokens/{issued['id']}").status_code == 204
    assert (bot.call("GET", "/me").status_code, ren.call("GET", "/me").status_code) == (401, 200)


def test_the_page_shows_a_token_once():
    ren = Caller("Ren")
    response = ren.pages.post("/account/tokens/", {"name": "Dice bot"})
    token = soup(response).select_one("#new-token")["value"]
    assert "no-store" in response["Cache-Control"]
    assert holding(token, ren).get("/me")["name"] == "Ren"
    assert token not in str(ren.page("/account/tokens/"))


def test_a_browsers_cookie_is_no_key_to_the_api():
    assert Caller("Ren").pages.get("/api/v1/me").status_code == 401


def test_the_limit_on_tokens_is_stated():
    ren = Caller("Ren")
    for _ in range(MOST_TOKENS - 1):
        Token.objects.issue(Person.objects.get())
    assert "50 tokens at most" in ren.call("POST", "/tokens", {"name": "One more"}).json()["detail"]
    assert "50 tokens at most" in ren.pages.post("/account/tokens/", {"name": "One more"}).text


def test_the_same_form_sent_again_makes_no_second_token():
    ren = Caller("Ren")
    form = {
        "name": "Bot",
        "request_key": ren.page("/account/tokens/").select_one("[name=request_key]")["value"],
    }
    ren.pages.post("/account/tokens/", form)
    assert "already made" in ren.pages.post("/account/tokens/", form).text
    assert [token["name"] for token in ren.get("/tokens")["tokens"]] == ["", "Bot"]
