"""Streaks count the dates of puzzles, so midnight and clock changes cannot break one."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models.functions import Coalesce

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.engine.genre import Genre

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


def streak_of(player: User | None, genre: Genre | None = None) -> Streak:
    """Days in a row with a solved daily of any series, begun in its time: one genre's, or any."""
    if player is None:
        return Streak(current=0, best=0)
    solves = player.attempts.solved().unspoiled().filter(on_the_day=True)
    if genre is not None:
        solves = solves.filter(daily__genre=genre.name)
    return count_streak(
        solves.values_list(Coalesce("streak_day", "daily__date"), flat=True), today()
    )


def count_streak(dates: Iterable[date], current_day: date) -> Streak:
    run = best = 0
    last = date.min
    for day in sorted(set(dates)):
        run = run + 1 if day - last == DAY else 1
        best, last = max(best, run), day
    # Today is still open, so a run that reaches yesterday is alive.
    return Streak(run if current_day - last <= DAY else 0, best)
