"""Puzzles that may be faulty: those that players reported, and those whose times are outliers."""

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern

from puzzles.curation import statistics, tasks
from puzzles.curation.admin import puzzle_actions
from puzzles.curation.admin.filters import OpenFilter, PuzzleGenreFilter
from puzzles.curation.admin.model_admin import (
    ListAdmin,
    UndeletableAdmin,
    apply_where_it_fits,
    log_general,
)
from puzzles.curation.feedback import close_reports
from puzzles.curation.models import Outlier, Report
from puzzles.play.results import format_duration
from shakaserver.lib.task_queue import enqueue


@admin.display(description="puzzle")
def thumbnail(row: Report | Outlier) -> str:
    return render_to_string("curation/parts/card.html", {"puzzle": row.puzzle})


@admin.register(Report)
class ReportAdmin(ListAdmin):
    intro = "A reported puzzle also waits in the review queue. Deciding on it closes its reports."
    list_display = [thumbnail, "reason", "note", "player", "created_at"]
    list_select_related = ["puzzle", "player"]
    list_filter = [OpenFilter, "reason", PuzzleGenreFilter]
    ordering = ["-pk"]
    arrival_field = "created_at"
    actions = [
        "close",
        puzzle_actions.bulk("retire", "Retire their puzzles", "puzzle"),
        puzzle_actions.bulk(puzzle_actions.VERIFY, "Re-verify their puzzles", "puzzle"),
    ]

    @admin.action(description="Close, and keep their puzzles", permissions=["change"])
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        apply_where_it_fits(
            request, reports, Q(closed_at=None), close_reports, "Closed", "closed already"
        )


@admin.register(Outlier)
class OutlierAdmin(ListAdmin, UndeletableAdmin):
    change_list_template = "curation/outliers.html"
    intro = (
        f"Puzzles with {statistics.MIN_SOLVES} or more unhinted solves whose median time is at "
        f"least {statistics.FAR:g} times longer or shorter than is usual for their size and grade. "
        "They are measured every hour."
    )
    list_display = [thumbnail, "verdict", "median_time", "usual_time", "solves"]
    list_select_related = ["puzzle"]
    list_filter = [PuzzleGenreFilter]
    ordering = ["-factor"]
    actions = [puzzle_actions.bulk("retire", "Retire", "puzzle")]

    def get_urls(self) -> list[URLPattern]:
        return [self.route("measure/", self.measure, "measure"), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Outlier]:
        return statistics.live_outliers()

    def measure(self, request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            enqueue(tasks.find_outliers.delay)
            log_general(request, Outlier, "Asked to measure the times now.")
            messages.success(request, "A worker is measuring the times. Reload in a moment.")
        return redirect("admin:curation_outlier_changelist")

    @admin.display(ordering="factor")
    def verdict(self, outlier: Outlier) -> str:
        way = "slower" if outlier.median_ms > outlier.usual_ms else "quicker"
        return f"{outlier.factor:.1f}× {way}"

    @admin.display(ordering="median_ms")
    def median_time(self, outlier: Outlier) -> str:
        return format_duration(outlier.median_ms)

    @admin.display(ordering="usual_ms")
    def usual_time(self, outlier: Outlier) -> str:
        return format_duration(outlier.usual_ms)
