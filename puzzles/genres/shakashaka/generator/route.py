"""A quick estimate of how a solve goes, so that a search can aim for boards that flow.

Of the hard techniques it knows only two shapes at a number. They are quick to find, and unlike
most suppositions they have short walkthroughs.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.engine.flow import are_spread
from puzzles.genres.shakashaka.generator.layout import Picture
from puzzles.genres.shakashaka.state.options import BLACK, IS_OPEN, TRIANGLE, TURNS, WHITE, Fact
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.points import ENDS
from puzzles.genres.shakashaka.techniques.tables import EASY, MEDIUM

NUMBERS_PER_UNIT = 2
OPENING_CELLS = 4
MEDIUM_TRIANGLES = 4
LATEST_STALL_PERCENT = 45

# These costs are on the scale of an idea's flaws.
STALL = 4
ONE_PLACE = 16
CELLS_PER_FLAW = 2


@dataclass(frozen=True, slots=True)
class Route:
    stalled: list[int]
    """The cells that the grade leaves open."""
    faults: int = 0
    """How far the solve is from flowing at its grade."""

    @property
    def cost(self) -> int:
        return len(self.stalled) // CELLS_PER_FLAW + STALL * bool(self.stalled) + self.faults


def route_of(picture: Picture, numbers: dict[int, int], grade: Difficulty, budget: Budget) -> Route:
    position = picture.puzzle(numbers)
    cells = len(picture.lattice.cells) - len(picture.black_cells)
    if grade is Difficulty.HARD:
        return _hard_route(position, cells, budget)
    position.propagate(EASY, budget)
    stalled = position.open_cells()
    if grade is Difficulty.EASY:
        return Route(stalled)
    triangles = sum(bool(picture.options[cell] & TRIANGLE) for cell in stalled)
    faults = max(OPENING_CELLS - cells + len(stalled), 0) + max(MEDIUM_TRIANGLES - triangles, 0)
    position.propagate(MEDIUM, budget)
    return Route(position.open_cells(), faults)


def _hard_route(position: Position, cells: int, budget: Budget) -> Route:
    position.propagate(MEDIUM, budget)
    settled = cells - len(position.open_cells())
    late = settled - cells * LATEST_STALL_PERCENT // 100
    faults = max(OPENING_CELLS - settled, -(-late // CELLS_PER_FLAW), 0)
    places: list[int] = []
    while step := _best_step(position, budget):
        place, position = step
        places.append(place)
    stalled = position.open_cells()
    # A stall counts as a place, since a small change there may leave a hard step.
    if not are_spread([position.clues.lattice.cell(place) for place in places + stalled[:1]]):
        faults += ONE_PLACE
    return Route(stalled, faults)


def _best_step(position: Position, budget: Budget) -> tuple[int, Position] | None:
    """The cell whose hard step settles most, and the position that follows.

    A player who takes another step first is then unlikely to get past the next stall.
    """
    budget.spend(len(position.clues.numbers) // NUMBERS_PER_UNIT)
    best, most = None, 0
    for cell, pruned in dict.fromkeys(_past_numbers(position)):
        # A player's board records only marks.
        if IS_OPEN[position.options[cell] & ~pruned]:
            continue
        trial, queue = position.copy(), [(cell, pruned)]
        trial.prune(queue, MEDIUM, budget)
        if len(queue) > most:
            best, most = (cell, trial), len(queue)
    return best


def _past_numbers(position: Position) -> Iterator[Fact]:
    """What follows at each corner of a number that lacks one triangle."""
    options, lattice = position.options, position.clues.lattice
    for number, wanted in position.clues.numbers.items():
        beside = lattice.beside(number)
        unsure = [cell for cell in beside if options[cell] & WHITE and options[cell] & TRIANGLE]
        if not unsure or wanted - sum(not options[cell] & ~TRIANGLE for cell in beside) != 1:
            continue
        for _, _, quad in lattice.watches[number]:
            place = quad.index(number)
            if quad[place - 1] not in unsure or quad[place - 3] not in unsure:
                continue
            # If the two cannot both stay white, one of them completes the number.
            if not options[quad[place - 2]] & (TURNS[place] | BLACK):
                yield from ((cell, TRIANGLE) for cell in unsure if cell not in quad)
            # An edge that ran on through both would give the number a triangle too many.
            for end in ENDS:
                cell = quad[end.place]
                passes = end.beside == (place + 2) % 4 and options[cell] & end.triangle
                if passes and not options[quad[end.beside]] & end.turn:
                    yield cell, end.triangle
