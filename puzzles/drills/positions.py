"""The positions that become drills: those on a puzzle's solve path, and the illustrations."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from puzzles.catalog.models import Puzzle
from puzzles.drills.jobs import clearest_positions, turned_illustrations
from puzzles.drills.models import Drill
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.genre import Genre
from puzzles.engine.hints import HINT_BUDGET, nudge_for
from puzzles.engine.reasoning import Nudge
from puzzles.play.hints import problem_of
from puzzles.play.stored_hints import dump_hint
from shakaserver.lib import engine_pool

# A whole solve path gets the work that a single hint may take.
CUT_BUDGET = HINT_BUDGET
SHORTEST_LIT_SIDE = 3


def cut(puzzle: Puzzle, player_id: int | None = None) -> list[Drill]:
    """An unsaved drill for each pattern on a puzzle's path."""
    clearest = engine_pool.run(player_id, clearest_positions, problem_of(puzzle), CUT_BUDGET)
    return [
        Drill(
            genre=puzzle.genre,
            pattern=pattern,
            puzzle=puzzle,
            grid=puzzle.grid,
            marks=marks,
            solution=puzzle.solution,
            difficulty=puzzle.difficulty,
            explanation=dump_hint(hint),
        )
        for pattern, (marks, hint) in clearest.items()
    ]


def illustrated(genre: Genre, pattern: str, player_id: int | None = None) -> Iterator[Drill]:
    """Unsaved drills of a pattern's illustration. The pictured one is last, as it is known."""
    turned = engine_pool.run(player_id, turned_illustrations, genre.name, pattern)
    for orientation, picture, solution in reversed(turned):
        yield Drill(
            genre=genre.name,
            pattern=pattern,
            orientation=orientation,
            grid=picture.grid,
            marks=picture.marks,
            solution=solution,
            difficulty=Difficulty.HARD,
            explanation=dump_hint(picture.hint),
        )


def lit_region(drill: Drill) -> Nudge:
    """A rectangle round the reason, with room enough that it singles out no cell."""
    hint = drill.hint
    cells = [hint.cell, *hint.because, *(change[:2] for change in hint.also)]
    sides = zip(zip(*cells, strict=True), Size.of(drill.grid), strict=True)
    rows, cols = (_widened(min(places), max(places) + 1, side) for places, side in sides)
    region = replace(hint, pattern=drill.pattern, because=tuple(product(rows, cols)))
    return nudge_for(drill.rules, drill.clues, region)


def _widened(start: int, stop: int, side: int) -> range:
    length = min(max(stop - start, SHORTEST_LIT_SIDE), side)
    start = min(start, side - length)
    return range(start, start + length)
