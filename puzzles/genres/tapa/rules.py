"""The checker: the written rules, applied cell by cell. The solver shares none of it."""

from collections.abc import Iterator
from itertools import product

from puzzles.engine.board import BLANK, DOT, OPEN, Cell, Grid, Marks, open_cells
from puzzles.engine.reasoning import Violation

SHADED = "#"

RULES = {
    "clue": "The shaded runs around a clue must match its numbers.",
    "pool": "No 2×2 block may be wholly shaded.",
    "split": "The shaded cells must join up into one wall.",
}

CLOCKWISE = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


def check(grid: Grid, marks: Marks) -> list[Violation]:
    """Judge a finished board as one in play whose blanks are all dots."""
    return clashes(grid, tuple(row.replace(BLANK, DOT) for row in marks))


def clashes(grid: Grid, marks: Marks) -> list[Violation]:
    """Clues, then pools, then cut-off parts of the wall, each kind in reading order."""
    shaded = {(row, col) for row, col in open_cells(grid) if marks[row][col] == SHADED}
    blank = {(row, col) for row, col in open_cells(grid) if marks[row][col] == BLANK}
    return [*_broken_clues(grid, shaded, blank), *_pools(shaded), *_splits(shaded, blank)]


def _broken_clues(grid: Grid, shaded: set[Cell], blank: set[Cell]) -> Iterator[Violation]:
    """Name each clue that no way of filling its ring's blanks can meet."""
    for row, tokens in enumerate(grid):
        for col, clue in enumerate(tokens):
            if clue == OPEN:
                continue
            ring = [(row + down, col + right) for down, right in CLOCKWISE]
            choices = ["#o" if cell in blank else "#" if cell in shaded else "o" for cell in ring]
            if not any(_meets(clue, _runs("".join(filling))) for filling in product(*choices)):
                yield Violation("clue", ((row, col),))


def _runs(ring: str) -> list[int]:
    # The ring is read from a gap, so that a run which passes the ring's start counts once.
    gap = max(ring.find(DOT), 0)
    return [len(run) for run in (ring[gap:] + ring[:gap]).split(DOT) if run]


def _meets(clue: str, runs: list[int]) -> bool:
    """Each number takes a run of its length, and each `?` one of those left over."""
    parts = [] if clue == "0" else clue.split(",")
    numbers = [int(part) for part in parts if part != "?"]
    return len(parts) == len(runs) and all(numbers.count(n) <= runs.count(n) for n in numbers)


def _pools(shaded: set[Cell]) -> Iterator[Violation]:
    for row, col in sorted(shaded):
        block = ((row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1))
        if shaded.issuperset(block):
            yield Violation("pool", block)


def _splits(shaded: set[Cell], blank: set[Cell]) -> Iterator[Violation]:
    """Name each part of the wall that cannot join the largest, or the first of the largest."""
    unvisited = shaded | blank
    parts = [
        sorted(_take_region(start, unvisited) & shaded)
        for start in sorted(shaded)
        if start in unvisited
    ]
    largest = max(parts, key=len, default=None)
    return (Violation("split", tuple(part)) for part in parts if part is not largest)


def _take_region(start: Cell, unvisited: set[Cell]) -> set[Cell]:
    """Remove from `unvisited`, and return, the cells that join `start` side by side."""
    unvisited.remove(start)
    region = [start]
    for row, col in region:
        for cell in ((row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)):
            if cell in unvisited:
                unvisited.remove(cell)
                region.append(cell)
    return set(region)
