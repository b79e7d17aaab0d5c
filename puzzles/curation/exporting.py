from collections.abc import Iterable, Iterator

from puzzles.catalog.models import Puzzle
from puzzles.formats.entries import Entry
from puzzles.formats.writers import WRITERS


def export_lines(puzzles: Iterable[Puzzle], form: str) -> Iterator[str]:
    """A line for each puzzle, with its title and credit. `form` names one of the writers."""
    for puzzle in puzzles:
        yield WRITERS[form](Entry(puzzle.rules, puzzle.clues, puzzle.title, puzzle.credit)) + "\n"
