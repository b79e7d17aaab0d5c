"""Conflict-driven clause learning, for the few boards on which depth-first search thrashes."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from puzzles.engine.board import Marks
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.state.lattice import SHIFTS, Quad
from puzzles.genres.shakashaka.state.options import (
    ANYTHING,
    BLACK,
    IS_OPEN,
    SPLIT,
    UNDECIDED,
    Fact,
    all_but,
    holds,
)
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

Clause = list[Fact]
"""Cells, each with some options. At least one of the cells holds one of its options."""

Reason = Clause | tuple[Quad, int]
"""A clause, or a quad and its key at the time. A decision has the empty clause."""

Pruning = tuple[int, int, Reason]
"""A cell, the options that it loses, and why."""

RESTART_EVERY = 100
ACTIVITY_GROWTH = 1.05
CELLS_PER_UNIT = 60
PRUNINGS_PER_UNIT = 8


def _white_first(options: int) -> int:
    return SPLIT[options & UNDECIDED][-1]


class ClauseLearner:
    def __init__(
        self, position: Position, budget: Budget, choose: Callable[[int], int] = _white_first
    ) -> None:
        """Take over a propagated position. `choose` picks the first option to try in a cell."""
        self.position, self.budget, self.choose = position, budget, choose
        self.undecided = position.open_cells()
        # In a setter's draft, whether a cell is black may be undecided too.
        may_blacken = any(position.options[cell] & BLACK for cell in self.undecided)
        self.universe = ANYTHING if may_blacken else UNDECIDED
        self.trail: list[Pruning] = []
        self.decisions: list[int] = []  # The trail index of each decision.
        self.history: defaultdict[int, list[int]] = defaultdict(list)  # Trail indexes, by cell.
        self.watching: defaultdict[int, list[Clause]] = defaultdict(list)  # By first two cells.
        self.saved_phase = [0] * len(position.options)
        self.activity = [1 / options.bit_count() for options in position.options]
        self.bump = 1.0
        self.conflicts = 0

    def solutions(self) -> Iterator[Marks]:
        return self._search([])

    def solution_with(self, clauses: Iterable[Clause]) -> Marks | None:
        """Add clauses for good, and find one solution. It may be called until it finds none."""
        self._backjump(0)
        options = self.position.options
        queue: list[Pruning] = []
        for clause in clauses:
            possible = [(cell, allowed) for cell, allowed in clause if options[cell] & allowed]
            if not possible:
                return None
            if len(possible) == 1:
                queue.append((*holds(*possible[0]), possible))
            else:
                self._watch(possible)
        return next(self._search(queue), None)

    def forget_phases(self) -> None:
        """Let the next solution differ from the last as much as `choose` makes it."""
        self._backjump(0)
        self.saved_phase = [0] * len(self.saved_phase)

    def _search(self, queue: list[Pruning]) -> Iterator[Marks]:
        while True:
            conflict = self._propagate(queue)
            if conflict is None:
                if queue := self._decide():
                    continue
                yield self.position.solution()
                conflict = [self.trail[index][:2] for index in self.decisions]
            if not self.decisions:
                return
            queue = [self._learn(conflict)]

    def _decide(self) -> list[Pruning]:
        """Decide the most active cell, with the option that it last held."""
        if self.conflicts >= RESTART_EVERY:
            self._restart()
        options = self.position.options
        self.budget.spend(1 + len(self.undecided) // CELLS_PER_UNIT)
        undecided = [cell for cell in self.undecided if IS_OPEN[options[cell]]]
        if not undecided:
            return []
        cell = max(undecided, key=self.activity.__getitem__)
        option = self.saved_phase[cell] & options[cell] or self.choose(options[cell])
        self.decisions.append(len(self.trail))
        return [(*holds(cell, option), [])]

    def _restart(self) -> None:
        self._backjump(0)
        self.activity = [activity / self.bump for activity in self.activity]
        self.bump, self.conflicts = 1.0, 0

    def _propagate(self, queue: list[Pruning]) -> list[Fact] | None:
        """Apply prunings and all that follow. On a conflict, return facts that cannot all stand."""
        options, keys = self.position.options, self.position.keys
        watches, conflict = self.position.clues.watches, None
        for cell, pruned, reason in queue:
            if not (lost := options[cell] & pruned):
                continue
            if lost == options[cell]:
                conflict = [holds(cell, lost), *self._explain(cell, lost, reason)]
                break
            self.history[cell].append(len(self.trail))
            self.trail.append((cell, lost, reason))
            options[cell] ^= lost
            for index, shift, quad in watches[cell]:
                keys[index] = key = keys[index] ^ lost << shift
                for place, more in MEDIUM[key]:
                    queue.append((quad[place], more, (quad, key)))
            if self.watching[cell]:
                self._update_watches(cell, queue)
        self.budget.spend(1 + len(queue) // PRUNINGS_PER_UNIT)
        return conflict

    def _watch(self, clause: Clause) -> None:
        for cell, _ in clause[:2]:
            self.watching[cell].append(clause)

    def _update_watches(self, cell: int, queue: list[Pruning]) -> None:
        """Move each clause's watch off this cell, or queue its one remaining literal."""
        options, clauses, kept = self.position.options, self.watching[cell], []
        self.budget.spend(len(clauses) // PRUNINGS_PER_UNIT)
        for clause in clauses:
            here = clause[0][0] != cell
            other, allowed = clause[not here]
            if options[cell] & clause[here][1] or not options[other] & ~allowed:
                kept.append(clause)
                continue
            for index in range(2, len(clause)):
                if options[clause[index][0]] & clause[index][1]:
                    clause[here], clause[index] = clause[index], clause[here]
                    self.watching[clause[here][0]].append(clause)
                    break
            else:
                kept.append(clause)
                queue.append((other, all_but(allowed), clause))
        self.watching[cell] = kept

    def _learn(self, conflict: list[Fact]) -> Pruning:
        """Learn a clause from a conflict, and backjump to the level at which it is unit."""
        causes = self._analyse(conflict)
        by_cell: defaultdict[int, int] = defaultdict(int)
        latest = []
        for index in sorted(causes, reverse=True):
            cell = self.trail[index][0]
            if cell not in by_cell:
                latest.append(index)
            by_cell[cell] |= causes[index]
        clause = list(by_cell.items())
        self._backjump(bisect_right(self.decisions, latest[1]) if len(clause) > 1 else 0)
        if len(clause) > 1:
            self._watch(clause)
        self.bump *= ACTIVITY_GROWTH
        self.conflicts += 1
        return *holds(*clause[0]), clause

    def _analyse(self, conflict: list[Fact]) -> dict[int, int]:
        """Trace a conflict back to its first unique implication point.

        Return its causes: indexes in the trail, each with the options that matter there.
        """
        recent: dict[int, int] = {}
        older: dict[int, int] = {}
        facts: Iterable[Fact] = conflict
        while True:
            self.budget.spend()
            for cell, pruned in facts:
                for index in self.history[cell]:
                    if index >= self.decisions[0] and (lost := self.trail[index][1] & pruned):
                        causes = recent if index >= self.decisions[-1] else older
                        if index not in causes:
                            self.activity[cell] += self.bump
                        causes[index] = causes.get(index, 0) | lost
            if len(recent) == 1:
                return recent | older
            cell, _, reason = self.trail[latest := max(recent)]
            facts = self._explain(cell, recent.pop(latest), reason)

    def _backjump(self, level: int) -> None:
        options = self.position.options
        while len(self.decisions) > level:
            start = self.decisions.pop()
            self.budget.spend((len(self.trail) - start) // PRUNINGS_PER_UNIT)
            while len(self.trail) > start:
                cell, lost, _ = self.trail.pop()
                self.history[cell].pop()
                if not IS_OPEN[options[cell]]:
                    self.saved_phase[cell] = options[cell]
                self.position.flip(cell, lost)

    def _explain(self, cell: int, lost: int, reason: Reason) -> list[Fact]:
        if isinstance(reason, list):
            return [fact for fact in reason if fact[0] != cell]
        quad, key = reason
        facts = _minimal_reason(key, quad.index(cell), lost, self.universe)
        return [(quad[place], pruned) for place, pruned in facts]


@lru_cache(maxsize=50_000)
def _minimal_reason(key: int, place: int, lost: int, universe: int) -> tuple[Fact, ...]:
    """Give the quad's other cells back every option that does not spoil the pruning."""
    facts = []
    for other, shift in enumerate(SHIFTS):
        if other == place or key >> shift & BLACK & ~universe:
            continue
        for option in SPLIT[universe & ~(key >> shift)]:
            wider = key | option << shift
            if not lost & ~dict(MEDIUM[wider]).get(place, 0):
                key = wider
        facts.append((other, universe & ~(key >> shift)))
    return tuple(fact for fact in facts if fact[1])
