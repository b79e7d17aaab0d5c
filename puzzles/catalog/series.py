"""The three series of dailies: how long each lasts, and the kinds that it begins with."""

from datetime import date, timedelta

from django.db import models
from django.utils.translation import pgettext_lazy

from puzzles.engine.board import Difficulty, Size
from puzzles.engine.genre import Genre, composer_of
from puzzles.engine.guide import Kind

CLIMB = (
    *(Kind(Size(side, side), Difficulty.MEDIUM) for side in (8, 9, 10)),
    *(Kind(Size(side, side), Difficulty.HARD) for side in (10, 12, 14, 15)),
)
GIANT_KIND = Kind(Size(20, 20), Difficulty.MEDIUM)
# The composer's option with which challenges and giants are made.
SYMMETRY = "symmetry"


class Series(models.TextChoices):
    DAILY = "daily", pgettext_lazy("series", "Daily")
    CHALLENGE = "challenge", pgettext_lazy("series", "Challenge")
    GIANT = "giant", pgettext_lazy("series", "Giant")

    @property
    def span(self) -> timedelta:
        """How long one of its puzzles lasts."""
        return timedelta(days=7 if self == Series.GIANT else 1)

    def first_day(self, day: date) -> date:
        """The date of the puzzle that runs on `day`, which for a giant is a Monday."""
        return day - timedelta(days=day.weekday() % self.span.days)

    def last_day(self, day: date) -> date:
        return self.first_day(day) + timedelta(days=self.span.days - 1)

    def default_kinds(self, genre: Genre) -> tuple[Kind, ...]:
        """A kind for each weekday on which it begins. None, if the genre cannot compose them."""
        if self == Series.DAILY:
            return (genre.lineup.daily,) * 7
        kinds = CLIMB if self == Series.CHALLENGE else (GIANT_KIND,)
        return kinds if all(can_compose(genre, kind.size) for kind in kinds) else ()


def series_of(genre: Genre) -> list[Series]:
    return [series for series in Series if series.default_kinds(genre)]


def can_compose(genre: Genre, size: Size) -> bool:
    """Whether a genre can make a challenge or a giant of this size."""
    composer = composer_of(genre)
    if composer is None or SYMMETRY not in (option.name for option in composer.options):
        return False
    return all(side in composer.sides for side in size)
