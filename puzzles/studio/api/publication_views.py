from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player, ensure_player, player_or_404
from puzzles.studio import own_puzzles, publications, submissions, tasks
from puzzles.studio.api import publication_serializers as serializers
from puzzles.studio.api.publication_serializers import PublicationSerializer, PuzzleCheckSerializer
from puzzles.studio.models import OwnPuzzle
from shakaserver.lib.serializers import validated
from shakaserver.lib.task_queue import enqueue


class OwnPuzzlesView(APIView):
    throttle_scope = "own_puzzle"

    @extend_schema(request=serializers.OwnPuzzleSerializer, responses={202: PuzzleCheckSerializer})
    def post(self, request: Request) -> Response:
        """Have a puzzle of your own checked. Ask for the verdict until it is not `checking`."""
        wish = validated(serializers.OwnPuzzleSerializer, request.data)
        entry = own_puzzles.read_one(wish["text"])
        return _queued(own_puzzles.queue_check(ensure_player(request), entry, wish.get("id")))


class OwnPuzzleView(APIView):
    @extend_schema(responses=PuzzleCheckSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The verdict on a puzzle that you brought or published in the last day."""
        own = player_or_404(request).own_puzzles.select_related("puzzle").filter(pk=id).first()
        if own is None:
            raise NotFound(_("You have brought no puzzle with this id."))
        return Response(PuzzleCheckSerializer(own_puzzles.check_of(own)).data)


class PublishView(APIView):
    throttle_scope = "own_puzzle"

    @extend_schema(request=serializers.PublishSerializer, responses={202: PuzzleCheckSerializer})
    def post(self, request: Request) -> Response:
        """Have a draft checked and published. `own-puzzles/ID/` gives the verdict."""
        wish = validated(serializers.PublishSerializer, request.data)
        return _queued(own_puzzles.queue_draft(player_or_404(request), **wish))


class PublicationsView(APIView):
    @extend_schema(
        operation_id="publications_list", responses=serializers.PublicationListSerializer
    )
    def get(self, request: Request) -> Response:
        """The puzzles that you have published or brought, starting with the latest."""
        listed = {"publications": publications.publications_of(current_player(request))}
        return Response(serializers.PublicationListSerializer(listed).data)


class PublicationView(APIView):
    @extend_schema(responses=PublicationSerializer)
    def get(self, request: Request, code: str) -> Response:
        """A puzzle of yours, by its share code."""
        publication = publications.publication_or_404(current_player(request), code)
        return Response(PublicationSerializer(publication).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, code: str) -> Response:
        """Take a puzzle off your list. A published one is withdrawn, unless it was accepted."""
        publications.remove(player_or_404(request), code)
        return Response(status=status.HTTP_204_NO_CONTENT)


class WithdrawView(APIView):
    @extend_schema(request=None, responses=PublicationSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Close a puzzle's link for good. Games that have begun can be finished."""
        publication = publications.withdraw(player_or_404(request), code)
        return Response(PublicationSerializer(publication).data)


class SubmitPublicationView(APIView):
    @extend_schema(request=None, responses=PublicationSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Submit a puzzle to the curators. A repeat changes nothing."""
        publication = submissions.submit(player_or_404(request), code)
        return Response(PublicationSerializer(publication).data)


def _queued(own: OwnPuzzle) -> Response:
    # One task works through the line, so that checks never crowd out a pool's refill.
    if own_puzzles.next_in_line() == own:
        enqueue(tasks.check_own_puzzles.delay)
    return Response(PuzzleCheckSerializer(own_puzzles.check_of(own)).data, status.HTTP_202_ACCEPTED)
