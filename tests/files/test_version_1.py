"""If one of these fails, files that people already hold no longer import. Mend the code, not the file."""

import base64

import pytest

from tests.support import props
from tests.support.cast import Caller
from tests.support.moving import claimed, claims_of, imported, kept

pytestmark = pytest.mark.django_db


def test_a_campaign_file_imports_and_its_dive_goes_on():
    file = kept("campaign")
    gm = imported(file)
    assert list(claims_of(gm)) == ["Ren", "Mika", "Zoë O'Neil"]
    assert (gm.scene()["static"], gm.log()[-1]["text"]) == (7, "Okafor, roll Force. Hold the door")

    ren = claimed(gm, "Ren")
    assert props.titles(ren) == ["Trieste Centrale", "The telegram", "Departure"]
    scene = ren.get(f"/campaigns/{ren.campaign}/props")["props"][0]
    picture = ren.call("GET", f"/campaigns/{ren.campaign}/props/images/{scene['image']}")
    assert picture.content == base64.b64decode(file["images"][0]["base64"])

    ren.do("tva.attempt", attribute="force", faces=[3, 3, 3, 3])
    assert ren.sheet().items() >= {"force": 4, "cp": 132, "xp": 45, "heart_rate": 71 + 12}.items()
    first_night = ren.get(f"/campaigns/{ren.campaign}/sessions")["sessions"]
    (session,) = (each["id"] for each in first_night if each["title"] == "First Night")
    assert (
        "We missed the **last** train."
        in ren.get(f"/campaigns/{ren.campaign}/sessions/{session}")["markdown"]
    )


@pytest.mark.parametrize(
    ("name", "figures"),
    [("agent", {"force": 4, "cp": 132, "xp": 45}), ("inspector", {"tech": 1, "import": 9, "twists": 9})],
)
def test_a_character_file_imports(name, figures):
    owner = Caller("Ren")
    character = owner.post("/characters/import", **kept(name))
    assert character["sheet"].items() >= figures.items()
    assert character["name"] in owner.page(f"/characters/{character['id']}/").title.text
