"""The composer's lines, their audiences, and changing them afterwards."""

from urllib.parse import parse_qsl
from uuid import uuid4

import pytest
from django.core import serializers

from rules.dice.proof import Auditor
from sessions.models import Command, Entry
from tests.support.cast import Caller, soup
from tests.support.views import OpenPage


def readers_of(word, party):
    return {caller.name for caller in (party.gm, party.ren, party.mika) if word in str(caller.log())}


@pytest.mark.parametrize(
    "line", [{"action": "say", "text": "CANARY"}, {"action": "roll", "expression": "d6 CANARY"}]
)
@pytest.mark.parametrize(
    ("audience", "readers"),
    [("table", {"Gail", "Ren", "Mika"}), ("gm", {"Gail", "Ren"}), ("blind", {"Gail"}), ("self", {"Ren"})],
)
def test_each_audience_is_who_it_says(party, line, audience, readers):
    party.ren.do(line["action"], **line, audience=audience)
    assert readers_of("CANARY", party) == readers


@pytest.mark.parametrize(
    ("line", "readers"),
    [
        ("/w Mika CANARY", {"Ren", "Mika"}),
        ("/W voss /r d6 CANARY", {"Ren", "Mika"}),
        ("/w gm CANARY", {"Gail", "Ren"}),
        ("/br d6 CANARY", {"Gail"}),
        ("/r d6 CANARY", {"Ren"}),
        ("CANARY [[d6]]", {"Ren"}),
    ],
)
def test_an_audience_typed_in_the_line_wins_over_the_composers(party, line, readers):
    party.ren.do("say", text=line, audience="self")
    assert readers_of("CANARY", party) == readers


@pytest.mark.parametrize("line", ["/wisper Mika CANARY", "/w Nobody CANARY", "CANARY [[2d6r1]]"])
def test_a_line_that_is_not_understood_goes_to_nobody(party, line):
    party.ren.refused("say", text=line)
    assert readers_of("CANARY", party) == set()


def test_names_in_any_script_can_be_whispered_to_and_searched_for(party):
    zoe, lei = Caller("Zoë O'Neil").join(party.gm), Caller("李雷").join(party.gm)
    assert lei.do("say", text="/w zoe o'neil 你好 Zoë")[0]["whispered_to"] == ["Zoë O'Neil"]
    zoe.do("say", text="/w 李雷 hello")
    assert [entry["text"] for entry in lei.get(f"/campaigns/{lei.campaign}/log?q=好 ZOE")["entries"]] == [
        "你好 Zoë"
    ]
    assert lei.log()[-1]["text"] == "hello"


def test_a_blind_roller_learns_only_that_they_rolled(party):
    (receipt,) = party.ren.do("roll", expression="1d20 stealth", audience="blind")
    assert (receipt["text"], receipt["facts"]) == ("Rolled blind, for the GM alone.", {})


def test_rolls_inside_a_message_stand_even_if_it_is_retracted(party):
    first, second, said = party.gm.do("say", text="Hit [[1d20+2]] for [[2d6]]", faces=[15, 3, 4])
    assert said["text"] == "Hit **17** for **7**"
    party.gm.do("say.retract", entry=said["id"])
    assert [entry for entry in party.ren.log() if entry["kind"] == "roll"] == [first, second]
    assert "Only a message" in party.gm.refused("say.edit", entry=first["id"], text="20")


def test_a_voice_is_ones_character_or_for_the_gm_anyone(party):
    assert party.ren.do("say", text="Halt", in_character=True)[0]["facts"] == {"voice": "Okafor"}
    assert party.gm.do("say", text="Tickets", npc="The Conductor")[0]["facts"] == {"voice": "The Conductor"}
    party.ren.refused("say", 403, text="Tickets", npc="The Conductor")
    party.ren.refused("say", 403, text="Halt", character=party.mika.character)
    assert "The Conductor (Gail)" in party.ren.page().select(".entry header")[-1].text


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=alert(1)>",
        "<iframe srcdoc=x>",
        '<b hx-get="/" hx-trigger="load">',
        "[tap](javascript:alert(1))",
        "=1+1 @nobody",
    ],
)
def test_markup_in_a_message_stays_text(party, text):
    party.ren.do("say", text=text)
    shown = party.mika.page().select(".markdown")[-1]
    assert (shown.text.strip(), [tag.name for tag in shown.find_all()]) == (text, ["p"])


