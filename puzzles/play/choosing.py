"""Which puzzle a player gets next."""

from django.db.models import Exists, Max, OuterRef

from accounts.models import User
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Pool, Puzzle
from puzzles.catalog.supply import draw
from puzzles.play.models import Attempt


def choose_puzzle(player: User, pool: Pool, technique: str | None = None) -> Puzzle:
    """Serve the oldest puzzle that is new to the player, and repeat only as a last resort.

    Going oldest first costs one step for each puzzle that the player has seen, however large
    the pool is, and leaves the unseen stock to dailies and races.
    """
    puzzles = pool.puzzles.using_technique(technique)
    seen = Exists(Attempt.objects.filter(player=player, puzzle=OuterRef("pk")))
    if puzzle := draw(puzzles.exclude(seen).order_by("pk")):
        return puzzle
    if not pool.can_grow:
        played = puzzles.filter(attempts__player=player)
        if puzzle := draw(played.alias(last=Max("attempts__started_at")).order_by("last")):
            return puzzle
    raise PoolEmptyError(pool, technique)
