"""Drafts, and the boards that they start from."""

from base64 import b64decode
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from puzzles.catalog.api.fields import GenreField, GradeField, GridField, SizeField
from puzzles.engine.setting.symmetry import Symmetry
from puzzles.formats.entries import plain_text
from puzzles.studio.api.analysis_serializers import SymmetricGridSerializer
from puzzles.studio.models.drafts import LONGEST_TITLE

SYMMETRIES = [symmetry.value for symmetry in Symmetry]


class SaveDraftSerializer(SymmetricGridSerializer):
    title = serializers.CharField(max_length=LONGEST_TITLE, allow_blank=True, default="")
    version = serializers.IntegerField(
        min_value=0, default=0, help_text="The version that was edited, or 0 for a new draft."
    )

    def validate_title(self, title: str) -> str:
        return plain_text(title, LONGEST_TITLE)


class DraftSummarySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    genre = GenreField()
    size = SizeField()
    title = serializers.CharField()
    version = serializers.IntegerField()
    updated_at = serializers.DateTimeField()


class DraftSerializer(DraftSummarySerializer):
    grid = GridField()
    symmetry = serializers.ChoiceField(SYMMETRIES)


class DraftListSerializer(serializers.Serializer[Any]):
    drafts = DraftSummarySerializer(many=True)


class BoardSourceSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.CharField(required=False, help_text="A file's bytes, in Base64.")
    genre = GenreField(required=False, help_text="For a grid that does not name its own.")

    def validate_file(self, file: str) -> bytes:
        try:
            return b64decode(file, validate=True)
        except ValueError:
            raise serializers.ValidationError(_("Send the file in Base64.")) from None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError(_("Paste a link or a grid, or choose a file."))
        return {"source": attrs.get("text") or attrs["file"], "genre": attrs.get("genre")}


class BoardKindSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    size = SizeField()
    difficulty = GradeField()


class StartingBoardSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    grid = GridField()
    title = serializers.SerializerMethodField()
    credit = serializers.CharField()

    def get_title(self, board: Any) -> str:
        return plain_text(board.title, LONGEST_TITLE)


class StartingBoardListSerializer(serializers.Serializer[Any]):
    boards = StartingBoardSerializer(many=True)
    left_out = serializers.ListField(
        child=serializers.CharField(), help_text="A sentence for each part that was not read."
    )
