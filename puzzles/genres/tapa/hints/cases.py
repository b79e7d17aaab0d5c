"""List a clue's arrangements, strike out those that visibly fail, and see what the rest share."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.engine.guide import Pattern
from puzzles.genres.tapa import guide
from puzzles.genres.tapa.hints.deductions import agreed
from puzzles.genres.tapa.hints.flaws import CUTS, Fault, Flaw, blocks, cut_off_region
from puzzles.genres.tapa.state.lattice import bits
from puzzles.genres.tapa.state.position import Position
from puzzles.genres.tapa.techniques.direct import bridge, unreachable

MOST_CASES = 8
"""How many thumbnails can be read under a phone's board."""

MOST_SLIDES = 4
MOST_JOINT_WAYS = 24

# What a person finds harder, in the unit of one more arrangement to look at.
FAULT_COSTS = {Fault.BLOCK: 2, Fault.SEALED: 2, Fault.CUT: 3, Fault.SHUT: 6, Fault.CLUE: 8}
LIMIT_COST = 2
SUPPOSING_COST = 3
SECOND_CLUE_COST = 8
EXTRA_SLIDE_COST = 8
UNSHOWN_COST = 30
LISTING_COST = 4
MOST_REBATE = 3
"""A reason costs one less for each further cell that it marks, up to this many."""

LEAST_TELLING_COST = 1 + min(FAULT_COSTS.values())
LEAST_PAIR_COST = LISTING_COST + SECOND_CLUE_COST + SUPPOSING_COST + LEAST_TELLING_COST


class Limit(NamedTuple):
    """A clue shades at most, or else at least, `number` of these cells."""

    cells: int
    number: int
    at_most: bool

    def allows(self, way: int) -> bool:
        count = (way & self.cells).bit_count()
        return count <= self.number if self.at_most else count >= self.number


@dataclass(slots=True)
class Strike:
    """The ways that fail for one reason. `subject` is the block, the wall or the other clue."""

    fault: Fault
    subject: int
    cost: int
    flaws: dict[int, Flaw] = field(default_factory=dict)
    limit: Limit | None = None


class Split(NamedTuple):
    """`strikes` remove each of the clues' `ways` that gives the target cell the wrong mark.

    A way is the shaded ones of `cells`. If `supposed`, only those with the wrong mark are listed.
    """

    clues: int
    cells: int
    ways: list[int]
    strikes: list[Strike]
    targets: int
    shade: bool
    supposed: bool
    cost: int

    @property
    def faults(self) -> set[Fault]:
        return {strike.fault for strike in self.strikes}


def pattern_of(position: Position, split: Split) -> Pattern:
    faults = split.faults
    if Fault.CLUE in faults or split.clues.bit_count() > 1:
        if faults == {Fault.CLUE}:
            return guide.NEIGHBOURS
        return guide.PAIR_EXIT if faults & CUTS else guide.PAIR_BLOCK
    if faults & CUTS and not split.targets & position.clues[split.clues].ring:
        return guide.BARRIER
    by_fault = {
        Fault.SHUT: guide.SHUT_EXIT,
        Fault.CUT: guide.WAY_OUT,
        Fault.SEALED: guide.SEALED_RUN,
        Fault.BLOCK: guide.RING_BLOCK,
    }
    return next(pattern for fault, pattern in by_fault.items() if fault in faults)


class Subject(NamedTuple):
    """One clue or two, the blanks of their rings, and each way to fill those."""

    clues: int
    cells: int
    ways: list[int]

    @property
    def cost(self) -> int:
        """What it costs to list the ways."""
        return LISTING_COST + len(self.ways) // 2 + SECOND_CLUE_COST * (self.clues.bit_count() - 1)


def single_clues(position: Position) -> list[Subject]:
    blank = position.blank
    return [
        Subject(bit, clue.ring & blank, [way & blank for way in position.arrangements(clue)])
        for bit, clue in position.clues.items()
        if clue.ring & blank
    ]


