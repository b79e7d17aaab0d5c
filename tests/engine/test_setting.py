"""Analysis, Finish and Thin, held against the SAT models."""

from functools import cache
from itertools import product
from random import Random

import pytest

from puzzles.engine.analysis import analyse
from puzzles.engine.board import GRADES, Difficulty, Size, apply_changes, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError
from puzzles.engine.generation import generate
from puzzles.engine.recipe import Recipe
from puzzles.engine.setting import proposals, report
from puzzles.engine.setting.analyst import clues_in, with_tokens
from puzzles.engine.setting.proposals import finish, thin
from puzzles.engine.setting.report import full_report, quick_report
from puzzles.engine.setting.symmetry import Symmetry
from puzzles.genres import get_genre
from tests.genres.shakashaka import sat_model as shakashaka_model
from tests.genres.tapa import sat_model as tapa_model

SAT = {"shakashaka": shakashaka_model.sat_solutions, "tapa": tapa_model.sat_solutions}
TOKENS = {"shakashaka": "# # # 0 1 2 2 3", "tapa": "1 2 3 4 5 1,1 1,2 1,3 ? 1,?"}


@pytest.fixture(params=SAT)
def genre(request):
    return get_genre(request.param)


@pytest.fixture
def short_polish(monkeypatch):
    monkeypatch.setattr(proposals, "POLISH_BUDGET", 1000)


@cache
def puzzle_of(genre, grade=Difficulty.MEDIUM):
    return generate(genre, Recipe(Size(6, 6), grade), "studio")


def blank(rows, cols):
    return as_grid(["." * cols] * rows)


def drafts(genre, count, size, clues):
    rng, cells = Random(0), list(product(*map(range, size)))
    for _ in range(count):
        chosen = rng.sample(cells, rng.choice(clues))
        yield with_tokens(blank(*size), {c: rng.choice(TOKENS[genre.name].split()) for c in chosen})


def test_the_count_the_ambiguous_cells_and_the_deductions_agree_with_every_solution(genre):
    counts = set()
    for grid in drafts(genre, 80, (4, 4), clues=(2, 3, 4)):
        solutions, found = SAT[genre.name](grid, 10_000), full_report(genre, grid)
        held = {(r, c): {each[r][c] for each in solutions} for r, c in product(range(4), repeat=2)}

        assert found.solutions == len(set(found.examples)) == min(len(solutions), 2)
        assert set(found.examples) <= set(solutions)
        assert found.ambiguous == [cell for cell, marks in held.items() if len(marks) > 1]
        assert found.ambiguous == quick_report(genre, grid).ambiguous
        for (row, col), marks in held.items():
            mark = found.deduced[row][col]
            assert mark == "." or marks <= {mark.replace("o", ".")}
        assert not found.unfinished
        counts.add(found.solutions)
    assert counts == {0, 1, 2}


def test_a_conflict_fails_whatever_becomes_of_the_other_clues_and_needs_each_of_its_own(genre):
    def can_hold(grid, kept):
        others = sorted(clues_in(grid).keys() - set(kept))
        return any(
            SAT[genre.name](with_tokens(grid, dict(zip(others, tokens, strict=True))), 1)
            for tokens in product({".", genre.analyst.erased}, repeat=len(others))
        )

    sizes = []
    for grid in drafts(genre, 15, (5, 5), clues=(4, 5)):
        if conflict := full_report(genre, grid).conflict:
            assert not can_hold(grid, conflict)
            assert all(can_hold(grid, set(conflict) - {clue}) for clue in conflict)
            sizes.append(len(conflict))
        assert bool(conflict) != bool(SAT[genre.name](grid, 1))
    assert max(sizes) > 1


def test_a_black_cell_that_crowds_a_number_is_part_of_the_conflict():
    grid = as_grid(["#.....", "......", "...4#.", "......", "......", "#....#"])

    assert full_report(get_genre("shakashaka"), grid).conflict == [(2, 3), (2, 4)]


def every_clue(genre, puzzle):
    return genre.analyst.clues_of(tuple(row.replace(".", "o") for row in puzzle.solution))


def test_the_redundant_clues_are_those_without_which_one_solution_is_left(genre):
    puzzle, erased = puzzle_of(genre), genre.analyst.erased
    spare = sorted(every_clue(genre, puzzle).items() - clues_in(puzzle.grid).items())
    grid = with_tokens(puzzle.grid, dict(spare[:1]))

    assert spare[0][0] in full_report(genre, grid).redundant
    assert full_report(genre, grid).redundant == [
        cell
        for cell, token in clues_in(grid).items()
        if token != erased and len(SAT[genre.name](with_tokens(grid, {cell: erased}))) == 1
    ]


