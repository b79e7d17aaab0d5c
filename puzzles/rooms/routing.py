from typing import Any

from django.urls import path

from puzzles.rooms.consumers import RoomConsumer

room_socket: Any = RoomConsumer.as_asgi()

websocket_urlpatterns = [path("ws/rooms/<slug:code>/", room_socket)]
