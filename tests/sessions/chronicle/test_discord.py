import socket
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F
from django.utils import timezone

from config import environment
from rules import Refusal
from sessions.chronicle.discord import addresses, messages, posting
from sessions.models import Campaign, Webhook
from tests.support.cast import Caller, soup
from tests.support.discord import HANG_UP, KEY, Discord, as_shown, within_limits
from tests.support.reading import connect, export, post_all, sessions, webhook
from tests.support.server import Server
from tests.support.waiting import eventually

HOOK = "webhooks/123456789012345678/aB-c_9"


@pytest.fixture
def gm(db, discord):
    gm = Caller("Gail").found()
    connect(gm, discord)
    return gm


def roll(gm, label, **fields):
    return gm.do("roll", expression=f"1d6 {label}", faces=[4], **fields)[0]


def labels(discord):
    return [line.split(": ")[1] for line in discord.lines]


def let_pass(seconds):
    Webhook.objects.update(busy_until=F("busy_until") - timedelta(seconds=seconds))
    post_all()


def wait_asked():
    return round((Webhook.objects.get().busy_until - timezone.now()).total_seconds() / 100) * 100


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        (f"https://discord.com/api/{HOOK}", ""),
        (f"  https://discordapp.com/api/{HOOK}/\n", ""),
        (f"<HTTPS://Canary.Discord.com/api/v9/{HOOK}>", ""),
        (f"https://ptb.discord.com/api/{HOOK}?thread_id=42", "?thread_id=42"),
        (f"https://discord.com/api/{HOOK}?wait=true", ""),
        (f"https://discord.com/api/{HOOK}?wait=false&thread_id=42&with_components=true", "?thread_id=42"),
    ],
)
def test_each_way_of_writing_a_discord_address_means_the_same(typed, ending):
    assert addresses.checked(typed) == f"https://discord.com/api/v10/{HOOK}{ending}"


@pytest.mark.parametrize(
    "typed",
    [
        f"http://discord.com/api/{HOOK}",
        f"https://discord.com.example.org/api/{HOOK}",
        f"https://discord.com@example.org/api/{HOOK}",
        f"https://discord.com:8443/api/{HOOK}",
        f"https://notdiscord.com/api/{HOOK}",
        f"https://diſcord.com/api/{HOOK}",
        f"https://discord.com/api/{HOOK}/../../users",
        f"https://discord.com/api/{HOOK}?thread_id=general",
        "https://discord.com/channels/1/2",
        "https://chat.example.org.example.net/hook",
        "https://chat.example.org@example.net/hook",
        "https://chat.example.org:444/hook",
        "http://chat.example.org/hook",
        "https://chat.example.org/" + "x" * 400,
    ],
)
def test_any_other_address_is_refused(settings, typed):
    settings.WEBHOOK_ORIGINS = ["https://chat.example.org"]
    assert addresses.checked("https://Chat.example.org/hooks/Ab1") == "https://chat.example.org/hooks/Ab1"
    with pytest.raises(Refusal):
        addresses.checked(typed)


def test_the_hosts_origins_are_read_as_typed_and_a_bad_one_is_named(monkeypatch):
    monkeypatch.setenv("ORIGINS", "https://Chat.example.org/, http://relay.example.org:8080")
    assert environment.origins("ORIGINS") == ["https://chat.example.org", "http://relay.example.org:8080"]
    monkeypatch.setenv("ORIGINS", "chat.example.org")
    with pytest.raises(ImproperlyConfigured, match="ORIGINS must look like"):
        environment.origins("ORIGINS")


