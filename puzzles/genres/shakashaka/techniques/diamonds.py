"""Short cuts that look at a tilted rectangle as a whole."""

from collections.abc import Iterator, Sequence

from puzzles.genres.shakashaka.options import NE, NW, SE, SW, TRIANGLE, WHITE, turned
from puzzles.genres.shakashaka.techniques.finding import Finding, all_but, holds


class Outline:
    """Walks round a tilted rectangle, clockwise if `way` is 1 and against the clock if -1."""

    def __init__(self, options: Sequence[int], stride: int, way: int) -> None:
        self.options, self.way = options, way
        up, down, left, right = -stride, stride, -1, 1
        clockwise = {NW: (right, up), NE: (down, right), SE: (left, down), SW: (up, left)}
        # From a triangle to the next side's first triangle, and to the next along its own side.
        self.to_turn = {t: a if way == 1 else -b for t, (a, b) in clockwise.items()}
        self.to_next = {t: way * (a + b) for t, (a, b) in clockwise.items()}

    def side_after(self, cell: int) -> list[int]:
        """The triangles placed so far on the side that the edge turns into at `cell`."""
        triangle = turned(self.options[cell], self.way)
        cell += self.to_turn[self.options[cell]]
        side = []
        while self.options[cell] == triangle:
            side.append(cell)
            cell += self.to_next[triangle]
        return side


def corner_close(options: Sequence[int], stride: int) -> Iterator[Finding]:
    """Three triangles of a 2×2 diamond that cannot grow give the fourth."""
    for ahead, near, base, far in _three_sides(options, stride):
        if len(near) == len(base) == len(far) == 1:
            [last], triangle = far, options[far[0]]
            gap, beyond = last + ahead.to_turn[triangle], last + ahead.to_next[triangle]
            sides = tuple(holds(cell, options[cell]) for cell in near + base + far)
            for cell, room in ((gap, WHITE), (beyond, triangle)):
                if not options[cell] & room:
                    yield Finding(gap, all_but(turned(triangle, ahead.way)), (*sides, (cell, room)))


def diamond_propagate(options: Sequence[int], stride: int) -> Iterator[Finding]:
    """Opposite sides of a tilted rectangle are equally long, so the shorter one runs on."""
    for ahead, near, base, far in _three_sides(options, stride):
        if len(far) < len(near):
            triangle = options[far[-1]]
            cells = near[: len(far) + 1] + base + far
            facts = tuple(holds(cell, options[cell]) for cell in cells)
            yield Finding(far[-1] + ahead.to_next[triangle], all_but(triangle), facts)


def _three_sides(
    options: Sequence[int], stride: int
) -> Iterator[tuple[Outline, list[int], list[int], list[int]]]:
    """Each finished side, between the two sides that leave its corners, walked both ways."""
    clockwise, counter = Outline(options, stride, 1), Outline(options, stride, -1)
    for cell, option in enumerate(options):
        if option & ~TRIANGLE or option.bit_count() > 1:
            continue
        base = clockwise.side_after(cell)
        if base and (after := clockwise.side_after(base[-1])):
            before = counter.side_after(base[0])
            yield clockwise, before, base, after
            yield counter, after, base, before
