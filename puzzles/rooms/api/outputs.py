"""The shapes of the answers. `portrayal` builds a room's, and a test holds the two equal."""

from typing import Any

from rest_framework import serializers

from puzzles.catalog.fields import GenreField, GridField, MarksField, SizeField
from puzzles.rooms.models import ROOM_MODES, Presence, Status
from puzzles.rooms.scenes import State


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
