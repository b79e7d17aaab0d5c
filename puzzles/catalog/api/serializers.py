from typing import Any

from rest_framework import serializers

from puzzles.catalog.api.fields import GradeField, SizeField


class KindSerializer(serializers.Serializer[Any]):
    size = SizeField()
    difficulty = GradeField()


class TechniqueSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    grade = GradeField()
    title = serializers.CharField()
    summary = serializers.CharField()


class GenreSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    rules = serializers.ListField(child=serializers.CharField(), source="guide.rules")
    sizes = serializers.ListField(child=SizeField(), source="lineup.sizes")
    daily = KindSerializer(source="lineup.daily")
    hint_allowance = serializers.IntegerField(source="lineup.hint_allowance", allow_null=True)
    techniques = TechniqueSerializer(many=True)
