from collections import Counter
from random import Random

import pytest

from puzzles.engine.analysis import analyse
from puzzles.engine.board import GRADES, Difficulty, apply_changes, as_grid, cell_name
from puzzles.engine.hints import REVEAL, next_hint, solve_path
from puzzles.engine.validation import blank_marks
from puzzles.genres.tapa import GENRE
from puzzles.genres.tapa.hints.sentences import explain
from puzzles.genres.tapa.state.position import Position
from tests.corpus import read_corpus
from tests.genres.tapa.boards import budget, drawn, made, part_solved, right_mark

RANKS = {technique.name: technique.grade.rank for technique in GENRE.techniques}


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        ("0 . / . .", "The 0 at row 1, column 1 allows no shaded cell around it, so row 1, col"),
        ("3 . / . .", "is in a corner and needs all three cells around it, so row 1, column 2"),
        (". 5 . / . . .", "is on the edge and needs all five cells around it"),
        (". . . / . 8 . / . . .", "needs all eight cells around it"),
        (". 4 . / . . .", "on the edge, with five cells around it and only two ways to fit its"),
        ("2 o / . .", "needs two shaded cells and has just two places for them"),
        ("? o / o .", "needs one shaded cell and has just one place for it"),
        ("2 # / . #", "already has its run of 2, so row 2, column 1 must be unshaded."),
        ("# . . / . 1,1 . / . . .", "Shading row 1, column 2 would make a run of 2, which is too"),
        ("# 1,2 . / # . .", "would make a run of 3, which is too long for the 1,2"),
        ("# . . / . 3 o / o . .", "only two ways left to fit its run of 3. Both ways shade"),
        ("# . . / . 2 . / . . .", "Both ways leave row 1, column 3 unshaded."),
        ("# # / # .", "with the three shaded cells above it and to its left"),
        ("# o . / # o .", "that cell and one other blank cell are boxed in by dots and the edge"),
        ("# o # / . . #", "row 1, column 1 can join the rest of the wall only through row 2, col"),
    ],
)
def test_each_kind_of_reason_has_its_own_words(picture, words):
    assert words in GENRE.deduce(*drawn(picture), budget()).text


@pytest.mark.parametrize(
    ("technique", "cell", "mark", "because"),
    [
        ("ring", (1, 1), "#", [(0, 0)]),
        ("no-pool", (0, 2), "o", [(0, 1), (1, 1), (1, 2)]),
        ("unreachable", (0, 4), "o", [(0, 3), (1, 4)]),
        ("bridge", (3, 0), "#", [(1, 0), (2, 0), (2, 1)]),
        ("ring-pair", (0, 2), "#", [(1, 2), (2, 4)]),
        ("what-if", (0, 1), "#", [(1, 0)]),
    ],
)
def test_an_illustration_is_a_true_step_of_a_unique_puzzle(technique, cell, mark, because):
    picture = GENRE.illustrate(technique)
    hint, (solution,) = picture.hint, analyse(GENRE, picture.grid).solutions

    assert (hint.technique, hint.cell, hint.mark) == (technique, cell, mark)
    assert list(hint.because) == because
    assert next_hint(GENRE, picture.grid, solution, picture.marks) == hint


def test_a_short_what_if_is_told_in_full():
    assert GENRE.illustrate("what-if").hint.text == (
        "If row 1, column 2 were unshaded, row 1, column 1 and row 3, column 2 would have to be "
        "shaded, and the shaded cell at row 1, column 1 would be cut off from the rest. "
        "So row 1, column 2 must be shaded."
    )


def test_a_board_is_graded_by_exactly_the_techniques_of_its_hints_and_all_six_turn_up():
    seen = Counter()
    for seed in range(36):
        puzzle = made((8, 8), GRADES[seed % 3], seed)
        path = list(solve_path(GENRE, puzzle.grid, puzzle.solution))
        assert {hint.technique for hint in path} == set(puzzle.grading.techniques)
        assert all(hint.because and cell_name(hint.cell) in hint.text for hint in path)
        seen.update(puzzle.grading.techniques)

    assert all(seen[name] >= 3 for name in RANKS)


@pytest.mark.parametrize("difficulty", GRADES)
def test_from_any_right_marks_hints_finish_the_board_within_its_grade(difficulty):
    rng = Random(1)
    for seed in range(20):
        puzzle = made((7, 9), difficulty, seed)
        marks = part_solved(puzzle.grid, puzzle.solution, rng)
        while hint := next_hint(GENRE, puzzle.grid, puzzle.solution, marks):
            assert RANKS[hint.technique] <= difficulty.rank
            assert hint.mark == right_mark(puzzle.solution, hint.cell)
            marks = apply_changes(marks, [(*hint.cell, hint.mark)])


def chains():
    """Each what-if of some hard boards, with the marks that its assumption leaves."""
    for seed in range(15):
        puzzle = made((9, 9), Difficulty.HARD, seed)
        marks = blank_marks(GENRE, puzzle.grid)
        for hint in solve_path(GENRE, puzzle.grid, puzzle.solution):
            for chain in hint.chains:
                yield puzzle.grid, apply_changes(marks, [(*chain.cell, chain.mark)]), chain
            marks = apply_changes(marks, [(*hint.cell, hint.mark)])


def clashes_after(grid, marks, steps):
    """What the checker finds after the steps, or nothing if one of them does not follow."""
    for step in steps:
        position = Position.of(grid, marks)
        bit, shade = position.lattice.bit(step.cell), step.mark == "#"
        if not explain(position, bit, shade, budget(), pairs=False):
            return []
        marks = apply_changes(marks, [(*step.cell, step.mark)])
    return GENRE.clashes(grid, marks)


def test_a_chain_ends_in_a_real_clash_and_needs_every_step():
    lengths = []
    for grid, marks, chain in chains():
        assert all(RANKS[step.technique] < Difficulty.HARD.rank for step in chain.steps)
        assert clashes_after(grid, marks, chain.steps)
        assert chain.clash
        for skipped in chain.steps:
            assert not clashes_after(grid, marks, [s for s in chain.steps if s != skipped])
        lengths.append(len(chain.steps))

    assert sum(length <= 4 for length in lengths) > 0.8 * len(lengths) > 20


def test_hints_on_an_expert_board_reveal_a_cell_only_when_no_technique_applies():
    record = next(record for record in read_corpus("tapa") if record["id"] == "janko-tapa-180")
    grid, solution = as_grid(record["grid"]), tuple(record["solution"])
    marks, reveals = blank_marks(GENRE, grid), 0

    for hint in solve_path(GENRE, grid, solution):
        if hint.technique == REVEAL:
            assert GENRE.deduce(grid, marks, budget()) is None
            reveals += 1
        assert hint.mark == right_mark(solution, hint.cell)
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])

    assert reveals
    assert analyse(GENRE, grid).puzzle.grading.difficulty == Difficulty.EXPERT
