from typing import Any

from puzzles.catalog.models import Pool, Puzzle, PuzzleSource, PuzzleStatus
from puzzles.engine.board import Size
from puzzles.engine.genre import Genre
from puzzles.engine.reasoning import GradedPuzzle
from puzzles.engine.symmetry import grid_fingerprint, solution_fingerprint


def store_puzzle(
    genre: Genre,
    graded: GradedPuzzle,
    *,
    source: PuzzleSource,
    pool: Pool | None = None,
    **details: Any,
) -> tuple[Puzzle, bool]:
    """Store a puzzle unless it is there in some orientation. Say whether it was new."""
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
            "techniques": list(graded.grading.techniques),
            "effort": graded.grading.effort,
            "source": source,
            "pool": pool,
            "status": PuzzleStatus.PENDING if pool and pool.needs_approval else PuzzleStatus.LIVE,
            **details,
        },
    )
