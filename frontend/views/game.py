"""The pages on which one player plays."""

from datetime import date
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.guests import current_player
from frontend.views.contests import board_context, refuse_moved_board
from frontend.views.decorators import page
from frontend.views.visitor_cache import render_shared
from puzzles.catalog.clock import day_end, today
from puzzles.catalog.dailies import assign_daily
from puzzles.catalog.errors import SeriesNotReadyError
from puzzles.catalog.models import Daily, PuzzleSource, PuzzleStatus, Slot
from puzzles.catalog.offers import offer_of
from puzzles.catalog.series import Series
from puzzles.catalog.tasks import hurrying_empty_pools
from puzzles.drills.progress import tutorials_to_offer
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.play.api.serializers.games import AttemptSerializer
from puzzles.play.fairness import is_secret
from puzzles.play.models import Attempt, Mode
from puzzles.play.start import daily_attempt
from puzzles.rooms.snapshots import room_code_of


@page
def daily(
    request: HttpRequest, genre: Genre, day: date | None = None, series: Series = Series.DAILY
) -> HttpResponse:
    """The clock runs from the first sight of the clues, so they wait behind a Start button."""
    shown, running = series.first_day(day or today()), series.first_day(today())
    if day and shown == running:
        return redirect(series.value, genre.name)
    if attempt := daily_attempt(current_player(request), genre, shown, series):
        return _game_page(request, attempt)
    scheduled = Daily.objects.select_related("puzzle").running_on(genre, shown, series).first()
    if day and (scheduled is None or shown > running):
        raise Http404
    kind = (
        scheduled.puzzle
        if scheduled
        else get_object_or_404(Slot.objects.running_on(genre, shown, series))
    ).kind
    start = {"genre": genre.name, "mode": Mode.DAILY} | ({"date": str(day)} if day else {})
    cover = {"day": shown, "is_past": day is not None, "rank_at_stake": not day, "start": start}
    if series != Series.DAILY:
        start["series"] = series
        cover["sealed_until"] = None if day else day_end(series.last_day(shown))
        cover["rank_at_stake"] = False
        if not day and not (scheduled and scheduled.puzzle.status == PuzzleStatus.LIVE):
            cover["delay"] = _order(genre, shown, series)
    if scheduled and day and scheduled.puzzle.opens_by_link and not is_secret(scheduled.puzzle):
        cover["pictured"] = scheduled.puzzle.code
    if scheduled and scheduled.puzzle.source == PuzzleSource.SETTER:
        cover["credit"] = scheduled.puzzle.credit
    cover["series"] = series
    cover["offers_tutorial"] = genre in tutorials_to_offer(current_player(request))
    overnight = None if day else _left_overnight(request, genre, series)
    another = _free_play(genre, kind) if day else None
    return _render(request, genre, kind, another, cover | {"overnight": overnight})


@page
def play(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    attempts = Attempt.objects.of(current_player(request)).in_full()
    attempt = attempts.filter(pk=attempt_id).first()
    if attempt is None:
        refuse_moved_board(attempt_id, current_player(request))
        raise Http404
    if code := room_code_of(attempt):
        return redirect("room", code)
    return _game_page(request, attempt)


def _order(genre: Genre, day: date, series: Series) -> str:
    """Have a challenge or a giant scheduled, or else made first. Return why it is not ready."""
    try:
        with hurrying_empty_pools():
            assign_daily(genre, day, series)
    except SeriesNotReadyError as error:
        return str(error.detail)
    return ""


def _left_overnight(request: HttpRequest, genre: Genre, series: Series) -> Attempt | None:
    """The series' last puzzle, if the player began it in its time and has not finished it."""
    attempt = daily_attempt(current_player(request), genre, today() - series.span, series)
    return attempt if attempt and _is_overtaken(attempt) else None


def _is_overtaken(attempt: Attempt) -> bool:
    """Whether a newer daily has come out during this one, which still counts for its date."""
    daily = attempt.daily
    return daily is not None and daily.is_over and attempt.on_the_day and not attempt.closed


def _game_page(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    puzzle = attempt.puzzle
    game = {
        "attempt": attempt,
        "attempt_data": AttemptSerializer(attempt).data,
        "sealed_until": attempt.sealed_until if attempt.sealed and not attempt.closed else None,
        "overtaken": _is_overtaken(attempt),
        "rank_at_stake": attempt.on_the_day and not attempt.exclusion,
        **board_context(attempt),
    }
    return _render(request, puzzle.rules, puzzle.kind, _another_like(attempt), game)


def _render(
    request: HttpRequest,
    genre: Genre,
    kind: Kind,
    another: dict[str, Any] | None,
    more: dict[str, Any],
) -> HttpResponse:
    solves = Attempt.objects.of(current_player(request)).solved().filter(puzzle__genre=genre.name)
    context = {"genre": genre, "kind": kind, "another": another, "newcomer": not solves.exists()}
    template = "contests/board.html" if "contest" in more else "game/page.html"
    return render_shared(request, template, context | more)


def _another_like(attempt: Attempt) -> dict[str, Any] | None:
    """The request behind New puzzle. A running daily has none, since its clock would run on."""
    if attempt.daily and not attempt.daily.is_over:
        return None
    genre = attempt.puzzle.rules
    if attempt.mode == Mode.LEVEL:
        return {"genre": genre.name, "mode": Mode.LEVEL, "level": attempt.level}
    if attempt.mode == Mode.PRACTICE:
        return {"genre": genre.name, "mode": Mode.PRACTICE, "technique": attempt.technique}
    return _free_play(genre, attempt.puzzle.kind)


def _free_play(genre: Genre, kind: Kind) -> dict[str, Any]:
    size, difficulty = offer_of(genre).nearest(kind)
    return {"genre": genre.name, "mode": Mode.FREE, "size": str(size), "difficulty": difficulty}
