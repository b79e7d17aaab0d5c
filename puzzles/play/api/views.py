from datetime import UTC, date, datetime
from typing import Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player, ensure_player
from accounts.models import User
from puzzles.catalog.api.fields import GENRE_IN_PATH, genre_or_404
from puzzles.catalog.clock import today
from puzzles.catalog.series import Series
from puzzles.engine.guide import Kind
from puzzles.play import start
from puzzles.play.api.serializers import games, hints, records, requests
from puzzles.play.attempts import get_attempt
from puzzles.play.calendar import month_of_dailies
from puzzles.play.hints import last_hint, take_hint, take_nudge
from puzzles.play.leaderboards import leaderboard
from puzzles.play.levels import level_map
from puzzles.play.models import Attempt, AttemptQuerySet, Mode
from puzzles.play.monthly_table import monthly_table
from puzzles.play.moves import store_moves
from puzzles.play.pauses import ClockRequest, pause, resume
from puzzles.play.progress import progress_of
from puzzles.play.results import result_of
from puzzles.play.review import review
from puzzles.play.solutions import give_up, solution_page
from puzzles.play.submit import submit
from shakaserver.lib.serializers import validated


class NewestFirst(CursorPagination):
    ordering = "-started_at"
    page_size = 50

    def decode_cursor(self, request: Request) -> Any:
        """A cursor may be well encoded, and still hold no time."""
        cursor = super().decode_cursor(request)
        if cursor is None or cursor.position is None:
            return cursor
        try:
            time = datetime.fromisoformat(str(cursor.position)).astimezone(UTC)
        except (ValueError, OverflowError):
            raise NotFound(self.invalid_cursor_message) from None
        return Cursor(cursor.offset, cursor.reverse, str(time))  # type: ignore[arg-type]


@extend_schema_view(get=extend_schema(parameters=[requests.AttemptsQuerySerializer]))
class AttemptsView(ListAPIView[Attempt]):
    """Your attempts, newest first."""

    serializer_class = games.AttemptSummarySerializer
    pagination_class = NewestFirst

    @property
    def throttle_scope(self) -> str:
        return "new_attempt" if self.request.method == "POST" else "api"

    def get_queryset(self) -> AttemptQuerySet:
        attempts = Attempt.objects.of(current_player(self.request)).begun().in_full()
        match validated(requests.AttemptsQuerySerializer, self.request.query_params).get("state"):
            case "solved":
                return attempts.solved()
            case "unfinished":
                return attempts.unfinished()
        return attempts

    @extend_schema(
        request=requests.StartSerializer,
        responses={200: games.AttemptSerializer, 201: games.AttemptSerializer},
    )
    def post(self, request: Request) -> Response:
        """Start an attempt. A daily that you have already begun is returned with 200."""
        choices = validated(requests.StartSerializer, request.data)
        attempt, is_new = _start(ensure_player(request), choices)
        code = status.HTTP_201_CREATED if is_new else status.HTTP_200_OK
        return Response(games.AttemptSerializer(attempt).data, code)


def _start(player: User, choices: dict[str, Any]) -> tuple[Attempt, bool]:
    match choices["mode"]:
        case Mode.DAILY:
            series = Series(choices["series"])
            return start.start_daily(player, choices["genre"], choices.get("date"), series)
        case Mode.FREE:
            kind = Kind(choices["size"], choices["difficulty"])
            return start.start_free(player, choices["genre"], kind), True
        case Mode.LEVEL:
            return start.start_level(player, choices["genre"], choices["level"]), True
        case Mode.PRACTICE:
            return start.start_practice(player, choices["genre"], choices["technique"]), True
    return start.start_shared(player, choices["puzzle"], choices.get("beat"))


def _optional_body(request: Request) -> Any:
    """A body that is not JSON is passed over."""
    return (request.content_type.startswith("application/json") and request.data) or {}


