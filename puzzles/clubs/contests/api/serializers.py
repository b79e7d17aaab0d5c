from datetime import UTC
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from accounts.api.serializers import NameField
from puzzles.catalog.api.fields import GenreField, GradeField, GridField, SizeField
from puzzles.catalog.offers import offer_of
from puzzles.clubs.contests import creation
from puzzles.clubs.contests.controls import MOST_EXTRA_MINUTES
from puzzles.clubs.models import ContestState
from puzzles.clubs.models.contests import LONGEST_TITLE
from puzzles.engine.errors import RecipeError
from puzzles.engine.guide import Kind

LONGEST_LIMIT = creation.LONGEST_WINDOW.days * 24 * 60
LARGEST_ID = 2**63 - 1
PUZZLE_COUNT = gettext_lazy("A contest has from 1 to 12 puzzles.")


class ContestChoiceSerializer(serializers.Serializer[Any]):
    """A fresh puzzle by its kind, or one from a collection or a share link by its code."""

    genre = GenreField(required=False)
    size = SizeField(required=False)
    difficulty = GradeField(required=False)
    code = serializers.SlugField(required=False, max_length=16)
    points = serializers.IntegerField(min_value=1, max_value=creation.MOST_POINTS, default=1)

    def validate(self, given: dict[str, Any]) -> Any:
        if given.keys() == {"code", "points"}:
            return creation.Choice(**given)
        if given.keys() != {"genre", "size", "difficulty", "points"}:
            raise serializers.ValidationError(
                _("Give either a puzzle’s genre, size and difficulty, or its share code.")
            )
        try:
            pool = offer_of(given["genre"]).pool(Kind(given["size"], given["difficulty"]))
        except RecipeError as error:
            raise serializers.ValidationError(str(error)) from None
        return creation.Choice(pool, points=given["points"])


class NewContestSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(required=False, help_text="Repeating it makes no second contest.")
    title = NameField(LONGEST_TITLE)
    opens_at = serializers.DateTimeField(default_timezone=UTC)
    closes_at = serializers.DateTimeField(default_timezone=UTC)
    minutes = serializers.IntegerField(min_value=1, max_value=LONGEST_LIMIT)
    hide_standings = serializers.BooleanField(default=False)
    puzzles = serializers.ListSerializer[Any](
        child=ContestChoiceSerializer(),
        min_length=1,
        max_length=creation.MOST_PUZZLES,
        error_messages={"min_length": PUZZLE_COUNT, "max_length": PUZZLE_COUNT},
    )

    def validate(self, terms: dict[str, Any]) -> dict[str, Any]:
        opens, closes, now = terms["opens_at"], terms["closes_at"], timezone.now()
        if closes <= opens:
            raise serializers.ValidationError(_("A contest must close after it opens."))
        if closes <= now:
            raise serializers.ValidationError(_("The closing time has already passed."))
        if closes - opens > creation.LONGEST_WINDOW:
            raise serializers.ValidationError(_("A contest can be open for 31 days at most."))
        if opens - now > creation.FURTHEST_AHEAD:
            raise serializers.ValidationError(_("A contest must open within a year."))
        return terms


class ContestPuzzleSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    genre = GenreField(source="puzzle.genre")
    size = SizeField(source="puzzle.size")
    difficulty = serializers.CharField(source="puzzle.difficulty")
    points = serializers.IntegerField()
    fresh = serializers.BooleanField(
        source="is_fresh", help_text="If not, it stays playable elsewhere during the contest."
    )
    void = serializers.BooleanField()


class PreviewedPuzzleSerializer(ContestPuzzleSerializer):
    grid = GridField(source="puzzle.grid")


class ContestSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    club = serializers.CharField(
        source="club.code", allow_null=True, help_text="Null if it is open to the whole site."
    )
    title = serializers.CharField()
    state = serializers.ChoiceField(ContestState.values)
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField(help_text="Later than `closes_at` after an extension.")
    minutes = serializers.IntegerField()
    starts_together = serializers.BooleanField()
    hide_standings = serializers.BooleanField()
    puzzles = ContestPuzzleSerializer(many=True)


class ContestStartSerializer(serializers.Serializer[Any]):
    attempts = serializers.ListField(child=serializers.UUIDField())


class ExtraTimeSerializer(serializers.Serializer[Any]):
    member = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    entrant = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    minutes = serializers.IntegerField(
        min_value=0, max_value=MOST_EXTRA_MINUTES, help_text="In all, not on top of earlier ones."
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("member" in given) == ("entrant" in given):
            raise serializers.ValidationError(_("Choose one player to give the time to."))
        return given


class VoidSerializer(serializers.Serializer[Any]):
    puzzle = serializers.IntegerField(min_value=1, max_value=creation.MOST_PUZZLES)
    void = serializers.BooleanField(default=True)


# The rest only describe what `status.py` builds, since a crowd's rows are too many to serialize.


class ContestRowSerializer(serializers.Serializer[Any]):
    entrant = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True, help_text="Null if unofficial or hidden.")
    name = serializers.CharField(help_text="Empty if deleted, or kept off public tables.")
    account = serializers.CharField(help_text="The name that they sign in with. Empty in a club.")
    deleted = serializers.BooleanField()
    unofficial = serializers.BooleanField()
    points = serializers.IntegerField()
    solved = serializers.IntegerField()
    time_ms = serializers.IntegerField(allow_null=True, help_text="To their last solve.")
    times_ms = serializers.ListField(child=serializers.IntegerField(allow_null=True))
    extra_minutes = serializers.IntegerField(
        allow_null=True, help_text="Null in the standings, except for organisers."
    )


class ContestSeatSerializer(ContestRowSerializer):
    extra_minutes = serializers.IntegerField()
    deadline = serializers.DateTimeField()


class ContestReportSerializer(serializers.Serializer[Any]):
    now = serializers.DateTimeField()
    state = serializers.ChoiceField(ContestState.values)
    closes_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField()
    in_extra_time = serializers.BooleanField(help_text="Only an extension is keeping it open.")
    hidden = serializers.BooleanField()
    void = serializers.ListField(child=serializers.IntegerField())
    started = serializers.IntegerField(help_text="How many players have started.")
    you = ContestSeatSerializer(allow_null=True)
    standings = ContestRowSerializer(many=True)
