from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from puzzles.catalog.api.fields import GenreField, GridField, MarksField
from puzzles.drills.answers import Verdict
from puzzles.drills.models import Drill
from puzzles.drills.positions import lit_region
from puzzles.engine.board import DOT
from puzzles.engine.hints import patterns_of
from puzzles.play.api.serializers.hints import HintSerializer, NudgeSerializer
from puzzles.play.api.serializers.requests import ChangesField
from puzzles.play.hints import TakenNudge
from puzzles.play.levels import find_pattern
from shakaserver.lib.sentences import sentence


class NextDrillSerializer(serializers.Serializer[Any]):
    genre = GenreField()
    pattern = serializers.CharField()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        genre = attrs["genre"]
        if find_pattern(genre, attrs["pattern"]) is None:
            names = ", ".join(pattern.name for pattern in patterns_of(genre))
            detail = _("%(genre)s has no such pattern: choose from %(names)s.")
            raise serializers.ValidationError(
                {"pattern": detail % {"genre": sentence(genre.title), "names": names}}
            )
        return attrs


class DrillSerializer(serializers.Serializer[Drill]):
    id = serializers.UUIDField()
    genre = GenreField()
    pattern = serializers.CharField()
    grid = GridField()
    marks = MarksField()
    nudge = serializers.SerializerMethodField(help_text="The lit region, and what to look for.")
    wants_dot = serializers.SerializerMethodField(help_text="The mark to find is a dot.")

    def get_wants_dot(self, drill: Drill) -> bool:
        return drill.hint.mark == DOT

    @extend_schema_field(NudgeSerializer)
    def get_nudge(self, drill: Drill) -> dict[str, Any]:
        titles = {pattern.name: pattern.title for pattern in patterns_of(drill.rules)}
        return NudgeSerializer(TakenNudge(lit_region(drill), titles[drill.pattern])).data


class AnswerSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Make one for each showing of a drill.")
    cells = ChangesField(help_text="One gesture's marks. Send none to be shown the answer.")


class JudgementSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField(
        [verdict.value for verdict in Verdict],
        help_text="`aside` is a correct mark that the pattern does not give. The drill goes on.",
    )
    hint = HintSerializer(allow_null=True, help_text="The explanation, once the drill is over.")


class TutorialResultSerializer(serializers.Serializer[Any]):
    finished = serializers.BooleanField(help_text="False if it was skipped.")
