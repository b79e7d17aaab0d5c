"""A curator's changes to one day of a series."""

from datetime import date

from django.db import transaction
from django.db.models import Count, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.template.defaultfilters import pluralize

from puzzles.catalog.clock import today
from puzzles.catalog.dailies import DAYS_AHEAD, lock_pool, reserve_for
from puzzles.catalog.errors import PoolEmptyError, SeriesNotReadyError
from puzzles.catalog.models import Daily, DailyQuerySet, Pool, Puzzle, PuzzleSource, PuzzleStatus
from puzzles.catalog.series import Series
from puzzles.catalog.stock import take_out_of_stock
from puzzles.curation.confirmation import Confirmed, Harm, confirm
from puzzles.curation.errors import RefusedError
from puzzles.engine.genre import Genre
from puzzles.play.models import Attempt


def with_starts() -> DailyQuerySet:
    """Dailies, each with the number of players who began it as `starts`."""
    games = Attempt.objects.filter(daily=OuterRef("pk")).values("daily")
    starts = Coalesce(Subquery(games.annotate(n=Count("*")).values("n")), 0)
    return Daily.objects.select_related("puzzle").annotate(starts=starts)


def harms_of_replacing(daily: Daily | None) -> list[Harm]:
    if daily is None:
        return []
    harms, subject = [], f"{daily.pk}-{daily.puzzle_id}"
    if starts := daily.attempts.filter(puzzle=daily.puzzle_id).count():
        text = (
            f"{starts} player{pluralize(starts, ' has,s have')} started the {daily}. If its "
            "puzzle is replaced they keep their boards and their streaks, but lose their ranks."
        )
        harms.append(Harm(f"started-{subject}", text))
    if daily.pinned:
        text = f"Puzzle {daily.puzzle_id} is pinned as the {daily}, and would lose its pin."
        harms.append(Harm(f"pinned-{subject}", text))
    return harms


@transaction.atomic
def swap(genre: Genre, series: Series, day: date, confirmed: Confirmed = False) -> Daily:
    """Give a day the next puzzle from stock, or else leave a gap for a worker to compose one."""
    pool, daily = _lock(genre, series, day)
    if daily and daily.pinned:
        raise RefusedError(f"This {series} is pinned. Unpin it first.")
    try:
        puzzle = reserve_for(pool, day, series)
    except SeriesNotReadyError as error:
        if error.is_coming:
            return _order_another(daily, confirmed)
        raise RefusedError(f"The pool {pool} is paused or needs approval.") from None
    except PoolEmptyError:
        raise RefusedError(f"The pool {pool} has no approved puzzle in stock.") from None
    confirm(harms_of_replacing(daily), confirmed)
    return _set(genre, series, day, puzzle, pinned=False)


@transaction.atomic
def pin(
    genre: Genre, series: Series, day: date, puzzle_id: int, confirmed: Confirmed = False
) -> Daily:
    """Give a day a chosen puzzle, which may be the one that it has."""
    _, daily = _lock(genre, series, day)
    puzzle = Puzzle.objects.select_for_update(no_key=True).filter(pk=puzzle_id).first()
    if puzzle is None:
        raise RefusedError(f"There is no puzzle number {puzzle_id}.")
    if daily is None or daily.puzzle_id != puzzle.pk:
        _ensure_fit(puzzle, genre)
        costs = [_harm_of_reusing(puzzle), _harm_of_hiding(puzzle, series.last_day(day))]
        confirm([*harms_of_replacing(daily), *costs], confirmed)
        take_out_of_stock(puzzle)
    return _set(genre, series, day, puzzle, pinned=True)


@transaction.atomic
def unpin(genre: Genre, series: Series, day: date) -> Daily:
    _, daily = _lock(genre, series, day)
    if daily is None:
        raise RefusedError("This day has no puzzle yet.")
    return _set(genre, series, day, daily.puzzle, pinned=False)


def _order_another(daily: Daily | None, confirmed: Confirmed) -> Daily:
    if daily is None or daily.puzzle.status != PuzzleStatus.LIVE:
        raise RefusedError(f"A worker composes its board, from {DAYS_AHEAD} days before it begins.")
    text = (
        f"Puzzle {daily.puzzle_id} would be retired. The {daily} would have no puzzle until a "
        "worker has composed another, which can take a few minutes."
    )
    confirm([*harms_of_replacing(daily), Harm(f"gap-{daily.puzzle_id}", text)], confirmed)
    daily.puzzle.status = PuzzleStatus.RETIRED
    daily.puzzle.save(update_fields=["status"])
    return daily


def _lock(genre: Genre, series: Series, day: date) -> tuple[Pool, Daily | None]:
    """Queue on the same row as `assign_daily`."""
    if series.last_day(day) < today():
        raise RefusedError("A past daily cannot be changed.")
    return lock_pool(genre, day, series), Daily.objects.running_on(genre, day, series).first()


def _set(genre: Genre, series: Series, day: date, puzzle: Puzzle, *, pinned: bool) -> Daily:
    terms = {"puzzle": puzzle, "pinned": pinned}
    return Daily.objects.update_or_create(
        genre=genre.name, series=series, date=series.first_day(day), defaults=terms
    )[0]


def _ensure_fit(puzzle: Puzzle, genre: Genre) -> None:
    was_daily = Q(daily__isnull=False) | Q(attempts__daily__isnull=False)
    itself = Puzzle.objects.filter(pk=puzzle.pk)
    faults = [
        (puzzle.genre != genre.name, f"is not a {genre.title}"),
        (puzzle.status != PuzzleStatus.LIVE, f"is {puzzle.get_status_display()}"),
        (puzzle.source == PuzzleSource.PLAYER, "was brought by a player"),
        (puzzle.disclosed, "has a solution that drills or worksheets show"),
        (itself.filter(was_daily).exists(), "is or was a daily already"),
        (itself.secret().exists(), "has the solution of a running race or a coming daily"),
    ]
    if fault := next((fault for applies, fault in faults if applies), None):
        raise RefusedError(f"Puzzle {puzzle.pk} {fault}, so it cannot be this daily.")


def _harm_of_reusing(puzzle: Puzzle) -> Harm | None:
    games = Attempt.objects.filter(puzzle__solution_fingerprint=puzzle.solution_fingerprint)
    players = games.filter(counted=True).values("player").distinct().count()
    if not players:
        return None
    return Harm(
        f"played-{puzzle.pk}",
        f"{players} player{pluralize(players, ' has,s have')} already played puzzle {puzzle.pk} "
        "or one with its solution, and would have a head start.",
    )


def _harm_of_hiding(puzzle: Puzzle, day: date) -> Harm | None:
    """A daily is secret until its day is over, and so is any puzzle with its solution."""
    twins = Puzzle.objects.servable().filter(solution_fingerprint=puzzle.solution_fingerprint)
    known = twins.exclude(drawn_at=None, collection=None).select_related("collection")
    details = tuple(
        f"Puzzle {each.pk} would be hidden from the collection “{each.collection}”, "
        "and its share link would not open."
        if each.collection
        else f"Puzzle {each.pk} has been given out, and its share link would not open."
        for each in known.order_by("pk")
    )
    text = f"A daily is kept secret, in this case until the end of {day.day} {day:%B %Y}."
    return Harm(f"hidden-{puzzle.pk}", text, details) if details else None
