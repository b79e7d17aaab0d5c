"""A board in the making, and how far its grade's reasoning gets on it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.genres.tapa.state.lattice import Lattice, bits
from puzzles.genres.tapa.state.position import Clue, Position
from puzzles.genres.tapa.techniques.direct import ConflictError, Found, propagate, rounds

LEAST_OPENING = 6
"""How many cells must fall before a board may need hard reasoning."""
LONGEST_WHAT_IF = 2
"""In rounds. A longer one would make a long walkthrough."""


class Sketch(NamedTuple):
    """Some of `cells` may have no clue yet, and then count only as unshaded."""

    cells: int
    opening: Position
    """Where reasoning stalls short of what-ifs."""
    end: Position
    what_ifs: tuple[Found, ...] = ()
    """The marks that what-ifs gave on the way to the end, in order."""

    @property
    def clues(self) -> Mapping[int, Clue]:
        return self.end.clues

    @property
    def unwritten(self) -> int:
        return self.cells ^ self.end.clue_cells

    @property
    def opened(self) -> int:
        return (self.opening.lattice.everything ^ self.opening.blank ^ self.cells).bit_count()

    def cells_by_clue(self) -> dict[str, int]:
        cells: dict[str, int] = defaultdict(int)
        for cell, clue in self.clues.items():
            cells[clue.text] |= cell
        return cells


@dataclass(frozen=True, slots=True)
class Reasoner:
    """Solves sketches within a grade, and raises ConflictError at one that has no solution.

    A search for what-ifs is slow, so it tries those that it is given and looks only where told.
    """

    lattice: Lattice
    grade: Difficulty
    budget: Budget

    def solve(self, cells: int, clues: Mapping[int, Clue], known: Iterable[Found] = ()) -> Sketch:
        self.budget.spend(2 + len(clues) // self.lattice.pace)
        position = Position(self.lattice, clues)
        position.mark(0, cells)
        self._propagate(position)
        return self.retrace(Sketch(cells, position, position), known)

    def write(self, sketch: Sketch, cell: int, clue: Clue | None = None) -> Sketch:
        """Write a clue in a cell that is not shaded, or only set cells aside for clues."""
        clues = {**sketch.clues, cell: clue} if clue else sketch.clues
        opening = end = self._extended(sketch.end, cell, clues)
        if sketch.what_ifs:
            opening = self._extended(sketch.opening, cell, clues)
        return Sketch(sketch.cells | cell, opening, end, sketch.what_ifs)

    def retrace(self, sketch: Sketch, known: Iterable[Found]) -> Sketch:
        """Take those of the known what-ifs that still work."""
        if self.grade != Difficulty.HARD or sketch.opened < LEAST_OPENING:
            return sketch
        for shade, dot in known:
            if (shade | dot) & sketch.end.blank and self._fails(sketch.end, dot, shade):
                end = sketch.end.assuming(shade, dot)
                self._propagate(end)
                sketch = sketch._replace(end=end, what_ifs=(*sketch.what_ifs, (shade, dot)))
        return sketch

    def explore(self, sketch: Sketch, cells: int, wall: int | None = None) -> Sketch:
        """Look for what-ifs at these cells, and then round whatever they decide."""
        around = self.lattice.around
        while cells := cells & sketch.end.blank & around(sketch.end.clue_cells | sketch.end.shaded):
            before = sketch.end.blank
            shade, dot = (cells, cells) if wall is None else (cells & wall, cells & ~wall)
            marks = [*((bit, 0) for bit in bits(shade)), *((0, bit) for bit in bits(dot))]
            sketch = self.retrace(sketch, marks)
            cells = around(around(before ^ sketch.end.blank))
        return sketch

    def _extended(self, position: Position, cell: int, clues: Mapping[int, Clue]) -> Position:
        self.budget.spend(2)
        position = position.assuming(0, cell)
        position.clues = clues
        position.clue_cells |= cell if cell in clues else 0
        self._propagate(position)
        return position

    def _propagate(self, position: Position) -> None:
        if self.grade == Difficulty.EASY:
            propagate(position, self.budget, medium=False)
            # Easy reasoning would not notice that the wall has been split.
            position.current_fences(self.budget)
            position = position.assuming(0, 0)
        propagate(position, self.budget)

    def _fails(self, position: Position, shade: int, dot: int) -> bool:
        self.budget.spend()
        try:
            list(islice(rounds(position.assuming(shade, dot), self.budget), LONGEST_WHAT_IF + 1))
        except ConflictError:
            return True
        return False
