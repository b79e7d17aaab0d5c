"""A board's clues, and what is known about its other cells."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from puzzles.engine.board import BLANK, DOT, OPEN, Grid, Marks, Size, as_grid
from puzzles.engine.budget import Budget
from puzzles.genres.tapa.clues import arrangements
from puzzles.genres.tapa.fences import Fences
from puzzles.genres.tapa.frame import Frame, frame_of

SHADED = "#"


class Clue(NamedTuple):
    text: str
    corner: int
    ring: int

    @classmethod
    def at(cls, frame: Frame, bit: int, text: str) -> Self:
        corner = frame.corner(bit)
        return cls(text, corner, frame.ring << corner & frame.everything)


class Position:
    """A cell is shaded, blank, or else known to be unshaded, as clues are.

    Two notes save the techniques from repeating work: `unread` holds the cells marked since the
    clues around them were last read, and `fences` the last survey of the unshaded cells.
    """

    __slots__ = ("blank", "clue_cells", "clues", "fences", "frame", "shaded", "unread")

    def __init__(self, frame: Frame, clues: Mapping[int, Clue]) -> None:
        self.frame = frame
        self.clues = clues
        self.clue_cells = self.unread = sum(clues)
        self.shaded = 0
        self.blank = frame.everything ^ self.clue_cells
        self.fences = Fences.of_edge(frame)

    @classmethod
    def of(cls, grid: Grid, marks: Marks = ()) -> Self:
        frame = frame_of(Size.of(grid))
        clues = {
            (bit := frame.bit((row, col))): Clue.at(frame, bit, token)
            for row, tokens in enumerate(grid)
            for col, token in enumerate(tokens)
            if token != OPEN
        }
        position = cls(frame, clues)
        position.mark(_holding(frame, marks, SHADED), _holding(frame, marks, DOT))
        return position

    def mark(self, shade: int, dot: int) -> None:
        marked = shade | dot
        self.shaded |= shade
        self.blank &= ~marked
        self.unread |= marked

    def assuming(self, shade: int, dot: int) -> Self:
        """A copy with more marks."""
        other = object.__new__(type(self))
        other.frame, other.clues, other.clue_cells = self.frame, self.clues, self.clue_cells
        other.fences = self.fences
        other.shaded, other.blank, other.unread = self.shaded, self.blank, self.unread
        other.mark(shade, dot)
        return other

    def survey(self, budget: Budget) -> Fences:
        passable = self.shaded | self.blank
        if passable != self.fences.passable:
            self.fences = self.fences.grown(self.frame, passable, budget)
        return self.fences

    def local_arrangements(self, clue: Clue) -> tuple[int, ...]:
        """Each way still open to shade the clue's ring, within the clue's own window."""
        text, corner, ring = clue
        shaded, blank = (self.shaded & ring) >> corner, (self.blank & ring) >> corner
        return arrangements(text, self.frame.stride, shaded, blank)

    def arrangements(self, clue: Clue) -> list[int]:
        corner = clue.corner
        return [way << corner for way in self.local_arrangements(clue)]

    def grid(self) -> Grid:
        texts = {self.frame.cell(bit): clue.text for bit, clue in self.clues.items()}
        rows, cols = self.frame.size
        return as_grid((texts.get((row, col), OPEN) for col in range(cols)) for row in range(rows))

    def marks(self) -> Marks:
        """The shaded cells in the notation of a solution."""
        frame = self.frame
        digits = f"{self.shaded // frame.bit((0, 0)):0{frame.size.rows * frame.stride}b}"
        text = digits[::-1].replace("1", SHADED).replace("0", BLANK)
        starts = range(0, len(text), frame.stride)
        return tuple(text[start : start + frame.size.cols] for start in starts)


def _holding(frame: Frame, marks: Marks, wanted: str) -> int:
    return sum(
        frame.bit((row, col))
        for row, line in enumerate(marks)
        for col, mark in enumerate(line)
        if mark == wanted
    )
