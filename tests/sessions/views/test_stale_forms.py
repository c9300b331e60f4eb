"""A form does only what its sender saw and changed."""

from tests.sessions.views.test_roll_tables import AGE, AGE_ROWS, address, grid, rows, upload
from tests.support.cast import soup


def filled_in(page):
    """What a browser would send for the settings as they are drawn."""
    fields = page.select("main form input[name]")
    return {
        field["name"]: field.get("value", "on" if field["type"] == "checkbox" else "")
        for field in fields
        if field["type"] != "checkbox" or field.has_attr("checked")
    }


def test_saving_the_settings_keeps_what_was_changed_elsewhere(party):
    gm, at = party.gm, f"{party.gm.table}settings/"
    form = filled_in(gm.page(at))
    gm.do("campaign.configure", locked=True, guest_games=["timeless"])
    gm.do("campaign.house_rules", rules={"open_static": True})
    assert gm.pages.post(at, form | {"title": "Vienna"}).status_code == 302
    campaign = gm.get(f"/campaigns/{gm.campaign}")
    assert (campaign["title"], campaign["locked"], list(campaign["guest_scenes"])) == (
        "Vienna",
        True,
        ["timeless"],
    )
    assert gm.get(f"/campaigns/{gm.campaign}/rules")["house_rules"]["open_static"] is True


def test_a_setting_changed_in_two_places_is_asked_about_once(party):
    gm, at = party.gm, f"{party.gm.table}settings/"
    form = filled_in(gm.page(at))
    gm.do("campaign.configure", title="Prague", locked=True)
    refused = soup(gm.pages.post(at, form | {"title": "Vienna", "players_enter_dice": "on"}))
    assert "changed elsewhere" in refused.select_one(".errorlist").text
    assert gm.get(f"/campaigns/{gm.campaign}")["title"] == "Prague"
    gm.pages.post(at, filled_in(refused))
    campaign = gm.get(f"/campaigns/{gm.campaign}")
    assert (campaign["title"], campaign["locked"], campaign["players_enter_dice"]) == ("Vienna", True, True)


def test_a_roll_table_changed_elsewhere_is_replaced_only_after_a_warning(party):
    def send(page):
        drawn_with = page.select_one("[name=drawn_with]")["value"]
        return gm.pages.post(address(gm, "age"), grid(page) | {"drawn_with": drawn_with})

    gm = party.gm
    default, page = rows(gm, "age"), gm.page(address(gm, "age"))
    upload(gm, "age", AGE)
    refused = soup(send(page))
    assert "changed elsewhere" in refused.select_one(".notice.error").text
    assert rows(gm, "age") == AGE_ROWS
    assert send(refused).status_code == 302
    assert rows(gm, "age") == default
