from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from puzzles.catalog.api.serializers import GenreSerializer
from puzzles.genres import all_genres


class GenresView(APIView):
    @extend_schema(responses=GenreSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The genres, with their rules, sizes, techniques and patterns."""
        return Response(GenreSerializer(all_genres(), many=True).data)
