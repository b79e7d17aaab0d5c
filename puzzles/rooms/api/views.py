from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player, ensure_player
from puzzles.catalog.api.fields import GENRE_IN_PATH, genre_or_404
from puzzles.play.api.serializers.games import LogSerializer, serialize_log
from puzzles.play.api.serializers.requests import LogQuerySerializer
from puzzles.play.models import Mode
from puzzles.play.start import share_link, shared_puzzle
from puzzles.rooms import games, lobby
from puzzles.rooms.api import serializers
from puzzles.rooms.locks import read_room
from puzzles.rooms.presence import attend
from puzzles.rooms.quick_match import find_match, stop_waiting
from puzzles.rooms.ratings import ladder
from shakaserver.lib.serializers import validated

room_action = extend_schema(request=None, responses=serializers.RoomSerializer)
game_action = extend_schema(
    request=None, parameters=[serializers.GameQuerySerializer], responses=serializers.RoomSerializer
)


def _game_number(request: Request) -> int | None:
    number: int | None = validated(serializers.GameQuerySerializer, request.query_params).get(
        "game"
    )
    return number


def _room(request: Request, code: str, status_code: int = status.HTTP_200_OK) -> Response:
    return Response(
        serializers.serialize_room(read_room(code), current_player(request)), status_code
    )


class RoomsView(APIView):
    throttle_scope = "new_room"

    @extend_schema(
        request=serializers.NewRoomSerializer, responses={201: serializers.RoomSerializer}
    )
    def post(self, request: Request) -> Response:
        """Open a room, with you as its host."""
        choices = validated(serializers.NewRoomSerializer, request.data)
        if "puzzle" in choices:
            puzzle, link = shared_puzzle(choices["puzzle"]), share_link(choices["puzzle"])
            room = lobby.open_room_on(
                ensure_player(request), choices["mode"], puzzle, choices.get("request_id"), link
            )
        else:
            room = lobby.open_room(ensure_player(request), **choices)
        return _room(request, room.code, status.HTTP_201_CREATED)


class RoomView(APIView):
    @extend_schema(responses=serializers.RoomSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The room. Only its members are ever shown clues or marks."""
        return _room(request, code)

    @extend_schema(request=serializers.RoomChoicesSerializer, responses=serializers.RoomSerializer)
    def patch(self, request: Request, code: str) -> Response:
        """As the host, choose what the next game is."""
        choices = validated(serializers.RoomChoicesSerializer, request.data)
        lobby.configure(current_player(request), code, **choices)
        return _room(request, code)


class JoinView(APIView):
    @room_action
    def post(self, request: Request, code: str) -> Response:
        """Take a seat, or watch if a game is running or the seats are taken."""
        lobby.join(ensure_player(request), code)
        return _room(request, code)


class LeaveView(APIView):
    @room_action
    def post(self, request: Request, code: str) -> Response:
        """Leave the room, and resign any game that you are playing in it."""
        lobby.leave(current_player(request), code)
        return _room(request, code)


class RemoveView(APIView):
    @extend_schema(request=serializers.RemovalSerializer, responses=serializers.RoomSerializer)
    def post(self, request: Request, code: str) -> Response:
        """As the host, remove someone for good."""
        member_id = validated(serializers.RemovalSerializer, request.data)["member"]
        lobby.remove(current_player(request), code, member_id)
        return _room(request, code)


class StartView(APIView):
    @game_action
    def post(self, request: Request, code: str) -> Response:
        """As the host, start the next game. While one is running this changes nothing."""
        games.start(current_player(request), code, _game_number(request))
        return _room(request, code)


class ResignView(APIView):
    @game_action
    def post(self, request: Request, code: str) -> Response:
        """Give up your part in the game, and stay in the room."""
        games.resign(current_player(request), code, _game_number(request))
        return _room(request, code)


class EndView(APIView):
    @game_action
    def post(self, request: Request, code: str) -> Response:
        """As the host, give up a co-op game for everyone."""
        games.end(current_player(request), code, _game_number(request))
        return _room(request, code)


class PresenceView(APIView):
    @room_action
    def post(self, request: Request, code: str) -> Response:
        """Get the room and count as online, as an open socket would."""
        player = current_player(request)
        return Response(serializers.serialize_room(attend(player, code), player))


class RoomMovesView(APIView):
    @extend_schema(parameters=[LogQuerySerializer], responses=LogSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The log of the room's co-op board, which spectators may read too."""
        after = validated(LogQuerySerializer, request.query_params)["after"]
        snapshot = read_room(code)
        snapshot.require_member(current_player(request))
        if not (snapshot.game and snapshot.game.mode == Mode.COOP and snapshot.entries):
            raise NotFound(_("This room has no co-op board."))
        return Response(serialize_log(snapshot.entries[0].attempt, after))


class QuickMatchView(APIView):
    @extend_schema(request=serializers.MatchWishSerializer, responses=serializers.MatchSerializer)
    def post(self, request: Request) -> Response:
        """Wait for an opponent. Ask every second or two, until the answer names a room."""
        choices = validated(serializers.MatchWishSerializer, request.data)
        room = find_match(ensure_player(request), choices["genre"], choices["id"])
        return Response({"room": room and room.code})

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Stop waiting, and leave a room that was found for you if you have not gone to it."""
        stop_waiting(current_player(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class LadderView(APIView):
    @extend_schema(parameters=[GENRE_IN_PATH], responses=serializers.LadderSerializer)
    def get(self, request: Request, genre: str) -> Response:
        """A genre's best racers, and your own rating."""
        return Response(
            serializers.LadderSerializer(ladder(current_player(request), genre_or_404(genre))).data
        )
