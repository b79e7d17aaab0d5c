"""Search that learns from each dead end, for the few boards on which plain search thrashes.

This is conflict-driven clause learning on cells' options. A lesson lists cells, each with some
options, and says that at least one of the cells holds one of its options.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from puzzles.engine.board import Marks
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.lattice import SHIFTS, Quad
from puzzles.genres.shakashaka.options import BLACK, IS_OPEN, SPLIT, UNDECIDED
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import MEDIUM
from puzzles.genres.shakashaka.techniques.finding import Fact, all_but, holds

Lesson = list[Fact]
Reason = Lesson | tuple[Quad, int]
"""A lesson, or a quad and its key at the time. A guess has the empty lesson."""

Ban = tuple[int, int, Reason]

RESTART_EVERY = 100
RECENCY = 1.05
CELLS_PER_UNIT = 60
BANS_PER_UNIT = 8


class Learner:
    def __init__(self, position: Position, budget: Budget) -> None:
        """Take over a settled position."""
        self.position, self.budget = position, budget
        self.undecided = position.open_cells()
        self.log: list[Ban] = []
        self.guesses: list[int] = []  # Where in the log each guess stands.
        self.history: defaultdict[int, list[int]] = defaultdict(list)  # The same for each cell.
        self.watching: defaultdict[int, list[Lesson]] = defaultdict(list)
        self.last_held = [0] * len(position.options)
        self.blame = [1 / options.bit_count() for options in position.options]
        self.weight = 1.0
        self.dead_ends = 0

    def solutions(self) -> Iterator[Marks]:
        queue: list[Ban] = []
        while True:
            clash = self._propagate(queue)
            if clash is None:
                if queue := self._guess():
                    continue
                yield self.position.solution()
                clash = [self.log[index][:2] for index in self.guesses]
            if not self.guesses:
                return
            queue = [self._learn(clash)]

    def _guess(self) -> list[Ban]:
        """Try the cell most blamed of late, with the option that it last held."""
        if self.dead_ends >= RESTART_EVERY:
            self._restart()
        options = self.position.options
        self.budget.spend(1 + len(self.undecided) // CELLS_PER_UNIT)
        undecided = [cell for cell in self.undecided if IS_OPEN[options[cell]]]
        if not undecided:
            return []
        cell = max(undecided, key=self.blame.__getitem__)
        option = self.last_held[cell] & options[cell] or SPLIT[options[cell]][-1]
        self.guesses.append(len(self.log))
        return [(*holds(cell, option), [])]

    def _restart(self) -> None:
        self._take_back(0)
        self.blame = [blame / self.weight for blame in self.blame]
        self.weight, self.dead_ends = 1.0, 0

    def _propagate(self, queue: list[Ban]) -> list[Fact] | None:
        """Apply bans and all that follow. On a clash, return facts that cannot all stand."""
        options, keys = self.position.options, self.position.keys
        watches, clash = self.position.clues.watches, None
        for cell, banned, reason in queue:
            if not (lost := options[cell] & banned):
                continue
            if lost == options[cell]:
                clash = [holds(cell, lost), *_explain(cell, lost, reason)]
                break
            self.history[cell].append(len(self.log))
            self.log.append((cell, lost, reason))
            options[cell] ^= lost
            for index, shift, quad in watches[cell]:
                keys[index] = key = keys[index] ^ lost << shift
                for place, more in MEDIUM[key]:
                    queue.append((quad[place], more, (quad, key)))
            if self.watching[cell]:
                self._revisit(cell, queue)
        self.budget.spend(1 + len(queue) // BANS_PER_UNIT)
        return clash

    def _revisit(self, cell: int, queue: list[Ban]) -> None:
        """A lesson is watched at its first two cells. Move the watch, or apply what is left."""
        options, lessons, kept = self.position.options, self.watching[cell], []
        self.budget.spend(len(lessons) // BANS_PER_UNIT)
        for lesson in lessons:
            here = lesson[0][0] != cell
            other, allowed = lesson[not here]
            if options[cell] & lesson[here][1] or not options[other] & ~allowed:
                kept.append(lesson)
                continue
            for index in range(2, len(lesson)):
                if options[lesson[index][0]] & lesson[index][1]:
                    lesson[here], lesson[index] = lesson[index], lesson[here]
                    self.watching[lesson[here][0]].append(lesson)
                    break
            else:
                kept.append(lesson)
                queue.append((other, all_but(allowed), lesson))
        self.watching[cell] = kept

    def _learn(self, clash: list[Fact]) -> Ban:
        """Draw a lesson from a clash, and take back guesses to where it first says something."""
        causes = self._causes(clash)
        by_cell: defaultdict[int, int] = defaultdict(int)
        latest = []
        for index in sorted(causes, reverse=True):
            cell = self.log[index][0]
            if cell not in by_cell:
                latest.append(index)
            by_cell[cell] |= causes[index]
        lesson = list(by_cell.items())
        self._take_back(bisect_right(self.guesses, latest[1]) if len(lesson) > 1 else 0)
        if len(lesson) > 1:
            for cell, _ in lesson[:2]:
                self.watching[cell].append(lesson)
        self.weight *= RECENCY
        self.dead_ends += 1
        return *holds(*lesson[0]), lesson

    def _causes(self, clash: list[Fact]) -> dict[int, int]:
        """Trace a clash back until just one of its causes follows the last guess.

        Causes map places in the log to the options that matter there.
        """
        recent: dict[int, int] = {}
        older: dict[int, int] = {}
        facts: Iterable[Fact] = clash
        while True:
            self.budget.spend()
            for cell, banned in facts:
                for index in self.history[cell]:
                    if index >= self.guesses[0] and (lost := self.log[index][1] & banned):
                        causes = recent if index >= self.guesses[-1] else older
                        if index not in causes:
                            self.blame[cell] += self.weight
                        causes[index] = causes.get(index, 0) | lost
            if len(recent) == 1:
                return recent | older
            cell, _, reason = self.log[latest := max(recent)]
            facts = _explain(cell, recent.pop(latest), reason)

    def _take_back(self, guesses_kept: int) -> None:
        options = self.position.options
        while len(self.guesses) > guesses_kept:
            start = self.guesses.pop()
            self.budget.spend((len(self.log) - start) // BANS_PER_UNIT)
            while len(self.log) > start:
                cell, lost, _ = self.log.pop()
                self.history[cell].pop()
                if not IS_OPEN[options[cell]]:
                    self.last_held[cell] = options[cell]
                self.position.flip(cell, lost)


def _explain(cell: int, lost: int, reason: Reason) -> list[Fact]:
    if isinstance(reason, list):
        return [fact for fact in reason if fact[0] != cell]
    quad, key = reason
    return [(quad[place], banned) for place, banned in _needed(key, quad.index(cell), lost)]


@lru_cache(maxsize=50_000)
def _needed(key: int, place: int, lost: int) -> tuple[Fact, ...]:
    """Give the quad's other cells back every option that does not spoil the ban."""
    facts = []
    for other, shift in enumerate(SHIFTS):
        if other == place or key >> shift & BLACK:
            continue
        for option in SPLIT[UNDECIDED & ~(key >> shift)]:
            wider = key | option << shift
            if not lost & ~dict(MEDIUM[wider]).get(place, 0):
                key = wider
        facts.append((other, UNDECIDED & ~(key >> shift)))
    return tuple(fact for fact in facts if fact[1])
