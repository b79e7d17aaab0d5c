"""The baseline for `benchmarks.rooms`: a socket that only repeats each move to its group."""

import json
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path


class BareConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.groups = [self.scope["url_route"]["kwargs"]["code"]]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        event = {"type": "repeat", "text": text_data}
        if json.loads(text_data or "")["type"] == "ping":
            await self.channel_layer.send(self.channel_name, event)
        else:
            await self.channel_layer.group_send(self.groups[0], event)

    async def repeat(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


bare_socket: Any = BareConsumer.as_asgi()

websocket_urlpatterns = [path("ws/rooms/<slug:code>/", bare_socket)]
