"""The ranking of a daily of any series: unhinted solves, by the server's clock.

The site's ranking has signed-in players who have not opted out. A private one, `among` some
players, lists all of those, guests included.
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.exceptions import NotFound

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily
from puzzles.catalog.series import Series
from puzzles.engine.genre import Genre
from puzzles.play.models import Attempt, AttemptQuerySet, Exclusion, Move, MoveKind

Players = QuerySet[User]

SHOWN = 50
CROWDED = 500
CROWDED_LAG_SECONDS = 10
BARS = 12
BAR_SECONDS = (5, 10, 15, 30, 60, 120, 300, 600)

GUEST_REASON = gettext_noop("Sign up to put this time on the leaderboard.")
EXCLUSION_REASONS: dict[str, str] = {
    Exclusion.SAW_SOLUTION: gettext_noop(
        "You saw this puzzle's solution, as staff or as its setter."
    ),
    Exclusion.GAVE_UP: gettext_noop("You gave up on this puzzle before, which shows its solution."),
    Exclusion.TOO_FAST: gettext_noop(
        "This time is too fast for a person, so staff have to confirm it."
    ),
    Exclusion.STRUCK: gettext_noop("Staff have struck this result."),
}


@dataclass(frozen=True)
class RankedSolve:
    rank: int
    name: str
    solve_ms: int
    is_you: bool
    display_name: str
    player_id: int


@dataclass(frozen=True)
class Standing:
    """A player's own result: its rank among `of`, or the reason that it has none."""

    rank: int | None
    of: int
    reason: str | None
    solve_ms: int

    @property
    def needs_only_an_account(self) -> bool:
        return self.reason == _(GUEST_REASON)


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
    entries: list[RankedSolve]
    histogram: list[Bar]
    you: Standing | None
    series: Series = Series.DAILY


def leaderboard(
    player: User | None,
    genre: Genre,
    day: date,
    series: Series = Series.DAILY,
    among: Players | None = None,
) -> Leaderboard:
    day = series.first_day(day)
    if day > today():
        raise NotFound(_("The daily for %(date)s is not out yet.") % {"date": day})
    daily = Daily.objects.running_on(genre, day, series).first()
    if daily is None:
        return Leaderboard(genre.name, day, 0, [], [], None, series)
    times = _sorted_times(daily, among)
    fastest = ranked(daily, among).order_by("solve_ms", "solved_at").select_related("player")
    if among is None:
        if len(times) > SHOWN:
            # Without this bound, Postgres sorts the whole day's solves to find the first few.
            fastest = fastest.filter(solve_ms__lte=times[SHOWN - 1])
        fastest = fastest[:SHOWN]
    top_times = [attempt.elapsed_ms for attempt in fastest]
    solves = daily.attempts.all() if among is None else daily.attempts.filter(player__in=among)
    own = solves.of(player).solved().select_related("player").first()
    entries = [_entry(attempt, top_times, attempt == own) for attempt in fastest]
    you = _standing(own, daily, times, among) if own else None
    bars = histogram(times, you.solve_ms if you else None)
    return Leaderboard(genre.name, day, len(times), entries, bars, you, series)


def standing(attempt: Attempt, daily: Daily) -> Standing:
    return _standing(attempt, daily, _sorted_times(daily))


def ranked(daily: Daily, among: Players | None = None) -> AttemptQuerySet:
    solves = daily.attempts.unhelped().filter(
        solve_ms__isnull=False, puzzle=daily.puzzle_id, on_the_day=True, exclusion=""
    )
    if among is not None:
        return solves.filter(player__is_active=True, player__in=among)
    return solves.filter(
        player__is_active=True, player__is_guest=False, player__on_leaderboards=True
    )


def rank_of(times: Sequence[int], solve_ms: int) -> int:
    """Times are shown in whole seconds, and those that look equal share a rank."""
    return bisect_left(times, solve_ms - solve_ms % 1000) + 1


