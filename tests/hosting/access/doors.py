"""Who may use each route, written from `docs/security.md` and not from the views."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.core.files.uploadedfile import SimpleUploadedFile

from sessions.library.shown import revision_of
from tests.hosting.access.world import (
    ANYONE,
    GM,
    NOBODY,
    OWNER,
    OWNER_AND_GM,
    PLAYING,
    SEATED,
    SIGNED_IN,
)
from tests.support import props
from tests.support.campaigns.sufficiently_advanced import CHARACTERS
from tests.support.cast import AGENT
from tests.support.push import TOPICS, Phone
from tests.support.vaults import zipped

COMMAND = str(UUID(int=1, version=4))
HELLO = {"id": COMMAND, "action": "say", "text": "Hello"}
PUSH_ORIGIN = "http://127.0.0.1"
"""Only stored: nothing here sends."""
NEWCOMERS = frozenset({"outsider", "anonymous"})
UNSEATED = frozenset({"removed", "outsider"})


@dataclass(frozen=True)
class Door:
    who: frozenset
    body: dict | bytes | Callable = field(default_factory=dict)
    """What a person who is let in would send, or a function of the world that gives it."""
    using: dict = field(default_factory=dict)
    """For a part of the path: which of the world's ids it is, or else its text."""
    given: dict = field(default_factory=dict)
    """The campaign's fields beforehand."""
    saves: bool = True
    """Whether the request changes what is stored, unless it is a GET."""
    tells_title: bool = False
    """Whether its link tells even a stranger the campaign's title."""
    leads_on: bool = False
    """Whether a redirect is all that it gives to someone who is let in."""


_AT, _OF = "/campaigns/{campaign_id}", "/characters/{character_id}"
_CHRONICLE = ["", "log/", "sessions/{session_id}/", "replay/{part_id}/", "preview.png"]
_IN_SEAT, _BY_LINK = {"door": "campaign_id"}, {"door": "share_key"}
_REVISABLE = {"character_id": "revisable"}
_OWN_RULES = {"campaign_id": "with_a_rulebook"}
_PASSWORD = {"username": "new", "password1": "a long lantern", "password2": "a long lantern"}
_SOON = datetime.now(UTC) + timedelta(days=7)
_VEIL = {"kind": "veil", "text": "Spiders"}
_SUBSCRIPTION = Phone(PUSH_ORIGIN).fields | {"topics": TOPICS}
_VAULT = zipped({"The porter.md": "He waits."})

