import random
import struct
import zlib
from contextlib import suppress
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, PngImagePlugin

from rules import Refusal
from sessions import models
from sessions.library import images
from sessions.library.pictures import redraw
from tests.support.cast import Caller
from tests.support.props import Editor, edit, picture, prepare, read, upload


def redrawn(content):
    return Image.open(BytesIO(redraw(content).content))


def photo():
    """Red on the left and blue on the right, from a phone that was held upright."""
    image, exif, file = Image.new("RGB", (80, 40), "red"), Image.Exif(), BytesIO()
    image.paste("blue", (40, 0, 80, 40))
    exif[ExifTags.Base.Orientation] = 6  # to be turned a quarter clockwise
    exif[ExifTags.Base.Make] = "CANARY"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"CANARY"
    image.save(file, "JPEG", exif=exif, comment="CANARY", xmp=b"CANARY", icc_profile=b"CANARY")
    return file.getvalue()


def claiming(width, height):
    """A tiny PNG whose header gives this size."""
    png = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_a_phone_photo_keeps_its_orientation():
    image = redrawn(photo())
    top, bottom = image.getpixel((20, 10)), image.getpixel((20, 70))
    assert image.size == (40, 80)
    assert (top.index(max(top)), bottom.index(max(bottom))) == (0, 2)


@pytest.mark.parametrize("tag", [ExifTags.Base.Orientation, ExifTags.Base.Make, ExifTags.Base.XResolution])
@pytest.mark.parametrize("kind", range(1, 14))
def test_exif_of_the_wrong_type_does_not_stop_a_photo(tag, kind):
    fields = {ExifTags.Base.Orientation: 3} | {tag: kind}
    listed = b"".join(struct.pack("<HHII", each, its_kind, 1, 6) for each, its_kind in sorted(fields.items()))
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(fields)) + listed + bytes(4)
    assert sorted(redrawn(picture(kind="JPEG", exif=exif)).size) == [20, 40]


def test_nothing_but_pixels_survives():
    words = PngImagePlugin.PngInfo()
    words.add_text("Author", "CANARY")
    for content in (photo(), picture(pnginfo=words), picture(kind="GIF") + b"CANARY"):
        assert b"CANARY" in content
        assert b"CANARY" not in redraw(content).content


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"mode": "RGBA", "colour": (0, 0, 0, 0)}, (0, 0, 0, 0)),
        ({"mode": "I;16", "colour": 0x8080}, (128, 128, 128, 255)),
        ({"mode": "CMYK", "colour": (0, 255, 255, 0), "kind": "JPEG"}, (255, 0, 0, 255)),
        ({"kind": "WEBP"}, (255, 0, 0, 255)),
    ],
)
def test_colours_and_transparency_are_kept(options, expected):
    assert redrawn(picture(**options)).convert("RGBA").getpixel((5, 5)) == pytest.approx(expected, abs=6)


def test_a_large_image_is_scaled_down():
    assert redrawn(picture((5120, 100))).size == (2560, 50)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG, PNG, WebP or GIF"),
        (picture(kind="TIFF"), "not a JPEG, PNG, WebP or GIF"),
        (picture((400, 400))[:100], "damaged"),
        *((claiming(side, side), "120 million pixels") for side in (11_000, 50_000)),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_usable_image_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        redraw(content)


@pytest.mark.parametrize(
    "whole", [photo(), *(picture(kind=kind) for kind in ("PNG", "GIF", "WEBP"))], ids=range(4)
)
def test_a_corrupted_file_gives_an_image_or_a_refusal(whole):
    chance = random.Random(5)
    for _ in range(100):
        content = bytearray(whole)
        content[chance.randrange(min(len(content), 200))] = chance.randrange(256)
        with suppress(Refusal):
            assert redrawn(bytes(content)).format == "WEBP"


def test_an_upload_may_be_ten_megabytes_and_only_a_gms(party):
    largest = picture().ljust(10 * 1024 * 1024, b"\0")
    assert upload(party.gm, largest).status_code == 201
    assert upload(party.gm, largest + b"\0").status_code == 413
    assert upload(party.ren, picture()).status_code == 403


def test_an_image_is_served_only_to_those_who_see_its_prop(party):
    gm, image = party.gm, upload(party.gm, picture()).json()["id"]
    path, stranger = f"/campaigns/{gm.campaign}/props/images/{image}", Caller("Sol").found()

    def who_gets_it():
        everyone = (gm, party.ren, party.mika, stranger)
        by_api = [each.name for each in everyone if each.call("GET", path).status_code == 200]
        assert by_api == [each.name for each in everyone if each.pages.get(f"{path}/").status_code == 200]
        return by_api

    assert "no such image" in stranger.refused("prop.create", kind="handout", title="Theirs", image=image)
    prop = prepare(gm, image=image)
    assert who_gets_it() == ["Gail"]
    gm.do("prop.reveal", prop=prop, to=[party.ren.seat])
    assert who_gets_it() == ["Gail", "Ren"]
    response = party.ren.pages.get(f"{path}/")
    assert (response["Content-Type"], response["Cache-Control"]) == ("image/webp", "private, no-cache")
    cached = {"If-None-Match": response["ETag"]}
    assert party.ren.pages.get(f"{path}/", headers=cached).status_code == 304
    gm.do("prop.hide", prop=prop)
    assert party.ren.pages.get(f"{path}/", headers=cached).status_code == 404


def test_an_image_goes_with_the_last_prop_that_bears_it(party):
    image = upload(party.gm, picture()).json()["id"]
    one, other = prepare(party.gm, image=image), prepare(party.gm, image=image)
    edit(party.gm, one, image=None)
    assert models.Image.objects.count() == 1
    party.gm.do("prop.delete", prop=other)
    assert models.Image.objects.count() == 0


def test_when_storage_is_full_only_unused_uploads_give_way(party, monkeypatch):
    gm = party.gm
    first = upload(gm, picture()).json()
    monkeypatch.setattr(images, "STORAGE", 2 * first["size"])
    prepare(gm, image=first["id"])
    upload(gm, picture())
    last = upload(gm, picture()).json()
    prepare(gm, image=last["id"])
    assert "would not fit" in upload(gm, picture()).json()["detail"]
    assert {image.id for image in models.Image.objects.all()} == {first["id"], last["id"]}


def test_the_editor_keeps_the_text_when_an_image_is_refused_and_the_image_when_the_text_is(party):
    editor = Editor(party.gm, "new/handout")
    assert not editor.save(title="Map", text="North is up.", file=SimpleUploadedFile("map.png", b"%PDF"))
    assert "not a JPEG" in editor.form.text
    assert not editor.save(title="x" * 101, file=SimpleUploadedFile("map.png", picture()))
    assert editor.save(title="Map")
    saved = read(party.gm, models.Prop.objects.get().id)
    assert (saved["text"], saved["image"]) == ("North is up.", models.Image.objects.get().id)


def test_a_map_of_91_million_pixels_is_scaled_down_by_a_real_server(live_party):
    response = upload(live_party.gm, picture((11_176, 8_128), "white", mode="L", compress_level=1))
    assert (response.json()["width"], response.json()["height"]) == (2560, 1862)
