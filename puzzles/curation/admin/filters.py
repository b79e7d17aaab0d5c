from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from puzzles.engine.hints import patterns_of
from puzzles.genres import all_genres


class GenreFilter(admin.SimpleListFilter):
    title = parameter_name = "genre"
    field = "genre"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(genre.name, genre.title) for genre in all_genres()]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(**{self.field: self.value()}) if self.value() else queryset


class PuzzleGenreFilter(GenreFilter):
    field = "puzzle__genre"


class DailyGenreFilter(GenreFilter):
    field = "daily__genre"


class TechniqueFilter(admin.SimpleListFilter):
    title = parameter_name = "technique"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            (f"{genre.name}.{technique.name}", f"{genre.title}: {technique.title}")
            for genre in all_genres()
            for technique in genre.techniques
        ]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        genre, _, technique = (self.value() or "").partition(".")
        return queryset.filter(genre=genre).using_technique(technique) if genre else queryset


class PatternFilter(admin.SimpleListFilter):
    title = parameter_name = "pattern"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            (f"{genre.name}.{pattern.name}", f"{genre.title}: {pattern.title}")
            for genre in all_genres()
            for pattern in patterns_of(genre)
        ]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        genre, _, pattern = (self.value() or "").partition(".")
        return queryset.filter(genre=genre).showing_pattern(pattern) if genre else queryset


class OpenFilter(admin.SimpleListFilter):
    """Shows open reports unless asked for closed ones."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "closed")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(closed_at__isnull=self.value() != "closed")

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": "open"}, *others]
