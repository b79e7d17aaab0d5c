"""The monthly table, which adds up one genre's challenges, or in a club any series.

A ranked solve scores 100, less half the percentage of the day's ranked solvers who were faster.
A player's best 25 days count.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily
from puzzles.catalog.series import Series
from puzzles.engine.genre import Genre
from puzzles.play.leaderboards import CROWDED, SHOWN, Players, rank_of, ranked
from puzzles.play.models import Attempt, Exclusion

MOST_POINTS = 100
SPEED_POINTS = 50
DAYS_COUNTED = 25

TABLE_LAG_SECONDS = 60
PAST_DAY_LAG_SECONDS = 30 * 60


@dataclass(frozen=True)
class Score:
    """`days` is the number of ranked solves, counted or not."""

    rank: int
    name: str
    points: int
    days: int
    is_you: bool
    display_name: str
    player_id: int


@dataclass(frozen=True)
class MonthlyTable:
    genre: str
    month: date
    total: int
    entries: list[Score]
    you: Score | None


class Totals(NamedTuple):
    """Columns, with the leader first. Arrays are quick to read from the cache."""

    players: Sequence[int]
    points: Sequence[int]
    days: Sequence[int]


def monthly_table(
    player: User | None,
    genre: Genre,
    month: date,
    among: Players | None = None,
    series: Series = Series.CHALLENGE,
) -> MonthlyTable:
    """The table of the month that holds `month`. With `among`, those players score on their own."""
    month = month.replace(day=1)
    begun = Daily.objects.of_series(genre, series).filter(date__lte=today())
    dailies = list(begun.filter(date__year=month.year, date__month=month.month))
    if among is None:
        totals = _site_totals(dailies, f"monthly:{genre.name}:{series}:{month}")
        # Cached totals may still have someone who has since left, or opted out.
        scorers, shown = User.objects.filter(is_active=True, on_leaderboards=True), SHOWN
    else:
        totals = _add_up([_day_points(daily, among) for daily in dailies])
        scorers, shown = among, len(totals.players)
    own = [totals.players.index(player.pk)] if player and player.pk in totals.players else []
    places = sorted({*range(min(shown, len(totals.players))), *own})
    listed = scorers.in_bulk([totals.players[place] for place in places])
    scores = {
        place: _score(totals, place, scorer, player)
        for place in places
        if (scorer := listed.get(totals.players[place]))
    }
    entries = [score for place, score in scores.items() if place < shown]
    you = scores.get(own[0]) if own else None
    return MonthlyTable(genre.name, month, len(totals.players), entries, you)


def _score(totals: Totals, place: int, scorer: User, viewer: User | None) -> Score:
    points = totals.points[place]
    rank = bisect_left(totals.points, -points, key=lambda each: -each) + 1
    days, is_you = totals.days[place], scorer == viewer
    return Score(rank, scorer.name, points, days, is_you, scorer.display_name, scorer.pk)


def _site_totals(dailies: list[Daily], name: str) -> Totals:
    """A crowd's totals are cached, under keys that change when staff strike or reinstate one."""
    struck = Attempt.objects.exclude(exclusion="").filter(exclusion=Exclusion.STRUCK)
    strikes = dict(struck.filter(daily__in=dailies).values_list("daily").annotate(n=Count("pk")))
    key = f"{name}:{sum(strikes.values())}"
    totals: Totals | None = cache.get(key)
    if totals is None:
        totals = _add_up([_site_day_points(each, strikes.get(each.pk, 0)) for each in dailies])
        if len(totals.players) >= CROWDED:
            cache.set(key, totals, TABLE_LAG_SECONDS)
    return totals


def _site_day_points(daily: Daily, strikes: int) -> dict[int, int]:
    key = f"day-points:{daily.pk}:{daily.puzzle_id}:{strikes}"
    points: dict[int, int] | None = cache.get(key)
    if points is None:
        points = _day_points(daily)
        if daily.is_over and len(points) >= CROWDED:
            # The days expire one by one, so that no request has to read them all again.
            cache.set(key, points, PAST_DAY_LAG_SECONDS + daily.date.day * TABLE_LAG_SECONDS)
    return points


def _day_points(daily: Daily, among: Players | None = None) -> dict[int, int]:
    solves = list(ranked(daily, among).order_by("solve_ms").values_list("player", "solve_ms"))
    times = [solve_ms or 0 for _, solve_ms in solves]
    return {
        player: MOST_POINTS - SPEED_POINTS * (rank_of(times, solve_ms) - 1) // len(times)
        for (player, _), solve_ms in zip(solves, times, strict=True)
    }


def _add_up(days: list[dict[int, int]]) -> Totals:
    by_player: dict[int, list[int]] = defaultdict(list)
    for day in days:
        for player, points in day.items():
            by_player[player].append(points)
    sums = {player: sum(sorted(each)[-DAYS_COUNTED:]) for player, each in by_player.items()}
    order = sorted(sums, key=lambda player: (-sums[player], player))
    return Totals(
        array("Q", order),
        array("H", (sums[player] for player in order)),
        array("B", (len(by_player[player]) for player in order)),
    )
