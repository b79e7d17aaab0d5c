"""The calendar of past dailies, and each day's leaderboard."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.guests import current_player
from frontend.charts import histogram_columns
from frontend.views.decorators import page
from puzzles.catalog.clock import today
from puzzles.engine.genre import Genre
from puzzles.play import leaderboards
from puzzles.play.calendar import Day, first_daily_date, month_of_dailies
from puzzles.play.streaks import streak_of

DAY = timedelta(days=1)
WEEK_LENGTH = 7


@page
def calendar(request: HttpRequest, genre: Genre) -> HttpResponse:
    player, first, last = current_player(request), first_daily_date(), today()
    try:
        month = date.fromisoformat(request.GET.get("month", f"{last:%Y-%m}") + "-01")
    except ValueError:
        raise Http404 from None
    if not first.replace(day=1) <= month <= last:
        raise Http404
    days = month_of_dailies(player, genre, month)
    context = {
        "genre": genre,
        "today": last,
        "month": month,
        "weeks": _in_weeks(days),
        "streak": streak_of(player, genre),
        "earlier": month - DAY if month > first else None,
        "later": days[-1].date + DAY if days[-1].date < last else None,
    }
    return render(request, "dailies/calendar.html", context)


@page
def leaderboard(request: HttpRequest, genre: Genre, day: date | None = None) -> HttpResponse:
    first, last = first_daily_date(), today()
    day = day or last
    if not first <= day <= last:
        raise Http404
    board = leaderboards.leaderboard(current_player(request), genre, day)
    context = {
        "genre": genre,
        "board": board,
        "columns": histogram_columns(board.histogram),
        "listed": any(entry.is_you for entry in board.entries),
        "earlier": day - DAY if day > first else None,
        "later": day + DAY if day < last else None,
    }
    return render(request, "dailies/leaderboard.html", context)


def _in_weeks(days: list[Day]) -> list[list[Day | None]]:
    """Rows from Monday to Sunday, with gaps outside the month."""
    cells: list[Day | None] = [None] * days[0].date.weekday()
    cells += days
    cells += [None] * (-len(cells) % WEEK_LENGTH)
    return [cells[start : start + WEEK_LENGTH] for start in range(0, len(cells), WEEK_LENGTH)]
