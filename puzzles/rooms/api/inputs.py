"""What clients send."""

from typing import Any

from rest_framework import serializers

from puzzles.catalog.fields import GenreField, GradeField, SizeField
from puzzles.rooms.models import ROOM_MODES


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
