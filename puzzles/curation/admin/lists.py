"""The desk's plain lists: collections, links, reports, outliers, daily results and the log."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, reverse
from django.utils.html import format_html

from puzzles.catalog.models import Collection, ShareLink
from puzzles.curation import statistics, tasks
from puzzles.curation.admin import decisions
from puzzles.curation.admin.base import DeskAdmin, UndeletableAdmin, log, log_general
from puzzles.curation.admin.filters import DailyGenreFilter, OpenFilter, PuzzleGenreFilter
from puzzles.curation.curators import RIGHTS
from puzzles.curation.feedback import close_reports
from puzzles.curation.models import Action, Outlier, Report, Result
from puzzles.engine.words import counted
from puzzles.play import fairness
from puzzles.play.models import Exclusion
from puzzles.play.results import format_duration
from shakaserver.lib.task_queue import enqueue


@admin.display(description="puzzle")
def thumbnail(row: Report | Outlier) -> str:
    return render_to_string("curation/parts/card.html", {"puzzle": row.puzzle})


def _apply(
    request: HttpRequest,
    rows: QuerySet[Any],
    fits: Q,
    change: Callable[[Any], int],
    done: str,
    why_not: str,
) -> None:
    """Change the rows that an action fits, log those alone, and account for the others."""
    asked, fitting, noun = rows.count(), list(rows.filter(fits)), str(rows.model._meta.model_name)
    change(rows.filter(fits))
    log(request, fitting, f"{done}.")
    if fitting:
        messages.success(request, f"{done} {counted(len(fitting), noun)}.")
    if passed := asked - len(fitting):
        messages.warning(request, f"Passed over {counted(passed, noun)}: {why_not}.")


class ListAdmin(DeskAdmin):
    """Rows that are acted on from their list, and have no form."""

    list_display_links = None

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")


@admin.register(Collection)
class CollectionAdmin(DeskAdmin):
    intro = "Sets that players browse. Fill one by importing, or from the gallery."
    list_display = ["name", "slug", "contents"]
    prepopulated_fields = {"slug": ["name"]}
    search_fields = ["name"]
    ordering = ["name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("catalog.add_collection")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.annotate(size=Count("puzzles"))

    def view_on_site(self, collection: Collection) -> str:
        return reverse("collection", args=[collection.slug])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        names = [f"{each}. Its puzzles stay, and so do their share links." for each in objs]
        return names, {"collections": len(names)}, set(), []

    def contents(self, collection: Any) -> str:
        gallery = reverse("admin:catalog_puzzle_changelist")
        link = '<a href="{}?collection__id__exact={}">{}</a>'
        return format_html(link, gallery, collection.pk, counted(collection.size, "puzzle"))


@admin.register(ShareLink)
class ShareLinkAdmin(UndeletableAdmin):
    intro = "The titles and credits that players brought. Each shows only on its own link."
    list_display = ["code", "title", "credit", "puzzle_id"]
    search_fields = ["=code", "title", "credit"]
    ordering = ["-pk"]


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
        decisions.bulk("retire", "Retire their puzzles", "puzzle"),
        decisions.bulk(decisions.VERIFY, "Re-verify their puzzles", "puzzle"),
    ]

    @admin.action(description="Close, and keep their puzzles", permissions=["change"])
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        _apply(request, reports, Q(closed_at=None), close_reports, "Closed", "closed already")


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
    actions = [decisions.bulk("retire", "Retire", "puzzle")]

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
            (player.is_guest, "a guest"),
            (not player.is_active, "a disabled account"),
            (not player.on_leaderboards, "stays off leaderboards"),
        ]
        unranked = ", ".join(reason for applies, reason in reasons if applies)
        return f"unranked: {unranked}" if unranked else "stands"

    @admin.action(description="Strike from the leaderboard", permissions=["change"])
    def strike(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        fits = Q(exclusion__in=["", Exclusion.TOO_FAST])
        _apply(request, results, fits, fairness.strike, "Struck", "off the leaderboard already")

    @admin.action(description="Reinstate", permissions=["change"])
    def reinstate(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        fits = Q(exclusion__in=fairness.REVERSIBLE)
        _apply(request, results, fits, fairness.reinstate, "Reinstated", "not struck or flagged")


@admin.register(Action)
class ActionAdmin(ListAdmin, UndeletableAdmin):
    heading = "Log"
    intro = "Everything that has been done at the desk."
    list_display = ["action_time", "user", "subject", "what"]
    list_select_related = ["user", "content_type"]
    search_fields = ["object_repr", "change_message"]
    ordering = ["-pk"]
    sortable_by = ()

    def has_change_permission(self, request: HttpRequest, obj: Action | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Action]:
        """What is done to accounts is none of a curator's business."""
        return super().get_queryset(request).filter(content_type__app_label__in=list(RIGHTS))

    def subject(self, action: Action) -> str:
        url = None if action.is_deletion() else action.get_admin_url()
        name = action.object_repr
        return format_html('<a href="{}">{}</a>', url, name) if url else name

    def what(self, action: Action) -> str:
        return action.get_change_message() or f"{action.get_action_flag_display()}."
