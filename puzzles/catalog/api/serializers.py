from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from puzzles.catalog.api.fields import GradeField, SizeField
from puzzles.catalog.offers import offer_of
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
    sizes = serializers.SerializerMethodField(help_text="Those with at least one of `kinds`.")
    kinds = serializers.SerializerMethodField(help_text="What free play and rooms offer.")
    daily = KindSerializer(source="lineup.daily")
    hint_allowance = serializers.IntegerField(source="lineup.hint_allowance", allow_null=True)
    techniques = TechniqueSerializer(many=True)
    patterns = serializers.SerializerMethodField()

    @extend_schema_field(serializers.ListField(child=SizeField()))
    def get_sizes(self, genre: Genre) -> list[str]:
        return [str(size) for size in offer_of(genre).sizes]

    @extend_schema_field(KindSerializer(many=True))
    def get_kinds(self, genre: Genre) -> Any:
        return KindSerializer(offer_of(genre).kinds, many=True).data

    @extend_schema_field(PatternSerializer(many=True))
    def get_patterns(self, genre: Genre) -> Any:
        return PatternSerializer(patterns_of(genre), many=True).data
