"""The reasons that take in more than four cells, and so are looked for only when needed."""

from collections.abc import Iterator
from functools import lru_cache

from puzzles.engine.board import Difficulty
from puzzles.genres.shakashaka.hints.reasons import SLIDE, WEIGHTS, Idea, Reason
from puzzles.genres.shakashaka.hints.rectangles import Growth, Rectangle, grow
from puzzles.genres.shakashaka.hints.search import Search
from puzzles.genres.shakashaka.hints.trail import Deduction
from puzzles.genres.shakashaka.state.lattice import Quad
from puzzles.genres.shakashaka.state.options import (
    BLACK,
    IS_OPEN,
    TRIANGLE,
    TURNS,
    UNDECIDED,
    WHITE,
    Fact,
    all_but,
    holds,
)
from puzzles.genres.shakashaka.techniques.direct import diamond_propagate
from puzzles.genres.shakashaka.techniques.points import ENDS, PLACES, WHITE_AT


def watch_for_shapes(search: Search) -> None:
    if search.grade is not Difficulty.EASY:
        search.later(WEIGHTS[Idea.OPPOSITE], _opposite_sides)
        search.later(SLIDE + WEIGHTS[Idea.COVERED], _far_corners)
        search.later(WEIGHTS[Idea.WIDTH], _fixed_widths)
    if search.grade.rank >= Difficulty.HARD.rank:
        search.later(WEIGHTS[Idea.OVERGROWN] + WEIGHTS[Idea.LEFT], _overgrown)
        # Each pass may rest on dearer reasons than the one before.
        for steps in range(4):
            search.later(WEIGHTS[Idea.ONE_OF_TWO] + steps * SLIDE, _round_numbers)


def _opposite_sides(search: Search) -> None:
    board = search.board.options
    for found in diamond_propagate(board, search.lattice.stride):
        if IS_OPEN[board[found.cell]]:
            sides = tuple(cell for cell, _ in found.facts)
            finding = Deduction("diamond-propagate", *found)
            search.offer(Reason(Idea.OPPOSITE, found.cell, found.pruned, (), sides, finding))


def _far_corners(search: Search) -> None:
    """What the cell across a diamond says: it covers this one, or it is in the way."""
    board, options, stride = search.board.options, search.position.options, search.lattice.stride
    across = (stride + 1, stride - 1, -stride - 1, 1 - stride)
    is_hard = search.grade.rank >= Difficulty.HARD.rank
    for cell in search.position.open_cells():
        for side in PLACES:
            far = cell + across[side]
            if board[far] & WHITE:
                continue
            is_cover = board[far] == TURNS[side - 2]
            if is_cover or is_hard:
                reason = _far_corner(stride, cell, side, far, is_cover)
                if options[cell] & reason.pruned:
                    search.offer(reason)


@lru_cache(maxsize=4096)
def _far_corner(stride: int, cell: int, side: int, far: int, is_cover: bool) -> Reason:
    diamond = Rectangle.diamond(stride, cell, TURNS[side])
    source, growth = (far, *diamond.cells()), Growth(diamond, (), None if is_cover else far)
    if is_cover:
        return Reason(Idea.COVERED, cell, all_but(WHITE_AT[side]), source=source, growth=growth)
    return Reason(Idea.NO_ROOM, cell, TURNS[side], source=source, growth=growth)


def _overgrown(search: Search) -> None:
    board, stride = search.board.options.copy(), search.lattice.stride
    dots = [cell for cell, options in enumerate(board) if options == WHITE]
    # A diamond, known by its top-left cell, can only be stretched if it holds a dot.
    dotted = {dot - offset for dot in dots for offset in (0, 1, stride, stride + 1)}
    in_dotted = {top + offset for top in dotted for offset in (0, 1, stride, stride + 1)}
    for cell in filter(in_dotted.__contains__, search.position.open_cells()):
        tops = (cell, cell - 1, cell - stride - 1, cell - stride)
        for triangle, top in zip(TURNS, tops, strict=True):
            if top not in dotted or not search.position.options[cell] & triangle:
                continue
            board[cell] = triangle
            growth = grow(Rectangle.diamond(stride, cell, triangle), board)
            board[cell] = UNDECIDED
            if growth.obstacle is not None:
                source = tuple(growth.rectangle.cells())
                reason = Reason(Idea.OVERGROWN, cell, triangle, source=source, growth=growth)
                search.offer(reason)


def _fixed_widths(search: Search) -> None:
    board = search.board.options
    for rectangle in _unfinished(search):
        for side in PLACES:
            cells = rectangle.side(side)
            blanks = [cell for cell in cells if IS_OPEN[board[cell]]]
            if len(cells) == 1 or len(blanks) < len(cells):
                continue
            growth = grow(rectangle.pushed(side), board)
            if growth.obstacle is not None:
                source = (*blanks, *growth.rectangle.cells())
                for cell in blanks:
                    reason = Reason(
                        Idea.WIDTH, cell, all_but(TURNS[side]), (), source, growth=growth
                    )
                    search.offer(reason)


def _unfinished(search: Search) -> Iterator[Rectangle]:
    """The least that each rectangle with a blank on its border must cover."""
    board, done = search.board.options, set()
    for cell, option in enumerate(board):
        if option in TURNS and cell not in done:
            rectangle, _, obstacle = grow(
                Rectangle.diamond(search.lattice.stride, cell, option), board
            )
            border = [other for other, _ in rectangle.border()]
            done.update(border)
            if obstacle is None and any(IS_OPEN[board[other]] for other in border):
                yield rectangle


def _round_numbers(search: Search) -> None:
    """Look at each corner of each number that lacks one triangle."""
    options, lattice = search.position.options, search.lattice
    for number, wanted in search.clues.numbers.items():
        beside = lattice.beside(number)
        unsure = [cell for cell in beside if options[cell] & WHITE and options[cell] & TRIANGLE]
        if len(unsure) < 2:
            continue
        taken = [holds(cell, TRIANGLE) for cell in beside if not options[cell] & ~TRIANGLE]
        if wanted - len(taken) == 1:
            for _, _, quad in lattice.watches[number]:
                if sum(cell in unsure for cell in quad) == 2:
                    _one_of_two(search, number, quad, taken, unsure)
                    _passing(search, number, quad, taken)


def _one_of_two(
    search: Search, number: int, quad: Quad, taken: list[Fact], unsure: list[int]
) -> None:
    """Where two neighbours of a number cannot both stay white, one of them completes it."""
    place = quad.index(number)
    first, corner, second = (quad[place - turn] for turn in (1, 2, 3))
    if not search.position.options[corner] & (TURNS[place] | BLACK):
        needs = search.support([(corner, TURNS[place]), *taken])
        for cell in unsure:
            if cell not in quad:
                source = (number, first, second, corner, *search.lattice.beside(number))
                search.offer(Reason(Idea.ONE_OF_TWO, cell, TRIANGLE, needs, source))


def _passing(search: Search, number: int, quad: Quad, taken: list[Fact]) -> None:
    options = search.position.options
    for end in ENDS:
        cell, beside, beyond = quad[end.place], quad[end.beside], quad[end.beyond]
        is_past = number not in (cell, beside, beyond) and options[cell] & end.triangle
        if is_past and not options[beside] & end.turn and options[beyond] & end.triangle:
            needs = search.support([(beside, end.turn), *taken])
            source = (number, cell, beside, beyond, *search.lattice.beside(number))
            search.offer(Reason(Idea.PASSING, cell, end.triangle, needs, source))
