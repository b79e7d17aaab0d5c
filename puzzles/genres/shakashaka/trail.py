"""Deduction that keeps its reasons, so that any conclusion can be traced back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.guide import RANK
from puzzles.genres.shakashaka.lattice import Quad
from puzzles.genres.shakashaka.options import ANYTHING, IS_OPEN
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import EASIEST, UP_TO, News, findings_at
from puzzles.genres.shakashaka.techniques.diamonds import corner_close, diamond_propagate
from puzzles.genres.shakashaka.techniques.finding import Fact
from puzzles.genres.shakashaka.techniques.trials import Case

SHORT_CUTS = {"corner-close": corner_close, "diamond-propagate": diamond_propagate}

KEYS_PER_UNIT = 60
DEDUCTIONS_PER_UNIT = 3


class Deduction(NamedTuple):
    """`cell` holds none of the `banned` options, because of `facts`."""

    technique: str
    cell: int
    banned: int
    facts: tuple[Fact, ...]

    source: tuple[int, ...] = ()
    """The four cells that the technique looked at, or the pivot of a trial."""

    arguments: tuple["Argument", ...] = ()


class Argument(NamedTuple):
    """The deductions that matter once `case` is supposed, and whether they end in a clash."""

    case: Case
    deductions: list[Deduction]
    clashes: bool


class Trail:
    def __init__(self, position: Position, budget: Budget) -> None:
        self.position, self.budget = position, budget
        self.start = position.options.copy()
        self.log: list[Deduction] = []
        self.about: defaultdict[int, list[int]] = defaultdict(list)
        self.clash: int | None = None

    def suppose(self, case: Case) -> "Trail":
        """Follow a case until it clashes or stalls, nearest consequences first."""
        trail = Trail(self.position.copy(), self.budget)
        for cell, banned in case:
            trail.position.flip(cell, trail.start[cell] & banned)
            trail.start[cell] &= ~banned
        while trail.clash is None and (found := trail._news()):
            trail.apply(_on_board(found))
        return trail

    def easiest(self) -> list[Deduction]:
        """All that the first technique with any news has to say, short of trials."""
        found = self._news()
        if not found:
            return []
        technique = min((news.technique for _, news in found), key=RANK.__getitem__)
        options, stride = self.position.options, self.position.clues.lattice.stride
        for name, find in SHORT_CUTS.items():
            if RANK[name] < RANK[technique]:
                self.budget.spend(len(options) // 20)
                if cuts := [f for f in find(options, stride) if f.banned & options[f.cell]]:
                    return [Deduction(name, *finding) for finding in cuts]
        return _on_board((quad, news) for quad, news in found if news.technique == technique)

    def at_a_glance(self, hardest: str) -> list[Deduction]:
        """What the techniques up to `hardest` say of the first cell that they decide at once."""
        position, table = self.position, UP_TO[hardest]
        self.budget.spend(1 + len(position.keys) // KEYS_PER_UNIT)
        left = position.options.copy()
        for quad, key in zip(position.clues.quads, position.keys, strict=True):
            for place, banned in table[key]:
                left[quad[place]] &= ~banned
        cell = next((cell for cell in position.open_cells() if not IS_OPEN[left[cell]]), None)
        if cell is None:
            return []
        found = _on_board(
            (quad, News(technique, tuple(findings)))
            for index, _, quad in position.clues.watches[cell]
            for technique, findings in takewhile(
                lambda entry: RANK[entry[0]] <= RANK[hardest], findings_at(position.keys[index])
            )
        )
        return [deduction for deduction in found if deduction.cell == cell]

    def apply(self, deductions: list[Deduction]) -> list[int]:
        """Record the deductions that still have news, and list the cells that they decide."""
        options, decided = self.position.options, []
        self.budget.spend(len(deductions) // DEDUCTIONS_PER_UNIT)
        for deduction in sorted(deductions, key=self._plainest_first):
            cell = deduction.cell
            if lost := options[cell] & deduction.banned:
                self.about[cell].append(len(self.log))
                self.log.append(deduction)
                self.position.flip(cell, lost)
                if not options[cell]:
                    self.clash = cell
                    break
                if not IS_OPEN[options[cell]]:
                    decided.append(cell)
        return decided

    def trace(self, fact: Fact) -> tuple[list[Deduction], tuple[Fact, ...]]:
        """The deductions that a fact rests on, and what they take as given.

        Each comes as late as it can, which keeps the deductions about one cell together.
        """
        proof, given, known = [], set(), self.start.copy()
        stack: list[Deduction | tuple[Fact, int]] = [(fact, len(self.log))]
        while stack:
            task = stack.pop()
            if not isinstance(task, Deduction):
                (cell, banned), before = task
                given.add((cell, banned & ~self.start[cell]))
                cover = sorted(self._cover(cell, banned & known[cell], before), reverse=True)
                stack += [self.log[index] for index in cover]
                stack += [(earlier, index) for index in cover for earlier in self.log[index].facts]
            elif known[task.cell] & task.banned:
                known[task.cell] &= ~task.banned
                proof.append(task)
        self.budget.spend(1 + len(given) // DEDUCTIONS_PER_UNIT)
        return proof, tuple(sorted(given))

    def argue(self, case: Case, fact: Fact) -> tuple[Argument, tuple[Fact, ...]]:
        """Trace a supposed case to its clash, or else to `fact`. Also say what it borrows."""
        deductions, given = self.trace(fact if self.clash is None else (self.clash, ANYTHING))
        supposed = dict(case)
        borrowed = tuple((cell, banned & ~supposed.get(cell, 0)) for cell, banned in given)
        return Argument(case, deductions, self.clash is not None), borrowed

    def _plainest_first(self, deduction: Deduction) -> tuple[int, int]:
        """Reading order, and within a cell whatever leans least on other deductions."""
        derived = 0
        for cell, banned in deduction.facts:
            derived += (banned & self.start[cell]).bit_count()
        return deduction.cell, derived

    def _cover(self, cell: int, banned: int, before: int) -> Iterator[int]:
        """Pick few earlier deductions that between them ban these options."""
        while banned:
            earlier = (index for index in self.about[cell] if index < before)
            index = max(earlier, key=lambda i: (self.log[i].banned & banned).bit_count())
            banned &= ~self.log[index].banned
            yield index

    def _news(self) -> list[tuple[Quad, News]]:
        """The quads at which some technique has news, each with the easiest one's findings."""
        quads, keys = self.position.clues.quads, self.position.keys
        self.budget.spend(1 + len(keys) // KEYS_PER_UNIT)
        return [(quads[index], news) for index, key in enumerate(keys) if (news := EASIEST[key])]


def _on_board(found: Iterable[tuple[Quad, News]]) -> list[Deduction]:
    """Turn the places in each quad into cells."""
    return [
        Deduction(technique, quad[place], banned, tuple([(quad[p], o) for p, o in facts]), quad)
        for quad, (technique, findings) in found
        for place, banned, facts in findings
    ]
