from characters.models import LedgerLine
from tests.support.cast import Caller


def test_a_long_ledger_is_shown_a_page_at_a_time_with_true_balances(db):
    ren = Caller("Ren")
    soul = ren.post("/characters", game="timeless", name="Ash")["id"]
    LedgerLine.objects.bulk_create(
        LedgerLine(character_id=soul, currency="Psyche", amount=2, reason="A Quest") for _ in range(250)
    )
    path, pages = f"/characters/{soul}/", []
    older = {"href": ""}
    while older:
        page = ren.page(path + older["href"])
        pages.append([int(cell.text.split()[0]) for cell in page.select("#ledger td:last-child")])
        older = page.find("a", string="Older")
    assert pages == [list(range(500, 300, -2)), list(range(300, 100, -2)), list(range(100, 0, -2))]