def test_the_path_leads_to_the_solution_and_its_hardest_step_has_the_grade(genre):
    puzzle = puzzle_of(genre, Difficulty.HARD)
    found = full_report(genre, puzzle.grid, up_to=Difficulty.EASY)
    marks = apply_changes(found.deduced, [change for step in found.path for change in step.placed])
    grades = {technique.name: technique.grade for technique in genre.techniques}

    assert tuple(row.replace("o", ".") for row in marks) == puzzle.solution
    assert marks != found.deduced
    assert marks == full_report(genre, puzzle.grid).deduced
    assert found.difficulty == grades[found.path[found.hardest].technique] == "hard"
    assert sum(use.uses for use in found.patterns) == sum(bool(s.pattern) for s in found.path)


@pytest.mark.parametrize("units", [0, 30, 100, 300, 1000])
def test_a_short_budget_leaves_parts_unfinished_and_nothing_untrue(genre, monkeypatch, units):
    unique = puzzle_of(genre).grid
    grids = [unique, blank(5, 5), *drafts(genre, 3, (6, 6), clues=(7,))]
    wholes = [full_report(genre, grid) for grid in grids]
    for name in ("QUICK_BUDGET", "PART_BUDGET"):
        monkeypatch.setattr(report, name, units)

    for grid, whole in zip(grids, wholes, strict=True):
        quick, short = quick_report(genre, grid), full_report(genre, grid)
        assert quick.solutions == (None if "solutions" in quick.unfinished else whole.solutions)
        assert set(short.ambiguous) <= set(whole.ambiguous)
        assert set(short.redundant) <= set(whole.redundant)
        for part in {"ambiguous", "redundant", "deduced", "path"} - set(short.unfinished):
            assert getattr(short, part) == getattr(whole, part)
        assert not short.conflict or not genre.analyst.can_hold(grid, short.conflict, Budget(10**6))


def test_a_portion_ends_quietly_at_its_own_limit_and_raises_at_the_whole_budgets():
    budget = Budget(10)
    with budget.portion(5) as part:
        part.spend(6)

    assert budget.left == 4
    with pytest.raises(BudgetError), budget.portion(5) as part:
        part.spend(5)


def is_symmetric(grid, symmetry):
    cells = clues_in(grid).keys()
    return all(cells >= set(symmetry.orbit(cell, Size.of(grid))) for cell in cells)


@pytest.mark.usefixtures("short_polish")
@pytest.mark.parametrize(("symmetry", "grade"), list(zip(Symmetry, GRADES[::-1] * 2, strict=True)))
def test_finish_makes_a_draft_unique_at_the_grade_with_its_clues_and_symmetry(
    genre, symmetry, grade
):
    own = dict.fromkeys(symmetry.orbit((1, 2), Size(7, 7)), "2" if genre.name != "tapa" else "2,3")
    draft = with_tokens(blank(7, 7), own)
    proposal = finish(genre, draft, grade, symmetry)

    assert len(SAT[genre.name](proposal.grid)) == 1
    assert proposal.difficulty == analyse(genre, proposal.grid).puzzle.grading.difficulty == grade
    assert own.items() <= clues_in(proposal.grid).items()
    assert is_symmetric(proposal.grid, symmetry)
    assert with_tokens(draft, {(r, c): token for r, c, token in proposal.changes}) == proposal.grid


@pytest.mark.usefixtures("short_polish")
def test_finish_gives_black_cells_to_a_shakashaka_that_has_no_solution_without_them():
    genre, draft = get_genre("shakashaka"), as_grid(["....", ".0..", "....", "...."])

    assert not SAT[genre.name](draft)
    assert len(SAT[genre.name](finish(genre, draft, Difficulty.EASY).grid)) == 1


def test_finish_gives_the_true_grade_of_a_board_too_small_to_be_hard(genre):
    proposal = finish(genre, blank(2, 2), Difficulty.HARD)

    assert (proposal.outcome, proposal.difficulty) == ("proposed", "easy")


def test_finish_says_when_no_clue_is_needed_or_none_can_help(genre):
    assert finish(genre, puzzle_of(genre).grid, Difficulty.HARD).outcome == "unchanged"
    assert finish(genre, as_grid(["4..", "...", "..."]), Difficulty.EASY).outcome == "unsolvable"


@pytest.mark.usefixtures("short_polish")
@pytest.mark.parametrize("hardest", [None, Difficulty.HARD])
def test_thin_keeps_the_solution_the_symmetry_and_the_grade_and_leaves_nothing_spare(
    genre, hardest
):
    symmetry, size = Symmetry.HALF_TURN, Size(9, 9)
    puzzle = analyse(genre, finish(genre, blank(*size), Difficulty.EASY, symmetry).grid).puzzle
    clues = every_clue(genre, puzzle)
    paired = {c: clue for c, clue in clues.items() if clues.keys() >= {*symmetry.orbit(c, size)}}
    proposal = thin(genre, with_tokens(puzzle.grid, paired), symmetry, hardest)

    assert proposal.outcome == "proposed"
    assert SAT[genre.name](proposal.grid) == [puzzle.solution]
    assert is_symmetric(proposal.grid, symmetry)
    assert proposal.difficulty.rank <= (hardest or Difficulty.EASY).rank
    assert thin(genre, proposal.grid, symmetry, hardest).outcome == "unchanged"
