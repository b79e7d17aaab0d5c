from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from puzzles.curation.admin.filters import DailyGenreFilter
from puzzles.curation.admin.model_admin import (
    ListAdmin,
    UndeletableAdmin,
    apply_where_it_fits,
)
from puzzles.curation.models import Result
from puzzles.play import fairness
from puzzles.play.models import Exclusion
from puzzles.play.results import format_duration


@admin.register(Result)
class ResultAdmin(ListAdmin, UndeletableAdmin):
    heading = "Results"
    intro = "Solved dailies. A flagged or struck one is off its leaderboard, but keeps its streak."
    list_display = ["player", "daily", "time", "hints_used", "standing", "started_at"]
    list_select_related = ["player", "daily"]
    list_filter = ["exclusion", DailyGenreFilter, ("daily__date", admin.DateFieldListFilter)]
    search_fields = ["=player__username"]
    search_help_text = "A player’s whole name."
    ordering = ["-started_at"]
    arrival_field = "solved_at"
    actions = ["strike", "reinstate"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return super().get_queryset(request).filter(daily__isnull=False, solve_ms__isnull=False)

    def get_sortable_by(self, request: HttpRequest) -> list[Any]:
        # Sorting every result there has ever been would take seconds.
        return ["started_at", "time"] if "daily__date__gte" in request.GET else ["started_at"]

    @admin.display(ordering="solve_ms")
    def time(self, result: Result) -> str:
        return format_duration(result.elapsed_ms)

    def standing(self, result: Any) -> str:
        """Whether it is on its leaderboard, or every reason that it is not."""
        player = result.player
        reasons = [
            (result.exclusion, result.get_exclusion_display()),
            (result.puzzle_id != result.daily.puzzle_id, "its daily was replaced"),
            (not result.on_the_day, "begun on a later day"),
            (result.hints_used, "took hints"),
            (result.nudged, "took a nudge"),
            (player.is_guest, "a guest"),
            (not player.is_active, "a disabled account"),
            (not player.on_leaderboards, "stays off leaderboards"),
        ]
        unranked = ", ".join(reason for applies, reason in reasons if applies)
        return f"unranked: {unranked}" if unranked else "stands"

    @admin.action(description="Strike from the leaderboard", permissions=["change"])
    def strike(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        fits = Q(exclusion__in=["", Exclusion.TOO_FAST])
        apply_where_it_fits(
            request, results, fits, fairness.strike, "Struck", "off the leaderboard already"
        )

    @admin.action(description="Reinstate", permissions=["change"])
    def reinstate(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        fits = Q(exclusion__in=fairness.REVERSIBLE)
        apply_where_it_fits(
            request, results, fits, fairness.reinstate, "Reinstated", "not struck or flagged"
        )
