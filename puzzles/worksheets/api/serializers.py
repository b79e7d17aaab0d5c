from typing import Any

from rest_framework import serializers

from puzzles.catalog.api.fields import GenreField, GradeField, SizeField
from puzzles.worksheets.supply import MOST_FRESH


class WorksheetOrderSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    size = SizeField()
    difficulty = GradeField()
    count = serializers.IntegerField(min_value=1, max_value=MOST_FRESH)


class WorksheetPuzzlesSerializer(serializers.Serializer[Any]):
    codes = serializers.ListField(
        child=serializers.CharField(), help_text="Share codes, the easiest puzzle first."
    )
