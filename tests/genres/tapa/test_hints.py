import re
from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from puzzles.engine.analysis import analyse
from puzzles.engine.board import (
    GRADES,
    OPEN,
    Difficulty,
    Size,
    apply_changes,
    as_grid,
    cell_name,
    open_cells,
)
from puzzles.engine.drawing import Area, Arrow, Role
from puzzles.engine.hints import REVEAL, next_hint, solve_path
from puzzles.engine.validation import blank_marks
from puzzles.genres.tapa import GENRE
from puzzles.genres.tapa.hints.shapes import areas
from puzzles.genres.tapa.solver.grader import next_move
from puzzles.genres.tapa.solver.search import completions
from puzzles.genres.tapa.state.position import Position
from tests.corpus import read_corpus
from tests.genres.tapa.boards import (
    budget,
    clue_cells,
    drawn,
    made,
    part_solved,
    right_mark,
    with_token,
)

RANKS = {technique.name: technique.grade.rank for technique in GENRE.techniques}
HARD = Difficulty.HARD
OPPOSITE = {"#": "o", "o": "#"}


def hint_on(picture, near=None, grade=HARD):
    return GENRE.explain(*drawn(picture), budget(), grade, near)


def captions(hint):
    return [slide.caption for slide in hint.walkthrough]


@pytest.mark.parametrize(
    ("picture", "caption", "marks"),
    [
        ("0 . / . .", "A 0 has no shaded cell around it", 3),
        ("3 . / . .", "This 3 needs every free cell around it", 3),
        ("? o / o .", "This ? needs every free cell around it", 1),
        ("1,1 . / . .", "This 1,1 fits in only one way", 3),
        ("2 # / . #", "This 2 is complete", 1),
        (". 4 . / . . .", "Every way left for this 4 shades the outlined cells", 3),
        ("# . . / . 2 . / . . .", "No way left for this 2 shades the outlined cells", 5),
        ("# . . / . 1,1 . / . . .", "Shading either end would make this run too long for", 2),
        ("# # / # .", "Shading this cell would fill a 2×2 block", 1),
        ("# o . / # o .", "The wall is one piece and cannot reach these", 2),
        ("# o # # # / . . # o #", "The outlined wall can join the rest only along the arrow", 2),
        (". # . # # / o o o o #", "Yellow cells lead nowhere else, so the outlined wall", 1),
    ],
)
def test_each_basic_reason_is_one_slide_with_its_own_words_and_all_its_marks(
    picture, caption, marks
):
    hint = hint_on(picture)
    [slide] = hint.walkthrough

    assert slide.caption.startswith(caption)
    assert hint.pattern == hint.technique
    assert 1 + len(hint.also) == marks
    assert tuple((*ghost.cell, ghost.mark) for ghost in slide.drawing.ghosts) == hint.also


def test_a_block_is_an_area_and_an_exit_is_an_arrow():
    block = hint_on("# # / # .").walkthrough[0].drawing
    corridor = hint_on("# o # # # / . . # o #").walkthrough[0].drawing

    assert block.areas == (Area(((0, 2), (2, 2), (2, 0), (0, 0)), Role.FAILS),)
    assert corridor.arrows == (Arrow(((0.5, 0.5), (1.5, 0.5), (1.5, 1.5))),)


@pytest.mark.parametrize(
    ("picture", "outlines"),
    [
        ("# . / # #", [{(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 0)}]),
        ("# # # / # . # / # # #", [{(0, 0), (0, 3), (3, 3), (3, 0)}]),
        ("# . / . #", [{(0, 0), (0, 1), (1, 1), (1, 0)}, {(1, 1), (1, 2), (2, 2), (2, 1)}]),
    ],
)
def test_an_outline_goes_round_the_outside_of_each_part(picture, outlines):
    position = Position.of(*drawn(picture))

    assert [set(area.points) for area in areas(position.lattice, position.shaded)] == outlines


def test_a_clues_ways_are_pictured_with_the_failing_one_struck_out():
    hint = GENRE.illustrate_pattern("ring-block").hint
    struck, left = (slide.drawing.cases for slide in hint.walkthrough)

    assert captions(hint) == [
        "The crossed-out way for this 3 would fill this 2×2 block.",
        "Every way left for this 3 has the outlined dots and shading.",
    ]
    assert sorted(len(case.clash) for case in struck) == [0, 0, 4]
    assert left == tuple(case for case in struck if not case.clash)


def test_a_neighbours_limit_is_said_aloud():
    hint = GENRE.illustrate_pattern("ring-pair").hint

    assert hint.technique == hint.pattern == "ring-pair"
    assert captions(hint)[0].endswith(
        "this 1 is filled, it shades at most one of the outlined cells."
    )


