from puzzles.engine.budget import Budget
from puzzles.engine.guide import Illustration
from puzzles.genres.shakashaka.guide import GUIDE
from puzzles.genres.shakashaka.hints import deduce


def illustrate(technique: str) -> Illustration:
    marks = ("#..", "...", "..#")
    hint = deduce(GUIDE.first_board, marks, Budget(10_000))
    assert hint is not None
    return Illustration(GUIDE.first_board, marks, hint)
