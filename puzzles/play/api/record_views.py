from datetime import date

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player
from puzzles.catalog.clock import today
from puzzles.catalog.fields import GENRE_IN_PATH, genre_or_404
from puzzles.catalog.serializers import validated
from puzzles.play.api import record_outputs as outputs
from puzzles.play.api.inputs import MonthQuerySerializer
from puzzles.play.calendar import month_of_dailies
from puzzles.play.leaderboards import leaderboard
from puzzles.play.levels import level_map
from puzzles.play.progress import progress_of


class LevelsView(APIView):
    @extend_schema(parameters=[GENRE_IN_PATH], responses=outputs.LevelSerializer(many=True))
    def get(self, request: Request, genre: str) -> Response:
        """A genre's levels, each locked, open or solved for you."""
        levels = level_map(current_player(request), genre_or_404(genre))
        return Response(outputs.LevelSerializer(levels, many=True).data)


class DailiesView(APIView):
    @extend_schema(
        parameters=[GENRE_IN_PATH, MonthQuerySerializer],
        responses=outputs.DaySerializer(many=True),
    )
    def get(self, request: Request, genre: str) -> Response:
        """A month of dailies as you have played them. This month by default."""
        month = validated(MonthQuerySerializer, request.query_params).get("month") or today()
        days = month_of_dailies(current_player(request), genre_or_404(genre), month)
        return Response(outputs.DaySerializer(days, many=True).data)


class LeaderboardView(APIView):
    @extend_schema(
        parameters=[GENRE_IN_PATH, OpenApiParameter("date", OpenApiTypes.DATE, "path")],
        responses=outputs.LeaderboardSerializer,
    )
    def get(self, request: Request, genre: str, date: date) -> Response:
        """A daily's fastest solves, a histogram of all times, and your own standing."""
        board = leaderboard(current_player(request), genre_or_404(genre), date)
        return Response(outputs.LeaderboardSerializer(board).data)


class ProgressView(APIView):
    @extend_schema(responses=outputs.ProgressSerializer)
    def get(self, request: Request) -> Response:
        """Your streak, solves, times, unfinished games and costliest techniques."""
        return Response(outputs.ProgressSerializer(progress_of(current_player(request))).data)
