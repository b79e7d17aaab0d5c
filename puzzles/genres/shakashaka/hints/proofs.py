"""Find the simplest proof of a next mark, and trim it to the deductions that it needs."""

from collections import defaultdict
from operator import itemgetter

from puzzles.engine.board import Difficulty
from puzzles.genres.shakashaka.guide import GRADE_OF, RANK
from puzzles.genres.shakashaka.hints.trail import Deduction, Trail
from puzzles.genres.shakashaka.state.options import IS_OPEN, TRIANGLE, WHITE, Fact, holds
from puzzles.genres.shakashaka.techniques.lookahead import Case, agree, cases_of, probe
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

Proof = list[Deduction]
"""The deductions that one mark needs. The last is about the marked cell."""

AT_A_GLANCE = {Difficulty.EASY: "inner-corner", Difficulty.MEDIUM: "diag-white"}
"""For each grade, the hardest technique that is simpler than a proof through several cells."""

# Tracing a lookahead costs far more than running it, so only the most promising few compete.
PROBES_COMPARED = 5
SPLITS_COMPARED = 2
PRUNINGS_COMPARED = 4

SHORT_ENOUGH = 2
"""A probe of this many steps is taken without trying `agree`."""


def next_proof(trail: Trail) -> Proof | None:
    """The first proof that the techniques reach, unless one of its grade needs no other cell."""
    start = trail.position.copy()
    proof = _first_proof(trail)
    if proof and size_of(proof) > 1:
        grade = GRADE_OF[max((step.technique for step in proof), key=RANK.__getitem__)]
        if grade in AT_A_GLANCE:
            direct = Trail(start, trail.budget)
            decided = direct.apply(direct.at_a_glance(AT_A_GLANCE[grade]))
            return _shortest(direct, decided) if decided else proof
    return proof


def _first_proof(trail: Trail) -> Proof | None:
    """Apply the easiest technique that has news until a cell is decided."""
    while deductions := trail.easiest() or shortest_lookaheads(trail):
        decided = trail.apply(deductions)
        if trail.conflict is not None:
            return None
        if decided:
            return _shortest(trail, decided)
    return None


def _shortest(trail: Trail, decided: list[int]) -> Proof:
    goals = [holds(cell, trail.position.options[cell]) for cell in decided]
    proof, goal = min(((trail.trace(goal)[0], goal) for goal in goals), key=lambda p: size_of(p[0]))
    return _gathered(_trimmed(proof, goal, trail.start)) if len(proof) > 1 else proof


def _trimmed(proof: Proof, goal: Fact, start: list[int]) -> Proof:
    """Drop each deduction whose work a later one does again before it is needed."""
    needed, kept = defaultdict(int, [goal]), []
    for deduction in reversed(proof):
        if needed[deduction.cell] & deduction.pruned & start[deduction.cell]:
            needed[deduction.cell] &= ~deduction.pruned
            for cell, pruned in deduction.facts:
                needed[cell] |= pruned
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
                if any(c == earlier.cell and o & earlier.pruned for c, o in deduction.facts):
                    break
        ordered.insert(place, deduction)
    return ordered


def size_of(proof: Proof) -> int:
    """The steps that a person must hold in mind: one for each cell, and those of any lookaheads."""
    lookaheads = sum(length_of(deduction) for deduction in proof if deduction.arguments)
    return len({deduction.cell for deduction in proof}) + lookaheads


def shortest_lookaheads(trail: Trail) -> list[Deduction]:
    """The best lookahead that leads to a mark, after any shorter ones that only prune options."""
    ranked = sorted(_weighed(trail, _probes(trail)), key=itemgetter(0))
    if all(_weight(_reach(trail, t), fruitful) > SHORT_ENOUGH for _, fruitful, t in ranked):
        ranked = sorted(ranked + _weighed(trail, _agreements(trail)), key=itemgetter(0))
    chosen = []
    for _, fruitful, deduction in ranked:
        chosen.append(deduction)
        if fruitful:
            break
    return chosen


