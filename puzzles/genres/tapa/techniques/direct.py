"""The five direct techniques. Each returns the cells to shade and the cells to dot, or None."""

from collections.abc import Iterator

from puzzles.engine.budget import Budget
from puzzles.genres.tapa.state.clues import agreement
from puzzles.genres.tapa.state.lattice import bits
from puzzles.genres.tapa.state.position import Clue, Position

Found = tuple[int, int]


class ConflictError(Exception):
    """No solution has this position's marks. `cells` are where that came to light."""

    def __init__(self, cells: int) -> None:
        self.cells = cells


def ring(position: Position, budget: Budget) -> Found | None:
    """Every arrangement left for one clue agrees on a cell."""
    if not position.unread:
        return None
    lattice, clues, shaded, blank = (
        position.lattice,
        position.clues,
        position.shaded,
        position.blank,
    )
    waiting = lattice.around(position.unread) & position.clue_cells
    budget.spend(1 + waiting.bit_count() // lattice.pace)
    position.unread = shade = dot = 0
    stride = lattice.stride
    while waiting:
        bit = waiting & -waiting
        waiting ^= bit
        text, corner, cells = clues[bit]
        found = agreement(text, stride, (shaded & cells) >> corner, (blank & cells) >> corner)
        if found is None:
            raise ConflictError(bit)
        always, never = found
        if always or never:
            shade |= always << corner
            dot |= never << corner
    # Where two clues disagree, the one that loses has no arrangement left in the next round.
    return (shade, dot & ~shade) if shade or dot else None


def no_pool(position: Position, budget: Budget) -> Found | None:
    """Shading this cell would complete a 2×2 block."""
    fourth = position.lattice.fourth_cells(position.shaded)
    if pooled := fourth & position.shaded:
        raise ConflictError(pooled)
    dot = fourth & position.blank
    return (0, dot) if dot else None


def unreachable(position: Position, budget: Budget) -> Found | None:
    """The wall cannot get to this cell."""
    lattice, shaded = position.lattice, position.shaded
    if not shaded or position.current_fences(budget).regions == 1:
        return None
    passable = shaded | position.blank
    reached = lattice.flood(shaded & -shaded, passable, budget)
    beyond = passable ^ reached
    if beyond & shaded:
        raise ConflictError(lattice.around(reached) & lattice.around(beyond))
    return 0, beyond


def bridge(position: Position, budget: Budget) -> Found | None:
    """A dot in this cell would split the wall, all of which is within reach."""
    shaded = position.shaded
    gaps = shaded and position.current_fences(budget).gaps & position.blank
    shade = gaps and _needed_gaps(position, gaps, position.lattice.central(shaded), budget)
    return (shade, 0) if shade else None


def _needed_gaps(position: Position, gaps: int, reached: int, budget: Budget) -> int:
    """The gaps that the wall needs. Many are closed at once, and halved if that splits it."""
    budget.spend()
    if gaps.bit_count() <= position.lattice.copies:
        return _close_each(position, gaps, reached, budget)
    reached = position.lattice.flood(reached, (position.shaded | position.blank) ^ gaps, budget)
    if not position.shaded & ~reached:
        return 0
    middle = ((gaps & -gaps).bit_length() + gaps.bit_length()) // 2
    lower = gaps >> middle << middle
    return sum(_needed_gaps(position, half, reached, budget) for half in (gaps ^ lower, lower))


def _close_each(position: Position, gaps: int, reached: int, budget: Budget) -> int:
    """Stack a copy of the board for each gap, with that gap closed, and flood them all at once."""
    lattice, shaded = position.lattice, position.shaded
    extent = lattice.extent
    height = extent.bit_length()
    copies = closed = needed = 0
    for gap in bits(gaps):
        copies, closed = copies << height | 1, closed << height | gap
    passable = (shaded | position.blank) * copies ^ closed
    lost = shaded * copies & ~lattice.flood(reached * copies, passable, budget)
    while lost:
        if lost & extent:
            needed |= closed & extent
        lost, closed = lost >> height, closed >> height
    return needed


def ring_pair(position: Position, budget: Budget) -> Found | None:
    """All the arrangements that suit two overlapping clues agree on a cell."""
    budget.spend(2 * len(position.clues) // position.lattice.pace)
    for one, other in overlapping_clues(position):
        budget.spend()
        if found := pair_agreement(position, position.clues[one], position.clues[other]):
            return found
    return None


def overlapping_clues(position: Position) -> Iterator[tuple[int, int]]:
    """The pairs of clues that share two blanks or more. With only one, `ring` sees all there is."""
    lattice, clues, blank = position.lattice, position.clues, position.blank
    later = lattice.around(blank) & position.clue_cells
    for one in bits(later):
        later ^= one
        cells = clues[one].ring & blank
        for other in bits(lattice.around(cells) & later):
            if (cells & clues[other].ring).bit_count() > 1:
                yield one, other


def pair_agreement(position: Position, one: Clue, other: Clue) -> Found | None:
    shared = one.ring & other.ring
    ours, theirs = position.arrangements(one), position.arrangements(other)
    our_views, their_views = {way & shared for way in ours}, {way & shared for way in theirs}
    if our_views == their_views:
        return None
    common = our_views & their_views
    if not common:
        raise ConflictError(shared)
    shade = dot = 0
    for clue, ways in ((one, ours), (other, theirs)):
        always = never = clue.ring & position.blank
        for way in ways:
            if way & shared in common:
                always &= way
                never &= ~way
        shade |= always
        dot |= never
    return (shade, dot) if shade or dot else None


def rounds(position: Position, budget: Budget, *, medium: bool = True) -> Iterator[Found]:
    """Mark all that a technique finds, again and again. The medium ones wait for a stall."""
    while True:
        if found := ring(position, budget):
            position.mark(*found)
            yield found
        if found := no_pool(position, budget):
            position.mark(*found)
            yield found
        if position.unread:
            continue
        if not (medium and (found := unreachable(position, budget) or bridge(position, budget))):
            return
        position.mark(*found)
        yield found


def propagate(position: Position, budget: Budget, *, medium: bool = True) -> None:
    for _ in rounds(position, budget, medium=medium):
        pass
