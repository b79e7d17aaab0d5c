"""Shakashaka: place black triangles until all the white is rectangles."""

from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre, Teacher
from puzzles.engine.guide import Illustration
from puzzles.engine.hints import illustration
from puzzles.engine.messages import _
from puzzles.genres.shakashaka.analyst import ShakashakaAnalyst
from puzzles.genres.shakashaka.codec import CODEC
from puzzles.genres.shakashaka.generator.composed import composer_for
from puzzles.genres.shakashaka.generator.criteria import DIAMOND_SHARE, SYMMETRY
from puzzles.genres.shakashaka.generator.plain import draft
from puzzles.genres.shakashaka.guide import GUIDE, LINEUP, MARK_NAMES, PATTERNS, TECHNIQUES
from puzzles.genres.shakashaka.hints.examples import example, technique_example
from puzzles.genres.shakashaka.hints.teacher import deduce, explain
from puzzles.genres.shakashaka.rules import BLACK, RULES, check, clashes
from puzzles.genres.shakashaka.solver.grader import grade
from puzzles.genres.shakashaka.solver.search import solutions
from puzzles.genres.shakashaka.tutorial import TUTORIAL


class Shakashaka(Genre, Teacher):
    name = "shakashaka"
    title: str = _("Shakashaka")
    guide = GUIDE
    tutorial = TUTORIAL
    lineup = LINEUP
    codec = CODEC
    techniques = TECHNIQUES
    patterns = PATTERNS
    rules = RULES
    mark_names = MARK_NAMES
    clue_mark = BLACK
    turned_marks = {"1": "2", "2": "4", "4": "3", "3": "1"}
    mirrored_marks = {"1": "2", "2": "1", "3": "4", "4": "3"}
    sides = range(4, 21)
    options = (DIAMOND_SHARE, SYMMETRY)
    analyst = ShakashakaAnalyst()

    check = staticmethod(check)
    clashes = staticmethod(clashes)
    solutions = staticmethod(solutions)
    grade = staticmethod(grade)
    deduce = staticmethod(deduce)
    explain = staticmethod(explain)
    draft = staticmethod(draft)

    def __init__(self) -> None:
        self.composer = composer_for(self)

    def read_clue(self, token: str) -> str:
        if token not in ("#", "0", "1", "2", "3", "4"):
            raise GridError(
                _(
                    "%(token)s is not a Shakashaka clue: use # or a number from 0 to 4",
                    token=repr(token),
                )
            )
        return token

    def illustrate(self, technique: str) -> Illustration:
        return illustration(self, *technique_example(technique))

    def illustrate_pattern(self, pattern: str) -> Illustration:
        return illustration(self, *example(pattern))


GENRE: Genre = Shakashaka()
