"""The pages on which one player plays."""

from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.guests import current_player
from frontend.views.decorators import page
from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily
from puzzles.catalog.offers import offer_of
from puzzles.drills.progress import tutorials_to_offer
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.play.api.serializers.games import AttemptSerializer
from puzzles.play.models import Attempt, Mode
from puzzles.play.start import daily_attempt
from puzzles.rooms.snapshots import room_code_of


@page
def daily(request: HttpRequest, genre: Genre, day: date | None = None) -> HttpResponse:
    """The clock runs from the first sight of the clues, so they wait behind a Start button."""
    if day == today():
        return redirect("daily", genre.name)
    if attempt := daily_attempt(current_player(request), genre, day or today()):
        return _game_page(request, attempt)
    shown = day or today()
    scheduled = Daily.objects.select_related("puzzle").running_on(genre, shown).first()
    if day and (scheduled is None or day > today()):
        raise Http404
    kind = scheduled.puzzle.kind if scheduled else genre.lineup.daily
    start = {"genre": genre.name, "mode": Mode.DAILY} | ({"date": str(day)} if day else {})
    cover = {"day": shown, "is_past": day is not None, "rank_at_stake": not day, "start": start}
    cover["offers_tutorial"] = genre in tutorials_to_offer(current_player(request))
    overnight = None if day else _left_overnight(request, genre)
    return _render(request, genre, kind, _free_play(genre, kind), cover | {"overnight": overnight})


@page
def play(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    attempts = Attempt.objects.of(current_player(request)).in_full()
    attempt = get_object_or_404(attempts, pk=attempt_id)
    if code := room_code_of(attempt):
        return redirect("room", code)
    return _game_page(request, attempt)


def _left_overnight(request: HttpRequest, genre: Genre) -> Attempt | None:
    """Yesterday's daily, if the player began it on its day and has not finished it."""
    attempt = daily_attempt(current_player(request), genre, today() - timedelta(days=1))
    return attempt if attempt and _is_overtaken(attempt) else None


def _is_overtaken(attempt: Attempt) -> bool:
    """Whether a newer daily has come out during this one, which still counts for its date."""
    daily = attempt.daily
    return daily is not None and daily.date < today() and attempt.on_the_day and not attempt.closed


def _game_page(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    puzzle = attempt.puzzle
    game = {
        "attempt": attempt,
        "attempt_data": AttemptSerializer(attempt).data,
        "overtaken": _is_overtaken(attempt),
        "rank_at_stake": attempt.on_the_day and not attempt.exclusion,
    }
    return _render(request, puzzle.rules, puzzle.kind, _another_like(attempt), game)


def _render(
    request: HttpRequest, genre: Genre, kind: Kind, another: dict[str, Any], more: dict[str, Any]
) -> HttpResponse:
    solves = Attempt.objects.of(current_player(request)).solved().filter(puzzle__genre=genre.name)
    context = {"genre": genre, "kind": kind, "another": another, "newcomer": not solves.exists()}
    return render(request, "game/page.html", context | more)


def _another_like(attempt: Attempt) -> dict[str, Any]:
    """The request behind New Puzzle."""
    genre = attempt.puzzle.rules
    if attempt.mode == Mode.LEVEL:
        return {"genre": genre.name, "mode": Mode.LEVEL, "level": attempt.level}
    if attempt.mode == Mode.PRACTICE:
        return {"genre": genre.name, "mode": Mode.PRACTICE, "technique": attempt.technique}
    return _free_play(genre, attempt.puzzle.kind)


def _free_play(genre: Genre, kind: Kind) -> dict[str, Any]:
    size, difficulty = offer_of(genre).nearest(kind)
    return {"genre": genre.name, "mode": Mode.FREE, "size": str(size), "difficulty": difficulty}
