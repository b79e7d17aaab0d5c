"""Choose the step that is cheapest for a person, anywhere on the board."""

from collections.abc import Iterable
from math import dist, inf

from puzzles.engine.board import GRADES, Cell, Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Hint
from puzzles.genres.tapa.guide import LINEUP
from puzzles.genres.tapa.hints import cases, proofs
from puzzles.genres.tapa.hints.deductions import (
    GLANCE,
    Deduction,
    easy_deductions,
    medium_deductions,
)
from puzzles.genres.tapa.hints.walkthroughs import deduction_hint, proof_hint, split_hint
from puzzles.genres.tapa.state.lattice import bits
from puzzles.genres.tapa.state.position import Position

Reason = Deduction | cases.Split | proofs.Proof

WELL_BEGUN = 12
"""With this many cells shaded, a player who has no dots but those of hints does without them."""
UNWANTED_DOT_COST = 8


class Choice:
    """The cheapest reason so far, and among equals the one with a cell nearest to `near`."""

    def __init__(self, position: Position, near: Cell | None) -> None:
        self.lattice, self.near = position.lattice, near
        self.reason: Reason | None = None
        self.cost, self.distance, self.bit = inf, inf, 0

    def consider(self, reasons: Iterable[Reason]) -> None:
        for reason in reasons:
            if reason.cost > self.cost:
                continue
            for bit in bits(reason.targets):
                distance = dist(self.lattice.cell(bit), self.near) if self.near else 0
                if (reason.cost, distance, bit) < (self.cost, self.distance, self.bit):
                    self.reason, self.bit = reason, bit
                    self.cost, self.distance = reason.cost, distance


def explain(
    grid: Grid, marks: Marks, budget: Budget, grade: Difficulty, near: Cell | None
) -> Hint | None:
    position = Position.of(grid, marks)
    choice = Choice(position, near)
    choice.consider(_valued(position, easy_deductions(position, position.blank, budget)))
    if grade.rank >= Difficulty.MEDIUM.rank and choice.cost > GLANCE:
        choice.consider(_valued(position, medium_deductions(position, position.blank, budget)))
    if grade.rank >= Difficulty.HARD.rank and choice.reason is None:
        _look_ahead(position, choice, budget)
    match choice.reason:
        case Deduction() as deduction:
            return deduction_hint(position, deduction, choice.bit)
        case cases.Split() as split:
            if chain := proofs.as_chain(position, split, budget):
                return proof_hint(position, chain, budget)
            return split_hint(position, split, budget)
        case proofs.Proof() as proof:
            return proof_hint(position, proof, budget)
    return None


def deduce(grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
    """The cheapest step of the lowest grade that has one."""
    return next(filter(None, (explain(grid, marks, budget, g, None) for g in GRADES)), None)


def _valued(position: Position, deductions: Iterable[Deduction]) -> Iterable[Deduction]:
    """A player who places no dots would rather spend a hint on a shaded cell."""
    unshaded = position.lattice.everything ^ (position.shaded | position.blank)
    dots = (unshaded ^ position.clue_cells).bit_count()
    if position.shaded.bit_count() < WELL_BEGUN or dots >= (LINEUP.hint_allowance or 1):
        return deductions
    return (d if d.shade else d._replace(cost=d.cost + UNWANTED_DOT_COST) for d in deductions)


def _look_ahead(position: Position, choice: Choice, budget: Budget) -> None:
    """Each search is skipped once it could find nothing as cheap as the choice so far."""

    def split_on(subjects: Iterable[cases.Subject]) -> None:
        for subject in sorted(subjects, key=lambda subject: subject.cost):
            if subject.cost + cases.LEAST_TELLING_COST <= choice.cost:
                choice.consider(cases.splits(position, subject, budget))

    # Every clue has just been read, so each trial need read only those beside its own marks.
    position.unread = 0
    position.current_fences(budget)
    singles = cases.single_clues(position)
    split_on(singles)
    if choice.cost >= proofs.LEAST_EXIT_COST:
        choice.consider(proofs.false_exits(position, budget))
    if choice.cost >= cases.LEAST_PAIR_COST:
        split_on(cases.clue_pairs(position, singles, budget))
    if choice.cost >= proofs.LEAST_SUPPOSITION_COST:
        choice.consider(proofs.suppositions(position, budget))
