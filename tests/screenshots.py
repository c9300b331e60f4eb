"""Takes the pictures in docs/screenshots/: python -m tests.screenshots"""

from io import BytesIO
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support.cast import AGENT, Caller
from tests.support.evenings import set_the_scene
from tests.support.server import ROOT, Server
from tests.support.windows import PHONE, Windows, launch

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
AGENTS = {
    "Ren": {"name": "Ada Okafor-04417", "age": 30, "force": 4, "access": 2},
    "Mika": {"name": "Emil Voss-11820", "age": 44, "force": 2, "instinct": 4, "talent": "investigation"},
    "Sol": {"name": "Sun Lindqvist-90731", "age": 24, "instinct": 2, "access": 4, "talent": "navigation"},
    "Noor": {"name": "Ilse Marr-31936", "age": 36, "talent": "communication"},
}


def roll_until(player, bpm, *attributes):
    while player.sheet()["heart_rate"] < bpm:
        player.do("tva.attempt", attribute=attributes[0])
        attributes = (*attributes[1:], attributes[0])


def play_a_dive(url):
    """Until each agent is in a different zone. The server rolls, so every picture is a little different."""
    gm = Caller("Gail", url).found()
    ren, mika, sol, noor = (Caller(name, url).join(gm, **AGENT | agent) for name, agent in AGENTS.items())
    set_the_scene(gm)
    gm.do("tva.start_dive", title="Sleeper to Trieste", lead=ren.character)
    zone, maximum = ren.sheet()["thr_min"], 220 - AGENTS["Mika"]["age"]
    roll_until(ren, zone - 24, "force", "access", "instinct")
    roll_until(mika, maximum - 23, "instinct", "force", "access")
    roll_until(sol, 105, "access", "instinct")
    roll_until(noor, 80, "force", "access")
    gm.do("say", text="This ticket is for *next* Tuesday, madam.", npc="The conductor")
    roll_until(mika, maximum + 1, "instinct")
    noor.do("hand.raise")
    mika.do("say", text="Okafor, the door. **Now.**", in_character=True)
    roll_until(ren, zone, "force")
    for each in (gm, ren, mika, sol):
        each.pages.post(f"{each.table}read/", data={"cursor": each.log()[-1]["id"]})
    return gm, ren, mika, sol


def save(page, name):
    page.evaluate("document.fonts.ready")
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.save(ROOT / f"docs/screenshots/{name}.webp", quality=90)


with TemporaryDirectory() as data, Server(data) as server, launch() as browser:
    gm, ren, mika, sol = play_a_dive(server.url)
    windows = Windows(browser, server.url)
    still = {"reduced_motion": "reduce", "device_scale_factor": 1.5}
    windows.at_table(sol, **still)
    pages = {
        "phone": windows.at_table(mika, PHONE, color_scheme="dark", **still),
        "table-light": windows.at_table(gm, LAPTOP, color_scheme="light", **still),
        "table": windows.at_table(ren, LAPTOP, color_scheme="dark", **still),
    }
    pages["table-light"].get_by_role("button", name="Running the night").click()
    pages["table-light"].wait_for_selector("#drawer .gm-side")
    for name, page in pages.items():
        save(page, name)
