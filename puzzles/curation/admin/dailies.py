from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse

from puzzles.catalog.clock import today
from puzzles.catalog.dailies import DAYS_AHEAD, slot_of
from puzzles.catalog.models import Daily, Pool, Puzzle, PuzzleStatus, Slot, SlotQuerySet
from puzzles.catalog.series import Series
from puzzles.catalog.tasks import schedule_dailies, top_up_pools
from puzzles.curation import calendar, daily_schedule
from puzzles.curation.admin.model_admin import UndeletableAdmin, curator, log, whole_number
from puzzles.curation.admin.slot_form import SlotForm
from puzzles.curation.admin.stale_forms import confirmed
from puzzles.curation.errors import RefusedError
from puzzles.curation.week_patterns import set_pattern
from puzzles.engine.genre import Genre
from puzzles.engine.words import counted
from puzzles.genres import all_genres, genre_names, get_genre
from puzzles.play.fairness import exclusion_at_start
from shakaserver.lib.task_queue import enqueue

CANDIDATES = 12
PAGE = timedelta(weeks=calendar.WEEKS_SHOWN)
FURTHEST = timedelta(days=3650)


@admin.register(Daily)
class DailyAdmin(UndeletableAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<str:genre>/<isodate:day>/", self.day, "day"),
            self.route("<str:genre>/<str:series>/<isodate:day>/", self.day, "day"),
            self.route("<str:genre>/<str:series>/pattern/", self.pattern, "pattern"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require_rights(request)
        genre = _genre(request.GET.get("genre", genre_names()[0]))
        first = _monday_of(request.GET.get("from", ""))
        return self.page(
            request,
            "calendar",
            "Dailies",
            genre=genre,
            genres=all_genres(),
            weeks=calendar.weeks_from(genre, first),
            gaps=(gaps := calendar.coming_gaps(genre)),
            stuck=sum(not gap.is_being_made for gap in gaps),
            running=[series for series in Series if _slots(genre, series).exists()],
            today=today(),
            earlier=first - PAGE,
            later=first + PAGE,
            days_ahead=DAYS_AHEAD,
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """The log links here. A daily is changed only on its day's page, which guards it."""
        self.require_rights(request)
        daily = get_object_or_404(Daily, pk=whole_number(object_id))
        return redirect("admin:catalog_daily_day", daily.genre, daily.series, daily.date)

    def day(
        self, request: HttpRequest, genre: str, day: date, series: str = Series.DAILY
    ) -> HttpResponse:
        rules = _genre(genre)
        series = _series(rules, series)
        day = series.first_day(day)
        if request.method == "POST":
            return self.reschedule(request, rules, series, day)
        daily = daily_schedule.with_starts().running_on(rules, day, series).first()
        pools = Pool.objects.in_use().filter(genre=genre)
        chosen = pools.filter(pk=whole_number(request.GET.get("pool")) or 0)
        pool = chosen.first() or pools.of_kind(rules, slot_of(rules, day, series).kind).first()
        unseen = Puzzle.objects.filter(
            pool=pool, pool__isnull=False, drawn_at=None, status=PuzzleStatus.LIVE
        )
        return self.page(
            request,
            "day",
            f"{rules.title} {series} of {day:%A} {day.day} {day:%B %Y}",
            genre=rules,
            daily=daily,
            is_past=series.last_day(day) < today(),
            pools=pools,
            pool=pool,
            candidates=unseen.order_by("pk")[:CANDIDATES],
        )

    def pattern(self, request: HttpRequest, genre: str, series: str) -> HttpResponse:
        rules = _genre(genre)
        sent = request.POST if request.method == "POST" else None
        forms = [SlotForm(slot, sent) for slot in _slots(rules, _series(rules, series))]
        if not all(form.is_valid() for form in forms):
            title = f"The {rules.title} {series} through the week"
            return self.page(request, "pattern", title, genre=rules, forms=forms)
        changes = {form.slot: form.kind for form in forms if form.kind != form.slot.kind}
        cleared = set_pattern(changes)
        for slot, (size, difficulty) in changes.items():
            log(request, [slot], f"Set to {size.label} {difficulty}.")
        enqueue(schedule_dailies.delay)
        enqueue(top_up_pools.delay)
        said = f"Changed {counted(len(changes), 'weekday')}."
        if cleared:
            said += f" {counted(cleared, 'coming day')} will draw a new puzzle."
        messages.success(request, said)
        return redirect(reverse("admin:catalog_daily_changelist", query={"genre": genre}))

    def reschedule(
        self, request: HttpRequest, genre: Genre, series: Series, day: date
    ) -> HttpResponse:
        before = Daily.objects.running_on(genre, day, series).first()
        try:
            daily, done = _change(request, genre, series, day)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        log(request, [daily], f"{done} puzzle {daily.puzzle_id}.")
        said = f"{done} puzzle {daily.puzzle_id} for the {daily}."
        if before and before.puzzle_id != daily.puzzle_id:
            said += f" It takes the place of puzzle {before.puzzle_id}."
        is_live = daily.puzzle.status == PuzzleStatus.LIVE
        if is_live and exclusion_at_start(curator(request), daily.puzzle):
            said += " You have seen its solution, so you are unranked on that day."
        messages.success(request, said)
        start = today() if day - today() < PAGE - timedelta(days=7) else day
        return redirect(
            reverse(
                "admin:catalog_daily_changelist", query={"genre": genre.name, "from": str(start)}
            )
        )


def _change(request: HttpRequest, genre: Genre, series: Series, day: date) -> tuple[Daily, str]:
    if "swap" in request.POST:
        daily = daily_schedule.swap(genre, series, day, confirmed(request))
        if daily.puzzle.status == PuzzleStatus.LIVE:
            return daily, "Swapped in"
        enqueue(top_up_pools.delay)
        return daily, "Ordered a board to replace"
    if "unpin" in request.POST:
        return daily_schedule.unpin(genre, series, day), "Unpinned"
    number = whole_number(request.POST.get("pin"))
    if number is None:
        raise RefusedError("Give the number of a puzzle, as the gallery shows it.")
    return daily_schedule.pin(genre, series, day, number, confirmed(request)), "Pinned"


def _genre(name: str) -> Genre:
    if name not in genre_names():
        raise Http404
    return get_genre(name)


def _slots(genre: Genre, series: str) -> SlotQuerySet:
    return Slot.objects.filter(genre=genre.name, series=series)


def _series(genre: Genre, name: str) -> Series:
    if name not in Series.values or not _slots(genre, name).exists():
        raise Http404
    return Series(name)


def _monday_of(text: str) -> date:
    day = today()
    with suppress(ValueError):
        day = min(max(date.fromisoformat(text), day - FURTHEST), day + FURTHEST)
    return day - timedelta(days=day.weekday())
