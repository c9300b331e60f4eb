from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sessions.campaigns.leaving import words
from sessions.commands.submit import locked
from sessions.library import saving, shown
from sessions.models import Link, Prop, Seat
from tests.sessions.library.viewers import viewer
from tests.support.props import edit, library, new_case, new_note, next_frame, prepare, read, titles


def cases(caller):
    return [
        (case["title"], case["state"]) for case in caller.get(f"/campaigns/{caller.campaign}/cases")["cases"]
    ]


def add_cards(gm, count, readers="|table|", laid_for=""):
    with locked(gm.campaign) as campaign:
        saving.add_many(
            campaign,
            [Prop(kind="card", title=f"{n:04}", readers=readers, laid_for=laid_for) for n in range(count)],
        )
        campaign.note_props_changed()


def in_case(gm, case):
    return shown.lines_of(viewer(gm), Prop.objects.filter(case=case).order_by(*shown.IN_ORDER))


def test_starting_puts_out_the_briefing_and_first_scene_and_closing_leaves_them_known(party):
    gm, ren = party.gm, party.ren
    case = new_case(gm, briefing="Board it.")
    scenes = [prepare(gm, "scene", title, case=case) for title in ("Roof", "Platform")]
    prepare(gm, "clock", "Doom", case=case)
    gm.do("prop.order", props=scenes[::-1])
    assert (cases(ren), "Doom" in gm.page().select_one("#props").text) == ([], False)
    gm.do("case.start", case=case)
    assert (titles(ren), "Doom" in gm.page().select_one("#props").text) == (
        ["The Night Train", "Platform"],
        True,
    )
    gm.do("case.close", case=case)
    assert (titles(ren), "Doom" in gm.page().select_one("#props").text) == ([], False)
    assert (library(ren), cases(ren)) == (["Platform", "The Night Train"], [("The Night Train", "closed")])


def test_undoing_a_start_brings_back_the_scene_and_the_secrets(party):
    gm = party.gm
    prepare(gm, "scene", "Office", revealed=True)
    case = new_case(gm, briefing="Board it.")
    prepare(gm, "scene", "Platform", case=case)
    gm.do("undo", command=gm.do("case.start", case=case)[0]["command"])
    assert (titles(party.ren), library(party.ren), cases(party.ren)) == (["Office"], ["Office"], [])


def test_a_prop_shown_early_does_not_betray_its_case(party):
    case = new_case(party.gm)
    prop = prepare(party.gm, case=case, revealed=True)
    assert (read(party.ren, prop)["case"], read(party.gm, prop)["case"]) == (None, case)
    assert party.ren.get(f"/campaigns/{party.ren.campaign}/library?case={case}")["props"] == []


def test_putting_a_prop_out_again_for_one_player_tells_the_others_nothing(party):
    prop = prepare(party.gm, revealed=True)
    party.gm.do("prop.put_away", prop=prop)
    frame = next_frame(party.mika)
    party.gm.do("prop.reveal", prop=prop, to=[party.ren.seat])
    assert (titles(party.ren), titles(party.mika), frame().status_code) == (["The telegram"], [], 204)
    assert library(party.mika) == ["The telegram"]


def test_a_copy_of_a_case_is_secret_and_its_links_stay_inside_it(party):
    gm = party.gm
    case = new_case(gm, briefing="Find [[Brandt]].")
    card = prepare(gm, "card", "Brandt", case=case, revealed=True)
    edit(gm, card, title="The Count")
    copy = gm.do("case.duplicate", case=case)[0]["facts"]["case"]
    briefing, count = in_case(gm, copy)
    assert (read(gm, briefing.id)["links"], library(party.ren)) == ([count.id], ["The Count"])
    gm.do("case.delete", case=case)
    gm.do("case.delete", case=copy, keep_props=True)
    assert (library(party.ren), len(in_case(gm, None))) == ([], 2)


def test_many_props_move_and_change_kind_at_once_or_not_at_all(party):
    gm, case = party.gm, new_case(party.gm)
    props = [prepare(gm, "note", title) for title in "AB"]
    gm.do("prop.move", props=props, case=case)
    gm.do("prop.change_kind", props=props, kind="clock")
    gm.do("prop.reveal", prop=props[1])
    gm.do("prop.duplicate", prop=props[0])
    assert "Hide “B” first" in gm.refused("prop.change_kind", props=props, kind="note")
    lines = in_case(gm, case)
    assert [(line.title, line.segments) for line in lines] == [("A", 6), ("A (copy)", 6), ("B", 6)]


