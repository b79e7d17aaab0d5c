"""Follow a wrong mark to a broken rule, by a chain with no link that it can do without."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.engine.guide import Pattern
from puzzles.genres.tapa import guide
from puzzles.genres.tapa.hints.cases import Split
from puzzles.genres.tapa.hints.deductions import (
    GLANCE,
    Deduction,
    agreed,
    easy_deductions,
    medium_deductions,
)
from puzzles.genres.tapa.hints.flaws import Fault, Flaw, flaw_of
from puzzles.genres.tapa.state.lattice import bits
from puzzles.genres.tapa.state.position import Position
from puzzles.genres.tapa.techniques.direct import (
    ConflictError,
    bridge,
    no_pool,
    ring,
    rounds,
    unreachable,
)
from puzzles.genres.tapa.techniques.lookahead import SHORT, probe

LINK_COST = 4
EXIT_COST = 5
"""The cost of trying a dot in one of the wall's exits, before that of what follows."""
SUPPOSITION_COST = 16
"""The cost of trying a mark that no pattern points to."""

LEAST_EXIT_COST = EXIT_COST + LINK_COST + GLANCE
LEAST_SUPPOSITION_COST = SUPPOSITION_COST + 2 * (LINK_COST + GLANCE)
"""A chain of one link is a pattern."""

CHAINS_TRIED = 3


class Proof(NamedTuple):
    """The target cell takes its mark, because the other one leads by `links` to the `flaw`."""

    pattern: Pattern | None
    targets: int
    shade: bool
    links: list[Deduction]
    flaw: Flaw
    cost: int


def false_exits(position: Position, budget: Budget) -> Iterator[Proof]:
    """The exits whose dot would send the wall into a block, or through a clue's ring."""
    lattice = position.lattice
    fenced = lattice.around(lattice.extent ^ (position.shaded | position.blank))
    for bit in bits(lattice.beside(position.shaded) & position.blank & fenced):
        start = position.assuming(0, bit)
        needed, _ = bridge(start, budget) or (0, 0)
        if not needed or not flaw_of(start.assuming(needed, 0), budget):
            continue
        for corridor in medium_deductions(start, needed, budget):
            if flaw := flaw_of(start.assuming(corridor.shade, 0), budget):
                pattern = guide.FALSE_EXIT if flaw.fault is Fault.BLOCK else guide.BARRIER
                cost = EXIT_COST + LINK_COST + corridor.cost + 2 * (flaw.fault is Fault.CLUE)
                yield Proof(pattern, bit, True, [corridor], flaw, cost)


def suppositions(position: Position, budget: Budget) -> Iterator[Proof]:
    """The wrong marks that fail soonest."""
    found = []
    for wrong in probe(position, position.blank, position.blank, budget):
        found.append(wrong)
        if sum(each.depth <= SHORT for each in found) == CHAINS_TRIED:
            break
    for shade, dot, _ in sorted(found, key=lambda wrong: wrong.depth)[:CHAINS_TRIED]:
        links, flaw = _refute(position.assuming(shade, dot), budget)
        cost = SUPPOSITION_COST + sum(LINK_COST + link.cost for link in links)
        cost += min(flaw.region.bit_count() // 4, 6)
        yield Proof(_pair_pattern(links, flaw), shade | dot, bool(dot), links, flaw, cost)
        if len(links) <= SHORT:
            return


def as_chain(position: Position, split: Split, budget: Budget) -> Proof | None:
    """A split on two clues is easier to follow as one clue and then the other, where it can be."""
    if split.clues.bit_count() == 1:
        return None
    bit, (shade, dot) = split.targets, agreed(split.ways, split.cells)
    start = position.assuming(bit & shade, bit & dot)
    end = position.assuming(shade, dot)
    if not (chain := _chain(start, shade | dot, end, budget)):
        return None
    order = [each for link in chain[0] for each in bits(link.shade | link.dot)]
    links, flaw = _trimmed(start, order, end, budget)
    pattern = _pair_pattern(links, flaw)
    return Proof(pattern, bit, split.shade, links, flaw, split.cost) if pattern else None


def _pair_pattern(links: list[Deduction], flaw: Flaw) -> Pattern | None:
    """The pattern of a chain in which one clue and then another break a rule of the wall."""
    if len(links) != 2 or not all(link.source for link in links) or flaw.fault is Fault.CLUE:
        return None
    return guide.PAIR_BLOCK if flaw.fault is Fault.BLOCK else guide.PAIR_EXIT


def _refute(start: Position, budget: Budget) -> tuple[list[Deduction], Flaw]:
    order: list[int] = []
    end = start.assuming(0, 0)
    with suppress(ConflictError):
        for shade, dot in rounds(end, budget):
            order += bits(shade | dot)
    return _trimmed(start, order, end, budget)


def _trimmed(
    start: Position, order: list[int], end: Position, budget: Budget
) -> tuple[list[Deduction], Flaw]:
    """Going backwards, keep a mark only if the rest of the chain fails without it."""
    earlier, kept = sum(order), 0
    for bit in reversed(order):
        earlier ^= bit
        if not _fails(_with(start, earlier, end), kept, end, budget):
            kept |= bit
    chain = _chain(start, kept, end, budget)
    assert chain is not None
    return chain


def _with(position: Position, cells: int, end: Position) -> Position:
    """A copy that has these cells as they are at the chain's `end`."""
    return position.assuming(cells & end.shaded, cells & ~end.shaded)


def _fails(position: Position, wanted: int, end: Position, budget: Budget) -> bool:
    """Whether `_chain` would find a chain. It is quicker, since it weighs no reasons."""
    if not flaw_of(_with(position, wanted, end), budget):
        return False
    with suppress(ConflictError):
        while wanted & position.blank:
            for technique in (ring, no_pool, unreachable, bridge):
                shade, dot = technique(position, budget) or (0, 0)
                if found := wanted & (shade & end.shaded | dot & ~end.shaded):
                    position = _with(position, found, end)
                    break
            else:
                return False
    return True


def _chain(
    position: Position, wanted: int, end: Position, budget: Budget
) -> tuple[list[Deduction], Flaw] | None:
    """Deduce the wanted marks by as few reasons as may be, if that leads to a broken rule."""
    links = []
    while not (flaw := flaw_of(position, budget)):
        shade, dot = wanted & position.blank & end.shaded, wanted & position.blank & ~end.shaded
        options = _within(easy_deductions(position, shade | dot, budget), shade, dot) or _within(
            medium_deductions(position, shade | dot, budget), shade, dot
        )
        if not options:
            return None
        links.append(min(options, key=lambda d: d.cost - LINK_COST * (d.shade | d.dot).bit_count()))
        position = position.assuming(links[-1].shade, links[-1].dot)
    return links, flaw


def _within(deductions: Iterator[Deduction], shade: int, dot: int) -> list[Deduction]:
    return [
        each._replace(shade=each.shade & shade, dot=each.dot & dot)
        for each in deductions
        if each.shade & shade or each.dot & dot
    ]
