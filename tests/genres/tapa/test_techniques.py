from random import Random

import pytest

from puzzles.engine.board import GRADES, OPEN, Size, as_grid
from puzzles.genres.tapa import GENRE
from puzzles.genres.tapa.state.lattice import bits
from puzzles.genres.tapa.state.position import Position
from puzzles.genres.tapa.techniques.direct import (
    ConflictError,
    bridge,
    no_pool,
    ring,
    ring_pair,
    unreachable,
)
from puzzles.genres.tapa.techniques.lookahead import probe
from tests.genres.tapa.boards import budget, clue_cells, drawn, made, part_solved, with_token


def what_ifs(position, budget):
    wrong = list(probe(position, position.blank, position.blank, budget))
    return sum(w.dot for w in wrong), sum(w.shade for w in wrong)


def cells_found(technique, position):
    return [position.lattice.cells(cells) for cells in technique(position, budget()) or (0, 0)]


@pytest.mark.parametrize(
    ("technique", "before", "after"),
    [
        (ring, "0 . . / . . .", "0 o . / o o ."),
        (ring, "2 . . / . . .", "2 . . / . # ."),
        (ring, "2 # . / . # .", "2 # . / o # ."),
        (ring, ". 1,1,1 . / . . .", "# 1,1,1 # / o # o"),
        (ring, "? o / o .", "? o / o #"),
        (ring, ". . . / . 7 . / . . .", ". . . / . 7 . / . . ."),
        (no_pool, "# # . / # . .", "# # . / # o ."),
        (no_pool, ". # . / # # #", "o # o / # # #"),
        (no_pool, "# . # / . # .", "# . # / . # ."),
        (unreachable, "# o . / . o .", "# o o / . o o"),
        (unreachable, ". o . / . o .", ". o . / . o ."),
        (bridge, "# o # / . . .", "# o # / # # #"),
        (bridge, "# o . / . . .", "# o . / . . ."),
        (bridge, "# . . / . o . / . . #", "# . . / . o . / . . #"),
        (ring_pair, "1 . . / . . . / . 1,3 .", "1 o . / o # # / # 1,3 #"),
        (ring_pair, ". . . . / 1 . 6 . / . . . .", "o . # # / 1 o 6 # / o . # #"),
        (ring_pair, ". . . . / 2 . 4 . / . . . .", ". . . . / 2 . 4 . / . . . ."),
        (what_ifs, "1,1 . . / . . . / . . .", "1,1 # # / # o # / # # #"),
    ],
)
def test_a_technique_finds_just_the_marks_that_follow(technique, before, after):
    position, wanted = Position.of(*drawn(before)), Position.of(*drawn(after))

    position.mark(*technique(position, budget()) or (0, 0))

    assert (position.solution(), position.blank) == (wanted.solution(), wanted.blank)


@pytest.mark.parametrize(
    ("technique", "picture"),
    [
        (ring, "3 o / . ."),
        (no_pool, "# # / # #"),
        (unreachable, "# o / o #"),
        (ring_pair, ". . . . / 0 . 8 . / . . . ."),
    ],
)
def test_a_technique_notices_a_broken_rule(technique, picture):
    with pytest.raises(ConflictError):
        technique(Position.of(*drawn(picture)), budget())


@pytest.mark.parametrize("technique", [ring, no_pool, unreachable, bridge, ring_pair, what_ifs])
def test_no_technique_contradicts_any_solution(technique):
    rng, fruitful = Random(1), 0
    for seed in range(60):
        grid = made((6, 7), GRADES[seed % 3], seed).grid
        grid = with_token(grid, rng.choice(clue_cells(grid)), OPEN)
        for solution in GENRE.solutions(grid, 8, budget()):
            position = Position.of(grid, part_solved(grid, solution, rng))
            shade, dot = cells_found(technique, position)
            assert all(solution[row][col] == "#" for row, col in shade)
            assert all(solution[row][col] == "." for row, col in dot)
            fruitful += bool(shade or dot)

    assert fruitful > 20


@pytest.mark.parametrize("copies", [1, 3, 64])
def test_fences_find_every_cell_whose_dot_would_split_the_wall(copies, monkeypatch):
    rng, bridges = Random(1), 0
    for _ in range(150):
        size = Size(rng.randint(2, 8), rng.randint(2, 8))
        grid = as_grid([OPEN * size.cols] * size.rows)
        position = Position.of(grid)
        monkeypatch.setattr(position.lattice, "copies", copies)
        cells = list(bits(position.blank))
        rng.shuffle(cells)
        for bit in cells:
            position.mark(*rng.choice([(bit, 0), (0, bit), (0, bit)]))
            if is_split(position):
                with pytest.raises(ConflictError):
                    unreachable(position, budget())
                break
            needed = sum(b for b in bits(position.blank) if is_split(position.assuming(0, b)))
            assert bridge(position, budget()) == ((needed, 0) if needed else None)
            bridges += bool(needed)

    assert bridges > 100


def is_split(position):
    shaded = position.shaded
    return shaded & ~position.lattice.flood(shaded & -shaded, shaded | position.blank, budget())