def test_an_item_is_known_to_its_holder_who_can_pass_it_on(party):
    gm, ren, mika = party.gm, party.ren, party.mika
    key = prepare(gm, "item", "A key")
    gm.do("prop.give", prop=key, holder=ren.character)
    assert [len(shown.held_by(viewer(each), ren.character)) for each in (ren, mika)] == [1, 0]
    ren.do("prop.give", prop=key, holder=mika.character)
    ren.refused("prop.give", 403, prop=key)
    gm.do("undo", command=gm.log()[-1]["command"])
    assert (read(ren, key)["holder"], library(mika)) == (ren.character, [])


def test_an_objective_is_done_once(party):
    objective = prepare(party.gm, "objective", revealed=True)
    party.gm.do("prop.complete", prop=objective)
    assert "already done" in party.gm.refused("prop.complete", prop=objective)
    assert read(party.ren, objective)["done"]


def test_a_private_note_leaves_the_gm_everything_as_it_was_until_it_is_shared(party):
    gm, ren = party.gm, party.ren
    frame = next_frame(gm)
    note = new_note(ren, text="CANARY")
    ren.do("note.edit", prop=note, based_on=read(ren, note)["revisions"], title="Theory")
    assert (frame().status_code, titles(gm), library(gm, "canary")) == (204, [], [])
    assert gm.refused("prop.delete", prop=note) == gm.refused("prop.delete", prop="neverwas")
    ren.do("note.edit", prop=note, shared=True)
    assert library(party.mika, "canary") == ["Theory"]
    assert "only they can change" in gm.refused("prop.hide", prop=note)
    party.mika.refused("note.edit", 403, prop=note, shared=False)
    gm.do("note.delete", prop=note)
    assert (library(gm), library(ren)) == ([], ["Theory"])


def test_the_library_comes_in_pages_that_secrets_do_not_shift(party):
    add_cards(party.gm, 60)
    add_cards(party.gm, 60, "|gm|")
    path = f"/campaigns/{party.ren.campaign}/library"
    first = party.ren.get(path)
    second = party.ren.get(f"{path}?past={first['next']}")
    assert [prop["title"] for prop in first["props"] + second["props"]] == [f"{n:04}" for n in range(60)]
    assert second["next"] is None
    answers = [party.ren.call("GET", f"{path}?past={past}") for past in (prepare(party.gm), "neverwas")]
    assert (answers[0].status_code, answers[0].text) == (422, answers[1].text)


def test_a_search_takes_its_words_in_any_order_case_or_accent_and_puts_titles_first(party):
    prepare(party.gm, title="A bill", text="From the **Café** Central, 100% paid.", revealed=True)
    prepare(party.gm, "scene", "Central café", revealed=True)
    assert library(party.ren, "CAFE+central") == ["Central café", "A bill"]
    assert library(party.ren, "%25") == ["A bill"]


@pytest.mark.parametrize("who", ["gm", "ren"])
def test_opening_the_table_and_rolling_cost_the_same_with_3000_props_as_with_30(party, who):
    caller = getattr(party, who)

    def cost(more):
        add_cards(party.gm, more, laid_for="|table|")
        caller.page()
        with CaptureQueriesContext(connection) as queries:
            strip = caller.page().select_one("#props")
            caller.do("roll", expression="1d6")
        assert not [query for query in queries if '_prop"' in query["sql"]]
        return len(queries), len(strip.select("*"))

    assert cost(30) == cost(2970)


def test_deleting_an_account_deletes_its_notes(party):
    new_note(party.ren, text="[[Okafor]]", shared=True)
    words.scrub(Seat.objects.get(id=party.ren.seat))
    assert (library(party.mika), Link.objects.count()) == ([], 0)


def test_the_first_releases_props_keep_their_places_and_can_be_searched(party):
    for title, kind, readers in (
        ("Out", "card", "|table|"),
        ("Away", "card", "|gm|"),
        ("Doom", "clock", "|gm|"),
    ):
        Prop.objects.create(
            campaign_id=party.gm.campaign, title=title, kind=kind, readers=readers, text="[[Out]]"
        )
    import_module("sessions.migrations.0006_index_older_props").index(apps, None)
    assert (titles(party.ren), library(party.ren, "out")) == (["Out"], ["Out"])
    assert [line.title for line in shown.lines(viewer(party.gm)) if line.on_table] == ["Out", "Doom"]
    assert len(read(party.gm, Prop.objects.get(title="Out").id)["backlinks"]) == 2
