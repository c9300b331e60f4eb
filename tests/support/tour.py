"""Every page that the site serves, with a well-played campaign behind it."""

from urllib.parse import urlsplit

from tests.support.campaigns import play_everything
from tests.support.cast import Caller
from tests.support.props import prepare

_AT, _OF = "/campaigns/{campaign_id}", "/characters/{character_id}"
_CHRONICLE = ["", "log/", "sessions/{session_id}/", "replay/{part_id}/"]

# Each route, and who opens it: one of the troupe, or nobody that the site knows.
TABLE = f"{_AT}/"
OF_EACH_GAME = {
    "/games/{slug}/rules/": None,
    "/display/{key}/": None,
    f"{_AT}/build/": "mika",
    f"{_AT}/settings/": "gm",
    f"{_OF}/": "ren",
    **{f"/campaigns/{{door}}/chronicle/{page}": "gm" for page in _CHRONICLE},
}
# These draw a game only as a page above does, so each is seen with one game.
OF_ONE_GAME = {
    "tva": {
        "/": None,
        "/credits/": None,
        "/log-in/": None,
        "/games/{slug}/build/": None,
        "/join/{invite}/": None,
        "/join/{invite}/back/": None,
        "/overlay/{key}/": None,
        f"{_AT}/tables/{{name}}/": "gm",
        f"{_AT}/seats/": "gm",
        f"{_AT}/dice/": "ren",
        f"{_AT}/library/cases/{{case_id}}/": "gm",
        f"{_AT}/props/{{prop_id}}/edit/": "gm",
        f"{_AT}/chronicle/export/html/": "ren",
    },
    "timeless": {
        "/": "ren",
        "/claim/{invite}/": None,
        "/import/": None,
        f"{_OF}/edit/": "ren",
        f"{_AT}/character/": "ren",
        f"{_AT}/library/": "gm",
        f"{_AT}/library/cases/{{case_id}}/read/": "gm",
        f"{_AT}/library/cases/new/": "gm",
        f"{_AT}/library/{{prop_id}}/": "ren",
        f"{_AT}/props/new/{{kind}}/": "gm",
        f"{_AT}/log/{{entry_id}}/": "ren",
        **{f"/shared/{{door}}/{page}": None for page in [*_CHRONICLE, "library/", "library/{prop_id}/"]},
    },
    "custom": {
        "/games/{slug}/build/": None,
        f"{_OF}/edit/": "ren",
        f"{_AT}/rules/": "gm",
        f"{_AT}/rules/choose/": "gm",
        f"{_AT}/rules/edit/": "gm",
    },
    "sufficiently_advanced": {
        "/account/": "ren",
        "/account/tokens/": "ren",
        "/account/delete/": "ren",
        "/continue/{key}/": None,
        f"{_OF}/edit/": "ren",
        f"{_OF}/files/": "ren",
        f"{_OF}/build/{{slug}}/": "ren",
        f"{_AT}/files/": "gm",
        f"{_AT}/cases/import/": "gm",
        f"{_AT}/library/": "ren",
        f"{_AT}/library/notes/new/": "ren",
        f"{_AT}/library/notes/{{note_id}}/": "ren",
        f"{_AT}/chronicle/links/": "gm",
        f"{_AT}/chronicle/discord/": "gm",
        f"{_AT}/notifications/": "ren",
    },
}


class Tour:
    def __init__(self, game, url):
        self.game, self.troupe = game, play_everything(game, url)
        gm = self.troupe.gm
        self._api = f"/campaigns/{gm.campaign}"
        sessions = gm.get(f"{self._api}/sessions")["sessions"]
        case = gm.do("case.create", title="The night train", briefing="Find it.")[0]["facts"]["case"]
        self._ids = {
            "slug": game,
            "campaign_id": gm.campaign,
            "door": gm.campaign,
            "character_id": self.troupe.ren.character,
            "invite": gm.invite,
            "session_id": sessions[-1]["id"],
            "part_id": sessions[-1]["id"],
            "entry_id": self.troupe.ren.log()[-1]["id"],
            "name": "mentors",
            "kind": "clock",
            "case_id": case,
            "prop_id": prepare(
                gm, "card", "The porter", case=case, text="He knows [[The porter]].", revealed=True
            ),
            "note_id": self.troupe.ren.do("note.create", title="Suspects")[0]["facts"]["prop"],
        }

    def stops(self):
        """Each page but the table: its route, its path, and who opens it."""
        for route, who in (OF_EACH_GAME | OF_ONE_GAME[self.game]).items():
            yield route, self._path(route), who and getattr(self.troupe, who)

    def _path(self, route):
        match route.split("/")[1]:
            case "shared":
                return route.replace("/shared/{door}/", self._share("log")).format(**self._ids)
            case "overlay" | "display" as kind:
                return self._share(kind)
            case "characters":  # The game in such a path is a companion's.
                return route.format(**self._ids | {"slug": "timeless"})
            case "continue":
                return self.troupe.mika.link
            case "claim":
                return self._claim()
        return route.format(**self._ids)

    def _share(self, kind):
        return urlsplit(self.troupe.gm.post(f"{self._api}/shares", kind=kind, library=True)["url"]).path

    def _claim(self):
        file = self.troupe.gm.call("GET", f"{self._api}/export").content
        host = Caller("Otto", self.troupe.gm.url)
        moved = host.call("POST", "/campaigns/import", file).json()["id"]
        return host.get(f"/campaigns/{moved}/claims")["claims"][0]["link"]