def clue_pairs(position: Position, singles: list[Subject], budget: Budget) -> Iterator[Subject]:
    """The clues whose blanks overlap or touch, and that fit together in few ways."""
    by_clue, around = {single.clues: single for single in singles}, position.lattice.around
    for one in singles:
        del by_clue[one.clues]
        reach = around(one.cells)
        for bit in bits(around(reach) & position.clue_cells):
            if not (other := by_clue.get(bit)) or not other.cells & reach:
                continue
            budget.spend(1 + (len(one.ways) + len(other.ways)) // 16)
            by_view: dict[int, list[int]] = {}
            for way in other.ways:
                by_view.setdefault(way & one.cells, []).append(way)
            matches = [(way, by_view.get(way & other.cells, [])) for way in one.ways]
            if sum(len(theirs) for _, theirs in matches) <= MOST_JOINT_WAYS:
                ways = [ours | way for ours, theirs in matches for way in theirs]
                yield Subject(one.clues | bit, one.cells | other.cells, ways)


def splits(position: Position, subject: Subject, budget: Budget) -> Iterator[Split]:
    """Each mark that follows from striking out some of the subject's ways."""
    strikes = _strikes(position, subject, budget)
    failed = {way for strike in strikes for way in strike.flaws}
    left = [way for way in subject.ways if way not in failed]
    if not left:
        return
    shade, dot = agreed(left, subject.cells)
    for bit in bits(shade | dot):
        wrong = [way for way in subject.ways if (way ^ shade) & bit]
        for cover in _covers(strikes, wrong):
            yield from _tellings(subject, wrong, cover, bit, bool(shade & bit))
    if subject.clues.bit_count() == 1 and len(subject.ways) <= MOST_CASES:
        yield from _beyond_the_ring(position, subject, left, budget)


def _tellings(
    subject: Subject, wrong: list[int], strikes: list[Strike], bit: int, shade: bool
) -> Iterator[Split]:
    """A split is told from all the ways, or from just those that give the cell the wrong mark."""
    clues, cells, ways = subject
    slides = 1 + sum(1 + (strike.fault in (Fault.CLUE, Fault.SHUT)) for strike in strikes)

    def told(supposed: bool, effort: int) -> Split:
        cost = subject.cost + effort + sum(strike.cost for strike in strikes) + (not shade)
        cost += EXTRA_SLIDE_COST * max(slides + supposed - MOST_SLIDES, 0)
        return Split(clues, cells, wrong if supposed else ways, strikes, bit, shade, supposed, cost)

    if len(wrong) <= MOST_CASES:
        yield told(True, SUPPOSING_COST + len(wrong) * clues.bit_count())
    if clues.bit_count() > 1 or len(wrong) == len(ways):
        return
    left = [way for way in ways if all(way not in strike.flaws for strike in strikes)]
    rebate = min(sum(agreed(left, cells)).bit_count() - 1, MOST_REBATE)
    if len(ways) <= MOST_CASES:
        yield told(False, max(len(ways) - 1 - rebate, 1))
    elif len(left) <= MOST_CASES and all(s.limit or s.fault is Fault.BLOCK for s in strikes):
        yield told(False, MOST_CASES // 2 + len(left) - rebate)
    elif not _has_wall_fault(strikes):
        # A hard board may offer nothing but two clues with many ways.
        yield told(False, UNSHOWN_COST)


def _beyond_the_ring(
    position: Position, subject: Subject, left: list[int], budget: Budget
) -> Iterator[Split]:
    """The cells outside the ring that take the same mark whichever way is the right one."""
    shade = dot = position.blank ^ subject.cells
    for way in left:
        trial = position.assuming(way, subject.cells ^ way)
        pooled = position.lattice.fourth_cells(trial.shaded) & trial.blank
        trial.mark(0, pooled)
        dot &= pooled | (unreachable(trial, budget) or (0, 0))[1]
        shade &= shade and (bridge(trial, budget) or (0, 0))[0]
        if not shade | dot:
            return
    for bit in bits(shade | dot):
        wrong = [way | bit & dot for way in subject.ways]
        wider = Subject(subject.clues, subject.cells | bit, wrong)
        strikes = _cover(_strikes(position, wider, budget), wrong)
        if _has_wall_fault(strikes):
            yield from _tellings(wider, wrong, strikes, bit, bool(shade & bit))


def _has_wall_fault(strikes: list[Strike]) -> bool:
    return any(strike.fault is not Fault.CLUE for strike in strikes)


def _covers(strikes: list[Strike], wrong: list[int]) -> Iterator[list[Strike]]:
    """The plainest strikes against some ways, and those of any neighbour that suffices alone."""
    if _has_wall_fault(cover := _cover(strikes, wrong)):
        yield cover
    for whole in strikes:
        if whole.fault is Fault.CLUE and not whole.limit and whole.flaws.keys() >= set(wrong):
            its_own = [s for s in strikes if s.fault is Fault.CLUE and s.subject == whole.subject]
            yield _cover(its_own, wrong)


def _cover(strikes: list[Strike], wrong: list[int]) -> list[Strike]:
    """Few and plain strikes that between them remove all of these ways."""
    chosen, left = [], set(wrong)
    while left:
        chosen.append(max(strikes, key=lambda s: len(s.flaws.keys() & left) / (s.cost + 4)))
        left -= chosen[-1].flaws.keys()
    for strike in chosen[:]:
        others = [other for other in chosen if other is not strike]
        if all(any(way in other.flaws for other in others) for way in wrong):
            chosen = others
    return chosen


def _strikes(position: Position, subject: Subject, budget: Budget) -> list[Strike]:
    lattice, shaded = position.lattice, position.shaded
    budget.spend(2 + 4 * len(subject.ways) // lattice.pace)
    outside = (shaded | position.blank) ^ subject.cells
    joined = lattice.flood(lattice.central(shaded), outside, budget)
    strikes: dict[tuple[Fault, int], Strike] = {}
    for way in subject.ways:
        for flaw in _flaws(position, way, outside, joined, budget):
            key = flaw.fault, flaw.cells & shaded if flaw.fault is Fault.CUT else flaw.cells
            strike = strikes.get(key) or strikes.setdefault(key, Strike(*key, 0))
            strike.flaws[way] = flaw
            extent = min(flaw.region.bit_count() // 3, 10) + flaw.dots.bit_count()
            strike.cost = max(strike.cost, FAULT_COSTS[flaw.fault] + extent)
    if subject.clues.bit_count() > 1:
        return list(strikes.values())
    neighbours = lattice.around(subject.cells) & position.clue_cells & ~subject.clues
    return [
        *strikes.values(),
        *(strike for bit in bits(neighbours) for strike in _objections(position, subject, bit)),
    ]


def _flaws(position: Position, way: int, outside: int, joined: int, budget: Budget) -> list[Flaw]:
    """How a way breaks the wall's own rules. `outside` is what is passable whatever the way."""
    lattice, shaded, passable = position.lattice, position.shaded | way, outside | way
    fourth = lattice.fourth_cells(shaded) & passable
    if fourth & shaded:
        return [Flaw(Fault.BLOCK, block) for block in blocks(lattice, shaded)]
    shut = cut_off_region(
        lattice, shaded, passable ^ fourth, budget, 0 if fourth & joined else joined
    )
    if not shut:
        return []
    if region := cut_off_region(lattice, shaded, passable, budget, joined) if fourth else shut:
        fault = Fault.CUT if region & position.shaded else Fault.SEALED
        return [Flaw(fault, region & shaded, region)]
    return [Flaw(Fault.SHUT, shut & shaded, shut, fourth & lattice.beside(shut))]


def _objections(position: Position, subject: Subject, neighbour: int) -> Iterator[Strike]:
    """The ways that a neighbouring clue rules out, as a whole and by each limit that it sets."""
    clue = position.clues[neighbour]
    shared, theirs = clue.ring & subject.cells, position.arrangements(clue)
    views = {way & shared for way in theirs}
    failing = [way for way in subject.ways if way & shared not in views]
    if not failing:
        return
    flaw, effort = Flaw(Fault.CLUE, neighbour), min(len(theirs), 12) // 3
    cost = FAULT_COSTS[Fault.CLUE] + effort
    yield Strike(Fault.CLUE, neighbour, cost, dict.fromkeys(failing, flaw))
    for size in range(shared.bit_count(), 1, -1):
        for cells in map(sum, combinations(bits(shared), size)):
            counts = [(view & cells).bit_count() for view in views]
            for limit in (Limit(cells, max(counts), True), Limit(cells, min(counts), False)):
                if flaws := {way: flaw for way in failing if not limit.allows(way)}:
                    yield Strike(Fault.CLUE, neighbour, LIMIT_COST + effort, flaws, limit)
