"""Turn the next proof into a hint, with its steps and chains."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from puzzles.engine.board import DOT, Cell, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Chain, Hint, Step
from puzzles.genres.shakashaka.guide import RANK
from puzzles.genres.shakashaka.hints.proofs import next_proof
from puzzles.genres.shakashaka.hints.sentences import ProofStep, Wording, number_of, sentence
from puzzles.genres.shakashaka.hints.trail import Argument, Deduction, Trail
from puzzles.genres.shakashaka.state.options import MARK_OF, SPLIT, WHITE, all_but
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.tables import AT_NUMBER

TOLD_TOGETHER = ("blocked-side", "inner-corner")


def deduce(grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
    position = Position.of(grid, marks)
    proof = next_proof(Trail(position.copy(), budget))
    return Narrator(position).hint(proof) if proof else None


def techniques_in(proof: Sequence[Deduction], options: Sequence[int]) -> set[str]:
    """The techniques that a proof's hint would name, found without wording it."""
    names, known = set(), list(options)
    for technique, group in _grouped(proof):
        for argument in group[0].arguments:
            names |= techniques_in(argument.deductions, _supposing(known, argument))
        names |= {technique, _name(group, _strike(known, group))}
    return names


class Narrator:
    """Replays a proof, so that each sentence rests only on the board and those before it."""

    def __init__(self, position: Position) -> None:
        self.clues = position.clues
        self.lattice = position.clues.lattice
        self.start = position.options

    def hint(self, proof: Sequence[Deduction]) -> Hint:
        steps = self._replay(proof, self.start.copy())
        told = tuple(self._tell(steps))
        cell = told[-1].cell
        because = {other for step in told for other in (step.cell, *step.because)} - {cell}
        return Hint(
            technique=max((step.technique for step in told), key=RANK.__getitem__),
            text=_summary(steps),
            cell=cell,
            mark=MARK_OF[steps[-1].left],
            because=tuple(sorted(because)),
            steps=told if len(told) > 1 else (),
            chains=tuple(self._chain(s, case) for s in steps for case in s.deduction.arguments),
        )

    def _replay(self, proof: Sequence[Deduction], known: list[int]) -> list[ProofStep]:
        steps = []
        for _, group in _grouped(proof):
            steps.append(ProofStep(self.clues, known.copy(), group))
            _strike(known, group)
        return steps

    def _tell(self, steps: Sequence[ProofStep]) -> Iterator[Step]:
        for before, step in zip([None, *steps], steps, strict=False):
            words = Wording(step, again=_carries_on(before, step))
            technique = step.deduction.technique
            cell, because = self.lattice.cell(step.cell), self._cells(step.causes())
            lost = "".join(sorted(MARK_OF[option] for option in SPLIT[step.lost]))
            if _name(step.group, step.left) == technique:
                mark = MARK_OF.get(step.left)
                text = sentence(words.reason())
                yield Step(technique, text, cell, mark, because, "" if mark else lost)
            else:
                yield Step(technique, words.blocked_sides(), cell, None, because, lost)
                yield Step("blocked-empty", words.no_triangle_left(), cell, DOT)

    def _chain(self, step: ProofStep, argument: Argument) -> Chain:
        steps = self._replay(argument.deductions, _supposing(step.known, argument))
        told = (*self._rest_of_case(step, argument), *self._tell(steps))
        cell, option = next((c, all_but(o)) for c, o in argument.case if all_but(o) in MARK_OF)
        clash: list[int] = []
        if argument.refuted:
            last = argument.deductions[-1]
            clash = [last.cell, *([number_of(last)] if last.technique in AT_NUMBER else [])]
        text = Wording(step).outcome(argument)
        return Chain(self.lattice.cell(cell), MARK_OF[option], told, self._cells(clash), text)

    def _rest_of_case(self, step: ProofStep, argument: Argument) -> Iterator[Step]:
        """The step that places a number's triangles, since a chain opens with only one mark."""
        if step.deduction.source[0] in self.clues.numbers:
            chosen = [cell for cell, pruned in argument.case if pruned & WHITE]
            text, because = Wording(step).number_case(chosen), [*step.deduction.source, *chosen[1:]]
            yield Step("agree", text, self.lattice.cell(chosen[0]), None, self._cells(because), DOT)

    def _cells(self, cells: Sequence[int]) -> tuple[Cell, ...]:
        return tuple(self.lattice.cell(c) for c in sorted(set(cells)) if self.lattice.contains(c))


def _grouped(proof: Sequence[Deduction]) -> Iterator[tuple[str, list[Deduction]]]:
    """Each deduction is a step, except that some runs of like ones in a cell are told as one."""
    for (technique, _), run in groupby(proof, key=lambda d: (d.technique, d.cell)):
        if technique in TOLD_TOGETHER:
            yield technique, list(run)
        else:
            yield from ((technique, [deduction]) for deduction in run)


def _strike(known: list[int], group: Sequence[Deduction]) -> int:
    for deduction in group:
        known[deduction.cell] &= ~deduction.pruned
    return known[group[0].cell]


def _name(group: Sequence[Deduction], left: int) -> str:
    technique = group[0].technique
    return "blocked-empty" if technique == "blocked-side" and left == WHITE else technique


def _supposing(known: Sequence[int], argument: Argument) -> list[int]:
    supposed = dict(argument.case)
    return [options & ~supposed.get(cell, 0) for cell, options in enumerate(known)]


def _carries_on(before: ProofStep | None, step: ProofStep) -> bool:
    """Whether "there" can only mean the step's cell, with no other cell or chain in between."""
    if before is None or before.cell != step.cell or step.deduction.arguments:
        return False
    return before.deduction.technique not in ("corner-angle", "probe")


def _summary(steps: Sequence[ProofStep]) -> str:
    """The reason for the mark, after the one earlier step that does most to explain it."""
    *earlier, last = steps
    lead = _lead(earlier, last)
    if lead is None:
        return sentence(Wording(last).reason())
    again = _carries_on(lead, last)
    reason = Wording(last, again).reason()
    ending = reason if again else f"with that known, {reason}"
    return f"{sentence(Wording(lead).reason())} {sentence(ending)}"


def _lead(earlier: Sequence[ProofStep], last: ProofStep) -> ProofStep | None:
    """The hardest step if that is not the last, or else the one that plainly prepares it."""
    hardest = max([last, *reversed(earlier)], key=lambda step: RANK[step.deduction.technique])
    if hardest is not last and hardest.deduction.technique != "blocked-side":
        return hardest
    if last.deduction.arguments:
        return None
    own = [step for step in earlier if step.cell == last.cell]
    needed = [step for step in own if step.lost & WHITE] or own or earlier
    return needed[0] if len(needed) == 1 else None
