"""What a player is told after a solve."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.catalog.clock import today
from puzzles.catalog.offers import offer_of
from puzzles.catalog.series import Series
from puzzles.engine.board import Difficulty
from puzzles.genres import all_genres
from puzzles.play.errors import NotSolvedError
from puzzles.play.fairness import is_casual
from puzzles.play.leaderboards import Standing, standing
from puzzles.play.models import Attempt, Exclusion, Mode
from puzzles.play.streaks import Streak, streak_of
from shakaserver.lib.sentences import sentence

LONGEST_TIME_TO_BEAT = 100 * 3600
"""In seconds."""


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
    comparison: str | None = None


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
        comparison=_comparison(attempt),
    )


def format_duration(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _share_text(attempt: Attempt, streak: Streak | None, site_url: str) -> str | None:
    """The text says nothing of the board, so it spoils nothing. None if no link would open."""
    daily, seconds = attempt.daily, attempt.elapsed_ms // 1000
    is_withdrawn = attempt.link is not None and attempt.link.withdrawn
    is_open = attempt.puzzle.opens_by_link and not is_withdrawn and is_casual(attempt)
    invites = is_open and not _saw_solution(attempt) and seconds <= LONGEST_TIME_TO_BEAT
    if is_open:
        query = {"beat": seconds} if invites else None
        path = reverse("shared-puzzle", args=[attempt.caption.code], query=query)
    elif daily:
        path = reverse(f"past-{daily.series}", args=[daily.genre, daily.date])
    else:
        return None
    lines = ["◤ " + _heading(attempt), _outcome(attempt)]
    if streak and streak.current > 1:
        days = ngettext("%(count)d day in a row", "%(count)d days in a row", streak.current)
        lines.append("🔥 " + days % {"count": streak.current})
    if invites:
        lines.append(_("Can you beat my time?"))
    return "\n".join([*lines, urljoin(site_url, path)])


def _comparison(attempt: Attempt) -> str | None:
    """How a solve did against a friend's time, in the whole seconds that both are shown in."""
    if attempt.time_to_beat_ms is None:
        return None
    lead = attempt.time_to_beat_ms // 1000 - attempt.elapsed_ms // 1000
    if _saw_solution(attempt):
        wording = _("Your friend’s time was %(time)s, but you had seen the solution.")
    elif lead > 0 and attempt.helped:
        wording = _("With some help, you beat your friend’s %(time)s by %(gap)s.")
    elif lead > 0:
        wording = _("You beat your friend’s %(time)s by %(gap)s.")
    elif lead < 0:
        wording = _("Your friend’s %(time)s was quicker by %(gap)s.")
    else:
        wording = _("You matched your friend’s %(time)s to the second.")
    gap = format_duration(abs(lead) * 1000)
    return wording % {"time": format_duration(attempt.time_to_beat_ms), "gap": gap}


def _saw_solution(attempt: Attempt) -> bool:
    return attempt.exclusion in (Exclusion.GAVE_UP, Exclusion.SAW_SOLUTION)


def _heading(attempt: Attempt) -> str:
    genre = sentence(attempt.puzzle.rules.title)
    if attempt.daily is None:
        # Translators: "Tapa puzzle, 10×10".
        return _("%(genre)s puzzle, %(size)s") % {"genre": genre, "size": attempt.puzzle.size.label}
    headings: dict[str, str] = {
        Series.DAILY: _("%(genre)s daily, %(date)s"),
        Series.CHALLENGE: _("%(genre)s challenge, %(date)s"),
        Series.GIANT: _("%(genre)s giant, week of %(date)s"),
    }
    # Translators: a date format, as in "25 December 2026". See Django's `date` filter.
    day = date_format(attempt.daily.date, _("j F Y"))
    return headings[attempt.daily.series] % {"genre": genre, "date": day}


def _outcome(attempt: Attempt) -> str:
    if attempt.hints_used:
        wording = ngettext(
            "Solved in %(time)s with %(count)d hint",
            "Solved in %(time)s with %(count)d hints",
            attempt.hints_used,
        )
    elif _saw_solution(attempt):
        wording = _("Solved in %(time)s after seeing the solution")
    elif attempt.nudged:
        wording = _("Solved in %(time)s with a nudge")
    else:
        wording = _("Solved in %(time)s with no hints")
    return wording % {"time": format_duration(attempt.elapsed_ms), "count": attempt.hints_used}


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
            return Suggestion(
                _("Play today’s %(genre)s") % {"genre": sentence(genre.title)}, request
            )
    return None
