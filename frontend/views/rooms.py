"""The pages for playing with others."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.exceptions import APIException

from accounts.guests import current_player
from frontend.views.decorators import page
from puzzles.engine.board import GRADES
from puzzles.engine.genre import Genre
from puzzles.play.start import share_link, shared_puzzle
from puzzles.rooms.models import ROOM_MODES, Room
from puzzles.rooms.ratings import ladder
from puzzles.rooms.snapshots import open_rooms_of


@page
def rooms(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"own_rooms": open_rooms_of(current_player(request))}
    if code := request.GET.get("puzzle"):
        try:
            context["puzzle"] = shared_puzzle(code)
            context["caption"] = context["puzzle"].caption(share_link(code))
        except APIException as refusal:
            context["refusal"] = refusal.detail
    return render(request, "rooms/rooms.html", context)


@page
def room(request: HttpRequest, code: str) -> HttpResponse:
    """The page's script joins, so that a chat app's preview of the link takes no seat."""
    if (found := Room.objects.filter(code=code).first()) is None:
        return no_such_room(request, code)
    context = {
        "room": found,
        "link": request.build_absolute_uri(request.path),
        "modes": ROOM_MODES,
        "grades": GRADES,
    }
    return render(request, "rooms/room.html", context)


@page
def no_such_room(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "rooms/no_such_room.html", status=404)


@page
def race_ladder(request: HttpRequest, genre: Genre) -> HttpResponse:
    context = {"genre": genre, "ladder": ladder(current_player(request), genre)}
    return render(request, "rooms/ladder.html", context)
