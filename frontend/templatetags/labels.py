"""Filters that name puzzles, games and dates in the reader's language."""

from collections.abc import Iterable
from datetime import date

from django import template
from django.utils import dateformat
from django.utils.text import capfirst, get_text_list
from django.utils.translation import get_language, gettext, pgettext, pgettext_lazy

from puzzles.catalog.models import OfKind
from puzzles.catalog.series import Series
from puzzles.engine.board import Difficulty
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.play.models import Attempt
from shakaserver.lib.sentences import sentence

register = template.Library()

DIFFICULTIES = {
    Difficulty.EASY: pgettext_lazy("difficulty", "easy"),
    Difficulty.MEDIUM: pgettext_lazy("difficulty", "medium"),
    Difficulty.HARD: pgettext_lazy("difficulty", "hard"),
    Difficulty.EXPERT: pgettext_lazy("difficulty", "expert"),
}
DATE_FORMATS = {
    # Translators: "3 Feb". Date formats are written in the letters of Django's `date` filter.
    "short": pgettext_lazy("date format", "j M"),
    # Translators: "3 February".
    "day": pgettext_lazy("date format", "j F"),
    # Translators: "Monday 3 February".
    "weekday": pgettext_lazy("date format", "l j F"),
    # Translators: "Monday 3 February 2025".
    "full": pgettext_lazy("date format", "l j F Y"),
    # Translators: "February 2025".
    "month": pgettext_lazy("date format", "F Y"),
    # Translators: "Monday 3 February, 00:00 UTC".
    "deadline": pgettext_lazy("date format", "l j F, H:i T"),
    # Translators: "3 February 2025, 14:05 UTC".
    "moment": pgettext_lazy("date format", "j F Y, H:i T"),
}


@register.filter(expects_localtime=True)
def date_as(day: date, format_name: str) -> str:
    return dateformat.format(day, str(DATE_FORMATS[format_name]))


@register.filter
def difficulty_name(difficulty: str) -> str:
    return str(DIFFICULTIES[Difficulty(difficulty)])


@register.filter
def capitalised(text: str) -> str:
    """Like `capfirst`, which would take the dot off a Turkish i."""
    return f"İ{text[1:]}" if get_language() == "tr" and text.startswith("i") else capfirst(text)


@register.filter
def kind_label(board: Kind | OfKind) -> str:
    names = {"size": board.size.label, "difficulty": difficulty_name(board.difficulty)}
    # Translators: "10×10 hard".
    return gettext("%(size)s %(difficulty)s") % names


@register.filter
def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


@register.filter
def puzzle_label(board: OfKind) -> str:
    # Translators: "Tapa 10×10 hard".
    return gettext("%(genre)s %(kind)s") % {
        "genre": sentence(board.rules.title),
        "kind": kind_label(board),
    }


@register.filter
def series_name(series: str, day: date) -> str:
    names: dict[str, str] = {
        Series.DAILY: gettext("Daily, %(date)s"),
        Series.CHALLENGE: gettext("Challenge, %(date)s"),
        Series.GIANT: gettext("Giant, week of %(date)s"),
    }
    return names[series] % {"date": date_as(day, "short")}


@register.filter
def attempt_name(attempt: Attempt) -> str:
    if attempt.daily:
        return series_name(attempt.daily.series, attempt.daily.date)
    if attempt.spare_of:
        return gettext("Second board, %(date)s") % {"date": date_as(attempt.spare_of.date, "short")}
    if attempt.level:
        return gettext("Level %(number)s") % {"number": attempt.level}
    return attempt.caption.title or attempt.get_mode_display()


@register.filter
def any_title(genres: Iterable[Genre]) -> str:
    return get_text_list(
        [sentence(genre.title) for genre in genres], pgettext("between genres", "or")
    )
