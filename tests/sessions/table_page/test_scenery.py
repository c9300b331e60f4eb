"""What stands behind the centrepiece."""

from tests.support import props


def scenery(viewer):
    """Its title, whether it has a picture, and who is in it."""
    panel = viewer.page().select_one("#scenery")
    extras = [link.text.strip() for link in panel.select(".extras a")]
    return panel.select_one(".where").text, bool(panel.select(".backdrop")), extras


def set_a_scene(gm):
    scene = props.prepare(gm, "scene", "The dining car", image=props.upload(gm, props.picture()).json()["id"])
    return scene, props.prepare(gm, "card", "The conductor")


def test_a_title_card_stands_in_until_a_scene_is_revealed(party):
    prepared = set_a_scene(party.gm)
    assert scenery(party.ren) == ("The Trieste Files", False, [])
    for prop in prepared:
        party.gm.do("prop.reveal", prop=prop)
    assert scenery(party.ren) == ("The dining car", True, ["The conductor"])


def test_a_scene_revealed_to_some_is_not_on_the_others_stage(party):
    for prop in set_a_scene(party.gm):
        party.gm.do("prop.reveal", prop=prop, to=[party.ren.seat])
    assert scenery(party.ren) == ("The dining car", True, ["The conductor"])
    assert scenery(party.mika) == ("The Trieste Files", False, [])


def test_the_x_card_clears_the_stage_of_its_picture_and_faces(party):
    for prop in set_a_scene(party.gm):
        party.gm.do("prop.reveal", prop=prop)
    party.mika.pages.post(f"{party.mika.table}safety/pause/")
    assert scenery(party.ren) == ("The Trieste Files", False, [])
