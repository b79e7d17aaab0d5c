"""Fingerprints that are the same for every rotation and reflection of a board.

They are stored, so a change to them needs a data migration.
"""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import product

from puzzles.engine.board import BLANK, Grid, Marks, as_grid
from puzzles.engine.genre import Genre


def orientations(
    rows: Grid, turned: Mapping[str, str], mirrored: Mapping[str, str]
) -> Iterator[Grid]:
    """Yield all eight rotations and reflections, changing tokens as the mappings say."""
    for _ in range(4):
        yield rows
        yield as_grid((mirrored.get(token, token) for token in reversed(row)) for row in rows)
        columns = zip(*reversed(rows), strict=True)
        rows = as_grid((turned.get(token, token) for token in column) for column in columns)


def grid_fingerprint(genre: Genre, grid: Grid) -> str:
    return _digest(genre, min(orientations(grid, {}, {})))


def solution_fingerprint(genre: Genre, solution: Marks) -> str:
    """A digest of the marks alone, so that adding a clue does not disguise an answer."""
    return _digest(genre, min(_pictures(genre, solution)))


def contains_solution(genre: Genre, solution: Marks, other: Marks) -> bool:
    """Whether `other`, in any orientation, is all or a rectangular part of `solution`."""
    rows = ["".join(row) for row in next(_pictures(genre, solution))]
    for picture in _pictures(genre, other):
        part = ["".join(row) for row in picture]
        for top, left in product(range(len(rows) - len(part) + 1), range(len(rows[0]))):
            if all(rows[top + n].startswith(row, left) for n, row in enumerate(part)):
                return True
    return False


def _pictures(genre: Genre, solution: Marks) -> Iterator[Grid]:
    picture = as_grid(
        (mark if mark in genre.mark_names else BLANK for mark in row) for row in solution
    )
    return orientations(picture, genre.turned_marks, genre.mirrored_marks)


def _digest(genre: Genre, rows: Grid) -> str:
    text = "\n".join([genre.name, *(" ".join(row) for row in rows)])
    return sha256(text.encode()).hexdigest()[:32]
