"""What one step of a proof does to its cell, and which cells it rests on."""

from collections.abc import Sequence

from puzzles.engine.board import cell_name
from puzzles.genres.shakashaka.options import TURNS, WHITE, turned
from puzzles.genres.shakashaka.position import Clues
from puzzles.genres.shakashaka.tables import AT_NUMBER
from puzzles.genres.shakashaka.trail import Deduction


class Scene:
    """One step about one cell, and the options that were known just before it."""

    def __init__(self, clues: Clues, known: Sequence[int], group: Sequence[Deduction]) -> None:
        self.clues, self.known, self.group = clues, known, group
        self.step = group[0]
        self.cell = self.step.cell
        self.lost = 0
        for deduction in group:
            self.lost |= deduction.banned & known[self.cell]
        self.left = known[self.cell] & ~self.lost

    def name(self, cell: int) -> str:
        return cell_name(self.clues.lattice.cell(cell))

    def number(self, cell: int) -> str:
        return f"the {self.clues.numbers[cell]} at {self.name(cell)}"

    def causes(self) -> list[int]:
        if self.step.arguments:
            supposed = [cell for argument in self.step.arguments for cell, _ in argument.case]
            return [cell for cell in (*self.step.source, *supposed) if cell != self.cell]
        cells = [cell for deduction in self.group for cell, _ in deduction.facts]
        if self.step.technique == "blocked-side":
            facing = [d.facts[0][0] for d in self.group if self.faces_black(d)]
            return facing + [c for d in self.group if not self.faces_black(d) for c, _ in d.facts]
        return [*cells, number_of(self.step)] if self.step.technique in AT_NUMBER else cells

    def faces_black(self, blocked: Deduction) -> bool:
        """Whether a blocked triangle's white side would lie against black or the frame."""
        beside, turn = blocked.facts[0]
        return not self.known[beside] & (WHITE | turn | turned(blocked.banned, 2))

    def corners(self) -> int:
        """The corners of the cell that touch the points in question, as triangles."""
        return sum({TURNS[d.source.index(self.cell) - 2] for d in self.group})


def number_of(deduction: Deduction) -> int:
    """The numbered cell amid the four that a deduction looked at."""
    return deduction.source[1] + 1
