"""Players' own puzzles: the check of one, and those that have passed it."""

from typing import Any

from rest_framework import serializers

from puzzles.catalog.api.fields import GenreField, GridField
from puzzles.catalog.models import DIFFICULTY_CHOICES
from puzzles.formats.entries import plain_text
from puzzles.formats.links import write_url
from puzzles.studio.models import Publication, Review
from puzzles.studio.models.drafts import LONGEST_TITLE
from puzzles.studio.models.publications import LONGEST_CREDIT
from puzzles.studio.own_puzzles import REFUSALS

# A 50×50 grid in any format fits several times over.
MAX_TEXT = 100_000


class OwnPuzzleSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(
        max_length=MAX_TEXT,
        trim_whitespace=False,
        help_text="A puzz.link or Penpa+ URL, or a puzzle in another format that names its genre.",
    )
    id = serializers.UUIDField(
        required=False, help_text="Yours to make. A repeated id gives the same check."
    )


class PuzzleCheckSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    state = serializers.ChoiceField(["checking", "ready", "withdrawn", *map(str, REFUSALS)])
    detail = serializers.CharField(allow_null=True, help_text="Why the puzzle was refused.")
    code = serializers.CharField(allow_null=True, help_text="Its share code, once it is ready.")


class PlainTextField(serializers.CharField):
    """One line of a player's words. It is blank if nothing in it can be seen."""

    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data)
        self.run_validators(text)
        if not (plain := plain_text(text, len(text))) and not self.allow_blank:
            self.fail("blank")
        return plain


class PublishSerializer(serializers.Serializer[Any]):
    draft = serializers.UUIDField()
    version = serializers.IntegerField(help_text="The version of the draft that the setter saw.")
    title = PlainTextField(max_length=LONGEST_TITLE)
    credit = PlainTextField(max_length=LONGEST_CREDIT, allow_blank=True, default="")
    id = serializers.UUIDField(
        required=False, help_text="Yours to make. A repeated id gives the same check."
    )


class PublicationSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="caption.code", help_text="Its share code.")
    title = serializers.CharField(source="caption.title")
    credit = serializers.CharField(source="caption.credit")
    genre = GenreField(source="puzzle.genre")
    grid = GridField(source="puzzle.grid")
    difficulty = serializers.ChoiceField(DIFFICULTY_CHOICES, source="puzzle.difficulty")
    url = serializers.SerializerMethodField(help_text="Its address on puzz.link.")
    created_at = serializers.DateTimeField()
    brought = serializers.BooleanField(help_text="It came through `own-puzzles/`, not a draft.")
    withdrawn = serializers.BooleanField(help_text="You have closed its link.")
    retired = serializers.BooleanField(help_text="The curators have closed its link.")
    review = serializers.ChoiceField(Review.values, allow_blank=True)
    reply = serializers.CharField(help_text="What the curator said with their decision.")

    def get_url(self, publication: Publication) -> str:
        return write_url(publication.puzzle.rules, publication.puzzle.clues)


class PublicationListSerializer(serializers.Serializer[Any]):
    publications = PublicationSerializer(many=True)
