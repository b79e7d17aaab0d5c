"""Measures of how a board looks, and how well they tell two sets of boards apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from statistics import fmean

from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

from puzzles.engine.board import OPEN, Cell, Grid, Marks, Size
from puzzles.engine.symmetry import orientations

Features = dict[str, float]
Clues = Mapping[Cell, str]

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
RING = (*SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1))
FOLDS = 5
REPEATS = 4
TREES = 100


def features(genre: str, grid: Grid, solution: Marks) -> Features:
    size, clues = Size.of(grid), _clues(grid)
    last_row, last_col = size.rows - 1, size.cols - 1
    turned = [image for image in orientations(grid, {}, {}) if Size.of(image) == size][1:]
    return {
        "clue cells": len(clues) / size.area,
        "with a twin": max(len(clues.keys() & _clues(image)) for image in turned) / len(clues),
        "beside another": _touching(clues, SIDES),
        "touching another": _touching(clues, RING),
        "on the edge": fmean(row in (0, last_row) or col in (0, last_col) for row, col in clues),
        "commonest clue": max(Counter(clues.values()).values()) / len(clues),
        "zeros": fmean(clue == "0" for clue in clues.values()),
        **GENRE_FEATURES[genre](clues, solution),
    }


def auc(ours: Sequence[Features], theirs: Sequence[Features]) -> float:
    """A random forest's cross-validated score: 0.5 if it can only guess, 1 if it always knows."""
    rows = [list(board.values()) for board in (*ours, *theirs)]
    labels = [1] * len(ours) + [0] * len(theirs)
    forest = RandomForestClassifier(TREES, random_state=0)
    folds = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0)
    return fmean(cross_val_score(forest, rows, labels, cv=folds, scoring="roc_auc"))


def _shakashaka(clues: Clues, solution: Marks) -> Features:
    tilted = list(_tilted_rectangles(solution))
    return {
        "no number": fmean(clue == "#" for clue in clues.values()),
        "3s and 4s": fmean(clue in "34" for clue in clues.values()),
        "triangles": fmean(mark in "1234" for mark in "".join(solution)),
        "over 2×2": fmean(sides != (1, 1) for sides in tilted),
        "longest side": max(map(max, tilted)),
    }


def _tapa(clues: Clues, solution: Marks) -> Features:
    size = Size.of(solution)
    unshaded = _holding(solution, ".")
    return {
        "shaded": 1 - len(unshaded) / size.area,
        "several numbers": fmean("," in clue for clue in clues.values()),
        "distinct clues": len(set(clues.values())) / len(clues),
        "largest unshaded area": max(_areas(unshaded)) / size.area,
    }


GENRE_FEATURES: Mapping[str, Callable[[Clues, Marks], Features]] = {
    "shakashaka": _shakashaka,
    "tapa": _tapa,
}


def _clues(grid: Grid) -> Clues:
    return {(r, c): t for r, row in enumerate(grid) for c, t in enumerate(row) if t != OPEN}


def _holding(solution: Marks, mark: str) -> set[Cell]:
    cells = product(*map(range, Size.of(solution)))
    return {(row, col) for row, col in cells if solution[row][col] == mark}


def _neighbours(cell: Cell, steps: Iterable[Cell]) -> set[Cell]:
    return {(cell[0] + down, cell[1] + right) for down, right in steps}


def _touching(clues: Clues, steps: Iterable[Cell]) -> float:
    return fmean(not _neighbours(cell, steps).isdisjoint(clues) for cell in clues)


def _areas(cells: set[Cell]) -> Iterator[int]:
    """The size of each group of cells that join side by side."""
    left = set(cells)
    while left:
        area = [left.pop()]
        for cell in area:
            joined = _neighbours(cell, SIDES) & left
            left -= joined
            area += joined
        yield len(area)


def _tilted_rectangles(solution: Marks) -> Iterator[tuple[int, int]]:
    """The sides of each, in triangles, measured down from its top corner."""
    left, right = _holding(solution, "1"), _holding(solution, "2")
    for row, col in left:
        if (row, col + 1) in right:
            yield _diagonal_run(left, row, col, -1), _diagonal_run(right, row, col + 1, 1)


def _diagonal_run(cells: set[Cell], row: int, col: int, step: int) -> int:
    length = 1
    while (row + length, col + length * step) in cells:
        length += 1
    return length
