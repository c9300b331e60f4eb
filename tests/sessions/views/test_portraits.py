"""A character's portrait."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.support import props


def send(owner, **form):
    return owner.pages.post(f"/characters/{owner.character}/portrait/", form, follow=True)


def face_of(owner, viewer):
    return viewer.page().select_one(f"#pulse-{owner.character} .portrait")


def test_an_upload_is_made_square_and_gives_way_to_initials_when_removed(party):
    send(party.ren, file=SimpleUploadedFile("me.png", props.picture((900, 500))))
    address = face_of(party.ren, party.mika)["src"]
    served = Image.open(BytesIO(party.mika.pages.get(address).content))
    assert (served.format, served.size) == ("WEBP", (320, 320))

    send(party.ren, remove="")
    assert face_of(party.ren, party.mika)["data-initials"] == "O"
    assert party.mika.pages.get(address).status_code == 404


def test_a_file_that_is_no_picture_is_refused_and_the_portrait_stays(party):
    send(party.ren, file=SimpleUploadedFile("me.png", props.picture()))
    before = face_of(party.ren, party.gm)["src"]
    assert "not a JPEG" in send(party.ren, file=SimpleUploadedFile("me.png", b"<svg/>")).text
    assert "Choose a picture first." in send(party.ren).text
    assert face_of(party.ren, party.gm)["src"] == before
