"""Starting a solo attempt, and choosing its puzzle."""

from collections.abc import Sequence
from datetime import date

from django.db import IntegrityError
from django.db.models import Exists, Max, OuterRef
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.catalog.dailies import assign_daily, past_daily
from puzzles.catalog.errors import PoolEmptyError, PuzzleWithdrawnError
from puzzles.catalog.models import Daily, Pool, Puzzle, PuzzleQuerySet, PuzzleStatus, ShareLink
from puzzles.catalog.offers import offer_of
from puzzles.catalog.series import Series
from puzzles.catalog.stock import draw, draw_best, pool_for
from puzzles.catalog.tasks import hurrying_empty_pools
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.play.attempts import create_attempt
from puzzles.play.errors import PuzzleHeldError
from puzzles.play.fairness import is_secret
from puzzles.play.levels import open_level, practice_kind
from puzzles.play.models import Attempt, Mode
from puzzles.play.sql import select_daily
from shakaserver.lib.sentences import sentence


def daily_attempt(
    player: User | None, genre: Genre, day: date, series: Series = Series.DAILY
) -> Attempt | None:
    return select_daily(player.pk, genre.name, series.first_day(day), series) if player else None


def start_daily(
    player: User, genre: Genre, day: date | None = None, series: Series = Series.DAILY
) -> tuple[Attempt, bool]:
    """Return the player's one attempt at a series' puzzle of a day, and whether it is new."""
    current = today()
    day = series.first_day(day or current)
    if attempt := daily_attempt(player, genre, day, series):
        return attempt, False
    is_running = day == series.first_day(current)
    with hurrying_empty_pools():
        daily = assign_daily(genre, day, series) if is_running else _archived(genre, day, series)
    try:
        attempt = create_attempt(
            player,
            daily.puzzle,
            Mode.DAILY,
            daily=daily,
            on_the_day=is_running,
            streak_day=current if is_running and series == Series.GIANT else None,
            sealed_until=daily.ends_at if is_running and series != Series.DAILY else None,
        )
    except IntegrityError:
        if from_another_tab := daily_attempt(player, genre, day, series):
            return from_another_tab, False
        raise
    return attempt, True


def start_free(player: User, genre: Genre, kind: Kind) -> Attempt:
    return create_attempt(player, _choose(player, offer_of(genre).pool(kind)), Mode.FREE)


def start_level(player: User, genre: Genre, number: int) -> Attempt:
    level = open_level(player, genre, number)
    puzzle = _choose(player, pool_for(genre, level.kind), level.technique)
    return create_attempt(player, puzzle, Mode.LEVEL, level=number, technique=level.technique or "")


def start_practice(player: User, genre: Genre, technique: str) -> Attempt:
    puzzle = _choose(player, pool_for(genre, practice_kind(genre, technique)), technique)
    return create_attempt(player, puzzle, Mode.PRACTICE, technique=technique)


def start_shared(player: User, code: str, beat: int | None = None) -> tuple[Attempt, bool]:
    """Open a puzzle by its share code, or go back to the player's unfinished game of it.

    `beat` is a friend's time, in seconds.
    """
    puzzle, link = shared_puzzle(code), share_link(code)
    terms = {"link": link} | ({} if beat is None else {"time_to_beat_ms": beat * 1000})
    games = Attempt.objects.of(player).filter(puzzle=puzzle, mode=Mode.PUZZLE, counted=True)
    if attempt := games.unfinished().in_full().first():
        games.filter(pk=attempt.pk).update(**terms)
        attempt.refresh_from_db(fields=list(terms))
        return attempt, False
    give_out(puzzle)
    return create_attempt(player, puzzle, Mode.PUZZLE, None, **terms), True


def give_out(puzzle: Puzzle) -> None:
    """Take a shared puzzle out of stock, unless a daily or a race has just drawn it."""
    if puzzle.drawn_at is None and draw(Puzzle.objects.filter(pk=puzzle.pk)) is None:
        raise PuzzleHeldError


def share_link(code: str) -> ShareLink | None:
    """The player's link that has this code. A puzzle's own code has none."""
    return ShareLink.objects.select_related("puzzle").filter(code=code).first()


def shared_puzzle(code: str) -> Puzzle:
    """The puzzle behind a share code, if anyone may play it now."""
    link = share_link(code)
    puzzle = link.puzzle if link else Puzzle.objects.filter(code=code).first()
    if puzzle is None or (puzzle.status == PuzzleStatus.PENDING and not puzzle.opens_by_link):
        raise NotFound(_("There is no puzzle with this code."))
    if not puzzle.opens_by_link or (link and link.withdrawn):
        raise PuzzleWithdrawnError
    if is_secret(puzzle):
        raise PuzzleHeldError
    return puzzle


def _archived(genre: Genre, day: date, series: Series) -> Daily:
    daily = past_daily(genre, day, series)
    if daily is None:
        detail = {
            Series.DAILY: _("There is no %(genre)s daily to open for %(date)s."),
            Series.CHALLENGE: _("There is no %(genre)s challenge to open for %(date)s."),
            Series.GIANT: _("There is no %(genre)s giant to open for the week of %(date)s."),
        }[series]
        raise NotFound(detail % {"genre": sentence(genre.title), "date": day})
    if daily.puzzle.status != PuzzleStatus.LIVE:
        raise PuzzleWithdrawnError
    return daily


def _choose(player: User, pool: Pool, technique: str | None = None) -> Puzzle:
    with hurrying_empty_pools():
        return choose_puzzle([player], pool, technique)


def choose_puzzle(players: Sequence[User], pool: Pool, technique: str | None = None) -> Puzzle:
    """Serve a puzzle that is new to them all, and repeat only as a last resort."""
    puzzles = pool.puzzles.using_technique(technique)
    if puzzle := draw_best(pool, new_to(players, puzzles)):
        return puzzle
    if not pool.can_grow:
        played = puzzles.filter(attempts__player__in=players)
        if puzzle := draw(played.alias(last=Max("attempts__started_at")).order_by("last")):
            return puzzle
    raise PoolEmptyError(pool, technique)


def new_to(players: Sequence[User], puzzles: PuzzleQuerySet) -> PuzzleQuerySet:
    """The puzzles that these players have not seen, oldest first.

    That order leaves unseen stock to dailies and races. The first costs a step for each one seen.
    """
    seen = Attempt.objects.filter(player__in=players, puzzle=OuterRef("pk"))
    return puzzles.exclude(Exists(seen)).order_by("pk")
