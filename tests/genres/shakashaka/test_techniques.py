from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.engine.board import Difficulty
from puzzles.genres.shakashaka import GENRE, rules
from puzzles.genres.shakashaka.guide import GRADE_OF
from puzzles.genres.shakashaka.hints.proofs import shortest_lookaheads
from puzzles.genres.shakashaka.hints.trail import Trail
from puzzles.genres.shakashaka.state.options import ANYTHING, MARK_OF, SPLIT
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.lookahead import run_lookahead
from puzzles.genres.shakashaka.techniques.points import is_legal
from puzzles.genres.shakashaka.techniques.tables import EASY, MEDIUM
from tests.genres.shakashaka.boards import loose_board, picture_of, plenty

seeds = st.integers(0, 10**6)


def partly_solved(seed, rng):
    """A position with a few of a picture's marks, and every solution that has those marks."""
    picture, grid = loose_board(seed)
    position = Position.of(grid)
    for cell in rng.sample(position.open_cells(), rng.randint(0, 4)):
        position.flip(cell, position.options[cell] & ~picture.options[cell])
    solutions = [picture_of(marks).options for marks in GENRE.solutions(grid, 300, plenty())]
    return position, [s for s in [picture.options, *solutions] if allows(position, s)]


def allows(position, solution):
    return all(options & option for options, option in zip(position.options, solution, strict=True))


@settings(max_examples=60, deadline=None)
@given(seeds, st.randoms(use_true_random=False))
def test_no_technique_removes_a_mark_that_belongs_to_a_solution(seed, rng):
    position, solutions = partly_solved(seed, rng)
    trail = Trail(position.copy(), plenty())

    while deductions := trail.easiest() or shortest_lookaheads(trail):
        for deduction, solution in product(deductions, solutions):
            assert not deduction.pruned & solution[deduction.cell], deduction.technique
        trail.apply(deductions)

    # The quick way through the same techniques ends in the same place.
    assert position.propagate(MEDIUM, plenty())
    assert run_lookahead(position, plenty()) is not None
    assert position.options == trail.position.options


@pytest.mark.parametrize(("grade", "table"), [(Difficulty.EASY, EASY), (Difficulty.MEDIUM, MEDIUM)])
@settings(max_examples=60, deadline=None)
@given(seed=seeds, rng=st.randoms(use_true_random=False))
def test_a_grades_table_reaches_just_what_its_named_techniques_do(grade, table, seed, rng):
    position, _ = partly_solved(seed, rng)
    trail = Trail(position.copy(), plenty())

    while (found := trail.easiest()) and GRADE_OF[found[0].technique].rank <= grade.rank:
        trail.apply(found)

    assert position.propagate(table, plenty())
    assert position.options == trail.position.options


def test_the_point_rule_is_the_wedge_rule_without_slivers_that_could_never_close():
    slivers = []
    for around in product(SPLIT[ANYTHING], repeat=4):
        a, b, c, d = (MARK_OF[option] for option in around)
        bad_points = rules.bad_points((a + b, d + c))
        wedges_fit = all(len(point.cells) < 4 for point in bad_points)
        assert wedges_fit or not is_legal(around)
        if wedges_fit and not is_legal(around):
            slivers.append(a + b + d + c)

    # Each has two like triangles in line, with the opposite triangle on their white side.
    assert slivers
    assert all(
        s[1:] == "114" or s[:3] == "144" or s[0] + s[2:] == "232" or s[:2] + s[3] == "323"
        for s in slivers
    )
