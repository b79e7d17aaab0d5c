"""A board's clues, and what is known about its other cells."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from puzzles.engine.board import BLANK, DOT, OPEN, Grid, Marks, Size, as_grid
from puzzles.engine.budget import Budget
from puzzles.genres.tapa.state.clues import arrangements
from puzzles.genres.tapa.state.fences import Fences
from puzzles.genres.tapa.state.lattice import Lattice, lattice_of

SHADED = "#"


class Clue(NamedTuple):
    text: str
    corner: int
    ring: int

    @classmethod
    def at(cls, lattice: Lattice, bit: int, text: str) -> Self:
        corner = lattice.corner(bit)
        return cls(text, corner, lattice.ring << corner & lattice.everything)


class Position:
    """A cell is shaded, blank, or else known to be unshaded, as clues are.

    Two caches save the techniques from repeating work: `unread` holds the cells marked since the
    clues around them were last read, and `fences` the fences as they were last computed.
    """

    __slots__ = ("blank", "clue_cells", "clues", "fences", "lattice", "shaded", "unread")

    def __init__(self, lattice: Lattice, clues: Mapping[int, Clue]) -> None:
        self.lattice = lattice
        self.clues = clues
        self.clue_cells = self.unread = sum(clues)
        self.shaded = 0
        self.blank = lattice.everything ^ self.clue_cells
        self.fences = Fences.of_edge(lattice)

    @classmethod
    def of(cls, grid: Grid, marks: Marks = ()) -> Self:
        lattice = lattice_of(Size.of(grid))
        clues = {
            (bit := lattice.bit((row, col))): Clue.at(lattice, bit, token)
            for row, tokens in enumerate(grid)
            for col, token in enumerate(tokens)
            if token != OPEN
        }
        position = cls(lattice, clues)
        position.mark(_holding(lattice, marks, SHADED), _holding(lattice, marks, DOT))
        return position

    def mark(self, shade: int, dot: int) -> None:
        marked = shade | dot
        self.shaded |= shade
        self.blank ^= self.blank & marked
        self.unread |= marked

    def assuming(self, shade: int, dot: int) -> Self:
        """A copy with more marks."""
        other = object.__new__(type(self))
        other.lattice, other.clues, other.clue_cells = self.lattice, self.clues, self.clue_cells
        other.fences = self.fences
        other.shaded, other.blank, other.unread = self.shaded, self.blank, self.unread
        other.mark(shade, dot)
        return other

    def current_fences(self, budget: Budget) -> Fences:
        passable = self.shaded | self.blank
        if passable != self.fences.passable:
            self.fences = self.fences.grown(self.lattice, passable, budget)
        return self.fences

    def local_arrangements(self, clue: Clue) -> tuple[int, ...]:
        """Each way still open to shade the clue's ring, within the clue's own window."""
        text, corner, ring = clue
        shaded, blank = (self.shaded & ring) >> corner, (self.blank & ring) >> corner
        return arrangements(text, self.lattice.stride, shaded, blank)

    def arrangements(self, clue: Clue) -> list[int]:
        corner = clue.corner
        return [way << corner for way in self.local_arrangements(clue)]

    def grid(self) -> Grid:
        texts = {self.lattice.cell(bit): clue.text for bit, clue in self.clues.items()}
        rows, cols = self.lattice.size
        return as_grid((texts.get((row, col), OPEN) for col in range(cols)) for row in range(rows))

    def solution(self) -> Marks:
        """The shaded cells in the notation of a solution."""
        lattice = self.lattice
        digits = f"{self.shaded // lattice.bit((0, 0)):0{lattice.size.rows * lattice.stride}b}"
        text = digits[::-1].replace("1", SHADED).replace("0", BLANK)
        starts = range(0, len(text), lattice.stride)
        return tuple(text[start : start + lattice.size.cols] for start in starts)


def _holding(lattice: Lattice, marks: Marks, wanted: str) -> int:
    return sum(
        lattice.bit((row, col))
        for row, line in enumerate(marks)
        for col, mark in enumerate(line)
        if mark == wanted
    )
