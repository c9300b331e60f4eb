"""Sessions and chapters, search, filters and paging."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import F

from sessions.commands.submit import submit
from sessions.journal import feed
from sessions.models import Entry
from tests.support.cast import Caller, soup
from tests.support.knocks import Stranger
from tests.support.reading import browse, found, rolls, sessions, share

SPELLINGS = {
    "Zoë O’Neil": ["zoe o'neil", "ZOË", "Zoe\u0308"],
    "李雷到了": ["李雷"],
    "Ёлка в МОСКВЕ": ["елка", "москве"],
    "ΟΔΥΣΣΕΎΣ": ["οδυσσευς"],
    "Straße nach Łódź": ["STRASSE", "lodz"],
    "İSTANBUL ırmak": ["istanbul IRMAK"],
    "Tiếng Việt đẹp": ["tieng viet dep"],
    "مَرْحَبًا": ["مرحبا"],
    "שָׁלוֹם": ["שלום"],
    "ｶﾀｶﾅ ＡＢＣ": ["カタカナ abc"],
    "안녕하세요": ["안녕"],
    "Rain on the **platform**.": ["the platform", "**platform**"],
    "two\nlines": ["  two  lines "],
    "100% sure_thing \\o/": ["%", "_", "\\"],
}


@pytest.fixture
def gm(db):
    return Caller("Gail").found()


def outline(caller):
    return [
        (each["number"], each["title"], [c["title"] for c in each["chapters"]]) for each in sessions(caller)
    ]


def test_search_ignores_case_and_accents_in_any_script(gm):
    for text in SPELLINGS:
        gm.do("say", text=text)
    for text, searches in SPELLINGS.items():
        for search in searches:
            assert found(gm, q=search) == [text], search


def test_search_follows_an_edit_and_forgets_a_retraction(gm):
    said = gm.do("say", text="The butler")[0]["id"]
    gm.do("say.edit", entry=said, text="The porter")
    assert (found(gm, q="butler"), found(gm, q="porter")) == ([], ["The porter"])
    gm.do("say.retract", entry=said)
    assert found(gm, q="porter") == []


@pytest.mark.parametrize("order", ["newest", "oldest"])
def test_paging_while_entries_arrive_repeats_and_skips_nothing(gm, monkeypatch, order):
    monkeypatch.setattr(feed, "PAGE", 3)
    written = [gm.do("say", text=f"old {n}")[0]["id"] for n in range(9)]
    read, past = [], ""
    while past is not None:
        page = browse(gm, kind="messages", order=order, past=past)
        read += [entry["id"] for entry in page["entries"]]
        if past := page["next"]:
            written.append(gm.do("say", text="new")[0]["id"])
            gm.do("say.edit", entry=past, text="edited")
    assert read == (written if order == "oldest" else written[8::-1])


def test_filters_by_character_kind_session_and_dive_combine(party):
    gm, ren, mika = party.gm, party.ren, party.mika
    gm.do("session.open")
    early = ren.do("roll", expression="d4 early")[0]
    gm.do("session.open")
    party.dive()
    ren.do("say", text="Mind the gap", in_character=True)
    okafor = ren.do("tva.attempt", attribute="force", faces=[6, 6, 6])[0]
    voss = mika.do("tva.attempt", attribute="force", faces=[5, 5, 5])[0]
    mika.do("star", entry=okafor["id"])
    first, second = sessions(ren)

    assert found(ren, kind="rolls") == [early["text"], okafor["text"], voss["text"]]
    assert found(ren, kind="rolls", session=first["id"]) == [early["text"]]
    assert found(ren, kind="rolls", chapter=second["chapters"][0]["id"]) == [okafor["text"], voss["text"]]
    assert found(ren, kind="tva.attempt", character=mika.character) == [voss["text"]]
    assert found(ren, kind="Messages", character=ren.character) == ["Mind the gap"]
    assert found(ren, kind="starred") == [okafor["text"]]
    choices = ren.page(f"{ren.table}chronicle/log/").select("[name=character] option")
    assert [option.text for option in choices] == ["Any character", "Okafor", "Voss"]


def test_every_entry_has_a_link_that_opens_the_log_just_before_it(gm):
    said = [gm.do("say", text=f"line {n}")[0]["id"] for n in range(6)]
    link = gm.page(f"{gm.table}chronicle/log/").select_one(".linked > a")["href"]
    assert link.endswith(f"#entry-{said[5]}")
    assert [each["id"] for each in gm.page(link).select(".entry")] == [f"entry-{key}" for key in said[2:]]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"q": "x" * 201}, "limited to 200 characters"),
        ({"q": "a\0b"}, "control character"),
        ({"past": "nothing"}, "not an entry of this log"),
        ({"at": "\0"}, "not an entry of this log"),
        ({"session": "3"}, "not a session of this campaign"),
        ({"chapter": "3"}, "not a chapter of this campaign"),
        ({"order": "random"}, "Order must be"),
        ({"kind": "\0"}, "Kind is wrong"),
    ],
)
def test_a_bad_query_is_refused_with_its_cause(gm, query, cause):
    page = gm.pages.get(f"{gm.table}chronicle/log/", query)
    assert page.status_code == 422
    assert cause in soup(page).select_one(".errorlist").text


def test_a_dive_belongs_to_each_session_that_it_runs_through(party):
    gm = party.gm
    gm.do("session.open", title="1984")
    party.dive()
    gm.do("session.open")
    gm.do("tva.debrief", completed=True)
    gm.do("session.close", title="The Terminus")
    gm.do("session.open")
    assert outline(party.ren) == [
        (1, "1984", ["The Night Train"]),
        (2, "The Terminus", ["The Night Train"]),
        (3, "Session 3", []),
    ]
    assert [each["open"] for each in sessions(gm)] == [False, False, True]


def test_a_group_that_opens_no_session_gets_one_for_each_evening(gm):
    assert outline(gm) == []
    for text, hours_later in (("Monday", 7), ("Monday night", 9), ("Tuesday", 0)):
        gm.do("say", text=text)
        Entry.objects.update(at=F("at") - timedelta(hours=hours_later))
    assert [found(gm, session=each["id"]) for each in sessions(gm)] == [
        ["Monday", "Monday night"],
        ["Tuesday"],
    ]


def test_talk_after_a_session_is_kept_apart_and_an_undone_opening_leaves_no_session(gm):
    gm.do("session.open")
    gm.do("session.close")
    gm.do("say", text="Same time next week?")
    opening = gm.do("session.open")[0]
    assert len(outline(gm)) == 3
    gm.do("undo", command=opening["command"])
    assert outline(gm) == [(1, "Session 1", []), (None, "Between sessions", [])]


def test_to_an_outsider_there_is_no_chronicle(gm):
    gm.do("session.open")
    session, outsider = sessions(gm)[0]["id"], Caller("Eve").found()
    pages = (
        "",
        "log/",
        f"sessions/{session}/",
        f"replay/{session}/",
        "preview.png",
        "links/",
        "discord/",
        "export/html/",
    )
    calls = (
        "chronicle",
        "sessions",
        f"sessions/{session}",
        f"replays/{session}",
        "export/rolls",
        "shares",
        "webhook",
    )
    assert {outsider.pages.get(f"{gm.table}chronicle/{path}").status_code for path in pages} == {404}
    assert {outsider.call("GET", f"{gm.table}{path}").status_code for path in calls} == {404}
    assert outsider.call("GET", f"{outsider.table}sessions/{session}").status_code == 404


def test_the_contents_count_and_list_the_evenings_and_link_to_the_talk_between(gm, client):
    for _ in range(5):
        gm.do("say", text="See you at eight?")
        gm.do("session.open")
        gm.do("session.close")
    page = soup(client.get(share(gm)))
    assert page.select_one("[property='og:description']")["content"].startswith("5 sessions")
    assert [each.text for each in page.select(".sessions h2")] == [f"Session {n}" for n in range(5, 0, -1)]
    talk = [each["id"] for each in sessions(gm) if each["number"] is None]
    assert len(talk) == len(page.select(".talk a")) == 5
    assert found(gm, session=talk[2]) == ["See you at eight?"]


def test_an_evening_that_nobody_opened_counts_if_the_game_was_played(party):
    party.gm.do("session.open")
    party.dive().gm.do("session.close")
    party.ren.do("say", text="What a cliffhanger")
    contents = f"{party.ren.table}chronicle/"
    assert len(party.ren.page(contents).select(".sessions h2")) == 1
    party.ren.do("tva.attempt", attribute="force", faces=[4, 4, 4])
    assert len(party.ren.page(contents).select(".sessions h2")) == 2


def test_search_matches_the_speakers_name_and_finds_none_of_their_secrets(gm):
    zoe = Caller("Zoë O’Neil").join(gm)
    zoe.do("say", text="Mind the gap")
    zoe.do("say", text="A note to myself", audience="self")
    gm.do("say", text="Where is Zoe?")
    gm.do("say", text="Never mind")
    hers = ["Took a seat.", "Mind the gap"]
    assert found(gm, q="ZOE") == [*hers, "Where is Zoe?"]
    assert [each["text"] for each in gm.get(f"{gm.table}log?q=o'neil")["entries"]] == hers
    assert found(gm, seat=zoe.seat) == hers


def test_the_filter_by_person_names_no_spectator(party):
    Caller("Wen").watch(party.dive().gm)
    choices = party.ren.page(f"{party.ren.table}chronicle/log/").select("[name=seat] option")
    assert [option.text for option in choices] == ["Everyone", "Gail", "Mika", "Ren"]


def test_a_characters_rolls_include_the_free_rolls_of_whoever_was_playing_it(party):
    gm, ren, wen = party.gm, party.ren, Caller("Wen").join(party.gm)
    for when in ("before", "after"):
        for player in (ren, wen, party.mika):
            player.do("roll", expression=f"d6 {player.name} {when}")
        if when == "before":
            gm.do("seat.hand_over", character=ren.character, seat=wen.seat)
    hits = browse(gm, character=ren.character, kind="rolls")["entries"]
    assert [each["facts"]["label"] for each in hits] == ["Wen after", "Ren before"]
    assert [row["For"] for row in rolls(gm) if row["Character"] == "Okafor"] == ["Ren before", "Wen after"]


def test_a_characters_rolls_follow_it_to_the_seat_that_a_knock_began(party):
    gm, ren = party.gm, party.ren
    ren.do("roll", expression="d6 before")
    phone = Stranger(gm).knock(ren).let_in()
    submit(gm.campaign, phone.seat, {"id": uuid4(), "action": "roll", "expression": "d6 after"})
    hits = browse(gm, character=ren.character, kind="rolls")["entries"]
    assert [each["facts"]["label"] for each in hits] == ["after", "before"]
    assert [row["Character"] for row in rolls(gm)] == ["Okafor", "Okafor"]


def test_a_character_who_has_left_for_good_stays_in_the_filter(party):
    assert party.ren.call("DELETE", f"/characters/{party.ren.character}").status_code < 300
    choices = party.gm.page(f"{party.gm.table}chronicle/log/").select("[name=character] option")
    assert [option.text for option in choices] == ["Any character", "Okafor", "Voss"]
