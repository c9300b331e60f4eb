"""Shared links and the stream overlay, as someone with no account meets them."""

from io import BytesIO

import pytest
from PIL import Image

from rules import NotYourRole
from sessions.chronicle import shares
from sessions.chronicle.discord import webhooks
from sessions.models import Seat
from tests.support.cast import AGENT, Caller, soup
from tests.support.reading import sessions, share


@pytest.fixture
def gm(db):
    """With two sessions played."""
    gm = Caller("Gail").found()
    for title, text in (("First Night", "Rain in Trieste"), ("Second Night", "Snow in Vienna")):
        gm.do("session.open", title=title)
        gm.do("say", text=text)
    return gm


def revoke_all(gm):
    for each in gm.get(f"{gm.table}shares")["shares"]:
        assert gm.call("DELETE", f"{gm.table}shares/{each['id']}").status_code == 200


def test_a_link_needs_no_account_and_is_kept_from_caches_search_engines_and_other_sites(gm, client):
    response = client.get(f"{share(gm)}log/")
    assert "Rain in Trieste" in response.text
    assert not response.cookies
    assert "no-store" in response["Cache-Control"]
    assert (response["Referrer-Policy"], response["X-Robots-Tag"]) == ("no-referrer", "noindex, nofollow")


def test_a_shared_page_leads_only_to_shared_pages_and_changes_nothing(gm, client):
    link, session = share(gm), sessions(gm)[0]["id"]
    for path in ("", "log/", f"sessions/{session}/", f"replay/{session}/"):
        html = client.get(link + path).text
        assert gm.campaign not in html
        assert gm.invite not in html
    gm.pages.post(f"{link}sessions/{session}/", {"text": "Written by the link"})
    assert "Written by the link" not in str(gm.log())


def test_a_sessions_link_reaches_no_other_session(gm, client):
    first, second = (each["id"] for each in sessions(gm))
    Caller("Ren").join(gm, **AGENT, name="The spy from Vienna")
    link, later = share(gm, session=first), gm.log()[-1]["id"]
    assert "Rain in Trieste" in client.get(f"{link}log/").text
    tries = ["", "log/", "log/?q=in", f"log/?session={second}", f"log/?at={later}", f"log/?past={later}"]
    for path in tries:
        html = client.get(link + path).text
        assert "Vienna" not in html
        assert "Second Night" not in html
    for path in (f"sessions/{second}/", f"replay/{second}/", f"preview.png?session={second}"):
        assert client.get(link + path).status_code == 404


def test_the_link_of_a_session_whose_opening_is_undone_shows_nothing(gm, client):
    opening = gm.do("session.open")[0]["command"]
    link = share(gm, session=opening)
    gm.do("undo", command=opening)
    assert client.get(f"{link}log/").status_code == 404


@pytest.mark.parametrize("title", ["First Night", "李雷的夜晚", "W" * 100])
def test_a_link_previews_with_a_title_a_sentence_and_a_picture(gm, client, title):
    gm.do("session.close", title=title)
    page = soup(client.get(share(gm, session=sessions(gm)[1]["id"])))
    preview = {meta["property"]: meta["content"] for meta in page.select("meta[property]")}
    assert (preview["og:title"], preview["og:description"]) == (f"{title} · The Trieste Files", "With Gail.")
    assert preview["og:image"].startswith("http://testserver/")
    assert Image.open(BytesIO(client.get(preview["og:image"]).content)).size == (1200, 630)


def test_a_revoked_link_stops_at_once_and_a_new_one_differs(gm, client):
    log, overlay = share(gm), share(gm, kind="overlay")
    assert share(gm) == log
    revoke_all(gm)
    paths = (log, f"{log}log/", f"{log}preview.png", overlay, f"{overlay}?showing=x")
    assert {client.get(path).status_code for path in paths} == {404}
    assert "may have been revoked" in client.get(log).text
    assert share(gm) != log


def test_an_overlays_key_does_not_open_the_log_nor_a_logs_the_overlay(gm, client):
    log, overlay = share(gm), share(gm, kind="overlay")
    assert client.get(overlay.replace("/overlay/", "/shared/")).status_code == 404
    assert client.get(log.replace("/shared/", "/overlay/")).status_code == 404


def test_players_see_what_is_shared_and_only_the_gm_makes_or_revokes_it(gm):
    ren, link = Caller("Ren").join(gm), share(gm)
    [made] = ren.get(f"{gm.table}shares")["shares"]
    assert ren.page(f"{gm.table}chronicle/links/").select_one(".link input")["value"].endswith(link)
    refused = [
        ren.call("POST", f"{gm.table}shares", {}),
        ren.call("DELETE", f"{gm.table}shares/{made['id']}"),
        ren.pages.post(f"{gm.table}chronicle/links/new/"),
        ren.pages.post(f"{gm.table}chronicle/links/{made['id']}/revoke/"),
    ]
    assert {response.status_code for response in refused} == {403}
    other = Caller("Ines").found()
    assert other.call("DELETE", f"{other.table}shares/{made['id']}").status_code == 404


def test_the_overlay_has_the_monitor_and_the_latest_standing_rolls_and_is_sent_only_when_it_changes(
    party, client
):
    gm, ren = party.dive().gm, party.ren
    link = share(gm, kind="overlay")
    rolled = [ren.do("tva.attempt", attribute="force", faces=[4, 4, 4])[0] for _ in range(5)]
    gm.do("undo", command=rolled.pop()["command"])
    page = soup(client.get(link))
    assert [each["id"] for each in page.select(".entry")] == [f"entry-{each['id']}" for each in rolled[:0:-1]]
    assert page.select_one(".bpm").text == "108"

    showing = {"showing": page.select_one("#overlay")["data-digest"]}
    ren.do("say", text="Talk is not shown.")
    ren.do("roll", expression="d20", audience="blind")
    assert client.get(link, showing).status_code == 204
    ren.do("roll", expression="d20 in the open")
    assert "in the open" in client.get(link, showing).text


@pytest.mark.parametrize("write", [lambda seat: shares.share(seat, "log"), webhooks.disconnect])
def test_a_gm_who_has_just_stepped_down_changes_nothing_that_is_shared(gm, write):
    as_it_was, ren = Seat.objects.get(id=gm.seat), Caller("Ren").join(gm)
    gm.do("seat.role", seat=ren.seat, role="gm")
    ren.do("seat.role", seat=gm.seat, role="player")
    with pytest.raises(NotYourRole):
        write(as_it_was)
