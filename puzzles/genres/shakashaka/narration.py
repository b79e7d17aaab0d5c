"""Turn a proof into the steps and chains of a hint."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from puzzles.engine.board import DOT, Cell, cell_name
from puzzles.engine.reasoning import Chain, Hint, Step
from puzzles.genres.shakashaka.guide import RANK
from puzzles.genres.shakashaka.options import MARK_OF, SPLIT, WHITE
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import AT_NUMBER
from puzzles.genres.shakashaka.techniques.finding import all_but
from puzzles.genres.shakashaka.trail import Argument, Deduction
from puzzles.genres.shakashaka.wording import Scene, decided


def techniques_in(proof: Sequence[Deduction], options: Sequence[int]) -> set[str]:
    """The techniques that a proof's hint would name, found without wording it."""
    names, known = set(), list(options)
    for technique, group in _steps_of(proof):
        for argument in group[0].arguments:
            names |= techniques_in(argument.deductions, _supposing(known, argument))
        names |= {technique, _name(group, _strike(known, group))}
    return names


class Narrator:
    """Replays a proof, so that each sentence rests only on the board and those before it."""

    def __init__(self, position: Position) -> None:
        self.clues = position.clues
        self.lattice = position.clues.lattice
        self.known = position.options.copy()
        self.chains: list[Chain] = []

    def hint(self, proof: Sequence[Deduction]) -> Hint:
        steps = list(self._steps(proof, self.known))
        last = steps[-1]
        hardest = max(reversed(steps), key=lambda step: RANK[step.technique])
        because = {cell for step in steps for cell in (step.cell, *step.because)} - {last.cell}
        return Hint(
            technique=hardest.technique,
            text=_summary(steps, hardest, self.known[proof[-1].cell]),
            cell=last.cell,
            mark=MARK_OF[self.known[proof[-1].cell]],
            because=tuple(sorted(because)),
            steps=tuple(steps) if len(steps) > 1 else (),
            chains=tuple(self.chains),
        )

    def _steps(self, proof: Sequence[Deduction], known: list[int]) -> Iterator[Step]:
        for technique, group in _steps_of(proof):
            cell, scene = group[0].cell, Scene(self.clues, known.copy(), group)
            self.chains += [self._chain(scene, argument) for argument in group[0].arguments]
            left = _strike(known, group)
            lost = "".join(sorted(MARK_OF[o] for o in SPLIT[scene.known[cell] & ~left]))
            mark = MARK_OF.get(left)
            because = self._cells(scene.causes())
            step = Step(technique, scene.sentence(), self.lattice.cell(cell), mark, because, lost)
            if _name(group, left) == technique:
                yield replace(step, ruled_out="") if mark else step
            else:
                yield replace(step, text=scene.blocked_sides(), mark=None)
                yield Step("blocked-empty", scene.nothing_left(), step.cell, DOT)

    def _chain(self, scene: Scene, argument: Argument) -> Chain:
        steps = tuple(self._steps(argument.deductions, _supposing(scene.known, argument)))
        # A number's case is shown by one of the cells that it leaves white.
        cell, option = next((c, all_but(o)) for c, o in argument.case if all_but(o) in MARK_OF)
        clash: list[int] = []
        if argument.clashes:
            last = argument.deductions[-1]
            clash = [last.cell, *([scene.number_of(last)] if last.technique in AT_NUMBER else [])]
        text = scene.case_sentence(argument)
        return Chain(self.lattice.cell(cell), MARK_OF[option], steps, self._cells(clash), text)

    def _cells(self, cells: Sequence[int]) -> tuple[Cell, ...]:
        return tuple(self.lattice.cell(c) for c in sorted(set(cells)) if self.lattice.holds(c))


def _steps_of(proof: Sequence[Deduction]) -> Iterator[tuple[str, list[Deduction]]]:
    """Each deduction is a step, except that a run of blocked sides in one cell is told as one."""
    for (technique, _), run in groupby(proof, key=lambda d: (d.technique, d.cell)):
        if technique == "blocked-side":
            yield technique, list(run)
        else:
            yield from ((technique, [deduction]) for deduction in run)


def _strike(known: list[int], group: Sequence[Deduction]) -> int:
    for deduction in group:
        known[deduction.cell] &= ~deduction.banned
    return known[group[0].cell]


def _name(group: Sequence[Deduction], left: int) -> str:
    technique = group[0].technique
    return "blocked-empty" if technique == "blocked-side" and left == WHITE else technique


def _supposing(known: Sequence[int], argument: Argument) -> list[int]:
    supposed = dict(argument.case)
    return [options & ~supposed.get(cell, 0) for cell, options in enumerate(known)]


def _summary(steps: Sequence[Step], hardest: Step, option: int) -> str:
    """At most two sentences, which tell the hardest step and end in the mark."""
    last = steps[-1]
    if len(steps) == 1 or (hardest is last and len(steps) > 2 and steps[-2].cell != last.cell):
        return last.text
    if hardest is last or hardest is steps[-2]:
        return f"{steps[-2].text} {last.text}"
    return f"{hardest.text} From there it follows that {cell_name(last.cell)} {decided(option)}."
