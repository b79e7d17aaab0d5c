import re
from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

from puzzles.engine.analysis import analyse
from puzzles.engine.board import (
    BLANK,
    DOT,
    GRADES,
    Difficulty,
    Size,
    apply_changes,
    as_grid,
    open_cells,
)
from puzzles.engine.drawing import Role
from puzzles.engine.hints import REVEAL, next_hint, solve_path
from puzzles.engine.messages import Message
from puzzles.engine.validation import blank_marks
from puzzles.genres.shakashaka import GENRE
from puzzles.genres.shakashaka.guide import GRADE_OF, RANK
from puzzles.genres.shakashaka.hints.reasons import shared_reason
from puzzles.genres.shakashaka.hints.trials import trial_memory
from puzzles.genres.shakashaka.solver.clause_learning import ClauseLearner
from puzzles.genres.shakashaka.state.options import OPTIONS_OF
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.tables import MEDIUM
from tests.corpus import read_corpus
from tests.genres.shakashaka.boards import every_step, generated, loose_board, plenty
from tests.genres.shakashaka.proof_checker import check_proof

PATTERNS = {pattern.name: pattern for pattern in GENRE.patterns}
HARD = Difficulty.HARD


def positions(puzzle):
    marks = blank_marks(GENRE, puzzle.grid)
    for hint in solve_path(GENRE, puzzle.grid, puzzle.solution, puzzle.grading.difficulty):
        yield puzzle.grid, marks, hint
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])


@cache
def on_generated_boards():
    puzzles = [generated(Size(10, 10), HARD, seed) for seed in ("test", "a", "b", "c")]
    puzzles += [generated(Size(8, 8), grade) for grade in GRADES]
    pictures = [GENRE.illustrate_pattern(name) for name in PATTERNS]
    met = [position for puzzle in puzzles for position in positions(puzzle)]
    return met + [(picture.grid, picture.marks, picture.hint) for picture in pictures]


@cache
def on_published_boards():
    grids = [as_grid(entry["grid"]) for entry in read_corpus(GENRE.name)]
    tens = [grid for grid in grids if Size.of(grid) == (10, 10)][::10]
    puzzles = [analyse(GENRE, grid).puzzle for grid in tens]
    return [met for p in puzzles if p.grading.difficulty in GRADES for met in positions(p)]


@cache
def on_boards_with_many_solutions():
    met = []
    for seed in range(40):
        (picture, grid), rng = loose_board(seed), Random(seed)
        solution = picture.lattice.solution(picture.options)
        right = [(r, c, solution[r][c].replace(BLANK, DOT)) for r, c in open_cells(grid)]
        marks = apply_changes(blank_marks(GENRE, grid), rng.sample(right, rng.randint(0, 4)))
        while hint := GENRE.explain(grid, marks, plenty(), HARD, None):
            met.append((grid, marks, hint))
            marks = apply_changes(marks, [(*hint.cell, hint.mark)])
    return met


@pytest.fixture(params=[on_generated_boards, on_published_boards, on_boards_with_many_solutions])
def met(request):
    """Positions, each with its hint."""
    return request.param()


def is_forced(grid, marks, row, col, mark):
    position = Position.of(grid, marks)
    position.flip(position.clues.lattice.index(row, col), OPTIONS_OF[mark])
    if not position.propagate(MEDIUM, plenty()):
        return True
    return next(ClauseLearner(position, plenty()).solutions(), None) is None


def test_the_solver_finds_no_other_mark_than_a_hints(met):
    for grid, marks, hint in met:
        for change in ((*hint.cell, hint.mark), *hint.also):
            assert marks[change[0]][change[1]] == BLANK
            assert is_forced(grid, marks, *change), (grid, marks, hint)


