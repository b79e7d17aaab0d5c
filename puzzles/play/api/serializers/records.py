"""What the API says about a player's record across games."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from puzzles.catalog.api.fields import GenreField, GradeField, SizeField
from puzzles.catalog.api.serializers import PatternSerializer, TechniqueSerializer
from puzzles.catalog.series import Series
from puzzles.play.api.serializers.games import AttemptSummarySerializer
from puzzles.play.calendar import DayState
from puzzles.play.levels import LevelState
from puzzles.play.models import Mode
from shakaserver.lib.sentences import SentenceField


class StreakSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    best = serializers.IntegerField()


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    of = serializers.IntegerField()
    reason = serializers.CharField(allow_null=True, help_text="Why there is no rank.")
    solve_ms = serializers.IntegerField()


class SuggestionSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    request = serializers.DictField(help_text="A body for `POST attempts/`.")


class ResultSerializer(serializers.Serializer[Any]):
    elapsed_ms = serializers.IntegerField()
    hints_used = serializers.IntegerField()
    nudged = serializers.BooleanField()
    streak = StreakSerializer(allow_null=True)
    standing = StandingSerializer(allow_null=True)
    share_text = serializers.CharField(allow_null=True)
    comparison = serializers.CharField(
        allow_null=True, help_text="How the solve did against a friend's time, if it had one."
    )
    next = SuggestionSerializer()


class LevelSerializer(serializers.Serializer[Any]):
    level = serializers.IntegerField(source="level.number")
    title = SentenceField()
    size = SizeField(source="level.kind.size")
    difficulty = GradeField(source="level.kind.difficulty")
    technique = TechniqueSerializer(allow_null=True)
    state = serializers.ChoiceField([state.value for state in LevelState])
    solves = serializers.IntegerField()
    best_ms = serializers.IntegerField(allow_null=True)


class DaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    state = serializers.ChoiceField([state.value for state in DayState])
    given_up = serializers.BooleanField(help_text="A day that was given up stays `started`.")
    attempt = serializers.UUIDField(allow_null=True)
    solve_ms = serializers.IntegerField(allow_null=True)


@extend_schema_serializer(component_name="Entry")
class RankedSolveSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    display_name = serializers.CharField()
    solve_ms = serializers.IntegerField()
    is_you = serializers.BooleanField()


class BarSerializer(serializers.Serializer[Any]):
    from_ms = serializers.IntegerField()
    to_ms = serializers.IntegerField(allow_null=True)
    count = serializers.IntegerField()
    has_you = serializers.BooleanField()


class LeaderboardSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    series = serializers.ChoiceField(Series.values)
    date = serializers.DateField()
    total = serializers.IntegerField()
    entries = RankedSolveSerializer(many=True)
    histogram = BarSerializer(many=True)
    you = StandingSerializer(allow_null=True)


class ScoreSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    display_name = serializers.CharField()
    points = serializers.IntegerField()
    days = serializers.IntegerField(help_text="Ranked solves, of which the best 25 count.")
    is_you = serializers.BooleanField()


class MonthlyTableSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    month = serializers.DateField(help_text="Its first day.")
    total = serializers.IntegerField()
    entries = ScoreSerializer(many=True)
    you = ScoreSerializer(allow_null=True)


class SeriesRecordSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    series = serializers.ChoiceField(Series.values)
    count = serializers.IntegerField()
    on_time = serializers.IntegerField(help_text="Those begun on their own day, or in their week.")


class OfKindSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    size = SizeField(source="kind.size")
    difficulty = serializers.CharField(source="kind.difficulty")


class SolveSerializer(OfKindSerializer):
    attempt = serializers.UUIDField()
    mode = serializers.ChoiceField(Mode.choices)
    series = serializers.ChoiceField(Series.values, allow_null=True)
    solved_at = serializers.DateTimeField()
    solve_ms = serializers.IntegerField()
    hints_used = serializers.IntegerField()
    nudged = serializers.BooleanField()


class RecordSerializer(OfKindSerializer):
    count = serializers.IntegerField()
    best_ms = serializers.IntegerField(allow_null=True)
    median_ms = serializers.IntegerField(allow_null=True)


class CostlyTechniqueSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    technique = TechniqueSerializer()
    pattern = PatternSerializer(allow_null=True)
    stalls = serializers.IntegerField()
    total_ms = serializers.IntegerField()


class ProgressSerializer(serializers.Serializer[Any]):
    streak = StreakSerializer()
    solved = serializers.IntegerField()
    solves_by_day = serializers.DictField(child=serializers.IntegerField())
    records = RecordSerializer(many=True)
    series = SeriesRecordSerializer(many=True)
    recent = SolveSerializer(many=True)
    unfinished = AttemptSummarySerializer(many=True)
    costly_techniques = CostlyTechniqueSerializer(many=True)
