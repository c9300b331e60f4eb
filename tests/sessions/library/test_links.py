from unittest import mock

import pytest
from bs4 import BeautifulSoup
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from characters.plumbing.markup import markdown
from sessions.library import finding, links
from sessions.models import Link, Prop
from tests.sessions.library.viewers import html, viewer
from tests.support.props import edit, library, new_case, new_note, next_frame, picture, prepare, read, upload


def said(caller, entry, place=0):
    target = links.said(viewer(caller), entry["id"], place)
    return target and target.id


def completions(caller, typed):
    return [each.name for each in finding.complete(viewer(caller), typed)]


@pytest.mark.parametrize(
    "link", ["[[Brandt]]", "[[BRANDT|him]]", "[[the fox]]", "[[People/Brandt.md#Past|him]]", "![[Brandt]]"]
)
@pytest.mark.parametrize("target_first", [True, False])
def test_a_link_finds_its_target_by_title_or_alias_in_any_case_whichever_came_first(
    party, link, target_first
):
    makers = {"source": {"text": link}, "target": {"title": "Brandt", "aliases": ["The Fox"]}}
    ids = {
        name: prepare(party.gm, revealed=True, **makers[name])
        for name in sorted(makers, reverse=target_first)
    }
    assert read(party.ren, ids["source"])["links"] == [ids["target"]]
    assert read(party.ren, ids["target"])["backlinks"] == [ids["source"]]


def test_a_link_survives_a_rename_and_later_edits_and_keeps_its_words(party):
    brandt = prepare(party.gm, "card", "Brandt", revealed=True)
    letter = prepare(party.gm, text="Ask [[Brandt]].", revealed=True)
    edit(party.gm, brandt, title="The Count")
    prepare(party.gm, "card", "Brandt", revealed=True)
    edit(party.gm, letter, text="Ask [[Brandt]] now.")
    seen = read(party.ren, letter)
    assert (seen["text"], seen["links"]) == ("Ask [[The Count|Brandt]] now.", [brandt])


def test_a_characters_name_links_to_its_sheet_even_if_a_secret_prop_has_that_title(party):
    prepare(party.gm, "note", "Okafor")
    page = BeautifulSoup(html(party.mika, prepare(party.gm, text="[[okafor]]", revealed=True)), "html.parser")
    assert (page.a["href"], page.a.text) == (f"/characters/{party.ren.character}/", "okafor")


def test_a_name_that_two_cases_use_means_the_prop_of_its_own_case(party):
    cases = [new_case(party.gm), new_case(party.gm)]
    inns = [prepare(party.gm, "scene", "The inn", case=case) for case in cases]
    assert read(party.gm, prepare(party.gm, text="[[The inn]]", case=cases[1]))["links"] == inns[1:]


@pytest.mark.parametrize("note_first", [True, False])
def test_a_note_about_someone_takes_no_link_from_their_card(party, note_first):
    gm, ren = party.gm, party.ren
    if note_first:
        note = new_note(ren, "Brandt", text="[[Brandt]] lies.", shared=True)
        letter = prepare(gm, text="Ask [[Brandt]].", revealed=True)
    card = prepare(gm, "card", "Brandt", case=new_case(gm), revealed=True)
    if not note_first:
        note = new_note(ren, "Brandt", text="[[Brandt]] lies.", shared=True)
        letter = prepare(gm, text="Ask [[Brandt]].", revealed=True)
    assert [read(ren, source)["links"] for source in (note, letter)] == [[card], [card]]
    assert [said(ren, each.do("say", text="[[Brandt]]")[0]) for each in (gm, ren)] == [card, card]


def test_a_note_is_linked_to_by_a_name_that_is_no_characters(party):
    new_note(party.mika, "Okafor", shared=True)
    plan = new_note(party.mika, "Our plan", shared=True)
    message = party.gm.do("say", text="[[Okafor]] has [[our plan]]")[0]
    assert [said(party.ren, message, place) for place in (0, 1)] == [party.ren.character, plan]


def test_a_secret_target_changes_nothing_that_a_player_gets(party):
    gm, ren = party.gm, party.ren
    letter = prepare(gm, "scene", text="Ask [[CANARY|the waiter]].", gm_text="[[CANARY]]", revealed=True)
    message = gm.do("say", text="See [[CANARY|the waiter]].")[0]
    note = new_note(ren, text="[[CANARY]]")

    def all_of_it():
        calls = ("props", f"props/{letter}", "library?q=waiter", "cases", "log")
        return [
            *(ren.call("GET", f"/campaigns/{ren.campaign}/{path}").text for path in calls),
            *(html(ren, letter), ren.pages.get(ren.table).text.count("CANARY")),
            *(completions(ren, "ca"), said(ren, message), read(ren, note)["links"], library(ren, "hidden")),
        ]

    before, frame = all_of_it(), next_frame(ren)
    prepare(gm, "card", "CANARY", text="hidden [[The telegram]]", case=new_case(gm, "CANARY"))
    assert all_of_it() == before
    assert "CANARY" not in str(before)
    assert frame().status_code == 204
    assert (read(ren, letter)["text"], library(ren, "canary")) == ("Ask the waiter.", ["Suspects"])


