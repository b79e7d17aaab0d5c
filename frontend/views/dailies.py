"""Each series' calendar and leaderboards, and the challenge's monthly table."""

from datetime import date, timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.guests import current_player
from frontend.charts import histogram_columns
from frontend.views.decorators import page
from puzzles.catalog.clock import today
from puzzles.catalog.series import Series, series_of
from puzzles.engine.genre import Genre
from puzzles.play import leaderboards, monthly_table
from puzzles.play.calendar import Day, first_daily_date, month_of_dailies
from puzzles.play.streaks import streak_of

DAY = timedelta(days=1)
WEEK_LENGTH = 7


@page
def calendar(request: HttpRequest, genre: Genre) -> HttpResponse:
    player, series = current_player(request), series_asked_for(request, genre)
    pager = month_pager(request, series)
    days = month_of_dailies(player, genre, pager["month"], series)
    context = {
        "genre": genre,
        "series": series,
        "today": series.first_day(today()),
        "weeks": [[day] for day in days] if series == Series.GIANT else _in_weeks(days),
        "streak": streak_of(player, genre),
    }
    return render(request, "dailies/calendar.html", context | pager)


@page
def leaderboard(request: HttpRequest, genre: Genre, day: date | None = None) -> HttpResponse:
    series = series_asked_for(request, genre)
    pager = day_pager(series, day or today())
    board = leaderboards.leaderboard(current_player(request), genre, pager["day"], series)
    context = {
        "genre": genre,
        "series": series,
        "board": board,
        "columns": histogram_columns(board.histogram),
        "listed": any(entry.is_you for entry in board.entries),
    }
    return render(request, "dailies/leaderboard.html", context | pager)


@page
def monthly(request: HttpRequest, genre: Genre) -> HttpResponse:
    pager = month_pager(request, Series.CHALLENGE)
    table = monthly_table.monthly_table(current_player(request), genre, pager["month"])
    context = {"genre": genre, "table": table, "days_counted": monthly_table.DAYS_COUNTED}
    return render(request, "dailies/monthly_table.html", context | pager)


def series_asked_for(request: HttpRequest, genre: Genre) -> Series:
    name = request.GET.get("series", Series.DAILY)
    if name not in series_of(genre):
        raise Http404
    return Series(name)


def day_pager(series: Series, day: date) -> dict[str, Any]:
    """The date of the puzzle that runs on a day, and those of its neighbours."""
    first, last = first_daily_date(series), series.first_day(today())
    day = series.first_day(day)
    if not first <= day <= last:
        raise Http404
    return {
        "day": day,
        "earlier": day - series.span if day > first else None,
        "later": day + series.span if day < last else None,
    }


def month_pager(request: HttpRequest, series: Series) -> dict[str, Any]:
    """The month that is asked for, and a day in each neighbour that the series reaches."""
    first, last = first_daily_date(series), today()
    try:
        month = date.fromisoformat(request.GET.get("month", f"{last:%Y-%m}") + "-01")
    except ValueError:
        raise Http404 from None
    if not first.replace(day=1) <= month <= last:
        raise Http404
    following = (month + 31 * DAY).replace(day=1)
    return {
        "month": month,
        "earlier": month - DAY if month > first else None,
        "later": following if following <= last else None,
    }


def _in_weeks(days: list[Day]) -> list[list[Day | None]]:
    """Rows from Monday to Sunday, with gaps outside the month."""
    cells: list[Day | None] = [None] * days[0].date.weekday()
    cells += days
    cells += [None] * (-len(cells) % WEEK_LENGTH)
    return [cells[start : start + WEEK_LENGTH] for start in range(0, len(cells), WEEK_LENGTH)]
