"""What clients send about rooms, and what each viewer is told, over HTTP and sockets alike."""

from datetime import UTC
from functools import cache
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import User
from puzzles.catalog.api.fields import GenreField, GradeField, GridField, MarksField, SizeField
from puzzles.rooms.models import ROOM_MODES, Game, Presence, Status
from puzzles.rooms.progress import fraction_marked
from puzzles.rooms.snapshots import Snapshot, State


class RoomChoicesSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(ROOM_MODES, source="mode", required=False)
    genre = GenreField(required=False)
    size = SizeField(required=False)
    difficulty = GradeField(required=False)


class NewRoomSerializer(RoomChoicesSerializer):
    """Size and difficulty default to those of the genre's daily."""

    kind = serializers.ChoiceField(ROOM_MODES, source="mode")
    puzzle = serializers.CharField(
        required=False, max_length=32, help_text="A share code, in place of the other choices."
    )
    id = serializers.UUIDField(
        source="request_id", required=False, help_text="A repeated id gives the same room."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "genre" not in attrs and "puzzle" not in attrs:
            raise serializers.ValidationError({"genre": _("A room needs a genre or a puzzle.")})
        return attrs


class GameQuerySerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField(
        required=False,
        help_text="The `number` of the game that is meant. For any other, nothing changes.",
    )


class RemovalSerializer(serializers.Serializer[Any]):
    member = serializers.IntegerField(help_text="The `id` of a player or a spectator.")


class MatchWishSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    id = serializers.UUIDField(
        default=None, allow_null=True, help_text="A search with an id can be told its room again."
    )


class MomentField(serializers.DateTimeField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__("%Y-%m-%dT%H:%M:%S.%fZ", default_timezone=UTC, **kwargs)


class MemberSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField(source="player.name")
    display_name = serializers.CharField(source="player.display_name")
    seat = serializers.IntegerField(allow_null=True, help_text="Null for a spectator.")
    is_host = serializers.BooleanField()
    is_guest = serializers.BooleanField(source="player.is_guest")
    presence = serializers.ChoiceField(Presence.values)


class GameEntrySerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField(source="attempt.seat")
    name = serializers.CharField(source="attempt.player.name")
    display_name = serializers.CharField(source="attempt.player.display_name")
    is_you = serializers.BooleanField()
    counted = serializers.BooleanField(
        source="attempt.counted", help_text="False for a second entry that signing in left."
    )
    status = serializers.ChoiceField(Status.values)
    progress = serializers.FloatField(help_text="The share of open cells that hold any mark.")
    solve_ms = serializers.IntegerField(source="attempt.solve_ms", allow_null=True)
    marks = MarksField(allow_null=True, help_text="Null while you may not see the boards.")
    seq = serializers.IntegerField(allow_null=True)
    moves = serializers.IntegerField(
        source="entry.moves", allow_null=True, help_text="Once a co-op game is over."
    )
    rated = serializers.BooleanField()
    rating = serializers.IntegerField(
        source="entry.rating", allow_null=True, help_text="Once a rated race is over."
    )
    rating_change = serializers.IntegerField(source="entry.rating_change", allow_null=True)


class GameSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="game.number")
    kind = serializers.ChoiceField(ROOM_MODES, source="game.mode")
    genre = GenreField(source="game.puzzle.genre")
    size = SizeField(source="game.puzzle.size")
    difficulty = serializers.CharField(source="game.puzzle.difficulty")
    rated = serializers.BooleanField()
    started_at = MomentField(source="game.started_at")
    closes_at = MomentField(source="game.closes_at", allow_null=True)
    grid = GridField(allow_null=True, help_text="Null while you may not see the boards.")
    idea = serializers.CharField(allow_null=True, help_text="Null whenever `grid` is.")
    authors = MarksField(allow_null=True, help_text="The seat behind each mark of a past co-op.")
    entries = GameEntrySerializer(many=True)
    deleted_seats = serializers.ListField(
        source="game.deleted_seats",
        child=serializers.IntegerField(),
        help_text="The seats of racers who deleted their accounts mid-race, and have no entry.",
    )


class FinisherSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    seat = serializers.IntegerField(source="attempt.seat")
    name = serializers.CharField(source="attempt.player.name")
    display_name = serializers.CharField(source="attempt.player.display_name")
    solve_ms = serializers.IntegerField(source="attempt.solve_ms")


class RoomSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="room.code")
    kind = serializers.ChoiceField(ROOM_MODES, source="room.mode")
    state = serializers.ChoiceField([state.value for state in State], source="snapshot.state")
    genre = GenreField(source="room.genre")
    size = SizeField(source="room.size")
    difficulty = serializers.CharField(source="room.difficulty")
    own_puzzle = serializers.BooleanField(help_text="The next puzzle is one that was brought.")
    quick = serializers.BooleanField(source="room.quick")
    rated = serializers.BooleanField(
        source="snapshot.next_is_rated", help_text="The next game would be rated, as things stand."
    )
    now = MomentField(source="snapshot.now", help_text="The server's clock.")
    you = MemberSerializer(allow_null=True)
    attempt = serializers.UUIDField(allow_null=True)
    players = MemberSerializer(source="snapshot.players", many=True)
    spectators = MemberSerializer(source="snapshot.spectators", many=True)
    game = GameSerializer(allow_null=True, help_text="The game that is running, or the last one.")
    standings = FinisherSerializer(many=True)