def test_open_rolls_and_the_recap_are_posted_once_each_from_when_it_was_connected(party, discord):
    roll(party.gm, "too early")
    party.dive().gm.do("session.open", title="First Night")
    connect(party.gm, discord)
    party.ren.do("say", text="Talk is not posted.")
    attempt = party.ren.do("tva.attempt", attribute="force", faces=[6, 2, 4])[0]
    party.gm.do("undo", command=roll(party.gm, "a slip")["command"])
    party.gm.do("session.close")
    post_all()
    post_all()

    assert "The Trieste Files" in discord.posts[0]["content"]
    assert discord.lines == [f"Ren (real dice): {attempt['text']}", "Session 1: First Night"]
    assert "Ren as Okafor" in as_shown(discord.posts[-1]["embeds"][0]["fields"][0]["value"])
    assert all(post["allowed_mentions"] == {"parse": []} for post in discord.posts)
    assert {path for path, _ in discord.requests} == {f"/api/webhooks/1234/{KEY}?wait=true"}
    assert discord.requests[0][1]["User-Agent"].startswith("DiscordBot (")
    assert webhook(party.gm).json()["state"] == "working"


def test_a_recap_links_to_its_page_if_the_server_has_a_public_address(gm, discord, settings):
    settings.PUBLIC_URL = environment.PublicUrl("https", "example.org", "example.org", "/table")
    gm.do("session.open")
    gm.do("session.close")
    post_all()
    page = f"https://example.org/table{gm.table}chronicle/sessions/{sessions(gm)[0]['id']}/"
    assert discord.posts[-1]["embeds"][0]["url"] == page


def test_the_gm_can_have_recaps_alone_and_can_disconnect(gm, discord):
    assert webhook(gm, "PUT", rolls=False).json()["rolls"] is False
    gm.do("session.open")
    roll(gm, "unwanted")
    gm.do("session.close")
    post_all()
    assert webhook(gm, "DELETE").json()["state"] == "off"
    gm.do("session.open")
    gm.do("session.close")
    post_all()
    assert discord.lines == ["Session 1"]


def test_a_roll_is_found_behind_any_number_of_other_entries(gm, discord, monkeypatch):
    monkeypatch.setattr(posting, "_LOOKING_AHEAD", 2)
    for allowed in (True, False, True, False, True):
        gm.do("campaign.configure", players_enter_dice=allowed)
    roll(gm, "at last")
    post_all()
    assert labels(discord) == ["at last"]


def test_of_two_workers_that_find_the_same_post_due_one_makes_it(gm, discord):
    roll(gm, "contested")
    one, other = Webhook.objects.get(), Webhook.objects.get()
    assert posting.take_turn(one)
    assert posting.take_turn(other) is None


def test_a_worker_that_dies_while_posting_holds_things_up_for_one_turn_and_doubles_nothing(gm, discord):
    roll(gm, "in flight")
    roll(gm, "next")
    posting.take_turn(Webhook.objects.get())
    post_all()
    assert labels(discord) == []
    let_pass(60)
    assert labels(discord) == ["next"]


@pytest.mark.parametrize(
    ("headers", "body"), [({"Retry-After": "300"}, "Busy"), ({}, {"retry_after": 299.5, "global": False})]
)
def test_after_a_429_the_post_waits_as_long_as_discord_asks(gm, discord, headers, body):
    discord.answers = [(429, headers, body)]
    roll(gm, "first")
    roll(gm, "second")
    post_all()
    assert (labels(discord), wait_asked()) == ([], 300)
    let_pass(300)
    assert labels(discord) == ["first", "second"]


