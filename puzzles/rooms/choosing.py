"""Which puzzle a room plays next."""

from collections.abc import Sequence
from datetime import datetime

from accounts.models import User
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Pool, Puzzle
from puzzles.catalog.supply import draw, reserve
from puzzles.play.choosing import new_to
from puzzles.play.starting import give_out, shared_puzzle


def puzzle_for_race(pool: Pool, players: Sequence[User], held_until: datetime) -> Puzzle:
    """One that nobody has seen, or if no more are coming, one that these players have not."""
    try:
        return reserve(pool, held_until)
    except PoolEmptyError:
        if pool.can_grow:
            raise
    while puzzle := draw(new_to(players, pool.puzzles.all())):
        # Another room may have taken the same one since.
        if Puzzle.objects.filter(pk=puzzle.pk, held_until=puzzle.held_until).update(
            held_until=held_until
        ):
            return puzzle
    raise PoolEmptyError(pool)


def brought_puzzle(puzzle: Puzzle) -> Puzzle:
    """It is checked again, since it may have been withdrawn or made a daily in the meantime."""
    give_out(shared_puzzle(puzzle.code))
    return puzzle
