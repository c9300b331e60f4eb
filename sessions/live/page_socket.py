"""The browser's own socket, and the query string that it shares with polling."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, HttpRequest, QueryDict, parse_cookie

from characters.models import Person
from rules import Refusal
from sessions.campaigns.access import seat_or_404
from sessions.commands.form_fields import fields_of
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.live import bell, credentials
from sessions.live.consumer import TableConsumer, TurnedAway
from sessions.live.readers import PageReader


def digests_in(query: QueryDict) -> dict[str, str]:
    return {name: digest for name, _, digest in (panel.partition(":") for panel in query.getlist("panel"))}


def page_reader(person: Person | None, campaign_id: str, query: QueryDict) -> PageReader:
    """From what a page says that it holds: its last entry, and a digest of each panel."""
    seat = seat_or_404(person, campaign_id, query.get("seat"))
    position = feed.position_of(Viewer.at(seat), query.get("after", ""))
    return PageReader(seat.id, position, digests_in(query), query.get("for"))


class PageSocket(TableConsumer):
    async def connect(self) -> None:
        if not self._is_from_our_own_page():
            await self.close()
            return
        await self.accept()
        await self.follow(self._identify)

    def _identify(self) -> tuple[PageReader, credentials.Credential]:
        request = HttpRequest()
        key = parse_cookie(self._header(b"cookie")).get(settings.SESSION_COOKIE_NAME)
        request.session = SessionStore(key)
        if not (key and isinstance(person := get_user(request), Person)):
            raise Http404
        # In the path, because a tunnel may drop a socket's query string.
        holding = self.scope["url_route"]["kwargs"].get("holding", self.scope["query_string"])
        try:
            reader = page_reader(person, self.campaign_id, QueryDict(holding))
        except feed.UnknownCursor as refusal:
            raise TurnedAway(HTTPStatus.GONE, str(refusal)) from None
        return reader, credentials.of_session(key, person)

    def _header(self, name: bytes) -> str:
        return next((value.decode("latin-1") for each, value in self.scope["headers"] if each == name), "")

    def _is_from_our_own_page(self) -> bool:
        """Browsers send cookies with any site's socket, so the cookie alone proves nothing."""
        origin = self._header(b"origin")
        if settings.PUBLIC_URL:
            return origin in settings.CSRF_TRUSTED_ORIGINS
        return origin.partition("://")[2] == self._header(b"host") != ""

    async def heard(self, message: dict[str, Any], size: int) -> None:
        if self.reader and isinstance(message.get("form"), str):
            try:
                form = QueryDict(message["form"])
            except TooManyFieldsSent:
                raise Refusal("That form has too many fields.") from None
            await self.obey(self.reader, fields_of(form), size)
        elif self.reader:
            await self.send_json({"pong": True} | ({"late": True} if bell.is_broken() else {}))
