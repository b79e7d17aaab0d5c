"""What the API says about one game. None of it reads a puzzle's solution."""

from typing import Any

from rest_framework import serializers

from puzzles.catalog.api.fields import (
    CellsField,
    GenreField,
    GridField,
    MarksField,
    SizeField,
)
from puzzles.catalog.series import Series
from puzzles.engine.genre import violation_text
from puzzles.engine.reasoning import Violation
from puzzles.formats.links import write_url
from puzzles.play.api.serializers.hints import HintSerializer
from puzzles.play.api.serializers.requests import ChangesField
from puzzles.play.models import Attempt, Mode, Move, MoveKind
from puzzles.play.moves import MOVES_PER_PAGE, moves_after, timed
from puzzles.play.pauses import can_pause
from puzzles.play.solutions import can_give_up
from shakaserver.lib.sentences import sentence


class AttemptSummarySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    genre = GenreField(source="puzzle.genre")
    mode = serializers.ChoiceField(Mode.choices)
    size = SizeField(source="puzzle.size")
    difficulty = serializers.CharField(source="puzzle.difficulty")
    level = serializers.IntegerField(allow_null=True)
    date = serializers.DateField(source="daily.date", allow_null=True)
    series = serializers.ChoiceField(Series.values, source="daily.series", allow_null=True)
    spare_of = serializers.DateField(
        source="spare_of.date",
        allow_null=True,
        help_text="The date of a daily at which another board of yours counts in place of this.",
    )
    solved = serializers.BooleanField()
    started_at = serializers.DateTimeField()
    solved_at = serializers.DateTimeField(allow_null=True)
    elapsed_ms = serializers.IntegerField()
    hints_used = serializers.IntegerField()
    nudged = serializers.BooleanField()
    given_up = serializers.BooleanField()
    paused = serializers.BooleanField()


class AttemptSerializer(AttemptSummarySerializer):
    grid = GridField(source="puzzle.grid")
    marks = MarksField(source="board.marks")
    seq = serializers.IntegerField(source="board.seq")
    seat = serializers.IntegerField()
    closed = serializers.BooleanField()
    closes_at = serializers.DateTimeField(allow_null=True)
    solved_late = serializers.SerializerMethodField(
        help_text="A contest's puzzle that was solved after the close, and gives no points."
    )
    hints_left = serializers.IntegerField(allow_null=True, help_text="Null when unlimited.")
    sealed_until = serializers.DateTimeField(
        allow_null=True, help_text="A challenge or a giant gives no hint or nudge before this."
    )
    can_give_up = serializers.SerializerMethodField()
    can_pause = serializers.SerializerMethodField()
    paused_by_player = serializers.BooleanField(help_text="False for an automatic pause.")
    technique = serializers.SerializerMethodField()
    title = serializers.CharField(source="caption.title")
    credit = serializers.CharField(source="caption.credit")
    idea = serializers.CharField(source="puzzle.idea_text", help_text="Empty if it has no name.")
    share_code = serializers.SerializerMethodField()
    url = serializers.SerializerMethodField()

    def get_solved_late(self, attempt: Attempt) -> bool:
        solved_at, reopens_at = attempt.solved_at, attempt.reopens_at
        return solved_at is not None and reopens_at is not None and solved_at >= reopens_at

    def get_can_give_up(self, attempt: Attempt) -> bool:
        return can_give_up(attempt)

    def get_can_pause(self, attempt: Attempt) -> bool:
        return can_pause(attempt)

    def get_technique(self, attempt: Attempt) -> str | None:
        return attempt.technique or None

    def get_share_code(self, attempt: Attempt) -> str | None:
        return attempt.caption.code if attempt.shareable else None

    def get_url(self, attempt: Attempt) -> str | None:
        return write_url(attempt.puzzle.rules, attempt.puzzle.clues) if attempt.shareable else None


class BoardSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    marks = MarksField()
    solved = serializers.BooleanField()


class MoveSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    id = serializers.UUIDField(source="client_id")
    cells = ChangesField()
    seat = serializers.IntegerField()
    kind = serializers.ChoiceField(MoveKind.choices)
    at_ms = serializers.IntegerField()

    def to_representation(self, instance: Move) -> dict[str, Any]:
        """A log may hold 20,000 moves, and going through the fields is most of its cost."""
        return {
            "seq": instance.seq,
            "id": str(instance.client_id),
            "cells": instance.cells,
            "seat": instance.seat,
            "kind": instance.kind,
            "at_ms": instance.at_ms,
        }


class LogSerializer(BoardSerializer):
    moves = MoveSerializer(many=True)


def serialize_log(attempt: Attempt, after: int) -> dict[str, Any]:
    """An attempt's board, and one page of the moves that follow number `after`."""
    moves = timed(attempt, moves_after(attempt.board, after)[:MOVES_PER_PAGE])
    return {**BoardSerializer(attempt.board).data, "moves": MoveSerializer(moves, many=True).data}


class ViolationSerializer(serializers.Serializer[Any]):
    rule = serializers.CharField()
    cells = CellsField()
    text = serializers.SerializerMethodField()

    def get_text(self, violation: Violation) -> str:
        return sentence(violation_text(self.context["genre"], violation))


class VerdictSerializer(serializers.Serializer[Any]):
    solved = serializers.BooleanField()
    violations = ViolationSerializer(many=True)
    attempt = AttemptSerializer()


class StallSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(help_text="The move that ended the stall.")
    at_ms = serializers.IntegerField(help_text="When the stall began.")
    duration_ms = serializers.IntegerField()
    pattern = serializers.CharField(source="hint.pattern", allow_null=True)
    hint = HintSerializer()
    marks = MarksField(help_text="The position that the hint speaks of.")


class ReviewSerializer(serializers.Serializer[Any]):
    moves = MoveSerializer(many=True)
    stalls = StallSerializer(many=True)
