"""What an export says of a puzzle's place in the catalog, and how an import restores that."""

import json
import re
from contextlib import suppress
from typing import Any

from django.utils import timezone
from rest_framework import serializers

from puzzles.catalog.messages import load_message
from puzzles.catalog.models import (
    STYLE_CHOICES,
    Collection,
    Pool,
    Puzzle,
    PuzzleSource,
    PuzzleStatus,
    ShareLink,
)
from puzzles.curation.collections import collection_named
from puzzles.engine.errors import GridError, RecipeError
from puzzles.engine.generation import validate_recipe
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.engine.recipe import Recipe
from puzzles.formats.sources import MAX_NAME
from shakaserver.lib.api_errors import body_of

Record = dict[str, Any]

MAX_IDEA = 1000
PUZZLE_FIELDS = (
    "source",
    "style",
    "idea",
    "seed",
    "seed_technique",
    "seed_options",
    "generator_version",
)
_ODD_PLACEHOLDER = re.compile(r"%(?!\(\w+\)[sd])")


class IdeaField(serializers.CharField):
    """JSON in a string, because the reader takes every number in a file for a cell's name."""

    def to_internal_value(self, data: Any) -> Any:
        text = super().to_internal_value(data)
        with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
            idea = json.loads(text)
            is_tame = len(text) <= MAX_IDEA and not _ODD_PLACEHOLDER.search(json.dumps(idea))
            if is_tame and (sentence := load_message(idea)).isprintable() and sentence:
                return idea
        raise serializers.ValidationError("It is not an idea as an export writes one.")


class CollectionRecord(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME)
    slug = serializers.SlugField(max_length=MAX_NAME, allow_unicode=True, required=False)
    description = serializers.CharField(allow_blank=True, trim_whitespace=False, required=False)


class PoolRecord(serializers.Serializer[Any]):
    offered = serializers.BooleanField(default=False)
    retired = serializers.BooleanField(default=False)


class PuzzleRecord(serializers.Serializer[Any]):
    status = serializers.ChoiceField(PuzzleStatus.choices, default=PuzzleStatus.LIVE)
    # The metaclass takes declared fields off the class, so these hide no attribute of Field.
    source = serializers.ChoiceField(  # type: ignore[assignment]
        [PuzzleSource.GENERATED, PuzzleSource.IMPORTED, PuzzleSource.SETTER], required=False
    )
    code = serializers.RegexField(r"\A[0-9a-f]{16}\Z", required=False)
    pool = PoolRecord(required=False)
    collection = CollectionRecord(required=False)
    style = serializers.ChoiceField(STYLE_CHOICES, required=False)  # type: ignore[assignment]
    idea = IdeaField(required=False)
    seed = serializers.RegexField(r"\A[\w -]{1,64}\Z", required=False)
    seed_technique = serializers.SlugField(max_length=32, required=False)
    seed_options = serializers.ListField(
        child=serializers.SlugField(max_length=32), max_length=8, required=False
    )
    generator_version = serializers.IntegerField(min_value=1, max_value=30_000, required=False)
    given_out = serializers.BooleanField(default=False)
    disclosed = serializers.BooleanField(default=False)
    secret_until = serializers.DateTimeField(required=False)


def write_record(puzzle: Puzzle) -> str:
    """A player's own puzzle has none, since an import takes it over."""
    if puzzle.source == PuzzleSource.PLAYER:
        return ""
    daily = getattr(puzzle, "daily", None)
    ends = [end for end in (puzzle.held_until, daily and daily.ends_at) if end]
    record = {
        **{name: getattr(puzzle, name) for name in ("status", "code", "disclosed", *PUZZLE_FIELDS)},
        "idea": puzzle.idea and json.dumps(puzzle.idea),
        "pool": puzzle.pool and PoolRecord(puzzle.pool).data,
        "collection": puzzle.collection and CollectionRecord(puzzle.collection).data,
        "given_out": puzzle.drawn_at is not None,
        "secret_until": ends and max(ends) > timezone.now() and max(ends).isoformat(),
    }
    return json.dumps({name: value for name, value in record.items() if value})


def read_record(text: str) -> Record | None:
    if not text:
        return None
    serializer = PuzzleRecord(data=json.loads(text))
    if not serializer.is_valid():
        cause = body_of(serializers.ValidationError(serializer.errors))["detail"]
        raise GridError(f'its "shaka" object is wrong: {cause}')
    return dict(serializer.validated_data)


def history_in(record: Record) -> dict[str, Any]:
    """The fields that a new puzzle takes from its record, wherever it is placed."""
    fields = {name: record[name] for name in ("status", *PUZZLE_FIELDS) if name in record}
    if (code := record.get("code")) and not any(
        model.objects.filter(code=code).exists() for model in (Puzzle, ShareLink)
    ):
        fields["code"] = code
    # A puzzle that anyone has been able to see must not be drawn as a daily.
    if record["given_out"] or record["disclosed"] or ("pool" in record and "collection" in record):
        fields["drawn_at"] = timezone.now()
    if record["disclosed"]:
        fields["disclosed"] = True
    if "secret_until" in record:
        fields["held_until"] = record["secret_until"]
    return fields


def place_in(record: Record, genre: Genre, kind: Kind) -> dict[str, Pool | Collection] | None:
    """The pool and collection of a record, made if need be. None if there can be no such pool."""
    place: dict[str, Pool | Collection] = {}
    if "collection" in record:
        place["collection"] = collection_named(**record["collection"])
    if "pool" in record:
        try:
            validate_recipe(genre, Recipe(*kind))
        except RecipeError:
            return place or None
        place["pool"] = Pool.objects.ensure(genre, kind, **record["pool"])
    return place
