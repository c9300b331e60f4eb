"""Giving a character a portrait, or taking it away."""

from typing import IO

from characters.ids import new_id
from characters.models import Portrait
from sessions.campaigns.access import SheetAccess
from sessions.campaigns.holding import holding_sheet
from sessions.library import images

SIDE = 320


def replace(access: SheetAccess, upload: IO[bytes] | None) -> None:
    assert access.viewer
    picture = images.read(upload, access.viewer.id, access.viewer.id, square=SIDE) if upload else None
    with holding_sheet(access) as held:
        character = held.character
        Portrait.objects.filter(character=character).delete()
        if picture:
            Portrait.objects.create(character=character, content=picture.content)
        character.portrait_key = new_id() if picture else ""
        character.save(update_fields=["portrait_key"])