def test_markdown_gives_emphasis_and_links_but_fetches_no_image(party):
    party.ren.do("say", text="**Run** ![map](https://example.com/map.png)")
    shown = party.mika.page().select(".markdown")[-1]
    assert (shown.strong.text, shown.img, shown.a["rel"]) == ("Run", None, ["noreferrer", "ugc"])


def test_a_retraction_leaves_the_words_nowhere(party):
    command, page = str(uuid4()), OpenPage(party.mika)
    (said,) = party.ren.do("say", id=command, text="CANARY one", audience="gm")
    party.ren.do("reveal", entry=said["id"])
    party.ren.do("say.edit", entry=said["id"], text="CANARY two")
    page.assert_equals_a_fresh_page()
    assert "CANARY two" in str(page.entries)
    assert "CANARY one" not in str(party.gm.log())

    party.ren.do("say.retract", entry=said["id"])
    page.assert_equals_a_fresh_page()
    assert (
        "canary" not in serializers.serialize("json", [*Entry.objects.all(), *Command.objects.all()]).lower()
    )
    assert party.ren.do("say", id=command, text="CANARY one", audience="gm")[0]["text"] == "(retracted)"


def test_nobody_changes_another_persons_message(party):
    (said,) = party.ren.do("say", text="Mine")
    party.gm.refused("say.edit", 403, entry=said["id"], text="Yours")
    party.mika.refused("say.retract", 403, entry=said["id"])


def test_the_gm_reveals_a_blind_roll_and_anyone_their_own(party):
    party.ren.do("roll", expression="1d20 CANARY", audience="blind")
    blind = party.gm.log()[-1]
    assert "not an entry of this log" in party.ren.refused("reveal", entry=blind["id"])
    party.gm.do("reveal", entry=blind["id"])
    shown = party.mika.log()[-1]
    assert (shown["text"], shown["speaker"], shown["audience"]) == (blind["text"], "Ren", "table")
    assert "already" in party.gm.refused("reveal", entry=blind["id"])

    (whisper,) = party.ren.do("say", text="Psst", to=[party.mika.seat])
    party.mika.refused("reveal", 403, entry=whisper["id"])
    party.ren.do("reveal", entry=whisper["id"])
    assert party.mika.seat not in str(party.gm.log()[-1])


def test_the_preview_says_how_a_line_was_understood_and_rolls_nothing(party):
    before, preview = party.ren.log(), f"{party.ren.table}preview/"
    shown = soup(party.ren.pages.post(preview, {"action": "say", "text": "/gr 1d20+5 adv"}))
    assert shown.code.text == "2d20kh1 + 5"
    assert "you and the GM" in shown.text
    assert ">=" in party.ren.pages.post(preview, {"action": "say", "text": "/r 5d10>7"}).json()["detail"]
    assert party.ren.log() == before


def test_saved_rolls_are_ones_own_buttons(party):
    party.ren.do("roll.save", name="Spot", expression="1d20+5")
    party.ren.refused("roll.save", name="Broken", expression="1d0")
    assert [each["data-saved-roll"] for each in party.ren.page().select("[data-saved-roll]")] == ["1d20+5"]
    assert not party.gm.page().select("[data-saved-roll]")
    party.ren.do("roll.save", name="Spot")
    assert not party.ren.page().select("[data-saved-roll]")


def test_a_roll_is_not_revealed_apart_from_others_that_its_proof_would_give_away(party):
    attack, damage, said = party.gm.do("say", text="Hit [[1d20]] for [[2d6]]", audience="self")
    assert "Reveal the message" in party.gm.refused("reveal", entry=attack["id"])
    assert damage["facts"]["proof"]["secret"] not in str(party.ren.log())
    page = OpenPage(party.gm)
    party.gm.do("reveal", entry=said["id"])
    assert [entry["text"] for entry in party.ren.log()[-3:]] == [
        each["text"] for each in (attack, damage, said)
    ]
    page.assert_equals_a_fresh_page()


def test_a_messages_only_roll_can_be_revealed_without_its_words_and_is_copied_once(party):
    roll, said = party.ren.do("say", text="CANARY [[1d20]]", audience="gm")
    party.ren.do("reveal", entry=roll["id"])
    assert readers_of("CANARY", party) == {"Gail", "Ren"}
    party.ren.do("reveal", entry=said["id"])
    assert [entry["kind"] for entry in party.mika.log() if entry["amends"]] == ["roll", "say"]


