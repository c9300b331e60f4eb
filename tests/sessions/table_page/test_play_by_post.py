def mark_read(caller):
    assert caller.pages.post(f"{caller.table}read/", {"cursor": caller.log()[-1]["id"]}).status_code == 204


def card(caller):
    return caller.page("/").select_one(".folders a").get_text(" ", strip=True)


def test_a_line_marks_where_i_stopped_reading(party):
    mark_read(party.ren)
    assert party.ren.page().select_one("#unread") is None
    party.gm.do("say", text="First")
    party.gm.do("say", text="Second")
    assert "First" in party.ren.page().select_one("#unread").find_next_sibling().text


def test_the_home_page_counts_what_is_new_to_me_but_not_my_own_or_others_secrets(party):
    mark_read(party.ren)
    party.ren.do("say", text="Mine")
    party.mika.do("say", text="Secret", audience="gm")
    assert " new" not in card(party.ren)
    party.gm.do("say", text="News")
    assert "1 new" in card(party.ren)


def test_a_place_before_the_first_page_is_linked_to(party):
    mark_read(party.ren)
    first, *_ = (party.gm.do("say", text=f"Line {n}")[0]["id"] for n in range(55))
    link = party.ren.page().select_one("#unread a")
    assert (link.text, first in link["href"]) == ("55 new: start where you stopped", True)


def test_an_older_tab_does_not_move_my_place_back(party):
    old = party.ren.log()[0]["id"]
    party.gm.do("say", text="News")
    mark_read(party.ren)
    party.ren.pages.post(f"{party.ren.table}read/", {"cursor": old})
    assert " new" not in card(party.ren)


def test_the_home_page_says_what_is_waiting_on_me(party):
    party.dive().gm.do("tva.ask", character=party.ren.character, attribute="force")
    assert "The GM asks you to roll Force" in card(party.ren)
    assert "asks" not in card(party.mika)
