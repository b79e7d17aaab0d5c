import pytest

from puzzles.engine.board import DOT, OPEN, Difficulty, Size, as_grid, open_cells
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError, GenerationError
from puzzles.engine.flow import flows
from puzzles.engine.generation import generate
from puzzles.engine.genre import Composer
from puzzles.engine.reasoning import GradedPuzzle, Grading, Hint, Slide
from puzzles.engine.recipe import Recipe, Style
from puzzles.genres.tapa import Tapa

EASY, HARD = Difficulty.EASY, Difficulty.HARD
GRID = as_grid([OPEN * 6] * 6)
TRIAL = ("what-if", 2)


class Scripted(Tapa):
    """Hints go in reading order. `script` gives some of them a technique and a length."""

    def __init__(self, script):
        self.script = script

    def explain(self, grid, marks, budget, grade, near):
        number = "".join(marks).count(DOT)
        technique, steps = self.script.get(number, ("ring", 1))
        cell = list(open_cells(grid))[number]
        return technique and Hint(technique, "", cell, DOT, walkthrough=(Slide("", ""),) * steps)


def board(difficulty):
    return GradedPuzzle(GRID, ("......",) * 6, Grading(difficulty, (), 0))


@pytest.mark.parametrize(
    ("difficulty", "script", "expected"),
    [
        pytest.param(EASY, {}, True, id="short hints throughout"),
        pytest.param(EASY, {3: ("ring", 4)}, True, id="four steps after the opening"),
        pytest.param(EASY, {35: ("ring", 5)}, False, id="five steps"),
        pytest.param(EASY, {2: ("ring", 2)}, False, id="two steps in the opening"),
        pytest.param(EASY, {20: (None, 0)}, False, id="a revealed cell"),
        pytest.param(HARD, {17: TRIAL, 35: TRIAL}, True, id="hard three rows apart"),
        pytest.param(HARD, {6: TRIAL, 9: TRIAL}, True, id="hard three columns apart"),
        pytest.param(HARD, {6: TRIAL, 20: TRIAL}, False, id="hard twice in one place"),
        pytest.param(HARD, {6: TRIAL}, False, id="hard once"),
        pytest.param(HARD, {}, False, id="never hard"),
        pytest.param(HARD, {18: TRIAL, 35: TRIAL}, False, id="hard only in the second half"),
        pytest.param(HARD, {2: ("what-if", 1), 35: TRIAL}, False, id="hard in the opening"),
    ],
)
def test_whether_a_solve_path_flows(difficulty, script, expected):
    assert flows(Scripted(script), board(difficulty), Budget(10_000)) is expected


def test_judging_the_flow_spends_the_budget():
    with pytest.raises(BudgetError):
        flows(Scripted({}), board(EASY), Budget(100))


def test_only_a_composed_board_has_to_flow():
    genre = Scripted({10: ("ring", 5)})
    genre.draft = lambda recipe, rng, budget: board(EASY)
    genre.composer = Composer(1, genre.draft)

    assert generate(genre, Recipe(Size(6, 6), EASY), "s", 5_000) == board(EASY)
    with pytest.raises(GenerationError, match="no composed easy 6x6"):
        generate(genre, Recipe(Size(6, 6), EASY, style=Style.COMPOSED), "s", 5_000)
