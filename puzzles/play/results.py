"""What a player is told after a solve."""

from dataclasses import dataclass
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.catalog.clock import today
from puzzles.catalog.offers import offer_of
from puzzles.catalog.series import Series
from puzzles.engine.board import Difficulty
from puzzles.genres import all_genres
from puzzles.play.errors import NotSolvedError
from puzzles.play.leaderboards import Standing, standing
from puzzles.play.models import Attempt, Exclusion, Mode
from puzzles.play.streaks import Streak, streak_of


@dataclass(frozen=True)
class Suggestion:
    """A button's label, and the body that starts its attempt."""

    label: str
    request: dict[str, Any]


@dataclass(frozen=True)
class Result:
    elapsed_ms: int
    hints_used: int
    nudged: bool
    streak: Streak | None
    standing: Standing | None
    share_text: str | None
    next: Suggestion


def result_of(attempt: Attempt, site_url: str) -> Result:
    if not attempt.solved:
        raise NotSolvedError
    streak = streak_of(attempt.player) if attempt.counts_for_streak else None
    return Result(
        elapsed_ms=attempt.elapsed_ms,
        hints_used=attempt.hints_used,
        nudged=attempt.nudged,
        streak=streak,
        standing=standing(attempt, attempt.daily) if attempt.daily else None,
        share_text=_share_text(attempt, streak, site_url),
        next=_suggest(attempt),
    )


def format_duration(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _share_text(attempt: Attempt, streak: Streak | None, site_url: str) -> str | None:
    """The text says nothing of the board, so it spoils nothing."""
    if attempt.daily is None:
        return None
    hints = attempt.hints_used
    facts = {
        "genre": attempt.puzzle.rules.title,
        # Translators: a date format, as in "25 December 2026". See Django's `date` filter.
        "date": date_format(attempt.daily.date, _("j F Y")),
        "time": format_duration(attempt.elapsed_ms),
        "count": hints,
    }
    if hints:
        solved = ngettext(
            "Solved in %(time)s with %(count)d hint",
            "Solved in %(time)s with %(count)d hints",
            hints,
        )
    elif attempt.exclusion == Exclusion.GAVE_UP:
        solved = _("Solved in %(time)s after seeing the solution")
    elif attempt.nudged:
        solved = _("Solved in %(time)s with a nudge")
    else:
        solved = _("Solved in %(time)s with no hints")
    lines = ["◤ " + _("%(genre)s daily, %(date)s") % facts, solved % facts]
    if streak and streak.current > 1:
        days = ngettext("%(count)d day in a row", "%(count)d days in a row", streak.current)
        lines.append("🔥 " + days % {"count": streak.current})
    return "\n".join([*lines, site_url])


def _suggest(attempt: Attempt) -> Suggestion:
    request: dict[str, Any]
    genre = attempt.puzzle.rules
    if attempt.spare_of:
        request = {"genre": genre.name, "mode": Mode.DAILY, "date": str(attempt.spare_of.date)}
        if attempt.spare_of.series != Series.DAILY:
            request["series"] = attempt.spare_of.series
        return Suggestion(_("Go to the board that counts"), request)
    if attempt.level and attempt.level < len(genre.lineup.levels):
        request = {"genre": genre.name, "mode": Mode.LEVEL, "level": attempt.level + 1}
        return Suggestion(_("On to level %(level)d") % {"level": attempt.level + 1}, request)
    if attempt.technique and not attempt.level:
        request = {"genre": genre.name, "mode": Mode.PRACTICE, "technique": attempt.technique}
        return Suggestion(_("Practise it again"), request)
    if attempt.daily_id and (another := _unsolved_daily(attempt)):
        return another
    size, difficulty = offer_of(genre).nearest(attempt.puzzle.kind)
    request = {"genre": genre.name, "mode": Mode.FREE, "size": str(size), "difficulty": difficulty}
    labels = {
        # Translators: "another" is another puzzle, and its size is written as in "7×7".
        Difficulty.EASY: _("Play another %(size)s easy"),
        Difficulty.MEDIUM: _("Play another %(size)s medium"),
        Difficulty.HARD: _("Play another %(size)s hard"),
        Difficulty.EXPERT: _("Play another %(size)s expert"),
    }
    return Suggestion(labels[difficulty] % {"size": size.label}, request)


def _unsolved_daily(attempt: Attempt) -> Suggestion | None:
    solved_today = attempt.player.attempts.solved().filter(
        daily__series=Series.DAILY, daily__date=today()
    )
    done = set(solved_today.values_list("daily__genre", flat=True))
    for genre in all_genres():
        if genre.name not in done:
            request = {"genre": genre.name, "mode": Mode.DAILY}
            return Suggestion(_("Play today’s %(genre)s") % {"genre": genre.title}, request)
    return None
