"""Run the techniques, simplest first."""

from collections.abc import Callable, Iterator

from puzzles.engine.board import Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Grading
from puzzles.genres.tapa import techniques as t
from puzzles.genres.tapa.frame import bits
from puzzles.genres.tapa.guide import TECHNIQUES
from puzzles.genres.tapa.position import Position
from puzzles.genres.tapa.techniques import NOTHING, BrokenRuleError, Found

LOWER = (t.ring, t.no_pool, t.unreachable, t.bridge)


def settle(
    position: Position, budget: Budget, techniques: tuple[Callable[[Position], Found], ...] = LOWER
) -> bool:
    try:
        while True:
            budget.spend()
            for technique in techniques:
                if (found := technique(position)) != NOTHING:
                    position.mark(*found)
                    break
            else:
                return True
    except BrokenRuleError:
        return False


def what_if(position: Position, budget: Budget) -> Found:
    for bit in bits(position.blank):
        for shade, dot in ((bit, 0), (0, bit)):
            if not settle(position.assuming(shade, dot), budget):
                return dot, shade
    return NOTHING


def steps(
    position: Position, budget: Budget, grade: Difficulty = Difficulty.HARD
) -> Iterator[tuple[int, Found]]:
    ladder = (*LOWER, t.ring_pair, lambda position: what_if(position, budget))[: 2 * grade.rank + 2]
    while True:
        budget.spend()
        for index, technique in enumerate(ladder):
            if (found := technique(position)) != NOTHING:
                yield index, found
                position.mark(*found)
                break
        else:
            return


def grade(grid: Grid, budget: Budget) -> tuple[Grading, Marks | None]:
    position = Position.of(grid)
    try:
        path = [index for index, _ in steps(position, budget)]
    except BrokenRuleError:
        return Grading(Difficulty.EXPERT, (), 0), None
    names = tuple(TECHNIQUES[index].name for index in sorted(set(path)))
    effort = round(sum(index + 1 for index in path) / position.frame.size.area, 3)
    if position.blank:
        return Grading(Difficulty.EXPERT, names, effort), None
    return Grading(TECHNIQUES[max(path, default=0)].grade, names, effort), position.marks()
