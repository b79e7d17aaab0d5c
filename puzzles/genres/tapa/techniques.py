"""The direct techniques. Each returns the cells to shade and the cells to dot."""

from collections.abc import Iterator

from puzzles.genres.tapa.clues import agreement
from puzzles.genres.tapa.frame import Frame, bits
from puzzles.genres.tapa.position import Position

Found = tuple[int, int]
NOTHING = (0, 0)


class BrokenRuleError(Exception):
    """No solution has this position's marks."""


def ring(position: Position) -> Found:
    """Every arrangement left for one clue agrees on a cell."""
    frame, clues, shaded, blank = position.frame, position.clues, position.shaded, position.blank
    waiting = frame.around(position.unread) & position.clue_cells
    position.unread = shade = dot = 0
    while waiting:
        bit = waiting & -waiting
        waiting ^= bit
        text, corner, cells = clues[bit]
        found = agreement(text, frame.stride, (shaded & cells) >> corner, (blank & cells) >> corner)
        if found is None:
            raise BrokenRuleError
        shade |= found[0] << corner
        dot |= found[1] << corner
    if shade & dot:
        raise BrokenRuleError
    return shade, dot


def no_pool(position: Position) -> Found:
    """Shading this cell would complete a 2×2 block."""
    fourth = position.frame.fourth_cells(position.shaded)
    if fourth & position.shaded:
        raise BrokenRuleError
    return 0, fourth & position.blank


def unreachable(position: Position) -> Found:
    """The wall cannot get to this cell."""
    shaded, blank = position.shaded, position.blank
    if not shaded:
        return NOTHING
    reached = position.frame.flood(shaded & -shaded, shaded | blank)
    if shaded & ~reached:
        raise BrokenRuleError
    return 0, blank & ~reached


def bridge(position: Position) -> Found:
    """A dot in this cell would split the wall."""
    frame, shaded, blank = position.frame, position.shaded, position.blank
    suspects = frame.narrows(shaded | blank) & blank
    if not (shaded and suspects):
        return NOTHING
    return _cuts(frame, shaded, shaded | blank, shaded & -shaded, suspects), 0


def _cuts(frame: Frame, shaded: int, passable: int, reached: int, suspects: int) -> int:
    """Block all the suspects at once, and halve them only if that splits the wall."""
    reached = frame.flood(reached, passable ^ suspects)
    if not shaded & ~reached:
        return 0
    first = suspects & -suspects
    if suspects == first:
        return first
    upper = suspects & (1 << (first.bit_length() + suspects.bit_length()) // 2) - 1
    return _cuts(frame, shaded, passable, reached, upper) | _cuts(
        frame, shaded, passable, reached, suspects ^ upper
    )


def ring_pair(position: Position) -> Found:
    """All the arrangements that suit two overlapping clues agree on a cell."""
    for first, second in overlapping_clues(position):
        if (found := pair_agreement(position, first, second)) != NOTHING:
            return found
    return NOTHING


def overlapping_clues(position: Position) -> Iterator[tuple[int, int]]:
    """The pairs of clues that share two blanks or more. One alone tells `ring` all there is."""
    frame, clues, blank = position.frame, position.clues, position.blank
    later = frame.around(blank) & position.clue_cells
    for first in bits(later):
        later ^= first
        cells = clues[first].ring & blank
        for second in bits(frame.around(cells) & later):
            if (cells & clues[second].ring).bit_count() > 1:
                yield first, second


def pair_agreement(position: Position, first: int, second: int) -> Found:
    one, other = position.clues[first], position.clues[second]
    shared = one.ring & other.ring
    sides = (one.ring, position.arrangements(one)), (other.ring, position.arrangements(other))
    common = {way & shared for way in sides[0][1]} & {way & shared for way in sides[1][1]}
    if not common:
        raise BrokenRuleError
    shade = dot = 0
    for cells, ways in sides:
        always = never = cells & position.blank
        for way in ways:
            if way & shared in common:
                always &= way
                never &= ~way
        shade |= always
        dot |= never
    return shade, dot
