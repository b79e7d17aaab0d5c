"""Turn a proof into the steps and chains of a hint."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from puzzles.engine.board import DOT, Cell
from puzzles.engine.reasoning import Chain, Hint, Step
from puzzles.genres.shakashaka.guide import RANK
from puzzles.genres.shakashaka.options import MARK_OF, SPLIT, WHITE
from puzzles.genres.shakashaka.phrases import sentence
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.scene import Scene, number_of
from puzzles.genres.shakashaka.tables import AT_NUMBER
from puzzles.genres.shakashaka.techniques.finding import all_but
from puzzles.genres.shakashaka.trail import Argument, Deduction
from puzzles.genres.shakashaka.wording import Wording

TOLD_TOGETHER = ("blocked-side", "inner-corner")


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
        self.start = position.options

    def hint(self, proof: Sequence[Deduction]) -> Hint:
        scenes = self._scenes(proof, self.start.copy())
        steps = tuple(self._steps(scenes))
        cell = steps[-1].cell
        because = {other for step in steps for other in (step.cell, *step.because)} - {cell}
        return Hint(
            technique=max((step.technique for step in steps), key=RANK.__getitem__),
            text=_summary(scenes),
            cell=cell,
            mark=MARK_OF[scenes[-1].left],
            because=tuple(sorted(because)),
            steps=steps if len(steps) > 1 else (),
            chains=tuple(self._chain(s, argument) for s in scenes for argument in s.step.arguments),
        )

    def _scenes(self, proof: Sequence[Deduction], known: list[int]) -> list[Scene]:
        scenes = []
        for _, group in _steps_of(proof):
            scenes.append(Scene(self.clues, known.copy(), group))
            _strike(known, group)
        return scenes

    def _steps(self, scenes: Sequence[Scene]) -> Iterator[Step]:
        for before, scene in zip([None, *scenes], scenes, strict=False):
            words = Wording(scene, again=_carries_on(before, scene))
            technique = scene.step.technique
            cell, because = self.lattice.cell(scene.cell), self._cells(scene.causes())
            lost = "".join(sorted(MARK_OF[option] for option in SPLIT[scene.lost]))
            if _name(scene.group, scene.left) == technique:
                mark = MARK_OF.get(scene.left)
                text = sentence(words.reason())
                yield Step(technique, text, cell, mark, because, "" if mark else lost)
            else:
                yield Step(technique, words.blocked_sides(), cell, None, because, lost)
                yield Step("blocked-empty", words.no_triangle_left(), cell, DOT)

    def _chain(self, scene: Scene, argument: Argument) -> Chain:
        scenes = self._scenes(argument.deductions, _supposing(scene.known, argument))
        steps = (*self._rest_of_case(scene, argument), *self._steps(scenes))
        cell, option = next((c, all_but(o)) for c, o in argument.case if all_but(o) in MARK_OF)
        clash: list[int] = []
        if argument.clashes:
            last = argument.deductions[-1]
            clash = [last.cell, *([number_of(last)] if last.technique in AT_NUMBER else [])]
        text = Wording(scene).outcome(argument)
        return Chain(self.lattice.cell(cell), MARK_OF[option], steps, self._cells(clash), text)

    def _rest_of_case(self, scene: Scene, argument: Argument) -> Iterator[Step]:
        """A chain opens with one mark, so a number's case opens with a dot and then says more."""
        if scene.step.source[0] in self.clues.numbers:
            chosen = [cell for cell, banned in argument.case if banned & WHITE]
            text, because = Wording(scene).number_case(chosen), [*scene.step.source, *chosen[1:]]
            yield Step("agree", text, self.lattice.cell(chosen[0]), None, self._cells(because), DOT)

    def _cells(self, cells: Sequence[int]) -> tuple[Cell, ...]:
        return tuple(self.lattice.cell(c) for c in sorted(set(cells)) if self.lattice.holds(c))


def _steps_of(proof: Sequence[Deduction]) -> Iterator[tuple[str, list[Deduction]]]:
    """Each deduction is a step, except that some runs of like ones in a cell are told as one."""
    for (technique, _), run in groupby(proof, key=lambda d: (d.technique, d.cell)):
        if technique in TOLD_TOGETHER:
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


def _carries_on(before: Scene | None, scene: Scene) -> bool:
    """Whether "there" can only mean the scene's cell, with no other cell or chain in between."""
    if before is None or before.cell != scene.cell or scene.step.arguments:
        return False
    return before.step.technique not in ("corner-angle", "probe")


def _summary(scenes: Sequence[Scene]) -> str:
    """The reason for the mark, after the one earlier step that does most to explain it."""
    *earlier, last = scenes
    lead = _lead(earlier, last)
    if lead is None:
        return sentence(Wording(last).reason())
    again = _carries_on(lead, last)
    reason = Wording(last, again).reason()
    ending = reason if again else f"with that known, {reason}"
    return f"{sentence(Wording(lead).reason())} {sentence(ending)}"


def _lead(earlier: Sequence[Scene], last: Scene) -> Scene | None:
    """The hardest step if that is not the last, or else the one that plainly prepares it."""
    hardest = max([last, *reversed(earlier)], key=lambda scene: RANK[scene.step.technique])
    if hardest is not last and hardest.step.technique != "blocked-side":
        return hardest
    if last.step.arguments:
        return None
    own = [scene for scene in earlier if scene.cell == last.cell]
    needed = [scene for scene in own if scene.lost & WHITE] or own or earlier
    return needed[0] if len(needed) == 1 else None
