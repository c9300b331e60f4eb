"""The ready-made cases, and those that are rolled."""

from collections import Counter
from random import Random

import pytest

from characters.games import all_games, game_named
from rules import RandomDice
from rules.tva.drafts import plots
from rules.tva.drafts.settings import SETTINGS
from sessions.files.cases import starters
from sessions.library import pictures, random_tables, wikilinks
from sessions.models import Case, Link, Seat
from tests.support.cast import Caller, soup
from tests.support.monkey import gather

pytestmark = pytest.mark.django_db
each_game = pytest.mark.parametrize(
    "game", [game for game in all_games() if game.shipped_case], ids=lambda game: game.slug
)


def playable(imported):
    """The case, which must hold all that an evening needs, with no loose end."""
    assert imported.skipped == []
    case = Case.objects.get(id=imported.case)
    props = list(case.props.all())
    kinds = Counter(prop.kind for prop in props)
    assert 4 <= kinds["scene"] <= 6
    assert kinds.keys() >= {"card", "clue", "item", "clock", "objective", "table", "note"}
    assert case.briefing.text
    assert [extra for extra in (case.extra, *(prop.extra for prop in props)) if extra] == []
    assert all(prop.text and prop.gm_text for prop in props if prop.kind == "scene")
    assert all(random_tables.read(prop.text).dice == "1d6" for prop in props if prop.kind == "table")
    links = Link.objects.filter(source__case=case)
    assert list(links.exclude(target__case=case).values_list("name", flat=True)) == []
    led_to = set(links.values_list("target", flat=True))
    assert [prop.title for prop in props if prop.kind in ("scene", "clue") and prop.id not in led_to] == []
    return case


@each_game
def test_a_shipped_case_loads_whole_with_its_pictures_as_they_are(game, monkeypatch):
    monkeypatch.delattr(pictures, "redraw")
    gm = Caller("Gail").found(game.slug)
    case = playable(starters.add_shipped_case(Seat.objects.get(id=gm.seat)))
    assert not case.props.filter(kind="scene", image=None)


@each_game
def test_the_library_offers_to_roll_a_case_where_the_game_can(game):
    gm = Caller("Gail").found(game.slug)
    assert ("Roll me a case" in gm.page(f"{gm.table}library/").text) == (game.slug == "tva")


@each_game
def test_a_player_knows_nothing_of_a_shipped_case_until_it_starts_and_then_only_its_opening(game):
    gm, (player, *_) = gather(game)
    at = f"/campaigns/{gm.campaign}"

    def known():
        return player.get(f"{at}/cases"), player.get(f"{at}/props"), player.log()

    before = known()
    button = gm.page(f"{at}/library/").select_one('[formaction$="/ready-made/"]')
    page = gm.pages.post(button["formaction"], follow=True)
    case = Case.objects.get(campaign=gm.campaign)
    assert case.title in soup(page).text
    assert known() == before
    gm.do("case.start", case=case.id)
    assert sorted(case.props.exclude(readers="|gm|").values_list("kind", flat=True)) == ["handout", "scene"]


@each_game
def test_a_practice_table_is_some_way_into_the_shipped_case(game):
    Caller("Gail").pages.post(f"/games/{game.slug}/practice/")
    case = Case.objects.get()
    assert case.state == "running"
    assert {"scene", "card", "clock"} <= set(
        case.props.filter(laid_for="|table|").values_list("kind", flat=True)
    )


def test_every_row_of_the_tables_drafts_a_playable_mission(monkeypatch):
    """With every die showing one face, each face takes its own row of each table."""
    gm = Seat.objects.get(id=Caller("Gail").found().seat)
    for face in range(max(map(len, (SETTINGS, plots.MOTIVES, plots.METHODS, plots.TWISTS)))):
        monkeypatch.setattr(starters, "server_dice", lambda face=face: RandomDice(lambda sides: face % sides))
        case = playable(starters.add_drafted_case(gm))
        assert len(case.setup["static_prompts"]) == 3
        assert case.props.filter(details__role="hostile").count() == 1


def test_any_draft_keeps_all_its_notes_apart_and_links_only_to_them():
    dice = RandomDice(Random(1931).randrange)
    drafts = [game_named("tva").draft_case(dice) for _ in range(300)]
    assert len({len(notes) for notes in drafts}) == 1
    assert len({str(notes) for notes in drafts}) == len(drafts)
    for notes in drafts:
        assert {link.name for text in notes.values() for link in wikilinks.find(text)} <= notes.keys()


def test_a_game_with_no_tables_offers_no_roll_and_says_so():
    gm = Caller("Gail").found("timeless")
    assert "Roll me a case" not in gm.page(f"{gm.table}library/").text
    refused = gm.pages.post(f"{gm.table}cases/rolled/", follow=True)
    assert "has no tables to roll a case on" in refused.text
    assert not Case.objects.exists()
