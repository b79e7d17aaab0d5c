"""Which puzzle a room plays next."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Exists, Max, OuterRef

from accounts.models import User
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Pool, Puzzle, PuzzleQuerySet
from puzzles.catalog.supply import draw, reserve
from puzzles.play.errors import PuzzleHeldError
from puzzles.play.models import Attempt
from puzzles.play.starting import shared_puzzle


def puzzle_for_race(pool: Pool, players: Sequence[User], held_until: datetime) -> Puzzle:
    """One that nobody has seen, or if no more are coming, one that these players have not."""
    try:
        return reserve(pool, held_until)
    except PoolEmptyError:
        if pool.can_grow:
            raise
    while puzzle := draw(_new_to(players, pool)):
        # Another room may have taken the same one since.
        if Puzzle.objects.filter(pk=puzzle.pk, held_until=puzzle.held_until).update(
            held_until=held_until
        ):
            return puzzle
    raise PoolEmptyError(pool)


def puzzle_for_coop(pool: Pool, players: Sequence[User]) -> Puzzle:
    """One that is new to them all, and a repeat only as a last resort."""
    if puzzle := draw(_new_to(players, pool)):
        return puzzle
    if not pool.can_grow:
        played = pool.puzzles.filter(attempts__player__in=players)
        if puzzle := draw(played.alias(last=Max("attempts__started_at")).order_by("last")):
            return puzzle
    raise PoolEmptyError(pool)


def brought_puzzle(puzzle: Puzzle) -> Puzzle:
    """It is checked again, since it may have been withdrawn or made a daily in the meantime."""
    if draw(Puzzle.objects.filter(pk=shared_puzzle(puzzle.code).pk)) is None:
        raise PuzzleHeldError
    return puzzle


def _new_to(players: Sequence[User], pool: Pool) -> PuzzleQuerySet:
    seen = Attempt.objects.filter(player__in=players, puzzle=OuterRef("pk"))
    return pool.puzzles.exclude(Exists(seen)).order_by("pk")
