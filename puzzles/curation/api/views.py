from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player
from puzzles.curation import feedback
from puzzles.curation.api import serializers
from puzzles.play.attempts import get_attempt
from puzzles.play.models import Attempt
from shakaserver.lib.serializers import validated


class FeedbackView(APIView):
    @extend_schema(responses=serializers.FeedbackSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """What you have said of this attempt's puzzle."""
        return _feedback(get_attempt(current_player(request), id))


class VoteView(APIView):
    throttle_scope = "feedback"

    @extend_schema(request=serializers.VoteSerializer, responses=serializers.FeedbackSerializer)
    def put(self, request: Request, id: UUID) -> Response:
        """Give a puzzle that you have solved a thumbs up or down."""
        attempt = get_attempt(current_player(request), id)
        feedback.vote(attempt, **validated(serializers.VoteSerializer, request.data))
        return _feedback(attempt)


class ReportView(APIView):
    throttle_scope = "feedback"

    @extend_schema(request=serializers.ReportSerializer, responses=serializers.FeedbackSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Report this attempt's puzzle to the curators, solved or not."""
        attempt = get_attempt(current_player(request), id)
        feedback.report(attempt, **validated(serializers.ReportSerializer, request.data))
        return _feedback(attempt)


def _feedback(attempt: Attempt) -> Response:
    return Response(serializers.FeedbackSerializer(feedback.feedback_on(attempt)).data)
