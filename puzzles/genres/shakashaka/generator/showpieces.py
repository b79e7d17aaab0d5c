"""Paint round showpieces, the long or broad rectangles that a board is built on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from puzzles.genres.shakashaka.generator.layout import Painter, Picture
from puzzles.genres.shakashaka.state.options import BLACK, WHITE, Fact, all_but, holds
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

REACHES = (1, 2, 2, 2)
PLANTING_TRIES = 6
CELLS_PER_UNIT = 30


class Showpiece(NamedTuple):
    """A rectangle to plant with its middle in `region`, or alongside the one before."""

    sides: tuple[int, int]
    region: Sequence[int]
    nested: bool = False
    upright: bool = False
    """Whether it is a room of white cells, whose sides are its rows and columns."""


@dataclass(frozen=True)
class ShowpiecePainter(Painter):
    """A painter that leaves the `kept` cells alone, and makes a cell black only with its image."""

    images: Mapping[int, int] = field(default_factory=dict)
    kept: frozenset[int] = frozenset()

    def begin(self, showpieces: Iterable[Showpiece]) -> tuple[Self, Picture]:
        """Paint a board with each showpiece that fits, and return a painter that keeps them."""
        painter, picture = self, Picture(self.lattice, self.lattice.filled(BLACK))
        last: dict[int, int] = {}
        for showpiece in showpieces:
            for body in painter._places(showpiece, last)[:PLANTING_TRIES]:
                if planted := painter._planted(picture, body):
                    picture, last = planted, body
                    painter = replace(painter, kept=painter.kept.union(body))
                    break
        return painter, painter.paint(picture)

    def _places(self, showpiece: Showpiece, last: Mapping[int, int]) -> list[dict[int, int]]:
        """What each cell of a showpiece would hold, for every place where it has room."""
        lattice, bodies = self.lattice, []
        shape = self._room if showpiece.upright else self._tilted
        for middle in self.rng.sample(showpiece.region, len(showpiece.region)):
            self.budget.spend()
            body = shape(*lattice.cell(middle), *showpiece.sides)
            if body and self.kept.isdisjoint(body):
                bodies.append(body)
        if showpiece.nested:
            rim = {other for cell in last for other in lattice.beside(cell)}
            bodies.sort(key=lambda body: -len(rim.intersection(body)))
        return bodies

    def _room(self, row: int, col: int, height: int, width: int) -> dict[int, int]:
        top, left, size = row - height // 2, col - width // 2, self.lattice.size
        if not (0 <= top <= size.rows - height and 0 <= left <= size.cols - width):
            return {}
        rows = self.lattice.rows[top : top + height]
        return {cell: WHITE for cells in rows for cell in cells[left : left + width]}

    def _tilted(self, row: int, col: int, left: int, right: int) -> dict[int, int]:
        row, col = row - (left + right - 1) // 2, col - (right - left + 1) // 2
        rows, cols = self.lattice.size
        if not (0 <= row <= rows - left - right and left - 1 <= col < cols - right):
            return {}
        outline = dict(self._outline(self.lattice.index(row, col), left, right))
        # Each row has two triangles, with white between them.
        ends = sorted(outline)
        spans = map(range, ends[::2], ends[1::2])
        return {cell: WHITE for span in spans for cell in span} | outline

    def _planted(self, picture: Picture, body: Mapping[int, int]) -> Picture | None:
        window = self._free(near for cell in body for near in self.lattice.window(cell, 1))
        facts = [holds(cell, option) for cell, option in body.items()]
        position = self._with(self._cleared(picture, window), facts)
        return self._filled(position, window) if position else None

    def _window(self, centre: int) -> list[int]:
        # The charge is for what a repaint costs beside its propagation.
        self.budget.spend(self.lattice.length // CELLS_PER_UNIT)
        return self._free(self.lattice.window(centre, self.rng.choice(REACHES)))

    def _free(self, cells: Iterable[int]) -> list[int]:
        """Some cells and all their images, apart from those that are kept."""
        window = set(cells)
        while self.images and (more := {self.images[cell] for cell in window} - window):
            window |= more
        return sorted(window - self.kept)

    def _with(self, position: Position, prunings: list[Fact]) -> Position | None:
        trial = position.copy()
        self.budget.spend()
        while prunings:
            if not trial.prune(prunings, MEDIUM, self.budget):
                return None
            # By now the list holds all that followed as well.
            prunings = self._mirrored(trial.options, prunings) if self.images else []
        return trial

    def _mirrored(self, options: list[int], prunings: list[Fact]) -> list[Fact]:
        facts = []
        for cell, _ in prunings:
            image = self.images[cell]
            if options[cell] == BLACK != options[image]:
                facts.append((image, all_but(BLACK)))
            elif options[image] & ~options[cell] & BLACK:
                facts.append((image, BLACK))
        return facts