@pytest.mark.parametrize(
    ("answer", "wait"),
    [
        ((429, {"Retry-After": "3600"}, "error code: 1015"), 3600),
        ((429, {}, {"code": 0, "message": "Blocked for now."}), 900),
        ((403, {}, {"code": 40333}), 900),
        ((403, {}, "error code: 1020"), 900),
    ],
)
def test_a_ban_of_the_servers_address_is_shown_to_the_gm_and_waited_out(gm, discord, answer, wait):
    discord.answers = [answer]
    roll(gm, "first")
    post_all()
    assert "blocking this server's internet address" in webhook(gm).json()["problem"]
    assert (webhook(gm).json()["state"], wait_asked()) == ("troubled", wait)
    let_pass(wait)
    assert (labels(discord), webhook(gm).json()["state"]) == (["first"], "working")


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ({"code": 220001}, "forum"),
        ({"code": 200000}, "AutoMod"),
        ({"code": 50035}, None),
        ({"code": []}, None),
    ],
)
def test_a_refused_post_gets_only_the_hint_that_fits_discords_reason(gm, discord, body, hint):
    discord.answers = [(400, {}, body)]
    roll(gm, "first")
    post_all()
    problem = webhook(gm).json()["problem"]
    assert hint in problem if hint else problem == "Discord refused a post (400)."


def test_a_spent_allowance_is_waited_out_before_discord_has_to_refuse(gm, discord):
    discord.answers = [(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "199.9"}, {})]
    roll(gm, "first")
    roll(gm, "second")
    post_all()
    assert (labels(discord), wait_asked()) == (["first"], 200)


def test_a_global_429_holds_every_campaign(gm, discord):
    other = Caller("Ines").found()
    connect(other, discord)
    discord.answers = [(429, {"Retry-After": "300", "X-RateLimit-Global": "true"}, {})]
    roll(gm, "refused")
    post_all()
    roll(other, "held")
    post_all()
    assert len(discord.requests) == 3
    cache.clear()
    post_all()
    assert "held" in discord.lines[-1]


def test_an_outage_is_retried_after_ever_longer_waits_and_loses_nothing(gm, discord):
    discord.answers = [(502, {}, {})] * 9
    roll(gm, "first")
    roll(gm, "second")
    for _ in range(9):
        let_pass(900)
    assert wait_asked() == 500  # 2 ** 9 seconds
    assert webhook(gm).json()["state"] == "troubled"
    let_pass(900)
    assert labels(discord) == ["first", "second"]
    assert webhook(gm).json()["problem"] is None


def test_a_post_that_could_not_connect_is_kept(gm, discord, settings):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.WEBHOOK_ORIGINS = [discord.origin, f"http://127.0.0.1:{not_listening.getsockname()[1]}"]
        Webhook.objects.update(url=f"{settings.WEBHOOK_ORIGINS[1]}/hook")
        roll(gm, "first")
        post_all()
    assert webhook(gm).json()["problem"] == "Discord can't be reached."
    Webhook.objects.update(url=discord.url)
    let_pass(2)
    assert labels(discord) == ["first"]


def test_a_campaign_whose_game_has_been_removed_holds_up_no_other(gm, discord, caplog):
    other = Caller("Ines").found()
    connect(other, discord)
    roll(other, "lost")
    roll(gm, "posted")
    Campaign.objects.filter(pk=other.campaign).update(game="removed")
    post_all()
    assert "posted" in discord.lines[-1]
    assert "could not be put into a post" in caplog.text


@pytest.mark.parametrize(("answer", "shown"), [(HANG_UP, ["first", "second"]), ((400, {}, {}), ["second"])])
def test_a_post_that_may_have_arrived_or_never_will_is_not_sent_again(gm, discord, answer, shown):
    discord.answers = [answer]
    roll(gm, "first")
    roll(gm, "second")
    post_all()
    assert webhook(gm).json()["state"] == "troubled"
    let_pass(900)
    assert labels(discord) == shown


@pytest.mark.parametrize("status", [401, 403, 404, 307])
def test_a_webhook_that_is_gone_or_redirects_is_not_called_again_until_the_gm_mends_it(gm, discord, status):
    discord.answers = [(status, {"Location": f"{discord.origin}/elsewhere"}, {})]
    roll(gm, "first")
    roll(gm, "second")
    post_all()
    let_pass(900)
    assert len(discord.requests) == 2
    assert f"({status})" in gm.page(f"{gm.table}chronicle/discord/").text
    connect(gm, discord)
    assert webhook(gm).json()["state"] == "working"


