from urllib.parse import quote

import pytest

from characters.models import Person
from tests.support.cast import Caller, soup

KEY = "_a-Bc_dEfGhIjKlMnOpQrStUvWxYz01-"
OLD = f"https://last-weeks-words.trycloudflare.com/continue/{KEY}/"
AS_PASTED = {
    "at an old address": OLD,
    "under a sub-path": f"http://192.168.1.7:8000/play/continue/{KEY}",
    "with spaces": f"  {OLD[:60]} \n{OLD[60:]}\t",
    "in a sentence": f"my link (don't share!): <{OLD}>.",
    "as Markdown": f"[me]({OLD})".replace("_", r"\_"),
    "as a spoiler": f"||{OLD}||",
    "with invisible breaks": "\u200b".join(OLD),
    "behind a redirector": f"https://l.example/l.php?u={quote(OLD, safe='')}&h=AT0",
    "behind two": f"https://a.example/?url={quote('https://b.example/?q=' + quote(OLD, safe=''), safe='')}",
    "with a tracker": f"{OLD}?fbclid=abc",
    "the key alone": KEY,
}


@pytest.fixture
def ren(db):
    ren = Caller("Ren")
    Person.objects.filter(id=ren.id).update(device_key=KEY)
    return ren


@pytest.mark.parametrize("how", AS_PASTED)
def test_a_private_link_works_however_it_was_carried(ren, client, how):
    assert client.post("/log-in/", {"link": AS_PASTED[how], "next": "/account/"}).url == "/account/"
    assert client.session["_auth_user_id"] == ren.id


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        (OLD[:-3], "cut short"),
        ("https://example.org/join/abcdefghijkmnpqr/", "That is an invite"),
        ("hello %00 %ff", "not a private link"),
        ("x" * 2001, "at most 2000"),
        ("", "required"),
    ],
    ids=lambda value: value[:20],
)
def test_anything_else_is_refused_by_its_field_and_kept(ren, client, pasted, why):
    page = soup(client.post("/log-in/", {"link": pasted}))
    (error,) = page.select(".errorlist")
    assert why in error.text
    assert error.parent.select_one("[name=link]").get("value", "") == pasted
    assert "_auth_user_id" not in client.session


def test_a_pasted_link_leads_on_only_within_the_site(ren, client):
    assert client.post("/log-in/", {"link": OLD, "next": "https://elsewhere.example/"}).url == "/"