def test_revealing_a_target_brings_its_links_to_life_and_hiding_takes_them_back(party):
    gm, ren = party.gm, party.ren
    card = prepare(gm, "card", "Brandt")
    letter, note = prepare(gm, text="[[Brandt]]", revealed=True), new_note(ren, text="[[Brandt]]")
    gm.do("prop.reveal", prop=card, to=[ren.seat])
    assert read(ren, card)["backlinks"] == [letter, note]
    assert (read(gm, card)["backlinks"], read(party.mika, letter)["links"]) == ([letter], [])
    gm.do("prop.hide", prop=card)
    assert html(ren, letter) == html(ren, note) == "<p>Brandt</p>\n"


def test_aliases_and_the_gms_side_give_a_player_no_search_completion_link_or_backlink(party):
    gm, ren = party.gm, party.ren
    card = prepare(gm, "card", "Brandt", aliases=["The killer"], gm_text="Poison", revealed=True)
    prepare(gm, gm_text="[[Brandt]]", revealed=True)
    new_note(ren, text="[[The killer]]")
    assert (read(ren, card)["backlinks"], len(read(gm, card)["backlinks"])) == ([], 1)
    assert (library(ren, "killer"), library(ren, "poison"), completions(ren, "kill")) == (
        ["Suspects"],
        [],
        [],
    )
    assert (library(gm, "killer"), library(gm, "poison")) == (["Brandt"], ["Brandt"])
    assert completions(gm, "kill") == ["The killer"]
    assert said(ren, ren.do("say", text="[[The killer]]")[0]) is None
    assert read(ren, prepare(gm, text="[[The killer|him]]", revealed=True))["text"] == "[[Brandt|him]]"


def test_a_link_in_talk_leads_each_reader_where_they_may_go_and_dice_stay_dice(party):
    gm, card = party.gm, prepare(party.gm, "card", "Brandt")
    gm.do("prop.reveal", prop=card, to=[party.ren.seat])
    roll, message = gm.do("say", text="[[Nobody]] and [[Brandt|he]] roll [[2d6]]")
    assert message["text"] == f"[[Nobody]] and [[he]] roll **{roll['facts']['total']}**"
    edit(gm, card, title="The Count")
    gm.do("say.edit", entry=message["id"], text="[[Nobody]] and [[he]] wait")
    assert [said(each, message, 1) for each in (gm, party.ren, party.mika)] == [card, card, None]
    assert party.mika.page().select(".wikilink")[1]["data-said"] == f"{message['id']}.1"
    came_up = finding.came_up(viewer(party.ren), Prop.objects.get(id=card))
    assert [entry.kind for entry in came_up] == ["prop.reveal", "say"]
    gm.do("say.retract", entry=message["id"])
    assert not Link.objects.exists()


def test_a_revealed_whisper_keeps_its_links(party):
    card = prepare(party.gm, "card", "Brandt", revealed=True)
    whisper = party.ren.do("say", text="[[Brandt|He]] lies", audience="self")[0]
    assert finding.came_up(viewer(party.mika), Prop.objects.get(id=card))[-1].kind == "prop.reveal"
    party.ren.do("reveal", entry=whisper["id"])
    copy = finding.came_up(viewer(party.mika), Prop.objects.get(id=card))[-1]
    assert (said(party.mika, whisper), said(party.mika, {"id": copy.id})) == (None, card)


def test_an_image_is_as_secret_as_its_side_and_a_note_cannot_claim_it(party):
    gm, ren = party.gm, party.ren
    shown, secret = (upload(gm, picture()).json()["id"] for _ in range(2))
    prop = prepare(gm, text=f"![A map](image:{shown})", gm_text=f"![](image:{secret})")
    note = new_note(ren, text=f"![](image:{secret})")

    def statuses(caller):
        path = f"/campaigns/{gm.campaign}/props/images"
        return [caller.call("GET", f"{path}/{image}").status_code for image in (shown, secret)]

    assert statuses(ren) == [404, 404]
    gm.do("prop.reveal", prop=prop)
    assert statuses(ren) == [200, 404]
    assert ('alt="A map"' in html(ren, prop), "<img" in html(ren, note)) == (True, False)
    assert html(ren, prop, gm_side=True) == ""
    gm.do("prop.delete", prop=prop)
    assert statuses(gm) == [404, 404]


def test_a_text_shows_callouts_tasks_tables_and_dice_and_its_words_stay_text(party):
    prepare(party.gm, "card", "Brandt", revealed=True)
    text = """> [!tip] Mind **this**
> Roll 2d6+1 or [[1d20]], not `3d6` or `[[Brandt]]`.

- [x] Board

| Who | Why |
|---|---|
| [[Brandt|<i>he</i>]] | [a](https://example.com "[[Brandt|x\" y]]") \ufdd09\ufdd1 |"""
    page = BeautifulSoup(html(party.ren, prepare(party.gm, text=text, revealed=True)), "html.parser")
    assert page.select_one("[data-callout=tip] .callout-title").text == "Mind this"
    assert [button.text for button in page.select("button")] == ["2d6+1", "1d20"]
    assert page.select_one(".task input").has_attr("checked")
    assert [link.text for link in page.select(".wikilink")] == ["<i>he</i>"]
    assert page.select("td a")[1]["title"] == 'x" y'


def test_a_long_text_is_drawn_apart_from_play_and_stays_safe_html():
    with mock.patch.object(MarkdownIt, "parse") as parse:
        drawn = markdown(
            "*Fog* <b> and more of the same grey weather over the harbour\n\n" * 1000, "a campaign"
        )
    assert (parse.call_count, drawn.count("<em>Fog</em> &lt;b&gt;"), type(drawn)) == (0, 1000, SafeString)
