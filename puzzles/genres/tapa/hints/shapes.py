"""Turn sets of cells into the shapes that the engine draws."""

from collections.abc import Iterator

from puzzles.engine.board import DOT, Change
from puzzles.engine.drawing import Area, Arrow, Case, Ghost, Point, Role
from puzzles.genres.tapa.state.lattice import Lattice, bits, first
from puzzles.genres.tapa.state.position import SHADED, Position

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""Clockwise from rightwards."""
CORNERS = ((0, 0), (0, 1), (1, 1), (1, 0))
"""Where a cell's side starts, if it is walked clockwise in each of those directions."""


def mark_of(shade: bool) -> str:
    return SHADED if shade else DOT


def changes(lattice: Lattice, shade: int, dot: int) -> tuple[Change, ...]:
    return tuple((*lattice.cell(bit), mark_of(bool(bit & shade))) for bit in bits(shade | dot))


def ghosts(lattice: Lattice, shade: int, dot: int) -> tuple[Ghost, ...]:
    return tuple(Ghost((row, col), mark) for row, col, mark in changes(lattice, shade, dot))


def case(position: Position, frame: int, shade: int, clash: int = 0) -> Case:
    """The `frame` with these cells shaded. It holds known cells too, so a ring is seen whole."""
    lattice, cells = position.lattice, frame & ~position.clue_cells
    shaded = cells & (position.shaded | shade)
    return Case(changes(lattice, shaded, cells ^ shaded), lattice.cells(clash))


def areas(lattice: Lattice, cells: int, role: Role = Role.SHOWN) -> tuple[Area, ...]:
    """The outer edge of each connected part of the cells."""
    return tuple(Area(points, role) for points in _outlines(lattice, cells))


def _outlines(lattice: Lattice, cells: int) -> Iterator[tuple[Point, ...]]:
    while cells:
        part, grown = 0, first(cells)
        while part != grown:
            part, grown = grown, grown | lattice.beside(grown) & cells
        cells ^= part
        yield tuple(_corners(lattice, part))


def _corners(lattice: Lattice, part: int) -> Iterator[Point]:
    """Walk clockwise round the part, from the top of its first cell."""
    inside = set(lattice.cells(part))
    start = row, col, heading = (*min(inside), 0)
    while True:
        (down, right), (out_down, out_right) = STEPS[heading], STEPS[heading - 1]
        ahead = row + down, col + right
        outer = ahead[0] + out_down, ahead[1] + out_right
        if ahead in inside and outer not in inside:
            row, col = ahead
        else:
            (row, col), turn = (outer, -1) if ahead in inside else ((row, col), 1)
            heading = (heading + turn) % 4
            yield row + CORNERS[heading][0], col + CORNERS[heading][1]
        if (row, col, heading) == start:
            return


def exit_arrow(position: Position, region: int, corridor: int) -> Arrow:
    """From a region, along the corridor that leads out of it."""
    lattice = position.lattice
    mouth = first(lattice.beside(region) & corridor)
    behind = lattice.beside(mouth) & region
    path = [first(behind & position.shaded or behind), mouth]
    while onward := first(lattice.beside(path[-1]) & corridor & ~sum(path)):
        path.append(onward)
    return Arrow(tuple((row + 0.5, col + 0.5) for row, col in map(lattice.cell, path)))


def nearest(lattice: Lattice, cells: int, to: int) -> int:
    """The one of the cells that is closest to any of `to`."""
    while not cells & to:
        to |= lattice.beside(to)
    return first(cells & to)