@pytest.mark.parametrize(
    ("name", "role", "line", "readers"),
    [
        ("GM", "join", "/w gm CANARY", {"Gail", "Ren"}),
        ("Mika the", "watch", "/w Mika the word is CANARY", {"Ren", "Mika"}),
    ],
)
def test_nobody_catches_a_whisper_by_the_name_that_they_take(party, name, role, line, readers):
    lurker = getattr(Caller(name), role)(party.gm)
    party.ren.do("say", text=line)
    assert "CANARY" not in str(lurker.log())
    assert readers_of("CANARY", party) == readers


def test_a_short_message_cannot_make_a_huge_page(party):
    grid = "\n".join(["|a" * 300, "|-" * 300, *["a"] * 1000])
    party.ren.do("say", text=grid)
    assert len(str(party.mika.page().select(".markdown")[-1])) < 10 * len(grid)


def test_a_saved_roll_holds_nothing_that_a_database_would_refuse(party):
    party.ren.do("roll.save", name="Spot", expression="1d20\x00+5")
    assert party.ren.page().select_one("[data-saved-roll]")["data-saved-roll"] == "1d20+5"


@pytest.mark.parametrize("line", ["I nod.\n/w gm CANARY", "/r 1d20 # open\n/gmroll 1d20 # CANARY"])
def test_a_secret_on_a_later_line_goes_to_nobody(party, line):
    party.ren.refused("say", text=line)
    party.ren.refused("roll", expression=line)
    assert readers_of("CANARY", party) == set()


def test_a_message_cannot_be_edited_into_a_whisper_that_all_would_read(party):
    (said,) = party.ren.do("say", text="I nod.")
    for text in ("/w gm CANARY", "I nod.\n/w gm CANARY"):
        party.ren.refused("say.edit", entry=said["id"], text=text)
    assert readers_of("CANARY", party) == set()


def test_an_undone_message_can_be_retracted(party):
    (said,) = party.ren.do("say", text="CANARY")
    party.gm.do("undo", command=said["command"])
    assert "retract" in party.ren.page().select_one(f"#entry-{said['id']}")["data-offers"]
    party.ren.do("say.retract", entry=said["id"])
    assert readers_of("CANARY", party) == set()


def save_as_a_button(caller, text, **fields):
    shown = soup(caller.pages.post(f"{caller.table}preview/", {"action": "say", "text": text, **fields}))
    caller.do("roll.save", **dict(parse_qsl(shown.button["data-fields"])))
    return {each.text.strip(): each["data-saved-roll"] for each in caller.page().select("[data-saved-roll]")}


@pytest.mark.parametrize(
    ("command", "chosen", "readers"),
    [
        ("/gr", {}, {"Gail", "Ren"}),
        ("/br", {}, {"Gail"}),
        ("/sr", {}, {"Ren"}),
        ("/w voss /r", {}, {"Ren", "Mika"}),
        ("/r", {"audience": "self"}, {"Ren"}),
    ],
)
def test_a_saved_roll_keeps_the_audience_that_its_preview_showed(party, command, chosen, readers):
    (expression,) = save_as_a_button(party.ren, f"{command} 1d20 CANARY", **chosen).values()
    party.ren.do("roll", expression=expression, audience="table")
    assert readers_of("CANARY", party) == readers


def test_saving_from_the_page_replaces_no_other_button(party):
    save_as_a_button(party.ren, "/r 1d20 Spot")
    assert save_as_a_button(party.ren, "/r 1d6 Spot") == {"Spot": "1d20 Spot", "Spot (2)": "1d6 Spot"}


def test_separate_rolls_are_an_entry_each_and_one_with_a_target_says_if_it_succeeded(party):
    entries = party.gm.do("roll", expression="2x 2d6>=7; d66", faces=[3, 4, 3, 3, 5, 1])
    assert [(each["facts"]["total"], each["facts"].get("success")) for each in entries] == [
        (7, True),
        (6, False),
        (51, None),
    ]


def test_me_shows_its_speaker_doing_something(party):
    party.ren.do("say", text="/me waves", in_character=True)
    shown = party.mika.page().select(".entry")[-1]
    assert (shown["data-sentence"], shown.select_one(".emote").text.split()) == (
        "Okafor waves",
        ["Okafor", "waves"],
    )


def test_one_of_several_separate_rolls_is_revealed_without_giving_away_the_others(party):
    rolls = party.ren.do("say", text="/gr 2x 1d2; 1d1; 4dF")
    party.ren.do("reveal", entry=rolls[1]["id"])
    seen = str(party.mika.log())
    assert [roll["facts"]["proof"]["secret"] in seen for roll in rolls] == [False, True, False, False]
    auditor = Auditor()
    assert [auditor.check(roll) for roll in rolls] == ["consistent", "proven", "proven", "proven"]