PAGES = {
    "GET /healthz": Door(ANYONE),
    "GET /manifest.webmanifest": Door(ANYONE),
    "GET /service-worker.js": Door(ANYONE),
    "GET /": Door(ANYONE),
    "POST /": Door(ANYONE, {"title": "Mine", "name": "Sam", "game": "tva"}),
    "GET /credits/": Door(ANYONE),
    "GET /games/{slug}/rules/": Door(ANYONE),
    "GET /games/{slug}/build/": Door(ANYONE),
    "POST /games/{slug}/build/": Door(ANYONE, saves=False),
    "POST /games/{slug}/practice/": Door(ANYONE, using={"slug": "timeless"}),
    "GET /import/": Door(ANYONE),
    "POST /import/": Door(ANYONE, lambda world: {"file": SimpleUploadedFile("a.json", world.files["character"])}),
    # One's own account
    "GET /log-in/": Door(ANYONE),
    "POST /log-in/": [Door(ANYONE, saves=False), Door(ANYONE, lambda world: {"link": world.ids["device_key"]})],
    "POST /log-out/": Door(ANYONE, saves=False),
    "GET /account/": Door(SIGNED_IN),
    "POST /account/": [Door(SIGNED_IN, _PASSWORD), Door(SIGNED_IN, {"change": "name", "name": "Sam"})],
    "POST /account/sign-out-others/": Door(SIGNED_IN, saves=False),
    "POST /account/new-link/": Door(SIGNED_IN),
    "GET /account/tokens/": Door(SIGNED_IN),
    "POST /account/tokens/": Door(SIGNED_IN, {"name": "Bot"}),
    "POST /account/tokens/{token_id}/revoke/": Door(OWNER),
    "GET /account/delete/": Door(SIGNED_IN),
    "POST /account/delete/": Door(SIGNED_IN, {"confirm": "delete"}),
    # Links whose address is the key
    "GET /continue/{key}/": Door(ANYONE, using={"key": "device_key"}),
    "POST /continue/{key}/": Door(ANYONE, using={"key": "device_key"}),
    "GET /host/{key}/": [Door(ANYONE, using={"key": "host_key"}), Door(NOBODY, using={"key": "device_key"})],
    "POST /host/{key}/": [Door(ANYONE, using={"key": "host_key"}), Door(NOBODY, using={"key": "device_key"})],
    "GET /join/{invite}/": Door(NEWCOMERS, tells_title=True),
    "POST /join/{invite}/": Door(NEWCOMERS, {"name": "Sam"}),
    "GET /join/{invite}/back/": Door(NEWCOMERS, tells_title=True),
    "POST /join/{invite}/back/": [
        Door(NEWCOMERS, lambda world: {"seat": world.people["owner"].seat}),
        *(
            Door(NOBODY, lambda world, who=who: {"seat": world.people[who].seat}, tells_title=True)
            for who in ("gm", "removed", "outsider")
        ),
    ],
    "GET /claim/{invite}/": Door(ANYONE, using={"invite": "claim"}, tells_title=True),
    "POST /claim/{invite}/": Door(UNSEATED | NEWCOMERS, using={"invite": "claim"}),
    **{
        f"GET /display/{{key}}/{part}": Door(ANYONE, using={"key": "display_key"}, tells_title=True)
        for part in ("", "frames/", "join.svg", "pictures/{image_id}/")
    },
    "GET /overlay/{key}/": Door(ANYONE, using={"key": "overlay_key"}, tells_title=True),
    **{f"GET /shared/{{door}}/{page}": Door(ANYONE, using=_BY_LINK, tells_title=True) for page in _CHRONICLE},
    "GET /shared/{door}/library/": Door(ANYONE, using=_BY_LINK, tells_title=True),
    **{
        f"GET /shared/{{door}}/library/{page}": [
            Door(ANYONE, using=_BY_LINK, tells_title=True),
            Door(NOBODY, using=_BY_LINK | {"prop_id": "hidden_prop", "image_id": "hidden_image"}),
        ]
        for page in ("{prop_id}/", "{prop_id}/{image_id}/")
    },
    "POST /shared/{door}/sessions/{session_id}/": Door(NOBODY, {"id": COMMAND, "text": "Hi"}, _BY_LINK, tells_title=True),
    # The table
    f"GET {_AT}/": Door(SEATED),
    f"GET {_AT}/frames/": Door(SEATED),
    f"GET {_AT}/earlier/": Door(SEATED),
    f"GET {_AT}/dice/": Door(SEATED),
    f"GET {_AT}/log/{{entry_id}}/": [Door(SEATED), Door(OWNER, using={"entry_id": "private_entry"})],
    f"POST {_AT}/commands/": Door(PLAYING, HELLO),
    f"POST {_AT}/preview/": Door(PLAYING, {"action": "say", "text": "/r 1d6"}, saves=False),
    f"POST {_AT}/read/": Door(SEATED, lambda world: {"cursor": world.ids["entry_id"]}),
    f"GET {_AT}/notifications/": Door(SEATED),
    f"POST {_AT}/notifications/": Door(SEATED, _SUBSCRIPTION),
    f"POST {_AT}/notifications/off/": Door(SEATED, saves=False),
    f"POST {_AT}/seen/": Door(SEATED, lambda world: {"entry": world.ids["entry_id"]}, saves=False),
    f"GET {_AT}/character/": Door(PLAYING),
    f"POST {_AT}/character/": Door(PLAYING, HELLO),
    f"GET {_AT}/build/": Door(PLAYING),
    f"POST {_AT}/build/": Door(PLAYING, saves=False),
    f"POST {_AT}/leave/": Door(SEATED - GM),  # A table's only GM can't leave it.
    # Running it
    f"GET {_AT}/seats/": Door(GM),
    f"POST {_AT}/seats/": Door(GM, HELLO),
    f"GET {_AT}/seats/address/": Door(GM),
    f"POST {_AT}/seats/new-invite/": Door(GM),
    f"GET {_AT}/seats/knocks/": Door(GM),
    f"GET {_AT}/settings/": Door(GM),
    f"POST {_AT}/settings/": Door(GM, saves=False),
    f"GET {_AT}/rules/": Door(SEATED, using=_OWN_RULES),
    f"GET {_AT}/rules/file/": Door(SEATED, using=_OWN_RULES),
    f"GET {_AT}/rules/edit/": Door(GM, using=_OWN_RULES),
    f"POST {_AT}/rules/edit/": Door(GM, using=_OWN_RULES, saves=False),
    f"GET {_AT}/rules/choose/": Door(GM, using=_OWN_RULES),
    f"POST {_AT}/rules/choose/": Door(GM, {"id": COMMAND, "preset": "d6_pool"}, _OWN_RULES),
    f"GET {_AT}/tables/{{name}}/": Door(GM, using={"name": "experience"}),
    f"POST {_AT}/tables/{{name}}/": Door(GM, {"reset": "on"}, {"name": "experience"}),
    f"GET {_AT}/tables/{{name}}.csv": Door(GM, using={"name": "experience"}),
    f"POST {_AT}/tour/": Door(GM, {"leave": ""}, given={"tour_step": 0}),
    f"POST {_AT}/archive/": Door(GM),
    f"POST {_AT}/reopen/": Door(GM, given={"archived": True}),
    f"POST {_AT}/cases/ready-made/": Door(GM),
    f"POST {_AT}/cases/rolled/": Door(GM),
    f"GET {_AT}/files/": Door(SEATED),
    f"POST {_AT}/files/": Door(GM, {"confirm": "delete"}),
    f"GET {_AT}/files/campaign.json": Door(SEATED),
    f"GET {_AT}/cases/import/": Door(GM),
    f"POST {_AT}/cases/import/": Door(GM, lambda world: {"file": SimpleUploadedFile("a.zip", _VAULT)}),
    f"GET {_AT}/cases/{{case_id}}/case.zip": Door(GM),
    # The library. What is not theirs to see is shown as something that has gone.
    f"GET {_AT}/library/": Door(SEATED),
    f"GET {_AT}/library/search/": Door(SEATED, {"q": "n"}),
    f"GET {_AT}/library/completions/": Door(SEATED, {"q": "canary"}),
    f"GET {_AT}/library/said/": Door(SEATED, lambda world: {"link": world.ids["entry_id"] + ".0"}),
    f"GET {_AT}/library/options/": Door(GM, {"of": "handout"}),
    f"POST {_AT}/library/preview/": Door(PLAYING, {"text": "[[The telegram]]"}, saves=False),
    f"POST {_AT}/library/commands/": Door(PLAYING, HELLO | {"takes": "text"}),
    f"GET {_AT}/library/cases/new/": Door(GM),
    f"POST {_AT}/library/cases/new/": Door(GM, {"command": COMMAND, "title": "The night train"}),
    f"GET {_AT}/library/cases/{{case_id}}/": Door(SEATED),
    f"GET {_AT}/library/cases/{{case_id}}/read/": Door(GM),
    f"POST {_AT}/library/cases/{{case_id}}/": Door(GM, saves=False),
    f"GET {_AT}/library/notes/new/": Door(PLAYING),
    f"POST {_AT}/library/notes/new/": Door(PLAYING, {"command": COMMAND, "title": "Suspects"}),
    f"GET {_AT}/library/notes/{{note_id}}/": Door(OWNER),
    f"POST {_AT}/library/notes/{{note_id}}/": Door(OWNER, {"text": "Him", "based_on.text": revision_of("")}),
    # A GM is sent on to its editor.
    f"GET {_AT}/library/{{prop_id}}/": [Door(SEATED - GM), Door(SEATED - GM, using={"prop_id": "hidden_prop"})],
    # Props and safety tools
    f"GET {_AT}/props/": Door(SEATED),
    f"POST {_AT}/props/images/": Door(GM, lambda _: {"file": SimpleUploadedFile("a.png", props.picture())}),
    # A prop that is not theirs to see is shown as one that has gone.
    f"GET {_AT}/props/{{prop_id}}/": [Door(SEATED), Door(SEATED, using={"prop_id": "hidden_prop"})],
    f"GET {_AT}/props/images/{{image_id}}/": [Door(SEATED), Door(GM, using={"image_id": "hidden_image"})],
    f"GET {_AT}/props/new/{{kind}}/": Door(GM),
    f"POST {_AT}/props/new/{{kind}}/": Door(GM, {"command": COMMAND, "title": "A porter"}),
    f"GET {_AT}/props/{{prop_id}}/edit/": Door(GM),
    f"POST {_AT}/props/{{prop_id}}/edit/": Door(GM, saves=False),
    f"POST {_AT}/safety/pause/": Door(PLAYING),
    f"POST {_AT}/safety/resume/": Door(GM, given={"paused": True}),
    f"POST {_AT}/safety/boundaries/": Door(PLAYING, _VEIL),
    f"POST {_AT}/safety/boundaries/{{boundary_id}}/remove/": Door(GM),
    # The chronicle
    **{f"GET /campaigns/{{door}}/chronicle/{page}": Door(SEATED, using=_IN_SEAT) for page in _CHRONICLE},
    "POST /campaigns/{door}/chronicle/sessions/{session_id}/": Door(PLAYING, {"id": COMMAND, "text": "Hi"}, _IN_SEAT),
    **{f"GET {_AT}/chronicle/export/{name}/": Door(SEATED) for name in ("markdown", "html", "rolls")},
    f"GET {_AT}/chronicle/evening/": Door(SEATED),
    f"GET {_AT}/chronicle/recap-at/{{entry_id}}/": [
        Door(SEATED, leads_on=True),
        Door(OWNER, using={"entry_id": "private_entry"}, leads_on=True),
    ],
    f"POST {_AT}/chronicle/next/": Door(GM, {"id": COMMAND, "at": f"{_SOON:%Y-%m-%dT%H:%M}"}),
    f"GET {_AT}/chronicle/next.ics": Door(SEATED, given={"next_session": _SOON}),
    f"GET {_AT}/chronicle/links/": Door(SEATED),
    f"POST {_AT}/chronicle/links/display/": Door(GM, {"do": "end-code"}),
    f"POST {_AT}/chronicle/links/new/": Door(GM, lambda world: {"session": world.ids["session_id"]}),
    f"POST {_AT}/chronicle/links/{{share_id}}/revoke/": Door(GM),
    f"GET {_AT}/chronicle/discord/": Door(GM),
    f"POST {_AT}/chronicle/discord/": Door(GM, {"rolls": "on"}),
    f"POST {_AT}/chronicle/discord/disconnect/": Door(GM),
    # A character
    f"GET {_OF}/": Door(SEATED),
    f"POST {_OF}/": Door(OWNER, lambda world: {"host": world.ids["character_id"], "companion": world.ids["soul"]}),
    f"GET {_OF}/build/{{slug}}/": Door(OWNER, using={"slug": "timeless"}),
    f"POST {_OF}/build/{{slug}}/": Door(OWNER, using={"slug": "timeless"}, saves=False),
    f"GET {_OF}/edit/": Door(OWNER_AND_GM, using=_REVISABLE),
    f"POST {_OF}/edit/": Door(OWNER_AND_GM, using=_REVISABLE, saves=False),
    f"POST {_OF}/notes/{{field}}/": Door(OWNER_AND_GM, {"text": "New", "revision": 1}),
    f"POST {_OF}/portrait/": Door(OWNER_AND_GM, {"remove": ""}),
    "GET /portraits/{character_id}/{key}.webp": Door(ANYONE, using={"key": "portrait_key"}),
    f"GET {_OF}/files/": Door(SEATED),
    f"POST {_OF}/files/": Door(OWNER, {"confirm": "delete"}),
    f"GET {_OF}/files/character.json": Door(OWNER_AND_GM),
    f"POST {_OF}/retire/": Door(OWNER),
    f"POST {_OF}/recall/": Door(OWNER, using={"character_id": "retired"}),
}  # fmt: skip

