from playwright.sync_api import expect

from tests.support import props
from tests.support.cast import Caller
from tests.support.vaults import unzipped, zipped
from tests.support.windows import PHONE

VAULT = zipped({"The porter.md": "![[face.png]]", "face.png": props.picture(), "rules.pdf": ""})


def test_a_gm_imports_a_vault_reads_what_was_skipped_and_exports_the_case(windows, server):
    gm = Caller("Gail", server.url).found()
    page = windows.open(f"{gm.table}cases/import/", PHONE, signed_in_as=gm)

    def import_(content):
        page.set_input_files(
            "[name=file]", {"name": "Trieste.zip", "mimeType": "application/zip", "buffer": content}
        )
        page.get_by_role("button", name="Import").click()

    import_(VAULT[:-30])
    expect(page.locator("main")).to_contain_text("it was cut short")
    import_(VAULT)
    expect(page.get_by_role("heading", name="Trieste")).to_be_focused(timeout=60_000)
    expect(page.locator("main dl")).to_contain_text("rules.pdf")
    page.get_by_role("link", name="Open the case").click()
    expect(page.locator("main")).to_contain_text("The porter")
    (case,) = gm.get(f"/campaigns/{gm.campaign}/cases")["cases"]
    files = unzipped(gm.pages.get(f"{gm.table}cases/{case['id']}/case.zip").content)
    assert set(files) == {"Trieste.md", "Notes/The porter.md", "Pictures/the-porter-1.webp"}
