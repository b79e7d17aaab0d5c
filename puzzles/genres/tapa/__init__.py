"""Tapa: shade one connected wall, with no 2×2 block, that fits the clues around it."""

from functools import cached_property

from puzzles.engine.board import BLANK
from puzzles.engine.genre import Genre, Teacher
from puzzles.engine.guide import Illustration
from puzzles.engine.hints import illustration
from puzzles.engine.messages import _
from puzzles.genres.tapa.analyst import TapaAnalyst
from puzzles.genres.tapa.codec import CODEC
from puzzles.genres.tapa.generator.composed import composer_for
from puzzles.genres.tapa.generator.plain import draft
from puzzles.genres.tapa.guide import GUIDE, LINEUP, PATTERNS, TECHNIQUES, example
from puzzles.genres.tapa.hints.steps import deduce, explain
from puzzles.genres.tapa.rules import RULES, SHADED, check, clashes
from puzzles.genres.tapa.solver.grader import grade
from puzzles.genres.tapa.solver.search import solutions
from puzzles.genres.tapa.state.clues import read_clue
from puzzles.genres.tapa.tutorial import TUTORIAL


class Tapa(Genre, Teacher):
    name = "tapa"
    title: str = _("Tapa")
    guide = GUIDE
    tutorial = TUTORIAL
    lineup = LINEUP
    codec = CODEC
    techniques = TECHNIQUES
    patterns = PATTERNS
    rules = RULES
    mark_names = {SHADED: _("shaded")}
    clue_mark = BLANK
    turned_marks = {}
    mirrored_marks = {}
    sides = range(4, 21)
    options = ()
    analyst = TapaAnalyst()
    composer = cached_property(composer_for)

    read_clue = staticmethod(read_clue)
    check = staticmethod(check)
    clashes = staticmethod(clashes)
    solutions = staticmethod(solutions)
    grade = staticmethod(grade)
    deduce = staticmethod(deduce)
    explain = staticmethod(explain)
    draft = staticmethod(draft)

    def illustrate(self, technique: str) -> Illustration:
        return illustration(self, *example(technique))

    def illustrate_pattern(self, pattern: str) -> Illustration:
        return illustration(self, *example(pattern))


GENRE: Genre = Tapa()
