"""What clients send."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from puzzles.catalog.api.fields import GenreField, GradeField, SizeField
from puzzles.catalog.series import Series
from puzzles.engine.board import MAX_SIDE, Change
from puzzles.play.models import Mode
from puzzles.play.moves import MAX_MOVES_PER_BATCH, MAX_MOVES_PER_BOARD, Gesture
from puzzles.play.results import LONGEST_TIME_TO_BEAT

MAX_CELLS_PER_MOVE = MAX_SIDE * MAX_SIDE
OLDEST_AGE_MS = 365 * 24 * 3600 * 1000

NEEDED_BY_MODE = {
    Mode.DAILY: ("genre",),
    Mode.FREE: ("genre", "size", "difficulty"),
    Mode.LEVEL: ("genre", "level"),
    Mode.PRACTICE: ("genre", "technique"),
    Mode.PUZZLE: ("puzzle",),
}


class StartSerializer(serializers.Serializer[Any]):
    mode = serializers.ChoiceField([mode.value for mode in NEEDED_BY_MODE])
    genre = GenreField(required=False, help_text="For every mode but `puzzle`.")
    date = serializers.DateField(required=False, help_text="For a past `daily`.")
    series = serializers.ChoiceField(Series.values, default="daily", help_text="For `daily`.")
    size = SizeField(required=False, help_text="For `free`.")
    difficulty = GradeField(required=False, help_text="For `free`.")
    level = serializers.IntegerField(required=False, help_text="For `level`.")
    technique = serializers.CharField(required=False, max_length=32, help_text="For `practice`.")
    puzzle = serializers.CharField(required=False, max_length=32, help_text="A share code.")
    beat = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=LONGEST_TIME_TO_BEAT,
        help_text="For `puzzle`: a friend's time, in seconds.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        mode = attrs["mode"]
        if missing := [name for name in NEEDED_BY_MODE[mode] if name not in attrs]:
            detail = _("Mode %(mode)s needs this.") % {"mode": mode}
            raise serializers.ValidationError(dict.fromkeys(missing, detail))
        return attrs


@extend_schema_field(
    {
        "type": "array",
        "maxItems": MAX_CELLS_PER_MOVE,
        "items": {
            "type": "array",
            "description": "[row, col, mark]",
            "items": {"oneOf": [{"type": "integer"}, {"type": "string"}]},
            "minItems": 3,
            "maxItems": 3,
        },
    }
)
class ChangesField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> list[Change]:
        if not isinstance(data, list) or len(data) > MAX_CELLS_PER_MOVE:
            detail = ngettext(
                "Send a list of up to %(count)d cell.",
                "Send a list of up to %(count)d cells.",
                MAX_CELLS_PER_MOVE,
            )
            raise serializers.ValidationError(detail % {"count": MAX_CELLS_PER_MOVE})
        for change in data:
            if not isinstance(change, list) or list(map(type, change)) != [int, int, str]:
                raise serializers.ValidationError(
                    _('Each cell is [row, col, mark], as [0, 2, "o"].')
                )
        return [tuple(change) for change in data]

    def to_representation(self, value: Any) -> Any:
        return value


class AgeField(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        # A device whose clock jumped must not have its requests refused.
        return min(max(super().to_internal_value(data), 0), OLDEST_AGE_MS)


class GestureSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    cells = ChangesField()
    age_ms = AgeField(default=0, help_text="How long ago the move was made.")
    undoes = serializers.UUIDField(
        default=None, allow_null=True, help_text="The move that this one takes back."
    )

    def validate(self, attrs: dict[str, Any]) -> Gesture:
        return Gesture(**attrs)


class BatchSerializer(serializers.Serializer[Any]):
    moves = GestureSerializer(many=True, max_length=MAX_MOVES_PER_BATCH)  # type: ignore[call-arg]


class ClockSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(
        default=None, allow_null=True, help_text="A repeated id changes nothing."
    )
    age_ms = AgeField(default=0, help_text="How long ago it happened.")
    automatic = serializers.BooleanField(
        default=False, help_text="The player did not ask. It leaves a pause of theirs as it is."
    )


class PauseSerializer(ClockSerializer):
    moves = GestureSerializer(  # type: ignore[call-arg]
        many=True, max_length=MAX_MOVES_PER_BATCH, required=False, help_text="Stored first."
    )


@extend_schema_field({"type": "array", "items": {"type": "string"}})
class RowsField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> list[str]:
        # A list of CharField would take the number 1234 for a row of marks.
        if not isinstance(data, list) or not all(isinstance(row, str) for row in data):
            raise serializers.ValidationError(_("Send a list of strings, one for each row."))
        return data


class SubmissionSerializer(serializers.Serializer[Any]):
    marks = RowsField()
    at_last_move = serializers.BooleanField(
        default=False, help_text="Time a casual game to the stored move that finished it."
    )


class HintOptionsSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(
        default=None, allow_null=True, help_text="A repeated id gives the same hint, for free."
    )
    whole = serializers.BooleanField(
        default=False, help_text="Where hints are unlimited, place the marks of `also` too."
    )


class SolutionQuerySerializer(serializers.Serializer[Any]):
    cursor = serializers.CharField(required=False, help_text="As given in `next`.")


class LogQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(default=0, min_value=0, max_value=MAX_MOVES_PER_BOARD + 1)


class AttemptsQuerySerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["solved", "unfinished"], required=False)


class SeriesQuerySerializer(serializers.Serializer[Any]):
    series = serializers.ChoiceField(Series.values, default="daily")


class MonthQuerySerializer(serializers.Serializer[Any]):
    month = serializers.DateField(
        input_formats=["%Y-%m", "iso-8601"], required=False, help_text="YYYY-MM, or any day in it."
    )
