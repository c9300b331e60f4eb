"""House rules, the ledger and the rules page."""

from rules.tva import TVA
from tests.support.cast import AGENT, Caller, soup

HOUSE_RULES = {
    "title": "Trieste",
    "rules-coherence_floor": "5",
    "rules-ageing_cap": "",
    "rules-birthday_xp": "5",
    "rules-attribute_cap": "4",
}


def test_house_rules_saved_in_the_settings_are_logged_and_change_play(party):
    gm, ren = party.dive().gm, party.ren
    assert "%" in ren.page().select_one("#roll-force").text
    assert gm.pages.post(f"{gm.table}settings/", HOUSE_RULES | {"rules-open_static": "on"}).status_code == 302
    assert "Show the odds: off; Open Static: on" in ren.log()[-1]["text"]
    assert "%" not in ren.page().select_one("#actions").text
    assert ren.scene()["static"] == 0
    gm.do("tva.debrief", completed=True)
    assert party.mika.sheet()["cp"] == 20 + 100 // 5


def test_a_house_rule_out_of_range_is_refused_by_its_field(party):
    page = soup(
        party.gm.pages.post(f"{party.gm.table}settings/", HOUSE_RULES | {"rules-coherence_floor": "0"})
    )
    assert page.select_one("[aria-invalid=true]")["name"] == "rules-coherence_floor"


def test_the_ledger_gives_each_lines_reason_and_balance_and_links_to_its_entry(party):
    gm, ren = party.dive().gm, party.ren
    (debrief,) = gm.do("tva.debrief", completed=True)
    (promotion,) = ren.do("tva.buy", item="promotion")
    lines = ren.page(f"/characters/{ren.character}/").select("[aria-label='Ledger lines'] tbody tr")
    assert [[cell.text.strip() for cell in line.select("td")[1:]] for line in lines] == [
        ["Promotion to Senior Employee, with Purple clearance", "−100 CP", "25 CP"],
        ["Coherence: The Night Train", "+100 CP", "125 CP"],
        ["Completion: The Night Train", "+20 CP", "25 CP"],
        ["Team lead: The Night Train", "+5 CP", "5 CP"],
    ]
    for line, entry in zip(lines, [promotion, debrief, debrief, debrief], strict=True):
        path, anchor = line.a["href"].split("#")
        assert anchor == f"entry-{entry['id']}"
        assert ren.page(path).find(id=anchor)


def test_the_rules_page_has_every_section_that_a_term_links_to_and_marks_rulings(party):
    page = party.ren.page("/games/tva/rules/")
    assert {term.section for term in TVA.glossary.values()} <= {heading.get("id") for heading in page("h2")}
    assert {tag.text for tag in page.select(".tag")} == {"Lacuna", "Ruling", "House rule"}


def test_every_step_of_an_attempt_pictures_all_that_is_in_its_total(party):
    gm, ren = party.dive().gm, party.ren
    gm.do("adjust", character=ren.character, field="xp", value=5, reason="Back pay")
    gm.do("adjust", character=ren.character, field="mission_cp", value=5, reason="A fine night")
    ren.do("tva.borrow", technique="time_stick")
    ren.do("tva.attempt", attribute="force", area="athletics", time_stick=2, faces=[1, 1, 1])
    ren.do("tva.talent", faces=[2])
    nell = Caller("Nell").join(gm, **AGENT | {"name": "Adler", "talent": "logistics"})
    gm.do("tva.join_dive", character=nell.character)
    gm.do("adjust", character=nell.character, field="mission_cp", value=5, reason="A fine night")
    nell.do("tva.attempt", attribute="access", area="logistics", faces=[1, 1, 1])
    nell.do("tva.talent", faces=[2])
    nell.do("tva.influence", cp=1)
    nell.do("tva.accept")
    pictures = [
        [part.get("data-face") or part.text for part in entry.select(".dice > *, .total")]
        for entry in ren.page().select(".entry:has(.total)")
    ]
    assert [" ".join(picture) for picture in pictures] == [
        "1 1 1 +2 5", "1 1 1 2 +2 7", "1 1 1 3", "1 1 1 2 5", "1 1 1 2 +1 6", "1 1 1 2 +1 6",
    ]  # fmt: skip
