"""Puts puzzles into stock, and takes them out."""

import math
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.jobs import Shown
from puzzles.catalog.messages import dump_message
from puzzles.catalog.models import (
    HINTS_VERSION,
    Pool,
    Puzzle,
    PuzzleQuerySet,
    PuzzleSource,
    PuzzleStatus,
)
from puzzles.catalog.patterns import as_fields, shown_by
from puzzles.engine.board import Size
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.recipe import Style
from puzzles.engine.symmetry import grid_fingerprint, solution_fingerprint


def store_puzzle(
    genre: Genre,
    graded: GradedPuzzle,
    *,
    source: PuzzleSource,
    pool: Pool | None = None,
    shown: Shown | None = None,
    **details: Any,
) -> tuple[Puzzle, bool]:
    """Store a puzzle unless it is there in some orientation. Say whether it was new.

    A caller that holds a lock passes `shown`, which it got from `shown_by` beforehand.
    """
    size = Size.of(graded.grid)
    return Puzzle.objects.get_or_create(
        fingerprint=grid_fingerprint(genre, graded.grid),
        defaults={
            "genre": genre.name,
            "rows": size.rows,
            "cols": size.cols,
            "difficulty": graded.grading.difficulty.value,
            "grid": [list(row) for row in graded.grid],
            "solution": list(graded.solution),
            "solution_fingerprint": solution_fingerprint(genre, graded.solution),
            "effort": graded.grading.effort,
            "idea": dump_message(graded.idea) or None,
            **as_fields(shown or shown_by(genre, graded)),
            "source": source,
            "pool": pool,
            **_disclosure_of_twins(genre, graded),
            "status": PuzzleStatus.PENDING if pool and pool.needs_approval else PuzzleStatus.LIVE,
            **details,
        },
    )


def pool_for(genre: Genre, kind: Kind) -> Pool:
    """The pool of a level or a series, which exists whether or not it is on offer."""
    return Pool.objects.of_kind(genre, kind).get()


def draw(puzzles: PuzzleQuerySet) -> Puzzle | None:
    """Give out the first of these puzzles that may be served."""
    for puzzle in iter(puzzles.servable().first, None):
        # Losing the race for one in stock may mean that it has just become a daily, so look again.
        if puzzle.drawn_at is not None or _take(puzzle):
            return puzzle
    return None


def draw_best(pool: Pool, puzzles: PuzzleQuerySet) -> Puzzle | None:
    """As `draw`, but a pool's stand-ins come late, and those that older hints described last."""
    up_to_date = puzzles.filter(hints_version__gte=HINTS_VERSION)
    return next(filter(None, map(draw, [*_best_first(pool, up_to_date), puzzles])), None)


def reserve(
    pool: Pool, held_until: datetime | None = None, among: PuzzleQuerySet | None = None
) -> Puzzle:
    """Take a puzzle that nobody has seen, and serve it nowhere else before `held_until`."""
    puzzles = pool.puzzles.all() if among is None else among
    unseen = puzzles.filter(drawn_at=None, status=PuzzleStatus.LIVE).order_by("pk")
    # Another puzzle with the same solution would give this one's away, so those go last.
    twins = Puzzle.objects.filter(solution_fingerprint=OuterRef("solution_fingerprint"))
    without_twins = unseen.exclude(Exists(twins.exclude(drawn_at=None)))
    for candidates in (*_best_first(pool, without_twins), unseen):
        for puzzle in iter(candidates.first, None):
            if _take(puzzle, held_until):
                return puzzle
    raise PoolEmptyError(pool)


def spare_stock(pool: Pool) -> int:
    """How far the stock is above half its target. The rest is for dailies, races and contests."""
    ready = pool.puzzles.filter(drawn_at=None, status=PuzzleStatus.LIVE).count()
    return ready - max(math.ceil(pool.target / 2), 1)


def release_surplus(pool: Pool) -> None:
    """Take the stand-ins beyond a pool's target out of stock. Free play can still serve them."""
    ready = pool.puzzles.filter(drawn_at=None, status=PuzzleStatus.LIVE)
    surplus = ready.stand_ins().order_by("pk")[: max(ready.count() - pool.target, 0)]
    ready.filter(pk__in=surplus.values("pk")).update(drawn_at=timezone.now())


def take_out_of_stock(puzzle: Puzzle) -> None:
    """Someone knows this puzzle, so no daily or race may draw it."""
    Puzzle.objects.filter(pk=puzzle.pk, drawn_at=None).update(drawn_at=timezone.now())


@transaction.atomic
def disclose(puzzle: Puzzle) -> bool:
    """Keep a solution from ever being secret, so that it can be shown. False if it is secret now.

    Every puzzle with that solution leaves stock for good.
    """
    twins = Puzzle.objects.filter(solution_fingerprint=puzzle.solution_fingerprint)
    # The update comes first, because it waits for a pin or a race that is taking one of them.
    twins.update(disclosed=True, drawn_at=Coalesce("drawn_at", Value(timezone.now())))
    is_secret = twins.secret().exists()
    transaction.set_rollback(is_secret)
    return not is_secret


def _disclosure_of_twins(genre: Genre, graded: GradedPuzzle) -> dict[str, Any]:
    """A new puzzle with a disclosed solution never enters stock."""
    twins = Puzzle.objects.filter(solution_fingerprint=solution_fingerprint(genre, graded.solution))
    is_disclosed = twins.filter(disclosed=True).exists()
    return {"disclosed": True, "drawn_at": timezone.now()} if is_disclosed else {}


def end_hold(puzzle_id: int) -> None:
    Puzzle.objects.filter(pk=puzzle_id).update(held_until=None)


def _best_first(pool: Pool, puzzles: PuzzleQuerySet) -> list[PuzzleQuerySet]:
    # Two queries that follow an index cost less than one that sorts the whole pool.
    is_composed = pool.chosen_style == Style.COMPOSED
    return [puzzles.without_stand_ins(), puzzles] if is_composed else [puzzles]


def _take(puzzle: Puzzle, held_until: datetime | None = None) -> bool:
    puzzle.drawn_at, puzzle.held_until = timezone.now(), held_until
    in_stock = Puzzle.objects.filter(pk=puzzle.pk, drawn_at=None)
    return in_stock.update(drawn_at=puzzle.drawn_at, held_until=held_until) == 1
