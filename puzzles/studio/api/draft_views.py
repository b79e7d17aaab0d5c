from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player, ensure_player
from puzzles.catalog.offers import offer_of
from puzzles.catalog.tasks import hurrying_empty_pools
from puzzles.engine.guide import Kind
from puzzles.studio import drafts, starting_boards
from puzzles.studio.api import draft_serializers as serializers
from puzzles.studio.api.draft_serializers import DraftSerializer
from shakaserver.lib.serializers import validated


class DraftsView(APIView):
    @extend_schema(operation_id="drafts_list", responses=serializers.DraftListSerializer)
    def get(self, request: Request) -> Response:
        """Your drafts, starting with the last that was changed."""
        listed = {"drafts": drafts.drafts_of(current_player(request))}
        return Response(serializers.DraftListSerializer(listed).data)


class DraftView(APIView):
    @extend_schema(responses=DraftSerializer)
    def get(self, request: Request, draft_id: UUID) -> Response:
        """A draft of yours."""
        draft = drafts.draft_or_404(current_player(request), draft_id)
        return Response(DraftSerializer(draft).data)

    @extend_schema(request=serializers.SaveDraftSerializer, responses=DraftSerializer)
    def put(self, request: Request, draft_id: UUID) -> Response:
        """Save a draft under an id that you make. An outdated `version` is 409 `draft_changed`."""
        content = validated(serializers.SaveDraftSerializer, request.data)
        draft = drafts.save_draft(ensure_player(request), draft_id, **content)
        return Response(DraftSerializer(draft).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, draft_id: UUID) -> Response:
        """Delete a draft of yours, if it is there."""
        drafts.delete_draft(current_player(request), draft_id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ReadBoardsView(APIView):
    throttle_scope = "starting_board"

    @extend_schema(
        request=serializers.BoardSourceSerializer, responses=serializers.StartingBoardListSerializer
    )
    def post(self, request: Request) -> Response:
        """Read the clues of a link, a typed grid or a file. Nothing is solved or stored."""
        source = validated(serializers.BoardSourceSerializer, request.data)
        boards, left_out = starting_boards.read_boards(**source)
        found = {"boards": boards, "left_out": left_out}
        return Response(serializers.StartingBoardListSerializer(found).data)


class GeneratedBoardView(APIView):
    throttle_scope = "starting_board"

    @extend_schema(
        request=serializers.BoardKindSerializer, responses=serializers.StartingBoardSerializer
    )
    def post(self, request: Request) -> Response:
        """The clues of a generated board, of a kind that free play offers."""
        wish = validated(serializers.BoardKindSerializer, request.data)
        pool = offer_of(wish["genre"]).pool(Kind(wish["size"], wish["difficulty"]))
        with hurrying_empty_pools():
            puzzle = starting_boards.generated_board(ensure_player(request), pool)
        return Response(serializers.StartingBoardSerializer(puzzle).data)
