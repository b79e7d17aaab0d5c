from typing import Any

from rest_framework import serializers

from puzzles.curation.models import MAX_NOTE, Reason
from puzzles.curation.own_puzzles import REFUSALS

# A 50×50 grid in any format fits several times over.
MAX_TEXT = 100_000


class FeedbackSerializer(serializers.Serializer[Any]):
    liked = serializers.BooleanField(allow_null=True, help_text="Null if you have not voted.")
    reported = serializers.BooleanField(help_text="Whether a report of yours is still open.")


class VoteSerializer(serializers.Serializer[Any]):
    liked = serializers.BooleanField(allow_null=True, help_text="Null takes your vote back.")


class ReportSerializer(serializers.Serializer[Any]):
    reason = serializers.ChoiceField(Reason.choices)
    note = serializers.CharField(max_length=MAX_NOTE, allow_blank=True, default="")


class OwnPuzzleSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(
        max_length=MAX_TEXT,
        trim_whitespace=False,
        help_text="A puzz.link URL, or one puzzle in any other format that names its genre.",
    )
    id = serializers.UUIDField(
        required=False, help_text="Yours to make. A repeated id gives the same check."
    )


class PuzzleCheckSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    state = serializers.ChoiceField(["checking", "ready", "withdrawn", *map(str, REFUSALS)])
    detail = serializers.CharField(allow_null=True, help_text="Why the puzzle was refused.")
    code = serializers.CharField(allow_null=True, help_text="Its share code, once it is ready.")
