"""Deduction that keeps its reasons, so that any conclusion can be traced back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.guide import RANK
from puzzles.genres.shakashaka.state.lattice import Quad
from puzzles.genres.shakashaka.state.options import ANYTHING, IS_OPEN, Fact
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.direct import corner_close, diamond_propagate
from puzzles.genres.shakashaka.techniques.lookahead import Case
from puzzles.genres.shakashaka.techniques.tables import EASIEST, UP_TO, News, findings_at

SHORT_CUTS = {"corner-close": corner_close, "diamond-propagate": diamond_propagate}

KEYS_PER_UNIT = 60
DEDUCTIONS_PER_UNIT = 3


class Deduction(NamedTuple):
    """`cell` holds none of the `pruned` options, because of `facts`."""

    technique: str
    cell: int
    pruned: int
    facts: tuple[Fact, ...]

    source: tuple[int, ...] = ()
    """The four cells that the technique looked at, or the pivot of a lookahead."""

    arguments: tuple["Argument", ...] = ()


class Argument(NamedTuple):
    """The deductions that matter once `case` is supposed, and whether they end in a conflict."""

    case: Case
    deductions: list[Deduction]
    refuted: bool


class Trail:
    """A position and the deductions made on it, in order, each with its reasons."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position, self.budget = position, budget
        self.start = position.options.copy()
        self.log: list[Deduction] = []
        self.about: defaultdict[int, list[int]] = defaultdict(list)
        self.conflict: int | None = None

    def suppose(self, case: Case) -> "Trail":
        """Follow a case until it conflicts or stalls, nearest consequences first."""
        trail = Trail(self.position.copy(), self.budget)
        for cell, pruned in case:
            trail.position.flip(cell, trail.start[cell] & pruned)
            trail.start[cell] &= ~pruned
        while trail.conflict is None and (found := trail._news()):
            trail.apply(_on_board(found))
        return trail

    def easiest(self) -> list[Deduction]:
        """All that the first technique with any news has to say, short of lookahead."""
        found = self._news()
        if not found:
            return []
        technique = min((news.technique for _, news in found), key=RANK.__getitem__)
        options, stride = self.position.options, self.position.clues.lattice.stride
        for name, find in SHORT_CUTS.items():
            if RANK[name] < RANK[technique]:
                self.budget.spend(len(options) // 20)
                if cuts := [f for f in find(options, stride) if f.pruned & options[f.cell]]:
                    return [Deduction(name, *finding) for finding in cuts]
        return _on_board((quad, news) for quad, news in found if news.technique == technique)

    def at_a_glance(self, hardest: str) -> list[Deduction]:
        """What the techniques up to `hardest` say of the first cell that they decide at once."""
        position, table = self.position, UP_TO[hardest]
        self.budget.spend(1 + len(position.keys) // KEYS_PER_UNIT)
        left = position.options.copy()
        for quad, key in zip(position.clues.quads, position.keys, strict=True):
            for place, pruned in table[key]:
                left[quad[place]] &= ~pruned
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
            if lost := options[cell] & deduction.pruned:
                self.about[cell].append(len(self.log))
                self.log.append(deduction)
                self.position.flip(cell, lost)
                if not options[cell]:
                    self.conflict = cell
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
                (cell, pruned), before = task
                given.add((cell, pruned & ~self.start[cell]))
                cover = sorted(self._cover(cell, pruned & known[cell], before), reverse=True)
                stack += [self.log[index] for index in cover]
                stack += [(earlier, index) for index in cover for earlier in self.log[index].facts]
            elif known[task.cell] & task.pruned:
                known[task.cell] &= ~task.pruned
                proof.append(task)
        self.budget.spend(1 + len(given) // DEDUCTIONS_PER_UNIT)
        return proof, tuple(sorted(given))

    def argue(self, case: Case, fact: Fact) -> tuple[Argument, tuple[Fact, ...]]:
        """Trace a supposed case to its conflict, or else to `fact`. Also say what it borrows."""
        deductions, given = self.trace(fact if self.conflict is None else (self.conflict, ANYTHING))
        supposed = dict(case)
        borrowed = tuple((cell, pruned & ~supposed.get(cell, 0)) for cell, pruned in given)
        return Argument(case, deductions, self.conflict is not None), borrowed

    def _plainest_first(self, deduction: Deduction) -> tuple[int, int]:
        """Sort by reading order, and within a cell by how little rests on other deductions."""
        derived = 0
        for cell, pruned in deduction.facts:
            derived += (pruned & self.start[cell]).bit_count()
        return deduction.cell, derived

    def _cover(self, cell: int, pruned: int, before: int) -> Iterator[int]:
        """Pick few earlier deductions that between them prune these options."""
        while pruned:
            earlier = (index for index in self.about[cell] if index < before)
            index = max(earlier, key=lambda i: (self.log[i].pruned & pruned).bit_count())
            pruned &= ~self.log[index].pruned
            yield index

    def _news(self) -> list[tuple[Quad, News]]:
        """The quads at which some technique has news, each with the easiest one's findings."""
        quads, keys = self.position.clues.quads, self.position.keys
        self.budget.spend(1 + len(keys) // KEYS_PER_UNIT)
        return [(quads[index], news) for index, key in enumerate(keys) if (news := EASIEST[key])]


def _on_board(found: Iterable[tuple[Quad, News]]) -> list[Deduction]:
    """Turn the places in each quad into cells."""
    return [
        Deduction(technique, quad[place], pruned, tuple([(quad[p], o) for p, o in facts]), quad)
        for quad, (technique, findings) in found
        for place, pruned, facts in findings
    ]
