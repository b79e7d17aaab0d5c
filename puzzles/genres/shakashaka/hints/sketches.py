"""The shapes that a slide draws, from cells as the solver counts them."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import dist

from puzzles.engine.board import Cell
from puzzles.engine.drawing import Area, Arrow, Case, Drawing, Ghost, Point, Role
from puzzles.genres.shakashaka.hints.rectangles import Rectangle
from puzzles.genres.shakashaka.state.lattice import Lattice
from puzzles.genres.shakashaka.state.options import MARK_OF, NW, SE, TURNS

_FROM_POINT = ((-1, -1), (-1, 1), (1, 1), (1, -1))
"""The way from a point across each of the four cells round it."""

WEDGE = 0.7
"""How far a sharp corner is drawn from its tip, in cells."""


class Sketch:
    """A drawing in the making, and the cells that it is about."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.clear()

    def clear(self) -> None:
        self.cells: list[int] = []
        self.ghosts: dict[int, Ghost] = {}
        self.areas: list[Area] = []
        self.arrows: list[Arrow] = []
        self.cases: list[Case] = []

    def drawing(self) -> Drawing:
        areas = tuple(dict.fromkeys(self.areas))
        return Drawing(tuple(self.ghosts.values()), areas, tuple(self.arrows), tuple(self.cases))

    def because(self, subject: int) -> tuple[Cell, ...]:
        return self.lattice.on_board(cell for cell in self.cells if cell != subject)

    def ghost(self, cell: int, option: int, role: Role = Role.SHOWN) -> None:
        self.ghosts[cell] = Ghost(self.lattice.cell(cell), MARK_OF[option], role)

    def rectangle(self, rectangle: Rectangle, role: Role = Role.SHOWN) -> None:
        self.areas.append(Area(_clipped(rectangle.outline(self.lattice), self.lattice), role))

    def diamond(self, cell: int, triangle: int, role: Role = Role.SHOWN) -> None:
        self.rectangle(Rectangle.diamond(self.lattice.stride, cell, triangle), role)

    def square(self, cell: int, role: Role = Role.SHOWN) -> None:
        row, col = self.lattice.cell(cell)
        corners = ((row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col))
        self.areas.append(Area(corners, role))

    def bend(self, quad: Sequence[int], dark: int, reach: float) -> None:
        """The L of white round a point, at which only the cell at the place `dark` is not white."""
        down, across = _FROM_POINT[dark]
        corners = (
            (0, 0),
            (down, 0),
            (down, -across),
            (-down, -across),
            (-down, across),
            (0, across),
        )
        row, col = self._point(quad)
        points = tuple((row + reach * r, col + reach * c) for r, c in corners)
        self.areas.append(Area(points, Role.FAILS))

    def triangle(self, cell: int, triangle: int) -> None:
        """The outline of a triangle that cannot go in a cell which is already marked."""
        (row, col), back = self.lattice.cell(cell), TURNS.index(triangle)
        ways = [_FROM_POINT[back - turn] for turn in (1, 0, 3)]
        points = tuple((row + (1 + r) / 2, col + (1 + c) / 2) for r, c in ways)
        self.areas.append(Area(points, Role.FAILS))

    def sharp_corner(self, cell: int, triangle: int, wall: int) -> None:
        self.areas.append(self._wedge(cell, triangle, wall))

    def sharp_case(self, cell: int, triangle: int, walls: Sequence[int]) -> None:
        self.case([(cell, triangle)], walls, [self._wedge(cell, triangle, walls[0])])

    def _wedge(self, cell: int, triangle: int, wall: int) -> Area:
        """The white between a triangle's edge and a wall that it opens onto."""
        row, col = self.lattice.cell(cell)
        wall_row, _ = self._beside(wall, (row, col))
        down, across = _FROM_POINT[TURNS.index(triangle)]
        # The wedge's tip is the end of the edge that touches the wall.
        way = 1 if wall_row == row else -1
        r, c = way * down, -way * across
        tip = row + (1 + r) / 2, col + (1 + c) / 2
        along = (tip[0] - WEDGE * r, tip[1]) if way > 0 else (tip[0], tip[1] - WEDGE * c)
        return Area((tip, along, (tip[0] - WEDGE * r, tip[1] - WEDGE * c)), Role.FAILS)

    def edge(self, quad: Sequence[int], start: int, end: int, role: Role = Role.SHOWN) -> None:
        """An edge that comes through one cell to a point, and leaves through another."""
        row, col = self._point(quad)
        (r1, c1), (r2, c2) = (_FROM_POINT[quad.index(cell)] for cell in (start, end))
        if role is Role.SHOWN:
            points = ((row + r1, col + c1), (row, col), (row + r2, col + c2))
            self.arrows.append(Arrow(points))
        elif self.lattice.contains(end):
            self.arrows.append(Arrow(((row, col), (row + r2 * 0.65, col + c2 * 0.65)), role))

    def side(self, cells: Sequence[int], triangle: int) -> None:
        """An arrow along the edges of some triangles in a line, from the first to the last."""
        (r1, c1), (r2, c2) = self.lattice.cell(cells[0]), self.lattice.cell(cells[-1])
        down = 0.5 if r2 >= r1 else -0.5
        across = -down if triangle & (NW | SE) else down
        ends = ((r1 + 0.5 - down, c1 + 0.5 - across), (r2 + 0.5 + down, c2 + 0.5 + across))
        self.arrows.append(Arrow(ends))

    def case(
        self,
        marks: Iterable[tuple[int, int]],
        clash: Iterable[int] = (),
        areas: Iterable[Area] = (),
    ) -> None:
        changes = tuple((*self.lattice.cell(cell), MARK_OF[option]) for cell, option in marks)
        cells = tuple(self._beside(cell, changes[0][:2]) for cell in clash)
        self.cases.append(Case(changes, cells, tuple(areas)))

    def _beside(self, cell: int, near: Cell) -> Cell:
        """A cell that may be in the frame, whose one column serves both sides of the board."""
        row, col = self.lattice.cell(cell)
        if col >= 0:
            return row, col
        return min((row, col), (row - 1, self.lattice.size.cols), key=partial(dist, near))

    def _point(self, quad: Sequence[int]) -> Point:
        place = next(place for place, cell in enumerate(quad) if self.lattice.contains(cell))
        (row, col), (down, across) = self.lattice.cell(quad[place]), _FROM_POINT[place]
        return row + (down < 0), col + (across < 0)


def _clipped(corners: Sequence[Point], lattice: Lattice) -> tuple[Point, ...]:
    """A tilted rectangle, cut off at the frame. Its sides cross the frame at lattice points."""
    rows, cols = lattice.size
    path: list[Point] = []
    for (r1, c1), (r2, c2) in zip(corners, (*corners[1:], corners[0]), strict=True):
        length = int(abs(r2 - r1))
        for step in range(length):
            row, col = r1 + step * (r2 - r1) // length, c1 + step * (c2 - c1) // length
            if (
                0 <= row <= rows
                and 0 <= col <= cols
                and (not step or row in (0, rows) or col in (0, cols))
            ):
                path.append((row, col))
    return tuple(path)