def test_a_hint_needs_no_mark_or_number_away_from_the_cells_that_it_shows(met):
    for grid, marks, hint in met:
        shown = (hint.cell, *hint.because)
        near = {(r + y, c + x) for r, c in shown for y, x in product((-1, 0, 1), repeat=2)}
        far = [(row, col, BLANK) for row, col in open_cells(grid) if (row, col) not in near]
        bare = as_grid(
            (
                "#" if token.isdigit() and (r, c) not in shown else token
                for c, token in enumerate(row)
            )
            for r, row in enumerate(grid)
        )
        assert is_forced(bare, apply_changes(marks, far), *hint.cell, hint.mark), (
            grid,
            marks,
            hint,
        )


def test_every_step_and_chain_follows_by_its_technique(met):
    for grid, marks, hint in met:
        check_proof(grid, marks, hint)
        assert RANK[hint.technique] == max(RANK[step.technique] for step in hint.steps or [hint])


def test_a_walkthrough_ends_in_its_mark_and_draws_only_on_the_board(met):
    for grid, marks, hint in met:
        (rows, cols), (*earlier, last) = Size.of(grid), hint.walkthrough
        assert (last.cell, last.mark) == (hint.cell, hint.mark)
        assert all(slide.mark is None for slide in earlier)
        assert hint.pattern in PATTERNS or (hint.pattern is None and hint.chains)
        assert hint.cell not in hint.because
        for drawing in (slide.drawing for slide in hint.walkthrough):
            assert all(marks[ghost.cell[0]][ghost.cell[1]] == BLANK for ghost in drawing.ghosts)
            assert all(len(area.points) > 2 for area in drawing.areas)
            for shape in (*drawing.areas, *drawing.arrows):
                assert all(0 <= row <= rows and 0 <= col <= cols for row, col in shape.points)


def test_texts_name_their_cells_and_captions_point_in_one_short_sentence(met):
    for grid, _, hint in met:
        assert f"row {hint.cell[0] + 1}, column {hint.cell[1] + 1}" in hint.text
        for part in (*every_step(hint), *hint.chains, *hint.walkthrough):
            assert isinstance(part.text, Message)
            assert re.fullmatch(r"[A-Z][^.]+\.", part.text)
            for row, col in re.findall(r"row (-?\d+), column (-?\d+)", part.text):
                assert 1 <= int(row) <= len(grid)
                assert 1 <= int(col) <= len(grid[0])
        for slide in hint.walkthrough:
            assert isinstance(slide.caption, Message)
            assert re.fullmatch(r"[A-Z][^.]{,90}\.", slide.caption)
            assert "column" in slide.text
            assert "column" not in slide.caption


@pytest.mark.parametrize("name", PATTERNS)
def test_the_next_hint_on_a_patterns_illustration_shows_it(name):
    picture = GENRE.illustrate_pattern(name)
    [solution] = analyse(GENRE, picture.grid).solutions

    assert picture.hint == next_hint(GENRE, picture.grid, solution, picture.marks)
    assert picture.hint.pattern == name
    assert len(picture.hint.walkthrough) <= 4


@pytest.mark.parametrize("technique", RANK)
def test_the_next_hint_on_a_techniques_illustration_uses_it(technique):
    picture = GENRE.illustrate(technique)
    [solution] = analyse(GENRE, picture.grid).solutions

    assert picture.hint == next_hint(GENRE, picture.grid, solution, picture.marks)
    assert technique in [step.technique for step in (picture.hint, *picture.hint.steps)]


def test_the_guide_is_in_whole_messages_and_no_two_titles_are_alike():
    guide, levels = GENRE.guide, GENRE.lineup.levels
    words = [guide.tagline, guide.origin, *guide.rules, *guide.tips]
    words += [*GENRE.rules.values(), *GENRE.mark_names.values()]
    words += [each.summary for each in (*GENRE.techniques, *GENRE.patterns)]
    words += [each.title for each in (*GENRE.techniques, *GENRE.patterns, *levels)]
    words += [pattern.nudge for pattern in GENRE.patterns]

    assert all(isinstance(text, Message) for text in words)
    assert len({level.title for level in levels}) == len(levels)
    assert len({pattern.title for pattern in GENRE.patterns}) == len(PATTERNS)