API = {
    "GET /": Door(NOBODY),
    "GET /openapi.json": Door(ANYONE),
    "POST /guests": Door(ANYONE, {"name": "Sam"}),
    "GET /me": Door(SIGNED_IN),
    "DELETE /me": Door(SIGNED_IN),
    "DELETE /token": Door(SIGNED_IN),
    "GET /tokens": Door(SIGNED_IN),
    "POST /tokens": Door(SIGNED_IN, {"name": "Bot"}),
    "DELETE /tokens/{token_id}": Door(OWNER),
    "GET /campaigns": Door(SIGNED_IN),
    "POST /campaigns": Door(SIGNED_IN, {"title": "Mine", "game": "tva"}),
    "POST /campaigns/import": Door(SIGNED_IN, lambda world: world.files["campaign"]),
    "POST /characters": Door(SIGNED_IN, AGENT | {"name": "Lindgren"}),
    "POST /characters/import": Door(SIGNED_IN, lambda world: world.files["character"]),
    "POST /invites/{invite}": Door(SIGNED_IN - {"removed"}, saves=False),
    "POST /claims/{claim}": Door(UNSEATED),
    # The table
    f"GET {_AT}": Door(SEATED),
    f"GET {_AT}/rules": Door(SEATED),
    f"GET {_AT}/log": Door(SEATED),
    f"POST {_AT}/commands": Door(PLAYING, HELLO),
    f"POST {_AT}/leave": Door(SEATED - GM),
    # Running it
    f"DELETE {_AT}": Door(GM),
    f"POST {_AT}/invite": Door(GM),
    f"GET {_AT}/knocks": Door(GM),
    f"GET {_AT}/claims": Door(GM),
    f"POST {_AT}/archive": Door(GM),
    f"POST {_AT}/reopen": Door(GM, given={"archived": True}),
    # Props and safety tools
    f"GET {_AT}/props": Door(SEATED),
    f"GET {_AT}/library": Door(SEATED),
    f"GET {_AT}/cases": Door(SEATED),
    f"POST {_AT}/cases/import": Door(GM, _VAULT),
    f"GET {_AT}/cases/{{case_id}}/export": Door(GM),
    f"GET {_AT}/props/{{prop_id}}": [Door(SEATED), Door(GM, using={"prop_id": "hidden_prop"})],
    f"GET {_AT}/props/images/{{image_id}}": [Door(SEATED), Door(GM, using={"image_id": "hidden_image"})],
    f"POST {_AT}/props/images": Door(GM, props.picture()),
    f"GET {_AT}/safety": Door(SEATED),
    f"POST {_AT}/safety/pause": Door(PLAYING),
    f"POST {_AT}/safety/resume": Door(GM, given={"paused": True}),
    f"POST {_AT}/safety/boundaries": Door(PLAYING, _VEIL),
    f"DELETE {_AT}/safety/boundaries/{{boundary_id}}": Door(GM),
    # The chronicle
    f"GET {_AT}/chronicle": Door(SEATED),
    f"GET {_AT}/sessions": Door(SEATED),
    f"GET {_AT}/sessions/{{session_id}}": Door(SEATED),
    f"GET {_AT}/replays/{{part_id}}": Door(SEATED),
    f"GET {_AT}/export": Door(SEATED),
    f"GET {_AT}/export/{{name}}": Door(SEATED, using={"name": "markdown"}),
    f"GET {_AT}/shares": Door(SEATED),
    f"POST {_AT}/shares": Door(GM, lambda world: {"kind": "log", "session": world.ids["session_id"]}),
    f"DELETE {_AT}/shares/{{share_id}}": Door(GM),
    f"GET {_AT}/webhook": Door(GM),
    f"PUT {_AT}/webhook": Door(GM, {"rolls": False}),
    f"DELETE {_AT}/webhook": Door(GM),
    # A character
    f"GET {_OF}": Door(SEATED),
    f"GET {_OF}/lives": Door(SEATED),
    f"GET {_OF}/ledger": Door(OWNER_AND_GM),
    f"GET {_OF}/export": Door(OWNER_AND_GM),
    f"PUT {_OF}": Door(OWNER_AND_GM, CHARACTERS[0] | {"name": "Ilse"}, _REVISABLE),
    f"PUT {_OF}/notes/{{field}}": Door(OWNER_AND_GM, {"text": "New", "revision": 1}),
    f"PUT {_OF}/companion": Door(OWNER, lambda world: {"companion": world.ids["soul"]}),
    f"POST {_OF}/retire": Door(OWNER),
    f"POST {_OF}/recall": Door(OWNER, using={"character_id": "retired"}),
    f"DELETE {_OF}": Door(OWNER),
}

DOORS = {
    name: doors if isinstance(doors, list) else [doors]
    for name, doors in (PAGES | {name.replace(" ", " /api/v1"): each for name, each in API.items()}).items()
}
