"""Which puzzle a player, or a group of them, gets next."""

from collections.abc import Sequence

from django.db.models import Exists, Max, OuterRef

from accounts.models import User
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Pool, Puzzle, PuzzleQuerySet
from puzzles.catalog.supply import draw
from puzzles.play.models import Attempt


def choose_puzzle(players: Sequence[User], pool: Pool, technique: str | None = None) -> Puzzle:
    """Serve a puzzle that is new to them all, and repeat only as a last resort."""
    puzzles = pool.puzzles.using_technique(technique)
    if puzzle := draw(new_to(players, puzzles)):
        return puzzle
    if not pool.can_grow:
        played = puzzles.filter(attempts__player__in=players)
        if puzzle := draw(played.alias(last=Max("attempts__started_at")).order_by("last")):
            return puzzle
    raise PoolEmptyError(pool, technique)


def new_to(players: Sequence[User], puzzles: PuzzleQuerySet) -> PuzzleQuerySet:
    """Oldest first, which leaves the unseen stock to dailies and races.

    Finding the first costs a step for each puzzle that they have seen, however many there are.
    """
    seen = Attempt.objects.filter(player__in=players, puzzle=OuterRef("pk"))
    return puzzles.exclude(Exists(seen)).order_by("pk")
