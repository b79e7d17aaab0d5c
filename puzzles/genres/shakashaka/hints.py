"""The next mark from a player's board."""

from collections import defaultdict

from puzzles.engine.board import Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Hint
from puzzles.genres.shakashaka.guide import GRADE_OF, RANK
from puzzles.genres.shakashaka.narration import Narrator
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.techniques.finding import Fact, holds
from puzzles.genres.shakashaka.trail import Deduction, Trail
from puzzles.genres.shakashaka.what_ifs import length_of, shortest_trials

Proof = list[Deduction]
"""The deductions that one mark needs. The last is about the marked cell."""

AT_A_GLANCE = {Difficulty.EASY: "inner-corner", Difficulty.MEDIUM: "diag-white"}
"""For each grade, the hardest technique that is simpler than a proof through several cells."""


def deduce(grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
    position = Position.of(grid, marks)
    proof = next_proof(Trail(position.copy(), budget))
    return Narrator(position).hint(proof) if proof else None


def next_proof(trail: Trail) -> Proof | None:
    """The first proof that the techniques reach, unless one of its grade needs no other cell."""
    start = trail.position.copy()
    proof = _first_proof(trail)
    if proof and size_of(proof) > 1:
        grade = GRADE_OF[max((step.technique for step in proof), key=RANK.__getitem__)]
        if grade in AT_A_GLANCE:
            glance = Trail(start, trail.budget)
            decided = glance.apply(glance.at_a_glance(AT_A_GLANCE[grade]))
            return _shortest(glance, decided) if decided else proof
    return proof


def _first_proof(trail: Trail) -> Proof | None:
    """Apply the easiest technique that has news until a cell is decided."""
    while deductions := trail.easiest() or shortest_trials(trail):
        decided = trail.apply(deductions)
        if trail.clash is not None:
            return None
        if decided:
            return _shortest(trail, decided)
    return None


def _shortest(trail: Trail, decided: list[int]) -> Proof:
    goals = [holds(cell, trail.position.options[cell]) for cell in decided]
    proof, goal = min(((trail.trace(goal)[0], goal) for goal in goals), key=lambda p: size_of(p[0]))
    return _gathered(_pruned(proof, goal, trail.start)) if len(proof) > 1 else proof


def _pruned(proof: Proof, goal: Fact, start: list[int]) -> Proof:
    """Drop each deduction whose work a later one does again before it is needed."""
    needed, kept = defaultdict(int, [goal]), []
    for deduction in reversed(proof):
        if needed[deduction.cell] & deduction.banned & start[deduction.cell]:
            needed[deduction.cell] &= ~deduction.banned
            for cell, banned in deduction.facts:
                needed[cell] |= banned
            kept.append(deduction)
    return kept[::-1]


def _gathered(proof: Proof) -> Proof:
    """Move each blocked side up to its cell's last one, if it needs nothing in between."""
    ordered: Proof = []
    for deduction in proof:
        place = len(ordered)
        if deduction.technique == "blocked-side":
            for index, earlier in reversed(list(enumerate(ordered))):
                if (earlier.technique, earlier.cell) == (deduction.technique, deduction.cell):
                    place = index + 1
                    break
                if any(c == earlier.cell and o & earlier.banned for c, o in deduction.facts):
                    break
        ordered.insert(place, deduction)
    return ordered


def size_of(proof: Proof) -> int:
    """The steps that a person must hold in mind: one for each cell, and those of any trials."""
    trials = sum(length_of(deduction) for deduction in proof if deduction.arguments)
    return len({deduction.cell for deduction in proof}) + trials
