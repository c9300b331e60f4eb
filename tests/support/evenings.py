"""A full table of each game in the middle of its evening, to be looked at and measured."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from tests.support import props
from tests.support.campaigns import SCRIPTS
from tests.support.cast import AGENT, Caller

PLAYERS = ["Ren", "Mika", "Sol", "Noor", "Wen", "Idris", "Bo", "Pia"]
NAMES = [
    "Ada Okafor",
    "Emil Voss",
    "Sun Lindqvist",
    "Ilse Marr",
    "Tam Reyes",
    "Oona Pike",
    "Jun Abe",
    "Lev Adler",
]
NOTE = "## If they stall\nThe conductor asks for **tickets**, and punches tomorrow's date.\n\n- Roll 1d6 for delay"


def dusk(size=(1600, 900)):
    """Hills under a low sun: a picture with both very bright and very dark parts."""
    (width, height), chance = size, Random(4)
    sky = Image.linear_gradient("L").resize(size)
    picture = Image.composite(Image.new("RGB", size, "#ffb066"), Image.new("RGB", size, "#27306b"), sky)
    pen = ImageDraw.Draw(picture)
    pen.circle((width * 0.68, height * 0.3), height * 0.11, fill="#fff3d6")
    for depth, colour in enumerate(("#8a5a78", "#5a3f66", "#33284b", "#15122a")):
        level = height * (0.36 + depth * 0.14)
        ridge = [(width * step / 14, level + chance.uniform(-1, 1) * height / 13) for step in range(15)]
        pen.polygon([(0, height), *ridge, (width, height)], fill=colour)
    file = BytesIO()
    picture.filter(ImageFilter.GaussianBlur(1)).save(file, "JPEG")
    return file.getvalue()


def _character(game, place):
    if game == "tva":
        return AGENT | {"age": 24 + 4 * place, "name": f"{NAMES[place]}-{4417 + 9173 * place:05}"}
    written = SCRIPTS[game].CHARACTERS
    return written[place % len(written)] | {"game": game, "name": NAMES[place]}


def set_the_scene(gm, *, picture=True):
    """Open a session, and run a case."""
    case = props.new_case(gm)
    image = props.upload(gm, dusk()).json()["id"] if picture else None
    text = "The last pass before the border. Every watch aboard runs backwards."
    props.prepare(gm, "scene", "The dining car", case=case, text=text, image=image)
    props.prepare(gm, "note", "Running the night", case=case, gm_text=NOTE)
    props.prepare(gm, "handout", "The telegram", case=case, text="DO NOT LET IT REACH TRIESTE STOP")
    props.prepare(gm, "card", "The conductor", case=case, revealed=True)
    gm.do("prop.tick", prop=props.prepare(gm, "clock", "The border", case=case, revealed=True), by=2)
    gm.do("session.open", title="The Night Train")
    gm.do("case.start", case=case)


def gather(game, url, seats=6, *, picture=True):
    """The GM and the players, with a case running."""
    gm = Caller("Gail", url).found(game)
    players = [Caller(PLAYERS[place], url).join(gm, **_character(game, place)) for place in range(seats)]
    set_the_scene(gm, picture=picture)
    if game == "tva":
        gm.do("tva.start_dive", title="Sleeper to Trieste", lead=players[0].character)
    elif game == "timeless":
        gm.do("timeless.open_quest", title="The Ferryman's Price")
        players[0].do("timeless.propose", ability="Sail", effect="Turn the train aside at the points.")
        gm.do("timeless.weigh", character=players[0].character, side="boon", label="Karma")
    return gm, players