def test_an_address_that_the_host_no_longer_allows_is_not_called(gm, discord, settings):
    settings.WEBHOOK_ORIGINS = []
    roll(gm, "first")
    post_all()
    assert (len(discord.requests), webhook(gm).json()["state"]) == (1, "stopped")


def test_the_longest_recap_fits_and_says_how_much_it_left_out(gm, discord):
    gm.do("session.open", title="🎲" * 100)
    for _ in range(8):
        gm.do("star", entry=gm.do("say", text="🎲 " * 400)[0]["id"])
    gm.do("session.account", text="_" * 4000)
    gm.do("session.close")
    post_all()
    told = discord.posts[1]
    assert told["embeds"][0]["fields"][1]["value"].endswith("…and 5 more")


def test_a_result_is_cut_to_fit_and_never_through_an_emoji_or_an_escape():
    for text in ("🎲" * 1500, "x" + "🎲" * 1500, "*" * 1500, "x" + "*" * 1500):
        message = messages.result(SimpleNamespace(byline="Ren", text=text, facts={}))
        assert within_limits(message)
        assert as_shown(message["content"]).endswith(f"{text[-1]}…")


def test_the_address_reaches_no_page_answer_export_or_log(party, discord, caplog):
    gm, ren = party.gm, party.ren
    caplog.set_level("DEBUG", "sessions")
    discord.answers = [(400, {}, {"message": discord.url})]
    connect(gm, discord)
    pages = [
        gm.pages.get(f"{gm.table}{path}").text for path in ("", "chronicle/links/", "chronicle/discord/")
    ]
    files = [export(gm, name) for name in ("markdown", "html", "rolls", "")]
    assert KEY not in "".join([*pages, *files, webhook(gm).text, str(gm.log()), caplog.text])

    assert {webhook(ren, method).status_code for method in ("GET", "PUT", "DELETE")} == {403}
    assert ren.pages.get(f"{ren.table}chronicle/discord/").status_code == 403
    assert ren.pages.post(f"{ren.table}chronicle/discord/disconnect/").status_code == 403
    assert "This table posts to a Discord channel." in ren.page(f"{ren.table}chronicle/links/").text


def test_the_page_keeps_a_refused_address_and_connects_a_good_one(db, discord):
    gm = Caller("Gail").found()
    page = f"{gm.table}chronicle/discord/"
    refused = soup(gm.pages.post(page, {"url": "my channel", "rolls": "on"}))
    assert refused.select_one("[name=url]")["value"] == "my channel"
    assert "not the address of a Discord webhook" in refused.select_one(".errorlist").text
    assert "Choose rolls, recaps or both" in gm.pages.post(page, {"url": discord.url}).text

    gm.pages.post(page, {"url": discord.url, "recaps": "on"})
    state = webhook(gm).json()
    assert (state["state"], state["rolls"], state["recaps"]) == ("starting", False, True)
    gm.pages.post(f"{page}disconnect/")
    assert not Webhook.objects.exists()


@pytest.mark.slow
def test_two_real_workers_post_each_roll_once_in_order_and_play_does_not_wait(tmp_path, services):
    with (
        Discord() as discord,
        Server(
            tmp_path, "--workers", "2", PULSETABLE_WEBHOOK_ORIGINS=discord.origin, **services.new_install()
        ) as server,
    ):
        gm = Caller("Gail", server.url).found()
        discord.listening.clear()
        webhook(gm, "PUT", url=discord.url)
        eventually(lambda: discord.requests)
        for number in range(2):
            roll(gm, f"roll {number}")
        assert discord.posts == []  # Discord has not answered, and play went on.
        discord.listening.set()
        for number in range(2, 12):
            roll(gm, f"roll {number}")
        eventually(lambda: len(discord.lines) >= 12)
        assert server.errors == ""
    assert labels(discord) == [f"roll {number}" for number in range(12)]
