"""Shakashaka: place black triangles until all the white is rectangles."""

from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Illustration
from puzzles.engine.hints import illustration
from puzzles.genres.shakashaka.codec import CODEC
from puzzles.genres.shakashaka.generator.criteria import DIAMOND_SHARE, SYMMETRY
from puzzles.genres.shakashaka.generator.plain import draft
from puzzles.genres.shakashaka.guide import GUIDE, LINEUP, TECHNIQUES, example
from puzzles.genres.shakashaka.hints.steps import deduce
from puzzles.genres.shakashaka.rules import BLACK, RULES, check, clashes
from puzzles.genres.shakashaka.solver.grader import grade
from puzzles.genres.shakashaka.solver.search import solutions
from puzzles.genres.shakashaka.state.options import CORNER_NAMES, MARK_OF


class Shakashaka(Genre):
    name = "shakashaka"
    title = "Shakashaka"
    guide = GUIDE
    lineup = LINEUP
    codec = CODEC
    techniques = TECHNIQUES
    rules = RULES
    mark_names = {
        MARK_OF[triangle]: f"a {corner} triangle" for triangle, corner in CORNER_NAMES.items()
    }
    clue_mark = BLACK
    turned_marks = {"1": "2", "2": "4", "4": "3", "3": "1"}
    mirrored_marks = {"1": "2", "2": "1", "3": "4", "4": "3"}
    sides = range(4, 21)
    options = (DIAMOND_SHARE, SYMMETRY)

    check = staticmethod(check)
    clashes = staticmethod(clashes)
    solutions = staticmethod(solutions)
    grade = staticmethod(grade)
    deduce = staticmethod(deduce)
    draft = staticmethod(draft)

    def read_clue(self, token: str) -> str:
        if token not in ("#", "0", "1", "2", "3", "4"):
            raise GridError(f"{token!r} is not a Shakashaka clue: use # or a number from 0 to 4")
        return token

    def illustrate(self, technique: str) -> Illustration:
        return illustration(self, *example(technique))


GENRE: Genre = Shakashaka()
