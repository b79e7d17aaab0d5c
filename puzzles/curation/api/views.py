from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player, ensure_player, player_or_404
from puzzles.curation import feedback, own_puzzles, tasks
from puzzles.curation.api import serializers
from puzzles.curation.models import OwnPuzzle
from puzzles.play.attempts import get_attempt
from puzzles.play.models import Attempt
from shakaserver.lib.serializers import validated
from shakaserver.lib.task_queue import enqueue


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


class OwnPuzzlesView(APIView):
    throttle_scope = "own_puzzle"

    @extend_schema(
        request=serializers.OwnPuzzleSerializer, responses={202: serializers.PuzzleCheckSerializer}
    )
    def post(self, request: Request) -> Response:
        """Have a puzzle of your own checked. Ask for the verdict until it is not `checking`."""
        wish = validated(serializers.OwnPuzzleSerializer, request.data)
        entry = own_puzzles.read_one(wish["text"])
        own = own_puzzles.queue_check(ensure_player(request), entry, wish.get("id"))
        # One task works through the line, so that checks never crowd out a pool's refill.
        if own_puzzles.next_in_line() == own:
            enqueue(tasks.check_own_puzzles.delay)
        return _check(own, status.HTTP_202_ACCEPTED)


class OwnPuzzleView(APIView):
    @extend_schema(responses=serializers.PuzzleCheckSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The verdict on a puzzle that you brought in the last day."""
        own = player_or_404(request).own_puzzles.select_related("puzzle").filter(pk=id).first()
        if own is None:
            raise NotFound(_("You have brought no puzzle with this id."))
        return _check(own)


def _feedback(attempt: Attempt) -> Response:
    return Response(serializers.FeedbackSerializer(feedback.feedback_on(attempt)).data)


def _check(own: OwnPuzzle, code: int = status.HTTP_200_OK) -> Response:
    return Response(serializers.PuzzleCheckSerializer(own_puzzles.check_of(own)).data, code)
