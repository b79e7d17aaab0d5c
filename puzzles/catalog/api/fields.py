"""The notation of genres, sizes, grids and cells, as API fields."""

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import NotFound

from puzzles.engine.board import GRADES, Difficulty, Size
from puzzles.engine.errors import GridError, UnknownGenreError
from puzzles.engine.genre import Genre
from puzzles.genres import genre_names, get_genre
from shakaserver.lib.sentences import sentence

GENRE_IN_PATH = OpenApiParameter("genre", str, "path", enum=genre_names())
NOT_A_GENRE = _('"{input}" is not a genre: choose from {genres}.')
NOT_A_SIZE = _("%(text)s is not a size: write ROWSxCOLS, such as 7x7")
NOT_A_GRADE = _('"{input}" is not a difficulty: choose from {difficulties}.')


def genre_or_404(name: str) -> Genre:
    try:
        return get_genre(name)
    except UnknownGenreError as error:
        raise NotFound(sentence(error.sentence)) from None


class GenreField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        message = format_lazy(NOT_A_GENRE, input="{input}", genres=", ".join(genre_names()))
        super().__init__(genre_names(), error_messages={"invalid_choice": message}, **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        return get_genre(super().to_internal_value(data))

    def to_representation(self, value: Genre | str) -> str:
        return value if isinstance(value, str) else value.name


class GradeField(serializers.ChoiceField):
    """A difficulty that can be asked for."""

    def __init__(self, **kwargs: Any) -> None:
        message = format_lazy(NOT_A_GRADE, input="{input}", difficulties=", ".join(GRADES))
        choices = [grade.value for grade in GRADES]
        super().__init__(choices, error_messages={"invalid_choice": message}, **kwargs)

    def to_internal_value(self, data: Any) -> Difficulty:
        return Difficulty(super().to_internal_value(data))


@extend_schema_field({"type": "string", "pattern": "^[0-9]+x[0-9]+$", "example": "7x7"})
class SizeField(serializers.Field[Size, Any, str, Any]):
    def to_internal_value(self, data: Any) -> Size:
        try:
            return Size.parse(str(data))
        except GridError:
            message = NOT_A_SIZE % {"text": repr(str(data))}
            raise serializers.ValidationError(message) from None

    def to_representation(self, value: Size) -> str:
        return str(value)


class VerbatimField(serializers.ReadOnlyField):
    """Data that is already JSON. Subclasses only say its shape."""


@extend_schema_field({"type": "array", "items": {"type": "array", "items": {"type": "string"}}})
class GridField(VerbatimField):
    pass


@extend_schema_field({"type": "array", "items": {"type": "string"}})
class MarksField(VerbatimField):
    pass


CELL = {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}


@extend_schema_field(CELL)
class CellField(VerbatimField):
    pass


@extend_schema_field({"type": "array", "items": CELL})
class CellsField(VerbatimField):
    pass
