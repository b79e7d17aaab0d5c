"""Tapa: shade one connected wall, with no 2×2 block, that fits the clues around it."""

from collections.abc import Mapping

from puzzles.engine.board import BLANK
from puzzles.engine.codec import Codec
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Technique
from puzzles.engine.recipe import Option
from puzzles.genres.tapa import clues, deduction, generator, hints, illustrations, solver
from puzzles.genres.tapa.codec import CODEC
from puzzles.genres.tapa.guide import GUIDE, LINEUP, TECHNIQUES
from puzzles.genres.tapa.rules import RULES, SHADED, check, clashes


class Tapa:
    name = "tapa"
    title = "Tapa"
    guide = GUIDE
    lineup = LINEUP
    codec: Codec = CODEC
    techniques: tuple[Technique, ...] = TECHNIQUES
    rules: Mapping[str, str] = RULES
    mark_names: Mapping[str, str] = {SHADED: "shaded"}
    clue_mark = BLANK
    turned_marks: Mapping[str, str] = {}
    mirrored_marks: Mapping[str, str] = {}
    sides = range(4, 21)
    options: tuple[Option, ...] = ()

    read_clue = staticmethod(clues.read_clue)
    check = staticmethod(check)
    clashes = staticmethod(clashes)
    solutions = staticmethod(solver.solutions)
    grade = staticmethod(deduction.grade)
    deduce = staticmethod(hints.deduce)
    illustrate = staticmethod(illustrations.illustrate)
    draft = staticmethod(generator.draft)


GENRE: Genre = Tapa()
