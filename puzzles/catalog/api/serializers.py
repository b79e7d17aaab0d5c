from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from puzzles.catalog.api.fields import GradeField, SizeField
from puzzles.engine.genre import Genre
from puzzles.engine.hints import patterns_of
from shakaserver.lib.sentences import SentenceField


class KindSerializer(serializers.Serializer[Any]):
    size = SizeField()
    difficulty = GradeField()


class TechniqueSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    grade = GradeField()
    title = SentenceField()
    summary = SentenceField()


class PatternSerializer(TechniqueSerializer):
    """A shape that hints show. Its `grade` is the lowest at which they do."""


class GenreSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = SentenceField()
    rules = serializers.ListField(child=SentenceField(), source="guide.rules")
    sizes = serializers.ListField(child=SizeField(), source="lineup.sizes")
    daily = KindSerializer(source="lineup.daily")
    hint_allowance = serializers.IntegerField(source="lineup.hint_allowance", allow_null=True)
    techniques = TechniqueSerializer(many=True)
    patterns = serializers.SerializerMethodField()

    @extend_schema_field(PatternSerializer(many=True))
    def get_patterns(self, genre: Genre) -> Any:
        return PatternSerializer(patterns_of(genre), many=True).data
