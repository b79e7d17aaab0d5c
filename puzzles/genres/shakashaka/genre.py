from collections.abc import Mapping

from puzzles.engine.codec import Codec
from puzzles.engine.errors import GridError
from puzzles.engine.guide import Technique
from puzzles.engine.recipe import Option
from puzzles.genres.shakashaka import checker, generator, grading, hints, illustrations, solver
from puzzles.genres.shakashaka.codec import CODEC
from puzzles.genres.shakashaka.guide import GUIDE, LINEUP, TECHNIQUES
from puzzles.genres.shakashaka.looks import DIAMOND_SHARE, SYMMETRY
from puzzles.genres.shakashaka.options import CORNER_NAMES, MARK_OF


class Shakashaka:
    name = "shakashaka"
    title = "Shakashaka"
    guide = GUIDE
    lineup = LINEUP
    codec: Codec = CODEC
    techniques: tuple[Technique, ...] = TECHNIQUES
    rules: Mapping[str, str] = checker.RULES
    mark_names: Mapping[str, str] = {
        MARK_OF[triangle]: f"a {corner} triangle" for triangle, corner in CORNER_NAMES.items()
    }
    clue_mark = "#"
    turned_marks: Mapping[str, str] = {"1": "2", "2": "4", "4": "3", "3": "1"}
    mirrored_marks: Mapping[str, str] = {"1": "2", "2": "1", "3": "4", "4": "3"}
    sides = range(4, 21)
    options: tuple[Option, ...] = (DIAMOND_SHARE, SYMMETRY)

    check = staticmethod(checker.check)
    clashes = staticmethod(checker.clashes)
    solutions = staticmethod(solver.solutions)
    grade = staticmethod(grading.grade)
    deduce = staticmethod(hints.deduce)
    illustrate = staticmethod(illustrations.illustrate)
    draft = staticmethod(generator.draft)

    def read_clue(self, token: str) -> str:
        if token not in ("#", "0", "1", "2", "3", "4"):
            raise GridError(f"{token!r} is not a Shakashaka clue: use # or a number from 0 to 4")
        return token
