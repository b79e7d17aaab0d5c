from datetime import date

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player, ensure_player
from puzzles.catalog.api.fields import GENRE_IN_PATH, genre_or_404
from puzzles.catalog.clock import today
from puzzles.catalog.series import Series
from puzzles.clubs import report, roster, seat_links, tables
from puzzles.clubs.api import serializers
from puzzles.clubs.api.serializers import ClubSerializer
from puzzles.clubs.members import membership_or_404, organiser_or_403
from puzzles.clubs.models import Membership
from puzzles.engine.genre import Genre
from puzzles.play.api.serializers.records import LeaderboardSerializer, MonthlyTableSerializer
from shakaserver.lib.serializers import validated

club_action = extend_schema(request=None, responses=ClubSerializer)
table_query = extend_schema(parameters=[GENRE_IN_PATH, serializers.TableQuerySerializer])


def _club(request: Request, code: str, status_code: int = status.HTTP_200_OK) -> Response:
    viewer = membership_or_404(code, current_player(request))
    return Response(ClubSerializer(viewer).data, status_code)


def _table(request: Request, code: str, genre: str) -> tuple[Membership, Genre, Series, date]:
    viewer = membership_or_404(code, current_player(request))
    query = validated(serializers.TableQuerySerializer, request.query_params)
    return viewer, genre_or_404(genre), Series(query["series"]), query.get("date", today())


class ClubsView(APIView):
    @property
    def throttle_scope(self) -> str:
        return "new_club" if self.request.method == "POST" else "api"

    @extend_schema(operation_id="clubs_list", responses=serializers.ClubListSerializer)
    def get(self, request: Request) -> Response:
        """Your clubs."""
        clubs = roster.memberships_of(current_player(request))
        return Response(serializers.ClubListSerializer({"clubs": clubs}).data)

    @extend_schema(request=serializers.NewClubSerializer, responses={201: ClubSerializer})
    def post(self, request: Request) -> Response:
        """Make a club, with you as its organiser. It takes an account."""
        wish = validated(serializers.NewClubSerializer, request.data)
        seat = roster.create_club(current_player(request), **wish)
        return _club(request, seat.club.code, status.HTTP_201_CREATED)


class JoinClubView(APIView):
    @extend_schema(request=serializers.JoiningSerializer, responses=ClubSerializer)
    def post(self, request: Request) -> Response:
        """Join by an invite, as a guest if need be."""
        wish = validated(serializers.JoiningSerializer, request.data)
        return _club(request, roster.join(ensure_player(request), **wish).club.code)


class TakeSeatView(APIView):
    @extend_schema(request=serializers.SeatClaimSerializer, responses=ClubSerializer)
    def post(self, request: Request) -> Response:
        """Use a seat link. The membership and its contest attempts become yours."""
        seat_code = validated(serializers.SeatClaimSerializer, request.data)["seat"]
        return _club(request, seat_links.take_seat(ensure_player(request), seat_code).club.code)


class ClubView(APIView):
    @extend_schema(responses=ClubSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The club, for its members."""
        return _club(request, code)

    @extend_schema(request=serializers.ClubNameSerializer, responses=ClubSerializer)
    def patch(self, request: Request, code: str) -> Response:
        """As an organiser, rename the club."""
        organiser = organiser_or_403(code, current_player(request))
        change = validated(serializers.ClubNameSerializer, request.data)
        roster.rename_club(organiser.user, code, **change)
        return _club(request, code)


class InviteView(APIView):
    @club_action
    def post(self, request: Request, code: str) -> Response:
        """As an organiser, renew the invite. The old one stops working."""
        roster.renew_invite(current_player(request), code)
        return _club(request, code)


class CloseClubView(APIView):
    @club_action
    def post(self, request: Request, code: str) -> Response:
        """As an organiser, close the club for good. Its members can still read it."""
        roster.close_club(current_player(request), code)
        return _club(request, code)


class LeaveClubView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, code: str) -> Response:
        """Give up your seat."""
        roster.leave(current_player(request), code)
        return Response(status=status.HTTP_204_NO_CONTENT)


class MemberView(APIView):
    @extend_schema(request=serializers.MemberChangeSerializer, responses=ClubSerializer)
    def patch(self, request: Request, code: str, member: int) -> Response:
        """As an organiser, rename a member within the club, or give or take the role."""
        organiser = organiser_or_403(code, current_player(request))
        change = validated(serializers.MemberChangeSerializer, request.data)
        roster.change_member(organiser.user, code, member, **change)
        return _club(request, code)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, code: str, member: int) -> Response:
        """As an organiser, remove a member. The current invite does not let them back in."""
        roster.remove_member(current_player(request), code, member)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SeatLinkView(APIView):
    @extend_schema(request=None, responses=serializers.SeatLinkSerializer)
    def post(self, request: Request, code: str, member: int) -> Response:
        """As an organiser, make a one-time link to a member's seat, in place of any other."""
        seat = seat_links.make_seat_link(current_player(request), code, member)
        return Response(serializers.SeatLinkSerializer(seat, context={"request": request}).data)


class DayTableView(APIView):
    @table_query
    @extend_schema(responses=LeaderboardSerializer)
    def get(self, request: Request, code: str, genre: str) -> Response:
        """The members' times on one day's puzzle."""
        return Response(LeaderboardSerializer(tables.day_table(*_table(request, code, genre))).data)


class MonthTableView(APIView):
    @table_query
    @extend_schema(responses=MonthlyTableSerializer)
    def get(self, request: Request, code: str, genre: str) -> Response:
        """The members' points in the month that holds `date`."""
        table = tables.month_table(*_table(request, code, genre))
        return Response(MonthlyTableSerializer(table).data)


class ClubReportView(APIView):
    @extend_schema(responses=serializers.ClubReportSerializer)
    def get(self, request: Request, code: str) -> Response:
        """As an organiser, see each member's levels and solves, and where the group stalls."""
        club = organiser_or_403(code, current_player(request)).club
        figures = {
            "members": report.member_records(club),
            "costly_techniques": report.group_stalls(club),
        }
        return Response(serializers.ClubReportSerializer(figures).data)
