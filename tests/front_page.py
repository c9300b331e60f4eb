"""Takes the front page's pictures, in static/pictures/: python -m tests.front_page"""

from io import BytesIO
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.support.server import ROOT, Server
from tests.support.windows import PHONE, Windows, launch

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
COVERS = {"tva": "viaduct", "sufficiently_advanced": "gardens", "timeless": "quay"}


def save(picture, name):
    picture.convert("RGB").save(ROOT / f"static/pictures/{name}.webp", quality=75, method=6)


def take(page, name):
    expect(page.locator("#connection")).to_have_text("Live")
    page.get_by_label("Practice", exact=True).evaluate("(banner) => banner.remove()")
    page.wait_for_load_state("networkidle")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        save(Image.open(BytesIO(page.screenshot(animations="disabled"))), f"{name}-{scheme}")


for game, scene in COVERS.items():
    save(ImageOps.fit(Image.open(ROOT / f"rules/{game}/case/Pictures/{scene}.webp"), (720, 280)), game)

with TemporaryDirectory() as data, Server(data) as server, launch() as browser:
    windows = Windows(browser, server.url)
    gm = windows.open("/", LAPTOP)
    gm.get_by_label("Skip the tour of TVA").click()
    view = gm.get_by_label("Practice", exact=True).get_by_role("link").first.evaluate("(link) => link.href")
    take(windows.open(view, PHONE, storage_state=gm.context.storage_state()), "phone")
    take(gm, "table")
