from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.api.serializers import NameField
from puzzles.catalog.series import Series
from puzzles.clubs.models.clubs import LONGEST_CLUB_NAME, Membership
from puzzles.clubs.roster import members_of
from puzzles.play.api.serializers.records import CostlyTechniqueSerializer


class ClubNameSerializer(serializers.Serializer[Any]):
    name = NameField(LONGEST_CLUB_NAME)


class NewClubSerializer(ClubNameSerializer):
    id = serializers.UUIDField(
        source="request_id", required=False, help_text="A repeated id gives the same club."
    )


class JoiningSerializer(serializers.Serializer[Any]):
    invite = serializers.CharField(max_length=500, help_text="The invite, or its whole link.")
    display_name = NameField(
        required=False, allow_blank=True, help_text="Becomes your display name, unless it is empty."
    )
    allow_namesake = serializers.BooleanField(
        default=True, help_text="If false, a name that a member has gets 409 `name_taken`."
    )


class SeatClaimSerializer(serializers.Serializer[Any]):
    seat = serializers.CharField(max_length=64)


class MemberChangeSerializer(serializers.Serializer[Any]):
    name = NameField(
        required=False, allow_blank=True, help_text="Empty gives back their own display name."
    )
    is_organiser = serializers.BooleanField(required=False)


class TableQuerySerializer(serializers.Serializer[Any]):
    series = serializers.ChoiceField(Series.values, default=Series.DAILY.value)
    date = serializers.DateField(required=False, help_text="Today, if it is left out.")


class ClubMemberSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField(help_text="What an organiser named them, or their display name.")
    is_organiser = serializers.BooleanField()
    is_guest = serializers.BooleanField(source="user.is_guest")
    joined_at = serializers.DateTimeField()


class ClubSummarySerializer(serializers.Serializer[Any]):
    """A club as one membership sees it."""

    code = serializers.CharField(source="club.code")
    name = serializers.CharField(source="club.name")
    closed_at = serializers.DateTimeField(source="club.closed_at", allow_null=True)
    invite = serializers.SerializerMethodField(help_text="Null but for an open club's organisers.")
    you = ClubMemberSerializer(source="*")

    def get_invite(self, viewer: Membership) -> str | None:
        return viewer.club.invite if viewer.is_organiser and not viewer.club.closed_at else None


class ClubSerializer(ClubSummarySerializer):
    members = serializers.SerializerMethodField()

    @extend_schema_field(ClubMemberSerializer(many=True))
    def get_members(self, viewer: Membership) -> Any:
        return ClubMemberSerializer(members_of(viewer.club), many=True).data


class ClubListSerializer(serializers.Serializer[Any]):
    clubs = ClubSummarySerializer(many=True)


class SeatLinkSerializer(serializers.Serializer[Any]):
    seat = serializers.CharField(source="seat_code")
    url = serializers.SerializerMethodField()
    expires_at = serializers.DateTimeField(source="seat_code_expires_at")

    def get_url(self, member: Membership) -> str:
        path = reverse("club-seat", args=[member.seat_code])
        return str(self.context["request"].build_absolute_uri(path))


class MemberRecordSerializer(serializers.Serializer[Any]):
    member = ClubMemberSerializer()
    levels = serializers.DictField(
        child=serializers.IntegerField(), help_text="The highest solved level of each genre."
    )
    solved = serializers.IntegerField(help_text="Dailies of any series, of the last 30 days.")


class ClubReportSerializer(serializers.Serializer[Any]):
    members = MemberRecordSerializer(many=True)
    costly_techniques = CostlyTechniqueSerializer(many=True)
