"""The shapes of the answers. `portrayal` builds a room's, and a test holds the two equal."""

from datetime import datetime
from typing import Any

from rest_framework import serializers

from accounts.models import User
from puzzles.catalog.api.fields import GenreField, GradeField, GridField, MarksField, SizeField
from puzzles.rooms.models import ROOM_MODES, Entry, Game, Member, Presence, Status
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
            raise serializers.ValidationError({"genre": "A room needs a genre or a puzzle."})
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


class MemberSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    seat = serializers.IntegerField(allow_null=True, help_text="Null for a spectator.")
    is_host = serializers.BooleanField()
    is_guest = serializers.BooleanField()
    presence = serializers.ChoiceField(Presence.values)


class GameEntrySerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    is_you = serializers.BooleanField()
    status = serializers.ChoiceField(Status.values)
    progress = serializers.FloatField(help_text="The share of open cells that hold any mark.")
    solve_ms = serializers.IntegerField(allow_null=True)
    marks = MarksField(allow_null=True, help_text="Null while you may not see the boards.")
    seq = serializers.IntegerField(allow_null=True)
    moves = serializers.IntegerField(allow_null=True, help_text="Once a co-op game is over.")
    rated = serializers.BooleanField()
    rating = serializers.IntegerField(allow_null=True, help_text="Once a rated race is over.")
    rating_change = serializers.IntegerField(allow_null=True)


class OfRoomKindSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(ROOM_MODES)
    genre = GenreField()
    size = SizeField()
    difficulty = serializers.CharField()


class GameSerializer(OfRoomKindSerializer):
    number = serializers.IntegerField()
    rated = serializers.BooleanField()
    started_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField(allow_null=True)
    grid = GridField(allow_null=True, help_text="Null while you may not see the boards.")
    authors = MarksField(allow_null=True, help_text="The seat behind each mark of a past co-op.")
    entries = GameEntrySerializer(many=True)


class FinisherSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    seat = serializers.IntegerField()
    name = serializers.CharField()
    solve_ms = serializers.IntegerField()


class RoomSerializer(OfRoomKindSerializer):
    code = serializers.CharField()
    state = serializers.ChoiceField([state.value for state in State])
    own_puzzle = serializers.BooleanField(help_text="The next puzzle is one that was brought.")
    quick = serializers.BooleanField()
    rated = serializers.BooleanField(help_text="The next game would be rated, as things stand.")
    now = serializers.DateTimeField(help_text="The server's clock.")
    you = MemberSerializer(allow_null=True)
    attempt = serializers.UUIDField(allow_null=True)
    players = MemberSerializer(many=True)
    spectators = MemberSerializer(many=True)
    game = GameSerializer(allow_null=True, help_text="The game that is running, or the last one.")
    standings = FinisherSerializer(many=True)


class MatchSerializer(serializers.Serializer[Any]):
    room = serializers.CharField(allow_null=True, help_text="A room's code, or null: ask again.")


class RungSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null if you keep off leaderboards.")
    name = serializers.CharField()
    rating = serializers.IntegerField()
    races = serializers.IntegerField()
    wins = serializers.IntegerField()
    is_you = serializers.BooleanField()


class LadderSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    total = serializers.IntegerField()
    entries = RungSerializer(many=True)
    you = RungSerializer(allow_null=True)


Json = dict[str, Any]


def portray(snapshot: Snapshot, viewer: User | None) -> Json:
    """Plain JSON, since every socket asks for it again and again. `RoomSerializer` is its shape."""
    room, member = snapshot.room, snapshot.member_of(viewer)
    entry = snapshot.entry_of(viewer)
    return {
        "code": room.code,
        "kind": room.mode,
        "state": snapshot.state.value,
        "genre": room.genre,
        "size": str(room.size),
        "difficulty": room.difficulty,
        "own_puzzle": room.puzzle_id is not None,
        "quick": room.quick,
        "rated": snapshot.next_is_rated,
        "now": _time(snapshot.now),
        "you": member and _member(snapshot, member),
        "attempt": entry and str(entry.attempt_id),
        "players": [_member(snapshot, player) for player in snapshot.players],
        "spectators": [_member(snapshot, spectator) for spectator in snapshot.spectators],
        "game": snapshot.game and _game(snapshot, snapshot.game, viewer),
        "standings": [_standing(place, each) for place, each in enumerate(snapshot.finishers, 1)],
    }


def _member(snapshot: Snapshot, member: Member) -> Json:
    return {
        "id": member.pk,
        "name": member.player.display_name,
        "seat": member.seat,
        "is_host": member.is_host,
        "is_guest": member.player.is_guest,
        "presence": member.presence_at(snapshot.now).value,
    }


def _game(snapshot: Snapshot, game: Game, viewer: User | None) -> Json:
    puzzle, is_open, own = game.puzzle, snapshot.shows_boards_to(viewer), snapshot.entry_of(viewer)
    rivals = snapshot.rivals
    return {
        "number": game.number,
        "kind": game.mode,
        "genre": puzzle.genre,
        "size": str(puzzle.size),
        "difficulty": puzzle.difficulty,
        "rated": bool(rivals),
        "started_at": _time(game.started_at),
        "closes_at": _time(game.closes_at),
        "grid": puzzle.grid if is_open else None,
        "authors": game.authors if is_open else None,
        "entries": [
            _entry(snapshot, entry, entry == own, is_open) | {"rated": entry in rivals}
            for entry in snapshot.entries
        ],
    }


def _entry(snapshot: Snapshot, entry: Entry, is_you: bool, is_open: bool) -> Json:
    attempt = entry.attempt
    return {
        "seat": attempt.seat,
        "name": attempt.player.display_name,
        "is_you": is_you,
        "status": snapshot.status_of(entry).value,
        "progress": fraction_marked(entry.game.puzzle, attempt.board),
        "solve_ms": attempt.solve_ms,
        "marks": attempt.board.marks if is_open else None,
        "seq": attempt.board.seq if is_open else None,
        "moves": entry.moves,
        "rating": entry.rating,
        "rating_change": entry.rating_change,
    }


def _standing(place: int, entry: Entry) -> Json:
    attempt = entry.attempt
    name = attempt.player.display_name
    return {"place": place, "seat": attempt.seat, "name": name, "solve_ms": attempt.solve_ms}


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="microseconds").replace("+00:00", "Z") if moment else None
