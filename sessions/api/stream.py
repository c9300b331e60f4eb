"""The API's WebSocket. A token authorises it, not a cookie, so it needs no Origin."""

import asyncio
from http import HTTPStatus
from typing import Any

from characters.models import Token
from sessions.api.base import NO_TOKEN
from sessions.campaigns.access import seat_or_404
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.live import credentials
from sessions.live.consumer import TableConsumer, TurnedAway
from sessions.live.readers import ProgramReader

GREETING_SECONDS = 10


class Stream(TableConsumer):
    _deadline: "asyncio.Task[None]"

    async def connect(self) -> None:
        await self.accept()
        self._deadline = asyncio.create_task(self._turn_away_the_silent())

    async def disconnect(self, code: int) -> None:
        self._deadline.cancel()

    async def _turn_away_the_silent(self) -> None:
        await asyncio.sleep(GREETING_SECONDS)
        await self.turn_away(HTTPStatus.UNAUTHORIZED, f"Send your token within {GREETING_SECONDS} seconds.")

    async def heard(self, message: dict[str, Any], size: int) -> None:
        if self.reader:
            await self.obey(self.reader, message, size)
        elif not (self._deadline.done() or self._deadline.cancelling()):
            self._deadline.cancel()
            await self.follow(lambda: self._identify(str(message.get("token")), message.get("after")))

    def _identify(self, token_text: str, after: object) -> tuple[ProgramReader, credentials.Credential]:
        token = Token.objects.find(token_text)
        if token is None:
            raise TurnedAway(HTTPStatus.UNAUTHORIZED, NO_TOKEN)
        viewer = Viewer.at(seat_or_404(token.person, self.campaign_id))
        try:
            position = (
                feed.end_of_log(self.campaign_id) if after is None else feed.position_of(viewer, str(after))
            )
        except feed.UnknownCursor as refusal:
            raise TurnedAway(HTTPStatus.UNPROCESSABLE_ENTITY, str(refusal)) from None
        return ProgramReader(viewer.seat_id, position), credentials.of_token(token)