def test_a_shut_exit_shows_the_exit_and_then_its_block():
    leaving, shut = (
        s.drawing for s in GENRE.illustrate_pattern("shut-exit").hint.walkthrough[-3:-1]
    )

    assert leaving.arrows
    assert {area.role for area in leaving.areas} == {Role.SHOWN}
    assert not shut.arrows
    assert {area.role for area in shut.areas} == {Role.FAILS}


def test_a_dead_end_beside_a_corridor_is_outlined_with_the_wall():
    [slide] = hint_on("# . . # # # / o . o o o #").walkthrough

    assert slide.drawing.areas[1] == Area(((1, 2), (2, 2), (2, 1), (1, 1)))


def test_the_clue_with_the_fewest_ways_comes_before_a_nearer_one():
    assert hint_on(". 4 . . . 3 / . . . . . .", near=(1, 1)).walkthrough[0].because == ((0, 5),)


@pytest.mark.parametrize("near", [(0, 1), (1, 1), (1, 4), (0, 4)])
def test_among_equal_steps_the_nearest_cell_comes_first(near):
    assert hint_on("0 . . . . 0 / . . . . . .", near).cell == near


def test_no_step_above_the_grade_is_offered():
    assert hint_on("# o # / . . #", grade=Difficulty.EASY) is None
    assert hint_on(". . . . / 1 . 6 . / . . . .", grade=Difficulty.MEDIUM) is None


def test_a_player_who_places_no_dots_is_given_a_shaded_cell():
    wall = "# # # # # # # / # . . . . . # / # . . . . . # / # # . . . . # / "

    assert hint_on(wall + "2 # . . . . . / . . . . . . 2", near=(5, 0)).mark == "#"
    assert hint_on(wall + "2 # . o o o . / . . . . . . 2", near=(5, 0)).mark == "o"


@pytest.mark.parametrize("name", [pattern.name for pattern in GENRE.patterns])
def test_an_illustration_is_the_next_hint_of_a_unique_puzzle(name):
    picture = GENRE.illustrate_pattern(name)
    (solution,) = analyse(GENRE, picture.grid).solutions

    assert next_hint(GENRE, picture.grid, solution, picture.marks) == picture.hint


@pytest.mark.parametrize("difficulty", GRADES)
@pytest.mark.parametrize("dots", [True, False])
def test_from_any_right_marks_hints_finish_the_board_within_its_grade(difficulty, dots):
    rng = Random(1)
    for seed in range(12):
        puzzle = made((7, 9), difficulty, seed)
        marks = part_solved(puzzle.grid, puzzle.solution, rng)
        marks = marks if dots else tuple(row.replace("o", ".") for row in marks)
        while hint := next_hint(GENRE, puzzle.grid, puzzle.solution, marks):
            assert RANKS[hint.technique] <= difficulty.rank
            assert hint.mark == right_mark(puzzle.solution, hint.cell)
            marks = apply_changes(marks, [(*hint.cell, hint.mark)])


def walk(grid, marks):
    """Each hint until none is left, with its position. The grid need not be unique."""
    last = None
    while hint := GENRE.explain(grid, marks, budget(), HARD, last):
        yield grid, marks, hint
        marks, last = apply_changes(marks, [(*hint.cell, hint.mark), *hint.also]), hint.cell
    assert next_move(Position.of(grid, marks), budget()) is None


@cache
def positions(source):
    if source == "published":
        grids = [as_grid(record["grid"]) for record in read_corpus("tapa")]
        grids = [grid for grid in grids if Size.of(grid).area <= 100][::4]
    else:
        # Most of these have lost a clue, so that a mark which is merely true is not forced.
        rng, grids = Random(1), [made((8, 8), HARD, seed).grid for seed in range(40)]
        grids += [with_token(grid, rng.choice(clue_cells(grid)), OPEN) for grid in grids * 2]
    pictures = [GENRE.illustrate_pattern(pattern.name) for pattern in GENRE.patterns]
    return [
        *(found for grid in grids for found in walk(grid, blank_marks(GENRE, grid))),
        *((picture.grid, picture.marks, picture.hint) for picture in pictures),
    ]


@pytest.fixture(params=["published", "random"])
def met(request):
    return positions(request.param)


def test_the_search_finds_no_solution_against_any_mark_of_a_hint(met):
    for grid, marks, hint in met:
        for row, col, mark in [(*hint.cell, hint.mark), *hint.also]:
            spoilt = apply_changes(marks, [(row, col, OPPOSITE[mark])])
            assert completions(Position.of(grid, spoilt), 1, budget()) == []

    seen = Counter(hint.pattern for _, _, hint in met)
    assert all(seen[pattern.name] > 1 for pattern in GENRE.patterns)


