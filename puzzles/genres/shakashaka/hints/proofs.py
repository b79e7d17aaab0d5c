"""Spell a person's reasons out as deductions of the named techniques, with nothing left out."""

from collections.abc import Iterable

from puzzles.engine.board import Difficulty
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.guide import GRADE_OF
from puzzles.genres.shakashaka.hints.reasons import Idea, Reason
from puzzles.genres.shakashaka.hints.trail import Deduction, Trail, argued, on_board, why_no_more
from puzzles.genres.shakashaka.state.options import ANYTHING, SPLIT, Fact, holds
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.direct import blocked_side
from puzzles.genres.shakashaka.techniques.lookahead import Case, cases_of
from puzzles.genres.shakashaka.techniques.tables import EASIEST, News


def proof_of(board: Position, reason: Reason, grade: Difficulty, budget: Budget) -> list[Deduction]:
    """The deductions that a mark rests on. The last is about the marked cell."""
    prover = Prover(Trail(board.copy(), budget), grade)
    prover.prove(reason)
    # In the order made, so that no chain repeats what a step before it has said.
    return sorted(prover.trail.trace((reason.cell, reason.pruned))[0], key=prover.trail.log.index)


def unprovable(board: Position, final: Reason, grade: Difficulty, budget: Budget) -> list[Reason]:
    """The rectangles behind a mark that a grade's techniques do not reach from their cells."""
    found, seen, stack = [], {final}, [final]
    while stack:
        reason = stack.pop()
        stack += [
            need for need in dict.fromkeys((*reason.needs, *reason.basis)) if need not in seen
        ]
        seen.update(stack)
        if reason.idea in (Idea.OVERGROWN, Idea.WIDTH):
            prover = Prover(Trail(board.copy(), budget), grade)
            prover.prove(reason)
            if not prover.knows((reason.cell, reason.pruned)):
                found.append(reason)
    return found


class Prover:
    """A trail that follows reasons."""

    def __init__(self, trail: Trail, grade: Difficulty) -> None:
        self.trail, self.grade = trail, grade
        self.done: set[Reason] = set()

    def knows(self, fact: Fact) -> bool:
        trail = self.trail
        return trail.conflict is not None or not trail.position.options[fact[0]] & fact[1]

    def prove(self, reason: Reason) -> None:
        if reason in self.done:
            return
        self.done.add(reason)
        if reason.idea in (Idea.REFUTED, Idea.AGREED):
            self._lookahead(reason)
            return
        for need in (*reason.needs, *reason.basis):
            self.prove(need)
        if reason.finding:
            self._walls(reason.finding.facts)
            if reason.idea is Idea.CORNER:
                self._shape(reason)
            else:
                self._apply([reason.finding])
        elif reason.source:
            self._shape(reason)
        elif reason.idea is Idea.CLASH:
            self._walls([holds(reason.cell, reason.pruned)])
        else:
            self._walls([(reason.cell, reason.pruned)])

    def _apply(self, deductions: Iterable[Deduction]) -> None:
        for deduction in deductions:
            if self.trail.conflict is None:
                self.trail.apply([deduction])

    def _walls(self, facts: Iterable[Fact]) -> None:
        """Prove what is left of some facts, which is that triangles would open onto walls."""
        position, start = self.trail.position, self.trail.start
        for cell, pruned in facts:
            if pruned & position.options[cell]:
                for _, _, quad in position.clues.lattice.watches[cell]:
                    news = News("blocked-side", tuple(blocked_side([start[c] for c in quad])))
                    found = on_board([(quad, news)])
                    self._apply(d for d in found if d.cell == cell and d.pruned & pruned)

    def _lookahead(self, reason: Reason) -> None:
        ends = [need for need in reason.needs if need.idea in (Idea.CLASH, Idea.REACHED)]
        for need in reason.needs:
            if need not in ends:
                self.prove(need)
        for end in ends:
            self._prove_outside(end, end.needs[0], {})
        pivot = ends[0].needs[0].cell
        self._walls(reason.case)
        followed = []
        for end in ends:
            case = end.needs[0].case
            if any(self.knows(holds(cell, pruned)) for cell, pruned in case):
                continue
            branch = Prover(self.trail.branch(case), self.grade)
            branch.done = self.done.copy()
            branch.prove(end)
            followed.append((case, branch.trail))
        name = "probe" if reason.idea is Idea.REFUTED else "agree"
        self._conclude(name, pivot, followed, (reason.cell, reason.pruned))

    def _prove_outside(self, reason: Reason, supposed: Reason, rests: dict[Reason, bool]) -> bool:
        """Prove all that a case borrows, and say whether `reason` rests on its supposition."""
        if reason not in rests:
            is_closed = reason.idea in (Idea.REFUTED, Idea.AGREED)
            needs = () if is_closed else (*reason.needs, *reason.basis)
            inside = [self._prove_outside(need, supposed, rests) for need in needs]
            rests[reason] = reason is supposed or any(inside)
            if not rests[reason]:
                self.prove(reason)
        return rests[reason]

    def _conclude(self, name: str, pivot: int, cases: list[tuple[Case, Trail]], goal: Fact) -> None:
        if not self.knows(goal):
            found = argued(name, pivot, cases, goal)
            if name == "agree":
                found = found._replace(facts=found.facts + why_no_more(self.trail.position, pivot))
            self._apply([found])

    def _shape(self, reason: Reason) -> None:
        """Use the lowest grade that reaches a shape's conclusion among the shape's own cells."""
        position, goal = self.trail.position, (reason.cell, reason.pruned)
        watches = position.clues.watches
        quads = sorted({index for cell in reason.source for index, _, _ in watches[cell]})
        if self.knows(goal):
            return
        for grade in (Difficulty.EASY, Difficulty.MEDIUM)[: self.grade.rank + 1]:
            trail = self._follow((), quads, grade, goal)
            if trail.conflict is not None:
                self._apply(trail.trace((trail.conflict, ANYTHING))[0])
                return
            if not trail.position.options[reason.cell] & reason.pruned:
                self._apply(trail.trace(goal)[0])
                return
        if self.grade.rank < Difficulty.HARD.rank:
            return
        self._walls([goal])
        options = SPLIT[position.options[reason.cell] & reason.pruned]
        if reason.idea is Idea.ONE_OF_TWO and len(options) > 1:
            number = reason.source[0]
            cases = cases_of(position, number)
            followed = [
                (case, self._follow(case, quads, Difficulty.MEDIUM, goal)) for case in cases
            ]
            self._conclude("agree", number, followed, goal)
            return
        for option in options:
            case = (holds(reason.cell, option),)
            trail = self._follow(case, quads, Difficulty.MEDIUM, (reason.cell, option))
            if trail.conflict is not None:
                self._conclude("probe", reason.cell, [(case, trail)], (reason.cell, option))

    def _follow(self, case: Case, quads: list[int], grade: Difficulty, goal: Fact) -> Trail:
        """Follow a case at some quads, until it conflicts, stalls or reaches `goal`."""
        trail = self.trail.branch(case)
        position = trail.position
        while trail.conflict is None and position.options[goal[0]] & goal[1]:
            found = [
                (position.clues.quads[index], news)
                for index in quads
                if (news := EASIEST[position.keys[index]])
                and GRADE_OF[news.technique].rank <= grade.rank
            ]
            if not found:
                break
            trail.apply(on_board(found))
        return trail
