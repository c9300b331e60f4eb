"""A builder's draft, as a browser posts it."""

import pytest

from characters.models import Character
from tests.support.cast import Caller, soup

BUILDER = "/games/timeless/build/"


@pytest.fixture
def ren(db):
    return Caller("Ren")


def draft_on(page):
    return {"draft": page.select_one("[name=draft]")["value"]}


@pytest.mark.parametrize("game", ["tva", "sufficiently_advanced", "timeless"])
def test_a_form_that_is_sent_twice_makes_one_character(ren, game):
    path = f"/games/{game}/build/"
    form = draft_on(ren.page(path)) | {"roll": "whole"}
    sheet = ren.pages.post(path, form).url
    assert ren.pages.post(path, form).url == sheet
    assert ren.pages.post(path, form, headers={"HX-Request": "true"})["HX-Redirect"] == sheet
    assert Character.objects.count() == 1


def test_two_builders_open_at_once_keep_their_own_drafts(ren):
    first, second = draft_on(ren.page(BUILDER)), draft_on(ren.page(BUILDER))
    ren.pages.post(BUILDER, first | {"name": "Ash"})
    ren.pages.post(BUILDER, second | {"name": "Tern", "finish": ""})
    assert ren.page(BUILDER).select_one("[name=name]")["value"] == "Ash"


def test_a_draft_that_the_first_release_kept_is_resumed(ren):
    session = ren.pages.session
    session["draft:timeless"] = {"answers": {"name": "Ash"}, "rolls": {}}
    session.save()
    assert ren.page(BUILDER).select_one("[name=name]")["value"] == "Ash"


def test_the_last_five_unsaved_edits_are_offered_until_they_are_discarded(ren):
    path = f"/characters/{ren.post('/characters', game='timeless', name='Ash')['id']}/edit/"
    for n in range(6):
        ren.pages.post(path, draft_on(ren.page(path)) | {"name": f"Ash {n}"})
    offered = [button["value"] for button in ren.page(path).select("[name=discard]")]
    assert len(offered) == 5
    page = soup(ren.pages.post(path, {"name": "Ash", "discard": offered[0]}, follow=True))
    assert [button["value"] for button in page.select("[name=discard]")] == offered[1:]