def length_of(lookahead: Deduction) -> int:
    """How many cells a lookahead passes through on the way to the one that it is about."""
    cells = {step.cell for argument in lookahead.arguments for step in argument.deductions}
    return len(cells.union(lookahead.source) - {lookahead.cell})


def _weighed(trail: Trail, lookaheads: list[Deduction]) -> list[tuple[int, bool, Deduction]]:
    weighed = []
    for lookahead in lookaheads:
        fruitful = _is_fruitful(trail, (lookahead.cell, lookahead.pruned))
        # What a lookahead borrows from earlier deductions has to be explained as well.
        borrowed = {cell for cell, pruned in lookahead.facts if pruned & trail.start[cell]}
        weight = _weight(_reach(trail, lookahead) + len(borrowed), fruitful)
        weighed.append((weight, fruitful, lookahead))
    return weighed


def _reach(trail: Trail, lookahead: Deduction) -> int:
    """A lookahead's length, and one more step if it leaves its own cell open."""
    left = trail.position.options[lookahead.cell] & ~lookahead.pruned
    return length_of(lookahead) + IS_OPEN[left]


def _weight(length: int, fruitful: bool) -> int:
    """A lookahead's cost. One that leads to no mark counts double, as it needs another."""
    return length if fruitful else 2 * length + 1


def _is_fruitful(trail: Trail, pruning: Fact) -> bool:
    before, after, queue = trail.position, trail.position.copy(), [pruning]
    after.prune(queue, MEDIUM, trail.budget)
    return any(IS_OPEN[before.options[c]] and not IS_OPEN[after.options[c]] for c, _ in queue)


def _probes(trail: Trail) -> list[Deduction]:
    refuted = sorted(
        probe(trail.position, trail.budget),
        key=lambda pair: _weight(pair[1], _is_fruitful(trail, pair[0])),
    )
    return [
        _argued("probe", cell, [(case, trail.suppose(case))], (cell, option))
        for (cell, option), _ in refuted[:PROBES_COMPARED]
        for case in [(holds(cell, option),)]
    ]


def _agreements(trail: Trail) -> list[Deduction]:
    """The shortest few uses of `agree`, preferring those that decide a cell outright."""
    position, options, splits = trail.position, trail.position.options, []
    for pivot, prunings, length in agree(position, trail.budget):
        # When one of a cell's own options fails, a probe says so more simply.
        if pivot not in dict(prunings):
            deciding = [(c, lost) for c, lost in prunings if not IS_OPEN[options[c] & ~lost]]
            splits.append((not deciding, length, pivot, deciding or prunings))
    agreements = []
    for _, _, pivot, prunings in sorted(splits)[:SPLITS_COMPARED]:
        followed = [(case, trail.suppose(case)) for case in cases_of(position, pivot)]
        nearest = sorted(prunings, key=lambda fact: position.clues.lattice.distance(pivot, fact[0]))
        for pruning in nearest[:PRUNINGS_COMPARED]:
            found = _argued("agree", pivot, followed, pruning)
            agreements.append(found._replace(facts=found.facts + _why_no_more(trail, pivot)))
    return agreements


def _why_no_more(trail: Trail, pivot: int) -> tuple[Fact, ...]:
    """The facts that leave a cell or a number no cases but those that were followed."""
    options, clues = trail.position.options, trail.position.clues
    if pivot not in clues.numbers:
        return (holds(pivot, options[pivot]),)
    beside = clues.lattice.beside(pivot)
    return tuple((c, kind) for c in beside for kind in (WHITE, TRIANGLE) if not options[c] & kind)


def _argued(name: str, pivot: int, followed: list[tuple[Case, Trail]], goal: Fact) -> Deduction:
    """A lookahead as a deduction, with each case traced to its conflict or to the goal."""
    argued = [trail.argue(case, goal) for case, trail in followed]
    facts = tuple(fact for _, borrowed in argued for fact in borrowed)
    return Deduction(name, *goal, facts, (pivot,), tuple(argument for argument, _ in argued))
