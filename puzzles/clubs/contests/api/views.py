from uuid import UUID

from django.http import HttpResponseBase
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player, ensure_player, player_or_404
from puzzles.clubs.contests import controls, entries
from puzzles.clubs.contests.access import contest_or_404, organised_or_403
from puzzles.clubs.contests.api import serializers
from puzzles.clubs.contests.api.serializers import ContestSerializer
from puzzles.clubs.contests.creation import club_for_contest, create_contest
from puzzles.clubs.contests.errors import StandingsHiddenError
from puzzles.clubs.contests.export import results_csv
from puzzles.clubs.contests.standings import standings_of
from puzzles.clubs.contests.status import report_for, sees_table
from puzzles.clubs.members import membership_or_404
from puzzles.clubs.models import Contest
from shakaserver.lib.downloads import download
from shakaserver.lib.serializers import validated

MOST_LISTED = 100


class ContestsView(APIView):
    @property
    def throttle_scope(self) -> str:
        return "new_contest" if self.request.method == "POST" else "api"

    @extend_schema(responses=ContestSerializer(many=True))
    def get(self, request: Request, code: str | None = None) -> Response:
        """The latest hundred contests of a club, or of those that are open to the whole site."""
        club = membership_or_404(code, current_player(request)).club if code else None
        contests = Contest.objects.filter(club=club).order_by("-opens_at")[:MOST_LISTED]
        in_full = contests.select_related("club").prefetch_related("puzzles__puzzle")
        return Response(ContestSerializer(in_full, many=True).data)

    @extend_schema(
        request=serializers.NewContestSerializer,
        responses={200: ContestSerializer, 201: ContestSerializer},
    )
    def post(self, request: Request, code: str | None = None) -> Response:
        """Make a contest, as an organiser of its club, or as staff for the whole site."""
        club_for_contest(code, current_player(request))
        terms = validated(serializers.NewContestSerializer, request.data)
        contest, is_new = create_contest(player_or_404(request), code, **terms)
        answer = status.HTTP_201_CREATED if is_new else status.HTTP_200_OK
        return Response(ContestSerializer(contest).data, answer)


class ContestView(APIView):
    @extend_schema(responses=ContestSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A contest's terms, and the kinds of its puzzles."""
        return _contest(request, id)


class StartView(APIView):
    @extend_schema(request=None, responses=serializers.ContestStartSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Start your clock, and get an attempt for each puzzle. A repeat gives the same ones."""
        return Response({"attempts": entries.start(id, ensure_player(request))})


class StandingsView(APIView):
    @extend_schema(responses=serializers.ContestReportSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The first 500 of the standings unless they are hidden, and your own score and time."""
        return Response(report_for(contest_or_404(id, current_player(request))))


class AnyAccept(DefaultContentNegotiation):
    """A client that asks for CSV still gets its errors as JSON."""

    def get_accept_list(self, request: Request) -> list[str]:
        return ["*/*"]


class ResultsView(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """All of the standings as CSV, for organisers who may see them."""
        access = organised_or_403(id, current_player(request))
        contest, standings = access.contest, standings_of(access.contest)
        if not sees_table(access, standings):
            raise StandingsHiddenError
        name = slugify(contest.title, allow_unicode=True) or "contest"
        return download([results_csv(contest, standings)], f"{name}.csv", "text/csv; charset=utf-8")


class PreviewView(APIView):
    @extend_schema(request=None, responses=serializers.PreviewedPuzzleSerializer(many=True))
    def post(self, request: Request, id: UUID) -> Response:
        """See the clues, as an organiser. If you start afterwards, you are listed as unofficial."""
        items = controls.preview(id, player_or_404(request))
        return Response(serializers.PreviewedPuzzleSerializer(items, many=True).data)


class ExtraTimeView(APIView):
    @extend_schema(request=serializers.ExtraTimeSerializer, responses=ContestSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Set the extra time of a `member` of the club, or of an `entrant` of the standings."""
        organiser = organised_or_403(id, current_player(request)).player
        controls.give_extra_time(
            id, organiser, **validated(serializers.ExtraTimeSerializer, request.data)
        )
        return _contest(request, id)


class VoidView(APIView):
    @extend_schema(request=serializers.VoidSerializer, responses=ContestSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Take a puzzle out of the score by its number, or put it back."""
        organiser = organised_or_403(id, current_player(request)).player
        given = validated(serializers.VoidSerializer, request.data)
        controls.set_void(id, organiser, given["puzzle"], void=given["void"])
        return _contest(request, id)


class CancelView(APIView):
    @extend_schema(request=None, responses=ContestSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """End a contest that has not closed, without a result."""
        controls.cancel(id, current_player(request))
        return _contest(request, id)


def _contest(request: Request, contest_id: UUID) -> Response:
    return Response(
        ContestSerializer(contest_or_404(contest_id, current_player(request)).contest).data
    )
