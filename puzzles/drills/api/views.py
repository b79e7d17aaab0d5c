from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import ensure_player
from puzzles.catalog.api.fields import GENRE_IN_PATH, genre_or_404
from puzzles.drills.answers import answer, get_drill
from puzzles.drills.api import serializers
from puzzles.drills.progress import record_tutorial
from puzzles.drills.supply import next_drill
from shakaserver.lib.serializers import validated


class DrillsView(APIView):
    throttle_scope = "drill"

    @extend_schema(request=serializers.NextDrillSerializer, responses=serializers.DrillSerializer)
    def post(self, request: Request) -> Response:
        """Your next drill of a pattern. It is the same one until you answer it."""
        wanted = validated(serializers.NextDrillSerializer, request.data)
        drill = next_drill(ensure_player(request), wanted["genre"], wanted["pattern"])
        return Response(serializers.DrillSerializer(drill).data)


class AnswerView(APIView):
    throttle_scope = "drill"

    @extend_schema(request=serializers.AnswerSerializer, responses=serializers.JudgementSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Judge marks. Once an id has ended the drill, a repeat of it gets the same verdict."""
        drill, given = get_drill(id), validated(serializers.AnswerSerializer, request.data)
        judgement = answer(ensure_player(request), drill, given["id"], given["cells"])
        context = {"genre": drill.rules}
        return Response(serializers.JudgementSerializer(judgement, context=context).data)


class TutorialView(APIView):
    @extend_schema(
        parameters=[GENRE_IN_PATH],
        request=serializers.TutorialResultSerializer,
        responses={204: None},
    )
    def put(self, request: Request, genre: str) -> Response:
        """Record that you have finished or skipped a tutorial, so that it is not offered again."""
        rules = genre_or_404(genre)
        result = validated(serializers.TutorialResultSerializer, request.data)
        record_tutorial(ensure_player(request), rules.name, finished=result["finished"])
        return Response(status=status.HTTP_204_NO_CONTENT)
