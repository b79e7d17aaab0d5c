"""What the editor sends for analysis, Finish and Thin, and what it gets back."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from puzzles.catalog.api.fields import CellsField, GenreField, GradeField, GridField, MarksField
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.setting.proposals import Outcome
from puzzles.engine.setting.report import Part
from puzzles.engine.setting.symmetry import Symmetry
from puzzles.engine.validation import validate_grid
from puzzles.play.api.serializers.requests import ChangesField
from shakaserver.lib.sentences import SentenceField

DIFFICULTIES = [difficulty.value for difficulty in Difficulty]
PARTS = [part.value for part in Part]
OUTCOMES = [outcome.value for outcome in Outcome]


@extend_schema_field({"type": "array", "items": {"type": "array", "items": {"type": "string"}}})
class TokensField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> list[list[str]]:
        if not isinstance(data, list) or not all(
            isinstance(row, list) and all(isinstance(token, str) for token in row) for row in data
        ):
            raise serializers.ValidationError(_("Send a list of rows, each a list of strings."))
        return data


class ClueGridSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    grid = TokensField()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return attrs | {"grid": validate_grid(attrs["genre"], attrs["grid"])}


class AnalyseSerializer(ClueGridSerializer):
    quick = serializers.BooleanField(default=False, help_text="Only the count and `ambiguous`.")
    up_to = GradeField(default="hard", help_text="The techniques that `deduced` uses.")


class SymmetricGridSerializer(ClueGridSerializer):
    symmetry = serializers.ChoiceField([each.value for each in Symmetry], default="none")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs) | {"symmetry": Symmetry(attrs["symmetry"])}
        if not attrs["symmetry"].fits(Size.of(attrs["grid"])):
            raise serializers.ValidationError({"symmetry": _("This needs a square board.")})
        return attrs


class ThinSerializer(SymmetricGridSerializer):
    difficulty = GradeField(
        default=None, allow_null=True, help_text="The hardest grade allowed. By default, its own."
    )


class FinishSerializer(SymmetricGridSerializer):
    difficulty = GradeField()
    seed = serializers.IntegerField(
        default=0, min_value=0, max_value=2**32, help_text="Another seed gives another proposal."
    )


class PatternUseSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = SentenceField()
    count = serializers.IntegerField(source="uses")


class PathStepSerializer(serializers.Serializer[Any]):
    technique = serializers.CharField()
    pattern = serializers.CharField(allow_null=True)
    title = SentenceField()
    text = SentenceField()
    placed = ChangesField(help_text="Apply each step's in turn to a blank board.")
    because = CellsField()


class AnalysisSerializer(serializers.Serializer[Any]):
    """A quick answer has only the first four fields."""

    solutions = serializers.IntegerField(
        allow_null=True, help_text="0, 1, 2 for two or more, or null when the budget ran out."
    )
    ambiguous = CellsField(help_text="The cells in which some two solutions differ.")
    unfinished = serializers.ListField(
        child=serializers.ChoiceField(PARTS),
        help_text="The fields that the budget cut short. What they do hold is proved.",
    )
    detail = serializers.CharField(help_text="The verdict, in a sentence or two.")

    difficulty = serializers.ChoiceField(DIFFICULTIES, allow_null=True, required=False)
    conflict = CellsField(required=False, help_text="Clues that cannot all hold.")
    redundant = CellsField(required=False, help_text="Clues that could each go, one at a time.")
    deduced = MarksField(required=False, help_text="All that the techniques can deduce so far.")
    examples = serializers.ListField(
        child=MarksField(), required=False, help_text="No solution, the only one, or two."
    )
    patterns = PatternUseSerializer(many=True, required=False)
    path = PathStepSerializer(many=True, required=False, help_text="Empty unless it is unique.")
    hardest = serializers.IntegerField(
        allow_null=True, required=False, help_text="The index of the hardest step in `path`."
    )


class ProposalSerializer(serializers.Serializer[Any]):
    outcome = serializers.ChoiceField(OUTCOMES, help_text="Only `proposed` has any changes.")
    detail = serializers.CharField(help_text="The outcome, in a sentence or two.")
    grid = GridField(help_text="The grid with the changes made.")
    changes = ChangesField(help_text="Each is [row, col, token].")
    difficulty = serializers.ChoiceField(
        DIFFICULTIES, allow_null=True, help_text="The grade of `grid`, if it is unique."
    )
