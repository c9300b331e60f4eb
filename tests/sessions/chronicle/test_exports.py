"""Markdown, HTML and CSV, read back with parsers of their own."""

import re
from unittest.mock import Mock

import pytest
from asgiref.sync import async_to_sync
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from characters.plumbing import download
from sessions.journal import feed
from tests.support.campaigns import SCRIPTS
from tests.support.campaigns.troupe import Troupe
from tests.support.cast import AGENT, Caller
from tests.support.discord import as_shown
from tests.support.reading import connect, export, post_all, rolls, sessions, share

HOSTILE = [
    "=1+1 <img src=x onerror=alert(1)> Zoë O'Neil 李雷",
    '<iframe srcdoc=x> <b hx-get="/" hx-trigger="load">',
    "@everyone ![x](//example.org/x) <@1> ||x||",
]


def rendered(markdown):
    """By a reader that lets all HTML through."""
    return BeautifulSoup(
        MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(markdown), "html.parser"
    )


def test_an_exported_roll_has_who_what_for_the_faces_the_outcome_and_both_heart_rates(party):
    party.gm.do("session.open", title="First Night")
    party.dive().ren.do("tva.attempt", attribute="force", faces=[6, 2, 4])
    party.gm.do(
        "undo",
        command=party.ren.do("roll", expression="1d4 - 5 luck", faces=[2], audience="gm")[0]["command"],
    )
    attempt, luck = rolls(party.ren)
    assert attempt.items() >= {
        "Session": "First Night", "Player": "Ren", "Character": "Okafor", "For": "Force", "Faces": "[6 2 4]",
        "Total": "12", "Outcome": "success", "Heart rate before": "60", "Heart rate after": "72", "Dice": "real",
    }.items()  # fmt: skip
    assert (luck["For"], luck["Total"], luck["Seen by"], luck["Undone"]) == ("luck", "-3", "To the GM", "yes")

    working = "6 + 2 + 4 = 12, success. Heart rate 60 → 72."
    markdown = rendered(export(party.ren, "markdown"))
    assert f"Ren (real dice): Okafor, Force: {working}" in markdown.text
    assert markdown.s.text.startswith("luck")
    entry = BeautifulSoup(export(party.ren, "html"), "html.parser").select_one("[data-kind='tva.attempt']")
    assert all(words in " ".join(entry.text.split()) for words in ("Okafor", "Force", working))


def test_each_entry_is_exported_once_and_in_order_across_sessions_and_batches(db, monkeypatch):
    monkeypatch.setattr(feed, "BATCH", 2)
    gm, number = Caller("Gail").found(), iter(range(99))
    for step in ("session.open", "session.open", "session.close", "session.open", None):
        for audience in ("self", "table", "table"):
            gm.do("roll", expression=f"d6 mark{next(number)}", audience=audience)
        if step:
            gm.do(step)
    marks = [f"mark{n}" for n in range(15)]
    html = BeautifulSoup(export(gm, "html"), "html.parser")
    assert [row["For"] for row in rolls(gm)] == marks
    assert re.findall(r"mark\d+", export(gm, "markdown")) == marks
    assert re.findall(r"mark\d+", " ".join(each.text for each in html.select(".whole-log"))) == marks


@pytest.mark.parametrize("name", ["markdown", "html", "rolls"])
def test_an_export_is_sent_a_batch_at_a_time(db, monkeypatch, name):
    monkeypatch.setattr(feed, "BATCH", 2)
    gm = Caller("Gail").found()
    for _ in range(8):
        gm.do("roll", expression="d6 marked")
    monkeypatch.setattr(download, "_CHUNK", 1)
    monkeypatch.setattr(feed, "select", reads := Mock(wraps=feed.select))
    response = gm.call("GET", f"{gm.table}export/{name}")

    async def reads_before_each_part():
        return [reads.call_count async for part in response if b"marked" in part]

    counts = async_to_sync(reads_before_each_part)()
    assert counts == [counts[0] + n for n in range(4)]


def test_the_html_file_has_its_charts_and_needs_nothing_else(party):
    party.gm.do("session.open")
    rolled = party.dive().ren.do("tva.attempt", attribute="force", faces=[6, 2, 4])[0]
    party.gm.do("star", entry=rolled["id"])
    page = BeautifulSoup(export(party.mika, "html"), "html.parser")
    ids = [each["id"] for each in page.select("[id]")]
    assert page.select(".chart .trace")
    assert len(ids) == len(set(ids))
    assert {each["href"] for each in page.select("[href]")} <= {f"#{key}" for key in ids}
    assert not page.select("script, link, [src]")
    assert set(re.findall(r"url\(\W?(\w+)", page.style.text)) == {"data"}


def test_a_download_is_named_after_its_campaign_in_any_script(db):
    gm = Caller("Gail").found(title='李雷 / "Zoë"')
    disposition = gm.call("GET", f"{gm.table}export/rolls")["Content-Disposition"]
    assert disposition == "attachment; filename*=utf-8''%E6%9D%8E%E9%9B%B7-zo%C3%AB-rolls.csv"


