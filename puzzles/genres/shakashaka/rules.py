"""The checker: the written rules, read straight off a board. The solver shares none of it."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from puzzles.engine.board import BLANK, DOT, Cell, Grid, Marks, Size
from puzzles.engine.reasoning import Violation

TOO_MANY = "too-many-triangles"
TOO_FEW = "too-few-triangles"
BAD_SHAPE = "not-a-rectangle"
BAD_POINT = "bad-point"

RULES = {
    TOO_MANY: "A number has too many triangles beside it.",
    TOO_FEW: "A number is short of triangles.",
    BAD_SHAPE: "A white area is not a rectangle.",
    BAD_POINT: "No rectangle fits at a marked point.",
}

BLACK = "#"
TRIANGLES = "1234"

# The diagonals cut a cell into four quarters, each named for the side that it lies on.
WHITE_SIDES = {BLANK: "NESW", DOT: "NESW", BLACK: "", "1": "ES", "2": "SW", "3": "NE", "4": "NW"}
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}

# A quarter's corners, where the cell runs from (0, 0) to (2, 2).
CORNERS = {
    "N": ((0, 0), (0, 2), (1, 1)),
    "E": ((0, 2), (2, 2), (1, 1)),
    "S": ((2, 0), (2, 2), (1, 1)),
    "W": ((0, 0), (2, 0), (1, 1)),
}

# The cells round a lattice point, clockwise from the top left, and their quarters that touch it.
AROUND_POINT = ((-1, -1), (-1, 0), (0, 0), (0, -1))
WEDGES = ("SE", "WS", "NW", "EN")

Quarter = tuple[int, int, str]


def check(grid: Grid, marks: Marks) -> list[Violation]:
    """Judge a finished board by its regions and numbers. Bad points only locate a fault."""
    finished = tuple(row.replace(BLANK, DOT) for row in marks)
    shapes = list(bad_shapes(finished))
    points = bad_points(finished) if shapes else ()
    return [*bad_numbers(grid, finished), *shapes, *points]


def clashes(grid: Grid, marks: Marks) -> list[Violation]:
    return [*bad_numbers(grid, marks), *bad_shapes(marks), *bad_points(marks)]


def bad_numbers(grid: Grid, marks: Marks) -> Iterator[Violation]:
    for row, col in _cells(marks):
        if grid[row][col].isdigit():
            number = int(grid[row][col])
            beside = [_mark_at(marks, row + down, col + right) for down, right in STEPS.values()]
            triangles = sum(mark in TRIANGLES for mark in beside)
            if triangles > number:
                yield Violation(TOO_MANY, ((row, col),))
            elif triangles + beside.count(BLANK) < number:
                yield Violation(TOO_FEW, ((row, col),))


def bad_shapes(marks: Marks) -> Iterator[Violation]:
    """White regions of the wrong shape, leaving out those that still have a blank cell."""
    for region in _regions(marks):
        cells = sorted({(row, col) for row, col, _ in region})
        if all(marks[row][col] != BLANK for row, col in cells) and not _is_rectangle(region):
            yield Violation(BAD_SHAPE, tuple(cells))


def bad_points(marks: Marks) -> Iterator[Violation]:
    """Lattice points that no filling of the blanks round them can make legal."""
    rows, cols = Size.of(marks)
    for row, col in product(range(rows + 1), range(cols + 1)):
        around = [(row + down, col + right) for down, right in AROUND_POINT]
        if not _can_be_legal("".join(_mark_at(marks, *cell) for cell in around)):
            on_board = [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < cols]
            yield Violation(BAD_POINT, tuple(sorted(on_board)))


def _cells(marks: Marks) -> Iterator[Cell]:
    return product(range(len(marks)), range(len(marks[0])))


def _mark_at(marks: Marks, row: int, col: int) -> str:
    """The mark in a cell. The frame round the board counts as black."""
    return marks[row][col] if 0 <= row < len(marks) and 0 <= col < len(marks[0]) else BLACK


def _regions(marks: Marks) -> Iterator[list[Quarter]]:
    """Flood the white quarters, meeting the regions in reading order."""
    white = [(r, c, side) for r, c in _cells(marks) for side in WHITE_SIDES[marks[r][c]]]
    unseen = set(white)
    for start in white:
        if start not in unseen:
            continue
        unseen.remove(start)
        region = [start]
        for quarter in region:
            reached = [other for other in _touching(quarter) if other in unseen]
            unseen.difference_update(reached)
            region += reached
        yield region


def _touching(quarter: Quarter) -> list[Quarter]:
    row, col, side = quarter
    down, right = STEPS[side]
    in_cell = [(row, col, other) for other in STEPS if other not in (side, OPPOSITE[side])]
    return [*in_cell, (row + down, col + right, OPPOSITE[side])]


def _is_rectangle(region: list[Quarter]) -> bool:
    """A region is a rectangle when it fills its upright or its tilted bounding box.

    In doubled coordinates a quarter has area 1, and turning them by 45° doubles that.
    """
    corners = [(2 * row + y, 2 * col + x) for row, col, side in region for y, x in CORNERS[side]]
    tilted = [(y + x, y - x) for y, x in corners]
    return _box_area(corners) == len(region) or _box_area(tilted) == 2 * len(region)


def _box_area(points: list[tuple[int, int]]) -> int:
    ys, xs = [y for y, _ in points], [x for _, x in points]
    return (max(ys) - min(ys)) * (max(xs) - min(xs))


@cache
def _can_be_legal(around: str) -> bool:
    """Whether some filling leaves each run of white wedges at 90°, 180° or the full circle."""
    if BLANK in around:
        return any(_can_be_legal(around.replace(BLANK, mark, 1)) for mark in DOT + TRIANGLES)
    wedges = "".join(
        "w" if side in WHITE_SIDES[mark] else " "
        for mark, sides in zip(around, WEDGES, strict=True)
        for side in sides
    )
    start = wedges.find(" ")
    return all(len(run) in (2, 4, 8) for run in (wedges[start:] + wedges[:start]).split())