# One serializer serves every socket, since building one costs more than using it.
ROOM = RoomSerializer()


class SharedRoom:
    """What each viewer is told of a room. No other place decides that.

    The room is serialized once for those who may see its boards, and once for those who may not,
    in each language that they read.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._for_anyone = cache(lambda is_open, _language: _room_as_shown(snapshot, is_open))

    def as_seen_by(self, viewer: User | None) -> dict[str, Any]:
        snapshot = self._snapshot
        room = self._for_anyone(snapshot.shows_boards_to(viewer), get_language())
        member, own = snapshot.member_of(viewer), snapshot.entry_of(viewer)
        people = (*room["players"], *room["spectators"])
        personal = {
            "you": member and next(each for each in people if each["id"] == member.pk),
            "attempt": own and str(own.attempt_id),
        }
        if game := room["game"]:
            pairs = zip(game["entries"], snapshot.entries, strict=True)
            entries = [shown | {"is_you": entry == own} for shown, entry in pairs]
            personal["game"] = game | {"entries": entries}
        return room | personal


def serialize_room(snapshot: Snapshot, viewer: User | None) -> dict[str, Any]:
    return SharedRoom(snapshot).as_seen_by(viewer)


def _room_as_shown(snapshot: Snapshot, is_open: bool) -> dict[str, Any]:
    finishers = enumerate(snapshot.finishers, 1)
    shown = {
        "snapshot": snapshot,
        "room": snapshot.room,
        "own_puzzle": snapshot.room.puzzle_id is not None,
        "you": None,
        "attempt": None,
        "game": snapshot.game and _game_as_shown(snapshot, snapshot.game, is_open),
        "standings": [{"place": place, "attempt": entry.attempt} for place, entry in finishers],
    }
    return ROOM.to_representation(shown)


def _game_as_shown(snapshot: Snapshot, game: Game, is_open: bool) -> dict[str, Any]:
    rivals = snapshot.rivals
    entries = [
        {
            "entry": entry,
            "attempt": entry.attempt,
            "is_you": False,
            "status": snapshot.status_of(entry),
            "progress": fraction_marked(game.puzzle, entry.attempt.board),
            "rated": entry in rivals,
            "marks": entry.attempt.board.marks if is_open else None,
            "seq": entry.attempt.board.seq if is_open else None,
        }
        for entry in snapshot.entries
    ]
    grid, authors = (game.puzzle.grid, game.authors) if is_open else (None, None)
    return {
        "game": game,
        "rated": bool(rivals),
        "grid": grid,
        "idea": game.puzzle.idea_text if is_open else None,
        "authors": authors,
        "entries": entries,
    }


class MatchSerializer(serializers.Serializer[Any]):
    room = serializers.CharField(allow_null=True, help_text="A room's code, or null: ask again.")


class RungSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null if you keep off leaderboards.")
    name = serializers.CharField()
    display_name = serializers.CharField()
    rating = serializers.IntegerField()
    races = serializers.IntegerField()
    wins = serializers.IntegerField()
    is_you = serializers.BooleanField()


class LadderSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    total = serializers.IntegerField()
    entries = RungSerializer(many=True)
    you = RungSerializer(allow_null=True)
