"""The easy and medium techniques. Each yields its findings, with the facts that they rest on.

Most look at the four cells beside a number or round a point. The two short cuts, `corner_close`
and `diamond_propagate`, look at a tilted rectangle as a whole.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import compress, count
from operator import or_
from typing import NamedTuple

from puzzles.genres.shakashaka.state.lattice import SHIFTS, pack
from puzzles.genres.shakashaka.state.options import (
    NE,
    NW,
    SE,
    SPLIT,
    SW,
    TRIANGLE,
    TURNS,
    UNDECIDED,
    WHITE,
    Fact,
    all_but,
    holds,
    turned,
)
from puzzles.genres.shakashaka.techniques.points import ENDS, PLACES, WHITE_AT, End, fits, misfits

Around = Sequence[int]
"""The options of the four cells round a point or beside a number."""


class Finding(NamedTuple):
    """`cell` holds none of the `pruned` options, because of `facts`.

    A technique that looks at four cells alone calls them 0 to 3.
    """

    cell: int
    pruned: int
    facts: tuple[Fact, ...] = ()


def clue_zero(number: int, beside: Around) -> Iterator[Finding]:
    """Cells beside a 0 are white."""
    if number == 0:
        yield from (Finding(place, TRIANGLE) for place in PLACES)


def clue_sat(number: int, beside: Around) -> Iterator[Finding]:
    """A number with no cell to spare has a triangle in each one that is left."""
    lost = [place for place in PLACES if not beside[place] & TRIANGLE][: 4 - number]
    if len(lost) == 4 - number:
        facts = tuple((place, TRIANGLE) for place in lost)
        yield from (Finding(p, all_but(TRIANGLE), facts) for p in PLACES if p not in lost)


def clue_full(number: int, beside: Around) -> Iterator[Finding]:
    """A number that has its triangles leaves its other cells white."""
    taken = [place for place in PLACES if not beside[place] & all_but(TRIANGLE)][:number]
    if 0 < number == len(taken):
        facts = tuple(holds(place, TRIANGLE) for place in taken)
        yield from (Finding(place, TRIANGLE, facts) for place in PLACES if place not in taken)


class Rule(NamedTuple):
    """A finding that holds at any point where its facts do, unless a plainer fact says the same."""

    finding: Finding
    unless: Fact | None = None


class PointTechnique:
    """A technique that is a list of rules, each of which takes one test of a point's key."""

    def __init__(self, rules: Callable[[], Iterable[Rule]]) -> None:
        self.rules = [
            (_in_key(*finding.facts), _in_key(unless) if unless else -1, finding)
            for finding, unless in rules()
        ]
        self.prunings = [(absent, _in_key(finding[:2])) for absent, _, finding in self.rules]
        """For each rule, the options whose absence it needs and those that it prunes, as keys."""

    def __call__(self, around: Around) -> list[Finding]:
        key = pack(around)
        return [
            found for absent, present, found in self.rules if not key & absent and key & present
        ]


def _in_key(*facts: Fact) -> int:
    return reduce(or_, [options << SHIFTS[place] for place, options in facts])


def _drawn(end: End) -> Fact:
    return holds(end.place, end.triangle)


def _no_turn(end: End) -> Fact:
    return end.beside, end.turn


def _no_runs(end: End) -> list[tuple[Fact, Fact | None]]:
    """The two facts that stop an edge from running on, each with any that is plainer."""
    no_white = end.beside, WHITE
    return [(no_white, None), ((end.beyond, end.triangle), no_white)]


@PointTechnique
def blocked_side() -> Iterator[Rule]:
    """No triangle fits where its edge could neither turn nor run on, as when it faces black."""
    for end in ENDS:
        for no_run, unless in _no_runs(end):
            yield Rule(Finding(end.place, end.triangle, (_no_turn(end), no_run)), unless)


@PointTechnique
def pair_close() -> Iterator[Rule]:
    """An edge that cannot run on turns."""
    for end in ENDS:
        for no_run, unless in _no_runs(end):
            yield Rule(Finding(end.beside, all_but(end.turn), (_drawn(end), no_run)), unless)


@PointTechnique
def diag_straight() -> Iterator[Rule]:
    """An edge that cannot turn runs on."""
    for end in ENDS:
        yield Rule(Finding(end.beyond, all_but(end.triangle), (_drawn(end), _no_turn(end))))


@PointTechnique
def diag_white() -> Iterator[Rule]:
    """Where an edge runs on, the cell between its two triangles is white."""
    for end in ENDS:
        facts = (_drawn(end), holds(end.beyond, end.triangle))
        yield Rule(Finding(end.beside, all_but(WHITE), facts))


@PointTechnique
def inner_corner() -> Iterator[Rule]:
    """Exactly three white corners at a point would make an L."""
    for place in PLACES:
        whites = {other: holds(other, WHITE_AT[other]) for other in PLACES if other != place}
        yield Rule(Finding(place, all_but(WHITE_AT[place]), tuple(whites.values())))
        for dark in whites:
            rest = [white for other, white in whites.items() if other != dark]
            yield Rule(Finding(place, WHITE_AT[place], (*rest, (dark, WHITE_AT[dark]))))


def corner_angle(around: Around) -> Iterator[Finding]:
    """An option is out when nothing that the other three cells allow makes the point legal."""
    for place, pruned in enumerate(misfits(around)):
        if pruned:
            yield Finding(place, pruned, needed_facts(around, place, pruned))


def needed_facts(around: Around, place: int, pruned: int) -> tuple[Fact, ...]:
    """Forget all that can be forgotten about the other cells while the pruning still follows."""
    known = list(around)
    known[place] = pruned
    others = [other for other in PLACES if other != place]
    for other in others:
        for option in SPLIT[UNDECIDED & ~known[other]]:
            known[other] ^= option
            if fits(known):
                known[other] ^= option
    return tuple(holds(other, known[other]) for other in others if UNDECIDED & ~known[other])


class Outline:
    """Walks round a tilted rectangle, clockwise if `way` is 1 and against the clock if -1."""

    def __init__(self, options: Sequence[int], stride: int, way: int) -> None:
        self.options, self.way = options, way
        up, down, left, right = -stride, stride, -1, 1
        clockwise = {NW: (right, up), NE: (down, right), SE: (left, down), SW: (up, left)}
        # From a triangle to the next side's first triangle, and to the next along its own side.
        self.to_turn = {t: a if way == 1 else -b for t, (a, b) in clockwise.items()}
        self.next_triangle = {t: turned(t, way) for t in clockwise}
        self.to_next = {t: way * (a + b) for t, (a, b) in clockwise.items()}

    def side_after(self, cell: int) -> list[int]:
        """The triangles placed so far on the side that the edge turns into at `cell`."""
        triangle = self.next_triangle[self.options[cell]]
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


_IS_TRIANGLE = bytes(options in TURNS for options in range(256))


def _three_sides(
    options: Sequence[int], stride: int
) -> Iterator[tuple[Outline, list[int], list[int], list[int]]]:
    """Each finished side, between the two sides that leave its corners, walked both ways."""
    clockwise, counter = Outline(options, stride, 1), Outline(options, stride, -1)
    for cell in compress(count(), bytes(options).translate(_IS_TRIANGLE)):
        base = clockwise.side_after(cell)
        if base and (after := clockwise.side_after(base[-1])):
            before = counter.side_after(base[0])
            yield clockwise, before, base, after
            yield counter, after, base, before
