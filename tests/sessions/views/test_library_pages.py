from typing import Literal
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules import Input
from sessions.library import saving
from sessions.library.circles import GMS
from sessions.models import Campaign, Prop
from sessions.views.library.edits import GamesFields
from tests.support.props import Editor, prepare, read

pytestmark = pytest.mark.django_db


def new_case(gm, title="The night train", **fields):
    return gm.do("case.create", title=title, **fields)[0]["facts"]["case"]


def press(caller, **fields):
    return caller.pages.post(f"{caller.table}library/commands/", {"id": uuid4(), **fields})


def test_no_page_of_a_players_library_changes_with_what_is_secret(party):
    case = new_case(party.gm)
    porter = prepare(
        party.gm, "card", "The porter", text="He serves [[The Baron]].", case=case, revealed=True
    )
    said = party.gm.do("say", text="Ask [[The Baron]]")[0]["id"]
    paths = ["library/", f"library/{porter}/", f"library/cases/{case}/", "props/", f"props/{porter}/"]
    paths += ["library/search/?q=baron", "library/completions/?q=", f"library/said/?link={said}.0"]
    paths += ["chronicle/log/?q=pays"]

    def seen():
        return [party.ren.pages.get(party.ren.table + path).text for path in paths]

    before = seen()
    prepare(party.gm, "card", "The Baron", text="He pays [[The porter]].", case=case)
    party.mika.do("note.create", title="The Baron's debts", text="[[The porter]]")
    new_case(party.gm, "The next train")
    assert seen() == before


def test_searching_the_log_for_a_word_on_a_card_leads_to_the_card(party):
    porter = prepare(party.gm, "card", "The porter", text="He limps.", gm_text="A thief.", revealed=True)

    def led_to(reader, word):
        page = reader.page(f"{reader.table}chronicle/log/?q={word}")
        return [link["href"].split("/")[-2] for link in page.select(".in-the-library a")]

    assert led_to(party.ren, "limps") == led_to(party.gm, "thief") == [porter]
    assert led_to(party.ren, "thief") == []


def test_a_large_case_is_listed_in_as_many_queries_as_a_small_one_and_a_page_at_a_time(party):
    case, campaign = new_case(party.gm), Campaign.objects.get(id=party.gm.campaign)

    def after_adding(count):
        notes = [Prop(kind="note", title="A note", case_id=case, readers=GMS.readers) for _ in range(count)]
        for note in notes:
            note.campaign = campaign
        saving.add_many(campaign, notes)
        with CaptureQueriesContext(connection) as queries:
            page = party.gm.page(f"{party.gm.table}library/cases/{case}/")
        return len(queries), len(page.select("[data-prop]"))

    (few, _), (many, listed) = after_adding(3), after_adding(400)
    assert (many <= few, listed) == (True, 200 + 30)


def test_a_case_reads_through_from_its_briefing_and_notes_with_both_sides_of_each_prop(party):
    gm, case = party.gm, new_case(party.gm, briefing="Go.")
    porter = prepare(gm, "card", "The porter", text="He limps.", gm_text="He is the thief.", case=case)
    prepare(gm, "scene", "The roof", text="Wind. " * 4000, case=case)
    prepare(gm, "note", "Running it", text="Watch [[The porter]].", case=case)
    briefing, note, roof, card = gm.page(f"{gm.table}library/cases/{case}/read/").select("article")
    assert "Go." in briefing.text
    assert note.select_one(".wikilink")["href"] == f"#{card['id']}" == f"#at-{porter}"
    assert "Wind" not in roof.text
    assert "He is the thief." in card.select_one(".gm-side").text


def test_two_tabs_on_a_case_keep_each_others_fields_and_meet_on_the_same_one(party):
    case = new_case(party.gm, briefing="Go.")
    first, second, third = (Editor(party.gm, f"cases/{case}", "library") for _ in range(3))
    assert first.save(briefing="Go now.")
    assert second.save(title="The last train")
    assert not third.save(briefing="Wait.")
    assert third.form.select_one("[data-theirs]").text == "Go now."
    now = Editor(party.gm, f"cases/{case}", "library").values
    assert (now["title"], now["briefing"]) == ("The last train", "Go now.")


def test_the_editor_moves_a_prop_and_changes_its_kind_and_other_names_at_once(party):
    case, prop = new_case(party.gm), prepare(party.gm, "clock")
    assert Editor(party.gm, f"{prop}/edit").save(kind="card", case=case, aliases="Anton\r\n\r\nReyl")
    assert [read(party.gm, prop)[key] for key in ("kind", "case", "aliases")] == [
        "card",
        case,
        ["Anton", "Reyl"],
    ]
    assert Editor(party.gm, f"{prop}/edit").save(case="", aliases="")
    assert [read(party.gm, prop)[key] for key in ("case", "aliases")] == [None, []]


def test_a_duplicate_opens_and_no_button_leads_off_the_site(party):
    prop, case = prepare(party.gm), new_case(party.gm)
    copy = press(party.gm, action="prop.duplicate", takes="prop", prop=prop).url.split("/")[-2]
    assert copy != prop
    assert "The telegram" in read(party.gm, copy)["title"]
    assert "/library/cases/" in press(party.gm, action="case.duplicate", takes="case", case=case).url
    moved = press(
        party.gm, fields=f"action=prop.move&takes=props+case&props[]={prop}", case=case, back="//a.example"
    )
    assert (moved.url, read(party.gm, prop)["case"]) == (f"{party.gm.table}library/", case)


class Hostile(Input):
    dice: int = 3
    armed: bool = False
    colour: Literal["red", "purple"] | None = None
    tricks: tuple[str, ...] = ()


def test_a_games_fields_come_back_from_their_form_as_they_went():
    stored = {"dice": 0, "armed": True, "colour": "purple", "tricks": ["Runs", "Lies"]}
    fields = GamesFields("details", Hostile)
    for values in (stored, {}):
        typed = {field.name: field.value for field in fields.fields(values)}
        assert Hostile(**fields.read(typed)) == Hostile(**values)
    assert [field.control for field in fields.fields({})] == ["number", "choice", "choice", "lines"]
