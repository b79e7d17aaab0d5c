from puzzles.engine.board import GRADES, Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Grading
from puzzles.genres.shakashaka.guide import TECHNIQUES
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import EASY, MEDIUM
from puzzles.genres.shakashaka.techniques.trials import run_trials


def advance(position: Position, difficulty: Difficulty, budget: Budget) -> bool:
    if not position.settle(EASY if difficulty is Difficulty.EASY else MEDIUM, budget):
        return False
    return difficulty is not Difficulty.HARD or run_trials(position, budget)


def grade(grid: Grid, budget: Budget) -> tuple[Grading, Marks | None]:
    position = Position.of(grid)
    effort = 0.0
    for difficulty in GRADES:
        effort += len(position.open_cells()) / len(position.clues.lattice.cells)
        if not advance(position, difficulty, budget):
            break
        if not position.open_cells():
            used = tuple(t.name for t in TECHNIQUES if t.grade.rank <= difficulty.rank)
            return Grading(difficulty, used, round(effort, 3)), position.solution()
    return Grading(Difficulty.EXPERT, (), round(effort, 3)), None
