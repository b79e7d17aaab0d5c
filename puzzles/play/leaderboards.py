"""Each daily's ranking: signed-in players' unhinted solves, by the server's clock."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from rest_framework.exceptions import NotFound

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily
from puzzles.engine.genre import Genre
from puzzles.play.models import Attempt, AttemptQuerySet, Exclusion

SHOWN = 50
BARS = 12
BAR_SECONDS = (5, 10, 15, 30, 60, 120, 300, 600)

EXCLUSION_REASONS: dict[str, str] = {
    Exclusion.SAW_SOLUTION: "You saw this puzzle's solution as staff.",
    Exclusion.TOO_FAST: "This time is too fast for a person, so staff have to confirm it.",
    Exclusion.STRUCK: "Staff have struck this result.",
}


@dataclass(frozen=True)
class Entry:
    rank: int
    name: str
    solve_ms: int
    is_you: bool


@dataclass(frozen=True)
class Standing:
    """A player's own result: its rank among `of`, or the reason that it has none."""

    rank: int | None
    of: int
    reason: str | None
    solve_ms: int


@dataclass(frozen=True)
class Bar:
    """The solves from `from_ms` up to `to_ms`. The last bar may have no upper end."""

    from_ms: int
    to_ms: int | None
    count: int
    has_you: bool


@dataclass(frozen=True)
class Leaderboard:
    genre: str
    date: date
    total: int
    entries: list[Entry]
    histogram: list[Bar]
    you: Standing | None


def leaderboard(player: User | None, genre: Genre, day: date) -> Leaderboard:
    if day > today():
        raise NotFound(f"The daily for {day} is not out yet.")
    daily = Daily.objects.filter(genre=genre.name, date=day).first()
    if daily is None:
        return Leaderboard(genre.name, day, 0, [], [], None)
    ranked = _ranked(daily).order_by("solve_ms", "solved_at")
    times = [ms or 0 for ms in ranked.values_list("solve_ms", flat=True)]
    own = daily.attempts.of(player).solved().select_related("player").first()
    entries = [
        Entry(bisect_left(times, a.elapsed_ms) + 1, a.player.display_name, a.elapsed_ms, a == own)
        for a in ranked.select_related("player")[:SHOWN]
    ]
    you = standing(own, daily) if own else None
    bars = histogram(times, you.solve_ms if you else None)
    return Leaderboard(genre.name, day, len(times), entries, bars, you)


def standing(attempt: Attempt, daily: Daily) -> Standing:
    """Equal times share a rank."""
    ranked, reason = _ranked(daily), _why_unranked(attempt, daily)
    rank = None if reason else ranked.filter(solve_ms__lt=attempt.elapsed_ms).count() + 1
    return Standing(rank, ranked.count(), reason, attempt.elapsed_ms)


def histogram(times: Sequence[int], own_ms: int | None) -> list[Bar]:
    """Bars of a round width for sorted times. The slowest few share the last."""
    if not times:
        return []
    most = times[(len(times) - 1) * 95 // 100]
    width = 1000 * next((s for s in BAR_SECONDS if s * 1000 * BARS > most), BAR_SECONDS[-1])
    counts = Counter(min(ms // width, BARS - 1) for ms in times)
    own_bar = None if own_ms is None else min(own_ms // width, BARS - 1)
    return [
        Bar(n * width, (n + 1) * width if n < BARS - 1 else None, counts[n], n == own_bar)
        for n in range(BARS)
    ]


def _ranked(daily: Daily) -> AttemptQuerySet:
    return daily.attempts.filter(
        solve_ms__isnull=False,
        puzzle=daily.puzzle_id,
        on_the_day=True,
        hints_used=0,
        exclusion="",
        player__is_guest=False,
        player__is_active=True,
        player__on_leaderboards=True,
    )


def _why_unranked(attempt: Attempt, daily: Daily) -> str | None:
    """The conditions of `_ranked` in words, with those that a player can mend last."""
    reasons = [
        (attempt.puzzle_id != daily.puzzle_id, "This day's puzzle was replaced after you began."),
        (not attempt.on_the_day, "Only a daily begun on its own day is ranked."),
        (attempt.hints_used > 0, "Only solves without hints are ranked."),
        (bool(attempt.exclusion), EXCLUSION_REASONS.get(attempt.exclusion)),
        (attempt.player.is_guest, "Sign up to put this time on the leaderboard."),
        (not attempt.player.on_leaderboards, "You have chosen to stay off leaderboards."),
    ]
    return next((reason for applies, reason in reasons if applies), None)