def test_a_slide_is_short_and_only_its_text_names_cells(met):
    for _, _, hint in met:
        assert cell_name(hint.cell) in hint.text
        assert cell_name(hint.cell) in hint.walkthrough[-1].text
        for slide in hint.walkthrough:
            assert len(slide.caption.split()) <= 18
            assert not re.search(r"row \d", slide.caption)
            assert len(slide.drawing.cases) <= 8
            assert "outline" not in slide.caption or slide.drawing.areas
            assert "arrow" not in slide.caption or slide.drawing.arrows
            assert "crossed-out" not in slide.caption or any(c.clash for c in slide.drawing.cases)
            assert "pictured" not in slide.caption or slide.drawing.cases


def test_the_last_caption_says_what_the_cell_gets(met):
    endings = {
        "#": r"be shaded|by shading|dots and shading",
        "o": r"takes? (a )?dot|must be unshaded|dots and shading",
    }
    for _, _, hint in met:
        assert re.search(endings[hint.mark], hint.walkthrough[-1].caption)


def clashes_with(grid, marks, changes):
    return GENRE.clashes(grid, apply_changes(marks, changes))


def follows(grid, marks, step):
    """Whether the checker refuses the step's opposite."""
    return bool(clashes_with(grid, marks, [(*step.cell, OPPOSITE[step.mark])]))


def supposed(chain):
    return [(*move.cell, move.mark) for move in (chain, *chain.steps)]


def test_every_chain_supposes_the_other_mark_and_ends_in_a_clash_that_the_checker_sees(met):
    for grid, marks, hint in met:
        assert bool(hint.chains) == (hint.technique == "what-if")
        for chain in hint.chains:
            assert (chain.cell, chain.mark) == (hint.cell, OPPOSITE[hint.mark])
            assert all(RANKS[step.technique] < HARD.rank for step in chain.steps)
            assert clashes_with(grid, marks, supposed(chain))
            assert chain.clash


def test_each_step_of_a_lone_chain_follows_from_those_before_it(met):
    for grid, marks, hint in met:
        # The one way in which two clues fit together follows from both at once.
        if len(hint.chains) != 1 or len(hint.walkthrough[-1].because) > 1:
            continue
        [chain] = hint.chains
        marks = apply_changes(marks, [(*chain.cell, chain.mark)])
        for step in chain.steps:
            assert follows(grid, marks, step)
            marks = apply_changes(marks, [(*step.cell, step.mark)])


def fillings(grid, marks, clue):
    """Each way to fill a clue's ring that the checker accepts of that clue alone."""
    (row, col), free = clue, set(open_cells(grid))
    window = [(r, c) for r in range(row - 1, row + 2) for c in range(col - 1, col + 2)]
    blanks = [(r, c) for r, c in window if (r, c) in free and marks[r][c] == "."]
    alone = (("." * 3), (".", grid[row][col], "."), ("." * 3))
    for filling in product("#o", repeat=len(blanks)):
        way = dict(zip(blanks, filling, strict=True))
        ring = "".join(way.get((r, c), marks[r][c]) if (r, c) in free else "o" for r, c in window)
        if "clue" not in {v.rule for v in GENRE.clashes(alone, (ring[:3], ring[3:6], ring[6:]))}:
            yield way


def test_the_chains_of_a_pattern_are_all_the_ways_that_its_clues_leave(met):
    split = [(g, m, h) for g, m, h in met if h.chains and h.walkthrough[-1].because]
    for grid, marks, hint in split:
        ways = [{hint.cell: OPPOSITE[hint.mark]}]
        for clue in hint.walkthrough[-1].because:
            ways = [
                way | more
                for way, more in product(ways, fillings(grid, marks, clue))
                if way | more == more | way
            ]
        told = [{(row, col): mark for row, col, mark in supposed(chain)} for chain in hint.chains]
        assert len(told) == len(ways)
        assert all(any(way.items() <= chain.items() for chain in told) for way in ways)

    assert len(split) > 50


def test_hints_on_an_expert_board_reveal_a_cell_only_when_no_technique_applies():
    record = next(record for record in read_corpus("tapa") if record["id"] == "janko-tapa-180")
    grid, solution = as_grid(record["grid"]), tuple(record["solution"])
    marks, reveals = blank_marks(GENRE, grid), 0

    for hint in solve_path(GENRE, grid, solution):
        if hint.technique == REVEAL:
            assert next_move(Position.of(grid, marks), budget()) is None
            reveals += 1
        assert hint.mark == right_mark(solution, hint.cell)
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])

    assert reveals
    assert analyse(GENRE, grid).puzzle.grading.difficulty == Difficulty.EXPERT
