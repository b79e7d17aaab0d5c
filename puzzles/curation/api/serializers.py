from typing import Any

from rest_framework import serializers

from puzzles.curation.models import MAX_NOTE, Reason


class FeedbackSerializer(serializers.Serializer[Any]):
    liked = serializers.BooleanField(allow_null=True, help_text="Null if you have not voted.")
    reported = serializers.BooleanField(help_text="Whether a report of yours is still open.")


class VoteSerializer(serializers.Serializer[Any]):
    liked = serializers.BooleanField(allow_null=True, help_text="Null takes your vote back.")


class ReportSerializer(serializers.Serializer[Any]):
    reason = serializers.ChoiceField(Reason.choices)
    note = serializers.CharField(max_length=MAX_NOTE, allow_blank=True, default="")
