from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path

from sessions.api.stream import Stream
from sessions.live.display_socket import DisplaySocket
from sessions.live.page_socket import PageSocket


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


sockets = URLRouter(
    [
        path("campaigns/<slug:campaign_id>/socket/", PageSocket.as_asgi()),
        path("campaigns/<slug:campaign_id>/socket/<path:holding>", PageSocket.as_asgi()),
        path("display/<slug:key>/socket/<path:holding>", DisplaySocket.as_asgi()),
        path("api/v1/campaigns/<slug:campaign_id>/stream", Stream.as_asgi()),
        re_path("", NoSuchSocket.as_asgi()),
    ]
)
