"""What the API says in a hint, a nudge or the explanation of a solution."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from puzzles.catalog.api.fields import CellField, CellsField, MarksField, VerbatimField
from puzzles.engine.board import Change
from puzzles.engine.drawing import Role
from puzzles.engine.hints import hint_title
from puzzles.engine.reasoning import Hint
from puzzles.play.api.serializers.requests import ChangesField
from puzzles.play.hints import TakenHint, TakenNudge
from puzzles.play.solutions import SolutionPage
from shakaserver.lib.sentences import SentenceField, close_up, sentence

ROLES = [role.value for role in Role]
POINT = {
    "type": "array",
    "description": "[down, across] in cells, from the board's top-left corner.",
    "items": {"type": "number"},
    "minItems": 2,
    "maxItems": 2,
}


@extend_schema_field({"type": "array", "items": POINT})
class PointsField(VerbatimField):
    pass


class GhostSerializer(serializers.Serializer[Any]):
    cell = CellField()
    mark = serializers.CharField()
    role = serializers.ChoiceField(ROLES)


class AreaSerializer(serializers.Serializer[Any]):
    points = PointsField()
    role = serializers.ChoiceField(ROLES)


class ArrowSerializer(AreaSerializer):
    """Its head is at the last point."""


class CaseSerializer(serializers.Serializer[Any]):
    marks = ChangesField()
    clash = CellsField(help_text="Empty unless the case fails. The frame is outside the board.")
    areas = AreaSerializer(many=True, help_text="What fails, where that has a shape.")


class DrawingSerializer(serializers.Serializer[Any]):
    ghosts = GhostSerializer(many=True)
    areas = AreaSerializer(many=True)
    arrows = ArrowSerializer(many=True)
    cases = CaseSerializer(many=True)


class SlideSerializer(serializers.Serializer[Any]):
    text = SentenceField(help_text="It names its cells.")
    caption = SentenceField(help_text="The same, pointing at the drawing.")
    cell = CellField(allow_null=True)
    mark = serializers.CharField(allow_null=True, help_text="Only the last slide has one.")
    because = CellsField()
    drawing = DrawingSerializer()


class StepSerializer(serializers.Serializer[Any]):
    technique = serializers.CharField()
    text = SentenceField()
    cell = CellField()
    mark = serializers.CharField(allow_null=True)
    because = CellsField()
    ruled_out = serializers.CharField()


class ChainSerializer(serializers.Serializer[Any]):
    cell = CellField()
    mark = serializers.CharField()
    steps = StepSerializer(many=True)
    clash = CellsField()
    text = SentenceField()


# This and the serializers that hold it take the puzzle's genre as `genre` in their context.
class HintSerializer(serializers.Serializer[Any]):
    technique = serializers.CharField()
    pattern = serializers.CharField(allow_null=True, help_text="Null for a bare supposition.")
    title = serializers.SerializerMethodField()
    text = SentenceField()
    cell = CellField()
    mark = serializers.CharField()
    also = ChangesField(help_text="The other marks that the same reason gives.")
    because = CellsField()
    walkthrough = SlideSerializer(many=True)
    steps = StepSerializer(many=True)
    chains = ChainSerializer(many=True)

    def get_title(self, hint: Hint) -> str:
        return sentence(hint_title(self.context["genre"], hint))


class PlacementSerializer(serializers.Serializer[Any]):
    move_id = serializers.UUIDField(source="given.move.client_id")
    seq = serializers.IntegerField(source="given.move.seq")
    placed = ChangesField(source="given.move.cells", help_text="The marks that its move made.")
    marks = MarksField(source="given.marks")
    hints_used = serializers.IntegerField(source="attempt.hints_used")
    hints_left = serializers.IntegerField(source="attempt.hints_left", allow_null=True)


class TakenHintSerializer(PlacementSerializer, HintSerializer):
    """A hint, and the board once its mark is placed."""

    def to_representation(self, taken: TakenHint) -> dict[str, Any]:
        hint = HintSerializer(taken.hint, context={"genre": taken.attempt.puzzle.rules})
        return {**hint.data, **PlacementSerializer(taken).data}


class NudgeSerializer(serializers.Serializer[Any]):
    pattern = serializers.CharField(source="nudge.pattern", allow_null=True)
    title = SentenceField()
    text = serializers.SerializerMethodField(help_text="Where to look, by name, and for what.")
    caption = SentenceField(source="nudge.what", help_text="What to look for in `because`.")
    because = CellsField(source="nudge.because")

    def get_text(self, taken: TakenNudge) -> str:
        return close_up(f"{sentence(taken.nudge.where)} {sentence(taken.nudge.what)}")


class SolutionHintSerializer(HintSerializer):
    placed = ChangesField(help_text="Its own mark, and then those of `also`.")

    def to_representation(self, step: tuple[Hint, list[Change]]) -> dict[str, Any]:
        hint, placed = step
        return {**HintSerializer(hint, context=self.context).data, "placed": placed}


class SolutionSerializer(serializers.Serializer[Any]):
    marks = MarksField(help_text="The board before these hints: on the first page, as it was left.")
    hints = SolutionHintSerializer(many=True)
    next = serializers.SerializerMethodField(help_text="The next page's address, or null.")

    def get_next(self, page: SolutionPage) -> str | None:
        url = self.context["request"].build_absolute_uri()
        return replace_query_param(url, "cursor", page.cursor) if page.cursor else None
