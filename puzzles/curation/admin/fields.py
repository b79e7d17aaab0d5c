"""Genres, sizes and grades, as form fields."""

from typing import Any

from django import forms

from puzzles.engine.board import GRADES, Difficulty, Size
from puzzles.engine.errors import GridError
from puzzles.genres import all_genres, get_genre


class GenreField(forms.TypedChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        choices = [(genre.name, genre.title) for genre in all_genres()]
        super().__init__(choices=choices, coerce=get_genre, **kwargs)


class GradeField(forms.TypedChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        choices = [(grade.value, grade.value) for grade in GRADES]
        super().__init__(choices=choices, coerce=Difficulty, **kwargs)


class SizeField(forms.CharField):
    def clean(self, value: Any) -> Size:
        try:
            return Size.parse(super().clean(value))
        except GridError as error:
            raise forms.ValidationError(str(error)) from None