class AttemptView(APIView):
    @extend_schema(responses=games.AttemptSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """One of your attempts, with its clues and its current marks."""
        return Response(games.AttemptSerializer(get_attempt(current_player(request), id)).data)


class MovesView(APIView):
    @extend_schema(parameters=[requests.LogQuerySerializer], responses=games.LogSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The moves after a number, a thousand at a time, and the board as it is now."""
        after = validated(requests.LogQuerySerializer, request.query_params)["after"]
        return Response(games.serialize_log(get_attempt(current_player(request), id), after))

    @extend_schema(request=requests.BatchSerializer, responses=games.BoardSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Store moves in order. An id that the board already has changes nothing."""
        gestures = validated(requests.BatchSerializer, request.data)["moves"]
        board = store_moves(current_player(request), id, gestures)
        return Response(games.BoardSerializer(board).data)


class HintView(APIView):
    @extend_schema(responses=hints.TakenHintSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The board's last hint, as it was given."""
        taken = last_hint(get_attempt(current_player(request), id))
        return Response(hints.TakenHintSerializer(taken).data)

    @extend_schema(request=requests.HintOptionsSerializer, responses=hints.TakenHintSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Explain the next step from the stored marks, and place its mark."""
        options = validated(requests.HintOptionsSerializer, _optional_body(request))
        taken = take_hint(current_player(request), id, options["id"], whole=options["whole"])
        return Response(hints.TakenHintSerializer(taken).data)


class NudgeView(APIView):
    @extend_schema(request=None, responses=hints.NudgeSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Say where to look and for what. It spends no hint, but leaves the solve unranked."""
        return Response(hints.NudgeSerializer(take_nudge(current_player(request), id)).data)


class PauseView(APIView):
    @extend_schema(request=requests.PauseSerializer, responses=games.AttemptSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Stop a casual game's clock, until it is resumed or the next move or hint."""
        player = current_player(request)
        options = validated(requests.PauseSerializer, _optional_body(request))
        if gestures := options.pop("moves", None):
            store_moves(player, id, gestures)
        return Response(games.AttemptSerializer(pause(player, id, ClockRequest(**options))).data)


class ResumeView(APIView):
    @extend_schema(request=requests.ClockSerializer, responses=games.AttemptSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Restart a casual game's clock."""
        options = validated(requests.ClockSerializer, _optional_body(request))
        attempt = resume(current_player(request), id, ClockRequest(**options))
        return Response(games.AttemptSerializer(attempt).data)


class GiveUpView(APIView):
    @extend_schema(request=None, responses=games.AttemptSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Close a casual game unsolved, so that its solution can be read."""
        return Response(games.AttemptSerializer(give_up(current_player(request), id)).data)


class SolutionView(APIView):
    @extend_schema(
        parameters=[requests.SolutionQuerySerializer], responses=hints.SolutionSerializer
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The hints that lead from a board that was given up to its solution, a page at a time."""
        cursor = validated(requests.SolutionQuerySerializer, request.query_params).get("cursor")
        attempt = get_attempt(current_player(request), id)
        page = solution_page(attempt, cursor)
        context = {"genre": attempt.puzzle.rules, "request": request}
        return Response(hints.SolutionSerializer(page, context=context).data)


class SubmitView(APIView):
    @extend_schema(request=requests.SubmissionSerializer, responses=games.VerdictSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Have a board judged. A right one is logged as the last move."""
        options = validated(requests.SubmissionSerializer, request.data)
        verdict = submit(current_player(request), id, options.pop("marks"), **options)
        context = {"genre": verdict.attempt.puzzle.rules}
        return Response(games.VerdictSerializer(verdict, context=context).data)


class ResultView(APIView):
    @extend_schema(responses=records.ResultSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A solve's time, streak, rank and share text, and what to play next."""
        attempt = get_attempt(current_player(request), id)
        return Response(
            records.ResultSerializer(result_of(attempt, request.build_absolute_uri("/"))).data
        )


class ReviewView(APIView):
    @extend_schema(responses=games.ReviewSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A solve's moves, and its longest stalls with the step that was there to be found."""
        attempt = get_attempt(current_player(request), id)
        context = {"genre": attempt.puzzle.rules}
        return Response(games.ReviewSerializer(review(attempt), context=context).data)


class LevelsView(APIView):
    @extend_schema(parameters=[GENRE_IN_PATH], responses=records.LevelSerializer(many=True))
    def get(self, request: Request, genre: str) -> Response:
        """A genre's levels, each locked, open or solved for you."""
        levels = level_map(current_player(request), genre_or_404(genre))
        return Response(records.LevelSerializer(levels, many=True).data)


def _month(request: Request) -> date:
    return validated(requests.MonthQuerySerializer, request.query_params).get("month") or today()


def _series(request: Request) -> Series:
    return Series(validated(requests.SeriesQuerySerializer, request.query_params)["series"])


class DailiesView(APIView):
    @extend_schema(
        parameters=[GENRE_IN_PATH, requests.MonthQuerySerializer, requests.SeriesQuerySerializer],
        responses=records.DaySerializer(many=True),
    )
    def get(self, request: Request, genre: str) -> Response:
        """A month of dailies as you have played them. This month by default."""
        month, series = _month(request), _series(request)
        days = month_of_dailies(current_player(request), genre_or_404(genre), month, series)
        return Response(records.DaySerializer(days, many=True).data)


class LeaderboardView(APIView):
    @extend_schema(
        parameters=[
            GENRE_IN_PATH,
            OpenApiParameter("date", OpenApiTypes.DATE, "path"),
            requests.SeriesQuerySerializer,
        ],
        responses=records.LeaderboardSerializer,
    )
    def get(self, request: Request, genre: str, date: date) -> Response:
        """A daily's fastest solves, a histogram of all times, and your own standing."""
        board = leaderboard(current_player(request), genre_or_404(genre), date, _series(request))
        return Response(records.LeaderboardSerializer(board).data)


class MonthlyTableView(APIView):
    @extend_schema(
        parameters=[GENRE_IN_PATH, requests.MonthQuerySerializer],
        responses=records.MonthlyTableSerializer,
    )
    def get(self, request: Request, genre: str) -> Response:
        """The points won in a month of challenges. This month by default."""
        table = monthly_table(current_player(request), genre_or_404(genre), _month(request))
        return Response(records.MonthlyTableSerializer(table).data)


class ProgressView(APIView):
    @extend_schema(responses=records.ProgressSerializer)
    def get(self, request: Request) -> Response:
        """Your streak, solves, times, unfinished games and costliest patterns."""
        return Response(records.ProgressSerializer(progress_of(current_player(request))).data)