def histogram(times: Sequence[int], own_ms: int | None) -> list[Bar]:
    """Bars of a round width for sorted times. The slowest few share the last."""
    if not times:
        return []
    most = times[(len(times) - 1) * 95 // 100]
    width = 1000 * next((s for s in BAR_SECONDS if s * 1000 * BARS > most), BAR_SECONDS[-1])
    below = [*(bisect_left(times, n * width) for n in range(BARS)), len(times)]
    own_bar = None if own_ms is None else min(own_ms // width, BARS - 1)
    return [
        Bar(n * width, (n + 1) * width if n < BARS - 1 else None, end - start, n == own_bar)
        for n, (start, end) in enumerate(pairwise(below))
    ]


def _entry(attempt: Attempt, times: Sequence[int], is_you: bool) -> RankedSolve:
    solver, solve_ms = attempt.player, attempt.elapsed_ms
    rank = rank_of(times, solve_ms)
    return RankedSolve(rank, solver.name, solve_ms, is_you, solver.display_name, solver.pk)


def _standing(
    attempt: Attempt, daily: Daily, times: Sequence[int], among: Players | None = None
) -> Standing:
    reason = _why_unranked(attempt, daily, among)
    rank = None if reason else rank_of(times, attempt.elapsed_ms)
    return Standing(rank, max(len(times), rank or 0), reason, attempt.elapsed_ms)


def _sorted_times(daily: Daily, among: Players | None = None) -> Sequence[int]:
    """Every ranked time. On a crowded day, where one more barely shows, they may lag a little."""
    key = f"ranked-times:{daily.pk}:{daily.puzzle_id}"
    times: Sequence[int] | None = cache.get(key) if among is None else None
    if times is None:
        ordered = ranked(daily, among).order_by("solve_ms").values_list("solve_ms", flat=True)
        times = array("Q", (solve_ms or 0 for solve_ms in ordered))
        if among is None and len(times) >= CROWDED:
            cache.set(key, times, CROWDED_LAG_SECONDS)
    return times


def _why_unranked(attempt: Attempt, daily: Daily, among: Players | None) -> str | None:
    """The conditions of `ranked` in words, with those that a player can mend last."""
    too_late: dict[str, str] = {
        Series.DAILY: _("Only a daily begun on its own day is ranked."),
        Series.CHALLENGE: _("Only a challenge begun on its own day is ranked."),
        Series.GIANT: _("Only a giant begun in its own week is ranked."),
    }
    reasons = [
        (
            attempt.puzzle_id != daily.puzzle_id,
            _("This day's puzzle was replaced after you began."),
        ),
        (not attempt.on_the_day, too_late[daily.series]),
        (attempt.helped, _why_help_unranks(attempt, daily)),
        (bool(attempt.exclusion), _(EXCLUSION_REASONS.get(attempt.exclusion, ""))),
        (attempt.player.is_guest and among is None, _(GUEST_REASON)),
        (
            not attempt.player.on_leaderboards and among is None,
            _("You have chosen to stay off leaderboards."),
        ),
    ]
    return next((reason for applies, reason in reasons if applies), None)


def _why_help_unranks(attempt: Attempt, daily: Daily) -> str:
    """Signing in charges a solve with the help taken on a second board, so that board is named."""
    spares = Attempt.objects.filter(player=attempt.player_id, spare_of=daily)
    if attempt.hints_used:
        own = Move.objects.filter(board=attempt.board_id, kind=MoveKind.HINT)
        if spares.filter(hints_used__gt=0).exists() and not own.exists():
            return _(
                "Only solves without hints are ranked, and before you signed in "
                "you took one on your other board of this daily."
            )
        return _("Only solves without hints are ranked.")
    if attempt.nudged and spares.filter(nudged_at=attempt.nudged_at).exists():
        return _(
            "Only solves without nudges are ranked, and before you signed in "
            "you took one on your other board of this daily."
        )
    return _("Only solves without nudges are ranked.")
