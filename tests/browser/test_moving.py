from playwright.sync_api import expect

from tests.support.windows import PHONE, tap


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name).click()


def test_a_campaign_moves_by_file_and_a_player_claims_a_seat_plays_and_is_forgotten(windows, live_party):
    old = windows.at_table(live_party.dive().gm)
    press(old, "Menu")
    follow(old, "Files and leaving")
    with old.expect_download() as download:
        follow(old, "Download the campaign file")
    file = download.value.path().read_bytes()

    gm = windows.open("/import/")

    def import_(content):
        gm.set_input_files(
            "[name=file]", {"name": "a.json", "mimeType": "application/json", "buffer": content}
        )
        press(gm, "Import")

    import_(file[:-100])
    expect(gm.locator("#import")).to_contain_text("It ends too soon")
    import_(file)
    link = gm.get_by_label("Ren Okafor").input_value()

    phone = windows.open(link, PHONE)
    press(phone, "I am Ren")
    expect(phone.locator("#connection")).to_have_text("Live")
    tap(phone.locator("#roll-force"))
    gm.get_by_role("link", name="Table", exact=True).click()
    attempt = gm.locator("#entries [data-kind='tva.attempt']")
    expect(attempt).to_contain_text("Okafor")

    phone.goto("/account/")
    follow(phone, "Delete my account")
    phone.get_by_label("Type “delete” to confirm").fill("delete")
    press(phone, "Delete my account")
    expect(phone.get_by_text("Your account is deleted.")).to_be_visible()
    expect(gm.locator("#party")).not_to_contain_text("Ren")
    gm.reload()
    expect(gm.locator("#entries")).to_contain_text("Former player")
    expect(gm.locator("#entries")).not_to_contain_text("Ren")
    expect(attempt).to_contain_text("Okafor")
