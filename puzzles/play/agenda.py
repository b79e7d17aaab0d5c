"""The puzzles that are running today, and how far one player is with each."""

from dataclasses import dataclass

from django.db.models import Q

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.catalog.models import Daily, PuzzleStatus, Slot
from puzzles.catalog.series import Series
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.genres import all_genres
from puzzles.play.models import Attempt


@dataclass(frozen=True)
class Fixture:
    """One genre's running puzzle of one series."""

    genre: Genre
    series: Series
    kind: Kind
    attempt: Attempt | None
    is_ready: bool

    @property
    def solved(self) -> bool:
        return self.attempt is not None and self.attempt.solved


def agenda_of(player: User | None) -> list[Fixture]:
    """The dailies first, then the challenges and the giants."""
    day = today()
    dated, weekly = Q(), Q()
    for series in Series:
        dated |= Q(series=series, date=series.first_day(day))
        weekly |= Q(series=series, weekday=series.first_day(day).weekday())
    running = list(Daily.objects.filter(dated).select_related("puzzle"))
    kinds = {(daily.genre, daily.series): daily.puzzle.kind for daily in running}
    if len(kinds) < len(Series) * len(all_genres()):
        planned = Slot.objects.filter(weekly)
        kinds = {(slot.genre, slot.series): slot.kind for slot in planned} | kinds
    attempts = Attempt.objects.of(player).filter(daily__in=running).in_full()
    begun = {(a.daily.genre, a.daily.series): a for a in attempts if a.daily}
    # A daily is drawn at once, but the others may take minutes to compose.
    ready = {(d.genre, d.series) for d in running if d.puzzle.status == PuzzleStatus.LIVE}
    ready |= {*begun, *((genre.name, Series.DAILY.value) for genre in all_genres())}
    return [
        Fixture(genre, series, kinds[key], begun.get(key), key in ready)
        for series in Series
        for genre in all_genres()
        if (key := (genre.name, series.value)) in kinds
    ]
