"""A display's socket. Its address is the key, so it needs no cookie and no Origin, and it takes no commands."""

from http import HTTPStatus
from typing import Any

from django.http import QueryDict

from sessions.chronicle.shares import share_or_404
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.live.consumer import TableConsumer, TurnedAway
from sessions.live.page_socket import digests_in
from sessions.live.readers import DisplayReader
from sessions.models import Share


def display_reader(display: Share, query: QueryDict) -> DisplayReader:
    position = feed.position_of(Viewer.of_the_public(display.campaign_id), query.get("after", ""))
    return DisplayReader(display.id, position, digests_in(query))


class DisplaySocket(TableConsumer):
    _display: Share

    @property
    def campaign_id(self) -> str:
        return self._display.campaign_id

    async def connect(self) -> None:
        await self.accept()
        await self.follow(self._identify)

    def _identify(self) -> tuple[DisplayReader, None]:
        address = self.scope["url_route"]["kwargs"]
        self._display = share_or_404(address["key"], Share.Kind.DISPLAY)
        try:
            return display_reader(self._display, QueryDict(address["holding"])), None
        except feed.UnknownCursor as refusal:
            raise TurnedAway(HTTPStatus.GONE, str(refusal)) from None

    async def heard(self, message: dict[str, Any], size: int) -> None:
        await self.send_json({"pong": True})
