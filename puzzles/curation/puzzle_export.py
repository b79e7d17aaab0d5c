from collections.abc import Iterable, Iterator

from puzzles.catalog.models import Puzzle, PuzzleSource
from puzzles.formats.entries import Entry
from puzzles.formats.writers import WRITERS


def export_lines(puzzles: Iterable[Puzzle], form: str) -> Iterator[str]:
    """A line for each puzzle, with its title and credit. `form` names one of the writers."""
    for puzzle in puzzles:
        is_brought = puzzle.source == PuzzleSource.PLAYER
        _, title, credit = puzzle.caption(puzzle.links.first() if is_brought else None)
        yield WRITERS[form](Entry(puzzle.rules, puzzle.clues, title, credit)) + "\n"
