"""One campaign with one of everything that a path can name, and one person of each standing."""

from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction

from characters.accounts import hosting
from characters.models import Character, Device, Person, Portrait, Token
from sessions.models import Campaign, Knock, Seat, Share, Webhook
from tests.support import props
from tests.support.campaigns.sufficiently_advanced import CHARACTERS
from tests.support.cast import AGENT, Caller
from tests.support.knocks import Stranger

GM = frozenset({"gm"})
OWNER = frozenset({"owner"})
"""The player whose character, or token, the path names."""
OWNER_AND_GM = OWNER | GM
PLAYING = OWNER_AND_GM | {"player"}
SEATED = PLAYING | {"spectator"}
SIGNED_IN = SEATED | {"removed", "outsider"}
ANYONE = SIGNED_IN | {"anonymous"}
NOBODY = frozenset()

TITLE = "The Trieste Files"
SECRETS = {
    "the GM's note": GM,
    "a blind roll": GM,
    "the owner's own roll": OWNER,
    "a whisper between players": OWNER | {"player"},
    "the sheet's notes": OWNER_AND_GM,
    "a veil": PLAYING,
    "the webhook's address": NOBODY,
}


def canary(secret):
    return f"CANARY{list(SECRETS).index(secret)}"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def rows():
    """All that is stored, but for browsers' log-ins, and the lock that an export takes."""
    found = set()
    with connection.cursor() as cursor:
        for model in apps.get_models():
            if model.__module__.startswith(("characters", "sessions")) and model is not Device:
                fields = [each for each in model._meta.fields if each is not Campaign.revision.field]
                columns = ", ".join(connection.ops.quote_name(each.column) for each in fields)
                cursor.execute(f"SELECT {columns} FROM {model._meta.db_table}")
                found |= set(map(repr, cursor.fetchall()))
    return found


def onlookers(gm):
    """A spectator, a removed player, and the GM of another campaign."""
    removed = Caller("Sol", gm.url).join(gm)
    gm.do("seat.remove", seat=removed.seat)
    return {
        "spectator": Caller("Zoë", gm.url).watch(gm),
        "removed": removed,
        "outsider": Caller("Otto", gm.url).found(title="Elsewhere"),
    }


class World:
    def __init__(self):
        gm = Caller("Gail").found(title=TITLE)
        owner = Caller("Ren").join(gm, **AGENT, name="Okafor")
        player = Caller("Mika").join(gm, **AGENT, name="Voss")
        self.people = {"gm": gm, "owner": owner, "player": player, **onlookers(gm)}
        self.cookies = {
            standing: each.pages.cookies["pulsetable_session"].value for standing, each in self.people.items()
        }
        self.ids = self._furnish(gm, owner) | self._keep_secrets(gm, owner, player) | self._elsewhere()
        outsider = self.people["outsider"]
        self.files = {
            "campaign": b"".join(outsider.call("GET", f"/campaigns/{outsider.campaign}/export")),
            "character": b"".join(owner.call("GET", f"/characters/{self.ids['soul']}/export")),
        }
        self.rows = rows()

    def _furnish(self, gm, owner):
        api = f"/campaigns/{gm.campaign}"
        gm.do("session.open")
        entry, image = owner.do("roll", expression="1d6")[0], props.upload(gm, props.picture()).json()["id"]
        session = gm.get(f"{api}/sessions")["sessions"][-1]["id"]
        share, overlay, display = (
            gm.post(f"{api}/shares", kind=kind, library=True)["id"] for kind in ("log", "overlay", "display")
        )
        gm.pages.post(f"{api}/chronicle/links/display/", {"do": "show-code"})
        imported = Caller("Ines").join(gm)
        Seat.objects.filter(id=imported.seat).update(
            claim_key="claim", person=Person.objects.create(password="!")
        )
        retired = owner.post("/characters", game="timeless", name="Tern")["id"]
        owner.call("POST", f"/characters/{retired}/retire")
        Portrait.objects.create(character_id=owner.character, content=props.picture())
        Character.objects.filter(id=owner.character).update(portrait_key="likeness")
        return {
            "portrait_key": "likeness",
            "retired": retired,
            "campaign_id": gm.campaign,
            "character_id": owner.character,
            "invite": gm.invite,
            "claim": "claim",
            "host_key": hosting.new_key(),
            "entry_id": entry["id"],
            "session_id": session,
            "part_id": session,
            "image_id": image,
            "prop_id": props.prepare(gm, image=image, revealed=True),
            "share_id": share,
            "share_key": Share.objects.get(id=share).key,
            "overlay_key": Share.objects.get(id=overlay).key,
            "display_key": Share.objects.get(id=display).key,
            "device_key": Person.objects.get(id=imported.id).device_key,
            "token_id": Token.objects.mint(Person.objects.get(id=owner.id), "Bot")[0].id,
            "soul": owner.post("/characters", game="timeless", name="Ash")["id"],
            "slug": "tva",
            "kind": "card",
            "field": "notes",
        }

    def _keep_secrets(self, gm, owner, player):
        image = props.upload(gm, props.picture(colour="blue")).json()["id"]
        hidden = props.prepare(gm, title=canary("the GM's note"), image=image)
        owner.do("roll", expression=f"1d6 {canary('a blind roll')}", audience="blind")
        own = canary("the owner's own roll")
        private = owner.do("roll", expression=f"1d6 {own}", audience="self")[0]["id"]
        owner.do("say", text=canary("a whisper between players"), to=[player.seat])
        note = {"text": canary("the sheet's notes"), "revision": 0}
        owner.call("PUT", f"/characters/{owner.character}/notes/notes", note)
        veils = owner.post(f"/campaigns/{gm.campaign}/safety/boundaries", kind="veil", text=canary("a veil"))
        Stranger(gm).knock(player)
        Knock.objects.update(word="CANARYKNOCK")
        address = "http://127.0.0.1:1/" + canary("the webhook's address")
        Webhook.objects.create(campaign_id=gm.campaign, url=address, position=0)
        return {
            "note_id": owner.do("note.create", title="Suspects")[0]["facts"]["prop"],
            "case_id": gm.do("case.create", title=canary("the GM's note"))[0]["facts"]["case"],
            "hidden_prop": hidden,
            "hidden_image": image,
            "private_entry": private,
            "boundary_id": veils["boundaries"][0]["id"],
        }

    def _elsewhere(self):
        """The same people at a table whose game lets a character be edited, and at one with its own rules."""
        gm, owner = self.people["gm"], self.people["owner"]
        second, third = (
            gm.post("/campaigns", title=TITLE, game=game) for game in ("sufficiently_advanced", "custom")
        )
        character = owner.post("/characters", game="sufficiently_advanced", **CHARACTERS[0])["id"]
        for campaign, bringing in ((second, character), (third, None)):
            invite = f"/invites/{campaign['invite']}"
            owner.post(invite, character=bringing)
            self.people["player"].post(invite)
            self.people["spectator"].post(invite, watching=True)
        return {"revisable": character, "with_a_rulebook": third["id"]}