@pytest.mark.parametrize("text", HOSTILE)
def test_what_people_type_stays_text_in_every_export_shared_page_and_post(db, discord, client, text):
    gm = Caller(text).found(title=text)
    player = Caller(text).join(gm, **AGENT, name=text)
    connect(gm, discord)
    gm.do("session.open", title=text)
    gm.do("tva.start_dive", title=text)
    gm.do("tva.attempt", character=player.character, attribute="force", faces=[6, 6, 6])
    gm.do("star", entry=gm.do("say", text=text, npc=text)[0]["id"])
    gm.do("roll", expression="d6", npc=text)
    player.do("session.account", text=text)
    gm.do("session.close")
    post_all()

    link, session = share(gm), sessions(gm)[0]["id"]
    paths = [link + path for path in ("", "log/", f"sessions/{session}/", f"replay/{session}/?moment=9")]
    pages = [export(gm, "html"), *(client.get(path).text for path in (*paths, share(gm, kind="overlay")))]
    markdown = rendered(export(gm, "markdown"))
    for page in (markdown, *(BeautifulSoup(html, "html.parser") for html in pages)):
        assert not page.select("img, iframe, [onerror], b[hx-get], a[href*=example]")
        assert text in page.text
    assert markdown.h1.text == text

    cells = [cell for row in rolls(gm) for cell in row.values()]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert rolls(gm)[0]["Character"].removeprefix("'") == text

    [embed] = discord.posts[-1]["embeds"]
    formatted = [
        *(post["content"] for post in discord.posts[:-1]),
        embed["title"],
        *(each["value"] for each in embed["fields"]),
    ]
    for markup in formatted:
        assert text in as_shown(markup)
        assert not re.search(r"[<@\[|]", re.sub(r"\\.", "", markup))
    assert [post["allowed_mentions"] for post in discord.posts] == [{"parse": []}] * 4


@pytest.mark.parametrize(
    ("text", "selector", "expected"),
    [
        ("One\nTwo\n\nThree", "blockquote p:has(br), blockquote p + p", ["One\nTwo", "Three"]),
        ("Pack:\n- rope\n  - 50 ft\n- *oil*", "blockquote li li, blockquote li em", ["50 ft", "oil"]),
        ("3. run\n4. hide", "blockquote ol[start='3'] li", ["run", "hide"]),
        ("```\n<b>map</b>\n\n  x", "blockquote pre", ["<b>map</b>\n\n  x\n"]),
        ("Title\n===\n\\- 1\n1\\. a", "blockquote > *", ["Title\n===\n- 1\n1. a"]),
        (
            "[a map](https://example.org)\n<img src=x>",
            "blockquote p, a, img",
            ["a map (https://example.org)\n<img src=x>"],
        ),
    ],
)
def test_a_message_keeps_its_shape_in_markdown_and_stays_inside_its_entry(db, text, selector, expected):
    gm = Caller("Gail").found()
    gm.do("say", text=text)
    gm.do("say", text="The end")
    page = rendered(export(gm, "markdown"))
    assert [each.text for each in page.select(selector)] == expected
    assert (
        page.find_all("ul", recursive=False)[-1]
        .find_all("li", recursive=False)[1]
        .text.strip()
        .endswith("Gail: The end")
    )


@pytest.mark.parametrize("game", SCRIPTS)
def test_every_row_among_the_rolls_has_dice(db, game):
    troupe = Troupe.gather(game, SCRIPTS[game].CHARACTERS)
    troupe.gm.do("campaign.configure", players_enter_dice=True)
    troupe.gm.do("session.open")
    SCRIPTS[game].play(troupe)
    for expression in ("d6", "2 + 2"):
        troupe.gm.send("roll", expression=expression)
    assert {bool(re.fullmatch(r"\[[\d -]+\]", row["Faces"])) for row in rolls(troupe.gm)} == {True}


def test_a_table_and_a_times_sign_reach_markdown_as_the_table_saw_them(db):
    gm = Caller("Gail").found()
    gm.do("say", text="| Loot | Worth |\n|---|---|\n| `a\\|<i>` | 2*3*4 |")
    page = rendered(export(gm, "markdown"))
    assert [cell.text for cell in page.select("th, td")] == ["Loot", "Worth", "a|<i>", "2*3*4"]
    assert not page.select("td *")


def test_an_action_a_target_and_separate_rolls_read_well_in_exports_and_on_discord(db, discord):
    gm = Caller("Gail").found()
    connect(gm, discord)
    gm.do("session.open")
    gm.do("star", entry=gm.do("say", text="/me waves")[0]["id"])
    gm.do("roll", expression="3d6>=11; 3d6>=11", faces=[4, 4, 3, 4, 3, 3])
    gm.do("session.close")
    post_all()
    assert [(row["Total"], row["Outcome"]) for row in rolls(gm)] == [("11", "success"), ("10", "failure")]
    assert rendered(export(gm, "markdown")).text.count("Gail waves") == 2  # Starred, and in the log.
    _, first, second, closing = discord.posts
    assert (first["content"].endswith("success"), second["content"].endswith("failure")) == (True, True)
    assert "Gail waves" in [as_shown(each["value"]).strip() for each in closing["embeds"][0]["fields"]]
