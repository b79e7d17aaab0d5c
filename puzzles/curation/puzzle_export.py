from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from puzzles.catalog.models import Puzzle, PuzzleSource
from puzzles.curation.catalog_records import write_record
from puzzles.formats.entries import Entry
from puzzles.formats.writers import WRITERS


def for_export(puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    return puzzles.select_related("pool", "collection", "daily")


def export_lines(puzzles: Iterable[Puzzle], form: str) -> Iterator[str]:
    """A line for each puzzle, with its labels and its record. `form` names one of the writers."""
    for puzzle in puzzles:
        is_brought = puzzle.source == PuzzleSource.PLAYER
        link = puzzle.links.filter(withdrawn=False).first() if is_brought else None
        _, title, credit = puzzle.caption(link)
        entry = Entry(puzzle.rules, puzzle.clues, title, credit, record=write_record(puzzle))
        yield WRITERS[form](entry) + "\n"