def test_an_l_is_shown_alone_and_then_each_fix_with_its_sharp_corner():
    slides = GENRE.illustrate_pattern("trapped-l").hint.walkthrough
    trap, fixes = next(pair for pair in pairwise(slides) if "leaves an L" in pair[0].caption)

    assert [ghost.role for ghost in trap.drawing.ghosts] == [Role.SHOWN]
    assert [len(area.points) for area in trap.drawing.areas] == [6]
    assert {case.marks[0][:2] for case in fixes.drawing.cases} == {(0, 0), (0, 1), (1, 0)}
    assert [len(area.points) for case in fixes.drawing.cases for area in case.areas] == [3, 3, 3]


def test_a_case_that_clashes_with_the_frame_points_just_outside_the_board():
    grid = as_grid(["..#.", "....", "...."])

    hint = GENRE.explain(grid, blank_marks(GENRE, grid), plenty(), HARD, (0, 3))

    clashes = {case.marks[0][2]: set(case.clash) for case in hint.walkthrough[0].drawing.cases}
    assert clashes == {"1": {(0, 4)}, "2": {(0, 2)}, "3": {(-1, 3), (0, 4)}, "4": {(-1, 3), (0, 2)}}


def test_the_dots_round_a_zero_are_one_hint():
    grid = as_grid([".....", ".....", "..0..", ".....", "....."])

    hint = GENRE.deduce(grid, blank_marks(GENRE, grid), plenty())

    assert (hint.cell, hint.also) == ((1, 2), ((2, 1, DOT), (2, 3, DOT), (3, 2, DOT)))


@pytest.mark.parametrize(("near", "cell"), [((0, 0), (0, 1)), ((6, 6), (5, 6))])
def test_of_equal_hints_the_nearest_to_the_last_move_wins(near, cell):
    grid = as_grid(["0......", *["......."] * 5, "......0"])

    assert GENRE.explain(grid, blank_marks(GENRE, grid), plenty(), HARD, near).cell == cell


@pytest.mark.parametrize("with_dots", [True, False])
@pytest.mark.parametrize("difficulty", GRADES)
def test_hints_finish_any_right_board_within_its_grade(difficulty, with_dots):
    puzzle, rng = generated(Size(8, 8), difficulty), Random(1)
    right = {(*hint.cell, hint.mark) for hint in solve_path(GENRE, puzzle.grid, puzzle.solution)}
    known = sorted(change for change in right if with_dots or change[2] != DOT)
    for _ in range(6):
        placed = set(rng.sample(known, rng.randrange(len(known))))
        marks = apply_changes(blank_marks(GENRE, puzzle.grid), placed)
        while hint := next_hint(GENRE, puzzle.grid, puzzle.solution, marks):
            assert GRADE_OF[hint.technique].rank <= difficulty.rank
            assert hint.pattern is None or PATTERNS[hint.pattern].grade.rank <= difficulty.rank
            check_proof(puzzle.grid, marks, hint)
            placed.add((*hint.cell, hint.mark))
            marks = apply_changes(marks, [(*hint.cell, hint.mark)])

        assert placed == right


def test_remembered_trials_and_reasons_change_neither_a_hint_nor_its_cost():
    def hint_and_cost(grid, marks):
        budget = plenty()
        return GENRE.explain(grid, marks, budget, HARD, None), budget.left

    supposing = [(grid, marks) for grid, marks, hint in on_generated_boards() if hint.chains]
    in_turn = [hint_and_cost(*position) for position in supposing]

    assert any(hint.pattern is None for hint, _ in in_turn)
    for position, remembered in zip(supposing, in_turn, strict=True):
        trial_memory.cache_clear()
        shared_reason.cache_clear()
        assert hint_and_cost(*position) == remembered


def test_where_no_technique_helps_a_cell_is_revealed():
    grid = as_grid(["..", ".."])

    assert GENRE.deduce(grid, ("..", ".."), plenty()) is None
    assert next_hint(GENRE, grid, ("12", "34"), ("..", "..")).technique == REVEAL
