from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import ensure_player
from accounts.limits import address_key
from puzzles.catalog.offers import offer_of
from puzzles.engine.guide import Kind
from puzzles.worksheets.api.serializers import WorksheetOrderSerializer, WorksheetPuzzlesSerializer
from puzzles.worksheets.supply import fresh_puzzles
from shakaserver.lib.serializers import validated

# The session keeps the ids of the latest puzzles, so that next week's sheet has other ones.
PRINTED_KEY = "printed_puzzles"
MOST_REMEMBERED = 300


class FreshPuzzlesView(APIView):
    throttle_scope = "worksheet"

    @extend_schema(request=WorksheetOrderSerializer, responses=WorksheetPuzzlesSerializer)
    def post(self, request: Request) -> Response:
        """Puzzles to print that are new to you. None can ever be a daily, a race or a secret."""
        order = validated(WorksheetOrderSerializer, request.data)
        pool = offer_of(order["genre"]).pool(Kind(order["size"], order["difficulty"]))
        player, printed = ensure_player(request), request.session.get(PRINTED_KEY, [])
        puzzles = fresh_puzzles(player, address_key(request), pool, order["count"], printed)
        request.session[PRINTED_KEY] = [*printed, *(each.pk for each in puzzles)][-MOST_REMEMBERED:]
        return Response(WorksheetPuzzlesSerializer({"codes": [each.code for each in puzzles]}).data)
