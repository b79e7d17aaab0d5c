"""Gather reasons cheapest first, as Dijkstra's algorithm gathers paths, until one gives a mark."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from copy import copy
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import compress, count
from operator import call

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.hints.reasons import (
    AT_A_GLANCE,
    SLIDE,
    WEIGHTS,
    Idea,
    Reason,
    Sight,
    closure,
    cramped,
    finding_at,
    shared_reason,
    sighted,
    sights_within,
)
from puzzles.genres.shakashaka.hints.rectangles import Growth, Rectangle
from puzzles.genres.shakashaka.hints.trail import Deduction
from puzzles.genres.shakashaka.state.lattice import Quad
from puzzles.genres.shakashaka.state.options import (
    IS_OPEN,
    NE,
    NW,
    SE,
    SW,
    TRIANGLE,
    TURNS,
    UNDECIDED,
    WHITE,
    Fact,
    all_but,
    holds,
)
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.lookahead import Case
from puzzles.genres.shakashaka.techniques.tables import Memo

NO_LIMIT = 10**9
CELLS_PER_UNIT = 8

_PLAINEST = (Idea.TURN, Idea.STRAIGHT, Idea.INSIDE, Idea.NEEDED)
_CRAMPED = (Idea.DEAD_END, Idea.BEND, Idea.STRANDED)


def _has_plainest(grade: Difficulty, key: int) -> bool:
    return any(sight.idea in _PLAINEST for sight in sights_within(grade)[key])


_HAS_PLAINEST = {grade: Memo(partial(_has_plainest, grade), limit=50_000) for grade in Difficulty}


def _open_towards(first: int, first_turn: int, second: int, second_turn: int) -> bytes:
    """For each thing that a neighbour may be, the options that do not open onto a wall there."""
    return bytes(
        all_but(
            (0 if options & (WHITE | first_turn) else first)
            | (0 if options & (WHITE | second_turn) else second)
        )
        for options in range(256)
    )


_NORTH, _WEST = _open_towards(SW, NW, SE, NE), _open_towards(NE, NW, SE, SW)
_EAST, _SOUTH = _open_towards(NW, NE, SW, SE), _open_towards(NW, SW, NE, SE)
_MARKED = bytes(0 if options == UNDECIDED else options for options in range(256))


def unwalled(board: Sequence[int], stride: int) -> list[int]:
    """Each blank cell's options, less the triangles that would open straight onto a wall.

    The whole board is done at once, as an integer with a byte for each cell.
    """
    cells = bytearray(board)
    padded = bytes(stride) + cells + bytes(stride)
    left = int.from_bytes(cells)
    for step, allowed in ((-stride, _NORTH), (-1, _WEST), (1, _EAST), (stride, _SOUTH)):
        left &= int.from_bytes(padded[stride + step :][: len(cells)].translate(allowed))
    return list((left | int.from_bytes(cells.translate(_MARKED))).to_bytes(len(cells)))


class Search:
    """What a person could work out from `board`, with the cheapest reasons for each cell.

    Walls are seen at a glance, so the search starts from `plain` and keeps no reasons for them.
    It passes over any reason whose claim is `barred`, or that costs more than `limit`.
    """

    def __init__(
        self, board: Position, grade: Difficulty, budget: Budget, barred: Set[tuple[Idea, int, int]]
    ) -> None:
        self.barred = barred
        self.board, self.grade, self.budget = board, grade, budget
        self.clues, self.lattice = board.clues, board.clues.lattice
        self.sights = sights_within(grade)
        self.plain = unwalled(board.options, self.lattice.stride)
        self.position = Position.on(board.clues, self.plain.copy())
        self.reasons: dict[int, tuple[Reason, ...]] = {}
        self.settled: dict[int, Reason] = {}
        self.supposition: Reason | None = None
        self.clash: Reason | None = None
        self._queue: list[tuple[int, int, Reason | Callable[[Search], None]]] = []
        self._seen: set[tuple[int, Sight]] = set()
        self._order = count()
        self.limit = NO_LIMIT
        budget.spend(1 + len(self.plain) // CELLS_PER_UNIT)

    def cheapest(self) -> list[Reason]:
        """The reasons for marks that cost least."""
        self._look(range(len(self.lattice.points), len(self.board.keys)), self.board.keys)
        for cell in self.board.open_cells():
            if self.plain[cell] == WHITE:
                self._settle(cell)
        self.later(SLIDE, Search._look_at_edges)
        self.later(WEIGHTS[Idea.BEND], Search._look_everywhere)
        self._run()
        return [reason for reason in self.settled.values() if reason.cost == self.limit]

    def suppose(
        self, case: Case, pivot: int, limit: int, goal: Fact | None = None
    ) -> Reason | None:
        """Follow a case to its cheapest clash or to `goal`, unless that costs above `limit`."""
        branch = copy(self)
        branch.position, branch.limit = self.position.copy(), limit
        branch.reasons, branch.settled = self.reasons.copy(), self.settled.copy()
        branch._queue, branch._seen = [], set()
        branch.supposition = supposed = Reason(Idea.SUPPOSED, pivot, 0, case=case)
        for cell, pruned in case:
            branch._learn(Reason(Idea.GIVEN, cell, pruned, (supposed,)))
        branch._run(goal)
        if goal and not branch.clash and not branch.position.options[goal[0]] & goal[1]:
            return Reason(Idea.REACHED, *goal, (supposed, *branch.support([goal])))
        return branch.clash

    def later(self, cost: int, stage: Callable[["Search"], None]) -> None:
        """Look for further reasons only if nothing cheaper than `cost` gives a mark."""
        heappush(self._queue, (cost, next(self._order), stage))

    def offer(self, reason: Reason) -> None:
        # What is drawn still needs a step to be drawn in.
        cost = reason.cost + (SLIDE if reason.idea in AT_A_GLANCE and reason.weight else 0)
        if cost <= self.limit and not (self.barred and reason.claim in self.barred):
            heappush(self._queue, (cost, next(self._order), reason))

    def is_idle(self) -> bool:
        return not self._queue

    def support(self, facts: Iterable[Fact]) -> tuple[Reason, ...]:
        """Cheap reasons for some facts that are known. A settled cell is taken whole."""
        settled, plain = self.settled, self.plain
        needs: list[Reason] = []
        for cell, pruned in facts:
            if cell in settled:
                needs.append(settled[cell])
            elif pruned := pruned & plain[cell]:
                needs += self._cover(cell, pruned)
        return tuple(dict.fromkeys(needs) if len(needs) > 1 else needs)

    def _cover(self, cell: int, pruned: int) -> list[Reason]:
        reasons, chosen, left = self.reasons.get(cell, ()), [], pruned
        if len(reasons) == 1:
            return [*reasons]
        while left:
            useful = [
                (r.cost / (r.pruned & left).bit_count(), r) for r in reasons if r.pruned & left
            ]
            chosen.append(min(useful, key=lambda pair: pair[0])[1])
            left &= ~chosen[-1].pruned
        if len(chosen) > 1:
            cost = sum(reason.weight for reason in closure(chosen)) + WEIGHTS[Idea.LEFT]
            whole = [r for r in reasons if not pruned & ~r.pruned and r.cost <= cost]
            return [min(whole, key=lambda reason: reason.cost)] if whole else chosen
        return chosen

    def _run(self, goal: Fact | None = None) -> None:
        queue, options = self._queue, self.position.options
        while queue and queue[0][0] <= self.limit and not self.clash:
            if goal and not options[goal[0]] & goal[1]:
                return
            self.budget.spend()
            task = heappop(queue)[2]
            if isinstance(task, Reason):
                self._learn(task)
            else:
                task(self)

    def _learn(self, reason: Reason) -> None:
        cell, position = reason.cell, self.position
        lost = position.options[cell] & reason.pruned
        if lost == position.options[cell]:
            # A board with a wrong mark can clash outside any supposition, and then gets no hint.
            rest = self.support([(cell, all_but(lost))])
            supposed = (self.supposition,) if self.supposition else ()
            self.clash = Reason(Idea.CLASH, cell, lost, (*supposed, *rest, reason))
            return
        self.reasons[cell] = (*self.reasons.get(cell, ()), reason)
        if lost:
            position.flip(cell, lost)
        if not IS_OPEN[position.options[cell]] and (lost or not self.supposition):
            self._settle(cell)
        if lost and (self.supposition or cell not in self.settled):
            self._look([index for index, _, _ in self.clues.watches[cell]], position.keys)

    def _settle(self, cell: int) -> None:
        """Keep the cheapest whole reason for the mark that is left in a cell."""
        mark = self.position.options[cell]
        needs = self._cover(cell, self.plain[cell] & ~mark)
        ways = [r for r in self.reasons.get(cell, ()) if UNDECIDED & ~r.pruned == mark]
        ideas = {need.idea for need in needs}
        weight = SLIDE if ideas <= AT_A_GLANCE else WEIGHTS[Idea.LEFT]
        extra = (0 if ideas == {Idea.NEEDED} else weight) - WEIGHTS[Idea.LEFT]
        ways.append(Reason(Idea.LEFT, cell, all_but(mark), tuple(needs), extra=extra))
        self.settled[cell] = best = min(ways, key=lambda reason: reason.cost)
        if not self.supposition:
            self.limit = min(self.limit, best.cost)

    def _look_at_edges(self) -> None:
        """Most marks follow an edge or a number, so nothing else is looked at before those."""
        self._look_where(_HAS_PLAINEST[self.grade])

    def _look_everywhere(self) -> None:
        self._look_where(self.sights)

    def _look_where(self, wanted: Mapping[int, object]) -> None:
        keys = self.position.keys
        self._look(compress(count(), map(wanted.__getitem__, keys)), keys)

    def _look(self, indexes: Iterable[int], keys: Sequence[int]) -> None:
        sights, seen, quads = self.sights, self._seen, self.clues.quads
        for index in indexes:
            for sight in sights[keys[index]]:
                if (where := (index, sight)) not in seen:
                    seen.add(where)
                    self.offer(self._reason(sight, quads[index]))

    def _reason(self, sight: Sight, quad: Quad) -> Reason:
        """A sight, told as a lack of room where a glance shows that."""
        idea, finding = sight.idea, finding_at(sight, quad)
        needs = self.support(finding.facts)
        make: Callable[..., Reason] = call if self.supposition else shared_reason
        if idea in _CRAMPED and sight.pruned & TRIANGLE:
            if growth := self._lack_of_room(idea, finding):
                settled = self.settled
                seen = [settled[c] for c in (*growth.dots, growth.obstacle) if c in settled]
                return make(cramped, sight, quad, needs, tuple(seen), growth)
        elif idea is Idea.TURN:
            return make(
                Reason, idea, finding.cell, sight.pruned, needs, quad, self._as_closing(finding)
            )
        return make(sighted, sight, quad, needs)

    def _as_closing(self, turn: Deduction) -> Deduction:
        """A turn that gives a small diamond its fourth side goes by that name."""
        diamond = Rectangle.diamond(self.lattice.stride, turn.cell, UNDECIDED & ~turn.pruned)
        sides = [holds(c, t) for c, t in diamond.border() if self.board.options[c] == t]
        if len(sides) < 3:
            return turn
        return turn._replace(technique="corner-close", facts=(*turn.facts, *sides))

    def _lack_of_room(self, idea: Idea, finding: Deduction) -> Growth | None:
        options = self.position.options
        diamond = Rectangle.diamond(self.lattice.stride, finding.cell, finding.pruned)
        for cell, blocks, growth in _obstacles(diamond, ()):
            if blocks[options[cell]]:
                return growth
        if idea is Idea.DEAD_END and options[dot := finding.facts[0][0]] == WHITE:
            longer = diamond.pushed(TURNS.index(finding.facts[0][1]))
            if not IS_OPEN[options[beyond := finding.facts[1][0]]]:
                return Growth(longer, (dot,), beyond)
            for cell, blocks, growth in _obstacles(longer, (dot,)):
                if blocks[options[cell]]:
                    return growth
        return None


_BLOCKS = {
    triangle: [
        not (options & (triangle | WHITE) or is_open) for options, is_open in enumerate(IS_OPEN)
    ]
    for triangle in TURNS
}
"""Whether a cell with these options is a mark in the way of a side made of this triangle."""


@lru_cache(maxsize=8192)
def _obstacles(rectangle: Rectangle, dots: tuple[int, ...]) -> list[tuple[int, list[bool], Growth]]:
    """Each cell of the border, what would be in the way there, and how that would be told."""
    return [
        (cell, _BLOCKS[triangle], Growth(rectangle, dots, cell))
        for cell, triangle in rectangle.border()
    ]
