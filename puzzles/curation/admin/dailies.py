from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse

from puzzles.catalog.clock import today
from puzzles.catalog.dailies import DAYS_AHEAD
from puzzles.catalog.models import Daily, Pool, PuzzleStatus
from puzzles.catalog.stock import pool_for
from puzzles.curation import daily_schedule
from puzzles.curation.admin.model_admin import UndeletableAdmin, curator, log, whole_number
from puzzles.curation.admin.stale_forms import confirmed
from puzzles.curation.errors import RefusedError
from puzzles.engine.genre import Genre
from puzzles.genres import all_genres, genre_names, get_genre
from puzzles.play.fairness import exclusion_at_start

CANDIDATES = 12
PAGE = timedelta(weeks=daily_schedule.WEEKS_SHOWN)
FURTHEST = timedelta(days=3650)


@admin.register(Daily)
class DailyAdmin(UndeletableAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [self.route("<str:genre>/<isodate:day>/", self.day, "day"), *super().get_urls()]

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
            days=daily_schedule.days_from(genre, first),
            today=today(),
            earlier=first - PAGE,
            later=first + PAGE,
            days_ahead=DAYS_AHEAD,
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """The log links here. A daily is changed only on its day's page, which guards it."""
        self.require_rights(request)
        daily = get_object_or_404(Daily, pk=whole_number(object_id))
        return redirect("admin:catalog_daily_day", daily.genre, daily.date)

    def day(self, request: HttpRequest, genre: str, day: date) -> HttpResponse:
        rules = _genre(genre)
        if request.method == "POST":
            return self.reschedule(request, rules, day)
        daily = daily_schedule.with_starts().running_on(rules, day).first()
        pools = Pool.objects.filter(genre=genre)
        pool = pools.filter(pk=whole_number(request.GET.get("pool")) or 0).first()
        pool = pool or pool_for(rules, rules.lineup.daily)
        unseen = pool.puzzles.filter(drawn_at=None, status=PuzzleStatus.LIVE)
        return self.page(
            request,
            "day",
            f"{rules.title} daily of {day:%A} {day.day} {day:%B %Y}",
            genre=rules,
            daily=daily,
            is_past=day < today(),
            pools=pools,
            pool=pool,
            candidates=unseen.order_by("pk")[:CANDIDATES],
        )

    def reschedule(self, request: HttpRequest, genre: Genre, day: date) -> HttpResponse:
        before = Daily.objects.running_on(genre, day).first()
        try:
            daily, done = _change(request, genre, day)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        log(request, [daily], f"{done} puzzle {daily.puzzle_id}.")
        said = f"{done} puzzle {daily.puzzle_id} for the {daily}."
        if before and before.puzzle_id != daily.puzzle_id:
            said += f" It takes the place of puzzle {before.puzzle_id}."
        if exclusion_at_start(curator(request), daily.puzzle):
            said += " You have seen its solution, so you are unranked on that day."
        messages.success(request, said)
        calendar = reverse("admin:catalog_daily_changelist")
        start = today() if day - today() < PAGE - timedelta(days=7) else day
        return redirect(f"{calendar}?genre={genre.name}&from={start}")


def _change(request: HttpRequest, genre: Genre, day: date) -> tuple[Daily, str]:
    if "swap" in request.POST:
        return daily_schedule.swap(genre, day, confirmed(request)), "Swapped in"
    if "unpin" in request.POST:
        return daily_schedule.unpin(genre, day), "Unpinned"
    number = whole_number(request.POST.get("pin"))
    if number is None:
        raise RefusedError("Give the number of a puzzle, as the gallery shows it.")
    return daily_schedule.pin(genre, day, number, confirmed(request)), "Pinned"


def _genre(name: str) -> Genre:
    if name not in genre_names():
        raise Http404
    return get_genre(name)


def _monday_of(text: str) -> date:
    day = today()
    with suppress(ValueError):
        day = min(max(date.fromisoformat(text), day - FURTHEST), day + FURTHEST)
    return day - timedelta(days=day.weekday())
